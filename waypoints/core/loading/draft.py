"""A draft is a game while it is being loaded. The features' loaders share it and fill it in."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from blackboard import Value
from fsm import Node, Problems, Scope, SourceLocation, Text, fold
from fsm.scope import Reference
from fsm.source.scalars import to_name
from fsm.templates import Template
from waypoints.core.assets import AssetFolder
from waypoints.core.extensions import Extensions
from waypoints.core.languages import Languages
from waypoints.core.loading.game_folder import read_inside, yaml_files
from waypoints.core.names import GameNames


class Trial(NamedTuple):
    """How an editor loads a game, to learn what an edit would do before it is written."""

    unsaved: Mapping[Path, str | None] = {}
    """Texts that stand in for YAML files. None is for a file that is to be deleted."""
    references: list[Reference] | None = None
    """If this is a list, every reference in the game is added to it."""


class Draft:
    def __init__(self, folder: Path, extensions: Extensions, problems: Problems, trial: Trial) -> None:
        self.folder = folder
        self.unsaved = trial.unsaved
        self.extensions = extensions
        self.problems = problems
        self.assets = AssetFolder(folder)
        self.names = GameNames()
        self.scope = Scope(
            self.names,
            extensions.actions,
            extensions.functions,
            problems,
            references=trial.references,
            host=self,
        )
        self.languages: Languages
        """Set once `game.yaml` has been read."""
        self.game: Any = None
        """What `game.yaml` says. It is an instance of every model in `extensions.keys["game"]`."""
        self.scenes: dict[str, Any] = {}
        """What each scene's file says, by the scene's name."""
        self.start = ""
        self.initial: dict[str, Value] = {}
        self.tables: defaultdict[Any, dict[str, Any]] = defaultdict(dict)
        self.places: dict[str, SourceLocation] = {}
        self.loaders: dict[type, Any] = {}
        self.compile_jobs: list[Callable[[Scope], object]] = []
        """Each job compiles the rules of one machine, trigger or object, and must be safe to run twice."""

    def files_in(self, subfolder: str) -> Iterator[tuple[str, Node | None]]:
        """Reads each YAML file of a subfolder. Yields its name and its contents, or None if unreadable."""
        files = yaml_files(self.folder, subfolder, self.problems)
        files |= {
            fold(path.stem): path
            for path in self.unsaved
            if fold(path.parent.name) == subfolder and path.parent != self.folder
        }
        for name, path in sorted(files.items()):
            if self.unsaved.get(path, "") is None:
                continue
            with self.problems.at(SourceLocation(str(path))):
                to_name(Text(path.stem, SourceLocation(str(path))))
            yield name, read_inside(self.folder, path, self.problems, self.unsaved.get(path))

    def read_templates(self, subfolder: str, templates: dict[str, Template | None]) -> None:
        for name, node in self.files_in(subfolder):
            templates[name] = None if node is None else Template.written(node, self.problems)

    def declare(self, kind: str, names: Iterable[str]) -> None:
        for name in names:
            self.names.declare(kind, str(name))
