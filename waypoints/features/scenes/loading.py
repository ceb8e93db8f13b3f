"""Loads each scene's model and surroundings."""

import math
from dataclasses import dataclass

from fsm import Scope, Text, fold
from waypoints.core.game import Table
from waypoints.core.geometry import ORIGIN, Point, heading_towards, subtract
from waypoints.core.gltf.outline import GltfFile, GltfNode
from waypoints.core.loading.loader import Loader, attempt, full_name, validated
from waypoints.features.scenes.keys import NO_MUSIC, Fog, Loop, Panorama, SceneSpec, Sun

# A model that brings its own lights is lit by them, not by the default daylight.
_AMBIENT_AMONG_LIGHTS = (0.42, 0.42, 0.45)


@dataclass(frozen=True, slots=True)
class Scene:
    beside: tuple[str, ...]
    objects: list[str]
    """The names of the scene's objects. The loader of objects fills this in."""
    model: GltfFile | None
    ambient: Point
    sky: Point
    panorama: Panorama | None
    sun: Sun
    fog: Fog | None
    ambience: Loop | None
    music: Loop | None
    forbids_music: bool
    """Whether it has `music: none`, rather than saying nothing of music."""


SCENES = Table[Scene]()


class SceneLoader(Loader):
    def read(self) -> None:
        self.models: dict[str, GltfFile] = {}
        for name, spec in self.draft.scenes.items():
            if model := attempt(lambda path, _: self.draft.assets.model(path), spec.model, self.scope):
                self.models[name] = model
            elif spec.model is not None:
                self.names.unreadable |= {name, "object", "object or group", "waypoint", "event"}

    def declare(self) -> None:
        for name in self.draft.scenes:
            # The loader of objects fills the list, for patterns to match against.
            self.names.declare("scene", name, [])

    def build(self) -> None:
        for name, spec in self.draft.scenes.items():
            SCENES.of(self.draft)[name] = _scene(spec, self.models.get(name), self.scope.but(space=name))


def _scene(spec: SceneSpec, model: GltfFile | None, scope: Scope) -> Scene:
    lights = [node for node in model.nodes.values() if node.light] if model else []
    suns = [node for node in lights if node.light and node.light.is_sun]
    forbids_music = isinstance(spec.music, Text) and fold(spec.music) == NO_MUSIC
    return Scene(
        beside=tuple(full_name("scene", other, scope) for other in spec.beside),
        objects=[],
        model=model,
        ambient=_AMBIENT_AMONG_LIGHTS if lights and "ambient" not in spec.model_fields_set else spec.ambient,
        sky=spec.sky,
        panorama=validated(Panorama, spec.panorama, scope),
        sun=spec.sun or (_sun_of(suns[0]) if suns else Sun(strength=0) if lights else Sun()),
        fog=spec.fog,
        ambience=validated(Loop, spec.ambience, scope),
        music=None if forbids_music else validated(Loop, spec.music, scope),
        forbids_music=forbids_music,
    )


def _sun_of(node: GltfNode) -> Sun:
    """A glTF light shines along its -Z, which is forward here."""
    assert node.light is not None
    towards_it = subtract(ORIGIN, node.frame.unscaled().axes[1])
    height = min(max(math.degrees(math.asin(max(min(towards_it[2], 1), -1))), 5), 90)
    return Sun(
        color=node.light.color,
        strength=node.light.strength,
        heading=heading_towards(ORIGIN, towards_it),
        height=height,
    )
