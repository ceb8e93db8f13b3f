"""What is being proved: a game, where it starts from, and what of it can safely be left out."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import cache

from blackboard import Value
from blackboard.clock import NOW, SERIAL, timer_key
from fsm.context import DRAWS
from fsm.types import BOOL
from waypoints.game import keys
from waypoints.game.definitions import Game
from waypoints.prover.budget import Budget
from waypoints.prover.model.abstract_numbers import Precision
from waypoints.prover.model.timers import LABEL

_KEPT_OTHERWISE = (NOW, SERIAL, DRAWS)


class SetAsideRead(BaseException):
    """A rule has read a key, or listed a folder, that the model had set aside."""

    def __init__(self, key: str) -> None:
        self.key = key


class ReadsTheClock(Exception):
    """A plug-in's behaviour hangs on the time of day or the count of draws, which the model does not hold."""


def leaving_out(game: Game, owners: Collection[str]) -> Game:
    """`owners` are addresses, such as `machine/hall/clock` and `trigger/hall/echo`."""
    return replace(
        game,
        machines={name: found for name, found in game.machines.items() if f"machine/{name}" not in owners},
        triggers={name: found for name, found in game.triggers.items() if f"trigger/{name}" not in owners},
    )


def mentioned(game: Game, role: str, without: Collection[str] = ()) -> set[str]:
    return {found.name for found in game.mentions if found.role == role and found.origin not in without}


def has_risky_lines(game: Game) -> bool:
    return any(line.may_fail for line in game.names.all("live line").values())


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
        variables = list(game.names.all("variable").values())
        tested = mentioned(game, "tested", sliced_out)
        self.precision = Precision([*variables, *properties], origin or game.initial, tested)
        visits = mentioned(game, "visit tested", sliced_out)
        self._unread = {found.key for found in variables if found.type == BOOL} - tested
        self._unread |= {keys.flag(keys.VISITED, name) for name in game.waypoints.keys() - visits}
        if game.extensions.logic_from:
            self._unread.clear()  # A plug-in can read anything.
        self._followed = {keys.HUD} if has_risky_lines(game) else set[str]()
        """The folders that are followed after all."""
        self.ignores = cache(self._ignores)

    def follow(self, key: str) -> None:
        """Stops setting aside a key that a rule turns out to read. The model must then be made again."""
        if key in _KEPT_OTHERWISE or key.startswith(timer_key("")):
            raise ReadsTheClock
        if key in self._unread:
            self._unread.remove(key)
        else:
            self._followed.add(key.partition(":")[0])
        self.ignores.cache_clear()

    def _ignores(self, key: str) -> bool:
        """Whether no rule is thought to read a key. `visited` marks alone would swamp a plain map."""
        if key in self._unread or key in _KEPT_OTHERWISE or key.startswith((timer_key(""), LABEL)):
            return True
        return keys.is_only_shown(key) and key.partition(":")[0] not in self._followed
