"""Keeps the nodes of the scenes that are shown up to date, and builds neighbouring scenes ahead of time."""

import time
from collections.abc import Iterable, Mapping

from panda3d import core as p3d

from fsm import RunError
from waypoints.core.geometry import Point
from waypoints.core.names import scene_of
from waypoints.features.objects.appearance import Lamp
from waypoints.features.objects.static_objects import static_objects
from waypoints.frontends.panda.scene.asset_loader import AssetRequest
from waypoints.frontends.panda.scene.object_nodes import ObjectNode, Toolkit
from waypoints.frontends.panda.scene.scene_nodes import SceneNodes
from waypoints.presenter.messages import ObjectState, Surroundings

_PRELOAD_SECONDS_PER_FRAME = 0.002


class ShownScenes:
    def __init__(self, kit: Toolkit) -> None:
        self._kit = kit
        self._static = static_objects(kit.game)
        self._built: dict[str, SceneNodes] = {}
        self._unfinished: list[SceneNodes] = []
        self._shown: dict[str, SceneNodes] = {}
        self._states: dict[str, ObjectState] = {}
        self._home = ""
        self._interactables: set[str] = set()
        self._in_motion: set[str] = set()
        self._lamps: dict[str, Lamp] = {}
        self._eye = p3d.Point3()
        self._relight = True
        self.objects: dict[str, ObjectNode] = {}

    def prepare(self, scene: str) -> None:
        """Have a scene ready to show. Raises RunError if it cannot be loaded."""
        try:
            self._nodes_of(scene).finish()
        except RunError:
            del self._built[scene]
            raise

    def preload(self, scenes: Iterable[str], other_needs: Iterable[AssetRequest]) -> None:
        """Starts to load these, and lets go of everything else that is not shown."""
        self._built = {name: self._nodes_of(name) for name in (*self._shown, *scenes)}
        self._unfinished = [found for name, found in self._built.items() if name not in self._shown]
        needs = [*other_needs, *(need for found in self._built.values() for need in found.needs)]
        self._kit.assets.keep_only(needs)
        for need in needs:
            self._kit.assets.fetch(need)

    def work_ahead(self) -> bool:
        """Spend a little of this frame on preloading. Returns whether more is left."""
        until = time.perf_counter() + _PRELOAD_SECONDS_PER_FRAME
        while self._unfinished and self._unfinished[0].is_fetched() and time.perf_counter() < until:
            building = self._unfinished[0]
            try:
                if not building.step():
                    self._unfinished.pop(0)
            except RunError:  # It is reported if the player tries to go there.
                self._built.pop(self._unfinished.pop(0).name, None)
        return bool(self._unfinished)

    def show(
        self, surroundings: Surroundings, eye: p3d.Point3, states: Mapping[str, ObjectState]
    ) -> list[RunError]:
        """`states` are those that have changed. Returns why any scene that should be shown is not."""
        self._states |= states
        errors = []
        for name in self._shown.keys() - set(surroundings["scenes"]):
            self._detach(self._shown.pop(name))
        for name in states.keys() & self.objects.keys():
            self._update(self.objects[name])
        for name in surroundings["scenes"]:
            if name not in self._shown:
                try:
                    self.prepare(name)
                    self._attach(self._built[name])
                except RunError as error:
                    errors.append(error)
        self._relight |= (eye, scene_of(surroundings["waypoint"])) != (self._eye, self._home)
        self._eye, self._home = eye, scene_of(surroundings["waypoint"])
        return errors

    def set_interactables(self, interactables: set[str]) -> None:
        for name in (interactables | self._interactables) & self.objects.keys():
            self.objects[name].set_interactable(name in interactables)
        self._interactables = interactables

    def centre_of(self, name: str) -> Point:
        return self._states[name]["centre"]

    def close(self) -> None:
        while self._shown:
            self._detach(self._shown.popitem()[1])

    def animate(self, elapsed: float, tweened: set[str]) -> bool:
        """Returns whether anything changed."""
        moving = (self._in_motion | tweened) & self.objects.keys()
        self._in_motion = {name for name in moving if self.objects[name].animate(elapsed)}
        changed, self._relight = bool(moving or self._relight), False
        if changed:
            self._light()
        return changed

    def push_in(self, button: str) -> None:
        if (nodes := self.objects.get(button)) and nodes.moving:
            nodes.moving.progress = 1
            self._in_motion.add(button)

    def wake(self, name: str) -> None:
        """Animates the object again even if its state is the same, as when a clip restarts."""
        self._in_motion.add(name)

    def highlight(self, name: str, on: bool) -> None:
        if nodes := self.objects.get(name):
            self._shown[scene_of(name)].unbatch(name)
            nodes.highlight(on)

    def _nodes_of(self, scene: str) -> SceneNodes:
        if scene not in self._built:
            self._built[scene] = SceneNodes(scene, self._kit, self._static)
        return self._built[scene]

    def _attach(self, built: SceneNodes) -> None:
        self._shown[built.name] = built
        built.root.reparent_to(self._kit.root)
        self.objects |= built.objects
        for nodes in built.objects.values():
            self._update(nodes)

    def _detach(self, built: SceneNodes) -> None:
        built.root.detach_node()
        self._relight = True
        for name, nodes in built.objects.items():
            del self.objects[name]
            self._lamps.pop(name, None)
            self._publish(nodes, None)

    def _update(self, nodes: ObjectNode) -> None:
        name, state = nodes.definition.name, self._states[nodes.definition.name]
        if not state["visible"] or state["channels"] or any(state["shift"]):
            self._shown[scene_of(name)].unbatch(name)
        self._kit.tweens.channels[name] = state["channels"]
        nodes.update(state)
        if nodes.animate(0):
            self._in_motion.add(name)
        self._lamps.pop(name, None)
        if nodes.is_lit and (lamp := nodes.definition.body.lamp or (state["shines"] and Lamp())):
            self._lamps[name] = lamp
        self._publish(nodes, nodes.node if state["exists"] else None)
        self._relight = True

    def _light(self) -> None:
        root, scene = self._kit.root, self._home
        lamps = {
            name: (root.get_relative_point(self.objects[name].pivot, lamp.at), lamp)
            for name, lamp in self._lamps.items()
        }

        def importance(name: str) -> tuple[bool, float, str]:
            position, lamp = lamps[name]
            return scene_of(name) != scene, (position - self._eye).length() / lamp.range, name

        ordered = [lamps[name] for name in sorted(lamps, key=importance)]
        self._kit.lighting.light(self._kit.game.scenes[scene], ordered, self._eye)

    def _publish(self, nodes: ObjectNode, node: p3d.NodePath | None) -> None:
        self._kit.publish("object", nodes.definition.name, nodes.definition.chapter, node)
