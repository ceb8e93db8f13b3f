"""Lists each puzzle that has a right answer as a code, and warns of puzzles that nobody can work."""

from waypoints.core.game import BaseGame
from waypoints.core.inputs import Input
from waypoints.core.loading.loader import Loader, Warnings
from waypoints.features.clicking.loading import ClickLoader
from waypoints.features.journal.codes import Code, CodeStep, add_code
from waypoints.features.objects.definitions import OBJECTS
from waypoints.features.puzzles.kinds import Puzzle


class PuzzleLoader(Loader):
    def finish(self) -> None:
        things = OBJECTS.of(self.draft).values()
        self._puzzles = [(thing, thing.kind) for thing in things if isinstance(thing.kind, Puzzle)]
        for thing, puzzle in self._puzzles:
            if puzzle.right:
                step = CodeStep(Input(puzzle.verb, (thing.name, puzzle.right)))
                add_code(
                    self,
                    f"object/{thing.name}",
                    Code(thing.name, puzzle.clues, (step,), thing.spec.written_at),
                )

    def check(self, game: BaseGame) -> Warnings:
        clicks = (
            {mention.name: mention.place for mention in game.mentions_as("heard")} if self._puzzles else {}
        )
        for thing, puzzle in self._puzzles:
            if thing.name not in ClickLoader.of(self.draft).enabled:
                cure = "Add it to an 'enables' list."
                yield (
                    thing.spec.written_at,
                    f"Nothing enables '{thing.name}', so it can never be worked. {cure}",
                )
            elif not puzzle.right and (place := clicks.get(f"{thing.name}.clicked")):
                yield (
                    place,
                    f"A press on '{thing.name}' opens its panel, and is no click. Hear 'turned' instead.",
                )
