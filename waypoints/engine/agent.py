"""The player's agent: it makes every move in three stages, and each runs to rest before the next."""

from typing import TYPE_CHECKING, NamedTuple

from blackboard import Event, Record, Subscription, Undone, Value
from fsm import RunError
from fsm.source.nodes import SourceLocation
from waypoints.engine import chapters
from waypoints.engine.records import Stage
from waypoints.engine.waypoint import Waypoint
from waypoints.game import keys

if TYPE_CHECKING:
    from waypoints.engine.world import World

MAX_CHAINED_MOVES = 200


class Request(NamedTuple):
    destination: str
    facing: float | str | None = None
    chapter: str = ""
    asked_at: SourceLocation | None = None


class Move(NamedTuple):
    """A move under way. `stage` is the last one it reached: "begin" or "continue"."""

    stage: str
    source: str
    destination: str
    heading: float | None
    chapter: str


class MoveListener:
    """Override what you need. Each is called once its stage has run to rest."""

    def on_begin(self, move: Stage) -> None: ...
    def on_continue(self, move: Stage) -> None: ...
    def on_end(self, move: Stage) -> None: ...

    def on_undo(self) -> None:
        """An error undid an input or a timer, and with it any move that it had begun."""


class Agent:
    def __init__(self, world: "World", paced: bool) -> None:
        self._world = world
        self._store = world.store
        self._paced = paced
        self._governor: Waypoint | None = None
        world.board.at_rest(self._let_waypoints_govern, observes_only=True)
        world.board.at_rest(self._at_rest)

    @property
    def move(self) -> Move | None:
        move: Move | None = self._store.get(keys.MOVE)
        return move

    @property
    def is_busy(self) -> bool:
        """Whether a move is under way, or waits its turn."""
        return bool(self.move or self._store.get(keys.WAITING_MOVES))

    def listen(self, listener: MoveListener) -> Subscription:
        def notify(record: Record) -> None:
            if isinstance(record, Stage):
                getattr(listener, f"on_{record.stage}")(record)
            elif isinstance(record, Undone):
                listener.on_undo()

        return self._world.trace.watch(notify)

    def request(self, request: Request) -> None:
        """Ask for a move. It waits for rest, and for those asked for before it."""
        waiting = self._store.get(keys.WAITING_MOVES) or ()
        if len(waiting) >= MAX_CHAINED_MOVES:
            raise RunError(
                f"more than {MAX_CHAINED_MOVES} teleports are waiting, so this never comes to rest"
            )
        self._store.set(keys.WAITING_MOVES, (*waiting, request))

    def next_stage(self) -> None:
        move = self.move
        assert move is not None
        if move.stage == "begin":
            self._store.set(keys.flag(keys.AT, move.source), None)
            self._store.set(keys.flag(keys.AT, move.destination), True)
            self._store.set(keys.flag(keys.VISITED, move.destination), True)
            self._reach(move._replace(stage="continue"))
        else:
            self._reach(move._replace(stage="end"))

    def _at_rest(self) -> None:
        if self._world.ending:
            self._store.set(keys.MOVE, None)
            self._store.set(keys.WAITING_MOVES, None)
        if self.move and self._paced:
            self._world.board.hold()
        elif self.move:
            self.next_stage()
        elif waiting := self._store.get(keys.WAITING_MOVES):
            self._store.set(keys.WAITING_MOVES, waiting[1:] or None)
            self._begin(waiting[0])

    def _let_waypoints_govern(self) -> None:
        left, self._governor = self._governor, self._world.waypoints.get(self._world.here)
        for waypoint in dict.fromkeys((left, self._governor)):
            if waypoint is not None:
                waypoint.govern()

    def _begin(self, request: Request) -> None:
        destination = self._world.waypoints[request.destination]
        if not request.chapter and not destination.exists:
            chapter = destination.definition.chapter
            raise RunError(f"{destination.name} exists only in chapter '{chapter}'", request.asked_at)
        self._check_chain(request)
        heading = destination.heading(request.facing)
        self._reach(Move("begin", self._world.here, destination.name, heading, request.chapter))

    def _check_chain(self, request: Request) -> None:
        """A repeat is caught at once, so that a window does not fade hundreds of times to find the loop."""
        situation = frozenset([("next", request), *self._store.uncommitted().items()])
        chain: dict[frozenset[tuple[str, Value]], str] = self._world.board.memo.setdefault(self, {})
        if situation in chain or len(chain) >= MAX_CHAINED_MOVES:
            loop = " -> ".join(dict.fromkeys(chain.values()))
            raise RunError(f"these teleports never come to rest: {loop}, and so on", request.asked_at)
        chain[situation] = request.destination

    def _reach(self, move: Move) -> None:
        world = self._world
        self._store.set(keys.MOVE, None if move.stage == "end" else move)
        world.trace.add(Stage(move.stage, move.source, move.destination, move.heading))
        if move.stage == "continue" and move.chapter:
            chapters.change_chapter(world, move.chapter)
        if move.stage == "end":
            chapters.start_on_arrival(world, move.destination)
        world.board.in_turn([(self._announce, move)])

    def _announce(self, move: Move) -> None:
        world = self._world
        event = Event(
            f"move.{move.stage}", (("source", move.source), ("destination", move.destination)), "agent"
        )
        if move.source:
            world.waypoints[move.source].notify("leave", move.stage, event)
        world.waypoints[move.destination].notify("arrive", move.stage, event)
        world.board.post(event)
        if move.stage == "end":
            world.waypoints[move.destination].cross_regions(world.waypoints.get(move.source))
