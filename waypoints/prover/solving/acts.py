"""Describes a step as it was written: its input or timer, its branches, and the timers that it starts."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from waypoints.core.inputs import Input
from waypoints.prover.model.bdd import Bdd
from waypoints.prover.model.branches import WrittenBranch
from waypoints.prover.model.edges import EdgeGroup
from waypoints.prover.model.frames import here_in
from waypoints.prover.model.timers import TimerSite, TimerSlot

Taken = list[tuple[WrittenBranch, Bdd]]


class Act(NamedTuple):
    """An input or a timer, with the first branch that answers it. It is the same act wherever it happens."""

    cause: Input | TimerSite
    source: str
    """For a move, the waypoint that it leaves."""
    answer: WrittenBranch | None


def act_of(group: EdgeGroup, answer: WrittenBranch | None = None) -> Act:
    cause = group.cause.site if isinstance(group.cause, TimerSlot) else group.cause
    source = here_in(group.source) if isinstance(cause, Input) and cause.verb == "go" else ""
    return Act(cause, source, answer)


def by_act(group: EdgeGroup, taken: Taken, states: Bdd) -> Iterator[tuple[Act, Bdd]]:
    """Divides states by which act the way is in each."""
    for answer, part in by_first_branch(taken, states):
        yield act_of(group, answer), part


def by_first_branch(
    taken: Taken, states: Bdd, passing_over: Collection[WrittenBranch] = ()
) -> Iterator[tuple[WrittenBranch | None, Bdd]]:
    """Divides states by the first branch that is taken from each, which is None if there is none."""
    for branch, sources in taken:
        if branch not in passing_over and (part := states & sources).satisfiable():
            states &= ~sources
            yield branch, part
    if states.satisfiable():
        yield None, states
