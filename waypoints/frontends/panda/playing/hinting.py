"""Works out a hint beside the game, which goes on meanwhile."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING

from waypoints.core.interface_text import Words
from waypoints.engine.world import World

if TYPE_CHECKING:
    from waypoints.prover import Budget
    from waypoints.prover.hints import Hint, Hints

_SECONDS_SHOWN = 8


class Hinter:
    def __init__(self, world: World, notify: Callable[[str, float], object]) -> None:
        self._world = world
        self._notify = notify
        self._worker = ThreadPoolExecutor(1)
        self._budget: Budget | None = None
        self._answer: Future[Hint] | None = None
        self._hints: Hints | None = None
        self._is_wanted = False

    def ask(self) -> None:
        self._is_wanted = self._world.game.gives_hints and not self._answer

    def update(self) -> None:
        """Call it while the world is at rest."""
        world = self._world
        if self._is_wanted and not world.ending:
            from waypoints.prover import Budget  # Late: a game that gives no hints does without.
            from waypoints.prover.hints import SECONDS_FOR_A_HINT, Hints

            self._hints = self._hints or Hints(world.game)
            self._budget = Budget(SECONDS_FOR_A_HINT)
            self._answer = self._worker.submit(self._hints.ask, world.snapshot(), self._budget)
            self._notify(world.game.translate(Words.THINKING), SECONDS_FOR_A_HINT)
        self._is_wanted = False
        if self._answer and self._answer.done():
            self._notify(self._answer.result().text, _SECONDS_SHOWN)
            self._answer = None

    def close(self) -> None:
        if self._budget:
            self._budget.seconds = 0
        self._worker.shutdown()
