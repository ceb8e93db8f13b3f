"""Stims travel from what emits them to what responds, and neither knows the other."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from blackboard import Event, Heard
from fsm import Context
from fsm.expressions.terms import all_hold
from fsm.records import Missed
from waypoints.core.geometry import ORIGIN, Box
from waypoints.engine.objects import GameObject
from waypoints.engine.space import SpatialIndex, box_of, neighbourhoods
from waypoints.game.wiring import Attack, Emission

if TYPE_CHECKING:
    from waypoints.engine.world import World

Exposure = tuple[GameObject, int, GameObject]
"""An emitter, the number of one of its emissions, and a target that this reaches."""


def subtract(
    attack: Sequence[str], defence: Sequence[str], strips: Mapping[str, str]
) -> tuple[Counter[str], Counter[str]]:
    """What is blocked, and what gets through. A stim that strips one from the defence is spent by that."""
    shield, left = Counter(defence), Counter[str]()
    for stim in attack:
        if shield[strips.get(stim, "")]:
            shield[strips[stim]] -= 1
        else:
            left[stim] += 1
    return left & shield, left - shield


class Stims:
    def __init__(self, world: "World") -> None:
        self._world = world
        self.neighbours = neighbourhoods(world.game)
        order = {name: number for number, name in enumerate(world.objects)}
        self._targets = SpatialIndex(self.neighbours, order)
        self._zones = SpatialIndex(self.neighbours, order)
        for thing in world.objects.values():
            if thing.definition.feels:
                world.board.subscribe(
                    "stim", partial(self._strike, thing), address=thing.address, listener=None
                )
            if any(emission.every for emission in thing.definition.emissions):
                world.board.subscribe(
                    "pulse", partial(self._pulse, thing), address=thing.address, listener=None
                )
        self.index(world.objects.values())

    @property
    def places_indexed(self) -> int:
        return len(self._targets) + len(self._zones)

    def index(self, things: Iterable[GameObject]) -> None:
        """Make these findable where they are now."""
        things = [thing for thing in things if thing.definition.feels or thing.definition.emissions]
        self._targets.add((thing, box_of(thing).corners()) for thing in things if thing.definition.feels)
        self._zones.add(
            (thing, _zone(thing, emission).corners(emission.radius or 0))
            for thing in things
            for emission in thing.definition.emissions
            if not emission.every
        )

    @contextmanager
    def noticing(self, wholes: Sequence[GameObject]) -> Iterator[None]:
        """Inside this, objects may appear, move, and start or stop emitting. What they reach is struck."""
        things = [thing for whole in wholes for thing in whole.with_parts()]
        things = [thing for thing in things if thing.definition.feels or thing.definition.emissions]
        before = set(self._exposures(things))
        yield
        self.index(things)
        for exposure in dict.fromkeys(self._exposures(things)):
            if exposure not in before:
                emitter, number, target = exposure
                self.emit(emitter.context, emitter.definition.emissions[number], [target], emitter.name)
        self.keep_pulsing(things)

    def keep_pulsing(self, things: Iterable[GameObject]) -> None:
        for thing in things:
            self._keep_pulsing(thing)

    def emit(
        self, context: Context["World"], attack: Attack, targets: Iterable[GameObject], source: str = ""
    ) -> None:
        """Queue the attack for each target that feels any of it."""
        if isinstance(attack, Emission) and attack.guard and not all_hold([attack.guard], context, "emits"):
            return
        fields = (("stims", attack.stim), ("amount", attack.amount), ("source", source))
        for target in targets:
            if not target.definition.feels.isdisjoint(attack.stim):
                context.board.post(Event("stim", fields, context.owner, target.address))

    def within(self, emitter: GameObject, emission: Emission) -> list[GameObject]:
        corners = _zone(emitter, emission).corners(emission.radius or 0)
        return [
            found
            for found in self._targets.near(emitter.scene, corners)
            if _reaches(emitter, emission, found)
        ]

    def _exposures(self, things: Iterable[GameObject]) -> Iterator[Exposure]:
        """Those with one of these objects at either end. A pulsing emission strikes only by its clock."""
        for thing in things:
            for number, emission in _standing(thing):
                yield from ((thing, number, target) for target in self.within(thing, emission))
            if thing.definition.feels and thing.exists:
                for emitter in self._zones.near(thing.scene, box_of(thing).corners()):
                    reaching = (
                        number for number, found in _standing(emitter) if _reaches(emitter, found, thing)
                    )
                    yield from ((emitter, number, thing) for number in reaching)

    def _keep_pulsing(self, thing: GameObject) -> None:
        clock = self._world.board.clock
        for number, emission in enumerate(thing.definition.emissions):
            name = thing.timer_name(f"pulse/{number}")
            if not _is_emitting(thing):
                clock.cancel(name)
            elif emission.every and not clock.get(name):
                clock.set(emission.every, Event("pulse", (("emission", number),), to=thing.address), name)

    def _pulse(self, thing: GameObject, event: Event) -> None:
        self._keep_pulsing(thing)
        emission = thing.definition.emissions[event.data["emission"]]
        self.emit(thing.context, emission, self.within(thing, emission), thing.name)

    def _strike(self, thing: GameObject, event: Event) -> None:
        cause, data = thing.why_deaf(), event.data
        if self._world.trace:
            self._world.trace.add(Missed(thing.address, cause) if cause else Heard(thing.address))
        if not cause:
            blocked, through = subtract(data["stims"], thing.definition.resists, self._world.game.strips)
            for output, counts in (("blocked", blocked), ("took", through)):
                for stim, count in counts.items():
                    thing.announce(output, stim=stim, amount=count * data["amount"], source=data["source"])


def _is_emitting(thing: GameObject) -> bool:
    return not thing.why_deaf() and thing.kind.is_active(thing)


def _standing(thing: GameObject) -> list[tuple[int, Emission]]:
    standing = [entry for entry in enumerate(thing.definition.emissions) if not entry[1].every]
    return standing if standing and _is_emitting(thing) else []


def _zone(emitter: GameObject, emission: Emission) -> Box:
    return Box(box_of(emitter).centre, ORIGIN) if emission.radius else box_of(emitter)


def _reaches(emitter: GameObject, emission: Emission, target: GameObject) -> bool:
    if target.why_deaf() or target.whole is emitter.whole:
        return False
    body = Box(box_of(target).centre, ORIGIN) if emission.by == "flow" else box_of(target)
    return _zone(emitter, emission).gap_to(body) <= (emission.radius or 0)
