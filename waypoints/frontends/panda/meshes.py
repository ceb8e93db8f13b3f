"""Makes Panda3D nodes of the built-in shapes, each one metre across, and of flat pieces for the interface."""

import math
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import pairwise, product

from panda3d import core as p3d

from waypoints.features.objects.shapes import Vertex, lathe
from waypoints.presenter.meshes import Mesh, shape_mesh


def shape(name: str) -> p3d.NodePath:
    return _shape(name).copy_to(p3d.NodePath())


def merge(root: p3d.NodePath) -> None:
    """Like `flatten_strong`, but never splits a mesh at the driver's preferred size, which may be tiny."""
    reducer, node = p3d.SceneGraphReducer(), root.node()
    reducer.clear_gsg()
    reducer.apply_attribs(node)
    reducer.flatten(node, ~0)
    reducer.make_compatible_state(node)
    reducer.collect_vertex_data(node, ~(reducer.CVD_format | reducer.CVD_name | reducer.CVD_animation_type))
    reducer.unify(node, False)


def ring(inner: float, outer: float) -> p3d.NodePath:
    """Flat on the ground. With an `inner` of 0 it is a disc."""
    return _ring(inner, outer).copy_to(p3d.NodePath())


def sky_ball(width: float, height: float, middle: float) -> p3d.NodePath:
    """A sphere for an equirectangular picture that covers these degrees. It is seen from inside, along +Y."""
    return _sky_ball(width, height, middle).copy_to(p3d.NodePath())


def picture_card(width: float, height: float) -> p3d.NodePath:
    """Upright, facing -Y, with its middle at the origin."""
    maker = p3d.CardMaker("picture")
    maker.set_frame(-width / 2, width / 2, -height / 2, height / 2)
    return p3d.NodePath(maker.generate())


def disc(inner: float, outer: float) -> p3d.NodePath:
    """A ring that stands upright, facing -Y."""
    node = _disc(round(inner / outer, 3)).copy_to(p3d.NodePath())
    holder = p3d.NodePath("disc")
    node.reparent_to(holder)
    node.set_scale(outer)
    return holder


def polygons(*outlines: Iterable[tuple[float, float]]) -> p3d.NodePath:
    """Upright, facing -Y. Each outline must be convex, with its corners listed anticlockwise."""
    return _node(Mesh.of([Vertex((x, 0, z), (0, -1, 0), (0, 0)) for x, z in outline] for outline in outlines))


def rounded_card(width: float, height: float, radius: float) -> p3d.NodePath:
    """Upright, facing -Y, with its middle at the origin."""
    return _rounded_card(width, height, min(radius, width / 2, height / 2)).copy_to(p3d.NodePath())


@lru_cache(256)
def _rounded_card(width: float, height: float, radius: float) -> p3d.NodePath:
    right, top = width / 2 - radius, height / 2 - radius
    return polygons(
        (x + radius * math.cos(angle), z + radius * math.sin(angle))
        for corner, (x, z) in enumerate([(right, top), (-right, top), (-right, -top), (right, -top)])
        for angle in (math.radians(90 * corner + step) for step in range(0, 91, 15))
    )


@cache
def _shape(name: str) -> p3d.NodePath:
    return _node(shape_mesh(name))


@cache
def _disc(hole: float) -> p3d.NodePath:
    rim = [(math.cos(angle), math.sin(angle)) for angle in (math.tau * step / 72 for step in range(73))]
    return polygons(
        *([(x * hole, z * hole), (x, z), (u, v), (u * hole, v * hole)] for (x, z), (u, v) in pairwise(rim))
    )


@cache
def _ring(inner: float, outer: float) -> p3d.NodePath:
    return _node(Mesh.of(lathe([(outer, 0, 0, 1), (inner, 0, 0, 1)])))


@lru_cache(8)
def _sky_ball(width: float, height: float, middle: float) -> p3d.NodePath:
    columns, rows = 96, 48

    def vertex(column: int, row: int) -> Vertex:
        yaw = math.radians(width * (column / columns - 0.5))
        pitch = math.radians(min(max(middle + height * (row / rows - 0.5), -90), 90))
        x, y, z = math.sin(yaw) * math.cos(pitch), math.cos(yaw) * math.cos(pitch), math.sin(pitch)
        return Vertex((x, y, z), (-x, -y, -z), (column / columns, row / rows))

    cells = product(range(columns), range(rows))
    quads = ([vertex(x, y), vertex(x + 1, y), vertex(x + 1, y + 1), vertex(x, y + 1)] for x, y in cells)
    return _node(Mesh.of(quads))


def _node(mesh: Mesh) -> p3d.NodePath:
    data = p3d.GeomVertexData("mesh", p3d.GeomVertexFormat.get_v3n3t2(), p3d.Geom.UH_static)
    positions, normals = p3d.GeomVertexWriter(data, "vertex"), p3d.GeomVertexWriter(data, "normal")
    places = p3d.GeomVertexWriter(data, "texcoord")
    triangles = p3d.GeomTriangles(p3d.Geom.UH_static)
    for position, normal, place in zip(mesh.positions, mesh.normals, mesh.uvs, strict=True):
        places.add_data2(*place)
        positions.add_data3(*position)
        normals.add_data3(*normal)
    for index in mesh.indices:
        triangles.add_vertex(index)
    geom = p3d.Geom(data)
    geom.add_primitive(triangles)
    node = p3d.GeomNode("mesh")
    node.add_geom(geom)
    return p3d.NodePath(node)
