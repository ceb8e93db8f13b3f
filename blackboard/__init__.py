"""Named events on one queue and one clock, over a store that can be rolled back."""

from blackboard.board import Blackboard, EndlessCascade
from blackboard.events import Event
from blackboard.registry import Registry
from blackboard.store import Store, Value
from blackboard.subscriptions import Subscription
from blackboard.trace import Delivered, Heard, Record, Restored, TimerFired, Trace, Undone

__all__ = [
    "Blackboard",
    "Delivered",
    "EndlessCascade",
    "Event",
    "Heard",
    "Record",
    "Registry",
    "Restored",
    "Store",
    "Subscription",
    "TimerFired",
    "Trace",
    "Undone",
    "Value",
]
