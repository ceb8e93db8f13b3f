"""One play of a game. The window, the terminal and playthroughs all drive it through these inputs."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Self

from blackboard import EndlessCascade, Event, Registry, Subscription, Value
from fsm import Context, Machine, RunError
from fsm.context import Dice
from fsm.expressions.compiler import compile_expression
from fsm.program import typed_blackboard
from fsm.source.nodes import Text, fold
from fsm.source.problems import Invalid
from waypoints.engine import chapters
from waypoints.engine.agent import Agent, Request
from waypoints.engine.inventory import Inventory
from waypoints.engine.objects import GameObject
from waypoints.engine.reach import Reach
from waypoints.engine.records import Played
from waypoints.engine.waypoint import Waypoint
from waypoints.game import keys
from waypoints.game.definitions import Ending, Game, registry_key, scene_of


class Refused(Exception):
    """An input is not possible now. Nothing has changed."""


class World:
    """Names may be full (`lobby/post`) or bare, for the player's scene. Results are always full names.

    With `paced`, a move stops after Begin and after Continue, until `proceed` is called.
    """

    def __init__(self, game: Game, *, seed: int = 0, rolls: Sequence[int] = (), paced: bool = False) -> None:
        self.game = game
        self.board = typed_blackboard(game.names, game.initial)
        self.store = self.board.store
        self.trace = self.board.trace
        self.context = Context(self.board, self, Dice(seed, rolls))
        self.inventory = Inventory(self)
        self.machines = {name: Machine(found.chart, self.context) for name, found in game.machines.items()}
        self.objects = {name: GameObject(found, self) for name, found in game.objects.items()}
        self.waypoints = {name: Waypoint(found, self) for name, found in game.waypoints.items()}
        for name, machine in game.machines.items():
            if machine.home in self.waypoints:
                self.waypoints[machine.home].machines.append(self.machines[name])
        self.reach = Reach(self)
        self.registry = self._build_registry()
        self.board.at_rest(self._at_rest)
        self.agent = Agent(self, paced)

    # What is so now.

    @property
    def here(self) -> str:
        """The player's waypoint. Empty until the opening move's Continue."""
        return next(iter(self.store.names_in(keys.AT)), "")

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
        return list(self.reach.choices())

    @property
    def items(self) -> list[str]:
        return list(self.inventory)

    @property
    def loaded(self) -> list[str]:
        return self.reach.loaded_scenes()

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
        if self.here or self.ending or self.agent.move:
            raise Refused("The game has already started.")

        def open_the_game() -> None:
            self.board.mark_all()
            self.agent.request(Request(self.game.start))
            chapters.start_machines(self, "", self.chapter)

        self._play("start", (), open_the_game)
        return self

    def go(self, waypoint: str) -> None:
        name = self._resolve("waypoint", waypoint)
        _refuse(f"go to {name}", self.reach.why_not_shown(name), "Shown", lambda: self.shown)
        facing = self.waypoints[self.here].marker_of(name)[1]
        self._play("go", (name,), lambda: self.agent.request(Request(name, facing)))

    def click(self, object: str) -> None:
        name = self._resolve("object", object)
        _refuse(f"click {name}", self.reach.why_not_interactable(name), "Clickable", self.reach.interactables)
        self._play("click", (name,), self.objects[name].click)

    def use(self, item: str, on: str) -> None:
        held, name = self._resolve("item", item), self._resolve("object", on)
        what = f"use {held} on {name}"
        _refuse(what, self.reach.why_not_interactable(name), "Clickable", self.reach.interactables)
        _refuse(what, self.inventory.why_not_held([held]), "Held", lambda: self.items)
        self._play("use", (held, name), lambda: self.objects[name].announce("used", item=held))

    def combine(self, *items: str) -> None:
        parts = [self._resolve("item", item) for item in items]
        reason = self.reach.why_no_input() or self.inventory.why_not_combinable(parts)
        _refuse(f"combine {' and '.join(parts)}", reason, "Held", lambda: self.items)
        self._play("combine", tuple(parts), lambda: self.inventory.combine(parts))

    def choose(self, text: str) -> None:
        offers = self.reach.choices()
        found = (
            text if text in offers else next((offer for offer in offers if fold(offer) == fold(text)), text)
        )
        reason = self.reach.why_no_input() or ("" if found in offers else "it is not on offer")
        _refuse(f"choose '{text}'", reason, "Choices", lambda: [f"'{offer}'" for offer in offers])
        self._play("choose", (found,), lambda: offers[found].request(found, "player"))

    def advance(self, milliseconds: int) -> None:
        """Let game time pass. The clock stands still during a move."""
        self._drive(lambda: self.board.advance(milliseconds))

    def proceed(self) -> None:
        """In a paced world, let the move under way reach its next stage."""
        if not self.agent.move:
            raise Refused("No move is under way.")
        self._drive(lambda: self.board.run(self.agent.next_stage))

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

    def subscribe(self, event: str, callback: Callable[[Event], object]) -> Subscription:
        """Hear an event, after the game's own listeners."""
        name = self._resolve("event", event)
        if addressed := self.game.names.all("event")[name].addressed:
            raise Refused(f"Cannot subscribe to '{name}'. {addressed}")
        return self.board.subscribe(name, callback, listener="python")

    def snapshot(self) -> dict[str, Value]:
        """All that has happened, as plain data. Take it between inputs."""
        return self.store.snapshot()

    def restore(self, snapshot: Mapping[str, Value]) -> None:
        """Continue from a snapshot of a world with the same game and seed."""
        self.board.restore(snapshot)
        self.board.mark_all()
        self._drive(self.board.run)

    def _resolve(self, kind: str, name: str) -> str:
        try:
            return self.game.names.resolve(kind, Text(name), scene_of(self.here or self.game.start))
        except Invalid as error:
            raise Refused(error.message) from None

    def _play(self, verb: str, arguments: tuple[str, ...], effect: Callable[[], object]) -> None:
        if self.board.running:
            raise Refused(f"Cannot {verb} from inside a listener: the world is not at rest.")
        self.trace.add(Played(self.now, verb, arguments))
        self._drive(lambda: self.board.run(effect))

    def _drive(self, run: Callable[[], None]) -> None:
        try:
            run()
        except EndlessCascade as error:
            culprits = (self.game.machines.get(who.removeprefix("machine/")) for who, _ in error.loop)
            raise RunError(
                str(error), next((found.chart.place for found in culprits if found), None)
            ) from None

    def _build_registry(self) -> Registry[Any]:
        registry: Registry[Any] = Registry(fold)
        kinds: list[tuple[str, Mapping[str, Any], Mapping[str, Any]]] = [
            ("object", self.game.objects, self.objects),
            ("waypoint", self.game.waypoints, self.waypoints),
            ("machine", self.game.machines, self.machines),
        ]
        for kind, definitions, live in kinds:
            for name, definition in definitions.items():
                section = (scene_of(name), definition.chapter)
                registry.add(registry_key(kind, name, definition.chapter), live[name], section)
        return registry

    def _at_rest(self) -> None:
        self.reach.choices()  # A choice's `if` that fails must undo the input that made it so.
        self.registry.load_only(
            (scene, chapter) for scene in ("", *self.loaded) for chapter in ("", self.chapter)
        )


def _refuse(what: str, reason: str, heading: str = "", possible: Callable[[], list[str]] = list) -> None:
    if reason:
        instead = f" {heading} now: {', '.join(possible()) or 'none'}." if heading else ""
        raise Refused(f"Cannot {what}: {reason}.{instead}")
