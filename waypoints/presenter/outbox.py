"""Collects changes until a front end asks for them.

A *state* is sent only when it differs from its last value. An *event* is always sent, once.
"""

from collections.abc import Callable
from typing import Any, Unpack, cast

from waypoints.presenter.messages import Changes


class Outbox:
    def __init__(self) -> None:
        self._changes: dict[str, Any] = {}
        self._sent: dict[str, Any] = {}

    def state(self, **values: Unpack[Changes]) -> None:
        for key, value in values.items():
            if key not in self._sent or self._sent[key] != value:
                self._changes[key] = self._sent[key] = value

    def event(self, **values: Unpack[Changes]) -> None:
        """Queues events. A list extends the list that is waiting. Any other value replaces the old one."""
        for key, value in values.items():
            self._changes[key] = self._changes.get(key, []) + value if isinstance(value, list) else value

    def discard(self, key: str, is_unwanted: Callable[[Any], bool]) -> None:
        """Removes the unwanted events from a list that has not been sent yet."""
        self._changes[key] = [event for event in self._changes.get(key, []) if not is_unwanted(event)]

    def forget(self) -> None:
        self._sent.clear()

    def take(self) -> Changes:
        changes, self._changes = self._changes, {}
        return cast(Changes, changes)
