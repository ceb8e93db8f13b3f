"""Works out the puzzle chart: which of a game's milestones must come before which.

One milestone *needs* another if no play reaches the first without passing through the second.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from fsm.analysis import is_never_left
from fsm.chart import STATE
from waypoints.core.names import scene_of
from waypoints.core.progress import CHAPTER
from waypoints.features.game import Game
from waypoints.features.inventory.inventory import HELD_ITEMS
from waypoints.prover.model.frames import ended, here_in
from waypoints.prover.model.state_space import Region
from waypoints.prover.solving.reachability import reachable
from waypoints.prover.solving.transition_system import TransitionSystem


class Milestone(NamedTuple):
    kind: str
    """One of "ending", "chapter", "item" and "scene", or "machine" for a state that is never left."""
    name: str
    state: str = ""


class Puzzle(NamedTuple):
    milestones: tuple[Milestone, ...]
    """Milestones that are always reached in the same step."""
    needs: tuple[int, ...]
    """The indexes of the earlier puzzles that it needs directly, and not only through another."""


def puzzles(system: TransitionSystem, starts: Region) -> list[Puzzle]:
    false = system.bdds.false
    regions, needs = {}, dict[Milestone, set[Milestone]]()
    for milestone, key, region in _milestones(system, system.graph.sliced.game):
        is_given = all(states & ~region.get(frame, false) == false for frame, states in starts.items())
        if region and not is_given:
            regions[milestone], needs[milestone] = (key, region), set()
    milestones = list(regions)

    @cache
    def together(first: int, end: int) -> Region:
        if end - first == 1:
            return regions[milestones[first]][1]
        return system.common(together(first, middle := (first + end) // 2), together(middle, end))

    def outside(region: Region, first: int, end: int) -> Iterator[Milestone]:
        """Those of a run of milestones that no state of the region has. One test can clear the whole run."""
        if system.common(together(first, end), region):
            return
        if end - first == 1:
            yield milestones[first]
        else:
            yield from outside(region, first, middle := (first + end) // 2)
            yield from outside(region, middle, end)

    for needed, (key, avoided) in regions.items():
        for milestone in outside(_reached_without(system, starts, key, avoided), 0, len(milestones)):
            needs[milestone].add(needed)
    # Each milestone needs itself, so those that are reached together have equal needs.
    groups: dict[frozenset[Milestone], list[Milestone]] = {}
    for milestone in sorted(needs, key=lambda found: len(needs[found])):
        groups.setdefault(frozenset(needs[milestone]), []).append(milestone)
    earlier = [{number for number, other in enumerate(groups) if other < group} for group in groups]
    return [
        Puzzle(tuple(members), tuple(sorted(before.difference(*(earlier[number] for number in before)))))
        for members, before in zip(groups.values(), earlier, strict=True)
    ]


def _reached_without(system: TransitionSystem, starts: Region, key: str, avoided: Region) -> Region:
    """The states that can be reached without passing through a milestone's states, which are `avoided`."""
    false = system.bdds.false
    changing = (edge for edge in system.edges_from(avoided) if edge.cause and key in edge.marked.written)
    undone = (edge.image(avoided[edge.source]) & ~avoided.get(edge.target, false) for edge in changing)
    if not key or any(states != false for states in undone):
        return reachable(system, starts, avoided)
    # The milestone is never undone, so no state outside it has passed through it. That saves a search.
    rest = system.outside(avoided)
    last_edges = (edge for edge in system.edges_from(rest) if not here_in(edge.target))
    return rest | system.at(edge.target for edge in last_edges if edge.image(rest[edge.source]) != false)


def _milestones(system: TransitionSystem, game: Game) -> Iterator[tuple[Milestone, str, Region]]:
    """Yields each milestone, the key that records it ("" if the frame does), and the states that have it."""
    in_play, equals = system.in_play(), system.bdds.equals
    for name in game.endings:
        yield Milestone("ending", name), "", system.at([ended(name)])
    for name in game.chapters:
        frames = (frame for frame in system.frames if (CHAPTER.key(), name) in frame)
        yield Milestone("chapter", name), "", system.at(frames)
    for name in game.items:
        key = HELD_ITEMS.key(name)
        yield Milestone("item", name), key, system.within(in_play, equals(key, True))
    for name in game.scenes:
        frames = (frame for frame in system.frames if scene_of(here_in(frame)) == name)
        yield Milestone("scene", name), "", system.at(frames)
    for name, machine in game.machines.items():
        for state in machine.chart.root.children:
            if is_never_left(machine.chart, state) and len(machine.chart.root.children) > 1:
                key = STATE.key(name)
                inside = (found for found in system.bdds.values(key) if str(found).split()[0] == state)
                states = system.bdds.any(equals(key, found) for found in inside)
                yield Milestone("machine", name, state), key, system.within(in_play, states)
