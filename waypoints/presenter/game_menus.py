"""Builds the title, pause and ending menus, and decides which page covers the game."""

from collections.abc import Callable
from functools import partial

from waypoints.core.interface_text import Words
from waypoints.features.speech.memory import LOG
from waypoints.features.world import World
from waypoints.presenter.log_menu import open_log
from waypoints.presenter.menus import Menus, Option, Page
from waypoints.presenter.messages import Message
from waypoints.presenter.save_menus import SaveMenus
from waypoints.presenter.session import Session
from waypoints.presenter.settings_menu import setting_buttons


class GameMenus:
    def __init__(
        self,
        world: World,
        session: Session,
        menus: Menus,
        saves: SaveMenus | None,
        send: Callable[[Message], object],
    ) -> None:
        """A button that acts on the game does so with `send`, as a front end would."""
        self._world = world
        self._say = world.game.translate
        self._session = session
        self._menus = menus
        self._saves = saves
        self._send = send

    def current(self) -> Page | None:
        """The page that covers the game, if any: a menu, or else a note, or else the ending."""
        if page := self._menus.top() or (None if self._world.move else self._menus.note()):
            return page
        if (ending := self._world.ending) is None:
            return None
        title = self._say(Words.WON if ending.win else Words.LOST)
        return Page(title, ending.text, [*self._restart(), *self._load(), *self._quit()])

    def escape(self) -> None:
        """Goes back one menu, closes a note, or opens the pause menu."""
        if page := self._menus.top():
            if page.buttons[0].name != "continue":  # There is nothing behind the title.
                self._menus.back()
        elif note := self._menus.note():
            note.buttons[0].act()
        else:
            self.pause()

    def pause(self) -> None:
        if not self._menus.is_open:
            self._menus.open(self._pause)

    def open_title(self, saves: SaveMenus) -> None:
        button = self._menus.button
        first = (
            button("continue", Words.CONTINUE, saves.load_the_latest),
            button("resume", Words.NEW_GAME, self._menus.close),
        )
        self._menus.open(lambda: Page(self._world.game.title, "", [*first, *self._load(), *self._quit()]))

    def _pause(self) -> Page:
        world, device, menus = self._world, self._session.device, self._menus
        buttons = [menus.button("resume", Words.RESUME, menus.close)]
        if world.interactables or world.shown:
            buttons.append(self._shortcut("reach", Words.IN_REACH))
        if world.game.gives_hints and not world.ending:
            buttons.append(self._shortcut("hint", Words.HINT))
        if LOG.get(world.store):
            buttons.append(menus.button("log", Words.LOG, partial(open_log, world, menus)))
        if device.is_headset:
            buttons.append(self._shortcut("recentre", Words.RECENTRE))
        if self._saves and not world.ending:
            buttons.append(menus.button("save", Words.SAVE, self._saves.open_save_menu))
        buttons += self._load()
        if not device.is_turn_based:  # Every setting is about pictures, sound or pointing.
            buttons.append(menus.button("settings", Words.SETTINGS, partial(menus.open, self._settings)))
        if self._session.restart:
            buttons.append(menus.button("sure", Words.RESTART, partial(menus.open, self._confirm_restart)))
        return Page(self._say(Words.PAUSED), world.game.title, [*buttons, *self._quit()])

    def _confirm_restart(self) -> Page:
        return Page("", self._say(Words.SURE), [self._menus.back_button(), *self._restart()])

    def _settings(self) -> Page:
        buttons = setting_buttons(self._session, self._world.game, self._send)
        return Page(self._say(Words.SETTINGS), "", [*buttons, self._menus.back_button()])

    def _load(self) -> list[Option]:
        return [self._menus.button("load", Words.LOAD, self._saves.open_load_menu)] if self._saves else []

    def _restart(self) -> list[Option]:
        restart = self._session.restart
        return [self._menus.button("restart", Words.RESTART, restart)] if restart else []

    def _quit(self) -> list[Option]:
        return [self._shortcut("quit", Words.QUIT)] if self._session.restart else []

    def _shortcut(self, name: str, words: Words) -> Option:
        return self._menus.button(name, words, self._menus.close, partial(self._send, ["shortcut", name]))
