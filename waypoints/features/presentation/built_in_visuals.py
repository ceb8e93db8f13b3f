"""The options of the built-in waypoint visuals. They live here so that `check` needs no Panda3D."""

from typing import Annotated

from fsm import Catalogue, Model
from fsm.source.scalars import one_of
from waypoints.core.fields import Color, Length, Metres
from waypoints.core.geometry import Point
from waypoints.features.movement.hotspots import ICON_HEIGHT

POSES = ("stand", "reach", "look_up", "crouch", "sit", "walk")

VISUALS: Catalogue[type | str] = Catalogue("visual")


class IconOptions(Model):
    color: Color = (1.0, 0.83, 0.45)
    size: Length = 0.3
    height: Metres = ICON_HEIGHT


class RingOptions(Model):
    color: Color = (0.5, 0.88, 1.0)
    radius: Length = 0.45


class FigureOptions(Model):
    color: Color = (0.68, 0.86, 1.0)
    pose: Annotated[str, one_of(*POSES)] = "stand"


class PropOptions(Model):
    """A visual that is written in YAML has no options."""


PROP_VISUAL = "waypoints.frontends.panda.visuals.prop:PropVisual"


def aim_points(options: Model) -> list[Point]:
    """The points at which a pointer can hit a marker, relative to its spot on the floor.

    A plug-in's marker has an unknown shape, so it gets one high point and one low point.
    """
    match options:
        case IconOptions():
            return [(0, 0, options.height + options.size * rise) for rise in (0, 0.5)]
        case RingOptions():
            return [(x * options.radius, y * options.radius, 0.2) for x in (0, -1, 1) for y in (0, -1, 1)]
    return [(0, 0, 1.1), (0, 0, 0.1)]


VISUALS.add(
    "icon", IconOptions, "A round badge with an arrow, which stays large enough to see. This is the default."
)("waypoints.frontends.panda.visuals.icon:Icon")
VISUALS.add("ring", RingOptions, "A ring on the floor that brightens as the player looks at it.")(
    "waypoints.frontends.panda.visuals.ring:Ring"
)
VISUALS.add("figure", FigureOptions, "A mannequin, turned to the waypoint's `facing`.")(
    "waypoints.frontends.panda.visuals.figure:Figure"
)
