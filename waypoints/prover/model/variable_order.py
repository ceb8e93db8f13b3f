"""Chooses where a new key goes in the BDDs' variable order.

The order changes no answer, but a poor one makes the BDDs huge. A key should lie close to the keys that it
depends on, since every level between them has to carry its value.
"""

from collections.abc import Iterator, Sequence

from blackboard import Value
from fsm.types import VARIABLES
from waypoints.features.movement.waypoint import LINKS
from waypoints.features.objects.game_object import PROPERTIES
from waypoints.prover.model.bdd import BddManager
from waypoints.prover.model.timers import OWN

_MAX_MOVED_OVER_A_LEVEL = 3


class VariableOrder:
    def __init__(self, bdds: BddManager) -> None:
        self._bdds = bdds
        self._numbers: set[str] = set()
        self._moved_to_top: list[str] = []

    def note(self, key: str, value: Value) -> bool:
        """Returns whether the key holds a number or text. Those are often global, so they go last."""
        if type(value) is not bool and (VARIABLES.owns(key) or PROPERTIES.owns(key)):
            self._numbers.add(key)
        return key in self._numbers

    def is_anchor(self, key: str) -> bool:
        """Whether new keys should be put next to this one: it varies, and belongs to one part of the game."""
        is_shared = key in self._numbers or key.startswith((VARIABLES.key(""), OWN))
        return self._bdds.varies(key) and not is_shared

    def place(
        self, writes: Sequence[tuple[str, Value]], beside: str | None
    ) -> Iterator[tuple[str, Value, str | None]]:
        """Yields each write with the key to put it above, or None for the top.

        The caller must add each value to the BDDs before it takes the next write.
        """
        # What changes along with a shared counter goes near it, since the sum must be carried between them.
        counter = next((key for key, _ in writes if key in self._numbers), None)
        links = [key for key, _ in writes if LINKS.owns(key) and not self._bdds.varies(key)]
        # The keys of the rooms behind a door would go among those of the room that unlocks it, so a long game
        # would nest ever deeper. They move to the top instead, unless too many have already moved past this
        # level.
        passing_over = (self._bdds.is_above(key, beside) for key in self._moved_to_top) if beside else ()
        moves_to_top = links and beside and not counter and sum(passing_over) < _MAX_MOVED_OVER_A_LEVEL
        beside = counter or (None if moves_to_top else beside)
        for key, value in sorted(writes, key=lambda write: write[0] in links):
            yield key, value, beside
            beside = key if self.is_anchor(key) and not counter else beside
        self._moved_to_top += filter(self._bdds.varies, links[:1] if moves_to_top else ())
