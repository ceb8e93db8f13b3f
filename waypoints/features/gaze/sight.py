"""Works out which objects lie between a waypoint and an object, from the positions that the rules know.

The geometry is done once for each pair. In play, only the few objects that it found need a look at the store,
which keeps a proof small.

Opaque shapes and models hide what is behind them. Characters never do. Nor does whatever a clip, `move` or
`opacity` changes, because the rules cannot know where that is drawn.
"""

import math
from collections.abc import Callable
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from waypoints.core.box_grid import BoxGrid
from waypoints.core.game import BaseGame
from waypoints.core.geometry import EYE_HEIGHT, Point, add, subtract
from waypoints.core.gltf.outline import GltfNode
from waypoints.core.precomputed import precomputed
from waypoints.features.movement.waypoint import HOTSPOTS, WAYPOINTS
from waypoints.features.objects.definitions import OBJECTS, ObjectDefinition
from waypoints.features.objects.game_object import GameObject
from waypoints.features.objects.shapes import Solid
from waypoints.features.objects.surfaces import own_nodes, solids_of, surface_points, with_parts
from waypoints.features.positions.spots import possible_displacements
from waypoints.features.scenes.loading import SCENES
from waypoints.features.scenes.streaming import scenes_around

_MAX_LINES = 300

Blocks = Callable[[Point, Point], bool]
"""Tells whether something lies between two points."""


class Obstacle(NamedTuple):
    """An object, in one of the places where it can be."""

    name: str
    displacement: Point

    def is_in_place(self, thing: GameObject) -> bool:
        motion = thing.kind.motion(thing)
        has_swung_open = motion and motion.swing and motion.towards
        return (
            not has_swung_open
            and thing.is_visible
            and math.dist(thing.displacement, self.displacement) < 1e-6
        )


class Sight:
    def __init__(self, game: BaseGame) -> None:
        self._game = game
        self._objects = OBJECTS.of(game)
        self._panoramas = HOTSPOTS.of(game)
        self._redrawn = {mention.name for mention in game.mentions_as("redrawn")}
        self._meshes: dict[Path, Callable[[int, Point, Point], bool]] = {}
        self._grid_of = cache(self._grid)
        self.lines = cache(self._lines)

    def _lines(self, waypoint: str, name: str, scene: str, displacement: Point) -> list[tuple[Obstacle, ...]]:
        """What can block each line of sight to an object that is in `scene`. One clear line is enough."""
        x, y, z = (round(metres * 1000) for metres in displacement)
        question = "sight", waypoint, name, scene, x, y, z
        return precomputed(question, lambda: self._find_lines(waypoint, name, scene, displacement))

    def _find_lines(
        self, waypoint: str, name: str, scene: str, displacement: Point
    ) -> list[tuple[Obstacle, ...]]:
        eye = add(WAYPOINTS.of(self._game)[waypoint].at, (0, 0, EYE_HEIGHT))
        grids = [self._grid_of(found) for found in {*scenes_around(self._game, waypoint), scene}]
        own = {thing.name for thing in with_parts(self._objects, name)}
        lines: dict[tuple[Obstacle, ...], None] = {}
        for point in islice(surface_points(self._objects, name, eye, displacement), _MAX_LINES):
            span = (*map(min, eye, point), *map(max, eye, point))
            in_the_way = {
                obstacle
                for grid in grids
                for obstacle, blocks in grid.overlapping(span)
                if obstacle.name not in own
                and self._panoramas.get(obstacle.name, waypoint) == waypoint
                and blocks(subtract(eye, obstacle.displacement), subtract(point, obstacle.displacement))
            }
            if not in_the_way:
                return [()]
            lines[tuple(sorted(in_the_way))] = None
        return list(lines)

    def _grid(self, scene: str) -> BoxGrid[tuple[Obstacle, Blocks]]:
        grid = BoxGrid[tuple[Obstacle, Blocks]]()
        for thing in (self._objects[name] for name in SCENES.of(self._game)[scene].objects):
            if not self._stays_as_written(thing):
                continue
            pieces = zip(thing.body.pieces, solids_of(thing), strict=True)
            opaque = [solid for piece, solid in pieces if piece.material.opacity == 1]
            shapes = [(solid.frame.box(solid.size), partial(_solid_blocks, solid)) for solid in opaque]
            for node in own_nodes(self._objects, thing):
                if node.box and not node.is_animated:
                    shapes.append(
                        (thing.body.model_frame.around(node.box), partial(self._blocks, thing, node))
                    )
            for displacement in possible_displacements(self._game, thing.name) if shapes else ():
                for box, blocks in shapes:
                    grid.add(
                        box.shifted(displacement).corners(), (Obstacle(thing.name, displacement), blocks)
                    )
        return grid

    def _stays_as_written(self, thing: ObjectDefinition) -> bool:
        if thing.kind.roams or thing.name in self._redrawn:
            return False
        return not thing.owner or self._stays_as_written(self._objects[thing.owner])

    def _blocks(self, thing: ObjectDefinition, node: GltfNode, start: Point, end: Point) -> bool:
        assert thing.body.model is not None
        path, frame = thing.body.model.path, thing.body.model_frame.inner(node.frame)
        if path not in self._meshes:
            # Imported late, because it brings in NumPy, which is slow to load.
            from waypoints.core.gltf.triangles import OpaqueTriangles

            self._meshes[path] = OpaqueTriangles(path, thing.body.model.files).block
        near, far = frame.local(start), frame.local(end)
        return bool(near and far and self._meshes[path](node.index, near, far))


def _solid_blocks(solid: Solid, start: Point, end: Point) -> bool:
    return (solid.entry(start, end) or 1) < 1
