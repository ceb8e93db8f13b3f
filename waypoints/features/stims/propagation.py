"""Finds the objects that each emission reaches, and strikes them with its stims.

Emitters and targets know nothing of one another. An emission with `every` strikes on a timer. Any other is
*continuous*, and strikes a target once, at the moment that the two come within reach.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial

from blackboard import Event, Heard
from fsm.expressions.terms import all_hold
from fsm.records import Missed
from waypoints.core.geometry import ORIGIN, Box
from waypoints.core.world import BaseWorld, Run, WorldService
from waypoints.features.objects.game_object import GameObject
from waypoints.features.objects.lifecycle import Lifecycle
from waypoints.features.stims.keys import Attack, Emission
from waypoints.features.stims.loading import STIM_PROFILES, STRIPS, StimProfile
from waypoints.features.stims.spatial_index import SpatialIndex, neighbourhoods

_NOTHING = StimProfile()
Exposure = tuple[GameObject, int, GameObject]
"""An emitter, the index of one of its emissions, and a target that the emission reaches."""


def apply_defence(
    attack: Sequence[str], defence: Sequence[str], strips: Mapping[str, str]
) -> tuple[Counter[str], Counter[str]]:
    """Returns the stims that are blocked, and those that get through.

    A stim that strips another from the defence is used up by doing so.
    """
    shield, left = Counter(defence), Counter[str]()
    for stim in attack:
        if shield[strips.get(stim, "")]:
            shield[strips[stim]] -= 1
        else:
            left[stim] += 1
    return left & shield, left - shield


class Stims(WorldService):
    def __init__(self, world: BaseWorld) -> None:
        super().__init__(world)
        lifecycle = Lifecycle.of(world)
        lifecycle.changing = self.tracking_changes
        self._profiles = {
            lifecycle.objects[name]: found for name, found in STIM_PROFILES.of(world.game).items()
        }
        neighbours = neighbourhoods(world.game)
        order = {thing.name: number for number, thing in enumerate(self._profiles)}
        self._targets = SpatialIndex(neighbours, order)
        self._zones = SpatialIndex(neighbours, order)
        for thing, profile in self._profiles.items():
            subscribe = partial(world.board.subscribe, address=thing.address, listener=None)
            if profile.feels:
                subscribe("stim", partial(self._strike, thing))
            if any(emission.every for emission in profile.emissions):
                subscribe("pulse", partial(self._pulse, thing))
        self.store_was_replaced()

    def store_was_replaced(self) -> None:
        self._index(self._profiles)

    def start(self) -> None:
        for thing in self._profiles:
            self._keep_pulsing(thing)

    @property
    def places_indexed(self) -> int:
        return len(self._targets) + len(self._zones)

    def _index(self, things: Collection[GameObject]) -> None:
        """Make these findable where they are now."""
        self._targets.add((thing, thing.box.corners()) for thing in things if self._profiles[thing].feels)
        self._zones.add(
            (thing, _zone(thing, emission).corners(emission.radius or 0))
            for thing in things
            for emission in self._profiles[thing].emissions
            if not emission.every
        )

    @contextmanager
    def tracking_changes(self, wholes: Sequence[GameObject]) -> Iterator[None]:
        """Wraps a change to these objects. Afterwards, emissions strike whatever has come within reach."""
        things = [thing for whole in wholes for thing in whole.with_parts() if thing in self._profiles]
        before = set(self._exposures(things))
        yield
        self._index(things)
        for exposure in dict.fromkeys(self._exposures(things)):
            if exposure not in before:
                emitter, number, target = exposure
                self.emit(emitter.context, self._profiles[emitter].emissions[number], [target], emitter.name)
        for thing in things:
            self._keep_pulsing(thing)

    def emit(self, context: Run, attack: Attack, targets: Iterable[GameObject], source: str = "") -> None:
        """Queue the attack for each target that feels any of it."""
        if isinstance(attack, Emission) and attack.guard and not all_hold([attack.guard], context, "emits"):
            return
        fields = (("stims", attack.stim), ("amount", attack.amount), ("source", source))
        for target in targets:
            if not self._profiles.get(target, _NOTHING).feels.isdisjoint(attack.stim):
                context.board.post(Event("stim", fields, context.owner, target.address))

    def within(self, emitter: GameObject, emission: Emission) -> list[GameObject]:
        corners = _zone(emitter, emission).corners(emission.radius or 0)
        candidates = self._targets.near(emitter.scene, corners)
        return [found for found in candidates if _reaches(emitter, emission, found)]

    def _exposures(self, things: Iterable[GameObject]) -> Iterator[Exposure]:
        """The continuous emissions that reach a target now, where either end is one of these objects."""
        for thing in things:
            for number, emission in self._continuous(thing):
                yield from ((thing, number, target) for target in self.within(thing, emission))
            if self._profiles[thing].feels and thing.exists:
                for emitter in self._zones.near(thing.scene, thing.box.corners()):
                    for number, emission in self._continuous(emitter):
                        if _reaches(emitter, emission, thing):
                            yield emitter, number, thing

    def _continuous(self, thing: GameObject) -> list[tuple[int, Emission]]:
        """The object's continuous emissions that are on now, each with its number."""
        continuous = [entry for entry in enumerate(self._profiles[thing].emissions) if not entry[1].every]
        return continuous if continuous and _is_emitting(thing) else []

    def _keep_pulsing(self, thing: GameObject) -> None:
        clock = self.world.board.clock
        for number, emission in enumerate(self._profiles[thing].emissions):
            name = thing.timer_name(f"pulse/{number}")
            if not _is_emitting(thing):
                clock.cancel(name)
            elif emission.every and not clock.get(name):
                clock.set(emission.every, Event("pulse", (("emission", number),), to=thing.address), name)

    def _pulse(self, thing: GameObject, event: Event) -> None:
        self._keep_pulsing(thing)
        emission = self._profiles[thing].emissions[event.data["emission"]]
        self.emit(thing.context, emission, self.within(thing, emission), thing.name)

    def _strike(self, thing: GameObject, event: Event) -> None:
        cause, data = thing.why_unresponsive(), event.data
        if self.world.trace:
            self.world.trace.add(Missed(thing.address, cause) if cause else Heard(thing.address))
        if not cause:
            resists = self._profiles[thing].resists
            blocked, through = apply_defence(data["stims"], resists, STRIPS.of(self.world.game))
            for output, counts in (("blocked", blocked), ("took", through)):
                for stim, count in counts.items():
                    amount, source = count * data["amount"], data["source"]
                    thing.announce(output, stim=stim, amount=amount, source=source, cause=source)


def _is_emitting(thing: GameObject) -> bool:
    return not thing.why_unresponsive() and thing.kind.is_active(thing)


def _zone(emitter: GameObject, emission: Emission) -> Box:
    return Box(emitter.box.centre, ORIGIN) if emission.radius else emitter.box


def _reaches(emitter: GameObject, emission: Emission, target: GameObject) -> bool:
    if target.why_unresponsive() or target.whole is emitter.whole:
        return False
    body = Box(target.box.centre, ORIGIN) if emission.by == "flow" else target.box
    return _zone(emitter, emission).gap_to(body) <= (emission.radius or 0)
