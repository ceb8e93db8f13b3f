"""The input `click`, with which the player acts on an object."""

from collections.abc import Iterable

from blackboard.board import Task
from fsm import Model
from fsm.names import bare_name
from waypoints.core.fields import ObjectName
from waypoints.core.interface_text import Words
from waypoints.core.world import WorldVerb
from waypoints.features.clicking.interactables import Interactables
from waypoints.features.clicking.loading import SENDS
from waypoints.features.objects.game_object import give_input
from waypoints.features.objects.kinds import Kind
from waypoints.features.objects.lifecycle import Lifecycle


class ClickStep(Model):
    shorthand = "object"
    object: ObjectName


class Click(WorldVerb):
    def candidates(self) -> Iterable[tuple[str, ...]]:
        return ((name,) for name in Interactables.of(self.world).candidates())

    def tests(self, name: str) -> list[Task]:
        thing, tests = Lifecycle.of(self.world).objects[name], Interactables.of(self.world).tests(name)
        may_refuse = type(thing.kind).why_no_click is not Kind.why_no_click
        return [*tests, (self.why_not, name)] if may_refuse else tests

    def why_not(self, name: str) -> str:
        thing = Lifecycle.of(self.world).objects[name]
        return thing.kind.why_no_click(thing)

    def make(self, name: str) -> None:
        thing = Interactables.of(self.world).act_on(name)
        thing.announce("clicked")
        for message in SENDS.of(self.world.game).get(name, ()):
            self.world.board.post(message(thing.context))
        if thing.kind.on_click:
            give_input(thing.context.of("player"), name, thing.kind.on_click)

    def offered(self) -> Iterable[tuple[str, ...]]:
        return ((name,) for name in Interactables.of(self.world).by_label() if not self.why_not(name))

    def label(self, name: str) -> str:
        return self.translate(Words.TRY, thing=Interactables.of(self.world).label(name))

    def hint(self, name: str) -> str:
        return self.translate(Words.TRY, thing=Interactables.of(self.world).label_with_owner(name))

    def doing(self, name: str) -> str:
        return f"clicking {bare_name(name)}"

    def alternatives(self, _: str) -> tuple[str, Iterable[str]]:
        return "Clickable", [name for name in Interactables.of(self.world).names() if not self.why_not(name)]
