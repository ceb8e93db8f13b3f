"""Builds the title screen, the credits, and the pause and ending menus. Picks the page that is shown."""

from collections.abc import Callable
from functools import partial

from waypoints.core.interface_text import Words
from waypoints.core.languages import UNKNOWN, own_name
from waypoints.features.speech.memory import LOG
from waypoints.features.world import World
from waypoints.presenter.journal_menu import open_journal
from waypoints.presenter.log_menu import open_log
from waypoints.presenter.menus import Menus, Option, Page
from waypoints.presenter.messages import Message
from waypoints.presenter.places_menu import can_jump, open_places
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
        self._has_title = False

    @property
    def is_at_the_title(self) -> bool:
        """Whether play has yet to begin. Other menus may be open over the title."""
        return self._has_title and self._menus.is_open

    def current(self) -> Page | None:
        """The page that covers the game, if any: a menu, or else an overlay, or else the ending."""
        if page := self._menus.top() or self._overlay():
            is_over_the_title = self.is_at_the_title and self._world.game.theme.title_screen
            return (
                page._replace(extras=page.extras | {"is_over_the_title": True}) if is_over_the_title else page
            )
        if (ending := self._world.ending) is None:
            return None
        title = self._say(Words.WON if ending.win else Words.LOST)
        return Page(title, ending.text, [*self._restart(), *self._load(), *self._credits(), *self._quit()])

    def escape(self) -> None:
        """Goes back one menu, closes an overlay, or opens the pause menu."""
        if page := self._menus.top():
            if page.buttons[0].name not in ("continue", "start"):  # There is nothing behind the title.
                self._menus.back()
        elif self._overlay():
            self._menus.close_overlay()
        else:
            self.pause()

    def pause(self) -> None:
        if not self._menus.is_open:
            self._menus.open(self._pause)

    def open_title(self, *, has_saves: bool) -> None:
        """Opens the title screen. A game without one gets a plain menu that offers to continue."""
        game, button, is_a_web_page = self._world.game, self._menus.button, self._session.device.is_a_web_page
        is_wanted = bool(game.theme.title_screen) or is_a_web_page
        buttons = [button("start", Words.START, self.begin)]
        if self._saves and has_saves:
            continuing = button("continue", Words.CONTINUE, self._saves.load_the_latest)
            buttons = [continuing, button("resume", Words.NEW_GAME, self.begin), *self._load()]
        elif is_a_web_page:
            buttons += self._load()  # The load menu is where a save is imported.
        buttons += [*self._settings_button(), *self._language(), *self._credits()] * is_wanted + self._quit()
        page = Page(game.title, game.theme.title_text, buttons, extras={"look": "title"} if is_wanted else {})
        self._has_title = True
        self._menus.open(lambda: page)

    def open_credits(self) -> None:
        content = [
            row
            for heading, names in self._world.game.theme.credits
            for row in (("heading", heading), ("text", "\n".join(names)))
        ]
        page = Page(self._say(Words.CREDITS), "", [self._menus.back_button()], extras={"content": content})
        self._menus.open(lambda: page)

    def begin(self) -> None:
        """Closes the title, and any other menu."""
        self._has_title = False
        self._menus.close()

    def _overlay(self) -> Page | None:
        if self._world.move or not (overlay := self._menus.overlay):
            return None
        if (page := overlay.page()) is None:
            self._menus.close_overlay()
        return page

    def _pause(self) -> Page:
        world, device, menus = self._world, self._session.device, self._menus
        buttons = [menus.button("resume", Words.RESUME, menus.close)]
        if world.interactables or world.shown:
            buttons.append(self._shortcut("reach", Words.IN_REACH))
        if world.game.journal:
            buttons.append(menus.button("journal", Words.JOURNAL, partial(open_journal, world, menus)))
        if can_jump(world):
            buttons.append(menus.button("places", Words.PLACES, partial(open_places, world, menus)))
        if world.game.gives_hints and not world.ending:
            buttons.append(self._shortcut("hint", Words.HINT))
        if LOG.get(world.store):
            buttons.append(menus.button("log", Words.LOG, partial(open_log, world, menus)))
        if device.is_headset:
            buttons.append(self._shortcut("recentre", Words.RECENTRE))
        if self._saves and not world.ending:
            buttons.append(menus.button("save", Words.SAVE, self._saves.open_save_menu))
        buttons += [*self._load(), *self._settings_button(), *self._language(), *self._credits()]
        if self._session.restart:
            buttons.append(menus.button("sure", Words.RESTART, partial(menus.open, self._confirm_restart)))
        return Page(self._say(Words.PAUSED), world.game.title, [*buttons, *self._quit()])

    def _confirm_restart(self) -> Page:
        return Page("", self._say(Words.SURE), [self._menus.back_button(), *self._restart()])

    def _settings(self) -> Page:
        buttons = setting_buttons(self._session, self._world.game, self._send)
        return Page(self._say(Words.SETTINGS), "", [*buttons, self._menus.back_button()])

    def _settings_button(self) -> list[Option]:
        button = self._menus.button("settings", Words.SETTINGS, partial(self._menus.open, self._settings))
        # Every setting is about pictures, sound or pointing.
        return [] if self._session.device.is_turn_based else [button]

    def _language(self) -> list[Option]:
        if (
            not (self._session.switch_language and self._world.game.languages.available[1:])
            or self._world.ending
        ):
            return []
        return [self._menus.button("language", Words.LANGUAGE, self._open_languages)]

    def _open_languages(self) -> None:
        switch, languages = self._session.switch_language, self._world.game.languages
        assert switch is not None
        buttons = []
        for code in languages.available:
            name = self._say(Words.ORIGINAL_LANGUAGE) if code == UNKNOWN else own_name(code)
            buttons.append(
                Option(
                    f"language {code}", "\u2713 " * (code == languages.shown) + name, partial(switch, code)
                )
            )
        page = Page(self._say(Words.LANGUAGE), "", [*buttons, self._menus.back_button()])
        self._menus.open(lambda: page)

    def _credits(self) -> list[Option]:
        return [self._menus.button("credits", Words.CREDITS, self.open_credits)] * bool(
            self._world.game.theme.credits
        )

    def _load(self) -> list[Option]:
        return [self._menus.button("load", Words.LOAD, self._saves.open_load_menu)] if self._saves else []

    def _restart(self) -> list[Option]:
        restart = self._session.restart
        return [self._menus.button("restart", Words.RESTART, restart)] if restart else []

    def _quit(self) -> list[Option]:
        can_quit = self._session.restart and not self._session.device.is_a_web_page
        return [self._shortcut("quit", Words.QUIT)] if can_quit else []

    def _shortcut(self, name: str, words: Words) -> Option:
        return self._menus.button(name, words, self._menus.close, partial(self._send, ["shortcut", name]))
