"""Triggers, and rules: triggers that compete, so that only the most specific one runs."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from blackboard import Event, Heard, Value
from fsm import RunError
from fsm.actions.running import run_actions
from fsm.expressions.terms import all_hold
from fsm.records import Missed
from waypoints.game import keys
from waypoints.game.definitions import TriggerDefinition
from waypoints.game.spec import RuleSpec

if TYPE_CHECKING:
    from waypoints.engine.world import World

MAX_NESTED_RUNS = 32
RESUME = "trigger.resume"


class Trigger:
    def __init__(self, definition: TriggerDefinition, world: "World", address: str) -> None:
        self.definition = definition
        self.address = address
        self._world = world
        self._spec = definition.spec
        self._notes = keys.notes(address)
        world.board.subscribe((RESUME, "trigger.cooled"), self._wake, address=address, listener=None)

    def listen(self) -> None:
        names = [interest.name for interest in self.definition.interests]
        self._world.board.subscribe(names, self._hear, listener=None)

    def set_enabled(self, enabled: bool) -> None:
        self._set_note("enabled", None if enabled == self._spec.enabled else enabled)

    def specificity(self, event: Event) -> int | None:
        """How many conditions it asks of the event, if they all hold and it can fire. Otherwise None."""
        if cause := self._why_off():
            self._world.trace.add(Missed(self.address, cause))
            return None
        context = self._world.context.of(self.address, event)
        fits = [
            # Naming the object is more specific than naming its group.
            (interest.filter is not None) + (interest.name == event.name)
            for interest in self.definition.interests
            if interest.name in (event.name, *event.aliases)
            and all_hold(filter(None, [interest.filter]), context, event.name)
        ]
        if not fits or not all_hold(self.definition.guards, context, event.name):
            return None
        return max(fits) + sum(guard.term.clauses for guard in self.definition.guards)

    def tally(self) -> bool:
        """Count an event that passed. Returns whether it is the one that `count` waits for."""
        counted = (self._note("count") or 0) + 1
        self._set_note("count", counted % self._spec.count or None)
        if counted < self._spec.count:
            self._world.trace.add(
                Missed(self.address, f"it has counted only {counted} of {self._spec.count}")
            )
        return counted >= self._spec.count

    def take(self, event: Event) -> None:
        self._world.trace.add(Heard(self.address))
        self._fire(tuple(field for field in event.fields if field[0] in self.definition.event.fields))

    def run_now(self) -> None:
        """For `run_trigger`. There is no event, so its fields are zero, false or empty."""
        if cause := self._why_off():
            self._world.trace.add(Missed(self.address, cause))
            return
        running = self._world.scripts.running
        if len(running) >= MAX_NESTED_RUNS:
            raise RunError(f"this never comes to rest: {' runs '.join(dict.fromkeys(running))}, and so on")
        self._world.board.count_step(self.address, "is run")
        self._world.trace.add(Heard(self.address))
        running.append(self.address)
        try:
            self._fire(tuple((name, type.python()) for name, type in self.definition.event.fields.items()))
        finally:
            running.pop()

    def reset(self) -> None:
        self._world.board.clock.cancel_sent_to(self.address)
        self._world.store.clear(self._notes)

    def _hear(self, event: Event) -> None:
        if self.specificity(event) is not None and self.tally():
            self.take(event)

    def _why_off(self) -> str:
        if self.definition.chapter not in ("", self._world.chapter):
            return f"it exists only in chapter '{self.definition.chapter}'"
        if not (self._spec.enabled if self._note("enabled") is None else self._note("enabled")):
            return "it is turned off"
        return "it is cooling down" if self._note("cooling") else ""

    def _fire(self, fields: tuple[tuple[str, Value], ...]) -> None:
        if self._spec.once:
            self.set_enabled(False)
        if self._spec.cooldown:
            self._set_note("cooling", True)
            self._world.board.post(Event("trigger.cooled", to=self.address), self._spec.cooldown)
        if self._spec.after:
            self._resume_after(self._spec.after, 0, fields)
        else:
            self._run(0, fields)

    def _run(self, start: int, fields: tuple[tuple[str, Value], ...]) -> None:
        steps = self.definition.do
        paused_at = run_actions(steps, self._world.context.of(self.address, Event("", fields)), start)
        if paused_at is not None:
            self._resume_after(steps[paused_at].pause, paused_at + 1, fields)

    def _resume_after(self, delay: int, step: int, fields: tuple[tuple[str, Value], ...]) -> None:
        """The timer is the whole paused run, so runs can overlap."""
        self._world.board.post(Event(RESUME, (("step", step), ("data", fields)), to=self.address), delay)

    def _wake(self, event: Event) -> None:
        if event.fields:
            self._run(event.data["step"], event.data["data"])
        else:
            self._set_note("cooling", None)

    def _note(self, name: str) -> Any:
        return self._world.store.get(keys.flag(self._notes, name))

    def _set_note(self, name: str, value: Value) -> None:
        self._world.store.set(keys.flag(self._notes, name), value)


class Rulebook:
    """The rules that are `among` one name. Of those that fit an event, one runs."""

    def __init__(self, rules: Iterable[Trigger], world: "World") -> None:
        self._world = world
        self._by_event: defaultdict[str, list[tuple[int, Trigger]]] = defaultdict(list)
        for number, rule in enumerate(rules):
            for interest in rule.definition.interests:
                self._by_event[interest.name].append((number, rule))
        world.board.subscribe(self._by_event, self._hear, listener=None)

    def _hear(self, event: Event) -> None:
        listening = dict(
            entry for name in (event.name, *event.aliases) for entry in self._by_event.get(name, ())
        )
        scores = {rule: rule.specificity(event) for _, rule in sorted(listening.items())}
        migration = {rule: score for rule, score in scores.items() if score is not None and rule.tally()}
        if not migration:
            return
        top = max(migration.values())
        best = [rule for rule, score in migration.items() if score == top]
        winner = best[self._world.context.dice.roll(self._world.store, len(best)) if len(best) > 1 else 0]
        for rule in migration:
            if rule is not winner:
                self._world.trace.add(Missed(rule.address, f"it fits, but {winner.address} goes first"))
        winner.take(event)


class Scripts:
    """A world's triggers and rules."""

    def __init__(self, world: "World") -> None:
        self._world = world
        self.triggers = {
            name: Trigger(found, world, f"trigger/{name}") for name, found in world.game.triggers.items()
        }
        self.rules = [Trigger(found, world, f"rule/{name}") for name, found in world.game.rules.items()]
        self.running: list[str] = []
        """The triggers that `run_trigger` is inside, outermost first."""
        for trigger in self.triggers.values():
            trigger.listen()

    def open_rulebooks(self) -> None:
        books: defaultdict[str | None, list[Trigger]] = defaultdict(list)
        for rule in self.rules:
            assert isinstance(rule.definition.spec, RuleSpec)
            books[rule.definition.spec.among].append(rule)
        for rules in books.values():
            Rulebook(rules, self._world)

    def reset(self, chapter: str) -> None:
        for trigger in (*self.triggers.values(), *self.rules):
            if trigger.definition.chapter == chapter:
                trigger.reset()
