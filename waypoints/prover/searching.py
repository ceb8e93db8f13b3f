"""Turns all that can cut a search short into one error, for the uses of the prover that are no proof."""

from collections.abc import Iterator
from contextlib import contextmanager

from waypoints.features.game import Game
from waypoints.prover.budget import Budget, OutOfTime
from waypoints.prover.model.slicing import UnprovableRead


class NotFound(Exception):
    """The search gave up. Its message says why."""


@contextmanager
def searching(game: Game, budget: Budget) -> Iterator[None]:
    """Raises NotFound in place of whatever cuts the search short."""
    if not all(game.extensions.logic_from.values()):
        raise NotFound("a plug-in does not declare USES_ONLY_THE_STORE")
    try:
        yield
    except OutOfTime:
        raise NotFound(f"the search takes more than {budget.seconds:g} s") from None
    except MemoryError:
        raise NotFound(f"the search takes more than {budget.megabytes:,} MB") from None
    except UnprovableRead as read:
        cause = "a plug-in reads the clock" if read.is_the_clock else f"a rule reads '{read.key}'"
        raise NotFound(cause) from None
