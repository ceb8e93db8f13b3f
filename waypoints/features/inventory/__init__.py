"""The inventory: items that the player holds, uses on objects and combines."""

from waypoints.core.extensions import Extensions
from waypoints.features.inventory.actions import ACTIONS, FUNCTIONS
from waypoints.features.inventory.inputs import Combine, CombineStep, Use, UseStep
from waypoints.features.inventory.inventory import HELD_ITEMS, Inventory
from waypoints.features.inventory.loading import ItemKeys, ItemLoader


def register(extensions: Extensions) -> None:
    extensions.keys["game"].append(ItemKeys)
    extensions.loaders.append(ItemLoader)
    extensions.slots.append(HELD_ITEMS)
    extensions.parts.append(Inventory)
    extensions.inputs.add("use", UseStep, "Use a held item on an object.")(Use)
    extensions.inputs.add("combine", CombineStep, "Combine held items.")(Combine)
    extensions.actions.include(ACTIONS)
    extensions.functions.include(FUNCTIONS)
