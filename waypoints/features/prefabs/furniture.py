"""The prefabs for simple furniture. An object's own `material` and `color` change its main surface."""

import random
from collections.abc import Iterator
from itertools import product
from typing import Annotated, Any

from pydantic import Field

from fsm import Raw
from waypoints.core.fields import Fraction, Length, Strength
from waypoints.core.geometry import Frame
from waypoints.features.prefabs.prefab import BRASS, GROOVE, LEFT_AND_RIGHT, WOOD, PieceKeys, Prefab, piece

Span = Annotated[float, Field(ge=0.25, le=20)]

_LINEN: PieceKeys = {"material": "fabric", "color": "#efe9dc"}
_BULB: PieceKeys = {"color": "#ffe3b4", "glow": True}
_BOOKS = ("#7d2f2f", "#2f4f5f", "#3f5f3f", "#a8874a", "#4a3550", "#c9bda2")


def _legs(width: float, depth: float, height: float, **keys: Any) -> Iterator[PieceKeys]:
    for x, y in product(LEFT_AND_RIGHT, repeat=2):
        at = (x * (width / 2 - 0.05), y * (depth / 2 - 0.05), height / 2)
        yield piece(at, (0.05, 0.05, height), **keys)


class Wooden(Prefab):
    def other_keys(self) -> dict[str, Any]:
        return WOOD


class Soft(Prefab):
    def other_keys(self) -> dict[str, Any]:
        return {"material": "fabric"}


class TablePrefab(Wooden):
    """A table on four legs."""

    width: Span = 1.4
    depth: Span = 0.8
    height: Span = 0.76

    def pieces(self) -> Iterator[PieceKeys]:
        yield piece((0, 0, self.height - 0.02), (self.width, self.depth, 0.04))
        yield piece((0, 0, self.height - 0.09), (self.width - 0.08, self.depth - 0.08, 0.1))
        yield from _legs(self.width, self.depth, self.height - 0.04)


class Chair(Wooden):
    """An upright chair, 0.46 metres square and 1 metre high."""

    def pieces(self) -> Iterator[PieceKeys]:
        yield piece((0, 0, 0.44), (0.46, 0.46, 0.05))
        yield from _legs(0.46, 0.46, 0.42)
        yield from (piece((x, 0.2, 0.7), (0.04, 0.035, 0.5)) for x in (-0.19, -0.065, 0.065, 0.19))
        yield piece((0, 0.2, 0.95), (0.46, 0.045, 0.08))


class Cabinet(Wooden):
    """A sideboard, a counter or a wardrobe, depending on its size."""

    width: Span = 1.2
    depth: Span = 0.5
    height: Span = 0.9

    def pieces(self) -> Iterator[PieceKeys]:
        width, depth, height = self.width, self.depth, self.height
        yield piece((0, 0, height / 2), (width, depth, height))
        yield piece((0, 0, height), (width + 0.08, depth + 0.08, 0.05))
        yield piece((0, 0, 0.05), (width + 0.04, depth + 0.04, 0.1))
        doors = max(round(width / 0.6), 1)
        for x in (width * ((door + 0.5) / doors - 0.5) for door in range(doors)):
            at, wide, tall = (x, -depth / 2, height / 2 + 0.03), width / doors * 0.8, height * 0.68
            yield piece(at, (wide + 0.03, 0.02, tall + 0.03), **GROOVE)
            yield piece(at, (wide, 0.04, tall))
            yield piece((x, -depth / 2 - 0.03, min(height * 0.72, 1.05)), 0.035, "sphere", **BRASS)


class Bookcase(Wooden):
    """A bookcase full of books."""

    width: Span = 1
    height: Span = 2

    def pieces(self) -> Iterator[PieceKeys]:
        width, height, shelves = self.width, self.height, max(round(self.height / 0.4), 1)
        yield piece((0, 0.15, height / 2), (width, 0.02, height))
        for side in LEFT_AND_RIGHT:
            yield piece((side * width / 2, 0, height / 2), (0.04, 0.33, height + 0.04))
        for shelf in range(shelves + 1):
            yield piece((0, 0, height * shelf / shelves), (width, 0.32, 0.04))
        chance = random.Random(0).random
        for shelf, book in product(range(min(shelves, 8)), range(min(int(width / 0.09) - 1, 30))):
            tall = height / shelves * (0.5 + 0.25 * chance())
            if chance() < 0.8:
                at = (0.09 * (book + 1) - width / 2, 0.02, height * shelf / shelves + tall / 2)
                yield piece(at, (0.08, 0.2, tall), color=_BOOKS[int(chance() * len(_BOOKS))])


class Sofa(Soft):
    """A sofa. A `width` of about 0.9 makes an armchair."""

    width: Annotated[float, Field(ge=0.6, le=20)] = 1.9

    def pieces(self) -> Iterator[PieceKeys]:
        width, seats = self.width, max(round(self.width / 0.8), 1)
        yield from _legs(width, 0.8, 0.12, **WOOD)
        yield piece((0, 0, 0.23), (width - 0.02, 0.8, 0.22))
        yield piece((0, 0.32, 0.55), (width - 0.04, 0.18, 0.6))
        yield piece((0, 0.32, 0.85), (0.2, 0.2, width - 0.03), "cylinder", rotate=(0, 0, 90))
        for x in (side * (width / 2 - 0.08) for side in LEFT_AND_RIGHT):
            yield piece((x, 0, 0.42), (0.16, 0.82, 0.3))
            yield piece((x, 0, 0.57), (0.2, 0.2, 0.83), "cylinder", rotate=(0, 90, 0))
        for x in ((width - 0.32) * ((seat + 0.5) / seats - 0.5) for seat in range(seats)):
            yield piece((x, -0.08, 0.4), ((width - 0.32) / seats - 0.02, 0.66, 0.13))


class Bed(Soft):
    """A bed, two metres long, with its head towards +Y."""

    width: Span = 1.5

    def pieces(self) -> Iterator[PieceKeys]:
        width = self.width
        yield piece((0, 1.02, 0.6), (width + 0.1, 0.07, 1.2), **WOOD)
        yield piece((0, -1.02, 0.33), (width + 0.1, 0.06, 0.66), **WOOD)
        yield piece((0, 0, 0.38), (width, 2, 0.26), **_LINEN)
        yield piece((0, -0.28, 0.38), (width + 0.05, 1.42, 0.33))
        yield piece((0, 0.36, 0.39), (width + 0.06, 0.22, 0.34), **_LINEN)
        for side in LEFT_AND_RIGHT:
            yield piece((side * width / 4, 0.76, 0.57), (width * 0.45, 0.42, 0.2), "sphere", **_LINEN)


class Rug(Prefab):
    """A rug with a border."""

    width: Span = 2
    depth: Span = 3

    def other_keys(self) -> dict[str, Any]:
        return {"material": "carpet"}

    def pieces(self) -> Iterator[PieceKeys]:
        yield piece((0, 0, 0.006), (self.width, self.depth, 0.012), material="fabric", color="#c09a52")
        yield piece((0, 0, 0.009), (self.width - 0.16, self.depth - 0.16, 0.018))


class Plant(Prefab):
    """A plant in a brass pot, about 1.3 metres across and 1.7 high."""

    def pieces(self) -> Iterator[PieceKeys]:
        yield piece((0, 0, 0.2), (0.4, 0.4, 0.4), "cylinder", **BRASS)
        for leaf in range(17):
            heading, lean = leaf * 137.5, 8 + leaf * 3.2
            length = 1.35 - leaf * 0.035
            at = Frame().child((0, 0, 0.35), (heading, -lean, 0)).child((0, 0, length / 2), (0, 0, 0)).origin
            green = ("#3f7a44", "#5b9450")[leaf % 2]
            yield piece(at, (0.15, 0.015, length), "sphere", rotate=(heading, -lean, 0), color=green)


class Picture(Wooden):
    """A framed picture to hang on a wall. Its `at` is its middle."""

    image: Raw
    width: Length = 0.9
    height: Length = 0.6

    def pieces(self) -> Iterator[PieceKeys]:
        yield piece((0, 0, 0), (self.width + 0.14, 0.05, self.height + 0.14))
        yield piece((0, -0.01, 0), (self.width + 0.04, 0.04, self.height + 0.04), **BRASS)
        yield piece((0, -0.025, 0), (self.width, 0.02, self.height), texture=self.image)


class Lamp(Prefab):
    """A table lamp, of `kind: light`. A `height` of about 1.6 makes a floor lamp."""

    height: Span = 0.5
    range: Length = 5
    strength: Strength = 1
    flicker: Fraction = 0
    """How much the light wavers, from 0 to 1."""

    def other_keys(self) -> dict[str, Any]:
        light = {"range": self.range, "strength": self.strength, "flicker": self.flicker}
        return {"kind": "light", "light": light | {"at": (0, 0, self.height)}, **BRASS}

    def pieces(self) -> Iterator[PieceKeys]:
        wide = 0.24 + self.height / 8
        yield piece((0, 0, 0.015), (wide * 0.6, wide * 0.6, 0.03), "cylinder")
        yield piece((0, 0, self.height / 2), (0.025, 0.025, self.height), "cylinder")
        yield piece((0, 0, self.height), (wide, wide, wide * 0.62), "cylinder", **_BULB)


class CeilingLamp(Prefab):
    """A lamp of `kind: light`, which hangs down from its `at`."""

    drop: Length = 0.5
    """How far down it hangs."""
    range: Length = 7
    strength: Strength = 1
    flicker: Fraction = 0
    """How much the light wavers, from 0 to 1."""
    arms: Annotated[int, Field(ge=0, le=24)] = 0
    """How many arms it has, to make a chandelier."""

    def other_keys(self) -> dict[str, Any]:
        light = {"range": self.range, "strength": self.strength, "flicker": self.flicker}
        return {"kind": "light", "light": {**light, "at": (0, 0, -self.drop - 0.1)}, **BRASS}

    def pieces(self) -> Iterator[PieceKeys]:
        yield piece((0, 0, -0.02), (0.22, 0.22, 0.04), "cylinder")
        yield piece((0, 0, -self.drop / 2), (0.025, 0.025, self.drop), "cylinder")
        yield piece((0, 0, 0.13 - self.drop), (0.16, 0.16, 0.1), "cone")
        yield piece((0, 0, -self.drop - 0.02), 0.26, "sphere", **_BULB)
        for heading in (360 * arm / self.arms for arm in range(self.arms)):
            way = Frame().child((0, 0, 0.14 - self.drop), (heading, 0, 0))
            yield piece(way.child((0, 0.3, 0), (0, 0, 0)).origin, (0.025, 0.6, 0.025), rotate=(heading, 0, 0))
            yield piece(way.child((0, 0.6, 0.09), (0, 0, 0)).origin, 0.17, "sphere", **_BULB)


PREFABS = (TablePrefab, Chair, Cabinet, Bookcase, Sofa, Bed, Rug, Plant, Picture, Lamp, CeilingLamp)
