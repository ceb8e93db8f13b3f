"""Asks the prover for a hint on a worker, so that the game goes on while it is worked out."""

from concurrent.futures import Executor, Future
from typing import TYPE_CHECKING

from waypoints.features.world import World

if TYPE_CHECKING:
    from waypoints.prover.budget import Budget
    from waypoints.prover.hints import Hint, Hints


class HintSearch:
    def __init__(self, world: World, worker: Executor, *, is_turn_based: bool) -> None:
        self._world = world
        self._worker = worker
        self._is_turn_based = is_turn_based
        self._budget: Budget | None = None
        self._answer: Future[Hint] | None = None
        self._hints: Hints | None = None
        self._is_wanted = False

    @property
    def is_thinking(self) -> bool:
        return self._answer is not None

    def ask(self) -> None:
        self._is_wanted = self._world.game.gives_hints and not self._answer

    def poll(self) -> "Hint | None":
        """Call it while the world is at rest. Returns each hint once."""
        if self._is_wanted and not self._world.ending:
            from waypoints.prover import hints
            from waypoints.prover.budget import Budget  # Imported late: a game without hints needs no prover.
            from waypoints.prover.proof import PACE

            self._hints = self._hints or hints.Hints(self._world.game, 0 if self._is_turn_based else PACE)
            self._budget = Budget(hints.SECONDS_FOR_A_HINT)
            self._answer = self._worker.submit(self._hints.ask, self._world.snapshot(), self._budget)
        self._is_wanted = False
        if not (self._answer and self._answer.done()):
            return None
        answer, self._answer = self._answer, None
        return answer.result()

    def close(self) -> None:
        if self._budget:
            self._budget.seconds = 0
        self._worker.shutdown()
