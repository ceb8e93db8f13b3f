"""Answers `expect: {stuck: ...}`: whether one state is a soft-lock, judged as a proof would judge it."""

from dataclasses import replace

from waypoints.core.progress import ENDING
from waypoints.features.game import Game
from waypoints.prover.budget import Budget
from waypoints.prover.model.snapshots import Snapshot
from waypoints.prover.proof import Question
from waypoints.prover.searching import NotFound, searching
from waypoints.prover.stuck_states import Judge, Refinement


def is_stuck(game: Game, state: Snapshot, question: Question, budget: Budget) -> bool:
    """`state` is a snapshot at rest. Raises NotFound if neither answer can be shown."""
    if state.get(ENDING.key()):
        return False
    with searching(game, budget):
        # Only a search from the start shows which ways to end the game also lose games that could be won.
        answer = _judge(game, state, question, budget)
        if answer is None:
            # No play reaches this state, so it is from an old save. Giving up cannot then be recognised.
            answer = _judge(game, state, replace(question, origin=state, winnable=True), budget)
    assert answer is not None
    return answer


def _judge(game: Game, state: Snapshot, question: Question, budget: Budget) -> bool | None:
    """Returns whether the state is stuck, or None if the search does not reach it."""
    sliced = question.sliced(game, budget)
    refinement: Refinement | None = Refinement()
    while refinement:
        exploration = refinement.exploration(sliced, past_failures=True)
        if exploration.failure:
            return None
        if not (here := exploration.starts() if question.origin else exploration.locate(state)):
            return None
        judge = Judge(exploration, question, refinement.hazards)
        if any(judge.system.common(here, stuck.states) for stuck in judge.stuck()):
            return True
        undecided = judge.unsure(here)
        if not undecided and question.unhurried:
            if any(judge.system.common(here, states) for states, _ in judge.hurried(certainly=True)):
                return True
            undecided = judge.system.union(judge.system.common(here, states) for states, _ in judge.hurried())
        if not undecided:
            return False
        refinement = judge.refinement(undecided)
        del judge, exploration  # This frees their memory for the next model.
    raise NotFound("'prove' leaves it undecided")
