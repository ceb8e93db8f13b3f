"""The inputs `enter`, which tries a code on a lock, and `turn`, which sets a dial."""

from collections.abc import Iterable

from blackboard.board import Task
from fsm import Model, Prose
from fsm.names import bare_name
from waypoints.core.fields import ObjectName
from waypoints.core.interface_text import Words
from waypoints.core.world import WorldVerb
from waypoints.features.clicking.interactables import Interactables
from waypoints.features.objects.definitions import OBJECTS
from waypoints.features.objects.lifecycle import Lifecycle
from waypoints.features.puzzles.kinds import Puzzle


class EnterStep(Model):
    on: ObjectName
    code: Prose


class TurnStep(Model):
    dial: ObjectName
    to: Prose


class Enter(WorldVerb):
    def candidates(self) -> Iterable[tuple[str, ...]]:
        """A right entry and a wrong entry for each lock. Any other entry acts just like the wrong one."""
        for name in Interactables.of(self.world).candidates():
            if puzzle := self._puzzle(name):
                yield from ((name, entry) for entry in puzzle.entries())

    def resolve(self, *arguments: str) -> tuple[str, ...]:
        name, typed = arguments
        puzzle = self._puzzle(name)
        return name, (puzzle and puzzle.spelling(typed)) or typed

    def tests(self, name: str, entry: str) -> list[Task]:
        return [*Interactables.of(self.world).tests(name), (self.why_not, name, entry)]

    def why_not(self, name: str, entry: str) -> str:
        if (puzzle := self._puzzle(name)) is None:
            return f"it is no {'dial' if self.name == 'turn' else 'keypad, combination or password'}"
        if puzzle.spelling(entry) is None:
            return f"it takes {puzzle.what_it_takes()}"
        return "it is solved already" if Lifecycle.of(self.world).objects[name]["solved"] else ""

    def make(self, name: str, entry: str) -> None:
        thing = Interactables.of(self.world).act_on(name)
        assert isinstance(thing.kind, Puzzle)
        thing.kind.take(thing, entry)

    def offered(self) -> Iterable[tuple[str, ...]]:
        """Offers nothing, since a list of entries would give the code away."""
        return ()

    def hint(self, name: str, entry: str) -> str:
        puzzle, thing = self._puzzle(name), Interactables.of(self.world).label_with_owner(name)
        assert puzzle is not None
        if not puzzle.right:
            return self.translate(
                Words.TURN_TO, thing=thing, mark=puzzle.shown_symbols[puzzle.symbols.index(entry)]
            )
        return self.translate(Words.ENTER_ON if entry == puzzle.right else Words.ENTER_WRONGLY, thing=thing)

    def describe(self, name: str, entry: str) -> str:
        return f"enter '{entry}' on {name}"

    def doing(self, name: str, entry: str) -> str:
        is_wrong = (puzzle := self._puzzle(name)) and entry != puzzle.right
        return f"entering {'any wrong code' if is_wrong else repr(entry)} on {bare_name(name)}"

    def alternatives(self, *_: str) -> tuple[str, Iterable[str]]:
        return "In reach", filter(self._puzzle, Interactables.of(self.world).names())

    def _puzzle(self, name: str) -> Puzzle | None:
        kind = OBJECTS.of(self.world.game)[name].kind
        return kind if isinstance(kind, Puzzle) and kind.verb == self.name else None


class Turn(Enter):
    def describe(self, name: str, entry: str) -> str:
        return f"turn {name} to '{entry}'"

    def doing(self, name: str, entry: str) -> str:
        return f"turning {bare_name(name)} to '{entry}'"
