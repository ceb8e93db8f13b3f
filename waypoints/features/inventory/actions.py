"""The actions `give` and `take`, and the function `has`."""

from functools import partial
from typing import Annotated

from fsm import Arguments, Call, Many, action_catalogue
from fsm.catalogue import function_catalogue
from fsm.scope import reference
from waypoints.core.fields import ItemName
from waypoints.core.world import Run
from waypoints.features.inventory.inventory import Inventory

ACTIONS = action_catalogue()
FUNCTIONS = function_catalogue()


class Give(Arguments):
    shorthand = "items"

    items: Many[Annotated[str, reference("item", role="given")]]


class Take(Give):
    items: Many[ItemName]


def set_held(held: bool, run: Run, change: Give) -> None:
    for item in change.items:
        Inventory.of(run.host).set(item, held)


ACTIONS.add("give", Give, "Add items to the player's inventory.")(partial(set_held, True))
ACTIONS.add("take", Take, "Remove items from the player's inventory.")(partial(set_held, False))


class OfItem(Call):
    may_fail = False
    item: ItemName


@FUNCTIONS.add("has", OfItem, "Whether the player is carrying that item.")
def has(run: Run, call: OfItem) -> bool:
    return call.item in Inventory.of(run.host)
