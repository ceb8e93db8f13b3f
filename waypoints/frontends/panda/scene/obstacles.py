"""Tests whether glTF models block a line of sight, for `check`. It needs no display."""

from collections.abc import Callable, Iterable
from functools import cache

from panda3d import core as p3d

from waypoints.core.geometry import Point
from waypoints.features.game import Game
from waypoints.features.objects.definitions import ObjectDefinition
from waypoints.frontends.panda.picking import Picker, Ray
from waypoints.frontends.panda.scene.models.loading import load_model, nodes_of


def model_obstacles(game: Game, things: Iterable[ObjectDefinition]) -> Callable[[Point, Point], bool]:
    root = p3d.NodePath("obstacles")
    load = cache(lambda path: load_model(game.assets.used[path], is_shaded=True, largest_texture=1).root)
    nodes = cache(lambda path: nodes_of(load(path)))
    for thing in things:
        body = thing.body
        assert body.model is not None
        model = load(body.model.path)
        meshes: Iterable[p3d.NodePath] = ()
        if body.node and (node := nodes(body.model.path).get(body.node.index)):
            meshes = node.find_all_matches("+GeomNode")
        elif not body.node and not thing.parts:  # A part may take any of its nodes away.
            meshes = model.find_all_matches("**/+GeomNode")
        right, forward, up = body.model_frame.axes
        frame = p3d.Mat4(p3d.Mat3(*right, *forward, *up), body.model_frame.origin)
        for mesh in meshes:
            mesh.copy_to(root).set_mat(mesh.get_mat(model) * frame)
    picker = Picker(root)

    def blocks(start: Point, end: Point) -> bool:
        way = p3d.Point3(*end) - p3d.Point3(*start)
        ray = Ray(p3d.Point3(*start), way.normalized())
        return way.length() > 0 and picker.distance_to_surface(ray) < way.length()

    return blocks
