"""The front end of `play --stereo`: both eyes side by side in the window, with selection by gaze."""

import math

from panda3d import core as p3d

from waypoints.core.interface_text import Words
from waypoints.frontends.panda.eyes import View
from waypoints.frontends.panda.picking import Ray
from waypoints.frontends.panda.window import Desktop
from waypoints.presenter.messages import Device

_BETWEEN_THE_EYES = 0.063
_HALF_THE_NARROWER_VIEW = math.radians(40)


class Stereo(Desktop):
    device = Device(Words.HELP_GAZING, has_two_eyes=True, has_a_window=True)

    def frame(self) -> None:
        (width, height), eyes = self._display.size, self._display.eyes
        assert eyes is not None
        unit = math.tan(_HALF_THE_NARROWER_VIEW) / min(width / 2, height)
        across, up = math.atan(unit * width / 2), math.atan(unit * height)
        places = (p3d.TransformState.make_pos((side * _BETWEEN_THE_EYES / 2, 0, 0)) for side in (-1, 1))
        eyes.look([View(place, (-across, across, -up, up)) for place in places])
        self.view.select_by_gaze(True)
        super().frame()

    def _ray(self) -> Ray:
        return Ray.along(self.view.graph.head.get_transform())
