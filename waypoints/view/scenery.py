"""The objects of the loaded scenes, as nodes."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from panda3d import core as p3d

from blackboard import Event
from fsm import RunError
from waypoints.engine.objects import GameObject
from waypoints.engine.world import World
from waypoints.game.definitions import ObjectDefinition, registry_key, scene_of
from waypoints.game.object_spec import LampSpec
from waypoints.view import meshes
from waypoints.view.lighting import Lamp, Lighting, ShaderLighting
from waypoints.view.models import load_model
from waypoints.view.motion import Moving
from waypoints.view.picking import Target, pick_node

_PLAIN = (0.72, 0.7, 0.66)
_UNLIT = 0.45


@dataclass
class _Prop:
    """`node` stands where the object does; `pivot` moves in it, and carries the `body` and the parts."""

    node: p3d.NodePath
    pivot: p3d.NodePath
    body: p3d.NodePath
    moving: Moving | None = None


class Scenery:
    def __init__(
        self, parent: p3d.NodePath, world: World, has_shaders: bool, report: Callable[[RunError], object]
    ) -> None:
        self._world = world
        self._report = report
        self._has_shaders = has_shaders
        self._root = parent.attach_new_node("scenery")
        self._lighting = (ShaderLighting if has_shaders else Lighting)(self._root)
        self._props: dict[str, _Prop] = {}
        self._models: dict[Path, p3d.NodePath] = {}
        self._in_motion: set[Moving] = set()
        self._lamps: list[tuple[p3d.NodePath, LampSpec]] = []
        self._eye = p3d.Point3()

    def sync(self, eye: p3d.Point3) -> None:
        """Make the nodes match the store."""
        world, game = self._world, self._world.game
        things = {name: world.objects[name] for scene in world.loaded for name in game.scenes[scene].objects}
        things = {name: thing for name, thing in things.items() if thing.exists}
        for name in self._props.keys() - things.keys():
            self._props.pop(name).node.remove_node()
            self._publish(game.objects[name], None)
        self._eye, self._lamps, self._in_motion = eye, [], set()
        interactables = set(world.interactables)
        for name, thing in things.items():
            if name not in self._props:
                self._props[name] = self._build(thing)
                self._publish(thing.definition, self._props[name].node)
            self._update(thing, self._props[name], name in interactables)
        self._light()

    def animate(self, elapsed: float) -> bool:
        """Returns whether anything moved."""
        if not self._in_motion:
            return False
        self._in_motion = {moving for moving in self._in_motion if moving.update(elapsed)}
        self._light()
        return True

    def notice(self, event: Event) -> None:
        name, _, output = event.name.partition(".")
        if (prop := self._props.get(name)) and prop.moving and output == prop.moving.motion.pressed_by:
            prop.moving.progress = 1

    def highlight(self, name: str, on: bool) -> None:
        if name in self._props:
            self._lighting.highlight(self._props[name].node, on)

    def _light(self) -> None:
        lamps: list[Lamp] = [(node.get_pos(self._root), lamp) for node, lamp in self._lamps]
        lamps.sort(key=lambda lamp: (lamp[0] - self._eye).length() / lamp[1].range)
        game = self._world.game
        self._lighting.light(game.scenes[scene_of(self._world.here or game.start)].ambient, lamps)

    def _publish(self, definition: ObjectDefinition, node: p3d.NodePath | None) -> None:
        self._world.registry.set_node(registry_key("object", definition.name, definition.chapter), node)

    def _build(self, thing: GameObject) -> _Prop:
        definition, spec = thing.definition, thing.definition.spec
        node = (self._props[definition.owner].pivot if definition.owner else self._root).attach_new_node(
            thing.name
        )
        node.set_hpr(spec.rotate)
        Target("object", thing.name).mark(node)
        pivot = node.attach_new_node("pivot")
        body = pivot.attach_new_node("body")
        body.set_scale(spec.size)
        if spec.shape:
            meshes.shape(spec.shape).reparent_to(body)
        elif definition.model:
            self._model(definition.model, definition).copy_to(body)
            body.set_color_scale(self._lighting.working_color(spec.color or (1, 1, 1)))
        elif not definition.parts:
            body.attach_new_node(pick_node(p3d.CollisionBox(p3d.Point3(), 0.5, 0.5, 0.5)))
        motion = thing.kind.motion(thing)
        return _Prop(node, pivot, body, Moving(thing, motion, pivot) if motion else None)

    def _update(self, thing: GameObject, prop: _Prop, is_interactable: bool) -> None:
        spec, visible, shines = thing.definition.spec, thing.is_visible, thing.kind.shines(thing)
        placed = prop.node.get_parent().get_relative_vector(self._root, thing.note("placed") or (0, 0, 0))
        prop.node.set_pos(placed + spec.at)
        _show(prop.node, visible)
        # An object with nothing to see must not get in the way of clicks while it takes none itself.
        _show(prop.body, bool(spec.shape or thing.definition.model or is_interactable))
        if spec.shape:
            red, green, blue = (part * (_UNLIT if shines is False else 1) for part in spec.color or _PLAIN)
            self._lighting.paint(prop.body, (red, green, blue), spec.glow if shines is None else shines)
        if visible and (spec.light if shines is None else shines):
            self._lamps.append((prop.pivot, spec.light or LampSpec()))
        if prop.moving and (motion := thing.kind.motion(thing)):
            prop.moving.motion = motion
            if prop.moving.update(0):
                self._in_motion.add(prop.moving)

    def _model(self, path: Path, definition: ObjectDefinition) -> p3d.NodePath:
        if path not in self._models:
            try:
                self._models[path] = load_model(
                    path, definition.spec.written_at, linear_light=self._has_shaders
                )
            except RunError as error:
                self._report(error)
                self._models[path] = meshes.shape("box")
        return self._models[path]


def _show(node: p3d.NodePath, shown: bool) -> None:
    """Stashed, not hidden, so that rays pass through too."""
    if shown:
        node.unstash()
    else:
        node.stash()
