"""Finds where an edge of the model is a guess: a step of a code, made while one of its clues is unknown.

A player may guess, so the states that guesses lead to are searched. But no way out may depend on one.
"""

from collections.abc import Iterator

from fsm.chart import STATE
from waypoints.core.inputs import Input
from waypoints.features.journal.codes import Code
from waypoints.features.journal.loading import KNOWN
from waypoints.prover.model.bdd import Bdd, Relation
from waypoints.prover.model.edges import Edge
from waypoints.prover.model.frames import here_in
from waypoints.prover.model.graph import Graph


def clue_keys(graph: Graph) -> set[str]:
    steps = graph.sliced.codes.by_input.values()
    return {KNOWN.key(clue) for found in steps for code, _ in found for clue in code.clues}


def knowing(graph: Graph, *clues: str) -> Bdd:
    return graph.bdds.holding((KNOWN.key(clue), True) for clue in clues)


def code_steps(graph: Graph, edge: Edge) -> Iterator[tuple[Code, Bdd]]:
    """Yields each code that the edge can be a step of, with the states in which it is."""
    bdds = graph.bdds
    for code, step in (
        graph.sliced.codes.by_input.get(edge.cause, ()) if isinstance(edge.cause, Input) else ()
    ):
        if not step.machine:
            yield code, bdds.true
        elif step.applies_at(here_in(edge.source)):
            key = STATE.key(step.machine)
            active = (value for value in bdds.values(key) if step.state in str(value or "").split())
            yield code, bdds.any(bdds.equals(key, value) for value in active)


def without_guesses(graph: Graph, edge: Edge) -> Edge:
    if not (guesses := [states & ~knowing(graph, *code.clues) for code, states in code_steps(graph, edge)]):
        return edge
    return edge.variant(Relation(edge.marked.bdd & ~graph.bdds.any(guesses), edge.marked.written))
