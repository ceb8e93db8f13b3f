"""The title, pause and ending menus."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from waypoints.core.interface_text import Words
from waypoints.features.world import World
from waypoints.presenter.menus import Menus, Option, Page
from waypoints.presenter.save_menus import SaveMenus
from waypoints.presenter.session import Session
from waypoints.presenter.settings_menu import setting_buttons


class MenuActions(NamedTuple):
    list_things_in_reach: Callable[[], object]
    ask_for_a_hint: Callable[[], object]
    request: Callable[[str], object]
    """Of the front end."""
    notify: Callable[[str], object]


class GameMenus:
    def __init__(
        self, world: World, session: Session, menus: Menus, saves: SaveMenus | None, actions: MenuActions
    ) -> None:
        self._world = world
        self._say = world.game.translate
        self._session = session
        self._menus = menus
        self._saves = saves
        self._actions = actions

    def current(self) -> Page | None:
        """What covers the game: a menu, or else a note, or else the ending."""
        if page := self._menus.top() or (None if self._world.move else self._menus.note()):
            return page
        if (ending := self._world.ending) is None:
            return None
        restart = self._session.restart
        again = [self._menus.button("restart", Words.RESTART, restart)] if restart else []
        return Page(
            self._say(Words.WON if ending.win else Words.LOST),
            ending.text,
            [*again, *self._load(), *self._quit()],
        )

    def escape(self) -> None:
        """Back one step, or from the game into the pause menu."""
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
        world, device, menus, actions = self._world, self._session.device, self._menus, self._actions
        buttons = [menus.button("resume", Words.RESUME, menus.close)]
        if world.interactables or world.shown:
            buttons.append(menus.button("reach", Words.IN_REACH, menus.close, actions.list_things_in_reach))
        if world.game.gives_hints and not world.ending:
            buttons.append(menus.button("hint", Words.HINT, menus.close, actions.ask_for_a_hint))
        if device.is_headset:
            buttons.append(
                menus.button("recentre", Words.RECENTRE, menus.close, partial(actions.request, "recentre"))
            )
        if self._saves and not world.ending:
            buttons.append(menus.button("save", Words.SAVE, self._saves.open_save_menu))
        buttons += self._load()
        if not device.is_turn_based:  # Every setting is about pictures, sound or pointing.
            buttons.append(menus.button("settings", Words.SETTINGS, partial(menus.open, self._settings)))
        if restart := self._session.restart:
            sure = Page(
                "",
                self._say(Words.SURE),
                [menus.back_button(), menus.button("restart", Words.RESTART, restart)],
            )
            buttons.append(menus.button("sure", Words.RESTART, partial(menus.open, lambda: sure)))
        return Page(self._say(Words.PAUSED), world.game.title, [*buttons, *self._quit()])

    def _settings(self) -> Page:
        buttons = setting_buttons(
            self._session.settings, self._world.game, self._session.device, self._actions.notify
        )
        return Page(self._say(Words.SETTINGS), "", [*buttons, self._menus.back_button()])

    def _load(self) -> list[Option]:
        return [self._menus.button("load", Words.LOAD, self._saves.open_load_menu)] if self._saves else []

    def _quit(self) -> list[Option]:
        return (
            [self._menus.button("quit", Words.QUIT, partial(self._actions.request, "quit"))]
            if self._session.restart
            else []
        )
