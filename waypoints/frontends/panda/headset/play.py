"""The headset: a tracked head and two hands, turned into a ray, presses and turns."""

from collections.abc import Callable

from panda3d import core as p3d

from fsm import RunError
from waypoints.core.interface_text import Words
from waypoints.engine.world import World
from waypoints.frontends.panda.camera_rig import TrackedRig
from waypoints.frontends.panda.display import Display
from waypoints.frontends.panda.front_end import FrontEnd
from waypoints.frontends.panda.headset import NoHeadset
from waypoints.frontends.panda.headset.controllers import HANDS, Hand
from waypoints.frontends.panda.headset.session import Lost, Session, Tracking
from waypoints.frontends.panda.picking import Ray, Target
from waypoints.frontends.panda.settings import Settings
from waypoints.game.definitions import Game
from waypoints.saves.folder import SaveFolder

_HOVER_TICK, _PRESS_TICK = 0.25, 0.7
# A controller that is out of sight for a moment must not hand the game over to wherever the player is gazing.
_SECONDS_BEFORE_GAZING = 2.0


class Headset(FrontEnd):
    help = Words.HELP_IN_A_HEADSET

    def __init__(
        self,
        session: Session,
        display: Display,
        new_world: Callable[[Game], World],
        settings: Settings,
        log: Callable[[RunError], object],
        slots: SaveFolder,
    ) -> None:
        self.session = session
        self.rig = TrackedRig()
        self.pointing = HANDS[0]
        """The hand whose ray counts: the last to pull its trigger, of those that are there."""
        self._was_attended = False
        self._seated: bool | None = None
        self._seconds_without_hands = 0.0
        self._felt: Target | None = None
        super().__init__(display, new_world, settings, log, slots)

    def play(self) -> None:
        try:
            super().play()
        except Lost:
            raise NoHeadset(
                "The OpenXR session was lost. Your progress is kept: play again to continue."
            ) from None

    def frame(self) -> None:
        with self.session.frame() as tracking:
            elapsed, is_attended = self._elapsed(), self.session.is_attended
            if self._was_attended and not is_attended and not self.player.sheets.menu:
                self.player.sheets.press("pause")
            self._was_attended = is_attended
            if tracking:
                self._follow(tracking, elapsed)
            for event in self._window.get_input_device(0).get_button_events().events:
                if event.type == p3d.ButtonEvent.T_down:
                    self._key(event.button.name)
            self._obey_the_menu()
            if tracking:
                self._point(tracking.hands)
        self.running = self.running and not self.session.is_over

    def _rig(self) -> TrackedRig:
        return self.rig

    def _follow(self, tracking: Tracking, elapsed: float) -> None:
        player, heading = self.player, self.player.projection.head.get_h()
        self.rig.track(player.projection.head, tracking.head)
        seated = player.settings.seated or not self.session.knows_the_floor
        if self._seated is None or tracking.room_has_moved:
            self._recentre(heading, seated)
        if not self.session.is_attended:
            player.audio.update(player.projection.head, 0)
            return
        if seated != self._seated or player.sheets.request == "recentre":
            self._recentre(self._heading_to_recentre_on(), seated)
        self._seated = seated
        has_hands = any(hand.pose for hand in tracking.hands.values())
        self._seconds_without_hands = 0 if has_hands else self._seconds_without_hands + elapsed
        player.selects_by_gaze = self._seconds_without_hands > _SECONDS_BEFORE_GAZING
        player.update(elapsed)
        for name, hand in tracking.hands.items():
            for action in sorted(hand.pressed):
                self._act(name, action, tracking.hands)

    def _act(self, hand: str, action: str, hands: dict[str, Hand]) -> None:
        player = self.player
        if action == "select" and hands[hand].pose:
            self.pointing = hand
            self._point(hands)
            if player.hovered:
                self.session.controllers.tick(hand, _PRESS_TICK)
            player.press()
        elif action == "menu":
            player.escape()
        elif action == "recentre":
            player.sheets.request = action
        elif action.startswith("turn") and player.settings.stick_turn:
            self.rig.turn(
                player.projection.head, player.settings.stick_turn * (1 if "left" in action else -1)
            )
            player.projection.hud_anchor.face_the_player()

    def _key(self, name: str) -> None:
        if name == "r":
            self.player.sheets.request = "recentre"
        super()._key(name)

    def _heading_to_recentre_on(self) -> float:
        world, now = self.player.world, self.player.projection.head.get_h()
        facing = world.waypoints[world.here].heading() if world.here and self._seated is not None else None
        return now if facing is None else facing

    def _recentre(self, heading: float, seated: bool) -> None:
        projection, sheets = self.player.projection, self.player.sheets
        self.rig.recentre(projection.head, heading, seated=seated)
        projection.blink()
        sheets.request = "" if sheets.request == "recentre" else sheets.request

    def _point(self, hands: dict[str, Hand]) -> None:
        player = self.player
        poses = {name: self.rig.in_the_world(hand.pose) for name, hand in hands.items() if hand.pose}
        self.pointing = self.pointing if self.pointing in poses else next(iter(poses), self.pointing)
        gaze = (
            player.projection.head.get_transform()
            if player.selects_by_gaze and self.session.is_attended
            else None
        )
        origin = poses.get(self.pointing, gaze)
        player.point(origin and Ray.along(origin), poses, self.pointing)
        if player.hovered and player.hovered != self._felt and self.pointing in poses:
            self.session.controllers.tick(self.pointing, _HOVER_TICK)
        self._felt = player.hovered
