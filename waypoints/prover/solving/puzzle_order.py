"""What must come before what. A milestone needs another if no play reaches it without passing that one."""

from collections.abc import Iterator
from typing import NamedTuple

from fsm.chart import STATE
from waypoints.core.names import scene_of
from waypoints.core.position import CHAPTER
from waypoints.features.game import Game
from waypoints.features.inventory.inventory import HELD_ITEMS
from waypoints.prover.model.frames import ended, here_in
from waypoints.prover.model.graph import Region
from waypoints.prover.solving.arena import Arena
from waypoints.prover.solving.reaching import reachable


class Milestone(NamedTuple):
    kind: str
    """"ending", "chapter", "item", "scene", or "machine" for a state that has no way out."""
    name: str
    state: str = ""


class Puzzle(NamedTuple):
    milestones: tuple[Milestone, ...]
    """They always come in the same step."""
    needs: tuple[int, ...]
    """Earlier puzzles in the list. What those need in turn is left out."""


def puzzles(arena: Arena, starts: Region) -> list[Puzzle]:
    false = arena.space.false
    regions, needs = {}, dict[Milestone, set[Milestone]]()
    for milestone, key, region in _milestones(arena, arena.graph.subject.game):
        is_given = all(states & ~region.get(frame, false) == false for frame, states in starts.items())
        if region and not is_given:
            regions[milestone], needs[milestone] = (key, region), set()
    for needed, (key, avoided) in regions.items():
        without = _reached_without(arena, starts, key, avoided)
        for milestone, (_, region) in regions.items():
            if all(states & without.get(frame, false) == false for frame, states in region.items()):
                needs[milestone].add(needed)
    # Each needs itself, so those that come together need just the same.
    groups: dict[frozenset[Milestone], list[Milestone]] = {}
    for milestone in sorted(needs, key=lambda found: len(needs[found])):
        groups.setdefault(frozenset(needs[milestone]), []).append(milestone)
    earlier = [{number for number, other in enumerate(groups) if other < group} for group in groups]
    return [
        Puzzle(tuple(members), tuple(sorted(before.difference(*(earlier[number] for number in before)))))
        for members, before in zip(groups.values(), earlier, strict=True)
    ]


def _reached_without(arena: Arena, starts: Region, key: str, avoided: Region) -> Region:
    false = arena.space.false
    changing = (edge for edge in arena.edges_from(avoided) if edge.cause and key in edge.marked.written)
    undone = (edge.image(avoided[edge.source]) & ~avoided.get(edge.target, false) for edge in changing)
    if not key or any(states != false for states in undone):
        return reachable(arena, starts, avoided)
    # It lasts once it is reached, so no state without it has passed it. That saves a search.
    rest = arena.outside(avoided)
    last_edges = (edge for edge in arena.edges_from(rest) if not here_in(edge.target))
    return rest | arena.at(edge.target for edge in last_edges if edge.image(rest[edge.source]) != false)


def _milestones(arena: Arena, game: Game) -> Iterator[tuple[Milestone, str, Region]]:
    """Each with the key that says so, unless its frames do, and where it holds."""
    in_play, equals = arena.in_play(), arena.space.equals
    for name in game.endings:
        yield Milestone("ending", name), "", arena.at([ended(name)])
    for name in game.chapters:
        yield Milestone("chapter", name), "", arena.at(f for f in arena.frames if (CHAPTER.key(), name) in f)
    for name in game.items:
        key = HELD_ITEMS.key(name)
        yield Milestone("item", name), key, arena.within(in_play, equals(key, True))
    for name in game.scenes:
        yield Milestone("scene", name), "", arena.at(f for f in arena.frames if scene_of(here_in(f)) == name)
    for name, machine in game.machines.items():
        for state in machine.chart.states if len(machine.chart.states) > 1 else ():
            if not machine.chart.has_a_way_out(state):
                key = STATE.key(name)
                yield Milestone("machine", name, state), key, arena.within(in_play, equals(key, state))
