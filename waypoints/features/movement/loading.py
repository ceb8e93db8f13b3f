"""Loads waypoints and their links, and warns of those that the player cannot get to or see."""

from typing import Any, cast

from blackboard import Value
from fsm import Scope, SourceLocation, Type
from fsm.scope import Mention
from fsm.source.scalars import Name
from fsm.source.schema import validate
from fsm.types import EventType
from waypoints.core.fields import to_facing
from waypoints.core.game import BaseGame
from waypoints.core.geometry import ORIGIN, Point, heading_towards, subtract
from waypoints.core.gltf.outline import GltfFile, GltfNode
from waypoints.core.loading.loader import Loader, Warnings, attempt, full_name, label_of, members, validated
from waypoints.core.names import STAGES, scene_of
from waypoints.features.movement.hotspots import ICON_HEIGHT, hotspot_objects, spot_in_panorama
from waypoints.features.movement.keys import WaypointSpec
from waypoints.features.movement.waypoint import (
    HOTSPOTS,
    LINKS,
    MARKERS,
    WAYPOINTS,
    WRITTEN_LINKS,
    WaypointDefinition,
)
from waypoints.features.objects.definitions import OBJECTS
from waypoints.features.objects.keys import PLAIN_BADGE
from waypoints.features.objects.loading import ObjectLoader
from waypoints.features.objects.model_nodes import find_node, name_at
from waypoints.features.scenes.keys import Panorama
from waypoints.features.scenes.loading import SceneLoader

_WAYPOINT = Type(str, "waypoint")
_MOVE_FIELDS = {"source": _WAYPOINT, "destination": _WAYPOINT}
_ADDRESSED = "Only a waypoint's own machines hear it. Use 'move.{}' and test 'event.{}'."


class WaypointLoader(Loader):
    def read(self) -> None:
        draft, objects = self.draft, ObjectLoader.of(self.draft)
        self._model = cast(type[WaypointSpec], draft.extensions.model("waypoint"))
        self.specs: dict[str, dict[Name, Any]] = {}
        """By scene and name: a `WaypointSpec` that also has the keys of the other features."""
        self._nodes: dict[str, GltfNode] = {}
        for scene, spec in draft.scenes.items():
            own = self.specs.setdefault(scene, {})
            for bare, node in spec.waypoints.items():
                own[bare] = validate(self._model, node, self.problems) or self._model()
            spec.waypoints.clear()  # The YAML nodes of a large game take much memory.
            if model := SceneLoader.of(draft).models.get(scene):
                self._match_nodes(scene, model, objects.claimed_nodes[scene], spec.model.place)
            for bare, waypoint in own.items():
                for thing in objects.reader.read_objects(scene, hotspot_objects(waypoint, self.problems)):
                    if not (thing.owner or thing.spec.badge):
                        thing.spec = thing.spec.model_copy(update={"badge": PLAIN_BADGE})
                    if waypoint.panorama is not None:
                        HOTSPOTS.of(draft)[thing.name] = f"{scene}/{bare}"

    def declare(self) -> None:
        self.draft.declare(
            "waypoint", (f"{scene}/{bare}" for scene, own in self.specs.items() for bare in own)
        )
        for stage in STAGES:
            self.names.declare("event", f"move.{stage}", EventType(_MOVE_FIELDS, built_in=True))
            for side, field in (("leave", "source"), ("arrive", "destination")):
                event = EventType(_MOVE_FIELDS, addressed=_ADDRESSED.format(stage, field), built_in=True)
                self.names.declare("event", f"{side}.{stage}", event)

    def build(self) -> None:
        for scene, own in self.specs.items():
            for bare, spec in own.items():
                name = f"{scene}/{bare}"
                scope = self.scope.but(space=scene, owner=f"waypoint/{name}")
                WAYPOINTS.of(self.draft)[name] = _waypoint(
                    name, bare, spec, self._nodes.get(name), scope, self.draft.initial
                )

    def finish(self) -> None:
        for role, destination, place, source in self.scope.mentions:
            if role == "linked":
                WRITTEN_LINKS.of(self.draft).setdefault(source, {})[destination] = place

    def check(self, game: BaseGame) -> Warnings:
        frontier, reached = [game.start, *(found.name for found in game.mentions_as("teleported to"))], set()
        while frontier:
            if (name := frontier.pop()) not in reached:
                reached.add(name)
                frontier += WRITTEN_LINKS.of(game).get(name, ())
        drawn = {scene_of(name) for name, found in OBJECTS.of(game).items() if found.body.is_drawn}
        spots: dict[tuple[str, Point], str] = {}
        for name, waypoint in WAYPOINTS.of(game).items():
            if name not in reached:
                cure = "Link it to one that can be reached."
                yield waypoint.place, f"Nothing leads to the waypoint '{name}'. {cure}"
            other = spots.setdefault((scene_of(name), waypoint.at), name)
            is_plain_link = (
                LINKS.key(other, name) in game.initial and MARKERS.key(other, name) not in game.initial
            )
            if other != name and scene_of(name) in drawn and is_plain_link:
                message = f"'{name}' is on the same spot as '{other}', so it cannot be seen from there."
                yield waypoint.place, message

    def _match_nodes(self, scene: str, model: GltfFile, objects: set[int], place: SourceLocation) -> None:
        """Puts written waypoints on their nodes of the model, and makes waypoints of its other empties."""
        waypoints, nodes = self.specs[scene], {}
        for bare, waypoint in waypoints.items():
            if waypoint.node is not None or "at" not in waypoint.model_fields_set:
                with self.problems.at(bare.place):
                    nodes[str(bare)] = find_node(model, waypoint.node or bare)
        claimed = objects | {node.index for node in nodes.values()}
        for node in model.nodes.values():
            is_spoken_for = node.index in claimed or node.name in waypoints
            if node.is_empty and not (is_spoken_for or node.name.startswith("_")):
                waypoints[name_at(node, place)], nodes[node.name] = self._model(), node
        self._nodes |= {f"{scene}/{bare}": node for bare, node in nodes.items()}


def _waypoint(
    name: str, bare: Name, spec: WaypointSpec, node: GltfNode | None, scope: Scope, initial: dict[str, Value]
) -> WaypointDefinition:
    """Builds a waypoint's definition, and adds its links to the `initial` store."""
    at, facing = spec.at, attempt(to_facing, spec.facing, scope)
    if node:
        at = node.frame.origin
        # An empty that was never turned leaves the player's heading alone.
        facing = (round(heading_towards(ORIGIN, node.frame.axes[1]), 3) or None) if facing is None else facing
    panorama = validated(Panorama, spec.panorama, scope)
    pitches = {} if spec.facing_pitch is None else {"": spec.facing_pitch}
    for link in spec.links:
        other = full_name("waypoint", link.to, scope)
        if link.facing_pitch is not None:
            pitches[other] = link.facing_pitch
        for source, destination in [(name, other)] + [(other, name)] * (not link.one_way):
            initial[LINKS.key(source, destination)] = True
            scope.mentions.append(Mention("linked", destination, link.to.place, source))
        marker: Point | None = link.at
        if link.yaw is not None:
            spot = spot_in_panorama(at, panorama.heading if panorama else 0, link.yaw, link.pitch)
            marker = subtract(spot, (0, 0, ICON_HEIGHT))
        if marker or link.facing is not None:
            initial[MARKERS.key(name, other)] = (marker, attempt(to_facing, link.facing, scope))
    return WaypointDefinition(
        name=name,
        label=label_of(spec.label, bare, scope),
        chapter=full_name("chapter", spec.chapter, scope),
        at=at,
        facing=facing,
        pitches=pitches,
        enables=members((*spec.enables, *spec.hotspots), scope),
        panorama=panorama,
        place=bare.place,
    )
