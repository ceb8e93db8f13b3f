"""Joins the parts of one studio, and keeps the game, its files for the page and its problems in step."""

from contextlib import suppress
from pathlib import Path
from threading import Timer

from fsm import LoadError, Problem, Problems, RunError, SourceLocation
from waypoints.core.loading.plugins import Trust
from waypoints.features.game import Game
from waypoints.tools.check import check_everything
from waypoints.tools.studio.edits.forms import Editor
from waypoints.tools.studio.forms.shapes import Json
from waypoints.tools.studio.media import LiveFiles, manifest_of
from waypoints.tools.studio.playing import Playing
from waypoints.tools.studio.proving import ProofRun
from waypoints.tools.studio.workspace import Workspace

# The slow checks are delayed, so that an edit shows at once and a run of edits is checked only once.
_SECONDS_BEFORE_CHECKING = 1.0


class Studio:
    def __init__(self, folder: Path, scratch: Path, *, trust: Trust = False, seed: int = 0) -> None:
        self.workspace = Workspace(folder, trust)
        self.editor = Editor(self.workspace)
        self.files = LiveFiles(scratch)
        self.proof: ProofRun | None = None
        self.notice = (0, "")
        """The latest notice for the author, after a serial number by which the page sees that it is new."""
        self._checked: tuple[Game, list[Problem]] | None = None
        self._checking: Timer | None = None
        self._damaged: list[Problem] = []
        game = self.workspace.game
        self.manifest = self._manifest_of(game) or manifest_of(
            game := self.workspace.empty_game(), self.files
        )
        self.playing = Playing(game, seed)
        self.workspace.on_load = self._adopt
        self._check_soon(self.workspace.game)

    @property
    def is_checked(self) -> bool:
        return self._checked is not None and self._checked[0] is self.workspace.game

    @property
    def problems(self) -> list[Problem]:
        """What `waypoints check` says. Until its slow part has run, that part is left out."""
        if errors := self.workspace.errors or self._damaged:
            return errors
        return self._checked[1] if self._checked and self.is_checked else list(self.workspace.game.warnings)

    def close(self) -> None:
        if self._checking:
            self._checking.cancel()
        if self.proof:
            self.proof.stop()
        self.playing.presenter.close()

    def _adopt(self, game: Game) -> None:
        if manifest := self._manifest_of(game):
            self.manifest = manifest
            if lost := self.playing.reload(game):
                self.notice = self.notice[0] + 1, lost
        self._check_soon(game)

    def _manifest_of(self, game: Game) -> Json:
        self._damaged = []
        try:
            return manifest_of(game, self.files)
        except (RunError, OSError) as error:
            place = getattr(error, "place", None) or SourceLocation(
                str(game.folder / self.workspace.game_file)
            )
            self._damaged = [Problem(place, getattr(error, "message", str(error)))]
            return None

    def _check_soon(self, game: Game) -> None:
        def check() -> None:
            found: list[Problem] = []
            try:
                with suppress(OSError):  # A file has gone, so the game is about to be loaded again.
                    check_everything(game, problems := Problems())
                    found = list(problems)
            except LoadError as error:
                found = error.problems
            if game is self.workspace.game:
                self._checked = game, found

        if self._checking:
            self._checking.cancel()
        self._checking = Timer(_SECONDS_BEFORE_CHECKING, check)
        self._checking.daemon = True
        self._checking.start()
