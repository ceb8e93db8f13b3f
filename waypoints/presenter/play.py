"""Presents one play of a game, from its start or from a save until a restart or a load replaces it.

It routes each message from the front end to the part that handles it, and gathers their changes. The
parts are the other modules of this package.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from fsm import RunError, SourceLocation
from waypoints.core.inputs import Refused
from waypoints.core.interface_text import Words
from waypoints.core.services import RestRank
from waypoints.features.world import World
from waypoints.presenter.cards import Card
from waypoints.presenter.cutscenes import CutscenePlayer
from waypoints.presenter.dialogue import Dialogue
from waypoints.presenter.examining import Examining
from waypoints.presenter.game_menus import GameMenus
from waypoints.presenter.hints import HintSearch
from waypoints.presenter.journal_menu import open_journal
from waypoints.presenter.log_menu import open_log
from waypoints.presenter.menus import Menus
from waypoints.presenter.messages import Changes, Message
from waypoints.presenter.narration import Narrator
from waypoints.presenter.options import PlayerOptions
from waypoints.presenter.outbox import Outbox
from waypoints.presenter.panels import PanelDescriber
from waypoints.presenter.places_menu import can_jump, open_places
from waypoints.presenter.save_menus import SaveMenus
from waypoints.presenter.scene import SceneDescriber
from waypoints.presenter.session import Session
from waypoints.presenter.settings_menu import step_setting
from waypoints.presenter.sound_messages import Track
from waypoints.presenter.sounds import SoundDescriber
from waypoints.presenter.turns import Turns
from waypoints.saves.autosave import Autosaver
from waypoints.saves.capture import capture
from waypoints.saves.document import Save

_HELP_SECONDS, _HINT_SECONDS = 10, 8


class Play:
    def __init__(self, world: World, session: Session) -> None:
        self.world = world
        self._session = session
        self._device = device = session.device
        self._say = world.game.translate
        self._outbox = outbox = Outbox()
        self._menus = menus = Menus(world.game, device)
        self._narrator = narrator = Narrator(world, session, menus, outbox)
        self._scene = SceneDescriber(world, outbox)
        self._sounds = SoundDescriber(world, outbox)
        self._dialogue = Dialogue(world)
        self._cutscenes = CutscenePlayer(world, outbox)
        self._options = PlayerOptions(world, menus, device, narrator.notify, narrator.show_item)
        self._turns = Turns(world, self._options, narrator.notify)
        self._hints = HintSearch(world, session.new_worker(), is_turn_based=device.is_turn_based)
        self._autosaver = self._saves = None
        if session.saves:
            self._autosaver = Autosaver(world, session.saves, narrator.tell_of_a_save, session.new_worker())
            self._saves = SaveMenus(menus, session.saves, self._autosaver, session.load)
        self._game_menus = GameMenus(world, session, menus, self._saves, self._obey)
        watchers = narrator, self._dialogue, self._scene, self._sounds, self._cutscenes, self._turns
        self._subscriptions = [
            world.board.at_rest(self._scene.collect_changes, rank=RestRank.PRESENTER, observes_only=True),
            *(world.trace.watch(part.note) for part in watchers),
        ]
        self._heading: float | None = None
        self._spare_milliseconds = 0.0
        self._was_on_a_wary_page = self._is_closed = False
        # The terminal lets an opening cutscene play by itself, and that must not become the game to continue.
        self._may_autosave = not device.is_turn_based
        self._cutscene_tracks: list[Track] = []
        self._panels = PanelDescriber(
            world, device, self._options, self._dialogue, self._game_menus, self._notice
        )
        title = world.game.theme.title_screen
        self._title_music = world.game.assets.name_of(title.music) if title and title.music else ""

    def start(self, *, offer_saves: bool = False) -> None:
        if self._device.help:
            self._narrator.notify(self._say(self._device.help), seconds=_HELP_SECONDS)
        entries = self._saves.entries() if self._saves and offer_saves else []
        if self._saves and entries and self._device.is_turn_based:
            latest = self._saves.describe(entries[0])
            self._narrator.notify(self._say(Words.CAN_CONTINUE, save=latest), "hint")
        elif (
            offer_saves and (entries or self.world.game.theme.title_screen) and not self._device.is_turn_based
        ):
            self._game_menus.open_title(has_saves=bool(entries))
        (self._autosaver or self.world).start()
        self._catch_up()

    def resume(self, save: Save) -> None:
        """Raises SaveError."""
        assert self._autosaver is not None
        self._autosaver.resume(save)
        self._narrator.name_the_place(self.world.here or self.world.game.start)
        self._narrator.remind_of(self._dialogue.pick_up())
        self._catch_up()

    def save_to_go_on_from(self) -> Save | None:
        """None if play has yet to begin."""
        self._finish_moves()
        if self._autosaver:  # The new play's autosaves can then follow on from this one's.
            self._autosave(at_once=True)
            self._autosaver.wait_for_writes()
        return None if self._game_menus.is_at_the_title else capture(self.world, self._heading)

    def close(self) -> None:
        """Finishes any move that is under way, and saves any progress."""
        self._finish_moves()
        if self._autosaver:
            self._autosave(at_once=True)
            self._autosaver.close()
        self._hints.close()
        for subscription in self._subscriptions:
            subscription.cancel()
        self._is_closed = True

    def receive(self, message: Message) -> None:
        self._scene.is_stale |= message[0] not in ("tick", "look")
        self._attempt(partial(self._obey, message))
        if not self._is_closed and message[0] != "look":  # Loading a save closes this play.
            self._catch_up()

    def changes(self) -> Changes:
        world, outbox = self.world, self._outbox
        if self._scene.is_stale:
            self._scene.describe()
            if not self._scene.is_leaving:
                self._sounds.describe()
            self._describe_what_can_be_done()
            self._cutscene_tracks = list(self._cutscenes.tracks())
        self._dialogue.catch_up()
        outbox.state(
            tracks=[*self._dialogue.voices(), *self._cutscene_tracks, *self._describe_the_overlay()],
            title_music=self._title_music if self._game_menus.is_at_the_title else "",
            time=world.now,
            settings=dict(self._session.settings),
            is_paused=self._menus.is_open,
            panels=self._panels.describe(),
        )
        return outbox.take()

    def _finish_moves(self) -> None:
        with suppress(RunError):
            while self.world.move:
                self.world.proceed()

    def _describe_the_overlay(self) -> list[Track]:
        """Returns what is heard of it."""
        overlay = None if self.world.move else self._menus.overlay
        if isinstance(overlay, Examining):
            self._outbox.state(turned=overlay.turn)
        if not isinstance(overlay, Card):
            return []
        self._outbox.state(media_time=overlay.milliseconds)
        return list(overlay.tracks())

    def _obey(self, message: Message) -> None:
        world, narrator = self.world, self._narrator
        match message:
            case ["tick", seconds, game_time_passes]:
                self._tick(seconds, game_time_passes)
            case ["look", heading]:
                self._heading = heading
            case ["gaze", name]:
                if not self._menus.is_open:
                    self._options.gaze(name)
            case ["press", kind, name]:
                self._press(kind, name)
            case ["type" | "enter" | "turn" | "turn over" | "played out", *_]:
                if (
                    self._game_menus.current()
                    and not self._menus.is_open
                    and (overlay := self._menus.overlay)
                ):
                    self._may_autosave |= message[0] == "enter"
                    self._was_on_a_wary_page = True
                    overlay.receive(message)
            case ["aimed"]:
                self._dialogue.note_fresh_aim()
            case ["shortcut", name]:
                self._shortcut(name)
            case ["escape"] if self._options.in_hand:
                self._options.in_hand = ""
            case ["escape"]:
                self._game_menus.escape()
            case ["hold", item]:
                self._options.in_hand = item
            case ["wait", milliseconds]:
                self._may_autosave = True
                self._turns.wait_for(milliseconds)
            case ["gazing", is_gazing]:
                self._panels.is_gazing = is_gazing
            case ["faded"]:
                world.proceed()
            case ["error", text, place]:
                narrator.report(RunError(text, place and SourceLocation(*place)))
            case ["cannot arrive", text, place] if world.move:
                cause = f"Cannot go to {world.move.destination}: {text}"
                world.abandon_move(RunError(cause, place and SourceLocation(*place)))
            case ["redraw"]:
                self._outbox.forget()
                self._scene.forget()
            case ["dismiss"]:
                self._dialogue.dismiss()
                narrator.dismiss()
                self._game_menus.begin()
                self._menus.close_overlays()
            case ["catch up"]:
                self._dialogue.skip_to_latest()
            case _:
                raise ValueError(f"the presenter has no message {message!r}")

    def _tick(self, seconds: float, game_time_passes: bool) -> None:
        whole, self._spare_milliseconds = divmod(self._spare_milliseconds + seconds * 1000, 1)
        self._dialogue.count_real_time(int(whole))
        if not (self._menus.is_open or self.world.move):
            self._attempt(partial(self._pass_time, int(whole), game_time_passes=game_time_passes))
            if not self.world.move:
                self._narrator.tick(seconds)
                if isinstance(card := self._menus.overlay, Card):
                    card.pass_time(int(whole))

    def _pass_time(self, milliseconds: int, *, game_time_passes: bool = True) -> None:
        while milliseconds > 0 and not self.world.move:
            milliseconds -= self._dialogue.step(milliseconds, game_time_passes=game_time_passes)
            if self._dialogue.subtitles.waiting:
                self._offer_choices()  # If they are new, they stop the clock at this very moment.

    def _skip_a_line(self) -> None:
        if not self.world.move and (milliseconds := self._dialogue.skip_a_line()):
            self._cutscenes.note_a_jump()
            self._pass_time(milliseconds)

    def _press(self, kind: str, name: str) -> None:
        self._may_autosave |= kind == "option"
        page, is_paced = self._game_menus.current(), not self._device.is_turn_based
        if not (page or kind or self._options.in_hand):
            self._skip_a_line()
            return
        is_allowed = kind != "option" or not is_paced or self._dialogue.may_choose()
        is_unmeant = is_paced and self._dialogue.is_double_click and not self._was_on_a_wary_page
        self._was_on_a_wary_page = bool(page and page.is_wary and not is_unmeant)
        self._dialogue.note_press()
        if page:
            self.note_covered_press()
            buttons = () if page.is_wary and is_unmeant else (*page.buttons, *page.other_buttons)
            if button := next((found for found in buttons if (kind, name) == ("button", found.name)), None):
                button.act()
        elif kind == "button" or (kind == "option" and name in ("skip", "places")):
            self._shortcut(name)
        elif (kind, name) == ("option", "wait"):
            self._turns.wait()
        elif is_allowed:
            self._options.press(kind, name)

    def note_covered_press(self) -> None:
        self._dialogue.note_covered_press()

    def _shortcut(self, name: str) -> None:
        if name == "menu":
            self._game_menus.pause()
        elif name == "log" and not self._menus.is_open:
            open_log(self.world, self._menus)
        elif name == "journal" and self.world.game.journal and not self._menus.is_open:
            open_journal(self.world, self._menus)
        elif name == "places" and can_jump(self.world) and not self._menus.is_open:
            open_places(self.world, self._menus)
        elif name == "credits":
            self._game_menus.open_credits()
        elif name == "title":
            self._game_menus.open_title(has_saves=False)
        elif name == "full screen":
            step_setting(self._session.settings, "full_screen", self._obey)
        elif name == "skip" and not self._menus.is_open:
            self._cutscenes.start_skipping()
        elif name == "reach":
            self._options.open_things_in_reach()
        elif name in ("quit", "recentre"):
            self._outbox.event(requests=[name])
        elif name == "hint" and not self._game_menus.current():
            self._hints.ask()
        elif name == "visual" and not self.world.move:
            self._narrator.notify(self._scene.swap_visuals())
        elif self._saves and not self._menus.is_open:
            self._saves.shortcut(name)

    def _catch_up(self) -> None:
        """Does what can be done only at rest: autosaves, hints, and waiting when there is no option."""
        if self._cutscenes.is_skipping and not self.world.move:
            self._attempt(self._cutscenes.go_on_skipping)
            self._dialogue.dismiss()
            self._dialogue.pick_up()
        self._autosave(at_once=self._device.is_turn_based)
        if self.world.move or self._menus.is_open:
            return
        if self._scene.is_stale and not self._device.is_turn_based:
            self._offer_choices()
        if hint := self._hints.poll():
            self._narrator.notify(hint.text, "hint", _HINT_SECONDS)
            self._turns.hinted_time = self.world.now + hint.wait
        while self._device.is_turn_based and self._turns.should_wait_unasked():
            self._attempt(partial(self._turns.wait, unasked=True))
            self._autosave(at_once=True)

    def _autosave(self, *, at_once: bool) -> None:
        if self._autosaver and (self._may_autosave or self._autosaver.has_unsaved_input):
            self._may_autosave = True
            self._autosaver.flush(self._heading, at_once=at_once)

    def _attempt(self, act: Callable[[], object]) -> None:
        try:
            with suppress(Refused):  # What was pointed at a frame ago may be gone.
                act()
        except RunError as error:
            if not self.world.here:
                raise  # The opening move failed, so there is nowhere to play on from.
            self._narrator.report(error, "failure")

    def _describe_what_can_be_done(self) -> None:
        world, options, ending = self.world, self._options, self.world.ending
        if options.in_hand and options.in_hand not in world.inventory:
            options.in_hand = ""
        self._offer_choices()
        can_skip = self._cutscenes.can_skip
        self._outbox.state(targets=(targets := options.targets()), accepts_input=not world.why_no_input())
        self._panels.refresh(targets, can_skip=can_skip, is_leaving=self._scene.is_leaving)
        if self._device.is_turn_based:
            listed = [(name, label) for name, label, _ in options.everything()]
            listed += [("skip", self._say(Words.SKIP))] * can_skip
            self._outbox.state(options=listed + [("wait", self._say(Words.WAIT))] * self._turns.can_wait)
        if not self._scene.is_leaving:
            if ending or world.move:
                self._dialogue.subtitles.drop_those_read()
            self._outbox.state(ending=(ending.text, ending.win) if ending else None)

    def _offer_choices(self) -> None:
        if not self.world.move:
            if self._device.is_turn_based:
                self._dialogue.dismiss()  # Every line has been printed, so there is none to wait for.
            choices = [(name, label) for name, label, _ in self._options.choices()]
            self._narrator.remind_of(self._dialogue.offer(choices))

    def _notice(self) -> tuple[str, bool]:
        return (self._say(Words.THINKING), False) if self._hints.is_thinking else self._narrator.notice
