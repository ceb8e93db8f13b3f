"""Devices: the built-in kinds of object, such as buttons, doors and counters, and the gauge component."""

from waypoints.core.extensions import Extensions
from waypoints.core.game import BaseGame
from waypoints.core.loading.loader import Loader, Warnings
from waypoints.features.devices.gauge import Gauge, flow
from waypoints.features.devices.kinds import KINDS
from waypoints.features.objects.kinds import System


class _DoorChecker(Loader):
    def check(self, game: BaseGame) -> Warnings:
        unlocked = {found.name for found in game.mentions_as("fired") if found.origin == "unlock"}
        for door in game.mentions_as("barring"):
            if door.name not in unlocked and not game.extensions.logic_from:  # A plug-in could do it.
                cure = "Fire 'unlock' at it; or, if it is meant to stay shut, leave out 'joins'."
                yield door.place, f"Nothing unlocks the door '{door.name}'. {cure}"


def register(extensions: Extensions) -> None:
    extensions.kinds.update(KINDS)
    extensions.components["gauge"] = Gauge
    extensions.systems["gauge"] = System(every=1000, needs=("gauge",), run=flow)
    extensions.loaders.append(_DoorChecker)
