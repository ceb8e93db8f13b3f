"""Keeps track of the items that the player holds."""

from collections.abc import Iterator

from blackboard import Slot
from waypoints.core.records import Changed
from waypoints.core.world import BaseWorld, WorldService
from waypoints.features.inventory.loading import ITEMS

HELD_ITEMS = Slot[bool]("item", bool, ("item",), reset="items")


class Inventory(WorldService):
    def __init__(self, world: BaseWorld) -> None:
        super().__init__(world)
        self._items = ITEMS.of(world.game)
        self.recipes = {
            tuple(sorted(item.made_from)): name for name, item in self._items.items() if item.made_from
        }
        """The item that each recipe makes, by the sorted names of its ingredients."""
        self._fallible = [name for name, item in self._items.items() if item.text and item.text.may_fail]
        if self._fallible:
            world.board.at_rest(self._try_texts)

    def __contains__(self, item: str) -> bool:
        return bool(HELD_ITEMS.get(self.world.store, item))

    def __iter__(self) -> Iterator[str]:
        return iter(HELD_ITEMS.names(self.world.store))

    def set(self, item: str, held: bool) -> None:
        HELD_ITEMS.set(self.world.store, item, to=held or None)
        self.world.trace.add(Changed(f"has('{item}')", held))

    def label(self, item: str) -> str:
        return self._items[item].label(self.world.context)

    def why_not_held(self, *items: str) -> str:
        return next((f"the player does not hold {item}" for item in items if item not in self), "")

    def _try_texts(self) -> None:
        """Evaluates item texts now, so that an error in one undoes the input that caused it."""
        if not self.world.why_no_input():
            self.world.board.schedule([(self._try_text, name) for name in self._fallible])

    def _try_text(self, item: str) -> None:
        if item in self and (text := self._items[item].text):
            text(self.world.context)
