"""Finds the *hazards* of a game: the timers, branches and inputs that can lose it.

Here a state is *winnable* if some order of inputs and timers wins from it, when any timer may fire at any
moment, or never. That depends on no duration, so the hazards are found once, in the model with no clocks.

One way to lose may be written several times, as a "Give up" is in each state of a story. Two steps have the
same *loss pattern* if the same input or timer sets them off, and they lead to the same losing ending.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from waypoints.prover.model.bdd import Bdd
from waypoints.prover.model.branches import WrittenBranch
from waypoints.prover.model.edges import EdgeGroup
from waypoints.prover.model.frames import Frame, here_in
from waypoints.prover.model.state_space import Region
from waypoints.prover.model.timers import TimerSite
from waypoints.prover.model.worklist import closure
from waypoints.prover.solving.step_labels import StepLabel, label_of, split_by_label
from waypoints.prover.solving.transition_system import TransitionSystem


class LossPattern(NamedTuple):
    origin: StepLabel
    """The input or timer that set the step off, whichever branch ran."""
    is_delayed: bool
    """Whether the step is a timer that the origin started, and not the origin itself."""
    ending: Frame


class LossPatterns:
    def __init__(
        self,
        system: TransitionSystem,
        winnable: Region,
        losing_timers: Collection[TimerSite],
        harmless: Collection[StepLabel],
    ) -> None:
        self._losses = [frame for frame in system.reached if not here_in(frame) and frame not in winnable]
        self._harmless = {label._replace(first_branch=None) for label in harmless}
        self._starters = defaultdict[TimerSite, dict[StepLabel, None]](dict)
        self._cutscenes = defaultdict[TimerSite, set[Frame]](set)
        """The losing endings that each timer leads to, for the timers that only finish a lost game."""
        for group in system.graph.groups(system.frames):
            reached = system.reached[group.source]
            for site, states in system.graph.timers_started(group).items():
                if states & reached != system.bdds.false:
                    self._starters[site][label_of(group)] = None
            if group.site and group.site not in losing_timers:
                for loss in self._losses:
                    if system.before(group, {loss: system.bdds.true}) & reached != system.bdds.false:
                        self._cutscenes[group.site].add(loss)
        todo = list(self._cutscenes)
        for later in todo:
            for earlier in self._timers_that_start(later):
                if earlier not in losing_timers and self._cutscenes[later] - self._cutscenes[earlier]:
                    self._cutscenes[earlier] |= self._cutscenes[later]
                    todo.append(earlier)

    def with_timers_before(self, sites: list[TimerSite]) -> list[TimerSite]:
        """Returns these timers, the timers that start them, and so on."""
        return closure(sites, self._timers_that_start)

    def _timers_that_start(self, site: TimerSite) -> list[TimerSite]:
        return [label.cause for label in self._starters[site] if isinstance(label.cause, TimerSite)]

    def of(self, system: TransitionSystem, group: EdgeGroup) -> Iterator[tuple[LossPattern, Bdd]]:
        """Yields the group's loss patterns, each with the states from which it may lead to that ending.

        The ending may come at once or after a cutscene.
        """
        origins = [(label_of(group), False)]
        if group.site:
            origins += [(starter, True) for starter in self._starters[group.site]]
        elif label_of(group) in self._harmless:
            return  # An input that is harmless elsewhere may lead a lost game to an ending of its own.
        started = system.graph.timers_started(group) if self._cutscenes else {}
        for loss in self._losses:
            later = (states for site, states in started.items() if loss in self._cutscenes.get(site, ()))
            states = system.before(group, {loss: system.bdds.true}) | system.bdds.any(later)
            if (states := states & system.graph.reached[group.source]) != system.bdds.false:
                yield from ((LossPattern(*origin, loss), states) for origin in origins)


class Hazards(NamedTuple):
    losing_timers: frozenset[TimerSite] = frozenset()
    """The timers that can make a game unwinnable, and the timers that start those."""
    harmless_branches: frozenset[WrittenBranch] = frozenset()
    """The branches that are taken, in some state, by a step that is sure to leave the game winnable."""
    harmless_labels: frozenset[StepLabel] = frozenset()
    """The labels of such steps."""
    loss_patterns: LossPatterns | None = None


def find_hazards(system: TransitionSystem, winnable: Region) -> Hazards:
    false, unwinnable = system.bdds.false, system.minus(system.reached, winnable)
    timers, branches, labels = set[TimerSite](), set[WrittenBranch](), set[StepLabel]()
    starters = defaultdict[TimerSite, set[TimerSite]](set)
    for group in system.graph.groups(winnable):
        risky = winnable[group.source] & system.before(group, unwinnable)
        if group.site:
            timers.update([group.site] * (risky != false))
            for started, states in system.graph.timers_started(group).items():
                starters[started].update([group.site] * (states & winnable[group.source] != false))
        safe, taken = winnable[group.source] & ~risky, system.graph.branches_taken(group)
        branches.update(branch for branch, states in taken if states & safe != false)
        labels.update(label for label, _ in split_by_label(group, taken, safe) if label.first_branch)
    losing = frozenset(closure(timers, lambda site: starters[site]))
    loss_patterns = LossPatterns(system, winnable, losing, labels)
    return Hazards(losing, frozenset(branches), frozenset(labels), loss_patterns)
