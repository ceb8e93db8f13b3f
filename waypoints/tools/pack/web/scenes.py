"""Writes each scene as a glTF file, and the props as one more. `client/src/manifest.ts` types their extras.

A model stays the file that its author made, which three.js reads. Only its materials come from our own
reader, so that both front ends light it alike.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from fsm import Model, fold
from waypoints.core.geometry import ORIGIN
from waypoints.core.gltf.outline import GltfFile
from waypoints.core.names import scene_of
from waypoints.features.characters.walking import Character, written_heading
from waypoints.features.game import Game
from waypoints.features.objects.appearance import Lamp
from waypoints.features.objects.definitions import ObjectDefinition
from waypoints.features.objects.lamps import lamps_of
from waypoints.features.objects.props import Prop
from waypoints.features.objects.static_objects import batchable_objects
from waypoints.features.objects.surfaces import box_with_parts
from waypoints.features.scenes.keys import Panorama
from waypoints.features.scenes.panoramas import coverage_of
from waypoints.tools.pack.web.gltf_writer import GltfWriter, Json
from waypoints.tools.pack.web.media import SiteFiles


def keys_of(model: Model) -> Json:
    """A model's keys and values, without `written_at`, which would reveal the author's paths."""
    return {name: value for name, value in model if name != "written_at"}


class SceneWriter:
    def __init__(self, game: Game, files: SiteFiles) -> None:
        self._game = game
        self._files = files
        self._batchable = batchable_objects(game)
        self._model_file = cache(self._write_model)
        self._waypoints: dict[str, list[str]] = {name: [] for name in game.scenes}
        for name in game.waypoints:
            self._waypoints[scene_of(name)].append(name)

    def scene(self, name: str) -> str:
        """Writes a scene's glTF file, and returns its address."""
        game, scene, writer = self._game, self._game.scenes[name], self._writer()
        nodes = {"": writer.root}
        for thing in (game.objects[found] for found in scene.objects):
            spec, body = thing.spec, thing.body
            nodes[thing.name] = writer.add_node(nodes[thing.owner], self._object(thing), spec.at, spec.rotate)
            # If no piece of a light is marked to glow, every piece glows.
            all_glow = thing.is_a_light and not any(piece.glow for piece in body.pieces)
            writer.add_pieces(nodes[thing.name], body.pieces, all_glow=all_glow)
        waypoints = {it: game.waypoints[it] for it in self._waypoints[name]}
        extras = {
            "ambient": scene.ambient,
            "sky": scene.sky,
            "sun": keys_of(scene.sun),
            "fog": scene.fog and keys_of(scene.fog),
            "model": self._model(scene.model),
            "waypoints": {
                it: {"at": found.at, "panorama": self._panorama(found.panorama or scene.panorama)}
                for it, found in waypoints.items()
            },
        }
        return self._files.add_json(writer.document(extras), ".gltf")

    def props(self, props: Mapping[str, Prop]) -> str:
        writer = self._writer()
        for name, prop in props.items():
            extras = {"prop": name, "model": self._model(prop.model), "tint": prop.tint}
            writer.add_pieces(writer.add_node(writer.root, extras), prop.pieces)
        return self._files.add_json(writer.document({}), ".gltf")

    def _writer(self) -> GltfWriter:
        return GltfWriter(lambda picture: self._files.picture(picture.path)["url"])

    def _object(self, thing: ObjectDefinition) -> Json:
        spec, body, kind, objects = thing.spec, thing.body, thing.kind, self._game.objects
        whole, frame = box_with_parts(objects, thing.name), body.frame
        walker = isinstance(kind, Character) and {
            "walk_clip": fold(kind.walk_clip or "walk"),
            "idle_clip": fold(kind.idle_clip or body.clip or "idle"),
            "heading": written_heading(thing),
        }
        return {
            "object": thing.name,
            "size": spec.size,
            "color": spec.color,
            "model": None if body.node else self._model(body.model),
            "node": body.node and {"index": body.node.index, "origin": frame.origin, "axes": frame.axes},
            "clip": body.clip,
            "sign": body.sign and {"size": body.sign.size, "color": body.sign.color},
            "badge": None if body.is_drawn or thing.parts else spec.badge,
            "lamps": [keys_of(lamp) for lamp in lamps_of(objects, thing) or [Lamp()] * thing.is_a_light],
            "particles": [keys_of(cloud) for cloud in body.particles],
            "is_batchable": thing.name in self._batchable,
            "walker": walker or None,
            "centre": frame.local(body.box.centre) or ORIGIN,
            "whole": {"centre": frame.local(whole.centre) or ORIGIN, "half": whole.half},
        }

    def _panorama(self, panorama: Panorama | None) -> Json | None:
        if panorama is None:
            return None
        pictures = [self._files.picture(picture.path) for picture in panorama.pictures]
        coverage = coverage_of(panorama, pictures[0]["size"], pictures[0]["xmp"] * bool(panorama.image))
        return {"pictures": [it["url"] for it in pictures], "heading": panorama.heading, **coverage._asdict()}

    def _model(self, model: GltfFile | None) -> str | None:
        return self._model_file(model) if model else None

    def _write_model(self, model: GltfFile) -> str:
        """Copies a model's files, and returns the address of a JSON description of the model."""
        from waypoints.core.gltf.container import open_container
        from waypoints.core.gltf.materials import Surface, surface_of

        def plain(surface: Surface) -> Json:
            maps = {role: found._asdict() for role, found in surface.maps.items()}
            return {**surface._asdict(), "maps": maps, "uv_sets": surface.uv_sets}

        document, files = open_container(model.path).document, self._files
        return files.add_json(
            {
                "url": files.copy(model.path),
                "files": {uri: files.copy(Path(path)) for uri, path in model.files.items()},
                "clips": model.clips,
                "surfaces": [plain(surface_of(document, index)) for index in range(len(document.materials))],
                "default_surface": plain(surface_of(document, None)),
            }
        )
