"""One play of a game. The window, the terminal and playthroughs all drive it through these inputs."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Self

from blackboard import Blackboard, EndlessCascade, Event, Subscription, Value
from fsm import Context, Machine, RunError
from fsm.actions.running import compile_actions, run_actions
from fsm.context import Dice
from fsm.expressions.compiler import compile_expression
from fsm.program import typed
from fsm.source.nodes import Text, fold
from fsm.source.problems import Invalid
from fsm.source.reader import read_text
from waypoints.engine import chapters
from waypoints.engine.agent import Agent, Request
from waypoints.engine.inputs import Input
from waypoints.engine.inventory import Inventory
from waypoints.engine.listing import build_registry, update_registry
from waypoints.engine.objects import GameObject
from waypoints.engine.population import Lifecycle
from waypoints.engine.reach import Reach
from waypoints.engine.records import Played
from waypoints.engine.stims import Stims
from waypoints.engine.systems import RunningSystem
from waypoints.engine.triggers import Scripts
from waypoints.engine.waypoint import build_waypoints
from waypoints.engine.wiring import wire
from waypoints.game import keys
from waypoints.game.definitions import Ending, Game, scene_of


class Refused(Exception):
    """An input is not possible now. Nothing has changed."""


class World:
    """Names may be full (`lobby/post`) or bare, for the player's scene. Results are always full names.

    With `paced`, a move stops after Begin and after Continue, until `proceed` is called.
    The prover brings a `board` and `dice` of its own.
    """

    def __init__(
        self,
        game: Game,
        *,
        seed: int = 0,
        rolls: Sequence[int] = (),
        paced: bool = False,
        board: Blackboard | None = None,
        dice: Dice | None = None,
    ) -> None:
        self.game = game
        self.board = typed(board or Blackboard(game.initial), game.names)
        self.store = self.board.store
        self.trace = self.board.trace
        self.context = Context(self.board, self, dice or Dice(seed, rolls))
        self.inventory = Inventory(self)
        # Listeners hear an event in the order that they are built: machines, triggers, objects, rules.
        self.machines = {name: Machine(found.chart, self.context) for name, found in game.machines.items()}
        self.scripts = Scripts(self)
        self.objects = {name: GameObject(found, self) for name, found in game.objects.items()}
        for thing in self.objects.values():
            wire(thing)
        self.scripts.open_rulebooks()
        self.systems = [RunningSystem(name, found, self) for name, found in game.extensions.systems.items()]
        self.lifecycle = Lifecycle(self)
        self.stims = Stims(self)
        self.waypoints = build_waypoints(self)
        self.reach = Reach(self)
        self.registry = build_registry(self)
        self.board.at_rest(self._try_what_is_shown)
        self.board.at_rest(self._update_registry, observes_only=True)
        self.agent = Agent(self, paced)

    # What is so now.

    @property
    def here(self) -> str:
        """The player's waypoint. Empty until the opening move's Continue."""
        return next(iter(self.store.names_in(keys.AT)), "")

    @property
    def has_started(self) -> bool:
        return bool(self.here or self.ending or self.agent.move)

    @property
    def chapter(self) -> str:
        return self.store.get(keys.CHAPTER) or ""

    @property
    def ending(self) -> Ending | None:
        return self.game.endings.get(self.store.get(keys.ENDING))

    @property
    def now(self) -> int:
        """Game time, in milliseconds."""
        return self.board.clock.now

    @property
    def shown(self) -> list[str]:
        return self.waypoints[self.here].offered() if self.here else []

    @property
    def interactables(self) -> list[str]:
        return self.reach.interactables()

    @property
    def choices(self) -> list[str]:
        return self.reach.choices()

    @property
    def items(self) -> list[str]:
        return list(self.inventory)

    @property
    def loaded(self) -> list[str]:
        return self.reach.loaded_scenes()

    @property
    def hud(self) -> list[str]:
        """The live lines, in the order of their names."""
        lines = (self.store.get(keys.flag(keys.HUD, name)) for name in self.store.names_in(keys.HUD))
        return [self.game.names.all("live line")[line](self.context) for line in lines]

    def evaluate(self, expression: str) -> Any:
        """The value of an expression. Raises LoadError if it has a mistake."""
        scope, text = self.game.scope(scene_of(self.here)), Text(expression)
        with scope.problems.at(text.place):
            compiled = compile_expression(text, scope)
        scope.problems.raise_errors()
        return compiled(self.context)

    # Inputs. Each raises Refused if it is not possible, or RunError if the game's rules fail.

    def start(self) -> Self:
        """Start the machines and make the opening move. Watch the trace before this, to see it all."""
        if self.has_started:
            raise Refused("The game has already started.")

        def open_the_game() -> None:
            self.board.mark_all()
            self.agent.request(Request(self.game.start))
            chapters.start(self, "", self.chapter)
            for system in self.systems:
                system.start()

        self._play("start", (), open_the_game)
        return self

    def go(self, waypoint: str) -> None:
        name = self._resolve("waypoint", waypoint)
        _refuse(f"go to {name}", self.reach.why_not_shown(name), "Shown", lambda: self.shown)
        self._make("go", name)

    def click(self, object: str) -> None:
        name = self._resolve("object", object)
        _refuse(f"click {name}", self.reach.why_not_interactable(name), "Clickable", self.reach.interactables)
        self._make("click", name)

    def use(self, item: str, on: str) -> None:
        held, name = self._resolve("item", item), self._resolve("object", on)
        what = f"use {held} on {name}"
        _refuse(what, self.reach.why_not_interactable(name), "Clickable", self.reach.interactables)
        _refuse(what, self.inventory.why_not_held([held]), "Held", lambda: self.items)
        self._make("use", held, name)

    def combine(self, *items: str) -> None:
        parts = [self._resolve("item", item) for item in items]
        reason = self.reach.why_no_input() or self.inventory.why_not_combinable(parts)
        _refuse(f"combine {' and '.join(parts)}", reason, "Held", lambda: self.items)
        self._make("combine", *parts)

    def choose(self, text: str) -> None:
        offers = self.reach.choices()
        found = (
            text if text in offers else next((offer for offer in offers if fold(offer) == fold(text)), text)
        )
        reason = self.reach.why_not_offered(found)
        _refuse(f"choose '{text}'", reason, "Choices", lambda: [f"'{offer}'" for offer in offers])
        self._make("choose", found)

    def advance(self, milliseconds: int) -> None:
        """Let game time pass. The clock stands still during a move."""
        self._drive(lambda: self.board.advance(milliseconds))

    def proceed(self) -> None:
        """In a paced world, let the move under way reach its next stage."""
        if not self.agent.move:
            raise Refused("No move is under way.")
        self._drive(lambda: self.board.run(self.agent.next_stage))

    def abandon_move(self, cause: RunError) -> None:
        """In a paced world, undo the move under way, and all else since its input. Raises `cause`."""

        def fail() -> None:
            raise cause

        self._drive(lambda: self.board.run(fail))

    # For programs that take part.

    def send(self, event: str, /, **data: Value) -> None:
        """Send one of the game's events: as an input, or from a subscriber as part of its cascade."""
        name = self._resolve("event", event)
        if self.game.names.all("event")[name].built_in:
            raise Refused(f"Only the engine sends '{name}'.")
        if self.board.running:
            self.board.send(name, data, sender="python")
        else:
            _refuse(f"send {name}", self.reach.why_no_input())
            self._play("send", (name,), lambda: self.board.send(name, data, sender="python"))

    def perform(self, actions: str) -> None:
        """Run an action, or a list of them, written as in a game. Raises LoadError if it has a mistake."""
        _refuse("do that", self.reach.why_no_input())
        scope = self.game.scope(scene_of(self.here))
        node = read_text(actions, "<action>", scope.problems)
        steps = () if node is None else compile_actions(node, scope)
        scope.problems.raise_errors()
        self._play("perform", (actions,), lambda: run_actions(steps, self.context.of("console")))

    def subscribe(self, event: str, callback: Callable[[Event], object]) -> Subscription:
        """Hear an event, after the game's own listeners."""
        name = self._resolve("event", event)
        if addressed := self.game.names.all("event")[name].addressed:
            raise Refused(f"Cannot subscribe to '{name}'. {addressed}")
        return self.board.subscribe(name, callback, listener="python")

    def snapshot(self) -> dict[str, Value]:
        """All that has happened, as plain data. Take it between inputs."""
        return self.store.snapshot()

    def restore(self, snapshot: Mapping[str, Value], first: Callable[[], object] = lambda: None) -> None:
        """Continue from a snapshot of a world with the same game and seed. `first` runs before any `when`."""
        self.board.restore(snapshot)
        self.board.mark_all()
        self.stims.index(self.objects.values())
        self.lifecycle.changed.update(dict.fromkeys(self.objects.values()))
        self._drive(lambda: self.board.run(first))

    def _resolve(self, kind: str, name: str) -> str:
        try:
            return self.game.names.resolve(kind, Text(name), scene_of(self.here or self.game.start))
        except Invalid as error:
            raise Refused(error.message) from None

    def _make(self, verb: str, *arguments: str) -> None:
        self._play(verb, arguments, lambda: Input(verb, arguments).take_effect(self))

    def _play(self, verb: str, arguments: tuple[str, ...], effect: Callable[[], object]) -> None:
        if self.board.running:
            raise Refused(f"Cannot {verb} from inside a listener: the world is not at rest.")
        self.trace.add(Played(self.now, verb, arguments))
        self._drive(lambda: self.board.run(effect))

    def _drive(self, run: Callable[[], None]) -> None:
        try:
            run()
        except EndlessCascade as error:
            places = filter(None, (self.game.place_of(who) for who, _ in error.loop))
            raise RunError(str(error), next(places, None)) from None

    def _try_what_is_shown(self) -> None:
        """Text or a choice that fails must undo the input that made it so, not break whoever looks."""
        if any(line.may_fail for line in self.game.names.all("live line").values()):
            _ = self.hud
        if not self.reach.why_no_input():
            risky = [found for found in self.reach.machines() if any(found.choices.values())]
            self.board.in_turn([(self.machines[found.name].options,) for found in risky])
            self.board.in_turn([(self.inventory.try_text, name) for name in self.inventory.risky])

    def _update_registry(self) -> None:
        update_registry(self, self.lifecycle.changed)
        if not self.agent.is_busy:
            self.lifecycle.changed.clear()


def _refuse(what: str, reason: str, heading: str = "", possible: Callable[[], list[str]] = list) -> None:
    if reason:
        instead = f" {heading} now: {', '.join(possible()) or 'none'}." if heading else ""
        raise Refused(f"Cannot {what}: {reason}.{instead}")
