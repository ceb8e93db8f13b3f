"""Declares the keys of an item, and loads the items."""

from collections.abc import Mapping
from dataclasses import dataclass

from fsm import Invalid, Many, Model, Node, Prose, Raw, Scope, SourceLocation, Type
from fsm.expressions.interpolation import Phrase, compile_phrase
from fsm.source.scalars import Name, Named
from fsm.types import EventType
from waypoints.core.game import BaseGame, Table
from waypoints.core.loading.loader import (
    Loader,
    Warnings,
    attempt,
    attempt_each,
    full_name,
    label_of,
    unmentioned,
)
from waypoints.features.stims.keys import Emission
from waypoints.features.wiring.loading import OBJECT, WiringLoader


class ItemSpec(Model):
    noun = "an item"
    shorthand = "label"

    label: Prose | None = None
    """The default is made from its name."""
    text: Prose | None = None
    """Shown when the player examines it."""
    made_from: Many[Prose] = ()
    """Items. Combining them takes them, gives this one, and sends `ITEM.made`."""
    emits: Many[Raw] = ()
    """Strikes the object that it is used on."""


class ItemKeys(Model):
    items: Named[ItemSpec] = {}
    """By name."""


@dataclass(frozen=True, slots=True)
class Item:
    label: str
    text: Phrase | None
    """What examining it shows."""
    made_from: frozenset[str]
    emissions: tuple[Emission, ...]
    place: SourceLocation


ITEMS = Table[Item]()


class ItemLoader(Loader):
    def read(self) -> None:
        self._specs: Mapping[Name, ItemSpec] = self.draft.game.items
        used = EventType({"object": OBJECT, "item": Type(str, "item")}, subject="item", built_in=True)
        WiringLoader.of(self.draft).common_events["used"] = used

    def declare(self) -> None:
        self.draft.declare("item", self._specs)
        for name in (name for name, spec in self._specs.items() if spec.made_from):
            self.names.declare("event", f"{name}.made", EventType(built_in=True))

    def build(self) -> None:
        recipes: dict[frozenset[str], str] = {}
        for name, spec in self._specs.items():
            parts = frozenset(full_name("item", part, self.scope) for part in spec.made_from)
            label = label_of(spec.label, name, self.scope)
            text = attempt(compile_phrase, spec.text, self.scope)
            emissions = attempt_each(_item_emission, spec.emits, self.scope)
            ITEMS.of(self.draft)[str(name)] = Item(label, text, parts, emissions, name.place)
            if parts and "" not in parts:
                place = spec.made_from[0].place
                if len(parts) < 2:
                    self.problems.error(place, "'made_from' needs two or more different items.")
                elif (first := recipes.setdefault(parts, name)) != name:
                    self.problems.error(place, f"'{first}' is made from the same items.")

    def check(self, game: BaseGame) -> Warnings:
        found = [name for name, spec in self._specs.items() if not spec.made_from]
        return unmentioned(game, found, "given", "Nothing gives the item '{}'.")


def _item_emission(node: Node, scope: Scope) -> Emission | None:
    emission = scope.validate(Emission, node)
    if emission and (emission.radius or emission.every or emission.by == "flow"):
        raise Invalid("An item emits only by contact, when it is used on an object.")
    return emission
