"""The headset's loop of frames: it turns a tracked head and two hands into a ray, presses and turns."""

from waypoints.core.interface_text import Words
from waypoints.frontends.panda.camera_rig import TrackedRig
from waypoints.frontends.panda.display import Display
from waypoints.frontends.panda.front_end import FrontEnd, key_of
from waypoints.frontends.panda.headset import NoHeadset
from waypoints.frontends.panda.headset.controllers import HANDS, Hand
from waypoints.frontends.panda.headset.session import Lost, Tracking, XrSession
from waypoints.frontends.panda.picking import Ray
from waypoints.presenter.messages import Device, Target
from waypoints.presenter.presenter import Presenter

_HOVER_TICK, _PRESS_TICK = 0.25, 0.7
# A controller that is out of sight for a moment must not hand the game over to wherever the player is gazing.
_SECONDS_BEFORE_GAZING = 2.0


class Headset(FrontEnd):
    device = Device(Words.HELP_IN_A_HEADSET, has_two_eyes=True, is_headset=True)

    def __init__(self, display: Display, presenter: Presenter, session: XrSession) -> None:
        self.session = session
        self.rig = TrackedRig()
        super().__init__(display, presenter, self.rig)
        self.pointing = HANDS[0]
        """The hand whose ray counts: of the tracked hands, the last to pull its trigger."""
        self._was_attended = False
        self._seated: bool | None = None
        self._seconds_without_hands = 0.0
        self._felt: Target | None = None
        self._is_gazing = False

    @property
    def is_running(self) -> bool:
        return super().is_running and not self.session.is_over

    def play(self) -> None:
        try:
            super().play()
        except Lost:
            message = "The OpenXR session was lost. Your progress is kept: play again to continue."
            raise NoHeadset(message) from None

    def _frame(self) -> None:
        with self.session.frame() as tracking:
            elapsed, is_attended = self._clock.tick(), self.session.is_attended
            if self._was_attended and not is_attended:
                self.view.send("shortcut", "menu")
            self._was_attended = is_attended
            if tracking:
                self._follow(tracking, elapsed)
            for event in self._button_events():
                self._type(event)
                if (key := key_of(event)) and key[1]:
                    self._key(key[0])
            if tracking:
                self._point(tracking.hands)

    def _follow(self, tracking: Tracking, elapsed: float) -> None:
        view, heading = self.view, self.view.graph.head.get_h()
        self.rig.track(view.graph.head, tracking.head)
        seated = view.settings["seated"] or not self.session.knows_the_floor
        if self._seated is None or tracking.room_has_moved:
            self._recentre(heading, seated)
        if not self.session.is_attended:
            view.audio.update(view.graph.head, {**view.settings, "volume": 0}, 0)
            return
        if seated != self._seated or "recentre" in view.requests:
            self._recentre(self._heading_to_recentre_on(), seated)
        self._seated = seated
        has_hands = any(hand.pose for hand in tracking.hands.values())
        self._seconds_without_hands = 0 if has_hands else self._seconds_without_hands + elapsed
        self._is_gazing = self._seconds_without_hands > _SECONDS_BEFORE_GAZING
        view.select_by_gaze(self._is_gazing)
        view.update(elapsed, self.time_passes)
        for name, hand in tracking.hands.items():
            for action in sorted(hand.pressed):
                self._act(name, action, tracking.hands)

    def _act(self, hand: str, action: str, hands: dict[str, Hand]) -> None:
        view = self.view
        if action == "select" and hands[hand].pose:
            self.pointing = hand
            self._point(hands)
            if view.hovered:
                self.session.controllers.tick(hand, _PRESS_TICK)
            view.press()
            view.grab(view.aim.ray)
        elif action == "menu":
            view.send("escape")
        elif action == "recentre":
            view.requests.add(action)
        elif action.startswith("turn") and view.settings["stick_turn"]:
            self.rig.turn(view.graph.head, view.settings["stick_turn"] * (1 if "left" in action else -1))
            view.graph.hud_anchor.face_the_player()

    def _key(self, name: str) -> None:
        if name == "r" and not self._is_typing:
            self.view.requests.add("recentre")
        super()._key(name)

    def _heading_to_recentre_on(self) -> float:
        surroundings = None if self._seated is None else self.view.state.get("surroundings")
        facing = surroundings["facing"] if surroundings else None
        return self.view.graph.head.get_h() if facing is None else facing

    def _recentre(self, heading: float, seated: bool) -> None:
        graph = self.view.graph
        self.rig.recentre(graph.head, heading, seated=seated)
        graph.blink()
        self.view.requests.discard("recentre")

    def _point(self, hands: dict[str, Hand]) -> None:
        view = self.view
        poses = {name: self.rig.in_the_world(hand.pose) for name, hand in hands.items() if hand.pose}
        self.pointing = self.pointing if self.pointing in poses else next(iter(poses), self.pointing)
        if self.pointing not in hands or not hands[self.pointing].is_selecting:
            view.let_go()
        gaze = view.graph.head.get_transform() if self._is_gazing and self.session.is_attended else None
        origin = poses.get(self.pointing, gaze)
        view.point(origin and Ray.along(origin), poses, self.pointing)
        if view.hovered and view.hovered != self._felt and self.pointing in poses:
            self.session.controllers.tick(self.pointing, _HOVER_TICK)
        self._felt = view.hovered
