"""A scheduler for named events, with a simulated clock and a store of state that can be rolled back.

Start with `board.py`, which ties the other modules together. This package knows nothing of what the events
mean.
"""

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
