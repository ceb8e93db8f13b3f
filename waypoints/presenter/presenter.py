"""The object that a front end talks to: it takes messages, and gives back changes.

It passes both on to the current `Play`, and replaces that when the player starts again or loads a save.
"""

from collections.abc import Callable
from concurrent.futures import Executor
from typing import Self

from fsm import LoadError, RunError
from waypoints.core.inline_executor import InlineExecutor
from waypoints.features.game import Game
from waypoints.features.world import World
from waypoints.presenter.messages import Changes, Device, Message
from waypoints.presenter.play import Play
from waypoints.presenter.session import Session
from waypoints.presenter.settings import Settings
from waypoints.saves.document import Save, SaveError
from waypoints.saves.folder import SaveFolder


class Presenter:
    def __init__(
        self,
        world: World,
        settings: Settings,
        device: Device,
        report: Callable[[RunError], object] = lambda _: None,
        *,
        saves: SaveFolder | None = None,
        new_world: Callable[[Game], World] | None = None,
        new_save_worker: Callable[[], Executor] = InlineExecutor,
        new_hint_worker: Callable[[], Executor] = InlineExecutor,
        load_in: Callable[[str], Game] | None = None,
    ) -> None:
        """Make it before the world starts, or the opening lines and sounds are missed.

        Without `new_world` the player can neither start again, load nor quit. Saves are written and hints are
        found by workers. The default worker needs no thread: it does each job at once.
        `load_in` loads the game in a language, so that the player can change it.
        """
        self.saves = saves
        self.new_world = new_world
        self._load_in = load_in
        switch_language = self._switch_language if load_in and new_world and saves else None
        self._session = Session(
            settings,
            device,
            report,
            saves,
            new_save_worker,
            new_hint_worker,
            new_world and self.restart,
            self._load,
            self.resume,
            switch_language,
        )
        self._play = Play(world, self._session)
        self._is_new_play = False

    @property
    def world(self) -> World:
        return self._play.world

    def start(self, save: Save | None = None) -> Self:
        """Starts from a save, or else from the beginning, with any title screen or offer to continue."""
        if save:
            self._play.resume(save)
        else:
            self._play.start(offer_saves=True)
        return self

    def receive(self, message: Message) -> None:
        self._play.receive(message)

    def changes(self) -> Changes:
        """Everything that has changed since the last call."""
        changes = self._play.changes()
        if self._is_new_play:
            changes["is_new_play"], self._is_new_play = True, False
        return changes

    def restart(self) -> None:
        self._switch_to(self._new_play())
        self._play.start()

    def resume(self, save: Save) -> None:
        """Raises SaveError if the save does not fit the game. The current play then goes on unharmed."""
        play = self._new_play()
        play.resume(save)
        self._switch_to(play)

    def close(self) -> None:
        self._play.close()

    def _load(self, slot: str) -> None:
        assert self.saves is not None
        self.saves.load(slot, self.resume)

    def _switch_language(self, code: str) -> None:
        """Goes on in another language, through a save that stays in memory. Raises RunError on failure."""
        assert self._load_in is not None
        assert self.saves is not None
        before, save = self.saves.game, self._play.save_to_go_on_from()
        try:
            self.saves.game = self._load_in(code)
            if save:
                self.resume(save)
            else:
                self._switch_to(self._new_play())
                self.start()
        except (LoadError, SaveError) as error:
            self.saves.game = before
            raise RunError(str(error)) from None
        try:
            self._session.settings.change("language", code)
        except OSError as error:
            self.receive(["error", f"{error.filename}: {error.strerror}", None])

    def _new_play(self) -> Play:
        assert self.new_world is not None
        return Play(self.new_world(self.saves.game if self.saves else self.world.game), self._session)

    def _switch_to(self, play: Play) -> None:
        self._play.close()
        self._play, self._is_new_play = play, True
        play.note_covered_press()
