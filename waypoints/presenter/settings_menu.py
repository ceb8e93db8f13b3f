"""Builds the settings menu, in which each button steps one setting through its values."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from waypoints.core.interface_text import Words
from waypoints.features.game import Game
from waypoints.presenter.menus import Option
from waypoints.presenter.messages import Device, Message
from waypoints.presenter.session import Session
from waypoints.presenter.settings import Settings

_VOLUMES = (0, 0.2, 0.4, 0.6, 0.8, 1)
_OPTIONS: dict[str, tuple[Words, Sequence[object], str]] = {
    "fade": (Words.FADE, (0, 0.1, 0.25, 0.5, 1), "{:g} s"),
    "snap_turn": (Words.SNAP_TURN, (0, 30, 45), "{:g}°"),
    "stick_turn": (Words.SNAP_TURN, (30, 45, 0), "{:g}°"),
    "seated": (Words.POSTURE, (False, True), Words.SEATED),
    "gaze_dwell": (Words.GAZE_DWELL, (0, 0.5, 0.8, 1.5), "{:g} s"),
    "subtitle_size": (Words.SUBTITLE_SIZE, (1, 1.25, 1.5, 0.8), "{:.0%}"),
    "volume": (Words.VOLUME, _VOLUMES, "{:.0%}"),
    "music_volume": (Words.MUSIC_VOLUME, _VOLUMES, "{:.0%}"),
    "speech_volume": (Words.SPEECH_VOLUME, _VOLUMES, "{:.0%}"),
    "effects_volume": (Words.EFFECTS_VOLUME, _VOLUMES, "{:.0%}"),
    "quality": (Words.QUALITY, ("auto", "low", "medium", "high"), ""),
    "full_screen": (Words.FULL_SCREEN, (False, True), Words.ON),
}
"""For each setting: its label, the values that its button steps through, and how a value is written."""


def setting_buttons(session: Session, game: Game, send: Callable[[Message], object]) -> list[Option]:
    settings, device = session.settings, session.device
    hidden: tuple[str, ...] = ("snap_turn",) if device.is_headset else ("stick_turn", "seated")
    hidden += () if device.has_a_window and not device.is_headset else ("full_screen",)
    return [
        Option(
            name,
            f"{game.translate(words)}: {game.translate(_value(name, getattr(settings, name), device))}",
            partial(step_setting, settings, name, send),
        )
        for name, (words, *_) in _OPTIONS.items()
        if name not in hidden
    ]


def _value(name: str, value: Any, device: Device) -> str:
    if isinstance(value, str):
        return Words[value.upper()]
    if value:
        return _OPTIONS[name][2].format(value)
    if name == "gaze_dwell" and device.is_headset:
        return Words.AUTO
    return Words.STANDING if name == "seated" else Words.OFF


def step_setting(settings: Settings, name: str, send: Callable[[Message], object]) -> None:
    values, now = _OPTIONS[name][1], getattr(settings, name)
    try:
        settings.change(name, values[(values.index(now) + 1) % len(values) if now in values else 0])
    except OSError as error:
        send(["error", f"{error.filename}: {error.strerror}", None])
