"""Holds a game's YAML files and the game that was last loaded from them. Every change goes through here."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from fsm import LoadError, Problem, Problems, RunError, SourceLocation, fold
from fsm.scope import Reference
from fsm.source.reader import MAX_BYTES
from waypoints.core.atomic_write import write_file
from waypoints.core.confinement import LEADS_OUTSIDE, real
from waypoints.core.loading.draft import Trial
from waypoints.core.loading.game_folder import SUBFOLDERS, entries, game_files, yaml_files
from waypoints.core.loading.pipeline import load_with
from waypoints.core.loading.plugins import Trust
from waypoints.features.built_in import built_in_extensions
from waypoints.features.game import Game
from waypoints.features.world import World
from waypoints.tools.studio.history import Change, Contents, History, line_before_edit
from waypoints.tools.studio.things import Thing
from waypoints.tools.studio.yaml_text.data import CannotEdit, Data, value_at, with_value
from waypoints.tools.studio.yaml_text.parsing import Document
from waypoints.tools.studio.yaml_text.patching import patched

Texts = Mapping[str, str | None]
"""Each file's text, or None for a file that is to be deleted."""

parsed = lru_cache(maxsize=2048)(Document)


class WouldBreak(CannotEdit):
    """The edit would add these mistakes to the game."""

    def __init__(self, problems: list[Problem]) -> None:
        super().__init__(problems[0].message)
        self.problems = problems


class Workspace:
    def __init__(self, folder: Path, trust: Trust) -> None:
        self.folder = real(folder)
        self.history = History()
        self.revision = 0
        """It goes up whenever a file or the game changes."""
        self.on_load: Callable[[Game], object] = lambda _: None
        self._trust = trust
        self.texts = self._read_texts()
        game, self.errors = self.try_loading({})
        self.game = game or self.empty_game()
        """While the files have `errors`, this is the last game that loaded without any."""
        # Trust is asked for only once, so an edit cannot bring in a plug-in that the author has not allowed.
        self._trust = trust is True or self.game.has_plugins

    @property
    def game_file(self) -> str:
        return next((file for file in self.texts if "/" not in file), "game.yaml")

    def file_in(self, subfolder: str, name: str) -> str:
        """The file that has this name, or else the one that would."""
        if path := yaml_files(self.folder, subfolder, Problems()).get(fold(name)):
            return path.relative_to(self.folder).as_posix()
        folder = next((it.name for it in entries(self.folder) if fold(it.name) == subfolder), subfolder)
        return f"{folder}/{name}.yaml"

    def file_of(self, place: SourceLocation) -> str | None:
        """None for a place in a built-in file."""
        path = Path(place.file)
        return path.relative_to(self.folder).as_posix() if path.is_relative_to(self.folder) else None

    def document(self, file: str) -> Document:
        if file not in self.texts:
            raise CannotEdit(f"{file} is gone, or is not UTF-8 text.")
        return parsed(self.texts[file])

    def written(self, thing: Thing) -> Data | None:
        return value_at(self.document(thing.file).data, thing.path)

    def things(self) -> Iterator[Thing]:
        for file in (it for it in self.texts if "/" not in it or fold(it).startswith("scenes/")):
            data: Data = ""
            with suppress(CannotEdit):
                data = self.document(file).data
            yield from Thing(file).with_all_inside(data)

    def refresh(self, *, reload: bool = False) -> None:
        """Takes in what other programs have written. `reload` is for a change to a file that is not YAML."""
        if (texts := self._read_texts()) != self.texts or reload:
            self.texts = texts
            self._adopt(*self.try_loading({}))

    def try_loading(
        self, texts: Texts, references: list[Reference] | None = None
    ) -> tuple[Game | None, list[Problem]]:
        """The game as it would be with these texts, or else its errors."""
        trial = Trial({self.folder / file: text for file, text in texts.items()}, references)
        try:
            game = load_with(built_in_extensions(), Game, self.folder, self._trust, (), trial)
            World(game).start()  # A game that cannot start is broken too.
        except LoadError as error:
            return None, [problem for problem in error.problems if not problem.is_warning]
        except RunError as error:
            return None, [
                Problem(error.place or SourceLocation(str(self.folder / self.game_file)), error.message)
            ]
        except (OSError, ValueError) as error:  # A file may vanish as it is read.
            return None, [
                Problem(
                    SourceLocation(str(self.folder / self.game_file)), f"The game cannot be read: {error}"
                )
            ]
        return game, []

    def with_values(self, values: Mapping[Thing, Data | None]) -> dict[str, str]:
        """The new texts of the files, with each thing set to its value, or deleted if that is None."""
        data = {thing.file: self.document(thing.file).data for thing in values}
        for thing, value in values.items():
            data[thing.file] = with_value(data[thing.file], thing.path, value)
            if value is None and not value_at(data[thing.file], thing.path[:-1]):
                data[thing.file] = with_value(data[thing.file], thing.path[:-1], None)
        return {file: patched(self.document(file), new) for file, new in data.items()}

    def change(
        self, description: str, texts: Texts, *, may_break: bool = False, assets: Contents | None = None
    ) -> None:
        """Writes the texts, as one step to undo. Raises WouldBreak if the game would gain a mistake."""
        texts = {file: text for file, text in texts.items() if text != self.texts.get(file)}
        if not texts:
            return
        before = {file: self.texts[file].encode() if file in self.texts else None for file in texts}
        game, errors = self.try_loading(texts)
        if not may_break and (new := _new_among(errors, self.errors)):
            raise WouldBreak([self._as_written_now(it, texts) for it in new])
        after = {file: None if text is None else text.encode() for file, text in texts.items()}
        self._write(Change(description, before, after))
        self.history.add(
            Change(description, before | dict.fromkeys(assets or ()), {**after, **(assets or {})})
        )
        expected = {file: text for file, text in {**self.texts, **texts}.items() if text is not None}
        self.texts = self._read_texts()
        self._adopt(*((game, errors) if self.texts == expected else self.try_loading({})))

    def undo(self) -> None:
        self._move_in_history(self.history.done, self.history.undone)

    def redo(self) -> None:
        self._move_in_history(self.history.undone, self.history.done)

    def path_of(self, file: str) -> Path:
        """The file's path. Raises CannotEdit if it leads outside the game's folder, even through a link."""
        if not real(path := self.folder / file).is_relative_to(self.folder):
            raise CannotEdit(f"{file}: {LEADS_OUTSIDE}")
        return path

    def _as_written_now(self, problem: Problem, refused: Texts) -> Problem:
        """A refused edit is not written, so the problem's line is found in the text as it stands."""
        file = self.file_of(problem.place) or ""
        if not (text := refused.get(file)) or file not in self.texts:
            return problem
        line = line_before_edit(self.texts[file], text, problem.place.line)
        return problem._replace(place=problem.place._replace(line=line))

    def _move_in_history(self, source: list[Change], target: list[Change]) -> None:
        if source:
            change = source[-1].reversed()
            now = self._contents(change.after)
            self._write(done := Change(change.description, now, change.applied_to(now)))
            source.pop()
            target.append(done)
            self.refresh()

    def _contents(self, files: Contents) -> Contents:
        return {file: path.read_bytes() if (path := self.path_of(file)).exists() else None for file in files}

    def _write(self, change: Change) -> None:
        """If one file cannot be written, the others are put back."""
        for file, contents in self._contents(change.before).items():
            if contents != change.before[file]:
                raise CannotEdit(f"{file} has just been changed in another editor, so it was left alone.")
        written = []
        try:
            for file in sorted(change.after, key=lambda file: change.after[file] is None):
                self._put(file, change.after[file])
                written.append(file)
        except OSError:
            for file in written:
                self._put(file, change.before[file])
            raise

    def _put(self, file: str, contents: bytes | None) -> None:
        if contents is None:
            self.path_of(file).unlink(missing_ok=True)
        else:
            write_file(self.path_of(file), contents)

    def _adopt(self, game: Game | None, errors: list[Problem]) -> None:
        self.revision += 1
        self.errors = errors
        if game:
            self.game = game
            self.on_load(game)

    def _read_texts(self) -> dict[str, str]:
        """A file that cannot be read is left out. Loading says why."""
        paths = [
            *game_files(self.folder)[:1],
            *(path for it in SUBFOLDERS for path in yaml_files(self.folder, it, Problems()).values()),
        ]
        texts = {}
        for file in (path.relative_to(self.folder).as_posix() for path in paths):
            with suppress(OSError, UnicodeDecodeError, CannotEdit):
                if (path := self.path_of(file)).is_file() and path.stat().st_size <= MAX_BYTES:
                    texts[file] = path.read_bytes().decode()
        return texts

    def empty_game(self) -> Game:
        """Stands in for a game that has mistakes when the studio opens, so that they can be mended in it."""
        files = (path for it in SUBFOLDERS for path in yaml_files(self.folder, it, Problems()).values())
        unsaved: dict[Path, str | None] = dict.fromkeys(files)
        unsaved[game_files(self.folder)[0]] = "start: nowhere/here"
        unsaved[self.folder / self.file_in("scenes", "nowhere")] = "sky: black\nwaypoints: {here: }"
        return load_with(built_in_extensions(), Game, self.folder, False, (), Trial(unsaved))


def _new_among(errors: list[Problem], known: list[Problem]) -> list[Problem]:
    """The errors that are not `known`. Line numbers are ignored, since an edit moves the lines below it."""
    counts = Counter((it.place.file, it.message) for it in errors)
    counts.subtract((it.place.file, it.message) for it in known)
    return [it for it in errors if counts[it.place.file, it.message] > 0]
