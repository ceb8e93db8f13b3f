"""Exports a save as a file, and imports one, where the player cannot reach the folder of saves."""

from collections.abc import Callable

from waypoints.core.interface_text import Words
from waypoints.features.world import World
from waypoints.presenter.menus import Menus, Option, Page
from waypoints.presenter.outbox import Outbox
from waypoints.presenter.session import Session
from waypoints.saves.capture import capture
from waypoints.saves.document import SaveError, parse_save
from waypoints.saves.folder import IMPORTED


class SaveExchange:
    def __init__(self, world: World, session: Session, menus: Menus, outbox: Outbox) -> None:
        self._world = world
        self._session = session
        self._menus = menus
        self._outbox = outbox

    def export_button(self) -> list[Option]:
        return self._button("export", Words.EXPORT, self._export)

    def import_button(self) -> list[Option]:
        return self._button("import", Words.IMPORT, lambda: self._outbox.event(requests=["import"]))

    def load(self, text: str) -> None:
        """Goes on from an imported save, and keeps it in a slot. If the save is refused, a menu says why."""
        assert self._session.saves is not None
        try:
            self._session.resume(save := parse_save(text))
            self._session.saves.write(IMPORTED, save)
        except SaveError as error:
            self._complain(f"Cannot load that file: {error}.")

    def _button(self, name: str, words: Words, act: Callable[[], object]) -> list[Option]:
        """There is no such button in a headset, which cannot show the browser's file dialogs."""
        return [] if self._session.device.is_headset else [self._menus.button(name, words, act)]

    def _export(self) -> None:
        try:
            while self._world.move:
                self._world.proceed()
            save = capture(self._world)
            name = f"{self._world.game.id or 'game'}-{save.saved_at.astimezone():%Y-%m-%d-%H%M%S}.json"
            self._outbox.event(export=(name, save.text()))
        except SaveError as error:
            self._complain(f"Cannot save: {error}.")

    def _complain(self, text: str) -> None:
        page = Page("", text, [self._menus.back_button()])
        self._menus.open(lambda: page)
