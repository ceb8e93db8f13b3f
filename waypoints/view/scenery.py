"""The objects of the loaded scenes, as nodes."""

from collections.abc import Callable
from pathlib import Path

from panda3d import core as p3d

from fsm import RunError
from waypoints.engine.world import World
from waypoints.game.definitions import ObjectDefinition, registry_key, scene_of
from waypoints.view import meshes
from waypoints.view.lighting import Lighting, ShaderLighting
from waypoints.view.models import load_model
from waypoints.view.picking import Target, pick_node

_PLAIN = (0.72, 0.7, 0.66)


class Scenery:
    def __init__(
        self, parent: p3d.NodePath, world: World, has_shaders: bool, report: Callable[[RunError], object]
    ) -> None:
        self._world = world
        self._report = report
        self._has_shaders = has_shaders
        self._root = parent.attach_new_node("scenery")
        self._lighting = (ShaderLighting if has_shaders else Lighting)(self._root)
        self._nodes: dict[str, p3d.NodePath] = {}
        self._models: dict[Path, p3d.NodePath] = {}

    def sync(self, eye: p3d.Point3) -> None:
        """Make the nodes match the store."""
        world, game = self._world, self._world.game
        things = {name: world.objects[name] for scene in world.loaded for name in game.scenes[scene].objects}
        things = {name: thing for name, thing in things.items() if thing.exists}
        for name in self._nodes.keys() - things.keys():
            self._nodes.pop(name).remove_node()
            self._publish(game.objects[name], None)
        lamps, interactables = [], set(world.interactables)
        for name, thing in things.items():
            definition, visible = thing.definition, thing.is_visible
            if name not in self._nodes:
                self._nodes[name] = self._build(definition)
                self._publish(definition, self._nodes[name])
            # An object with nothing to see must not get in the way of clicks while it takes none itself.
            if visible and (definition.spec.shape or definition.model or name in interactables):
                self._nodes[name].unstash()
            else:
                self._nodes[name].stash()
            if visible and definition.spec.light:
                lamps.append((p3d.Point3(*definition.spec.at), definition.spec.light))
        lamps.sort(key=lambda lamp: (lamp[0] - eye).length() / lamp[1].range)
        self._lighting.light(game.scenes[scene_of(world.here or game.start)].ambient, lamps)

    def highlight(self, name: str, on: bool) -> None:
        if name in self._nodes:
            self._lighting.highlight(self._nodes[name], on)

    def _publish(self, definition: ObjectDefinition, node: p3d.NodePath | None) -> None:
        self._world.registry.set_node(registry_key("object", definition.name, definition.chapter), node)

    def _build(self, definition: ObjectDefinition) -> p3d.NodePath:
        spec = definition.spec
        node = self._root.attach_new_node(definition.name)
        node.set_pos_hpr_scale(spec.at, spec.rotate, spec.size)
        Target("object", definition.name).mark(node)
        if spec.shape:
            meshes.shape(spec.shape).reparent_to(node)
            self._lighting.paint(node, spec.color or _PLAIN, spec.glow)
        elif definition.model:
            self._model(definition.model, definition).copy_to(node)
            node.set_color_scale(self._lighting.working_color(spec.color or (1, 1, 1)))
        else:
            node.attach_new_node(pick_node(p3d.CollisionBox(p3d.Point3(), 0.5, 0.5, 0.5)))
        return node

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
