"""The inputs `use`, which uses a held item on an object, and `combine`, which makes one item of several."""

from collections.abc import Iterable
from itertools import product

from blackboard import Event
from blackboard.board import Task
from fsm import Many, Model
from fsm.names import bare_name
from waypoints.core.fields import ItemName, ObjectName
from waypoints.core.interface_text import Words
from waypoints.core.world import WorldVerb
from waypoints.features.clicking.interactables import Interactables
from waypoints.features.inventory.inventory import Inventory
from waypoints.features.inventory.loading import ITEMS
from waypoints.features.objects.lifecycle import Lifecycle
from waypoints.features.stims.loading import STIM_PROFILES, StimProfile
from waypoints.features.stims.propagation import Stims


class UseStep(Model):
    item: ItemName
    on: ObjectName


class Use(WorldVerb):
    def candidates(self) -> Iterable[tuple[str, ...]]:
        """Leaves out the uses that nothing could notice. Those are accepted, but have no effect."""
        world = self.world
        for name in Interactables.of(world).candidates():
            is_heard = bool(world.board.listeners_of(Lifecycle.of(world).objects[name].output("used")))
            if is_heard or STIM_PROFILES.of(world.game).get(name, StimProfile()).feels:
                items = ITEMS.of(world.game).items()
                yield from ((item, name) for item, found in items if is_heard or found.emissions)

    def tests(self, item: str, on: str) -> list[Task]:
        return [*Interactables.of(self.world).tests(on), (Inventory.of(self.world).why_not_held, item)]

    def make(self, item: str, on: str) -> None:
        thing = Interactables.of(self.world).act_on(on)
        thing.announce("used", item=item)
        for emission in ITEMS.of(self.world.game)[item].emissions:
            Stims.of(self.world).emit(self.world.context.of("player"), emission, [thing])

    def offered(self) -> Iterable[tuple[str, ...]]:
        """Every pair of a held item and a clickable object, since a shorter list would give puzzles away."""
        return product(Inventory.of(self.world), Interactables.of(self.world).by_label())

    def label(self, item: str, on: str) -> str:
        return self._words(item, Interactables.of(self.world).label(on))

    def hint(self, item: str, on: str) -> str:
        return self._words(item, Interactables.of(self.world).label_with_owner(on))

    def describe(self, item: str, on: str) -> str:
        return f"use {item} on {on}"

    def doing(self, item: str, on: str) -> str:
        return f"using {item} on {bare_name(on)}"

    def alternatives(self, _: str, on: str) -> tuple[str, Iterable[str]]:
        clickable = Interactables.of(self.world).names()
        return ("Held", Inventory.of(self.world)) if on in clickable else ("Clickable", clickable)

    def _words(self, item: str, label: str) -> str:
        return self.translate(Words.USE, item=Inventory.of(self.world).label(item), thing=label)


class CombineStep(Model):
    shorthand = "items"
    items: Many[ItemName]


class Combine(WorldVerb):
    is_local = False

    def candidates(self) -> Iterable[tuple[str, ...]]:
        return Inventory.of(self.world).recipes

    def tests(self, *parts: str) -> list[Task]:
        return [(self.why_not, *parts)]

    def why_not(self, *parts: str) -> str:
        inventory = Inventory.of(self.world)
        no_recipe = "" if _recipe(parts) in inventory.recipes else "no item is made from these"
        return inventory.why_not_held(*parts) or no_recipe

    def make(self, *parts: str) -> None:
        inventory = Inventory.of(self.world)
        for part in _recipe(parts):
            inventory.set(part, False)
        inventory.set(made := inventory.recipes[_recipe(parts)], True)
        self.world.board.post(Event(f"{made}.made", sender="player"))

    def label(self, *parts: str) -> str:
        labels = map(Inventory.of(self.world).label, parts)
        return self.translate(Words.COMBINE, items=" + ".join(labels))

    def describe(self, *parts: str) -> str:
        return f"combine {' and '.join(parts)}"

    def doing(self, *parts: str) -> str:
        return f"combining {' and '.join(parts)}"

    def alternatives(self, *_: str) -> tuple[str, Iterable[str]]:
        return "Held", Inventory.of(self.world)


def _recipe(parts: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(set(parts)))
