"""Runs lists of actions that may wait.

To wait is to set a timer whose event, addressed to the list's owner, resumes the list at its next action.
Nothing else is remembered, so a waiting list is plain data, and survives a snapshot or a rollback.
"""

from typing import Any

from blackboard import Event, Value
from fsm.actions import Action, Actions, Arguments, run_actions
from fsm.context import Context

Fields = tuple[tuple[str, Value], ...]


class Waiter:
    """Runs the action lists of one owner. The owner must call `resume` when it hears `event_name`."""

    __slots__ = ("_context", "_event", "_position_key", "_timer")

    def __init__(
        self,
        context: Context[Any],
        event_name: str,
        position_key: str = "",
        timer: str = "",
        fields: Fields = (),
    ) -> None:
        """`context.owner` is the address that the timers' events are sent to.

        By default, runs may overlap, so each timer carries its own position in the list. An owner that has
        only one run at a time can pass a `position_key` to store the position under, a name for the `timer`,
        and any `fields` for its event. It can then use `is_waiting` and `cancel`.
        """
        self._context = context
        self._event = Event(event_name, fields, to=context.owner)
        self._position_key = position_key
        self._timer = timer

    @property
    def is_waiting(self) -> bool:
        return self._context.store.get(self._position_key) is not None

    def run(self, actions: Actions, data: Fields = (), start: int = 0) -> bool:
        """`data` is what the actions read as `event`. Returns whether the list came to its end."""
        paused_at = run_actions(actions, self._context.of(self._context.owner, Event("", data)), start)
        if paused_at is not None:
            self.wait(self._left(actions[paused_at]) or actions[paused_at].pause, paused_at + 1, data)
        elif self._position_key:
            self._context.store.set(self._position_key, None)
        return paused_at is None

    def wait(self, delay: int, position: int, data: Fields) -> None:
        board = self._context.board
        if self._position_key:
            board.store.set(self._position_key, position)
            board.clock.set(delay, self._event, self._timer)
        else:
            board.post(self._event._replace(fields=(("step", position), ("data", data))), delay)

    def resume(self, actions: Actions, event: Event) -> bool:
        if self._position_key:
            position, data = self._context.store.get(self._position_key), ()
        else:
            position, data = event.data["step"], event.data["data"]
        if 0 < position <= len(actions) and (left := self._left(actions[position - 1])):
            self.wait(left, position, data)
            return False
        return self.run(actions, data, position)

    def _left(self, action: Action) -> int:
        return action.arguments.pause_left(self._context) if isinstance(action.arguments, Arguments) else 0

    def cancel(self) -> None:
        if self.is_waiting:
            self._context.board.clock.cancel(self._timer)
            self._context.store.set(self._position_key, None)
