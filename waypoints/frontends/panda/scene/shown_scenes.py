"""Keeps the nodes of the scenes that are shown up to date, and builds neighbouring scenes ahead of time."""

import time
from collections.abc import Collection, Iterable, Mapping
from functools import cache, partial

from panda3d import core as p3d

from fsm import RunError
from waypoints.core.geometry import ORIGIN, Box, Point
from waypoints.core.names import scene_of
from waypoints.features.objects.appearance import Lamp
from waypoints.features.objects.static_objects import batchable_objects
from waypoints.features.objects.surfaces import box_with_parts, whole_of, with_parts
from waypoints.frontends.panda.scene.asset_loader import AssetRequest
from waypoints.frontends.panda.scene.lighting import PlacedLamp
from waypoints.frontends.panda.scene.object_nodes import ObjectNode, Toolkit
from waypoints.frontends.panda.scene.scene_nodes import SceneNodes
from waypoints.presenter.messages import ObjectState, Surroundings

_PRELOAD_SECONDS_PER_FRAME = 0.002


class ShownScenes:
    def __init__(self, kit: Toolkit, *, captures_motion: bool) -> None:
        """Without `captures_motion`, reflections are updated only once everything has stopped moving."""
        self._kit = kit
        self._captures_motion = captures_motion
        self._batchable = batchable_objects(kit.game)
        self._built: dict[str, SceneNodes] = {}
        self._unfinished: list[SceneNodes] = []
        self._shown: dict[str, SceneNodes] = {}
        self._visitors: dict[str, p3d.NodePath] = {}
        """For each character that is shown without its scene: its node's parent in that scene."""
        self._boxes = cache(partial(box_with_parts, kit.game.objects))
        self._states: dict[str, ObjectState] = {}
        self._here = ""
        self._interactables: set[str] = set()
        self._in_motion: set[str] = set()
        self._lamps: dict[str, list[Lamp]] = {}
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
        """Starts to load these scenes and files, and frees all others that are not shown."""
        homes = map(scene_of, self._visitors)
        self._built = {name: self._nodes_of(name) for name in (*self._shown, *homes, *scenes)}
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
            except RunError:  # The error is reported if the player tries to go there.
                self._built.pop(self._unfinished.pop(0).name, None)
        return bool(self._unfinished)

    def show(
        self, surroundings: Surroundings, eye: p3d.Point3, states: Mapping[str, ObjectState]
    ) -> list[RunError]:
        """`states` has only the objects that changed. Returns the errors of scenes that fail to load."""
        self._states |= states
        errors = []
        for name in self._shown.keys() - set(surroundings["scenes"]):
            self._detach(self._shown.pop(name))
        for name in self._visitors.keys() - set(surroundings["visitors"]):
            self._send_home(name)
        for name in states.keys() & self.objects.keys():
            self._update(self.objects[name])
        for name in surroundings["scenes"]:
            if name not in self._shown:
                try:
                    self.prepare(name)
                    self._attach(self._built[name])
                except RunError as error:
                    errors.append(error)
        for name in surroundings["visitors"]:
            if name not in self._visitors:
                try:
                    self._bring_in(name)
                except RunError as error:
                    errors.append(error)
        self._relight |= (eye, surroundings["waypoint"]) != (self._eye, self._here)
        self._eye, self._here = eye, surroundings["waypoint"]
        return errors

    def set_interactables(self, interactables: set[str]) -> None:
        for name in (interactables | self._interactables) & self.objects.keys():
            self.objects[name].set_interactable(name in interactables)
        self._interactables = interactables

    def centre_of(self, name: str) -> Point:
        if name in self.objects and whole_of(self._kit.game.objects, name).kind.roams:
            return self._as_drawn(name, self.objects[name].definition.body.box.centre)
        return self._states[name]["centre"]

    def box_of(self, name: str) -> Box:
        """The box round a shown object and its parts, where the object is drawn now."""
        box = self._boxes(name)
        return Box(self._as_drawn(name, box.centre), box.half)

    def walkers(self) -> dict[str, ObjectState]:
        """The states of the characters that are walking, and of their parts, with their centres as drawn."""
        walking = (name for name in self._in_motion & self.objects.keys() if self._is_walking(name))
        names = (part.name for name in walking for part in with_parts(self._kit.game.objects, name))
        return {name: {**self._states[name], "centre": self.centre_of(name)} for name in names}

    def close(self) -> None:
        for name in list(self._visitors):
            self._send_home(name)
        while self._shown:
            self._detach(self._shown.popitem()[1])

    def animate(self, elapsed: float, tweened: set[str]) -> bool:
        """Returns whether anything changed."""
        moving = (self._in_motion | tweened) & self.objects.keys()
        self._in_motion = {name for name in moving if self.objects[name].animate(elapsed)}
        has_news, self._relight = self._relight, False
        if changed := bool(moving or has_news):
            self._light()
        if has_news or (moving and (self._captures_motion or not (self._in_motion or tweened))):
            self._kit.lighting.capture(self._kit.game.scenes[scene_of(self._here)], self._eye)
        self._kit.lighting.set_time(self._kit.tweens.now)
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
            self._built[scene_of(name)].unbatch(name)
            nodes.highlight(on)

    def _nodes_of(self, scene: str) -> SceneNodes:
        if scene not in self._built:
            self._built[scene] = SceneNodes(scene, self._kit, self._batchable)
        return self._built[scene]

    def _attach(self, built: SceneNodes) -> None:
        self._shown[built.name] = built
        built.root.reparent_to(self._kit.root)
        self._add(built, built.objects)

    def _detach(self, built: SceneNodes) -> None:
        built.root.detach_node()
        self._remove(built.objects)

    def _bring_in(self, character: str) -> None:
        """Shows a character whose own scene is not shown, by moving its nodes out of that scene."""
        self.prepare(scene_of(character))
        built = self._built[scene_of(character)]
        node = built.objects[character].node
        self._visitors[character] = parent = node.get_parent()
        holder = self._kit.root.attach_new_node("visitor")
        holder.set_transform(parent.get_transform(built.root))
        node.reparent_to(holder)
        self._add(built, [part.name for part in with_parts(self._kit.game.objects, character)])

    def _send_home(self, character: str) -> None:
        node = self.objects[character].node
        holder = node.get_parent()
        node.reparent_to(self._visitors.pop(character))
        holder.remove_node()
        self._remove(part.name for part in with_parts(self._kit.game.objects, character))

    def _add(self, built: SceneNodes, names: Collection[str]) -> None:
        self.objects |= {name: built.objects[name] for name in names}
        for name in names:
            self._update(self.objects[name])

    def _remove(self, names: Iterable[str]) -> None:
        self._relight = True
        for name in names:
            self._lamps.pop(name, None)
            self._publish(self.objects.pop(name), None)

    def _is_walking(self, name: str) -> bool:
        return bool((walking := self.objects[name].walking) and walking.is_walking)

    def _as_drawn(self, name: str, written: Point) -> Point:
        """Where a point on the object is drawn now. `written` is that point before the object has moved."""
        nodes = self.objects[name]
        local = nodes.definition.body.frame.local(written) or ORIGIN
        x, y, z = self._kit.root.get_relative_point(nodes.pivot, local)
        return x, y, z

    def _update(self, nodes: ObjectNode) -> None:
        name, state = nodes.definition.name, self._states[nodes.definition.name]
        if not state["visible"] or state["shines"] is False or state["channels"] or any(state["shift"]):
            self._built[scene_of(name)].unbatch(name)
        self._kit.tweens.channels[name] = state["channels"]
        nodes.update(state)
        if nodes.animate(0):
            self._in_motion.add(name)
        self._lamps.pop(name, None)
        if nodes.is_lit and (lamps := nodes.lamps or [Lamp()] * bool(state["shines"])):
            self._lamps[name] = lamps
        self._publish(nodes, nodes.node if state["exists"] else None)
        self._relight = True

    def _light(self) -> None:
        root, scene = self._kit.root, scene_of(self._here)
        ranked = []
        for name, lamps in self._lamps.items():
            pose = self.objects[name].pivot.get_mat(root)
            for lamp in lamps:
                placed = PlacedLamp(
                    p3d.Point3(pose.xform_point(lamp.at)), pose.xform_vec(lamp.towards).normalized(), lamp
                )
                remoteness = (placed.position - self._eye).length() / lamp.range
                ranked.append(((scene_of(name) != scene, remoteness, name), placed))
        ordered = [placed for _, placed in sorted(ranked, key=lambda pair: pair[0])]
        self._kit.lighting.light(self._kit.game.scenes[scene], ordered, self._eye)

    def _publish(self, nodes: ObjectNode, node: p3d.NodePath | None) -> None:
        self._kit.publish("object", nodes.definition.name, nodes.definition.chapter, node)
