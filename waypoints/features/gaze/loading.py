"""Gives every object the events of gaze, and finds the objects whose gaze some rule hears or tests."""

from fsm import SourceLocation
from waypoints.core.game import Table
from waypoints.core.loading.loader import Loader
from waypoints.features.objects.loading import ObjectLoader
from waypoints.features.wiring.loading import WiringLoader, output_event

LOOKED_AT, LOOKED_AWAY = "looked_at", "looked_away"
WATCHED = Table[SourceLocation]()
"""The objects that take part in gaze, each with a place where a rule asks for that."""


class GazeLoader(Loader):
    def read(self) -> None:
        WiringLoader.of(self.draft).default_events |= dict.fromkeys(
            (LOOKED_AT, LOOKED_AWAY), output_event(None)
        )

    def finish(self) -> None:
        watched, ports = WATCHED.of(self.draft), self.names.all("ports")
        for role, name, place, _ in self.scope.mentions:
            if role == "gazed at":
                watched.setdefault(name, place)
            elif role == "heard" and (output := name.partition(".")[2]) in (LOOKED_AT, LOOKED_AWAY):
                for member in self.names.all("object or group")[name.partition(".")[0]]:
                    if output not in ports[member].outputs:  # It has an output of its own with that name.
                        watched.setdefault(member, place)
        for name in watched:
            self.scope.mentions.extend(ObjectLoader.of(self.draft).drafts[name].label_mentions)
