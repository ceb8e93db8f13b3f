"""Finds the machines and triggers that are mere scenery: they cannot fail, and nothing else depends on them.

A remark at each waypoint would otherwise make the model remember every way of walking the map.
"""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from fsm import Arguments
from fsm.actions.built_in import Set
from fsm.actions.running import Actions
from fsm.chart import Chart
from fsm.expressions.interpolation import Phrase
from fsm.expressions.terms import Expression
from fsm.source.schema import Model
from fsm.types import VARIABLES
from waypoints.features.game import Game
from waypoints.features.presentation.text import has_risky_lines
from waypoints.prover.model.abstract_numbers import LARGEST_STEP
from waypoints.prover.model.sliced_game import mentioned


def find_irrelevant_rules(game: Game) -> set[str]:
    """Their addresses."""
    if game.extensions.logic_from or has_risky_lines(game):
        return set()
    sets = {owner: found for owner, found in _harmless(game) if found is not None}
    while True:
        tested = mentioned(game, "tested", sets)
        needed = {f"machine/{name}" for name in mentioned(game, "state tested", sets)}
        needed |= {f"trigger/{name}" for name in mentioned(game, "run")}
        kept = {owner: found for owner, found in sets.items() if owner not in needed and not found & tested}
        if len(kept) == len(sets):
            return set(kept)
        sets = kept


def _harmless(game: Game) -> Iterator[tuple[str, set[str] | None]]:
    """Each owner, with the variables that it sets, or None if it does more."""
    for name, machine in game.machines.items():
        chart = machine.chart
        if not machine.matters_in_reach and not _may_spin(chart):
            transitions = [found for state in chart.states for found in chart.transitions_from(state)]
            lists = [branch.do for found in transitions for branch in found.branches]
            lists += [edges for state in chart.states.values() for edges in (state.do, state.exit)]
            yield f"machine/{name}", _variables_set([g for found in transitions for g in found.guards], lists)
    for name, trigger in game.triggers.items():
        yield f"trigger/{name}", _variables_set(list(trigger.reaction.guards), [trigger.reaction.do])


def _variables_set(guards: list[Expression], lists: list[Actions]) -> set[str] | None:
    actions = [action for edges in lists for action in _actions(edges)]
    if any(guard.may_fail for guard in guards) or not all(map(_is_harmless, actions)):
        return None
    return {action.assignment.variable.key for action in actions if isinstance(action, Set)}


def _actions(edges: Actions) -> Iterator[Model]:
    for action in (edge.arguments for edge in edges):
        yield action
        for block in action.nested() if isinstance(action, Arguments) else ():
            yield from _actions(block)


def _is_harmless(action: Model) -> bool:
    if isinstance(action, Set):
        variable, value, operand = action.assignment
        given = operand or value
        if not VARIABLES.owns(variable.key) or variable.type.python is str or given.may_fail:
            return False
        return not given.inputs and abs(given(None)) <= LARGEST_STEP  # type: ignore[arg-type]
    may_fail = any(isinstance(value, Expression | Phrase) and value.may_fail for _, value in action)
    return not may_fail and isinstance(action, Arguments) and (action.is_cosmetic or action.only_controls)


def _may_spin(chart: Chart) -> bool:
    """Whether its `when`s and `then`s can go round without time passing."""
    onward = {}
    for name, state in chart.states.items():
        at_once = [state.then] if state.then and not any(edge.pause for edge in state.do) else []
        onward[name] = [
            branch.to for found in (*state.when, *at_once) for branch in found.branches if branch.to
        ]
    try:
        TopologicalSorter(onward).prepare()
    except CycleError:
        return True
    return False
