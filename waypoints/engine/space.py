"""Finds objects by where they logically are."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from waypoints.game.definitions import Game
from waypoints.game.geometry import Box, add

if TYPE_CHECKING:
    from waypoints.engine.objects import GameObject


def box_of(thing: "GameObject") -> Box:
    box = thing.definition.body.box
    return Box(add(box.centre, thing.displacement), box.half)


def neighbourhoods(game: Game) -> dict[str, list[str]]:
    """For each scene, those that share its space: itself, and those joined to it by either's `with`."""
    joined = {name: {name, *scene.beside} for name, scene in game.scenes.items()}
    for name, scene in game.scenes.items():
        for other in scene.beside:
            joined[other].add(name)
    return {name: sorted(others) for name, others in joined.items()}


class SpatialIndex:
    """An R-tree for each scene, which only ever grows: it holds every place that an object has been.

    So a rollback needs nothing of it. The caller checks each candidate against where it is now.
    """

    def __init__(self, neighbours: dict[str, list[str]], order: dict[str, int]) -> None:
        self._neighbours = neighbours
        self._order = order
        self._trees: dict[str, Any] = {}
        self._things: dict[int, GameObject] = {}
        self._known: set[tuple[int, tuple[float, ...]]] = set()

    def __len__(self) -> int:
        return len(self._known)

    def add(self, entries: Iterable[tuple["GameObject", tuple[float, ...]]]) -> None:
        """Each entry is an object and the corners of the box to find it in."""
        fresh = defaultdict(list)
        for thing, corners in entries:
            if (entry := (self._order[thing.name], corners)) not in self._known:
                self._known.add(entry)
                self._things[entry[0]] = thing
                fresh[thing.scene].append(entry)
        for scene, added in fresh.items():
            if scene in self._trees:
                for entry in added:
                    self._trees[scene].insert(*entry)
            else:
                from rtree import index  # Slow to import, and most games have no stims.

                self._trees[scene] = index.Index(
                    ((*entry, None) for entry in added), properties=index.Property(dimension=3)
                )

    def near(self, scene: str, corners: tuple[float, ...]) -> list["GameObject"]:
        """Candidates, in written order."""
        trees = (self._trees[name] for name in self._neighbours[scene] if name in self._trees)
        return [
            self._things[number]
            for number in sorted({found for tree in trees for found in tree.intersection(corners)})
        ]
