"""Reads playthrough files, and checks the names in them before anything is played."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import Field

from fsm import Many, Model, Node, Problem, Problems, Raw, SourceLocation, fold
from fsm.scope import Reference
from fsm.source.problems import suggest
from fsm.source.schema import validate
from waypoints.core.loading.game_folder import read_inside, yaml_files
from waypoints.core.names import scene_of
from waypoints.features.game import Game
from waypoints.tools.playthroughs.expectations import ProofOptions
from waypoints.tools.playthroughs.steps import Screenshot, Step, all_steps, compile_step


class PlaythroughSpec(Model):
    noun = "a playthrough"
    shorthand = "steps"

    seed: int = 0
    """A number that decides how `random` falls. The same seed always gives the same play."""
    rolls: Many[Annotated[int, Field(ge=0)]] = ()
    """The branch that each `random` takes, in order and counted from 0. When these run out, the
    seed decides.
    """
    prove: ProofOptions = Field(default_factory=ProofOptions)
    """The options with which `expect: {stuck: false}` is judged."""
    steps: Many[Raw]
    """The list of steps to play."""


class ScriptedStep:
    """What a bare name means depends on where the player stands, so a step is compiled for a scene."""

    def __init__(self, node: Node, game: Game) -> None:
        self.place = node.place
        self.warnings: list[Problem] = []
        self.references: list[Reference] = []
        """The references that the step made, in the scene where it last compiled."""
        self._node = node
        self._game = game
        self._by_scene: dict[str, Step | list[Problem]] = {}
        self._references: dict[str, list[Reference]] = {}

    def in_scene(self, scene: str) -> Step | list[Problem]:
        if scene not in self._by_scene:
            scope = self._game.scope(scene).but(references=self._references.setdefault(scene, []))
            with scope.problems.at(self.place):
                self._by_scene[scene] = compile_step(self._node, scope, all_steps(self._game.extensions))
            if scope.problems.failed:
                self._by_scene[scene] = list(scope.problems)
            else:
                self.warnings = list(scope.problems)
        if isinstance(self._by_scene[scene], Step):
            self.references = self._references[scene]
        return self._by_scene[scene]


@dataclass(frozen=True)
class Playthrough:
    path: Path
    seed: int
    rolls: tuple[int, ...]
    steps: tuple[ScriptedStep, ...]
    proof_options: ProofOptions


def load_playthroughs(
    game: Game, files: Sequence[Path] = (), problems: Problems | None = None
) -> list[Playthrough]:
    """Reads these files, or else all of the game's. A file may be given by its bare name.

    Raises LoadError. Pass `problems` to get the warnings.
    """
    problems = Problems() if problems is None else problems
    own = yaml_files(game.folder, "playthroughs", problems)
    playthroughs = []
    pictures: dict[str, SourceLocation] = {}
    for file in files or own.values():
        is_a_path = file.is_file() or file.parent.name not in ("", "playthroughs")
        path = file if is_a_path else own.get(fold(file.stem), file)
        if not path.is_file():
            hint = suggest(fold(file.stem), own)
            problems.error(SourceLocation(str(file)), f"There is no such playthrough.{hint}")
            continue
        node = read_inside(game.folder, path, problems)
        scope = game.scope().but(problems=problems)
        if node is not None and (spec := validate(PlaythroughSpec, node, problems, scope)):
            steps = tuple(ScriptedStep(step, game) for step in spec.steps)
            if not steps:
                problems.error(node.place, "This playthrough has no steps.")
            _check(steps, game, pictures, problems)
            playthroughs.append(Playthrough(path, spec.seed, spec.rolls, steps, spec.prove))
    problems.raise_errors()
    return playthroughs


def _check(
    steps: Sequence[ScriptedStep], game: Game, pictures: dict[str, SourceLocation], problems: Problems
) -> None:
    """Reports each step that compiles in no scene, with its errors from the scene where it has fewest."""
    likely = scene_of(game.start)
    for step in steps:
        failures = []
        for scene in (likely, *game.scenes):
            if isinstance(result := step.in_scene(scene), Step):
                likely = scene
                for warning in step.warnings:
                    problems.warn(warning.place, warning.message)
                if isinstance(result.arguments, Screenshot):
                    first = pictures.setdefault(fold(result.arguments.name), step.place)
                    if first != step.place:
                        problems.warn(step.place, f"This picture replaces its namesake from {first}.")
                break
            failures.append(result)
        else:
            for problem in min(failures, key=len):
                problems.error(problem.place, problem.message)
