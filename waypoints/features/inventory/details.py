"""The input `inspect`, with which the player finds a detail on an item that they have turned over."""

from collections.abc import Iterable

from blackboard import Slot
from blackboard.board import Task
from fsm import Invalid, Model, Scope
from fsm.actions import run_actions
from fsm.source.problems import suggest
from fsm.source.scalars import Word
from waypoints.core.fields import ItemName
from waypoints.core.interface_text import Words
from waypoints.core.records import Read
from waypoints.core.world import WorldVerb
from waypoints.features.inventory.inventory import Inventory
from waypoints.features.inventory.loading import ITEMS

FOUND = Slot[bool]("detail found", bool, ("item", ""), reset="items")
"""The details that have been found. Only those with actions are kept, so that the actions run only once."""


class InspectStep(Model):
    item: ItemName
    detail: Word

    def after_reading(self, scope: Scope) -> None:
        if self.detail not in (details := ITEMS.of(scope.host)[self.item].details):
            message = f"The item '{self.item}' has no detail called '{self.detail}'."
            raise Invalid(message + suggest(self.detail, details), self.detail.place)


class Inspect(WorldVerb):
    is_local = False

    def candidates(self) -> Iterable[tuple[str, ...]]:
        return [(name, detail) for name, item in ITEMS.of(self.world.game).items() for detail in item.details]

    def tests(self, item: str, detail: str) -> list[Task]:
        return [(self.why_not, item, detail)]

    def why_not(self, item: str, detail: str) -> str:
        is_there = detail in ITEMS.of(self.world.game)[item].details
        return Inventory.of(self.world).why_not_held(item) if is_there else "it has no such detail"

    def make(self, item: str, name: str) -> None:
        world, detail = self.world, ITEMS.of(self.world.game)[item].details[name]
        run = world.context.of(f"item/{item}")
        if detail.text and (world.trace.wants_text or detail.text.may_fail):
            world.trace.add(
                Read(detail.label(run) if world.store.keeps_cosmetic_keys else "", detail.text(run))
            )
        if detail.do and not FOUND.get(world.store, item, name):
            FOUND.set(world.store, item, name, to=True)
            run_actions(detail.do, run)

    def label(self, item: str, detail: str) -> str:
        return ITEMS.of(self.world.game)[item].details[detail].label(self.world.context)

    def hint(self, item: str, _: str) -> str:
        return self.translate(Words.LOOK_OVER, item=Inventory.of(self.world).label(item))

    def describe(self, item: str, detail: str) -> str:
        return f"inspect {detail} on {item}"

    def doing(self, item: str, detail: str) -> str:
        return f"inspecting {detail} on {item}"

    def alternatives(self, *_: str) -> tuple[str, Iterable[str]]:
        return "Held", Inventory.of(self.world)
