"""Reads and writes a player's comfort settings, which are kept in their configuration folder."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal, Self

from platformdirs import user_config_path
from pydantic import BaseModel, ConfigDict, Field

from waypoints.core.atomic_write import write_file


class Settings(BaseModel):
    """Times are in seconds. A snap turn or a dwell of 0 is off. `volume` scales the other volumes."""

    model_config = ConfigDict(validate_assignment=True)

    fade: Annotated[float, Field(ge=0)] = 0.25
    snap_turn: Annotated[int, Field(ge=0, le=180)] = 0
    stick_turn: Annotated[int, Field(ge=0, le=180)] = 30
    seated: bool = False
    gaze_dwell: Annotated[float, Field(ge=0, le=10)] = 0
    subtitle_size: Annotated[float, Field(ge=0.5, le=3)] = 1
    volume: Annotated[float, Field(ge=0, le=1)] = 0.8
    music_volume: Annotated[float, Field(ge=0, le=1)] = 1
    speech_volume: Annotated[float, Field(ge=0, le=1)] = 1
    effects_volume: Annotated[float, Field(ge=0, le=1)] = 1
    quality: Literal["auto", "low", "medium", "high"] = "auto"
    full_screen: bool = False
    language: str = ""
    """The last that the player chose in any game. It goes before the system's."""

    @classmethod
    def load(cls, fade: float | None = None) -> Self:
        """A stored value that makes no sense is ignored. `fade`, if given, overrides the stored one."""
        settings = cls()
        for name, value in _stored().items():
            with suppress(ValueError):
                setattr(settings, name, value)
        settings.fade = settings.fade if fade is None else fade
        return settings

    def change(self, name: str, value: object) -> None:
        """Changes one setting, and stores it for next time. Raises OSError if it cannot be stored."""
        setattr(self, name, value)
        write_file(_path(), json.dumps({**_stored(), name: value}, indent=2).encode())


def _path() -> Path:
    return user_config_path("panda3d-waypoints", appauthor=False) / "settings.json"


def _stored() -> dict[str, object]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads(_path().read_bytes()))
    return {}
