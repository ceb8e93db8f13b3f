"""The prover's input and output: the `Question` asked about a game, and the `Proof` that answers it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from blackboard import Value
from fsm import Problem
from fsm.reactions import Reaction
from waypoints.features.game import Game
from waypoints.features.triggers.loading import TRIGGERS
from waypoints.prover.budget import Budget
from waypoints.prover.model.slicing import SlicedGame, find_irrelevant_rules, leaving_out
from waypoints.prover.play.replay import Replay

PACE = 250


@dataclass(frozen=True)
class Question:
    winnable: bool = False
    """Whether a *winning* ending must stay within reach, and not just some ending."""
    unhurried: bool = False
    """Whether it must hold at any speed."""
    without: tuple[str, ...] = ()
    """Machines that never start, and triggers that never fire."""
    pace: int = PACE
    """The least milliseconds between the inputs of a way out. The play that gets stuck may have any speed."""
    any_ending: bool = False
    """Whether giving up, dying on purpose and waiting to lose count as ways out."""
    origin: Mapping[str, Value] | None = None
    """A snapshot to start from, instead of the beginning."""

    def sliced(self, game: Game, budget: Budget) -> SlicedGame:
        """Returns the game without what the question leaves out, and without the rules that cannot matter.

        A trigger that is left out is emptied instead of removed, since actions may name it.
        """
        triggers = dict(game.triggers)
        for name in triggers.keys() & self.without:
            triggers[name] = replace(triggers[name], interests=(), reaction=Reaction((), ()))
        machines = [f"machine/{name}" for name in self.without]
        game = leaving_out(game.replacing(TRIGGERS, triggers), machines)
        return SlicedGame(game, budget, self.origin, find_irrelevant_rules(game), self.pace)


class Verdict(StrEnum):
    PROVED = "proved"
    REFUTED = "refuted"
    UNDECIDED = "undecided"


@dataclass
class Proof:
    verdict: Verdict = Verdict.UNDECIDED
    findings: list[Problem] = field(default_factory=list)
    """Why it is refuted or undecided."""
    timers_to_beat: list[Problem] = field(default_factory=list)
    """The timers that a player must beat. A proof with none holds at any speed."""
    assumed: list[Problem] = field(default_factory=list)
    """The codes that name no clue, and that the player is therefore taken to know."""
    stuck: Replay | None = None
    """A play that ends in the soft-lock, or on the step that fails."""
    walkthroughs: dict[str, Replay] = field(default_factory=dict)
    """A play that reaches each ending, by the ending's name."""
    unreachable: list[Problem] = field(default_factory=list)
    unexamined: list[str] = field(default_factory=list)
    """The machines and triggers that were sliced out, if there was no time to check them for coverage."""
    states: int = 0
    """How many reachable states the model holds."""

    def headline(self, game: Game, question: Question) -> str:
        """The verdict, with just what has been proved."""
        start = " from this save" if question.origin else ""
        leaving = f", leaving out {' and '.join(question.without)}" if question.without else ""
        if self.verdict is not Verdict.PROVED:
            return f"{self.verdict.value.capitalize()}{leaving}."
        speed = "if the player is fast enough" if self.timers_to_beat else "at any speed"
        ending = "win" if question.winnable else "reach an ending"
        claim = f"the game can be won{start}, and every play can still {ending}"
        if not game.endings:
            claim = f"the player can always get back to the start{start}"
        return f"Proved{leaving}: {claim}, {speed}."
