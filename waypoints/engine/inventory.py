"""The set of items that the player holds."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from blackboard import Event
from waypoints.engine.records import Changed
from waypoints.game import keys

if TYPE_CHECKING:
    from waypoints.engine.objects import GameObject
    from waypoints.engine.world import World


class Inventory:
    def __init__(self, world: "World") -> None:
        self._world = world
        self._recipes = {item.made_from: name for name, item in world.game.items.items() if item.made_from}
        self.risky = [name for name, item in world.game.items.items() if item.text and item.text.may_fail]
        """The items whose text can fail."""

    def __contains__(self, item: str) -> bool:
        return bool(self._world.store.get(keys.flag(keys.ITEMS, item)))

    def __iter__(self) -> Iterator[str]:
        return iter(self._world.store.names_in(keys.ITEMS))

    def set(self, item: str, held: bool) -> None:
        self._world.store.set(keys.flag(keys.ITEMS, item), held or None)
        self._world.trace.add(Changed(f"has('{item}')", held))

    def try_text(self, item: str) -> None:
        if item in self and (text := self._world.game.items[item].text):
            text(self._world.context)

    def use(self, item: str, on: "GameObject") -> None:
        on.announce("used", item=item)
        for emission in self._world.game.items[item].emissions:
            self._world.stims.emit(self._world.context.of("player"), emission, [on])

    def combinations(self) -> list[list[str]]:
        """Each set of held items that makes something."""
        return [parts for parts in self.recipes() if all(part in self for part in parts)]

    def recipes(self) -> list[list[str]]:
        return [sorted(parts) for parts in self._recipes]

    def combine(self, parts: Sequence[str]) -> None:
        made = self._recipes[frozenset(parts)]
        for part in sorted(frozenset(parts)):
            self.set(part, False)
        self.set(made, True)
        self._world.board.post(Event(f"{made}.made", sender="player"))

    def why_not_held(self, items: Sequence[str]) -> str:
        return next((f"the player does not hold {item}" for item in items if item not in self), "")

    def why_not_combinable(self, parts: Sequence[str]) -> str:
        return self.why_not_held(parts) or (
            "" if frozenset(parts) in self._recipes else "no item is made from these"
        )
