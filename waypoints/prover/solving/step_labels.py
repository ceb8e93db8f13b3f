"""Labels a step by how it is written, so that the same step is recognised in any state or at any waypoint."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from waypoints.core.inputs import Input
from waypoints.prover.model.bdd import Bdd
from waypoints.prover.model.branches import WrittenBranch
from waypoints.prover.model.edges import EdgeGroup
from waypoints.prover.model.frames import here_in
from waypoints.prover.model.timers import TimerSite, TimerSlot

Taken = list[tuple[WrittenBranch, Bdd]]
"""The written branches that a group of edges can take, in order, each with the states in which it may."""


class StepLabel(NamedTuple):
    """An input or a timer, with the first written branch that runs in answer to it."""

    cause: Input | TimerSite
    source: str
    """For a move, the waypoint that it leaves."""
    first_branch: WrittenBranch | None


def label_of(group: EdgeGroup, first_branch: WrittenBranch | None = None) -> StepLabel:
    cause = group.cause.site if isinstance(group.cause, TimerSlot) else group.cause
    source = here_in(group.source) if isinstance(cause, Input) and cause.verb == "go" else ""
    return StepLabel(cause, source, first_branch)


def split_by_label(group: EdgeGroup, taken: Taken, states: Bdd) -> Iterator[tuple[StepLabel, Bdd]]:
    """Splits the states by the label that the group's step has in each."""
    for first_branch, part in split_by_first_branch(taken, states):
        yield label_of(group, first_branch), part


def split_by_first_branch(
    taken: Taken, states: Bdd, passing_over: Collection[WrittenBranch] = ()
) -> Iterator[tuple[WrittenBranch | None, Bdd]]:
    """Splits the states by the first branch taken from each, or None, ignoring those in `passing_over`."""
    for branch, sources in taken:
        if branch not in passing_over and (part := states & sources).satisfiable():
            states &= ~sources
            yield branch, part
    if states.satisfiable():
        yield None, states
