"""Loads what a click sends, and warns of objects that answer clicks but can never get one."""

from fsm import Many, Model, Prose
from fsm.expressions.statements import OutgoingEvent, compile_outgoing_event
from waypoints.core.game import BaseGame, Table
from waypoints.core.loading.loader import Loader, Warnings, attempt_each
from waypoints.features.machines.loading import MACHINES
from waypoints.features.movement.waypoint import WAYPOINTS
from waypoints.features.objects.loading import ObjectLoader
from waypoints.features.wiring.loading import WiringLoader, output_event

SENDS = Table[tuple[OutgoingEvent, ...]]()


class ClickKeys(Model):
    sends: Many[Prose] = ()
    """The events to send when the object is clicked. Write each as for the action `send`."""


class ClickLoader(Loader):
    def read(self) -> None:
        WiringLoader.of(self.draft).common_events["clicked"] = output_event(None)

    def finish(self) -> None:
        objects = ObjectLoader.of(self.draft).drafts
        for name, thing in objects.items():
            if thing.spec.sends:
                scope = thing.scope(self.scope)
                SENDS.of(self.draft)[name] = attempt_each(compile_outgoing_event, thing.spec.sends, scope)
        by_waypoints = (name for found in WAYPOINTS.of(self.draft).values() for name in found.enables)
        by_machines = (name for found in MACHINES.of(self.draft).values() for name in found.ever_enabled)
        self.enabled = dict.fromkeys([*by_waypoints, *by_machines])
        for name in self.enabled:
            self.scope.mentions.extend(objects[name].label_mentions)

    def check(self, game: BaseGame) -> Warnings:
        objects = ObjectLoader.of(self.draft).drafts
        expecting_clicks = [(name, objects[name].spec.sends[0].place) for name in SENDS.of(game)]
        for mention in game.mentions_as("heard"):
            target, _, output = mention.name.partition(".")
            if output in WiringLoader.of(self.draft).common_events:
                expecting_clicks.append((target, mention.place))
        for target, place in expecting_clicks:
            if self.enabled.keys().isdisjoint(game.names.all("object or group")[target]):
                cure = "Add it to an 'enables' list."
                yield place, f"Nothing enables '{target}', so it can never be clicked. {cure}"
