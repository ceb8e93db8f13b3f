"""What is being proved: a game, where it starts from, and what of it can safely be left out."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import cache

from blackboard import Value
from fsm.types import BOOL
from waypoints.game import keys
from waypoints.game.definitions import Game
from waypoints.prover.budget import Budget
from waypoints.prover.model.numbers import Precision
from waypoints.prover.model.timers import LABEL

_KEPT_OTHERWISE = ("clock:", "timer:", "random:", LABEL)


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


class Subject:
    def __init__(
        self,
        game: Game,
        budget: Budget,
        origin: Mapping[str, Value] | None = None,
        scenery: Collection[str] = (),
    ) -> None:
        """`origin` is a snapshot to start from. `scenery` are owners whose rules affect nothing else."""
        self.whole_game = game
        self.scenery = scenery
        self.game = leaving_out(game, scenery)
        self.budget = budget
        self.origin = origin
        self.values_seen = Counter[str]()
        """How many each number or text has taken, to name the cause if the search gives out."""
        properties = [found for thing in game.objects.values() for found in thing.properties.values()]
        variables = list(game.names.all("variable").values())
        tested = mentioned(game, "tested", scenery)
        self.precision = Precision([*variables, *properties], origin or game.initial, tested)
        visits = mentioned(game, "visit tested", scenery)
        self._unread = {found.key for found in variables if found.type == BOOL} - tested
        self._unread |= {keys.flag(keys.VISITED, name) for name in game.waypoints.keys() - visits}
        if game.extensions.logic_from:
            self._unread.clear()  # A plug-in can read anything.
        self._reads_hud = has_risky_lines(game)
        self.ignores = cache(self._ignores)

    def _ignores(self, key: str) -> bool:
        """Whether nothing that happens can depend on a key. `visited` marks alone would swamp a plain map."""
        is_line = key.startswith(f"{keys.HUD}:")
        return (
            key in self._unread
            or key.startswith(_KEPT_OTHERWISE)
            or keys.is_only_shown(key)
            or (is_line and not self._reads_hud)
        )
