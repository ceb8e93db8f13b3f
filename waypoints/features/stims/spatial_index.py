"""Finds the objects near a place, by the positions that the rules know."""

from collections import defaultdict
from collections.abc import Iterable

from waypoints.core.box_grid import BoxGrid, Corners
from waypoints.core.game import BaseGame
from waypoints.features.objects.game_object import GameObject
from waypoints.features.scenes.loading import SCENES


def neighbourhoods(game: BaseGame) -> dict[str, list[str]]:
    """For each scene, those that share its space: itself, and any joined to it by `with`, either way."""
    joined = {name: {name, *scene.beside} for name, scene in SCENES.of(game).items()}
    for name, scene in SCENES.of(game).items():
        for other in scene.beside:
            joined[other].add(name)
    return {name: sorted(others) for name, others in joined.items()}


class SpatialIndex:
    """A grid for each scene, which only ever grows: it holds every place that an object has been.

    A rollback therefore has nothing to undo here. The caller checks where each candidate is now.
    """

    def __init__(self, neighbours: dict[str, list[str]], order: dict[str, int]) -> None:
        self._neighbours = neighbours
        self._order = order
        self._grids: defaultdict[str, BoxGrid[GameObject]] = defaultdict(BoxGrid)
        self._known: set[tuple[str, str, Corners]] = set()

    def __len__(self) -> int:
        return len(self._known)

    def add(self, entries: Iterable[tuple[GameObject, Corners]]) -> None:
        """Each entry is an object and the corners of the box to find it in."""
        for thing, corners in entries:
            if (place := (thing.name, thing.scene, corners)) not in self._known:
                self._known.add(place)
                self._grids[thing.scene].add(corners, thing)

    def near(self, scene: str, corners: Corners) -> list[GameObject]:
        """The objects that may overlap this box, in written order."""
        grids = (self._grids[name] for name in self._neighbours[scene] if name in self._grids)
        found = {thing for grid in grids for thing in grid.overlapping(corners)}
        still_there = (thing for thing in found if thing.scene in self._neighbours[scene])
        return sorted(still_there, key=lambda thing: self._order[thing.name])
