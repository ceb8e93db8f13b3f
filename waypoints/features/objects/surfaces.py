"""Finds the points at which an eye can see an object, if nothing else is in the way."""

from collections.abc import Iterator, Mapping
from itertools import product

from waypoints.core.geometry import ORIGIN, Box, Frame, Point, add, enclosing, scale, subtract
from waypoints.core.gltf.outline import GltfNode
from waypoints.features.objects.definitions import ObjectDefinition
from waypoints.features.objects.shapes import Solid

_SAMPLES = [(x, y, z) for x, y, z in product((0, -0.45, 0.45), repeat=3)]
# A ray is tested to just short of its target, so that what is flush with a wall can be hit.
_ALMOST_ALL = 1 - 1e-5

Objects = Mapping[str, ObjectDefinition]


def solids_of(thing: ObjectDefinition) -> list[Solid]:
    """A solid for each of the object's pieces, at its written place."""
    body = thing.body
    return [Solid(piece.shape, body.frame.child(piece.at, piece.rotate), piece.size) for piece in body.pieces]


def with_parts(objects: Objects, name: str) -> list[ObjectDefinition]:
    family = [objects[name]]
    for thing in family:
        family += (objects[part] for part in thing.parts)
    return family


def whole_of(objects: Objects, name: str) -> ObjectDefinition:
    """The object itself, or the outermost one that it is a part of."""
    return whole_of(objects, objects[name].owner) if objects[name].owner else objects[name]


def own_nodes(objects: Objects, thing: ObjectDefinition) -> Iterator[GltfNode]:
    """The nodes of its model that are drawn with it, and not with one of its parts."""
    model, own = thing.body.model, thing.body.node
    bodies = (objects[part].body for part in thing.parts)
    claimed = {body.node.index for body in bodies if body.node and body.model is model}
    todo = list(model.children_of.get(None, ())) if model and not own else [own] if own else []
    for node in todo:
        assert model is not None
        if node is own or node.index not in claimed:
            todo += model.children_of.get(node.index, ())
            yield node


def box_with_parts(objects: Objects, name: str) -> Box:
    drawn = (thing.body.box for thing in with_parts(objects, name) if thing.body.is_drawn)
    return enclosing(drawn) or objects[name].body.box


def surface_points(objects: Objects, name: str, eye: Point, displacement: Point = ORIGIN) -> Iterator[Point]:
    """Points where rays from the eye hit the object or its parts, once that has moved by `displacement`."""
    for thing in with_parts(objects, name):
        yield from (add(point, displacement) for point in _own_points(thing, subtract(eye, displacement)))


def _own_points(thing: ObjectDefinition, eye: Point) -> Iterator[Point]:
    """The points where rays hit this object alone. A model, or an object with no shape, counts as its box."""
    solids, (centre, half) = solids_of(thing), thing.body.box
    if thing.body.model or not (solids or thing.parts):
        solids.append(Solid("box", Frame(centre), add(add(half, half), (1e-6, 1e-6, 1e-6))))
    for solid in solids:
        inside = solid.frame.scaled(solid.size)
        for point in (inside.child(sample, ORIGIN).origin for sample in _SAMPLES):
            share = solid.entry(eye, point)
            if share is not None:
                yield add(eye, scale(subtract(point, eye), share * _ALMOST_ALL))
            elif point == inside.origin:
                yield eye  # A ray misses the middle only if the eye is inside the solid.
