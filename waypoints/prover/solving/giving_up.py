"""Finds the states that can end the game only by giving up, dying on purpose or waiting to lose.

A *mistake* is a step from a state that can be won, with the losing timers held, to a *lost* state, which
cannot. It is *blamed* on the first branch that it takes that is never harmless, or on its label if there is
no such branch, and also on each of its loss patterns. A way out of a lost state may not use anything that a
mistake is blamed on.

There is one exception. After the step that lost the game, whatever that step is blamed on and the timers that
it started are *exempt* from the ban, since they lead to that step's own ending.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from typing import NamedTuple

from waypoints.prover.model.bdd import Bdd
from waypoints.prover.model.branches import WrittenBranch
from waypoints.prover.model.edges import Edge, EdgeGroup
from waypoints.prover.model.state_space import Region
from waypoints.prover.model.timers import TimerSite
from waypoints.prover.model.worklist import closure
from waypoints.prover.solving.hazards import Hazards, LossPattern
from waypoints.prover.solving.objectives import Objective
from waypoints.prover.solving.reachability import reachable
from waypoints.prover.solving.step_labels import StepLabel, Taken, split_by_first_branch, split_by_label
from waypoints.prover.solving.transition_system import TransitionSystem

Blame = WrittenBranch | StepLabel | LossPattern
Exemptions = frozenset[Blame | TimerSite]
_Exit = tuple[Exemptions, Region]


class Mistake(NamedTuple):
    label: StepLabel
    blamed: Blame


Occasions = dict[EdgeGroup, Bdd]
"""Where something happens: each group of edges, with the states that it is taken from."""


class DeadEnds(NamedTuple):
    """The lost states that have no way out.

    Exemptions depend on the step that lost the game, so a state may be a dead end after some plays and not
    others. States that differ only in the time left on losing timers count as one. Otherwise a countdown's
    clock would tell those plays apart, and adding a countdown could make a dead end.
    """

    after_any_play: Region
    after_some_play: Region


class MistakeFinder:
    """Finds the mistakes of a game, and says what each step would be blamed on."""

    def __init__(
        self, system: TransitionSystem, hazards: Hazards, winning: Objective, endings: Region, starts: Region
    ) -> None:
        """`winning` is the objective of a win with the losing timers held."""
        self.system = system
        self.hazards = hazards
        self.winning = winning
        self.endings = endings
        self.starts = starts
        self.taken = cache(self._taken)
        self.loss_patterns = cache(self._loss_patterns)

    @cached_property
    def occasions(self) -> dict[Mistake, Occasions]:
        """Where each mistake can be made. The losing timers are held, or the first would hide the others."""
        system, false = self.winning.system, self.system.bdds.false
        lost = system.minus(system.reached, self.winning.possible)
        found = defaultdict[Mistake, Occasions](dict)
        for frame, states in system.common(system.reached, self.winning.certain).items():
            for group, edges in system.groups(frame).items():
                for (label, blamed), losing in self.divide(group, states & system.before(edges, lost)):
                    for cause, sources in [(blamed, losing), *self.loss_patterns(group)]:
                        if (part := losing & sources) != false:
                            groups = found[Mistake(label, cause)]
                            groups[group] = groups.get(group, false) | part
        return found

    def _taken(self, group: EdgeGroup) -> Taken:
        held, taken = self.winning.system, self.system.graph.branches_taken(group)
        return [(branch, held.without_held_clocks(states)) for branch, states in taken]

    def _loss_patterns(self, group: EdgeGroup) -> list[tuple[LossPattern, Bdd]]:
        held, loss_patterns = self.winning.system, self.hazards.loss_patterns
        found = loss_patterns.of(self.system, group) if loss_patterns else ()
        return [(pattern, held.without_held_clocks(states)) for pattern, states in found]

    def divide(self, group: EdgeGroup, states: Bdd) -> Iterator[tuple[Mistake, Bdd]]:
        """Splits the states by the mistake that the group's step would be in each, if it lost the game."""
        if states == self.system.bdds.false:
            return
        taken = self.taken(group)
        for label, labelled in split_by_label(group, taken, states):
            for branch, part in split_by_first_branch(taken, labelled, self.hazards.harmless_branches):
                yield Mistake(label, branch or label), part


class WaysOut:
    """Finds how lost games can end without using anything that these mistakes are blamed on."""

    def __init__(self, finder: MistakeFinder, mistakes: Iterable[Mistake]) -> None:
        self._finder = finder
        self._system = finder.system
        self._winning = finder.winning
        self._mistakes = list(mistakes)
        self._uses = self._find_uses()
        """Where each blamed branch, label or loss pattern is used."""
        self._barred_timers = {group.site for groups in self._uses.values() for group in groups if group.site}
        self._objectives: dict[Exemptions, Objective] = {}
        self._successors = cache(self._timers_that_follow)

    @property
    def objectives(self) -> list[Objective]:
        """The objective of reaching an ending, for each set of exemptions that has come up."""
        return list(self._objectives.values())

    def mistakes_open_to(self, region: Region) -> list[Mistake]:
        """Returns one mistake for each blamed thing that can be used from these states."""
        false, earlier = self._system.bdds.false, self._system.clocks.earlier

        def is_open(blamed: Blame) -> bool:
            uses = self._uses.get(blamed, {})
            return any(earlier(uses[group]) & region.get(group.source, false) != false for group in uses)

        one_each = {mistake.blamed: mistake for mistake in self._mistakes}
        return [mistake for blamed, mistake in one_each.items() if is_open(blamed)]

    def dead_ends(self, can_finish: Callable[[Objective], Region]) -> DeadEnds:
        """Follows every lost game from the step that lost it, for as long as it has a way out.

        `can_finish` chooses which of an objective's bounds counts as having one, such as `certain`.
        """
        system, winnable, surely_winnable = self._system, self._winning.possible, self._winning.certain
        lost = system.outside(winnable)
        if not lost or not system.minus(lost, can_finish(self._objective_with(frozenset()))):
            return DeadEnds({}, {})
        everything = TransitionSystem(system.graph, every_timer=True, may_guess=True)
        todo = [(frozenset[Blame | TimerSite](), system.minus(self._finder.starts, surely_winnable))]
        todo += self._exits(everything, system.common(system.reached, winnable), surely_winnable)
        followed, stuck = defaultdict[Exemptions, Region](dict), []
        while todo:
            exempt, entered = todo.pop()
            fine = system.union([can_finish(self._objective_with(exempt)), winnable])
            stuck.append(system.minus(entered, fine))
            limits = system.union([system.minus(system.reached, fine), surely_winnable, followed[exempt]])
            if new := system.union([reachable(everything, entered, limits)]):
                followed[exempt] = system.union([followed[exempt], new])
                todo += self._exits(everything, new, fine)
        # A timer that is due hides a state from the player, so what follows a dead end counts too.
        after_some_play = system.common(lost, reachable(everything, system.union(stuck), winnable))
        excused = self._winning.system.adopt(system.union(followed.values()))
        return DeadEnds(system.minus(lost, excused), after_some_play)

    def without_giving_up_by_hand(self, lost: Region) -> Objective:
        """The objective of ending the game, or losing it to a timer, with every timer running as it does."""
        barred = {group: states for group, states in self._barred(frozenset()).items() if group.site is None}
        target = self._system.union([self._system.at(self._finder.endings), lost])
        return Objective(self._system.barring(barred), target)

    def _find_uses(self) -> dict[Blame, Occasions]:
        system, finder, false = self._system, self._finder, self._system.bdds.false
        causes = {mistake.blamed for mistake in self._mistakes}
        # A harmless step may share a blamed branch: a quiz's right and wrong answers both run its scoring.
        harmless = finder.hazards.harmless_labels - {mistake.label for mistake in self._mistakes}
        uses = defaultdict[Blame, Occasions](dict)
        reached = self._winning.system.reached
        for group in system.graph.groups(reached):
            for (label, blamed), states in finder.divide(group, reached[group.source]):
                if label in harmless:
                    continue
                for found, sources in [(blamed, states), *finder.taken(group), *finder.loss_patterns(group)]:
                    if found in causes and (part := states & sources) != false:
                        uses[found][group] = uses[found].get(group, false) | part
        return uses

    def _objective_with(self, exempt: Exemptions) -> Objective:
        """The objective of reaching an ending when everything blamed is barred, except for what is exempt."""
        if exempt not in self._objectives:
            system = self._winning.system.barring(self._barred(exempt))
            self._objectives[exempt] = Objective(system, self._finder.endings)
        return self._objectives[exempt]

    def _barred(self, exempt: Exemptions) -> Occasions:
        """Where each group of edges uses something that is blamed, and not exempt."""
        barred: Occasions = {}
        for blamed in self._uses.keys() - exempt:
            for group, states in self._uses[blamed].items():
                if group.site not in exempt:
                    barred[group] = barred.get(group, self._system.bdds.false) | states
        return barred

    def _exits(self, system: TransitionSystem, region: Region, inside: Region) -> list[_Exit]:
        """The states outside `inside` that one step from the region leads to, by that step's exemptions."""
        outside, exits = system.minus(system.in_play(), inside), defaultdict[Exemptions, list[Region]](list)
        for edge in (edge for edge in system.edges_from(region) if edge.target in outside):
            sources = region[edge.source] & edge.preimage(outside[edge.target])
            for exempt, part in self._split_by_exemptions(edge, sources):
                exits[exempt].append({edge.target: edge.image(part) & outside[edge.target]})
        return [(exempt, system.union(parts)) for exempt, parts in exits.items()]

    def _split_by_exemptions(self, edge: Edge, states: Bdd) -> list[tuple[Exemptions, Bdd]]:
        """Splits the states by the exemptions that the edge gives. Only what is ever barred is listed."""
        if edge.group is None:
            return [(frozenset(), states)]
        parts: list[tuple[Exemptions, Bdd]] = [
            (frozenset({mistake.blamed} & self._uses.keys()), part)
            for mistake, part in self._finder.divide(edge.group, states)
        ]
        for more, sources in self._more_exemptions(edge.group) if parts else ():
            parts = [
                entry
                for exempt, part in parts
                for entry in ((exempt | more, part & sources), (exempt, part & ~sources))
                if entry[1] != self._system.bdds.false
            ]
        return parts

    def _more_exemptions(self, group: EdgeGroup) -> Iterator[tuple[Exemptions, Bdd]]:
        """Yields the group's loss patterns and the timers that it starts, each with its states."""
        for pattern, states in self._finder.loss_patterns(group):
            if pattern in self._uses:
                yield frozenset([pattern]), states
        for site, states in self._system.graph.timers_started(group).items():
            if timers := self._successors(site) & self._barred_timers:
                yield timers, states

    def _timers_that_follow(self, first: TimerSite) -> frozenset[TimerSite]:
        """Returns this timer, the timers that it starts in a lost game, those that they start, and so on."""
        system = self._system
        lost = system.minus(system.reached, self._winning.certain)

        def started_by(site: TimerSite) -> Iterator[TimerSite]:
            for group in (group for group in system.graph.groups(lost) if group.site == site):
                for started, states in system.graph.timers_started(group).items():
                    if states & lost[group.source] != system.bdds.false:
                        yield started

        return frozenset(closure([first], started_by))
