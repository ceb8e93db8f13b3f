"""Loads what each object emits and feels. A response to a stim is compiled as one to the output `took`."""

from typing import NamedTuple

from fsm import Text, Type, fold
from fsm.scope import Mention
from fsm.types import INT, EventType
from waypoints.core.game import BaseGame, Table
from waypoints.core.loading.loader import Loader, Warnings, attempt_each, each_entry, full_name, unmentioned
from waypoints.features.objects.drafts import ObjectDraft
from waypoints.features.objects.loading import ObjectLoader
from waypoints.features.stims.keys import Emission, ObjectStimKeys
from waypoints.features.wiring.listeners import WIRING
from waypoints.features.wiring.loading import OBJECT, WiringLoader

_STIM = EventType(
    {"object": OBJECT, "stim": Type(str, "stim"), "amount": INT, "source": OBJECT},
    subject="stim",
    built_in=True,
)
_EVENTS = {"took": _STIM, "blocked": _STIM}


class StimProfile(NamedTuple):
    emissions: tuple[Emission, ...] = ()
    resists: tuple[str, ...] = ()
    feels: frozenset[str] = frozenset()
    """The stims that it responds to or resists."""


STIM_PROFILES = Table[StimProfile]()
"""The profile of each object that emits or feels anything."""
STRIPS = Table[str]()
"""For each stim that has one, the stim that it strips from a defence."""


class StimLoader(Loader):
    def read(self) -> None:
        self._wiring = WiringLoader.of(self.draft)
        self._wiring.reserved_outputs.update(_EVENTS)
        for name, thing in ObjectLoader.of(self.draft).drafts.items():
            heard = (fold(key) for layer in (*thing.spec.on, *thing.spec.listens) for key in layer)
            awaits_a_stim = any(key.startswith("self.took(") for key in heard)
            if thing.spec.responds or thing.spec.resists or awaits_a_stim:
                self._wiring.extra_events[name] = _EVENTS

    def declare(self) -> None:
        self.draft.declare("stim", self.draft.game.stims)
        for name, thing in ObjectLoader.of(self.draft).drafts.items():
            for key, spec in each_entry(thing.spec.responds):
                if stim := full_name("stim", key, self.scope, "felt"):
                    event = Text(f"self.took({stim})", key.place)
                    self._wiring.extra_responses.setdefault(name, []).append((event, spec))

    def finish(self) -> None:
        for name, spec in self.draft.game.stims.items():
            if spec.strips is not None:
                STRIPS.of(self.draft)[str(name)] = full_name("stim", spec.strips, self.scope)
        for name, thing in ObjectLoader.of(self.draft).drafts.items():
            if thing.spec.emits or name in self._wiring.extra_events:
                STIM_PROFILES.of(self.draft)[name] = self._profile(thing)

    def check(self, game: BaseGame) -> Warnings:
        stims = self.draft.game.stims
        yield from unmentioned(game, stims, "emitted", "Nothing emits the stim '{}'.")
        plain = [name for name in stims if name not in STRIPS.of(game)]
        yield from unmentioned(game, plain, "felt", "Nothing responds to the stim '{}'.")
        for _, event, place, stim in game.mentions_as("narrowed"):
            target, _, output = event.partition(".")
            profiles = map(STIM_PROFILES.of(game).get, game.names.all("object or group")[target])
            if output in _EVENTS and not any(found and stim in found.feels for found in profiles):
                cure = "Add that to its 'responds', even with no actions."
                yield place, f"'{target}' does not feel '{stim}'. {cure}"

    def _profile(self, thing: ObjectDraft) -> StimProfile:
        spec: ObjectStimKeys = thing.spec
        scope, wiring = thing.scope(self.scope), WIRING.of(self.draft).get(thing.name)
        interests = (wire.interest for wire in wiring.wires) if wiring else ()
        awaited = [
            found.subject for found in interests if found.name == f"{thing.name}.took" and found.subject
        ]
        scope.mentions.extend(Mention("felt", stim, spec.written_at) for stim in awaited)
        resists = tuple(full_name("stim", stim, scope, "felt") for stim in spec.resists)
        emissions = attempt_each(lambda node, _: scope.validate(Emission, node), spec.emits, scope)
        return StimProfile(emissions, resists, frozenset((*resists, *awaited)))
