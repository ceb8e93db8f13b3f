"""Slices a game: leaves out of the model the rules and the keys that cannot affect the verdict.

A machine or a trigger is *sliced out* if it cannot fail and nothing else depends on it. Otherwise a remark at
each waypoint would make the model remember every way of walking the map.

A key is *set aside* if its slot is cosmetic, or if it is a flag that no expression reads. If a rule is then
seen to read such a key, the proof stops with an error and gives no verdict.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import cache

from blackboard import Value
from blackboard.clock import NOW, SERIAL, timer_key
from blackboard.store import COSMETIC_PREFIX
from fsm import Arguments
from fsm.actions import Actions
from fsm.analysis import may_loop_at_once
from fsm.built_in_actions import Set
from fsm.context import DRAWS
from fsm.expressions.interpolation import Phrase
from fsm.expressions.terms import Expression
from fsm.source.schema import Model
from fsm.types import VARIABLES, Variable
from waypoints.features.game import Game
from waypoints.features.journal.codes import CodesWithClues
from waypoints.features.machines.loading import MACHINES
from waypoints.features.presentation.text import has_fallible_lines
from waypoints.features.triggers.loading import TRIGGERS
from waypoints.prover.budget import Budget
from waypoints.prover.model.abstract_numbers import LARGEST_STEP, Precision
from waypoints.prover.model.abstract_texts import TextPrecision
from waypoints.prover.model.timers import LABEL, TimerSite

_TIME_KEYS = (NOW.key(), SERIAL.key(), DRAWS.key())


class UnprovableRead(BaseException):
    """A rule has read a key that the model does not hold.

    It is not an Exception, so that the engine cannot mistake it for a rule's failure.
    """

    def __init__(self, key: str) -> None:
        self.key = key
        self.is_the_clock = key in _TIME_KEYS or key.startswith(timer_key(""))


def leaving_out(game: Game, owners: Collection[str]) -> Game:
    """Returns the game without these owners, given as addresses such as `machine/hall/clock`."""
    machines = {name: found for name, found in game.machines.items() if f"machine/{name}" not in owners}
    triggers = {name: found for name, found in game.triggers.items() if f"trigger/{name}" not in owners}
    return game.replacing(MACHINES, machines).replacing(TRIGGERS, triggers)


def mentioned(game: Game, role: str, without: Collection[str] = ()) -> set[str]:
    """The names that the game's rules use in this role, except in the rules of the owners in `without`."""
    return {found.name for found in game.mentions_as(role) if found.origin not in without}


class SlicedGame:
    """A game as the prover sees it, with the settings that all the models of one proof share."""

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
        self.drops_dead_keys = True
        """Whether a chapter's states may leave out the keys that play no further part."""
        self.codes = CodesWithClues(game)
        self.can_be_lost = any(not ending.win for ending in game.endings.values())
        self.pausable = set[TimerSite]()
        """The timers that have been seen to be paused."""
        self.values_seen = Counter[str]()
        """How many values each number or text has taken, to name the cause if the search gives up."""
        self.keys_by_chapter = Counter[str]()
        """How many keys each chapter of the latest model has, for the same purpose."""
        properties = [found for thing in game.objects.values() for found in thing.properties.values()]
        self.variables: dict[str, Variable] = {
            found.key: found for found in (*game.names.all("variable").values(), *properties)
        }
        self._tested = mentioned(game, "tested", sliced_out)
        self.precision = Precision(
            self.variables.values(),
            origin or game.initial,
            self._tested,
            TextPrecision(game, self.variables.values()),
        )
        self.ignores = cache(self._ignores)

    def _ignores(self, key: str) -> bool:
        """Whether a key, or a folder of keys, is set aside. `visited` flags alone would swamp a plain map."""
        if key in _TIME_KEYS or key.startswith((timer_key(""), LABEL, COSMETIC_PREFIX)):
            return True
        extensions = self.game.extensions
        slot, is_flag = extensions.slot_of(key), isinstance(self.game.initial.get(key, True), bool)
        is_unread = slot is not None and slot.reads_are_known and is_flag and key not in self._tested
        return is_unread and not extensions.logic_from  # A plug-in can read anything.


def find_irrelevant_rules(game: Game) -> set[str]:
    """Returns the addresses of the machines and triggers that can be sliced out."""
    if game.extensions.logic_from or has_fallible_lines(game):
        return set()
    sets = {owner: found for owner, found in _harmless(game) if found is not None}
    while True:
        tested = mentioned(game, "tested", sets)
        needed = {f"machine/{name}" for name in mentioned(game, "state tested", sets)}
        needed |= {f"trigger/{name}" for name in mentioned(game, "run")}
        kept = {owner: found for owner, found in sets.items() if owner not in needed and not found & tested}
        if len(kept) == len(sets):
            return set(kept)
        sets = kept


def _harmless(game: Game) -> Iterator[tuple[str, set[str] | None]]:
    """Yields each owner with the variables that it sets, or None if it can do more than that, or fail."""
    for name, machine in game.machines.items():
        chart = machine.chart
        if not machine.matters_in_reach and not may_loop_at_once(chart):
            transitions = list(chart.transitions())
            lists = [branch.do for found in transitions for branch in found.branches]
            lists += [edges for state in chart.states.values() for edges in (state.do, state.exit)]
            yield f"machine/{name}", _variables_set([g for found in transitions for g in found.guards], lists)
    for name, trigger in game.triggers.items():
        yield f"trigger/{name}", _variables_set(list(trigger.reaction.guards), [trigger.reaction.do])


def _variables_set(guards: list[Expression], lists: list[Actions]) -> set[str] | None:
    actions = [action for edges in lists for action in _actions(edges)]
    if any(guard.may_fail for guard in guards) or not all(map(_is_harmless, actions)):
        return None
    return {action.assignment.variable.key for action in actions if isinstance(action, Set)}


def _actions(edges: Actions) -> Iterator[Model]:
    for action in (edge.arguments for edge in edges):
        yield action
        for block in action.nested() if isinstance(action, Arguments) else ():
            yield from _actions(block)


def _is_harmless(action: Model) -> bool:
    if isinstance(action, Set):
        variable, value, operand = action.assignment
        given = operand or value
        if not VARIABLES.owns(variable.key) or variable.type.python is str or given.may_fail:
            return False
        return not given.inputs and abs(given(None)) <= LARGEST_STEP  # type: ignore[arg-type]
    return (
        not _may_fail(action)
        and isinstance(action, Arguments)
        and (action.is_cosmetic or action.only_controls)
    )


def _may_fail(value: object) -> bool:
    """Whether a field holds an expression that can fail. An action's lists of actions are not looked into."""
    if isinstance(value, Model):
        return any(_may_fail(field) for _, field in value)
    if isinstance(value, tuple):
        return any(map(_may_fail, value))
    return isinstance(value, Expression | Phrase) and value.may_fail
