"""The adapter onto `transitions`, which tests each branch and runs the change of state.

Its queue, timeouts, nesting and model decoration are not used, nor its look-up by event and state, which the
chart has done already. Authors' strings reach it only as state names, never as callbacks.
"""

from collections.abc import Iterable
from typing import Any, Protocol, cast

import transitions

from fsm.chart import Branch, Transition
from fsm.context import Context
from fsm.expressions.terms import all_hold


class Runner(Protocol):
    """The model that `transitions` drives. Its `state` is a property onto the store."""

    state: str

    def take(self, state: str, transition: Transition, branch: Branch, context: Context[Any]) -> None: ...

    def enter(self) -> None: ...


class Executor:
    """It learns a transition when that is first tried: most machines of a large program never move."""

    __slots__ = ("_runner", "_ways")

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._ways: dict[tuple[str, int], list[_Way]] = {}

    def attempt(self, state: str, transition: Transition, context: Context[Any]) -> bool:
        """Take the first branch whose guards hold. Returns whether there was one."""
        if (ways := self._ways.get(key := (state, transition.number))) is None:
            ways = self._ways[key] = [_Way(state, transition, branch) for branch in transition.branches]
        data = transitions.EventData(None, None, _MACHINE, self._runner, (context,), {})
        for way in ways:  # noqa: SIM110 - a generator here would slow every event.
            if way.execute(data):
                return True
        return False


class _Way(transitions.Transition):
    """One branch, out of one state."""

    def __init__(self, state: str, transition: Transition, branch: Branch) -> None:
        conditions: Any = [self._allows] if branch.guards else None
        super().__init__(state, cast(str, branch.to), conditions, before=[self._take])
        _MACHINE.add_states([name for name in {state, branch.to or state} if name not in _MACHINE.states])
        self._state = state
        self._transition = transition
        self._branch = branch

    def _allows(self, data: Any) -> bool:
        return all_hold(self._branch.guards, data.args[0], self._transition.label)

    def _take(self, data: Any) -> None:
        data.model.take(self._state, self._transition, self._branch, data.args[0])


class _State(transitions.State):
    def enter(self, event_data: Any) -> None:
        event_data.model.enter()

    def exit(self, event_data: Any) -> None:
        """The format runs `exit` before the transition's `do`, so `take` has done it."""


class _Machine(transitions.Machine):
    state_cls = _State

    def callbacks(self, funcs: Iterable[Any], event_data: Any) -> None:
        """They are all functions, so there is nothing to look up, import or log."""
        for func in funcs:
            func(event_data)

    def set_state(self, state: Any, model: Any = None) -> None:
        model.state = state


# It holds nothing but states' names, so every machine can share it.
_MACHINE = _Machine(model=None, initial=None, auto_transitions=False, send_event=True)
