"""The adapter to the `transitions` library, which tests each branch and carries out the change of state.

The library's queue, timeouts, nesting and model decoration are not used. Nor is its look-up by event and
state, which the chart has already done. Authors' strings reach it only as state names, never as callbacks.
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
    """Builds each library transition on first use, since most machines of a large program never move."""

    __slots__ = ("_branches", "_runner")

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._branches: dict[tuple[str, int], list[_LibraryTransition]] = {}

    def attempt(self, state: str, transition: Transition, context: Context[Any]) -> bool:
        """Take the first branch whose guards hold. Returns whether there was one."""
        if (branches := self._branches.get(key := (state, transition.number))) is None:
            branches = [_LibraryTransition(state, transition, branch) for branch in transition.branches]
            self._branches[key] = branches
        data = transitions.EventData(None, None, _MACHINE, self._runner, (context,), {})
        for branch in branches:  # noqa: SIM110 - a generator here would slow every event.
            if branch.execute(data):
                return True
        return False


class _LibraryTransition(transitions.Transition):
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
        """Does nothing. A state's `exit` comes before the transition's `do`, so `take` has run it."""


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
