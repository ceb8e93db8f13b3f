"""The inventory holds the items that the player carries, uses on objects and combines into other items.

- `loading.py` has an item's keys, and loads items and their recipes.
- `inventory.py` keeps track of which items are held.
- `actions.py` has `give`, `take` and `has`.
- `inputs.py` has the inputs `use` and `combine`.
- `details.py` has the input `inspect`, for what can be found on an item.
"""

from waypoints.core.extensions import Extensions
from waypoints.features.inventory import actions, details, inputs, inventory, loading


def register(extensions: Extensions) -> None:
    extensions.keys["game"].append(loading.ItemKeys)
    extensions.loaders.append(loading.ItemLoader)
    extensions.slots.extend([inventory.HELD_ITEMS, details.FOUND])
    extensions.services.append(inventory.Inventory)
    extensions.inputs.add("use", inputs.UseStep, "Use a held item on an object.")(inputs.Use)
    extensions.inputs.add("combine", inputs.CombineStep, "Combine held items.")(inputs.Combine)
    extensions.inputs.add("inspect", details.InspectStep, "Find a detail on a held item.")(details.Inspect)
    extensions.actions.include(actions.ACTIONS)
    extensions.functions.include(actions.FUNCTIONS)
