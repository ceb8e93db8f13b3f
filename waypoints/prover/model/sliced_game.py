"""A game as a proof sees it: where it starts from, less the rules and the state that cannot matter.

What is *set aside* follows from the slots' declarations: cosmetic slots, and flags that no expression
reads. If a rule is then seen to read any of it, the proof stops with an error and gives no verdict.
"""

from collections import Counter
from collections.abc import Collection, Mapping
from functools import cache

from blackboard import Value
from blackboard.clock import NOW, SERIAL, timer_key
from blackboard.store import COSMETIC_PREFIX
from fsm.context import DRAWS
from fsm.types import Variable
from waypoints.features.game import Game
from waypoints.features.machines.loading import MACHINES
from waypoints.features.triggers.loading import TRIGGERS
from waypoints.prover.budget import Budget
from waypoints.prover.model.abstract_numbers import Precision
from waypoints.prover.model.timers import LABEL

_TIME_KEYS = (NOW.key(), SERIAL.key(), DRAWS.key())


class UnprovableRead(BaseException):
    """A rule has read what the model does not hold. Not an Exception, or it would pass for a rule's failure."""

    def __init__(self, key: str) -> None:
        self.key = key
        self.is_the_clock = key in _TIME_KEYS or key.startswith(timer_key(""))


def leaving_out(game: Game, owners: Collection[str]) -> Game:
    """`owners` are addresses, such as `machine/hall/clock` and `trigger/hall/echo`."""
    machines = {name: found for name, found in game.machines.items() if f"machine/{name}" not in owners}
    triggers = {name: found for name, found in game.triggers.items() if f"trigger/{name}" not in owners}
    return game.replacing(MACHINES, machines).replacing(TRIGGERS, triggers)


def mentioned(game: Game, role: str, without: Collection[str] = ()) -> set[str]:
    return {found.name for found in game.mentions_as(role) if found.origin not in without}


class SlicedGame:
    def __init__(
        self,
        game: Game,
        budget: Budget,
        origin: Mapping[str, Value] | None = None,
        sliced_out: Collection[str] = (),
        pace: int = 0,
    ) -> None:
        """`origin` is a snapshot to start from. `sliced_out` are owners whose rules affect nothing else."""
        self.whole_game = game
        self.sliced_out = sliced_out
        self.game = leaving_out(game, sliced_out)
        self.budget = budget
        self.origin = origin
        self.pace = pace
        """The least milliseconds between inputs, in the searches that ask what a person can do."""
        self.can_be_lost = any(not ending.win for ending in game.endings.values())
        self.values_seen = Counter[str]()
        """How many each number or text has taken, to name the cause if the search gives out."""
        properties = [found for thing in game.objects.values() for found in thing.properties.values()]
        self.variables: dict[str, Variable] = {
            found.key: found for found in (*game.names.all("variable").values(), *properties)
        }
        self._tested = mentioned(game, "tested", sliced_out)
        self.precision = Precision(self.variables.values(), origin or game.initial, self._tested)
        self.ignores = cache(self._ignores)

    def _ignores(self, key: str) -> bool:
        """Whether a key, or a folder of keys, is set aside. `visited` flags alone would swamp a plain map."""
        if key in _TIME_KEYS or key.startswith((timer_key(""), LABEL, COSMETIC_PREFIX)):
            return True
        extensions = self.game.extensions
        slot, is_flag = extensions.slot_of(key), isinstance(self.game.initial.get(key, True), bool)
        # A plug-in can read anything.
        return bool(
            slot
            and slot.reads_are_known
            and is_flag
            and key not in self._tested
            and not extensions.logic_from
        )
