"""Answers `expect: {stuck: ...}`: whether one state is a soft-lock, judged as a proof would judge it."""

from dataclasses import replace

from waypoints.core.position import ENDING
from waypoints.features.game import Game
from waypoints.prover.budget import Budget
from waypoints.prover.judging import Judge, Refinement
from waypoints.prover.play.simulator import Snapshot
from waypoints.prover.proof import Question
from waypoints.prover.queries import NotFound, searching


def is_stuck(game: Game, state: Snapshot, question: Question, budget: Budget) -> bool:
    """`state` is a snapshot at rest. Raises NotFound if neither answer can be shown."""
    if state.get(ENDING.key()):
        return False
    with searching(game, budget):
        # Only a search from the start shows which ways to end the game also lose games that could be won.
        answer = _judge(game, state, question, budget)
        if answer is None:
            # No play leads here, so it came from an old save. Then nothing tells giving up from an ending.
            answer = _judge(game, state, replace(question, origin=state, winnable=True), budget)
    assert answer is not None
    return answer


def _judge(game: Game, state: Snapshot, question: Question, budget: Budget) -> bool | None:
    """None if the search does not come to that state."""
    subject = question.subject(game, budget)
    refinement: Refinement | None = Refinement()
    while refinement:
        exploration = refinement.exploration(subject, past_failures=True)
        if exploration.failure:
            return None
        if not (here := exploration.starts() if question.origin else exploration.locate(state)):
            return None
        judge = Judge(exploration, question, refinement.hazards)
        if any(judge.arena.common(here, stuck.states) for stuck in judge.stuck()):
            return True
        doubt = judge.unsure(here)
        if not doubt and question.unhurried:
            if any(judge.arena.common(here, states) for states, _ in judge.hurried(certainly=True)):
                return True
            doubt = judge.arena.union(judge.arena.common(here, states) for states, _ in judge.hurried())
        if not doubt:
            return False
        refinement = judge.refinement(doubt)
        del judge, exploration  # So that their memory is free for the next.
    raise NotFound("'prove' leaves it undecided")
