"""Declares the keys of an item, and loads the items."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated

from fsm import Invalid, Label, Many, Model, Node, Prose, Raw, Scope, SourceLocation, Type
from fsm.actions import Actions, compile_actions
from fsm.expressions.interpolation import Phrase, compile_phrase
from fsm.source.scalars import Name, Named, one_of
from fsm.types import EventType
from waypoints.core.assets import Asset, to_image
from waypoints.core.fields import Position
from waypoints.core.game import BaseGame, Table
from waypoints.core.geometry import Point
from waypoints.core.loading.loader import (
    Loader,
    Warnings,
    attempt,
    attempt_each,
    full_name,
    label_of,
    unmentioned,
)
from waypoints.features.objects.props import Prop, PropSpec, build_prop
from waypoints.features.stims.keys import Emission
from waypoints.features.wiring.loading import OBJECT, WiringLoader

SIDES: dict[str, Point] = {
    "front": (0, -1, 0),
    "back": (0, 1, 0),
    "left": (-1, 0, 0),
    "right": (1, 0, 0),
    "top": (0, 0, 1),
    "bottom": (0, 0, -1),
}
"""The way that each side of an item faces."""


class DetailSpec(Model):
    """Something that the player can find on an item by turning it over."""

    noun = "an item's detail"
    shorthand = "text"

    side: Annotated[str, one_of(*SIDES)] = "back"
    """The side of the item that must face the player."""
    at: Position | None = None
    """Where the detail is on the item's model or pieces. The default is the middle of that side."""
    label: Prose | None = None
    """What the player sees it called. The default is made from its name."""
    text: Prose | None = None
    """The text that is shown each time the player looks at the detail."""
    do: Many[Raw] = ()
    """The actions to run the first time the player looks at it."""


class ItemSpec(PropSpec):
    noun = "an item"
    shorthand = "label"

    label: Prose | None = None
    """What the player sees it called. The default is made from its name."""
    text: Prose | None = None
    """The text that is shown when the player examines the item."""
    made_from: Many[Prose] = ()
    """The items that combine into this one. Combining uses them up, and sends the event `ITEM.made`."""
    emits: Many[Raw] = ()
    """The stims that strike an object when this item is used on it."""
    picture: Prose | None = None
    """A picture of the item's front, to use instead of a `model` or `pieces`."""
    back: Prose | None = None
    """A picture of the item's back. It needs `picture` too."""
    details: Named[DetailSpec] = {}
    """The things that can be found on the item, each under its name."""


class ItemKeys(Model):
    items: Named[ItemSpec] = {}
    """The things that the player can carry, each under its name."""


@dataclass(frozen=True, slots=True)
class Detail:
    label: Label
    side: str
    at: Point | None
    text: Phrase | None
    do: Actions


@dataclass(frozen=True, slots=True)
class Item:
    label: Label
    text: Phrase | None
    """What examining it shows."""
    made_from: frozenset[str]
    emissions: tuple[Emission, ...]
    place: SourceLocation
    prop: Prop | None
    picture: Asset | None
    back: Asset | None
    details: dict[str, Detail] = field(default_factory=dict)

    @property
    def can_be_turned(self) -> bool:
        return bool(self.prop or self.picture or self.details)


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
            prop, pictures = build_prop(spec, self.scope), self._pictures(spec)
            ITEMS.of(self.draft)[str(name)] = Item(label, text, parts, emissions, name.place, prop, *pictures)
            if spec.details:
                self.draft.places[f"item/{name}"] = name.place
                self.draft.compile_jobs.append(partial(self._compile_details, str(name), spec))
            if parts and "" not in parts:
                place = spec.made_from[0].place
                if len(parts) < 2:
                    self.problems.error(place, "'made_from' needs two or more different items.")
                elif (first := recipes.setdefault(parts, name)) != name:
                    self.problems.error(place, f"'{first}' is made from the same items.")

    def check(self, game: BaseGame) -> Warnings:
        found = [name for name, spec in self._specs.items() if not spec.made_from]
        return unmentioned(game, found, "given", "Nothing gives the item '{}'.")

    def _pictures(self, spec: ItemSpec) -> tuple[Asset | None, Asset | None]:
        if spec.picture and (spec.model or spec.pieces):
            self.problems.error(
                spec.picture.place, "An item has a 'picture', or a 'model' or 'pieces', not both."
            )
        if spec.back and not spec.picture:
            self.problems.error(spec.back.place, "An item with a 'back' needs a 'picture' of its front.")
        for detail in spec.details.values() if spec.picture else ():
            if detail.side not in ("front", "back"):
                self.problems.error(detail.written_at, "A picture has only two sides: front and back.")
        return attempt(to_image, spec.picture, self.scope), attempt(to_image, spec.back, self.scope)

    def _compile_details(self, item: str, spec: ItemSpec, game: Scope) -> None:
        scope = game.but(owner=f"item/{item}")
        for name, detail in spec.details.items():
            ITEMS.of(self.draft)[item].details[str(name)] = Detail(
                label_of(detail.label, name, scope),
                detail.side,
                detail.at,
                attempt(compile_phrase, detail.text, scope),
                compile_actions(list(detail.do), scope),
            )


def _item_emission(node: Node, scope: Scope) -> Emission | None:
    emission = scope.validate(Emission, node)
    if emission and (emission.radius or emission.every or emission.by == "flow"):
        raise Invalid("An item emits only by contact, when it is used on an object.")
    return emission
