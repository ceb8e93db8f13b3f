"""Runs triggers and rules, with their counts, delays and cooldowns."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple, cast

from blackboard import Event, Slot
from fsm import RunError
from fsm.reactions import Reactor
from fsm.records import Missed
from fsm.waiting import Waiter
from waypoints.core.services import Rank
from waypoints.core.world import BaseWorld, WorldService
from waypoints.features.objects.game_object import CAUSE, cause_of
from waypoints.features.triggers.keys import RuleSpec
from waypoints.features.triggers.loading import RULES, TRIGGER_TABLES, TRIGGERS, TriggerDefinition

MAX_NESTED_RUNS = 32
TRIGGER_RESUME = "trigger.resume"


class TriggerSlots(NamedTuple):
    counted: Slot[int]
    """How many events have passed its conditions since it last fired."""
    enabled: Slot[bool]
    """Whether the trigger is on. The slot is empty while that agrees with the trigger's `enabled` key."""
    cooling: Slot[bool]


TRIGGER_SLOTS = {
    kind: TriggerSlots(
        Slot(f"{kind} count", int, (kind,)),
        Slot(f"{kind} enabled", bool, (kind,)),
        Slot(f"{kind} cooling", bool, (kind,)),
    )
    for kind in TRIGGER_TABLES
}


class Trigger(Reactor):
    def __init__(self, kind: str, definition: TriggerDefinition, world: BaseWorld) -> None:
        self.address = f"{kind}/{definition.name}"
        super().__init__(definition.interests, definition.reaction, world.context.of(self.address))
        self.definition = definition
        self._world = world
        self._spec = definition.spec
        self._slots = TRIGGER_SLOTS[kind]
        self._waiter = Waiter(self.context, TRIGGER_RESUME)
        world.board.subscribe(
            (TRIGGER_RESUME, "trigger.cooled"), self._hear_own_timer, address=self.address, listener=None
        )

    def set_enabled(self, enabled: bool) -> None:
        changed_to = None if enabled == self._spec.enabled else enabled
        self._slots.enabled.set(self._world.store, self.definition.name, to=changed_to)

    def reset(self) -> None:
        self._world.board.clock.cancel_sent_to(self.address)
        for slot in self._slots:
            slot.clear(self._world.store, self.definition.name)

    def specificity(self, event: Event) -> int | None:
        """How many conditions it asks of the event, if they all hold and it can fire. Otherwise None."""
        # Naming the object is more specific than naming its group.
        interests = self.fitting_interests(event)
        fits = [(found.filter is not None) + (found.name == event.name) for found in interests]
        return max(fits) + sum(guard.term.clauses for guard in self.reaction.guards) if fits else None

    def why_off(self, event: Event) -> str:
        store, name = self._world.store, self.definition.name
        if self.definition.chapter not in ("", self._world.chapter):
            return f"it exists only in chapter '{self.definition.chapter}'"
        if not (self._spec.enabled if (enabled := self._slots.enabled.get(store, name)) is None else enabled):
            return "it is turned off"
        return "it is cooling down" if self._slots.cooling.get(store, name) else ""

    def count(self) -> bool:
        store, name, needed = self._world.store, self.definition.name, self._spec.count
        counted = (self._slots.counted.get(store, name) or 0) + 1
        self._slots.counted.set(store, name, to=counted % needed or None)
        if counted < needed:
            self._world.trace.add(Missed(self.address, f"it has counted only {counted} of {needed}"))
        return counted >= needed

    def fire(self, event: Event) -> None:
        if self._spec.once:
            self.set_enabled(False)
        if self._spec.cooldown:
            self._slots.cooling.set(self._world.store, self.definition.name, to=True)
            self._world.board.post(Event("trigger.cooled", to=self.address), self._spec.cooldown)
        kept = self.definition.event.fields
        data = tuple(field for field in event.fields if field[0] in kept)
        if CAUSE in kept and CAUSE not in event.data:
            data += ((CAUSE, cause_of(event)),)
        if self._spec.after:
            self._waiter.wait(self._spec.after, 0, data)
        else:
            self._waiter.run(self.reaction.do, data)

    def _hear_own_timer(self, event: Event) -> None:
        if event.name == TRIGGER_RESUME:
            self._waiter.resume(self.reaction.do, event)
        else:
            self._slots.cooling.clear(self._world.store, self.definition.name)


class Rulebook:
    """The rules that are `among` one name. Of those that fit an event, one runs."""

    def __init__(self, rules: Iterable[Trigger], world: BaseWorld) -> None:
        self._world = world
        self._by_event: defaultdict[str, list[tuple[int, Trigger]]] = defaultdict(list)
        for number, rule in enumerate(rules):
            for interest in rule.definition.interests:
                self._by_event[interest.name].append((number, rule))
        world.board.subscribe(self._by_event, self._hear, rank=Rank.RULES, listener=None)

    def _hear(self, event: Event) -> None:
        names = event.name, *event.aliases
        listening = dict(entry for name in names for entry in self._by_event.get(name, ()))
        scores = {rule: rule.specificity(event) for _, rule in sorted(listening.items())}
        fitting = {rule: score for rule, score in scores.items() if score is not None and rule.count()}
        if not fitting:
            return
        top = max(fitting.values())
        best = [rule for rule, score in fitting.items() if score == top]
        winner = best[self._world.context.dice.roll(self._world.store, len(best)) if len(best) > 1 else 0]
        for rule in fitting:
            if rule is not winner:
                self._world.trace.add(Missed(rule.address, f"it fits, but {winner.address} goes first"))
        winner.take(event)


class Triggers(WorldService):
    def __init__(self, world: BaseWorld) -> None:
        super().__init__(world)
        self.triggers = {
            name: Trigger("trigger", found, world) for name, found in TRIGGERS.of(world.game).items()
        }
        self._rules = [Trigger("rule", found, world) for found in RULES.of(world.game).values()]
        self._running: list[str] = []
        """The triggers that `run_now` is inside, outermost first."""
        for trigger in self.triggers.values():
            trigger.listen(Rank.TRIGGERS)
        books: defaultdict[str | None, list[Trigger]] = defaultdict(list)
        for rule in self._rules:
            books[cast(RuleSpec, rule.definition.spec).among].append(rule)
        for rules in books.values():
            Rulebook(rules, world)

    def run_now(self, name: str) -> None:
        """Fires a trigger without an event. The event fields that it reads are zero, false or empty."""
        trigger = self.triggers[name]
        fields = trigger.definition.event.fields
        event = Event("", tuple((field, type.python()) for field, type in fields.items()))
        if trigger.is_off(event):
            return
        if len(self._running) >= MAX_NESTED_RUNS:
            chain = " runs ".join(dict.fromkeys(self._running))
            raise RunError(f"this never comes to rest: {chain}, and so on")
        self.world.board.count_step(trigger.address, "is run")
        self._running.append(trigger.address)
        try:
            trigger.take(event)
        finally:
            self._running.pop()

    def start_chapters(self, *chapters: str) -> None:
        for chapter in filter(None, chapters):
            # An action may have turned a trigger on or off before its chapter began.
            self.stop_chapter(chapter)

    def stop_chapter(self, chapter: str) -> None:
        for trigger in (*self.triggers.values(), *self._rules):
            if trigger.definition.chapter == chapter:
                trigger.reset()
