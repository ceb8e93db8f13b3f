"""A spatial hash that finds the boxes that overlap a given box. It is plain Python, so it runs anywhere."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from typing import Generic, TypeVar

T = TypeVar("T")

Corners = tuple[float, ...]
"""The lowest x, y and z, then the highest."""
Cell = tuple[int, ...]


class BoxGrid(Generic[T]):
    """Keeps a grid for each size of box, with cells of 1, 2, 4... metres.

    A box is filed under the cell that holds its lowest corner.
    """

    def __init__(self) -> None:
        self._grids: defaultdict[int, dict[Cell, list[tuple[Corners, T]]]] = defaultdict(dict)

    def add(self, corners: Corners, value: T) -> None:
        longest = max(high - low for low, high in zip(corners[:3], corners[3:], strict=True))
        size = 1 << max(math.frexp(longest)[1], 0)
        cell = tuple(int(low // size) for low in corners[:3])
        self._grids[size].setdefault(cell, []).append((corners, value))

    def overlapping(self, corners: Corners) -> Iterator[T]:
        left, front, bottom, right, back, top = corners
        for size, cells in self._grids.items():
            for cell in _cells_near(corners, size, cells):
                for (x, y, z, far_x, far_y, far_z), value in cells.get(cell, ()):
                    if (
                        x <= right
                        and y <= back
                        and z <= top
                        and far_x >= left
                        and far_y >= front
                        and far_z >= bottom
                    ):
                        yield value


def _cells_near(corners: Corners, size: int, filled: dict[Cell, list[tuple[Corners, T]]]) -> Iterable[Cell]:
    """The cells that may hold a box that overlaps `corners`.

    A box reaches at most into the next cell. For a huge search, it is quicker to try every filled cell.
    """
    spans = [
        (int(low // size) - 1, int(high // size) + 1)
        for low, high in zip(corners[:3], corners[3:], strict=True)
    ]
    if math.prod(end - start for start, end in spans) > len(filled):
        return filled
    return product(*(range(*span) for span in spans))
