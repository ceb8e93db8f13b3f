"""Warns of a waypoint's marker or an interactable that the player cannot point at from where it is offered.

Only what is certainly in the way counts: shapes and models that no rule moves or hides, glass included.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain, product

from fsm import Problems, SourceLocation
from waypoints.core.box_grid import BoxGrid
from waypoints.core.geometry import EYE_HEIGHT, ORIGIN, Frame, Point, add, subtract
from waypoints.core.names import scene_of
from waypoints.features.game import Game
from waypoints.features.movement.waypoint import MARKERS
from waypoints.features.objects.definitions import ObjectDefinition
from waypoints.features.objects.shapes import Solid
from waypoints.features.objects.static_objects import static_objects
from waypoints.features.presentation.built_in_visuals import aim_points
from waypoints.features.presentation.visuals import look_of

_SAMPLES = [(x, y, z) for x, y, z in product((0, -0.45, 0.45), repeat=3)]
# A ray is tested to just short of its target, so that what is flush with a wall can be hit.
_ALMOST_ALL = 1 - 1e-5

Blocks = Callable[[Point, Point], bool]
"""Tells whether something lies between two points."""


def check_sight(game: Game, problems: Problems) -> None:
    static = static_objects(game)

    @cache
    def obstacles(scene: str) -> list[Blocks]:
        return _obstacles(game, [game.objects[name] for name in game.scenes[scene].objects if name in static])

    def eye_at(waypoint: str) -> Point:
        return add(game.waypoints[waypoint].at, (0, 0, EYE_HEIGHT))

    def sees(waypoint: str, points: Iterable[Point]) -> bool:
        scene, eye = scene_of(waypoint), eye_at(waypoint)
        around = [found for name in (scene, *game.scenes[scene].beside) for found in obstacles(name)]
        return any(not any(blocks(eye, point) for blocks in around) for point in points)

    for source, destination, at, place in _links(game):
        look = game.names.all("look")[look_of(destination, game.initial.get)]
        if not sees(source, (add(at, point) for point in aim_points(look.options))):
            advice = "Move it, or give the link an 'at' of its own."
            problems.warn(place, f"The marker of '{destination}' cannot be seen from '{source}'. {advice}")
    for name, waypoints in _interactables(game):
        thing = game.objects[name]
        if not thing.spawned and not any(sees(at, _surface_of(game, thing, eye_at(at))) for at in waypoints):
            where = f"'{waypoints[0]}'" if len(waypoints) == 1 else "any waypoint"
            message = f"'{name}' cannot be seen from {where}, where it is enabled."
            problems.warn(thing.spec.written_at, f"{message} Even glass stops the pointer.")


def _links(game: Game) -> Iterator[tuple[str, str, Point, SourceLocation]]:
    """Each link's source and destination, its marker's position, and where it is written."""
    made_in_play = game.names.all("marker")
    for source, destinations in game.written_links.items():
        for destination, place in destinations.items():
            key = MARKERS.key(source, destination)
            written = game.initial.get(key)
            at = made_in_play.get(key) or (written[0] if isinstance(written, tuple) else None)
            yield source, destination, at or game.waypoints[destination].at, place


def _interactables(game: Game) -> Iterator[tuple[str, list[str]]]:
    """Each object that is enabled somewhere, with the waypoints of which at least one must see it."""
    in_reach: defaultdict[str, list[str]] = defaultdict(list)
    offers = {(name, found.name): None for found in game.waypoints.values() for name in found.enables}
    for waypoint in game.waypoints:
        for home in (waypoint, scene_of(waypoint)):
            in_reach[home].append(waypoint)
    for machine in game.machines.values():
        for name in chain.from_iterable(machine.enables.values()):
            offers[name, machine.home or scene_of(name)] = None
    return ((name, in_reach[home]) for name, home in offers if in_reach[home])


def _solids(thing: ObjectDefinition) -> list[Solid]:
    body = thing.body
    return [Solid(piece.shape, body.frame.child(piece.at, piece.rotate), piece.size) for piece in body.pieces]


def _surface_of(game: Game, thing: ObjectDefinition, eye: Point) -> Iterator[Point]:
    """Points where rays from the eye hit the object. A model or an invisible object counts as its box."""
    solids, (centre, half) = _solids(thing), thing.body.box
    if thing.body.model or not (solids or thing.parts):
        solids.append(Solid("box", Frame(centre), add(add(half, half), (1e-6, 1e-6, 1e-6))))
    for solid in solids:
        inside = solid.frame.scaled(solid.size)
        for point in (inside.child(sample, ORIGIN).origin for sample in _SAMPLES):
            share = solid.entry(eye, point)
            if share is not None:
                x, y, z = (part * share * _ALMOST_ALL for part in subtract(point, eye))
                yield add(eye, (x, y, z))
            elif point == inside.origin:
                yield eye  # Only a ray from inside it misses its middle.
    for part in thing.parts:
        yield from _surface_of(game, game.objects[part], eye)


def _obstacles(game: Game, things: list[ObjectDefinition]) -> list[Blocks]:
    grid = BoxGrid[Solid]()
    for solid in (solid for thing in things for solid in _solids(thing)):
        grid.add(solid.frame.box(solid.size).corners(), solid)

    def blocks(start: Point, end: Point) -> bool:
        span = (*map(min, start, end), *map(max, start, end))
        return any((solid.entry(start, end) or 1) < 1 for solid in grid.overlapping(span))

    if not (modelled := [thing for thing in things if thing.body.model]):
        return [blocks]
    # Panda3D is imported only if there is a model.
    from waypoints.frontends.panda.scene.obstacles import model_obstacles

    return [blocks, model_obstacles(game, modelled)]
