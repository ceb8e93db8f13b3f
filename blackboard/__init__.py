"""Named events on one queue and one clock, over a store that can be rolled back."""

from blackboard.board import Blackboard, EndlessCascade
from blackboard.events import Event
from blackboard.registry import Registry
from blackboard.slots import Slot
from blackboard.store import Access, Store, Value
from blackboard.subscriptions import Subscription
from blackboard.trace import Delivered, Heard, Record, Restored, TimerFired, Trace, Undone

__all__ = [
    "Access",
    "Blackboard",
    "Delivered",
    "EndlessCascade",
    "Event",
    "Heard",
    "Record",
    "Registry",
    "Restored",
    "Slot",
    "Store",
    "Subscription",
    "TimerFired",
    "Trace",
    "Undone",
    "Value",
]
