"""Warns of things that the player needs to see, and cannot.

Those are markers and interactables that are hidden from where they are offered, and objects that rules wait
for the player to look at, but that are never in sight.

Only what is certainly in the way counts: shapes and models that no rule moves or hides, glass included.
An object that rules move need be seen in only one of its places.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain

from fsm import Problems, SourceLocation
from waypoints.core.box_grid import BoxGrid
from waypoints.core.geometry import EYE_HEIGHT, Point, add, subtract
from waypoints.core.names import scene_of
from waypoints.features.game import Game
from waypoints.features.gaze.loading import WATCHED
from waypoints.features.gaze.sight import Blocks, Sight
from waypoints.features.movement.waypoint import MARKERS
from waypoints.features.objects.definitions import ObjectDefinition
from waypoints.features.objects.shapes import Solid
from waypoints.features.objects.static_objects import static_objects
from waypoints.features.objects.surfaces import solids_of, surface_points, whole_of
from waypoints.features.positions.spots import possible_displacements
from waypoints.features.presentation.built_in_visuals import aim_points
from waypoints.features.presentation.visuals import look_of
from waypoints.features.scenes.streaming import scenes_around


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
        thing, ways = game.objects[name], _drawn_displacements(game, name)
        views = (
            (at, surface_points(game.objects, name, eye_at(at), way))
            for at in waypoints
            for way in ways or ()
        )
        if ways and not any(sees(*view) for view in views):
            where = f"'{waypoints[0]}'" if len(waypoints) == 1 else "any waypoint"
            message = f"'{name}' cannot be seen from {where}, where it is enabled."
            problems.warn(thing.spec.written_at, f"{message} Even glass stops the pointer.")
    _check_gaze(game, static, problems)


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


def _drawn_displacements(game: Game, name: str) -> list[Point] | None:
    """The object's `possible_displacements`, and those that the `move` action adds.

    None if the object could be anywhere, since moves `by` a distance can add up.
    """
    found, moved = possible_displacements(game, name), name
    while moved:
        ends, origin = game.names.all("glides").get(moved, ()), game.objects[moved].body.frame.origin
        if None in ends:
            return None
        found += (subtract(end, origin) for end in ends)
        moved = game.objects[moved].owner
    return found


def _check_gaze(game: Game, static: set[str], problems: Problems) -> None:
    """Uses the engine's own lines of sight, as if every door were open and every hideable object hidden."""
    sight, held = Sight(game), {mention.name for mention in game.mentions_as("loaded")}

    def sees(waypoint: str, name: str) -> bool:
        whole = whole_of(game.objects, name)
        scenes = game.scenes if whole.kind.roams else [scene_of(name)]
        scene = next((it for it in scenes if it in held or it in scenes_around(game, waypoint)), None)
        return scene is not None and any(
            all(obstacle.name not in static for obstacle in line)
            for displacement in possible_displacements(game, name)
            for line in sight.lines(waypoint, name, scene, displacement)
        )

    for name, place in WATCHED.of(game).items():
        if not any(sees(waypoint, name) for waypoint in game.waypoints):
            advice = " Gaze does not follow 'move': use 'place'." * (name in game.names.all("glides"))
            problems.warn(
                place, f"'{name}' cannot be seen from any waypoint, so it is never looked at.{advice}"
            )


def _obstacles(game: Game, things: list[ObjectDefinition]) -> list[Blocks]:
    grid = BoxGrid[Solid]()
    for solid in (solid for thing in things for solid in solids_of(thing)):
        grid.add(solid.frame.box(solid.size).corners(), solid)

    def blocks(start: Point, end: Point) -> bool:
        span = (*map(min, start, end), *map(max, start, end))
        return any((solid.entry(start, end) or 1) < 1 for solid in grid.overlapping(span))

    if not (modelled := [thing for thing in things if thing.body.model]):
        return [blocks]
    # Panda3D is imported only if there is a model.
    from waypoints.frontends.panda.scene.obstacles import model_obstacles

    return [blocks, model_obstacles(game, modelled)]
