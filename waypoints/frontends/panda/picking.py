"""Finds what a ray hits in the scene. A mouse, a gaze and a controller all point with a ray."""

import math
from typing import NamedTuple, Self

from panda3d import core as p3d

from waypoints.presenter.messages import Target

_SOLID = p3d.GeomNode.get_default_collide_mask()
_PICK_SHAPE = p3d.BitMask32.bit(1)
_FAR_AWAY = 50
_THICKEST_FLOOR = 0.3


class Ray(NamedTuple):
    """In world space."""

    origin: p3d.Point3
    direction: p3d.Vec3

    @classmethod
    def along(cls, pose: p3d.TransformState) -> Self:
        return cls(p3d.Point3(pose.get_pos()), pose.get_norm_quat().get_forward())

    def at(self, metres: float) -> p3d.Point3:
        return self.origin + self.direction * metres


def mark(node: p3d.NodePath, target: Target) -> None:
    """A ray that hits the node, or anything inside it, is on that target."""
    node.set_tag("target", ":".join(target))


def pick_node(shape: p3d.CollisionSolid) -> p3d.CollisionNode:
    """An unseen shape that a ray can hit."""
    node = p3d.CollisionNode("pick shape")
    node.add_solid(shape)
    node.set_into_collide_mask(_PICK_SHAPE)
    return node


def let_rays_through(root: p3d.NodePath) -> None:
    for node in root.find_all_matches("**/+GeomNode"):
        node.set_collide_mask(p3d.BitMask32.all_off())


class Picker:
    def __init__(self, root: p3d.NodePath) -> None:
        self._root = root
        self._pointer = node = p3d.CollisionNode("pointer")
        node.set_from_collide_mask(_SOLID | _PICK_SHAPE)
        node.set_into_collide_mask(p3d.BitMask32.all_off())
        self._hits = p3d.CollisionHandlerQueue()
        self._traverser = p3d.CollisionTraverser()
        self._traverser.add_collider(root.attach_new_node(node), self._hits)

    def first_hit(self, ray: Ray) -> tuple[Target | None, p3d.Point3]:
        """Only the nearest thing counts, clickable or not, so nothing is picked through a wall."""
        for hit in self._cast(p3d.CollisionRay(*ray)):
            kind, _, name = hit.get_into_node_path().get_net_tag("target").partition(":")
            return Target(kind, name), hit.get_surface_point(self._root)
        return None, ray.at(_FAR_AWAY)

    def on_the_floor(self, point: p3d.Point3) -> p3d.Point3:
        """The point, lifted out of any rug or floor tile that it lies in."""
        # A ray's bounds reach both ways, so it would be tested against each lamp on the ceiling.
        for hit in self._cast(p3d.CollisionSegment(point + p3d.Vec3(0, 0, _THICKEST_FLOOR), point)):
            if hit.get_into_node().is_geom_node():
                return p3d.Point3(point.x, point.y, max(point.z, hit.get_surface_point(self._root).z))
        return point

    def distance_to_surface(self, ray: Ray) -> float:
        """The distance to the nearest visible surface. The unseen shape round a marker does not count."""
        drawn = (hit for hit in self._cast(p3d.CollisionRay(*ray)) if hit.get_into_node().is_geom_node())
        return next(((hit.get_surface_point(self._root) - ray.origin).length() for hit in drawn), math.inf)

    def _cast(self, line: p3d.CollisionSolid) -> list[p3d.CollisionEntry]:
        self._pointer.clear_solids()
        self._pointer.add_solid(line)
        self._traverser.traverse(self._root)
        self._hits.sort_entries()
        return list(self._hits.entries)
