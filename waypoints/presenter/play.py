"""Presents one play of a game, from its start or from a save until a restart or a load replaces it.

It routes each message from the front end to the part that handles it. The parts are the other modules of
this package, and `describing.py` gathers their changes.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from fsm import RunError, SourceLocation
from waypoints.core.inputs import Refused
from waypoints.core.interface_text import Words
from waypoints.features.world import World
from waypoints.presenter.cards import Card
from waypoints.presenter.describing import Describer
from waypoints.presenter.journal_menu import open_journal
from waypoints.presenter.log_menu import open_log
from waypoints.presenter.messages import Changes, Message
from waypoints.presenter.parts import PlayParts
from waypoints.presenter.places_menu import can_jump, open_places
from waypoints.presenter.session import Session
from waypoints.presenter.settings_menu import step_setting
from waypoints.saves.capture import capture
from waypoints.saves.document import Save

_HELP_SECONDS, _HINT_SECONDS = 10, 8


class Play:
    def __init__(self, world: World, session: Session) -> None:
        self.world = world
        self._session = session
        self._device = device = session.device
        self._say = world.game.translate
        self._parts = PlayParts(world, session, self._obey)
        self._describer = Describer(world, session, self._parts)
        self._heading: float | None = None
        self._spare_milliseconds = 0.0
        self._was_on_a_wary_page = self._is_closed = False
        # The terminal lets an opening cutscene play by itself, and that must not become the game to continue.
        self._may_autosave = not device.is_turn_based

    def start(self, *, offer_saves: bool = False) -> None:
        parts = self._parts
        if self._device.help:
            parts.narrator.notify(self._say(self._device.help), seconds=_HELP_SECONDS)
        entries = parts.saves.entries() if parts.saves and offer_saves else []
        has_a_title = entries or self.world.game.theme.title_screen or self._device.is_a_web_page
        if parts.saves and entries and self._device.is_turn_based:
            latest = parts.saves.describe(entries[0])
            parts.narrator.notify(self._say(Words.CAN_CONTINUE, save=latest), "hint")
        elif offer_saves and has_a_title and not self._device.is_turn_based:
            parts.game_menus.open_title(has_saves=bool(entries))
        (parts.autosaver or self.world).start()
        while parts.game_menus.is_at_the_title and self.world.move:  # The first scene shows behind the title.
            self.world.proceed()
        self._catch_up()

    def resume(self, save: Save) -> None:
        """Raises SaveError."""
        parts = self._parts
        assert parts.autosaver is not None
        parts.autosaver.resume(save)
        parts.narrator.name_the_place(self.world.here or self.world.game.start)
        parts.narrator.remind_of(parts.dialogue.pick_up())
        self._catch_up()

    def save_to_go_on_from(self) -> Save | None:
        """Captures a save for another play to go on from. Returns None at the title screen."""
        parts = self._parts
        self._finish_moves()
        if parts.autosaver:  # Autosave now, so that the new play's autosaves extend this branch.
            self._autosave(at_once=True)
            parts.autosaver.wait_for_writes()
        return None if parts.game_menus.is_at_the_title else capture(self.world, self._heading)

    def close(self) -> None:
        """Finishes any move that is under way, and saves any progress."""
        self._finish_moves()
        self._autosave(at_once=True)
        self._parts.close()
        self._is_closed = True

    def receive(self, message: Message) -> None:
        self._parts.scene.is_stale |= message[0] not in ("tick", "look")
        self._attempt(partial(self._obey, message))
        if not self._is_closed and message[0] != "look":  # Loading a save closes this play.
            self._catch_up()

    def changes(self) -> Changes:
        return self._describer.changes()

    def _finish_moves(self) -> None:
        with suppress(RunError):
            while self.world.move:
                self.world.proceed()

    def _obey(self, message: Message) -> None:
        parts = self._parts
        world, narrator = self.world, parts.narrator
        match message:
            case ["tick", seconds, game_time_passes]:
                self._tick(seconds, game_time_passes)
            case ["look", heading]:
                self._heading = heading
            case ["gaze", name]:
                if not parts.menus.is_open:
                    parts.options.gaze(name)
            case ["press", kind, name]:
                self._press(kind, name)
            case ["type" | "enter" | "turn" | "turn over" | "played out", *_]:
                if (
                    parts.game_menus.current()
                    and not parts.menus.is_open
                    and (overlay := parts.menus.overlay)
                ):
                    self._may_autosave |= message[0] == "enter"
                    self._was_on_a_wary_page = True
                    overlay.receive(message)
            case ["aimed"]:
                parts.dialogue.note_fresh_aim()
            case ["shortcut", name]:
                self._shortcut(name)
            case ["escape"] if parts.options.in_hand:
                parts.options.in_hand = ""
            case ["escape"]:
                parts.game_menus.escape()
            case ["hold", item]:
                parts.options.in_hand = item
            case ["wait", milliseconds]:
                self._may_autosave = True
                parts.turns.wait_for(milliseconds)
            case ["gazing", is_gazing]:
                self._describer.panels.is_gazing = is_gazing
            case ["headset", is_on]:
                self._session.device = self._session.device._replace(has_two_eyes=is_on, is_headset=is_on)
                if is_on:
                    narrator.notify(self._say(Words.HELP_IN_A_HEADSET), seconds=_HELP_SECONDS)
            case ["unattended"]:
                self._finish_moves()
                self._autosave(at_once=True)
                if not world.ending:
                    parts.game_menus.pause()
            case ["import", text] if parts.exchange:
                parts.exchange.load(text)
            case ["faded"]:
                world.proceed()
            case ["error", text, place]:
                narrator.report(RunError(text, place and SourceLocation(*place)))
            case ["cannot arrive", text, place] if world.move:
                cause = f"Cannot go to {world.move.destination}: {text}"
                world.abandon_move(RunError(cause, place and SourceLocation(*place)))
            case ["redraw"]:
                parts.outbox.forget()
                parts.scene.forget()
            case ["dismiss"]:
                parts.dialogue.dismiss()
                narrator.dismiss()
                parts.game_menus.begin()
                parts.menus.close_overlays()
            case ["catch up"]:
                parts.dialogue.skip_to_latest()
            case _:
                raise ValueError(f"the presenter has no message {message!r}")

    def _tick(self, seconds: float, game_time_passes: bool) -> None:
        parts = self._parts
        whole, self._spare_milliseconds = divmod(self._spare_milliseconds + seconds * 1000, 1)
        parts.dialogue.count_real_time(int(whole))
        if not (parts.menus.is_open or self.world.move):
            self._attempt(partial(self._pass_time, int(whole), game_time_passes=game_time_passes))
            if not self.world.move:
                parts.narrator.tick(seconds)
                if isinstance(card := parts.menus.overlay, Card):
                    card.pass_time(int(whole))

    def _pass_time(self, milliseconds: int, *, game_time_passes: bool = True) -> None:
        while milliseconds > 0 and not self.world.move:
            milliseconds -= self._parts.dialogue.step(milliseconds, game_time_passes=game_time_passes)
            if self._parts.dialogue.subtitles.waiting:
                self._describer.offer_choices()  # New choices must stop the clock at this very moment.

    def _skip_a_line(self) -> None:
        if not self.world.move and (milliseconds := self._parts.dialogue.skip_a_line()):
            self._parts.cutscenes.note_a_jump()
            self._pass_time(milliseconds)

    def _press(self, kind: str, name: str) -> None:
        parts = self._parts
        self._may_autosave |= kind == "option"
        page, is_paced = parts.game_menus.current(), not self._device.is_turn_based
        if not (page or kind or parts.options.in_hand):
            self._skip_a_line()
            return
        is_allowed = kind != "option" or not is_paced or parts.dialogue.may_choose()
        is_unmeant = is_paced and parts.dialogue.is_double_click and not self._was_on_a_wary_page
        self._was_on_a_wary_page = bool(page and page.is_wary and not is_unmeant)
        parts.dialogue.note_press()
        if page:
            self.note_covered_press()
            buttons = () if page.is_wary and is_unmeant else (*page.buttons, *page.other_buttons)
            if button := next((found for found in buttons if (kind, name) == ("button", found.name)), None):
                button.act()
        elif kind == "button" or (kind == "option" and name in ("skip", "places")):
            self._shortcut(name)
        elif (kind, name) == ("option", "wait"):
            parts.turns.wait()
        elif is_allowed:
            parts.options.press(kind, name)

    def note_covered_press(self) -> None:
        self._parts.dialogue.note_covered_press()

    def _shortcut(self, name: str) -> None:
        parts = self._parts
        if name == "menu":
            parts.game_menus.pause()
        elif name == "log" and not parts.menus.is_open:
            open_log(self.world, parts.menus)
        elif name == "journal" and self.world.game.journal and not parts.menus.is_open:
            open_journal(self.world, parts.menus)
        elif name == "places" and can_jump(self.world) and not parts.menus.is_open:
            open_places(self.world, parts.menus)
        elif name == "credits":
            parts.game_menus.open_credits()
        elif name == "title":
            parts.game_menus.open_title(has_saves=False)
        elif name == "full screen":
            step_setting(self._session.settings, "full_screen", self._obey)
        elif name == "skip" and not parts.menus.is_open:
            parts.cutscenes.start_skipping()
        elif name == "reach":
            parts.options.open_things_in_reach()
        elif name in ("quit", "recentre"):
            parts.outbox.event(requests=[name])
        elif name == "hint" and not parts.game_menus.current():
            parts.hints.ask()
        elif name == "visual" and not self.world.move:
            parts.narrator.notify(parts.scene.swap_visuals())
        elif parts.saves and not parts.menus.is_open:
            parts.saves.shortcut(name)

    def _catch_up(self) -> None:
        """Does what can be done only at rest: autosaves, hints, and waiting when there is no option."""
        parts = self._parts
        if parts.cutscenes.is_skipping and not self.world.move:
            self._attempt(parts.cutscenes.go_on_skipping)
            parts.dialogue.dismiss()
            parts.dialogue.pick_up()
        is_at_risk = self._device.is_a_web_page and parts.autosaver and parts.autosaver.has_unsaved_input
        self._autosave(at_once=self._device.is_turn_based or bool(is_at_risk))
        if self.world.move or parts.menus.is_open:
            return
        if parts.scene.is_stale and not self._device.is_turn_based:
            self._describer.offer_choices()
        if hint := parts.hints.poll():
            parts.narrator.notify(hint.text, "hint", _HINT_SECONDS)
            parts.turns.hinted_time = self.world.now + hint.wait
        while self._device.is_turn_based and parts.turns.should_wait_unasked():
            self._attempt(partial(parts.turns.wait, unasked=True))
            self._autosave(at_once=True)

    def _autosave(self, *, at_once: bool) -> None:
        parts = self._parts
        if parts.autosaver and (self._may_autosave or parts.autosaver.has_unsaved_input):
            self._may_autosave = True
            parts.autosaver.flush(self._heading, at_once=at_once)

    def _attempt(self, act: Callable[[], object]) -> None:
        try:
            with suppress(Refused):  # What was pointed at a frame ago may be gone.
                act()
        except RunError as error:
            if not self.world.here:
                raise  # The opening move failed, so there is nowhere to play on from.
            self._parts.narrator.report(error, "failure")
