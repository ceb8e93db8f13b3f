"""The prefabs for rooms, stairs and doors."""

import math
from collections.abc import Iterable, Iterator
from typing import Annotated, Any

from pydantic import Field

from fsm import Invalid, Many, Model, Prose, Raw
from fsm.source.scalars import one_of
from waypoints.core.fields import Length, Metres, Size
from waypoints.features.prefabs.prefab import BRASS, GROOVE, LEFT_AND_RIGHT, PieceKeys, Prefab, piece

WALL = 0.1

# The axis that a wall runs along, and which side of the room it is on.
_WALLS = {"north": (0, 1), "south": (0, -1), "east": (1, 1), "west": (1, -1)}
Wall = Annotated[str, one_of(*_WALLS)]


class Doorway(Model):
    noun = "a room's door"
    shorthand = "wall"

    wall: Wall
    """The wall that it is in. North is towards +Y, and east is towards +X."""
    at: Metres = 0
    """How many metres it is from the middle of the wall, towards +X or +Y."""
    width: Length = 1
    """The width of the opening, in metres."""
    height: Length = 2.1
    """The height of the opening, in metres."""
    sill: Annotated[float, Field(ge=0)] = 0
    """How high the bottom of the opening is above the floor."""


class Window(Doorway):
    noun = "a room's window"

    width: Length = 1.2
    """The width of the opening, in metres."""
    height: Length = 1.5
    """The height of the opening, in metres."""
    sill: Annotated[float, Field(ge=0)] = 0.9
    """How high the bottom of the opening is above the floor."""


class Room(Prefab):
    """A floor, a ceiling and four walls."""

    size: Size
    """The width, depth and height of the inside."""
    doors: Many[Doorway] = ()
    windows: Many[Window] = ()
    without: Many[Annotated[str, one_of(*_WALLS, "floor", "ceiling")]] = ()
    """The walls, floor or ceiling to leave out."""
    floor: Prose | None = None
    """The floor's material. The default is `planks`."""
    floor_color: Raw | None = None
    walls: Prose | None = None
    """The walls' material. The default is `plaster`."""
    wall_color: Raw | None = None
    trim_color: Raw | None = None
    """The colour of the skirting, frames and panelling."""
    panelling: Annotated[float, Field(ge=0)] = 0
    """How far up the walls the panelling goes."""

    def pieces(self) -> Iterator[PieceKeys]:
        width, depth, height = self.size
        slab = (width + 2 * WALL, depth + 2 * WALL, WALL)
        if "floor" not in self.without:
            yield piece((0, 0, -WALL / 2), slab, material=self.floor or "planks", color=self.floor_color)
        if "ceiling" not in self.without:
            yield piece((0, 0, height + WALL / 2), slab, material="plaster")
        for wall in _WALLS:
            if wall not in self.without:
                yield from self._wall(wall)

    def _wall(self, wall: str) -> Iterator[PieceKeys]:
        axis, side = _WALLS[wall]
        half, distance, height = self.size[axis] / 2, self.size[1 - axis] / 2, self.size[2]
        trim: PieceKeys = {"material": "wood", "color": self.trim_color}

        def slab(
            left: float, right: float, bottom: float, top: float, front: float, back: float, **keys: Any
        ) -> PieceKeys:
            """`front` and `back` are measured outwards from the wall's inner face."""
            at = [(left + right) / 2, side * (distance + (front + back) / 2)]
            size = [right - left, back - front]
            centre = (at[axis], at[1 - axis], (bottom + top) / 2)
            return piece(centre, (size[axis], size[1 - axis], top - bottom), **keys)

        openings = [found for found in (*self.doors, *self.windows) if found.wall == wall]
        openings.sort(key=lambda found: found.at)
        for left, right, bottom, top in _solid_parts(openings, half, height):
            yield slab(
                left, right, bottom, top, 0, WALL, material=self.walls or "plaster", color=self.wall_color
            )
            if top == height:
                yield slab(left, right, max(height - 0.12, bottom), height, -0.06, 0, material="plaster")
            if bottom == 0:
                yield slab(left, right, 0, min(0.14, top), -0.035, 0, **trim)
            if bottom == 0 and self.panelling:
                rail = min(self.panelling, top)
                yield slab(left, right, 0, rail, -0.02, 0, material="panelling", color=self.trim_color)
                yield slab(left, right, rail - 0.05, rail + 0.002, -0.04, 0, **trim)
        for hole in openings:
            left, right, top = hole.at - hole.width / 2, hole.at + hole.width / 2, hole.sill + hole.height
            yield slab(left - 0.08, left + 0.005, hole.sill, top, -0.05, WALL + 0.002, **trim)
            yield slab(right - 0.005, right + 0.08, hole.sill, top, -0.05, WALL + 0.002, **trim)
            yield slab(left - 0.1, right + 0.1, top - 0.005, top + 0.1, -0.06, WALL + 0.002, **trim)
            if isinstance(hole, Window):
                yield slab(
                    left - 0.12, right + 0.12, hole.sill - 0.04, hole.sill + 0.01, -0.1, WALL + 0.002, **trim
                )
                yield slab(hole.at - 0.02, hole.at + 0.02, hole.sill, top, 0.03, 0.07, **trim)
                for bar in (hole.sill + hole.height * third / 3 for third in (1, 2)):
                    yield slab(left, right, bar - 0.015, bar + 0.015, 0.035, 0.065, **trim)
                yield slab(left, right, hole.sill, top, 0.045, 0.055, material="glass")


def _solid_parts(
    openings: Iterable[Doorway], half: float, height: float
) -> Iterator[tuple[float, float, float, float]]:
    """The left, right, bottom and top of each rectangle of wall that the openings leave."""
    done = -half - WALL
    for hole in openings:
        left, right, top = hole.at - hole.width / 2, hole.at + hole.width / 2, hole.sill + hole.height
        if left < max(done, -half) or right > half or top > height:
            raise Invalid(
                "This opening runs off its wall, or into another. 'at' is from the wall's middle.",
                hole.written_at,
            )
        parts = [(done, left, 0, height), (left, right, 0, hole.sill), (left, right, top, height)]
        yield from (part for part in parts if part[0] < part[1] and part[2] < part[3])
        done = right
    yield done, half + WALL, 0, height


class Stairs(Prefab):
    """A flight of stairs, which starts at its `at` and climbs towards +Y."""

    size: Size = (1.2, 3, 2)

    def other_keys(self) -> dict[str, Any]:
        return {"material": "wood"}

    def pieces(self) -> Iterator[PieceKeys]:
        width, depth, height = self.size
        steps = min(max(round(height / 0.18), 1), 100)
        for step in range(steps):
            top, front, tread = height * (step + 1) / steps, depth * step / steps, depth / steps
            yield piece((0, front + tread / 2, top / 2), (width, tread, top))
            yield piece((0, front, top - 0.016), (width + 0.002, 0.06, 0.036))
        for x in (side * (width / 2 - 0.06) for side in LEFT_AND_RIGHT):
            slope = math.degrees(math.atan2(height, depth))
            length = math.hypot(height, depth)
            rail = (x, depth / 2, height / 2 + 0.95)
            yield piece(rail, (0.05, 0.05, length), "cylinder", rotate=(0, slope - 90, 0), **BRASS)
            for along in (0.05, 0.5, 0.95):
                post = (x, depth * along, height * along + 0.47)
                yield piece(post, (0.03, 0.03, 0.95), "cylinder", **BRASS)


class DoorPrefab(Prefab):
    """A panelled door, of `kind: door`, that fits a room's doorway. It takes 700ms to open."""

    width: Length = 1
    height: Length = 2.1

    def other_keys(self) -> dict[str, Any]:
        return {"kind": "door", "takes": "700ms", "material": "wood", "size": (self.width, 0.06, self.height)}

    def pieces(self) -> Iterator[PieceKeys]:
        width, height = self.width, self.height
        yield piece((0, 0, height / 2), (width, 0.05, height))
        for side in LEFT_AND_RIGHT:
            for middle, tall in ((0.24, 0.3), (0.7, 0.42)):
                at = (side * width * 0.2, 0, height * middle)
                yield piece(at, (width * 0.27 + 0.035, 0.056, height * tall + 0.035), **GROOVE)
                yield piece(at, (width * 0.27, 0.07, height * tall))
            yield piece((width * 0.42, side * 0.065, height * 0.46), 0.07, "sphere", **BRASS)


PREFABS = (Room, Stairs, DoorPrefab)
