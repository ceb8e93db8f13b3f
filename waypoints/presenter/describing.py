"""Gathers the changes of one play from the parts that know them: the scene, sounds, lines and menus."""

from waypoints.core.interface_text import Words
from waypoints.features.reporting import reported_values
from waypoints.features.world import World
from waypoints.presenter.cards import Card
from waypoints.presenter.examining import Examining
from waypoints.presenter.messages import Changes, Report
from waypoints.presenter.panels import PanelDescriber
from waypoints.presenter.parts import PlayParts
from waypoints.presenter.session import Session
from waypoints.presenter.sound_messages import Track


class Describer:
    def __init__(self, world: World, session: Session, parts: PlayParts) -> None:
        self._world = world
        self._session = session
        self._parts = parts
        self._cutscene_tracks: list[Track] = []
        self.panels = PanelDescriber(
            world, session, parts.options, parts.dialogue, parts.game_menus, self._notice
        )
        title = world.game.theme.title_screen
        self._title_music = world.game.assets.name_of(title.music) if title and title.music else ""

    def changes(self) -> Changes:
        parts = self._parts
        if parts.scene.is_stale:
            parts.scene.describe()
            if not parts.scene.is_leaving:
                parts.sounds.describe()
            self._describe_what_can_be_done()
            self._cutscene_tracks = list(parts.cutscenes.tracks())
        parts.dialogue.catch_up()
        parts.outbox.state(
            tracks=[*parts.dialogue.voices(), *self._cutscene_tracks, *self._describe_the_overlay()],
            title_music=self._title_music if parts.game_menus.is_at_the_title else "",
            time=self._world.now,
            settings=dict(self._session.settings),
            is_paused=parts.menus.is_open,
            panels=self.panels.describe(),
        )
        return parts.outbox.take()

    def offer_choices(self) -> None:
        parts = self._parts
        if not self._world.move:
            if self._session.device.is_turn_based:
                parts.dialogue.dismiss()  # Every line has been printed, so there is none to wait for.
            choices = [(name, label) for name, label, _ in parts.options.choices()]
            parts.narrator.remind_of(parts.dialogue.offer(choices))

    def _describe_the_overlay(self) -> list[Track]:
        """Sends the state of the open card or the examined item. Returns the card's sound tracks."""
        overlay, outbox = None if self._world.move else self._parts.menus.overlay, self._parts.outbox
        if isinstance(overlay, Examining):
            outbox.state(turned=overlay.turn)
        if not isinstance(overlay, Card):
            return []
        outbox.state(media_time=overlay.milliseconds)
        return list(overlay.tracks())

    def _describe_what_can_be_done(self) -> None:
        world, parts, ending = self._world, self._parts, self._world.ending
        options, outbox, say = parts.options, parts.outbox, world.game.translate
        if options.in_hand and options.in_hand not in world.inventory:
            options.in_hand = ""
        self.offer_choices()
        can_skip = parts.cutscenes.can_skip
        outbox.state(targets=(targets := options.targets()), accepts_input=not world.why_no_input())
        self.panels.refresh(targets, can_skip=can_skip, is_leaving=parts.scene.is_leaving)
        if self._session.device.is_turn_based:
            listed = [(name, label) for name, label, _ in options.everything()]
            listed += [("skip", say(Words.SKIP))] * can_skip
            outbox.state(options=listed + [("wait", say(Words.WAIT))] * parts.turns.can_wait)
        if not parts.scene.is_leaving:
            if ending or world.move:
                parts.dialogue.subtitles.drop_those_read()
            outbox.state(ending=(ending.text, ending.win) if ending else None)
            if self._session.device.is_a_web_page:
                name, win = (ending.name, ending.win) if ending else (None, None)
                report = Report(ending=name, win=win, variables=reported_values(world))
                outbox.state(report=report, language=world.game.languages.shown)

    def _notice(self) -> tuple[str, bool]:
        if self._parts.hints.is_thinking:
            return self._world.game.translate(Words.THINKING), False
        return self._parts.narrator.notice
