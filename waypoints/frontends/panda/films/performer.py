"""Acts out a playthrough's inputs at a person's pace: it turns to each thing, pauses, and presses it."""

import math
from collections.abc import Callable
from typing import NamedTuple

from fsm import RunError
from waypoints.core.geometry import eased, turn_between
from waypoints.core.records import Played
from waypoints.features.world import World
from waypoints.frontends.panda.game_view import GameView
from waypoints.presenter.examining import TURNS
from waypoints.presenter.messages import Device, Message, Target
from waypoints.presenter.options import MADE_BY_POINTING, option_name
from waypoints.presenter.presenter import Presenter
from waypoints.presenter.settings import Settings

_DEGREES_PER_SECOND = 70
_DEGREES_OUT_OF_VIEW = 80
_POINTS_AT = {"go": "waypoint", "click": "object", "use": "object"}


def offscreen_presenter(world: World) -> Presenter:
    """A presenter for a picture or a film. It raises any error, since no player is there to read it."""

    def fail(error: RunError) -> None:
        raise error

    return Presenter(world, Settings(quality="high"), Device(), fail, new_world=World)


class ScriptedPlay(NamedTuple):
    world: World
    """A world that has not started yet."""
    inputs: list[Played]
    """The first input is the start of the game."""
    ends_at: int


class Performer:
    """Lets game time pass only where the playthrough waits, so that a film shows exactly what was tested."""

    def __init__(self, view: GameView, frame_rate: int, draw: Callable[[], object]) -> None:
        self._view = view
        self._world = view.presenter.world
        self._frame_rate = frame_rate
        self._draw = draw
        view.reports_gaze = False

    def perform(self, scripted: ScriptedPlay) -> None:
        self._world.start()
        self._watch_the_result()
        for played in scripted.inputs[1:]:
            self._wait_until(played.time)
            self._act(played)
        self._wait_until(scripted.ends_at)
        self._linger(1.5)

    def _act(self, played: Played) -> None:
        view, verb, arguments = self._view, played.verb, played.arguments
        view.send("hold", arguments[0] if verb == "use" else "")
        if verb in _POINTS_AT:
            self._turn_to(target := Target(_POINTS_AT[verb], arguments[-1]))
            view.aim.focus = target
        elif verb in ("enter", "turn"):
            self._turn_to(Target("object", arguments[0]))
            self._show_in_a_panel(["press", "object", arguments[0]], *(["type", key] for key in arguments[1]))
        elif verb == "inspect":
            side = self._world.game.items[arguments[0]].details[arguments[1]].side
            self._show_in_a_panel(["press", "examine", arguments[0]], ["turn over", *TURNS[side]])
        elif verb == "jump":
            self._show_in_a_panel(["shortcut", "places"])
        elif verb == "look":
            self._turn_to(Target("object", arguments[0]))
        elif verb == "look_away":
            self._turn_away(Target("object", arguments[0]))
        elif verb not in MADE_BY_POINTING:
            view.aim.focus = Target("option", option_name(verb, *arguments))
        self._linger(0.5 if view.aim.focus else 0)
        view.aim.focus = None
        view.send("hold", "")
        self._world.make(verb, *arguments)
        self._watch_the_result()

    def _show_in_a_panel(self, *messages: Message) -> None:
        """Shows a panel being used, but does not confirm it: `_act` makes the playthrough's own input."""
        for message in messages:
            self._view.send(*message)
            self._linger(0.35)
        self._linger(0.7)
        if self._view.menu:
            self._view.send("escape")

    def _watch_the_result(self) -> None:
        self._finish_moves()
        self._linger(1.8 if self._view.state["panels"]["subtitles"] else 0.4)
        while (menu := self._view.menu) and menu["is_note"]:
            self._linger(2)
            self._view.send("press", "button", "close")

    def _wait_until(self, time: int) -> None:
        while self._world.now < time and not self._world.ending:
            self._world.advance(min(1000 // self._frame_rate, time - self._world.now))
            self._frame()
            self._finish_moves()

    def _linger(self, seconds: float) -> None:
        for _ in range(round(seconds * self._frame_rate)):
            self._frame()

    def _finish_moves(self) -> None:
        self._frame()
        while self._world.move:
            self._frame()

    def _turn_to(self, target: Target) -> None:
        self._turn(*self._view.aim.direction_of(target))

    def _turn_away(self, target: Target) -> None:
        heading, _ = self._view.aim.direction_of(target)
        if abs(aside := turn_between(heading, self._view.graph.head.get_h())) < _DEGREES_OUT_OF_VIEW:
            self._turn(heading + math.copysign(_DEGREES_OUT_OF_VIEW, aside), 0)

    def _turn(self, heading: float, pitch: float) -> None:
        head = self._view.graph.head
        start = head.get_hpr()
        turn = turn_between(start.x, heading)
        steps = round((0.4 + abs(turn) / _DEGREES_PER_SECOND) * self._frame_rate)
        for share in (eased(step / steps) for step in range(1, steps + 1)):
            head.set_hpr(start.x + turn * share, start.y + (pitch - start.y) * share, 0)
            self._frame()

    def _frame(self) -> None:
        self._view.update(1 / self._frame_rate, game_time_passes=False)
        self._view.point(None)
        self._draw()
