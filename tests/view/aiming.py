"""Where things are, for tests that point at them."""

from panda3d import core as p3d

from waypoints.view.picking import Ray, Target


def centre_of(player, kind, name):
    """In world space."""
    projection = player.projection
    if kind in ("choice", "item"):
        [panel] = [panel for panel in projection.hud.panels if panel.target == Target(kind, name)]
        return panel.node.get_pos(projection.root)
    if kind == "object":
        return p3d.Point3(*player.world.objects[name].position)
    node = player.world.waypoints[name].visual.node
    low, high = node.get_tight_bounds(projection.root)
    return low + (high - low) / 2


def ray_to(player, kind, name):
    eye = player.projection.head.get_pos()
    return Ray(eye, (centre_of(player, kind, name) - eye).normalized())
