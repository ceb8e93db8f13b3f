"""Connects a presenter to Panda3D: it draws and plays the presenter's changes, and reports presses.

It knows nothing of mice, keys or controllers. A front end gives it a ray and calls `press`.
"""

import webbrowser
from collections.abc import Callable, Mapping
from threading import Thread
from typing import Any

from panda3d import core as p3d

from fsm import RunError
from waypoints.frontends.panda.aim import Aim
from waypoints.frontends.panda.audio import Audio
from waypoints.frontends.panda.camera_rig import CameraRig
from waypoints.frontends.panda.gaze_dwell import GazeDwell
from waypoints.frontends.panda.head_gaze import HEADSET_FIELD_OF_VIEW, HeadGaze
from waypoints.frontends.panda.interface.canvas import PAGE
from waypoints.frontends.panda.move_transition import MoveTransition
from waypoints.frontends.panda.picking import Ray
from waypoints.frontends.panda.quality import QUALITIES, Quality
from waypoints.frontends.panda.scene_graph import SceneGraph
from waypoints.frontends.panda.viewport import Viewport
from waypoints.presenter.messages import Changes, Menu, Message, Target
from waypoints.presenter.presenter import Presenter

_DWELL_SECONDS = 0.8
_DOUBLE_CLICK_DEGREES = 5
_ZOOM_STEP = 1.2


class GameView:
    def __init__(
        self, viewport: Viewport, presenter: Presenter, *, rig: CameraRig | None = None, silent: bool = False
    ) -> None:
        self.presenter = presenter
        self.state = Changes()
        """The latest value of everything that the presenter has sent."""
        self.requests: set[str] = set()
        """What the player has asked of the front end, such as "recentre", and it has yet to do."""
        self.reports_gaze = True
        """A film turns this off, since it must make just the looks that its playthrough does."""
        self._head_gaze = HeadGaze()
        self._viewport = viewport
        self._rig = rig or CameraRig()
        self._silent = silent
        self._dwell = GazeDwell()
        self._is_gazing = self._has_changed = False
        self._on_offer: object = None
        self._last_press: tuple[object, Ray | None] = None, None
        self._unanimated_seconds = self._seconds_since_drawn = 0.0
        self._drag: Callable[[p3d.Point3], Message | None] | None = None
        self.state |= (changes := presenter.changes())
        self._build()
        self._apply(changes)

    @property
    def hovered(self) -> Target | None:
        return self.aim.target

    @property
    def menu(self) -> Menu | None:
        return self.state["panels"]["menu"]

    @property
    def settings(self) -> Mapping[str, Any]:
        return self.state["settings"]

    def send(self, *message: object) -> None:
        self.presenter.receive(message)
        self.catch_up()

    def catch_up(self) -> None:
        changes = self.presenter.changes()
        if "is_new_play" in changes:
            self.state = changes.copy()
            self._tear_down()
            self._build()
            self._is_gazing = False
        self._apply(changes)

    def close(self) -> None:
        self.presenter.receive(["look", self.graph.head.get_h()])
        self.presenter.close()
        self._tear_down()

    def update(self, elapsed: float, game_time_passes: bool = True) -> None:
        """Lets one frame's time pass. Game time stands still while a menu is open."""
        # Panda3D keeps every transform and state, with its textures, until it is asked to collect garbage.
        p3d.TransformState.garbage_collect()
        p3d.RenderState.garbage_collect()
        self.audio.update(self.graph.head, self.settings, elapsed)
        self._seconds_since_drawn += elapsed
        self._press_by_gaze(elapsed)
        self.presenter.receive(["look", self.graph.head.get_h()])
        self._report_gaze(elapsed)
        self.send("tick", elapsed, game_time_passes)
        if self.graph.quality != self._wanted_quality():
            self._rebuild()
        graph = self.graph
        self._has_changed |= graph.hud_anchor.follow(elapsed)
        if self.state["is_paused"] and self.state["move"]:
            return
        self._unanimated_seconds += 0 if self.state["is_paused"] else elapsed
        graph.fade.seconds = self.settings["fade"]
        if message := self._transition.update(self.state["move"], elapsed):
            self.send(*message)
        if not self.state["move"]:
            graph.scenes.work_ahead()

    def point(
        self, ray: Ray | None, hands: Mapping[str, p3d.TransformState] | None = None, pointing: str = ""
    ) -> None:
        """Bring the picture up to date, and find what the pointer is on. An idle frame picks nothing.

        `hands` are only for drawing. The hand that is `pointing` gets a long beam.
        """
        self.catch_up()
        graph, state, menu = self.graph, self.state, self.menu
        moved = graph.animate(self._unanimated_seconds, state)
        if walkers := graph.scenes.walkers() if moved else None:
            self.audio.apply(Changes(objects=walkers))
        redrawn = graph.hud.show(state["panels"], self.settings)
        has_played_out = graph.hud.animate(
            self._seconds_since_drawn, state.get("turned", (0, 0)), state.get("media_time", 0)
        )
        if has_played_out and any(track["id"].startswith("card") for track in state["tracks"]):
            self.presenter.receive(["played out"])
        while graph.art.errors:
            self._report(graph.art.errors.pop())
        self.aim.point(ray, scene_changed=moved or redrawn or self._has_changed)
        self._has_changed, self._unanimated_seconds, self._seconds_since_drawn = False, 0, 0
        if self._drag and ray and (message := self._drag(graph.hud.point(ray)[1])):
            self.send(*message)
        before, self._on_offer = (
            self._on_offer,
            (menu, state["panels"]["choices"], self._is_gazing, graph.hud.pages_shown),
        )
        is_all_new = before != self._on_offer or bool(state["move"] and not menu)
        self._dwell.see(None if self.aim.focus else ray, self.hovered, is_all_new=is_all_new)
        if graph.pointers and ray and (menu or not (graph.fade.opacity or state["move"])):
            eye = graph.head.get_pos()
            graph.pointers.show(eye, self.aim.end, hands or {}, pointing, on_target=bool(self.hovered))
        elif graph.pointers:
            graph.pointers.hide()

    def fit(self) -> None:
        """Follow the window's shape."""
        if self._viewport.fit_lens():
            self.graph.hud.fit(self._viewport.lens, None if self._viewport.eyes else self._viewport.size)
            self._has_changed = True

    def press(self) -> None:
        kind, name = self.aim.target or ("", "")
        if kind == PAGE:
            pager, _, way = name.rpartition(" ")
            self.graph.hud.turn_page(pager, 1 if way == "on" else -1)
            return
        if kind == "waypoint":
            self.graph.markers.visual_of(name).select()
        self._send_press(self.aim.steps, self.aim.ray, kind, name)

    def choose(self, number: int) -> None:
        """Takes the choice that has this number on the page that is shown, if there is one."""
        self.catch_up()
        self.graph.hud.show(self.state["panels"], self.settings)
        options = [target.name for target in self.aim.targets() if target.kind == "option"]
        for option in options[number - 1 : number]:
            self._send_press(f"key {number}", None, "option", option)

    def press_key(self, button: str) -> None:
        """Presses a menu's button through its keyboard key, such as Enter on a keypad."""
        self._send_press(f"key {button}", None, "button", button)

    def grab(self, ray: Ray | None) -> bool:
        """Takes hold of any wheel, dial or item that the ray is on. It follows the pointer until `let_go`."""
        self._drag = self.graph.hud.grab(self.graph.hud.point(ray)[1]) if ray else None
        return self._drag is not None

    def let_go(self) -> None:
        self._drag = None

    def scroll(self, by: int, ray: Ray | None) -> None:
        """The mouse's wheel turns the page that it is over, or else zooms."""
        if not self.graph.hud.scroll(by, self.graph.hud.point(ray)[1] if ray else p3d.Point3()):
            self.zoom(-by)

    def zoom(self, steps: int) -> None:
        if not (self._viewport.eyes or self.menu):
            self._viewport.zoom = min(
                max(self._viewport.zoom * _ZOOM_STEP**steps, _ZOOM_STEP**-2), _ZOOM_STEP**8
            )

    def _send_press(self, means: object, ray: Ray | None, kind: str, name: str) -> None:
        """Two presses are a double click only if they use the same key or pointer, and the same aim."""
        (last_means, last_ray), self._last_press = self._last_press, (means, ray)
        turn = (
            ray.direction.normalized().angle_deg(last_ray.direction.normalized()) if ray and last_ray else 0
        )
        if means != last_means or turn > _DOUBLE_CLICK_DEGREES:
            self.presenter.receive(["aimed"])
        self.send("press", kind, name)

    def select_by_gaze(self, is_gazing: bool) -> None:
        """A stereo front end calls this while it has no hands. In a plain window, gaze is a setting."""
        if is_gazing != self._is_gazing:
            self._is_gazing = is_gazing
            self.send("gazing", is_gazing)

    def _apply(self, changes: Changes) -> None:
        was_covered = self.menu is not None
        self.state |= changes
        self.requests.update(changes.get("requests", ()))
        self._has_changed |= bool(changes.keys() - {"time", "media_time"})
        if "has_arrived" in changes:
            self._viewport.zoom = 1
        for link in changes.get("links", ()):
            # On a thread, since with no graphical browser `open` waits for a browser in the terminal.
            Thread(target=webbrowser.open, args=[link], daemon=True).start()
        if self.menu and not was_covered:
            self.graph.hud_anchor.face_the_player()
        self.audio.apply(changes)
        for error in self.graph.apply(changes, self.state):
            self._report(error)

    def _report(self, error: RunError) -> None:
        self.presenter.receive(["error", error.message, error.place])

    def _report_gaze(self, elapsed: float) -> None:
        if "gaze" in self.state and self.reports_gaze:
            self.catch_up()  # A program may have played on since the last frame.
            gaze, scenes = self.state["gaze"], self.graph.scenes
            if self.state["is_paused"] or not self.state["accepts_input"]:
                self._head_gaze = HeadGaze()
                return
            wide, high = HEADSET_FIELD_OF_VIEW if self._viewport.eyes else self._viewport.lens.get_fov()
            boxes = {name: scenes.box_of(name) for name in gaze["in_sight"] if name in scenes.objects}
            target = self._head_gaze.update(elapsed, self.graph.head, (wide, high), boxes, gaze["at"])
            if target != gaze["at"]:
                self._head_gaze = HeadGaze()
                self.send("gaze", target)

    def _press_by_gaze(self, elapsed: float) -> None:
        needed = self.settings["gaze_dwell"]
        if self._viewport.eyes:
            needed = (needed or _DWELL_SECONDS) if self._is_gazing else 0
        self.graph.hud.show_dwell(progress := self._dwell.dwell(elapsed, needed))
        if progress == 1:
            self.press()

    def _wanted_quality(self) -> Quality:
        automatic = "low" if self._viewport.is_slow else "high"
        return QUALITIES[automatic if self.settings["quality"] == "auto" else self.settings["quality"]]

    def _build(self) -> None:
        self.audio = Audio(self.presenter.world.game.assets, self._report, self._silent, self._node_of)
        self._build_graph()

    def _node_of(self, name: str) -> p3d.NodePath | None:
        drawn = self.graph.scenes.objects.get(name)
        return drawn.pivot if drawn else None

    def _build_graph(self) -> None:
        self.graph = SceneGraph(self._viewport, self.presenter.world, self._wanted_quality(), self._rig)
        self.aim = Aim(self.graph, self.state)
        self._transition = MoveTransition(self.graph)

    def _tear_down(self) -> None:
        self.graph.close()
        self.audio.close()

    def _rebuild(self) -> None:
        """Builds the scene graph again, after the picture quality has changed."""
        old, focus = self.graph, self.aim.focus
        old.close()
        self._build_graph()
        self.send("redraw")
        self.graph.head.set_transform(old.head.get_transform())
        self.graph.fade.opacity = old.fade.opacity
        self.graph.hud_anchor.face_the_player()
        self.aim.focus = focus
