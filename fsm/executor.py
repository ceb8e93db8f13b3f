"""The adapter onto `transitions`, which picks the branch and runs the change of state.

Its queue, timeouts, nesting and model decoration are not used. Authors' strings reach it only as state
names, never as callbacks.
"""

from functools import partial
from typing import Any, Protocol
from weakref import WeakKeyDictionary

import transitions

from fsm.chart import Branch, Chart, Transition
from fsm.context import Context
from fsm.expressions.terms import all_hold


class Runner(Protocol):
    """The model that `transitions` drives. Its `state` is a property onto the store."""

    state: str

    def take(self, transition: Transition, branch: Branch, context: Context[Any]) -> None: ...
    def enter(self) -> None: ...


# Built on first use: most machines of a large game never move.
_TRIGGERS: WeakKeyDictionary[Chart, dict[int, transitions.Event]] = WeakKeyDictionary()


def triggers_of(chart: Chart) -> dict[int, transitions.Event]:
    """By transition number. `trigger(runner, runner, context)` returns whether a branch was taken."""
    if chart not in _TRIGGERS:
        _TRIGGERS[chart] = _build(chart)
    return _TRIGGERS[chart]


def _build(chart: Chart) -> dict[int, transitions.Event]:
    machine = transitions.Machine(model=None, initial=None, auto_transitions=False)
    machine.add_states(list(chart.states), on_enter=_enter)
    for state in chart.states:
        for transition in chart.transitions_from(state):
            for branch in transition.branches:
                machine.add_transition(
                    str(transition.number),
                    state,
                    branch.to,
                    conditions=[partial(_allows, transition, branch)] if branch.guards else None,
                    # Not `on_exit`: the format runs `exit` first, and `transitions` would run it second.
                    before=partial(_take, transition, branch),
                )
    return {int(name): event for name, event in machine.events.items()}


def _allows(transition: Transition, branch: Branch, _: Runner, context: Context[Any]) -> bool:
    return all_hold(branch.guards, context, transition.label)


def _take(transition: Transition, branch: Branch, runner: Runner, context: Context[Any]) -> None:
    runner.take(transition, branch, context)


def _enter(runner: Runner, _: Context[Any]) -> None:
    runner.enter()
