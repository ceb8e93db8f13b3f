"""A world is one play of a game: a blackboard, the services that features add, and the player's inputs.

`BaseWorld` knows no particular feature. `waypoints.features.world.World` adds attributes for the built-in
features.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Self

from blackboard import Access, Blackboard, EndlessCascade, Event, Registry, Subscription, Value
from blackboard.board import Task
from fsm import Context, Invalid, RunError, Text, fold
from fsm.actions import compile_actions, run_actions
from fsm.context import Dice
from fsm.expressions.compiler import compile_expression
from fsm.program import with_event_types
from fsm.source.reader import read_text
from waypoints.core.game import BaseGame
from waypoints.core.inputs import Input, Refused, Verb, first_reason
from waypoints.core.names import registry_key, scene_of
from waypoints.core.progress import AT, CHAPTER, ENDING, MOVE, WAITING_MOVES, Move, MoveRequest
from waypoints.core.records import Played
from waypoints.core.services import Service


class BaseWorld:
    def __init__(self, game: BaseGame, board: Blackboard, dice: Dice) -> None:
        self.game = game
        self.board = with_event_types(board, game.names)
        self.store = board.store
        self.trace = board.trace
        self.context = Context(board, self, dice)
        self.registry: Registry[Any] = Registry(fold)
        self.services: dict[type, Any] = {}
        for service in game.extensions.services:
            self.services[service] = service(self)
        self.verbs: dict[str, Verb[Any]] = {
            name: entry.handler(self, name, game.translate) for name, entry in game.extensions.inputs.items()
        }

    # The current state.

    @property
    def here(self) -> str:
        """The player's waypoint. Empty until the opening move's Continue."""
        return names[0] if (names := self.store.names_in(AT.folder)) else ""

    @property
    def chapter(self) -> str:
        return self.store.get(CHAPTER.folder) or ""

    @property
    def move(self) -> Move | None:
        return MOVE.get(self.store)

    @property
    def is_busy(self) -> bool:
        """Whether a move is under way, or waits its turn."""
        return bool(self.move or WAITING_MOVES.get(self.store))

    @property
    def has_started(self) -> bool:
        return bool(self.here or self.has_ended or self.move)

    @property
    def has_ended(self) -> bool:
        return self.store.get(ENDING.folder) is not None

    @property
    def now(self) -> int:
        """Game time, in milliseconds."""
        return self.board.clock.now

    def evaluate(self, expression: str) -> Any:
        """The value of an expression. Raises LoadError if it has a mistake."""
        scope, text = self.game.scope(scene_of(self.here)), Text(expression)
        with scope.problems.at(text.place):
            compiled = compile_expression(text, scope)
        scope.problems.raise_errors()
        return compiled(self.context)

    def resolve(self, kind: str, name: str) -> str:
        """The full name of something in the player's scene. Raises Refused if there is none."""
        try:
            return self.game.names.resolve(kind, Text(name), scene_of(self.here or self.game.start))
        except Invalid as error:
            raise Refused(error.message) from None

    # What the player can do.

    def why_no_input(self) -> str:
        if self.has_ended:
            return "the game has ended"
        if self.move:
            return "a move is under way"
        return "" if self.here else "the game has not started"

    def tests(self, verb: str, *arguments: str) -> list[Task]:
        return [(self.why_no_input,), *self.verbs[verb].tests(*arguments)]

    def why_not(self, verb: str, *arguments: str) -> str:
        """Why that input would be refused, or "" if it would not."""
        return self.why_no_input() or first_reason(self.verbs[verb].tests(*arguments))

    def candidate_inputs(self) -> list[Input]:
        """Every input that could ever have an effect where the player stands, whatever the other state."""
        return [Input(name, found) for name, verb in self.verbs.items() for found in verb.candidates()]

    def possible_inputs(self) -> list[Input]:
        """The candidates that would be accepted now."""
        candidates = () if self.why_no_input() else self.candidate_inputs()
        return [found for found in candidates if not self.why_not(found.verb, *found.arguments)]

    # Inputs. Each raises Refused if it is not possible, or RunError if the game's rules fail.

    def start(self) -> Self:
        """Start the game and make the opening move. Watch the trace before this, to see it all."""
        if self.has_started:
            raise Refused("The game has already started.")

        def open_the_game() -> None:
            self.board.mark_all()
            WAITING_MOVES.set(self.store, to=(MoveRequest(self.game.start),))
            self.board.schedule([*self.hooks("start_chapters", "", self.chapter), *self.hooks("start")])

        self._play("start", (), open_the_game)
        return self

    def make(self, verb: str, *arguments: str) -> None:
        """Make any input, by its verb and its full names."""
        declared = self.verbs[verb]
        arguments = declared.resolve(*arguments)
        if reason := self.why_not(verb, *arguments):
            heading, instead = declared.alternatives(*arguments)
            listed = f" {heading} now: {', '.join(instead) or 'none'}." if heading else ""
            raise Refused(f"Cannot {declared.describe(*arguments)}: {reason}.{listed}")
        self._play(verb, arguments, lambda: declared.make(*arguments))

    def advance(self, milliseconds: int) -> None:
        """Let game time pass. The clock stands still during a move."""
        self._run_and_locate_loops(lambda: self.board.advance(milliseconds))

    def run(self, first: Callable[[], object]) -> None:
        """Run a cascade that does not come from an input of the player's."""
        self._run_and_locate_loops(lambda: self.board.run(first))

    # For programs that take part in the game.

    def send(self, event: str, /, **data: Value) -> None:
        """Send one of the game's events: as an input, or from a subscriber as part of its cascade."""
        name = self.resolve("event", event)
        if self.game.names.all("event")[name].built_in:
            raise Refused(f"Only the engine sends '{name}'.")
        if self.board.running:
            self.board.send(name, data, sender="python")
        else:
            self._require_rest(f"send {name}")
            self._play("send", (name,), lambda: self.board.send(name, data, sender="python"))

    def perform(self, actions: str) -> None:
        """Run an action, or a list of them, written as in a game. Raises LoadError if it has a mistake."""
        self._require_rest("do that")
        scope = self.game.scope(scene_of(self.here))
        node = read_text(actions, "<action>", scope.problems)
        steps = () if node is None else compile_actions(node, scope)
        scope.problems.raise_errors()
        self._play("perform", (actions,), lambda: run_actions(steps, self.context.of("console")))

    def subscribe(self, event: str, callback: Callable[[Event], object]) -> Subscription:
        """Hear an event, after the game's own listeners."""
        name = self.resolve("event", event)
        if addressed := self.game.names.all("event")[name].addressed:
            raise Refused(f"Cannot subscribe to '{name}'. {addressed}")
        as_an_outsider = partial(self.store.call_as, Access.OUTSIDE, callback)
        return self.board.subscribe(name, as_an_outsider, listener="python")

    def snapshot(self) -> dict[str, Value]:
        """All that has happened, as plain data. Take it between inputs."""
        return self.store.snapshot()

    def restore(self, snapshot: Mapping[str, Value], first: Callable[[], object] = lambda: None) -> None:
        """Continue from a snapshot of a world with the same game and seed. `first` runs before any `when`."""
        self.board.restore(snapshot)
        self.board.mark_all()
        for service in self.services.values():
            service.store_was_replaced()
        self.run(first)

    def add_to_registry(self, kind: str, name: str, chapter: str, thing: object) -> None:
        """The thing counts as loaded whenever its scene and its chapter are."""
        self.registry.add(registry_key(kind, name, chapter), thing, (scene_of(name), chapter))

    def hooks(self, name: str, *arguments: object) -> list[Task]:
        """A task for each service that overrides this hook of `Service`."""
        inherited = getattr(Service, name)
        services = (found for kind, found in self.services.items() if getattr(kind, name) is not inherited)
        return [(getattr(service, name), *arguments) for service in services]

    def _require_rest(self, what: str) -> None:
        if reason := self.why_no_input():
            raise Refused(f"Cannot {what}: {reason}.")

    def _play(self, verb: str, arguments: tuple[str, ...], effect: Callable[[], object]) -> None:
        if self.board.running:
            raise Refused(f"Cannot {verb} from inside a listener: the world is not at rest.")
        self.trace.add(Played(self.now, verb, arguments))
        self.run(effect)

    def _run_and_locate_loops(self, run: Callable[[], None]) -> None:
        try:
            run()
        except EndlessCascade as error:
            places = filter(None, (self.game.places.get(who) for who, _ in error.loop))
            raise RunError(str(error), next(places, None)) from None


WorldService = Service[BaseWorld]
WorldVerb = Verb[BaseWorld]
Run = Context[BaseWorld]
"""What an action or a function is given."""
