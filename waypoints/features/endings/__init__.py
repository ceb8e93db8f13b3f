"""Endings are the ways that a game can finish. Each has a text, and is a win or a loss.

The feature is small, so this one file holds its keys, its loader and the action `end`.
"""

from dataclasses import dataclass
from typing import Annotated

from fsm import Arguments, Model, Prose, SourceLocation
from fsm.scope import reference
from fsm.source.scalars import Named
from waypoints.core.extensions import Extensions
from waypoints.core.game import BaseGame, Table
from waypoints.core.loading.loader import Loader, Warnings, label_of, unmentioned
from waypoints.core.progress import ENDING
from waypoints.core.records import Changed
from waypoints.core.world import Run


def register(extensions: Extensions) -> None:
    extensions.keys["game"].append(EndingKeys)
    extensions.loaders.append(EndingLoader)
    extensions.actions.add(
        "end", End, "End the game at once with that ending. Nothing more runs, and the player can do no more."
    )(end)


class EndingSpec(Model):
    noun = "an ending"
    shorthand = "text"

    text: Prose | None = None
    """The text that is shown at the end. It may have expressions in braces."""
    win: bool = True
    """Whether this ending counts as winning."""


class EndingKeys(Model):
    endings: Named[EndingSpec] = {}
    """The ways that the game can end, each under its name."""


@dataclass(frozen=True, slots=True)
class Ending:
    name: str
    text: str
    """A `Label` in the game's table. `World.ending` gives a copy with the braces filled in."""
    win: bool
    place: SourceLocation


ENDINGS = Table[Ending]()


class EndingLoader(Loader):
    def declare(self) -> None:
        self.draft.declare("ending", self.draft.game.endings)

    def build(self) -> None:
        for name, spec in self.draft.game.endings.items():
            text = label_of(spec.text, name, self.scope, "ending")
            ENDINGS.of(self.draft)[str(name)] = Ending(str(name), text, spec.win, name.place)

    def check(self, game: BaseGame) -> Warnings:
        return unmentioned(
            game, self.draft.game.endings, "reached", "No 'end' action leads to the ending '{}'."
        )


class End(Arguments):
    shorthand = "ending"

    ending: Annotated[str, reference("ending", role="reached")]


def end(run: Run, end: End) -> None:
    ENDING.set(run.store, to=end.ending)
    run.board.trace.add(Changed("ending", end.ending))
    run.board.halt()
