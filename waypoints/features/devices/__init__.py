"""Devices are ready-made behaviours for objects, such as `kind: door`.

- `kinds.py` has the kinds: button, door, light, mover, relay, timer, counter, region and effect.
- `gauge.py` has the gauge, a component whose level rises or falls with time.

This file also warns of a locked door that nothing unlocks.
"""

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
