"""Keeps what the player is looking at, and announces each look as it starts and as it ends."""

from typing import Annotated

from blackboard import Slot
from blackboard.board import Task
from fsm import Call
from fsm.catalogue import function_catalogue
from fsm.scope import reference
from waypoints.core.geometry import EYE_HEIGHT, add, angle_between, subtract
from waypoints.core.inputs import first_reason
from waypoints.core.progress import Move
from waypoints.core.world import BaseWorld, Run, WorldService
from waypoints.features.clicking.interactables import Interactables
from waypoints.features.gaze.loading import LOOKED_AT, LOOKED_AWAY, WATCHED
from waypoints.features.gaze.sight import Sight
from waypoints.features.movement.agent import Agent
from waypoints.features.movement.waypoint import HOTSPOTS, WAYPOINTS
from waypoints.features.objects.game_object import GameObject
from waypoints.features.objects.lifecycle import Lifecycle

FUNCTIONS = function_catalogue()
LOOKING_AT = Slot[str]("looking at", str, holds="object")

# Clicking something else ends a look, unless the two are within this angle of each other.
_DEGREES_IN_ONE_VIEW = 30


class Gaze(WorldService):
    def __init__(self, world: BaseWorld) -> None:
        super().__init__(world)
        self.watched = WATCHED.of(world.game)
        self._objects = Lifecycle.of(world).objects
        self._sight = Sight(world.game)
        if self.watched:
            Agent.of(world).stage_hooks.append(self._end_on_leaving)
            Interactables.of(world).before_acting.append(self._turn_to)
            self._watcher = world.board.watch((), self._end_if_unseen, "the player's gaze")

    @property
    def target(self) -> str:
        """The object that the player is looking at, or ""."""
        return (LOOKING_AT.get(self.world.store) or "") if self.watched else ""

    def in_sight(self) -> list[str]:
        """The objects that take part, and that the player can look at or is looking at."""
        names = () if self.world.why_no_input() else self.watched
        return [name for name in names if not first_reason(self.tests(name))]

    def tests(self, name: str) -> list[Task]:
        if name not in self.watched:
            return [(_why_unwatched,)]
        return [(Interactables.of(self.world).why_not_shown, name), (self._why_out_of_sight, name)]

    def look_at(self, name: str) -> None:
        """Ends the present look and starts another. With "", the player looks at nothing."""
        if (before := self.target) != name:
            LOOKING_AT.set(self.world.store, to=name or None)
            for thing, output in ((before, LOOKED_AWAY), (name, LOOKED_AT)):
                if thing and output not in self._objects[thing].ports.outputs:
                    self._objects[thing].announce(output)

    def _why_out_of_sight(self, name: str) -> str:
        thing, objects = self._objects[name], self._objects
        if (panorama := HOTSPOTS.of(self.world.game).get(name, self.world.here)) != self.world.here:
            return f"it is in the panorama of {panorama}"
        blocker = ""
        for line in self._sight.lines(self.world.here, name, thing.scene, thing.displacement):
            if not (blocker := next((it.name for it in line if it.is_in_place(objects[it.name])), "")):
                break
        return f"{blocker} is in the way" if blocker else ""

    def _turn_to(self, clicked: GameObject) -> None:
        watched = next((thing.name for thing in clicked.with_owners() if thing.name in self.watched), "")
        if watched or (self.target and not self._are_in_one_view(clicked, self._objects[self.target])):
            self.look_at(watched)

    def _are_in_one_view(self, one: GameObject, other: GameObject) -> bool:
        eye = add(WAYPOINTS.of(self.world.game)[self.world.here].at, (0, 0, EYE_HEIGHT))
        ways = subtract(one.box.centre, eye), subtract(other.box.nearest_to(one.box.centre), eye)
        return angle_between(*ways) <= _DEGREES_IN_ONE_VIEW

    def _end_on_leaving(self, move: Move) -> None:
        if move.stage == "begin":
            self.look_at("")

    def _end_if_unseen(self) -> str | bool:
        with self.world.store.recording() as reads:
            is_unseen = bool((name := self.target) and first_reason(self.tests(name)))
        self._watcher.extend(reads)
        if is_unseen:
            self.look_at("")
        return is_unseen and f"leaves {name}"


def _why_unwatched() -> str:
    return "no rule hears or tests whether it is looked at"


class LookingAt(Call):
    may_fail = False

    object: Annotated[str, reference("object", role="gazed at")]


@FUNCTIONS.add("looking_at", LookingAt, "Whether the player is looking at that object.")
def looking_at(run: Run, call: LookingAt) -> bool:
    return Gaze.of(run.host).target == call.object
