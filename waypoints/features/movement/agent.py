"""The agent moves the player. A move has three stages, Begin, Continue and End, and each runs to rest.

The player's position changes at Continue, while the screen is dark. In a paced world the agent stops after
Begin and after Continue, so that a front end has time to fade.
"""

from collections.abc import Callable
from dataclasses import dataclass

from blackboard import Access, Event, Record, Slot, Subscription, Undone, Value
from fsm import RunError
from waypoints.core.progress import AT, MOVE, WAITING_MOVES, Move, MoveRequest
from waypoints.core.services import RestRank
from waypoints.core.world import BaseWorld, WorldService
from waypoints.features.movement.regions import Regions
from waypoints.features.movement.waypoint import VISITED, Waypoints
from waypoints.features.objects.lifecycle import Lifecycle

MAX_CHAINED_MOVES = 200
ARRIVAL_HEADING = Slot[float]("heading", float, cosmetic=True)
"""Where the move under way leaves the player looking."""


@dataclass(frozen=True, slots=True)
class Stage(Record):
    """A move has reached "begin", "continue" or "end". The opening move's source is empty."""

    depth = 1
    stage: str
    source: str
    destination: str
    heading: float | None
    """Where the player looks on arrival, unless they keep their own heading."""

    def describe(self) -> str:
        return f"-- {self.stage.capitalize()}: {self.source or '(start)'} -> {self.destination}"


class MoveListener:
    """Hears the stages of each move. Override what you need: each is called once its stage is at rest."""

    def on_begin(self, move: Stage) -> None: ...
    def on_continue(self, move: Stage) -> None: ...
    def on_end(self, move: Stage) -> None: ...

    def on_undo(self) -> None:
        """An error undid an input or a timer, and with it any move that it had begun."""


class Agent(WorldService):
    def __init__(self, world: BaseWorld) -> None:
        super().__init__(world)
        self.is_paced = False
        self.stage_hooks: list[Callable[[Move], object]] = []
        """Each is called as a move reaches a stage, before that stage's events are sent."""
        self._store = world.store
        self._waypoints = Waypoints.of(world).all
        self._regions = Regions(Lifecycle.of(world))
        world.board.at_rest(self._at_rest, rank=RestRank.MOVES)

    def listen(self, listener: MoveListener) -> Subscription:
        def notify(record: Record) -> None:
            if isinstance(record, Stage):
                getattr(listener, f"on_{record.stage}")(record)
            elif isinstance(record, Undone):
                listener.on_undo()

        return self.world.trace.watch(notify)

    def request(self, request: MoveRequest) -> None:
        """Queue a move. It begins when the world is at rest and all earlier moves have ended."""
        waiting = WAITING_MOVES.get(self._store) or ()
        if len(waiting) >= MAX_CHAINED_MOVES:
            raise RunError(
                f"more than {MAX_CHAINED_MOVES} teleports are waiting, so this never comes to rest"
            )
        WAITING_MOVES.set(self._store, to=(*waiting, request))

    def next_stage(self) -> None:
        move = self.world.move
        assert move is not None
        if move.stage == "begin":
            AT.set(self._store, move.source, to=None)
            AT.set(self._store, move.destination, to=True)
            VISITED.set(self._store, move.destination, to=True)
        self._reach(Move("continue" if move.stage == "begin" else "end", *move[1:]))

    def _at_rest(self) -> None:
        if self.world.has_ended:
            for slot in (MOVE, WAITING_MOVES, ARRIVAL_HEADING):
                slot.clear(self._store)
        elif (move := self.world.move) and self.is_paced:
            self.world.board.hold()
        elif move:
            self.next_stage()
        elif waiting := WAITING_MOVES.get(self._store):
            WAITING_MOVES.set(self._store, to=waiting[1:] or None)
            self._begin(waiting[0])

    def _begin(self, request: MoveRequest) -> None:
        destination = self._waypoints[request.destination]
        if not request.chapter and not destination.exists:
            chapter = destination.definition.chapter
            raise RunError(f"{destination.name} exists only in chapter '{chapter}'", request.asked_at)
        self._check_chain(request)
        self._store.call_as(Access.COSMETIC, self._choose_heading, request)
        self._reach(Move("begin", self.world.here, destination.name, request.chapter))

    def _choose_heading(self, request: MoveRequest) -> None:
        facing = request.facing
        if request.follows_a_link:
            _, facing = self._waypoints[self.world.here].marker_of(request.destination)
        ARRIVAL_HEADING.set(self._store, to=self._waypoints[request.destination].shown_heading(facing))

    def _check_chain(self, request: MoveRequest) -> None:
        """Raises RunError if teleports loop. A repeat is caught at once, before a window fades many times."""
        situation = frozenset([("next", request), *self._store.uncommitted().items()])
        chain: dict[frozenset[tuple[str, Value]], str] = self.world.board.memo.setdefault(self, {})
        if situation in chain or len(chain) >= MAX_CHAINED_MOVES:
            loop = " -> ".join(dict.fromkeys(chain.values()))
            raise RunError(f"these teleports never come to rest: {loop}, and so on", request.asked_at)
        chain[situation] = request.destination

    def _reach(self, move: Move) -> None:
        MOVE.set(self._store, to=None if move.stage == "end" else move)
        heading = self._store.call_as(Access.COSMETIC, ARRIVAL_HEADING.get, self._store)
        self.world.trace.add(Stage(move.stage, move.source, move.destination, heading))
        if move.stage == "end":
            ARRIVAL_HEADING.clear(self._store)
        for hook in self.stage_hooks:
            hook(move)
        self.world.board.schedule([(self._announce, move)])

    def _announce(self, move: Move) -> None:
        fields = ("source", move.source), ("destination", move.destination)
        event = Event(f"move.{move.stage}", fields, "agent")
        if move.source:
            self._waypoints[move.source].notify("leave", move.stage, event)
        self._waypoints[move.destination].notify("arrive", move.stage, event)
        self.world.board.post(event)
        if move.stage == "end":
            self._regions.cross(move.source, move.destination)
