"""A save's file. Its layout is a promise to players, so it does not follow the store's keys."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field, JsonValue, ValidationError

from fsm.types import MAX_NUMBER, MAX_TEXT
from waypoints.core.atomic_write import write_file
from waypoints.core.geometry import Point

FORMAT = "panda3d-waypoints save"
VERSION = 1
EARLIEST, LATEST = datetime(1971, 1, 1, tzinfo=UTC), datetime(3000, 1, 1, tzinfo=UTC)
"""Dates that every system can show."""
MAX_BYTES = 64 * 2**20


class SaveError(Exception):
    """A save cannot be made, read or honoured. Nothing has changed."""


def _frozen(value: JsonValue) -> Any:
    if isinstance(value, dict):
        raise ValueError("the store holds no mappings")
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value


Stored = Annotated[Any, AfterValidator(_frozen)]
Count = Annotated[int, Field(ge=0, le=MAX_NUMBER)]
Scalar = (
    bool
    | Annotated[int, Field(ge=-MAX_NUMBER, le=MAX_NUMBER)]
    | float
    | Annotated[str, Field(max_length=MAX_TEXT)]
)


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)


class Pause(_Part):
    """Where a list of actions waits: after so many logical steps, and so many waits and others since."""

    logic: list[str]
    steps: Count
    waits: Count
    others: Count


class SavedMachine(_Part):
    state: str
    afters: dict[Count, list[str]] = {}
    """The logic of each of the state's `after`s, to know it again when its time has been edited."""
    pause: Pause | None = None
    then_was_tried: bool = False


class SavedObject(_Part):
    kind: str = ""
    starts: list[str] = []
    """What was true of it as written. A door that now starts open must also make its link."""
    exists: bool = True
    properties: dict[str, Scalar] = {}
    notes: dict[str, Stored] = {}
    links: list[tuple[str, str]] = []
    """Those that it holds open, and that go if it no longer does."""


class SavedTimer(_Part):
    due: Count
    serial: Count
    name: str = ""
    event: str
    data: dict[str, Stored] = {}
    sender: str = ""
    to: str = ""
    aliases: list[str] = []
    pause: Pause | None = None
    """For the rest of a trigger's list. `data` is then that of the event that fired it."""


class Save(_Part):
    format: Literal["panda3d-waypoints save"]
    version: Literal[1]
    game: str = ""
    saved_at: Annotated[AwareDatetime, Field(ge=EARLIEST, le=LATEST)]
    at: str
    heading: float | None = None
    chapter: str = ""
    ending: str = ""
    time: Count = 0
    timers_set: Count = 0
    seed: int = 0
    rolls: list[Count] = []
    draws: Count = 0
    visited: list[str] = []
    items: list[str] = []
    held_scenes: list[str] = []
    variables: dict[str, Scalar] = {}
    links: dict[str, dict[str, bool]] = {}
    markers: dict[str, dict[str, tuple[Point | None, float | str | None]]] = {}
    machines: dict[str, SavedMachine] = {}
    objects: dict[str, SavedObject] = {}
    triggers: dict[str, dict[str, Stored]] = {}
    rules: dict[str, dict[str, Stored]] = {}
    timers: list[SavedTimer] = []
    visuals: dict[str, str] = {}
    hud: dict[str, str] = {}
    loops: list[tuple[str, str, Annotated[float, Field(ge=0, le=1)]]] = []
    screen: dict[str, Stored] = {}
    plugins: dict[str, Stored] = {}

    def text(self) -> str:
        try:
            return self.model_dump_json(exclude_defaults=True, indent=1)
        except ValueError as error:
            raise SaveError(f"a plug-in has stored something that is not plain data ({error})") from None


class _Header(BaseModel, defer_build=True):
    format: Literal["panda3d-waypoints save"]
    version: int


def parse_save(data: str | bytes) -> Save:
    try:
        version = _Header.model_validate_json(data).version
    except ValidationError as error:
        if error.errors()[0]["type"] != "json_invalid":
            raise SaveError("it is not a saved game") from None
        raise SaveError("it is cut off, or is not a saved game" if data.strip() else "it is empty") from None
    if version > VERSION:
        raise SaveError(f"it is in save format {version}, which needs a newer panda3d-waypoints")
    try:
        return Save.model_validate_json(data)
    except ValidationError as error:
        raise SaveError(f"it is damaged at '{field_at_fault(error)}'") from None


def field_at_fault(error: ValidationError) -> str:
    return ".".join(map(str, error.errors()[0]["loc"][:3]))


def read_save(path: Path) -> Save:
    """Raises SaveError, with the cause."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise SaveError(f"it is over the limit of {MAX_BYTES // 2**20} MB")
        return parse_save(path.read_text("utf-8-sig"))
    except UnicodeDecodeError:
        raise SaveError("it is cut off, or is not a saved game") from None
    except OSError as error:
        raise SaveError(str(error.strerror).lower()) from None


def previous_of(path: Path) -> Path:
    return path.with_suffix(".previous.json")


def _is_someone_elses(data: bytes) -> bool:
    """Whole JSON that is no save. A save that is cut off may be replaced."""
    try:
        _Header.model_validate_json(data)
    except ValidationError as error:
        return error.errors()[0]["type"] != "json_invalid"
    return False


def write_save(path: Path, save: Save) -> None:
    """What was there is kept beside it. However this is interrupted, both files are whole."""
    data = save.text().encode()
    if len(data) > MAX_BYTES:
        raise SaveError(f"it would be over the limit of {MAX_BYTES // 2**20} MB")
    try:
        with suppress(FileNotFoundError):
            if _is_someone_elses(before := path.read_bytes()):
                raise SaveError("a file that is not a saved game has that name")
            write_file(previous_of(path), before)
        write_file(path, data)
    except OSError as error:
        raise SaveError(str(error.strerror).lower()) from None
