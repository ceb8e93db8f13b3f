"""Finds the states that can end the game only by giving up, dying on purpose or waiting to lose.

A *mistake* is a step from a state that can be won, with the losing timers held, to one that cannot. Its
*culprits* are the first branch that it takes that is never harmless, or else the act itself, and its fates.
A way out of a lost game may not use any mistake's culprit. There is one exception: the step that lost the
game *owns* its own culprits and the timers that it started, since those lead to its own ending.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from typing import NamedTuple

from waypoints.prover.model.bdd import Bdd
from waypoints.prover.model.branches import WrittenBranch
from waypoints.prover.model.edges import Edge, EdgeGroup
from waypoints.prover.model.graph import Region
from waypoints.prover.model.timers import TimerSite
from waypoints.prover.model.worklist import closure
from waypoints.prover.solving.acts import Act, Taken, by_act, by_first_branch
from waypoints.prover.solving.arena import Arena
from waypoints.prover.solving.hazards import Hazards, LossPattern
from waypoints.prover.solving.prospects import Prospects
from waypoints.prover.solving.reaching import reachable

Cause = WrittenBranch | Act | LossPattern
Owned = frozenset[Cause | TimerSite]


class Mistake(NamedTuple):
    act: Act
    blamed: Cause


Occasions = dict[EdgeGroup, Bdd]
"""Where something happens: each way, with the states that it is taken from."""


class DeadEnds(NamedTuple):
    """One state may be reached both by a step that owns a way out of it, and by a step that does not."""

    after_any_play: Region
    after_some_play: Region


class Mistakes:
    """Sorts the steps of an arena by their acts and culprits."""

    def __init__(
        self, arena: Arena, hazards: Hazards, winning: Prospects, endings: Region, starts: Region
    ) -> None:
        """`winning` are the prospects of a win with the losing timers held."""
        self.arena = arena
        self.hazards = hazards
        self.winning = winning
        self.endings = endings
        self.starts = starts
        self.taken = cache(self._taken)
        self.loss_patterns = cache(self._loss_patterns)

    @cached_property
    def occasions(self) -> dict[Mistake, Occasions]:
        """They are looked for with the losing timers held, or the first to run out would hide the others."""
        arena, false = self.winning.arena, self.arena.space.false
        lost = arena.minus(arena.reached, self.winning.possible)
        found = defaultdict[Mistake, Occasions](dict)
        for frame, states in arena.common(arena.reached, self.winning.certain).items():
            for group, edges in arena.groups(frame).items():
                for (act, blamed), losing in self.divide(group, states & arena.before(edges, lost)):
                    for cause, sources in [(blamed, losing), *self.loss_patterns(group)]:
                        if (part := losing & sources) != false:
                            groups = found[Mistake(act, cause)]
                            groups[group] = groups.get(group, false) | part
        return found

    def _taken(self, group: EdgeGroup) -> Taken:
        held, taken = self.winning.arena, self.arena.graph.branches_taken(group)
        return [(branch, held.without_held_clocks(states)) for branch, states in taken]

    def _loss_patterns(self, group: EdgeGroup) -> list[tuple[LossPattern, Bdd]]:
        held, loss_patterns = self.winning.arena, self.hazards.loss_patterns
        found = loss_patterns.of(self.arena, group) if loss_patterns else ()
        return [(pattern, held.without_held_clocks(states)) for pattern, states in found]

    def divide(self, group: EdgeGroup, states: Bdd) -> Iterator[tuple[Mistake, Bdd]]:
        """Divides states by the mistake that the way would be in each."""
        if states == self.arena.space.false:
            return
        taken = self.taken(group)
        for act, acting in by_act(group, taken, states):
            for branch, part in by_first_branch(taken, acting, self.hazards.harmless_branches):
                yield Mistake(act, branch or act), part


class WaysOut:
    """How lost games can end, without using the culprits of these mistakes."""

    def __init__(self, sorter: Mistakes, mistakes: Iterable[Mistake]) -> None:
        self._sorter = sorter
        self._arena = sorter.arena
        self._winning = sorter.winning
        self._mistakes = list(mistakes)
        self._uses = self._find_uses()
        """Where each culprit is used."""
        self._barred_timers = {group.site for groups in self._uses.values() for group in groups if group.site}
        self._prospects: dict[Owned, Prospects] = {}
        self._successors = cache(self._timers_that_follow)

    @property
    def prospects(self) -> list[Prospects]:
        """Of an ending, for each thing that has been found to be owned."""
        return list(self._prospects.values())

    def mistakes_open_to(self, region: Region) -> list[Mistake]:
        """One for each culprit that can be used from these states."""
        false = self._arena.space.false
        return [
            mistake
            for blamed, mistake in {found.blamed: found for found in self._mistakes}.items()
            if any(
                self._arena.clocks.earlier(states) & region.get(group.source, false) != false
                for group, states in self._uses.get(blamed, {}).items()
            )
        ]

    def dead_ends(self, can_finish: Callable[[Prospects], Region]) -> DeadEnds:
        """Follows every lost game from the step that lost it, for as long as it has a way out."""
        arena, winnable, surely_winnable = self._arena, self._winning.possible, self._winning.certain
        lost = arena.outside(winnable)
        if not lost or not arena.minus(lost, can_finish(self._owning(frozenset()))):
            return DeadEnds({}, {})
        everything = Arena(arena.graph, every_timer=True)
        todo = [(frozenset[Cause | TimerSite](), arena.minus(self._sorter.starts, surely_winnable))]
        todo += self._exits(everything, arena.common(arena.reached, winnable), surely_winnable)
        followed, stuck = defaultdict[Owned, Region](dict), []
        while todo:
            owned, entered = todo.pop()
            fine = arena.union([can_finish(self._owning(owned)), winnable])
            stuck.append(arena.minus(entered, fine))
            limits = arena.union([arena.minus(arena.reached, fine), surely_winnable, followed[owned]])
            if new := arena.union([reachable(everything, entered, limits)]):
                followed[owned] = arena.union([followed[owned], new])
                todo += self._exits(everything, new, fine)
        # A timer that is due hides a state from the player, so what follows a dead end counts too.
        after_some_play = arena.common(lost, reachable(everything, arena.union(stuck), winnable))
        return DeadEnds(arena.minus(lost, arena.union(followed.values())), after_some_play)

    def _find_uses(self) -> dict[Cause, Occasions]:
        arena, sorter, false = self._arena, self._sorter, self._arena.space.false
        causes = {mistake.blamed for mistake in self._mistakes}
        # The right answer to a quiz's last question runs the same marking as the wrong one.
        innocent = sorter.hazards.harmless_acts - {mistake.act for mistake in self._mistakes}
        uses = defaultdict[Cause, Occasions](dict)
        reached = self._winning.arena.reached
        for group in arena.graph.groups(reached):
            for (act, blamed), states in sorter.divide(group, reached[group.source]):
                if act in innocent:
                    continue
                for found, sources in [(blamed, states), *sorter.taken(group), *sorter.loss_patterns(group)]:
                    if found in causes and (part := states & sources) != false:
                        uses[found][group] = uses[found].get(group, false) | part
        return uses

    def _owning(self, owned: Owned) -> Prospects:
        if owned not in self._prospects:
            barred: Occasions = {}
            for blamed in self._uses.keys() - owned:
                for group, states in self._uses[blamed].items():
                    if group.site not in owned:
                        barred[group] = barred.get(group, self._arena.space.false) | states
            self._prospects[owned] = Prospects(self._winning.arena.barring(barred), self._sorter.endings)
        return self._prospects[owned]

    def _exits(self, arena: Arena, region: Region, inside: Region) -> list[tuple[Owned, Region]]:
        """The states outside `inside` that one step from the region leads to, by what that step owns."""
        outside, exits = arena.minus(arena.in_play(), inside), defaultdict[Owned, list[Region]](list)
        for edge in (edge for edge in arena.edges_from(region) if edge.target in outside):
            sources = region[edge.source] & edge.preimage(outside[edge.target])
            for owned, part in self._by_owned(edge, sources):
                exits[owned].append({edge.target: edge.image(part) & outside[edge.target]})
        return [(owned, arena.union(parts)) for owned, parts in exits.items()]

    def _by_owned(self, edge: Edge, states: Bdd) -> list[tuple[Owned, Bdd]]:
        """Only what is barred somewhere is worth owning."""
        if edge.group is None:
            return [(frozenset(), states)]
        parts: list[tuple[Owned, Bdd]] = [
            (frozenset({mistake.blamed} & self._uses.keys()), part)
            for mistake, part in self._sorter.divide(edge.group, states)
        ]
        for more, sources in self._also_owned(edge.group) if parts else ():
            parts = [
                entry
                for owned, part in parts
                for entry in ((owned | more, part & sources), (owned, part & ~sources))
                if entry[1] != self._arena.space.false
            ]
        return parts

    def _also_owned(self, group: EdgeGroup) -> Iterator[tuple[Owned, Bdd]]:
        """The way's fates and the timers that it starts, each with the states in which it does."""
        for pattern, states in self._sorter.loss_patterns(group):
            if pattern in self._uses:
                yield frozenset([pattern]), states
        for site, states in self._arena.graph.timers_started(group).items():
            if timers := self._successors(site) & self._barred_timers:
                yield timers, states

    def _timers_that_follow(self, first: TimerSite) -> frozenset[TimerSite]:
        """That timer, those that it starts in a lost game, those that they start, and so on."""
        arena = self._arena
        lost = arena.minus(arena.reached, self._winning.certain)

        def started_by(site: TimerSite) -> Iterator[TimerSite]:
            for group in (group for group in arena.graph.groups(lost) if group.site == site):
                for started, states in arena.graph.timers_started(group).items():
                    if states & lost[group.source] != arena.space.false:
                        yield started

        return frozenset(closure([first], started_by))
