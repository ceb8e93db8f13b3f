"""Answers questions about a chart from its shape alone, as if every guard could hold."""

from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter

from fsm.actions import always_waits
from fsm.chart import Chart, State, Transition


def unreachable_states(chart: Chart) -> list[State]:
    """The outermost states that nothing leads to. The states inside them are unreachable too."""
    reached = {"", *chart.entered_below("")}
    frontier = list(reached)
    while frontier:
        source = chart.state(frontier.pop())
        frontier += (new := set(_entered(chart, source, source.transitions())) - reached)
        reached |= new
    return [state for name, state in chart.states.items() if name not in reached and state.parent in reached]


def is_never_left(chart: Chart, name: str) -> bool:
    """Whether no transition leads out of this top-level state, not even from a state inside it."""
    if chart.root.has_regions:
        return False
    inside = [name]
    for state in inside:
        inside += chart.states[state].children
    sources = [chart.root, *map(chart.state, inside)]
    return set(_targets(found for state in sources for found in state.transitions())) <= set(inside)


def may_loop_at_once(chart: Chart) -> bool:
    """Whether `when`, `then` and `done` transitions can form a loop in which no time passes."""
    onward = {}
    for name, state in chart.states.items():
        automatic = (*state.when, state.done, None if always_waits(state.do) else state.then)
        onward[name] = list(_entered(chart, state, filter(None, automatic)))
        if state.is_final:
            onward[name] += [outer for outer in chart.lineage(state.parent) if chart.states[outer].done]
        if chart.remembered.keys() & set(onward[name]):
            return True  # A `history` could return to any state inside its target.
    try:
        TopologicalSorter(onward).prepare()
    except CycleError:
        return True
    return False


def _targets(transitions: Iterable[Transition]) -> Iterator[str]:
    return (branch.to for transition in transitions for branch in transition.branches if branch.to)


def _entered(chart: Chart, source: State, transitions: Iterable[Transition]) -> Iterator[str]:
    for target in _targets(transitions):
        top = chart.outermost_entered(source.name, target)
        yield from filter(None, (top, *chart.entered_below(top, [target])))
