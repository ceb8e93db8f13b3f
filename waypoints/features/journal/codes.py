"""A *code* is anything that the player must know and then put in: a keypad's digits, or a riddle's answer.

Making one of its *steps* while one of its clues is not in the journal is a *guess*. The engine accepts a
guess like any other input, but no proof or hint relies on one.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from fsm import SourceLocation
from fsm.chart import STATE
from fsm.scope import Mention
from waypoints.core.game import BaseGame, Table
from waypoints.core.inputs import Input
from waypoints.core.loading.loader import Loader
from waypoints.core.names import scene_of
from waypoints.core.world import BaseWorld
from waypoints.features.journal.loading import KNOWN
from waypoints.features.machines.loading import MACHINES


class CodeStep(NamedTuple):
    input: Input
    machine: str = ""
    state: str = ""
    """The input is a step of the code only while that machine is in this state."""
    home: str = ""
    """If given, the input is a step only on this waypoint or in this scene."""

    def applies_at(self, waypoint: str) -> bool:
        return self.home in ("", scene_of(waypoint), waypoint)


class Code(NamedTuple):
    owner: str
    """The name of its object or its machine."""
    clues: tuple[str, ...]
    steps: tuple[CodeStep, ...]
    place: SourceLocation


CODES = Table[Code]()
"""The codes, by the address of their owner."""


def add_code(loader: Loader, address: str, code: Code) -> None:
    CODES.of(loader.draft)[address] = code
    loader.scope.mentions.extend(Mention("tested", KNOWN.key(clue), code.place) for clue in code.clues)


class CodeLoader(Loader):
    """Finds the codes that are machines: those with a state that has an `answer`."""

    def finish(self) -> None:
        for name, machine in MACHINES.of(self.draft).items():
            steps = tuple(
                CodeStep(answer, name, state, machine.home if answer.verb == "choose" else "")
                for state, answers in machine.answers.items()
                for answer in answers
            )
            if steps:
                add_code(self, f"machine/{name}", Code(name, machine.clues, steps, machine.chart.place))
            elif machine.clues and not self.problems.failed:
                self.problems.error(
                    machine.chart.place, "A machine with 'clues' needs a state with an 'answer'."
                )


class CodesWithClues:
    """Looks up a game's codes by their steps. A code that names no clue is taken to be known."""

    def __init__(self, game: BaseGame) -> None:
        self.by_input = defaultdict[Input, list[tuple[Code, CodeStep]]](list)
        for code in (code for code in CODES.of(game).values() if code.clues):
            for step in code.steps:
                self.by_input[step.input].append((code, step))

    def worked_by(self, input: Input, world: BaseWorld, at: str) -> Iterator[Code]:
        """The codes that the input would be a step of, if it were made now at that waypoint."""
        for code, step in self.by_input.get(input, ()):
            active = (STATE.get(world.store, step.machine) or "").split() if step.machine else [""]
            if step.state in active and step.applies_at(at):
                yield code

    def is_a_guess(self, input: Input, world: BaseWorld) -> bool:
        clues = (clue for code in self.worked_by(input, world, world.here) for clue in code.clues)
        return not all(KNOWN.get(world.store, clue) for clue in clues)
