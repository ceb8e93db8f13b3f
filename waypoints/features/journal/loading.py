"""Declares and loads the entries of the journal: clues and objectives."""

from dataclasses import dataclass
from typing import Annotated

from blackboard import Slot
from fsm import Label, Model, Prose, SourceLocation
from fsm.expressions.interpolation import compile_label
from fsm.scope import reference
from fsm.source.scalars import Named
from waypoints.core.assets import to_image
from waypoints.core.game import BaseGame, Table
from waypoints.core.loading.loader import Loader, Warnings, attempt, label_of, unmentioned

ENTRY = "clue or objective"
KNOWN = Slot[bool]("known", bool, (ENTRY,), reset="journal", reads_are_known=True)
COMPLETED = Slot[bool]("completed", bool, ("objective",), reset="journal", reads_are_known=True)

ClueName = Annotated[str, reference("clue")]


class ObjectiveSpec(Model):
    noun = "an objective"
    shorthand = "text"

    text: Prose | None = None
    """What the journal says. The default is made from its name."""
    known: bool = False
    """Whether it is in the journal from the start."""


class ClueSpec(Model):
    noun = "a clue"
    shorthand = "text"

    text: Prose | None = None
    """What the journal says."""
    label: Prose | None = None
    """The clue's heading in the journal, which hints use too. The default is made from its name."""
    picture: Prose | None = None
    """A picture to show with the text."""
    known: bool = False
    """Whether it is in the journal from the start."""


class JournalKeys(Model):
    objectives: Named[ObjectiveSpec] = {}
    """The tasks that the journal can list, each under its name."""
    clues: Named[ClueSpec] = {}
    """The facts that the player can learn and keep in the journal, each under its name."""


@dataclass(frozen=True, slots=True)
class JournalEntry:
    label: Label
    text: Label
    picture: str
    is_objective: bool
    place: SourceLocation


JOURNAL = Table[JournalEntry]()


class JournalLoader(Loader):
    def declare(self) -> None:
        objectives, clues = self.draft.game.objectives, self.draft.game.clues
        for kind, specs in (("objective", objectives), ("clue", clues)):
            self.draft.declare(kind, specs)
            self.draft.declare(ENTRY, specs)
            self.draft.initial |= {KNOWN.key(name): True for name, spec in specs.items() if spec.known}
        for name in (name for name in clues if name in objectives):
            self.problems.error(name.place, f"An objective is called '{name}' too. Rename one.")

    def build(self) -> None:
        draft, scope, entries = self.draft, self.scope, JOURNAL.of(self.draft)
        for name, objective in draft.game.objectives.items():
            label = label_of(objective.text, name, scope, "text")
            entries[str(name)] = JournalEntry(label, Label(), "", True, name.place)
        for name, clue in draft.game.clues.items():
            text = compile_label(clue.text, scope, "text") if clue.text else Label()
            picture = attempt(to_image, clue.picture, scope)
            file = draft.assets.name_of(picture) if picture else ""
            entries[str(name)] = JournalEntry(
                label_of(clue.label, name, scope), text, file, False, name.place
            )

    def check(self, game: BaseGame) -> Warnings:
        specs = self.draft.game.objectives | self.draft.game.clues
        unknown = [name for name, spec in specs.items() if not spec.known]
        yield from unmentioned(game, unknown, "learned", "No 'learn' action puts '{}' in the journal.")
        yield from unmentioned(
            game, self.draft.game.objectives, "completed", "No action completes the objective '{}'."
        )
