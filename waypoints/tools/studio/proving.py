"""Runs the prover on a thread of its own, so that the game plays on and the search can be stopped."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import Generic, TypeVar

from waypoints.prover.budget import Budget
from waypoints.prover.proof import Proof, Question
from waypoints.tools.studio.forms.shapes import Json
from waypoints.tools.studio.views.places import describe_problems
from waypoints.tools.studio.workspace import Workspace

T = TypeVar("T")


class Search(Generic[T]):
    def __init__(self, work: Callable[[Budget], T], seconds: float) -> None:
        self.doing = "Starting"
        self.was_stopped = False
        self.result: Future[T] = Future()
        self.budget = Budget(seconds, report=lambda doing: setattr(self, "doing", doing))
        Thread(target=self._run, args=[work], daemon=True).start()

    def stop(self) -> None:
        self.was_stopped, self.budget.seconds = not self.result.done(), 0

    def _run(self, work: Callable[[Budget], T]) -> None:
        try:
            self.result.set_result(work(self.budget))
        except Exception as error:
            self.result.set_exception(error)


class ProofRun(Search[Proof]):
    def __init__(self, workspace: Workspace, question: Question, seconds: float) -> None:
        from waypoints.prover.proving import prove

        self.game, self._workspace, self._question = workspace.game, workspace, question
        super().__init__(lambda budget: prove(self.game, question, budget), seconds)

    def describe(self) -> Json:
        if not self.result.done():
            return {"doing": self.doing, "seconds": round(self.budget.spent)}
        if self.was_stopped or self.result.exception():
            headline = (
                "Stopped." if self.was_stopped else f"This is a bug in waypoints: {self.result.exception()}"
            )
            return {
                "verdict": "undecided",
                "headline": headline,
                "findings": [],
                "plays": [],
                "isOutdated": False,
            }
        proof = self.result.result()
        findings = [
            *proof.findings,
            *(
                it._replace(is_warning=True)
                for it in (*proof.timers_to_beat, *proof.assumed, *proof.unreachable)
            ),
        ]
        plays = {"": proof.stuck} | proof.walkthroughs if proof.stuck else proof.walkthroughs
        return {
            "verdict": proof.verdict.value,
            "headline": proof.headline(self.game, self._question),
            "findings": describe_problems(self._workspace, findings),
            "plays": [{"ending": ending, "steps": play.summary()} for ending, play in plays.items()],
            "isOutdated": self.game is not self._workspace.game,
        }
