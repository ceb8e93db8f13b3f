"""Where a new key goes among the others. It changes no answer, but a poor order makes the diagrams huge.

What depends on a key should lie close to it, or every level between must remember it.
"""

from collections.abc import Iterator, Sequence

from blackboard import Value
from fsm.types import VARIABLES
from waypoints.features.movement.waypoint import LINKS
from waypoints.features.objects.game_object import PROPERTIES
from waypoints.prover.model.bdd import BddSpace
from waypoints.prover.model.timers import OWN

_MOST_LEAPS = 3


class VariableOrder:
    def __init__(self, space: BddSpace) -> None:
        self._space = space
        self._numbers: set[str] = set()
        self._leaps: list[str] = []

    def note(self, key: str, value: Value) -> bool:
        """Returns whether it is a number or text. Those are often shared by a whole game, and go last."""
        if type(value) is not bool and (VARIABLES.owns(key) or PROPERTIES.owns(key)):
            self._numbers.add(key)
        return key in self._numbers

    def is_a_landmark(self, key: str) -> bool:
        is_shared = key in self._numbers or key.startswith((VARIABLES.key(""), OWN))
        return self._space.varies(key) and not is_shared

    def place(
        self, writes: Sequence[tuple[str, Value]], beside: str | None
    ) -> Iterator[tuple[str, Value, str | None]]:
        """Each write with the key to put it above, or None for the top. Admit each before taking the next."""
        # What changes along with a shared counter goes near it, since the sum must be carried between them.
        counter = next((key for key, _ in writes if key in self._numbers), None)
        links = [key for key, _ in writes if LINKS.owns(key) and not self._space.varies(key)]
        # The part of the map behind a door would go inside the part that holds its key, and a long game would
        # nest ever deeper. So it leaps to the top, unless too many leaps would then pass over one level.
        passing_over = (self._space.is_above(key, beside) for key in self._leaps) if beside else ()
        leaps = links and beside and not counter and sum(passing_over) < _MOST_LEAPS
        beside = counter or (None if leaps else beside)
        for key, value in sorted(writes, key=lambda write: write[0] in links):
            yield key, value, beside
            beside = key if self.is_a_landmark(key) and not counter else beside
        self._leaps += filter(self._space.varies, links[:1] if leaps else ())
