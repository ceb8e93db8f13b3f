"""Warns of a waypoint or an interactable that is hidden behind scenery, seen from where it is offered.

Only what is certainly in the way counts: opaque boxes and models that no rule moves or hides.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import product

from fsm.source.nodes import Place
from fsm.source.problems import Problems
from waypoints.game import keys
from waypoints.game.appearance import EYE_HEIGHT
from waypoints.game.definitions import Game, ObjectDefinition, scene_of
from waypoints.game.fields import Point
from waypoints.game.geometry import Box, Frame, add, subtract
from waypoints.game.stillness import still_objects

_MARKER_HEIGHTS = (1.1, 0.1)

Blocks = Callable[[Point, Point], bool]


def check_sight(game: Game, problems: Problems) -> None:
    still = still_objects(game)
    obstacles = cache(
        lambda scene: _obstacles(
            game, [game.objects[name] for name in game.scenes[scene].objects if name in still]
        )
    )

    def sees(waypoint: str, points: Iterable[Point]) -> bool:
        scene, eye = scene_of(waypoint), add(game.waypoints[waypoint].at, (0, 0, EYE_HEIGHT))
        around = [found for name in (scene, *game.scenes[scene].beside) for found in obstacles(name)]
        return any(not any(blocks(eye, point) for blocks in around) for point in points)

    for source, destination, at, place in _links(game):
        if not sees(source, (add(at, (0, 0, height)) for height in _MARKER_HEIGHTS)):
            advice = "Move it, or give the link an 'at' of its own."
            problems.warn(place, f"The marker of '{destination}' cannot be seen from '{source}'. {advice}")
    for name, waypoints in _offers(game):
        thing = game.objects[name]
        if not thing.spawned and not any(sees(waypoint, _points_of(game, thing)) for waypoint in waypoints):
            where = f"'{waypoints[0]}'" if len(waypoints) == 1 else "any waypoint"
            problems.warn(
                thing.spec.written_at, f"'{name}' cannot be seen from {where}, where it is enabled."
            )


def _links(game: Game) -> Iterator[tuple[str, str, Point, Place]]:
    made_in_play = game.names.all("marker")
    for role, destination, place, source in game.mentions:
        if role == "linked":
            key = keys.marker(source, destination)
            written = game.initial.get(key)
            at = made_in_play.get(key) or (written[0] if isinstance(written, tuple) else None)
            yield source, destination, at or game.waypoints[destination].at, place


def _offers(game: Game) -> Iterator[tuple[str, list[str]]]:
    """Each object, with waypoints of which at least one must see it."""
    in_reach: defaultdict[str, list[str]] = defaultdict(list)
    offers = {(name, found.name): None for found in game.waypoints.values() for name in found.enables}
    for waypoint in game.waypoints:
        for home in (waypoint, scene_of(waypoint)):
            in_reach[home].append(waypoint)
    for machine in game.machines.values():
        offers |= {
            (name, machine.home or scene_of(name)): None
            for names in machine.enables.values()
            for name in names
        }
    return ((name, in_reach[home]) for name, home in offers if in_reach[home])


def _points_of(game: Game, thing: ObjectDefinition) -> Iterator[Point]:
    centre, (x, y, z) = thing.body.box
    for across, along, up in product((0, -0.9, 0.9), repeat=3):
        yield add(centre, (across * x, along * y, up * z))
    for part in thing.parts:
        yield from _points_of(game, game.objects[part])


def _obstacles(game: Game, things: list[ObjectDefinition]) -> list[Blocks]:
    boxes = [
        (thing.body.frame.child(piece.at, piece.rotate), piece.size)
        for thing in things
        for piece in thing.body.pieces
        if piece.shape == "box" and piece.material.opacity == 1
    ]
    found = [_boxes(boxes)] if boxes else []
    if modelled := [thing for thing in things if thing.body.model]:
        # Panda3D is imported only if there is a model.
        from waypoints.view.scene.obstacles import model_obstacles

        found.append(model_obstacles(game, modelled))
    return found


def _boxes(boxes: list[tuple[Frame, Point]]) -> Blocks:
    from rtree import index

    entries = ((number, frame.box(size).corners(), None) for number, (frame, size) in enumerate(boxes))
    tree = index.Index(entries, properties=index.Property(dimension=3))

    def blocks(start: Point, end: Point) -> bool:
        x, y, z = (part / 2 for part in subtract(end, start))
        span = Box(add(start, (x, y, z)), (abs(x), abs(y), abs(z)))
        return any(_crosses(*boxes[number], start, end) for number in tree.intersection(span.corners()))

    return blocks


def _crosses(frame: Frame, size: Point, start: Point, end: Point) -> bool:
    """Whether the segment enters the box from outside, as a pointer's ray would."""
    enters, leaves = -1.0, 1.0
    for axis, length in zip(frame.axes, size, strict=True):
        first, last = (
            sum(a * b for a, b in zip(axis, subtract(point, frame.origin), strict=True))
            for point in (start, end)
        )
        if abs(last - first) > 1e-9:
            near, far = sorted((side * length / 2 - first) / (last - first) for side in (-1, 1))
            enters, leaves = max(enters, near), min(leaves, far)
        elif abs(first) > length / 2:
            return False
    return 0 < enters < leaves
