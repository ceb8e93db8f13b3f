"""Records a playthrough as an animated picture, or replays it in a window."""

import time
from collections.abc import Callable
from contextlib import closing, suppress
from io import BytesIO

from panda3d import core as p3d
from PIL.Image import Image

from fsm import RunError
from waypoints.core.output_files import MARK, Output
from waypoints.features.world import World
from waypoints.frontends.panda.display import Display
from waypoints.frontends.panda.films.performer import Performer, ScriptedPlay, offscreen_presenter
from waypoints.frontends.panda.game_view import GameView
from waypoints.presenter.messages import Device
from waypoints.presenter.presenter import Presenter
from waypoints.presenter.settings import Settings

FRAMES_PER_SECOND = 12
MAX_SECONDS = 120

_WINDOW_FRAMES_PER_SECOND = 60


class _Closed(Exception):
    pass


def record(display: Display, scripted: ScriptedPlay, output: Output) -> float:
    """Returns the film's length in seconds."""
    frames: list[Image] = []

    def shoot() -> None:
        if len(frames) >= MAX_SECONDS * FRAMES_PER_SECOND:
            raise RunError(f"A film can be at most {MAX_SECONDS} seconds long. Use a shorter playthrough.")
        # A web page shows the first frame as a still, so the black of the opening fade is left out.
        if frames or not scripted.world.move:
            frames.append(display.picture())

    with closing(GameView(display, offscreen_presenter(scripted.world), silent=True)) as view:
        Performer(view, FRAMES_PER_SECOND, shoot).perform(scripted)
    first, *rest = frames
    first.save(
        encoded := BytesIO(),
        output.path.suffix[1:],
        save_all=True,
        append_images=rest,
        duration=1000 // FRAMES_PER_SECOND,
        loop=0,
        quality=60,
        comment=MARK,  # A GIF keeps the mark in `comment`, and a WebP in `xmp`.
        xmp=f"<x:xmpmeta xmlns:x='adobe:ns:meta/' x:xmptk='{MARK}'/>".encode(),
    )
    output.write(encoded.getvalue())
    return len(frames) / FRAMES_PER_SECOND


def replay(
    display: Display, scripted: ScriptedPlay, settings: Settings, log: Callable[[RunError], object]
) -> None:
    """Plays until the playthrough ends, the window is closed or Esc is pressed.

    A slow machine skips frames to keep the pace.
    """
    window, due = display.output, time.perf_counter()
    assert isinstance(window, p3d.GraphicsWindow)
    drawn_at = due

    def draw() -> None:
        nonlocal due, drawn_at
        due += 1 / _WINDOW_FRAMES_PER_SECOND
        if time.perf_counter() > due and due - drawn_at < 0.5:
            return
        time.sleep(max(due - time.perf_counter(), 0))
        view.fit()
        display.render()
        drawn_at = due
        keys = [event.button.name for event in window.get_input_device(0).get_button_events().events]
        if window.is_closed() or "escape" in keys:
            raise _Closed

    without_gaze = settings.model_copy(update={"gaze_dwell": 0})
    presenter = Presenter(scripted.world, without_gaze, Device(), log, new_world=World)
    with closing(GameView(display, presenter)) as view, suppress(_Closed):
        Performer(view, _WINDOW_FRAMES_PER_SECOND, draw).perform(scripted)
