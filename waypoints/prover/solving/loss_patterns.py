"""Recognises one way to lose that is written several times, as a "Give up" is in each state of a story.

Two steps share a *fate* if the same input or timer sets them off, and they lead to the same losing ending.
Like the other hazards, this does not depend on any duration, so it is found in the model with no clocks.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from waypoints.prover.model.bdd import Bdd
from waypoints.prover.model.edges import EdgeGroup
from waypoints.prover.model.frames import Frame, here_in
from waypoints.prover.model.graph import Region
from waypoints.prover.model.timers import TimerSite, TimerSlot
from waypoints.prover.solving.acts import Act, act_of, timers_started
from waypoints.prover.solving.arena import Arena


class LossPattern(NamedTuple):
    origin: Act
    """What set the step off, whichever branch answered it."""
    is_delayed: bool
    """Whether the step is a timer that the origin started, and not the origin itself."""
    ending: Frame


class LossPatterns:
    def __init__(
        self, arena: Arena, hopeful: Region, losing_timers: Collection[TimerSite], harmless: Collection[Act]
    ) -> None:
        self._losses = [frame for frame in arena.reached if not here_in(frame) and frame not in hopeful]
        self._harmless = {act._replace(answer=None) for act in harmless}
        self._starters = defaultdict[TimerSite, dict[Act, None]](dict)
        self._cutscenes = defaultdict[TimerSite, set[Frame]](set)
        """The losses that each timer leads to. One that can lose a game by itself is not a cutscene's."""
        for group in (group for frame in arena.frames for group in arena.graph.groups(frame)):
            reached = arena.reached[group.source]
            for site, states in timers_started(arena, group).items():
                if states & reached != arena.space.false:
                    self._starters[site][act_of(group)] = None
            if isinstance(group.cause, TimerSlot) and group.cause.site not in losing_timers:
                for loss in self._losses:
                    if arena.before(group, {loss: arena.space.true}) & reached != arena.space.false:
                        self._cutscenes[group.cause.site].add(loss)
        todo = list(self._cutscenes)
        for later in todo:
            for earlier in self._timers_that_start(later):
                if earlier not in losing_timers and self._cutscenes[later] - self._cutscenes[earlier]:
                    self._cutscenes[earlier] |= self._cutscenes[later]
                    todo.append(earlier)

    def with_timers_before(self, sites: list[TimerSite]) -> list[TimerSite]:
        """Those timers, the timers that start them, and so on."""
        found = list(sites)
        for site in found:
            found += [earlier for earlier in self._timers_that_start(site) if earlier not in found]
        return found

    def _timers_that_start(self, site: TimerSite) -> list[TimerSite]:
        return [act.cause for act in self._starters[site] if isinstance(act.cause, TimerSite)]

    def of(self, arena: Arena, group: EdgeGroup) -> Iterator[tuple[LossPattern, Bdd]]:
        """Each with the states from which the way may lead to that ending, at once or after a cutscene."""
        origins = [(act_of(group), False)]
        if isinstance(group.cause, TimerSlot):
            origins += [(starter, True) for starter in self._starters[group.cause.site]]
        elif act_of(group) in self._harmless:
            return  # An input that also does good may well lead a lost game to an ending of its own.
        started = timers_started(arena, group) if self._cutscenes else {}
        for loss in self._losses:
            later = (states for site, states in started.items() if loss in self._cutscenes.get(site, ()))
            states = arena.before(group, {loss: arena.space.true}) | arena.space.any(later)
            if (states := states & arena.graph.reached[group.source]) != arena.space.false:
                yield from ((LossPattern(*origin, loss), states) for origin in origins)
