"""Makes Panda3D nodes of the built-in shapes, each one metre across, and of flat pieces for markers and
panels.
"""

import math
from functools import cache
from itertools import product

from panda3d import core as p3d

from waypoints.core.geometry import Point
from waypoints.features.objects.shapes import Vertex, lathe
from waypoints.presenter.meshes import Mesh, shape_mesh


def shape(name: str) -> p3d.NodePath:
    return _shape(name).copy_to(p3d.NodePath())


def ring(inner: float, outer: float) -> p3d.NodePath:
    """Flat on the ground. With an `inner` of 0 it is a disc."""
    return _ring(inner, outer).copy_to(p3d.NodePath())


def badge(color: Point, dot: float) -> p3d.NodePath:
    """A dot in a ring, one metre across, that always faces the camera."""
    node = p3d.NodePath("badge")
    node.set_billboard_point_eye()
    node.set_transparency(p3d.TransparencyAttrib.M_alpha)
    for inner, outer, paint in (
        (0, dot, (*color, 1)),
        (dot, 0.38, (0.03, 0.03, 0.05, 0.65)),
        (0.38, 0.5, (*color, 1)),
    ):
        band = ring(inner, outer)
        band.reparent_to(node)
        band.set_p(90)
        band.set_color(paint)
    return node


def sky_ball() -> p3d.NodePath:
    """For an equirectangular picture, seen from inside, with its middle along +Y."""
    return _sky_ball().copy_to(p3d.NodePath())


def rounded_card(left: float, right: float, bottom: float, top: float, radius: float) -> p3d.NodePath:
    """Upright, facing -Y."""
    centres = [(right - radius, top - radius), (left + radius, top - radius)]
    centres += [(left + radius, bottom + radius), (right - radius, bottom + radius)]
    outline = [
        Vertex((x + radius * math.cos(angle), 0, z + radius * math.sin(angle)), (0, -1, 0), (0, 0))
        for corner, (x, z) in enumerate(centres)
        for angle in (math.radians(90 * corner + step) for step in range(0, 91, 15))
    ]
    return _node(Mesh.of([outline]))


@cache
def _shape(name: str) -> p3d.NodePath:
    return _node(shape_mesh(name))


@cache
def _ring(inner: float, outer: float) -> p3d.NodePath:
    return _node(Mesh.of(lathe([(outer, 0, 0, 1), (inner, 0, 0, 1)])))


@cache
def _sky_ball() -> p3d.NodePath:
    columns, rows = 96, 48

    def vertex(column: int, row: int) -> Vertex:
        yaw, pitch = math.tau * (column / columns - 0.5), math.pi * (row / rows - 0.5)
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
