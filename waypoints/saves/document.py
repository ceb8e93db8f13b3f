"""Defines the JSON file of a save, and reads and writes it.

The file's format must not change, because players' saves have to load in later releases. That is why its
fields are declared here, and do not follow the store's keys.
"""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field, JsonValue, ValidationError

from fsm.types import MAX_NUMBER, MAX_TEXT
from waypoints.core.atomic_write import write_file
from waypoints.core.geometry import Point

FORMAT = "panda3d-waypoints save"
VERSION = 1
EARLIEST, LATEST = datetime(1971, 1, 1, tzinfo=UTC), datetime(3000, 1, 1, tzinfo=UTC)
"""The range of dates that every operating system can display."""
MAX_BYTES = 64 * 2**20


class SaveError(Exception):
    """A save cannot be made, read or loaded. The running game is unchanged."""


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
    """Where a list of actions is waiting, in terms that survive edits (see `continuations`).

    `steps` counts the actions of `logic` that have run. `waits` and `others` count the waiting and the
    cosmetic actions that have run since the last of those.
    """

    logic: list[str]
    steps: Count
    waits: Count
    others: Count


class SavedState(_Part):
    state: str
    afters: dict[Count, list[str]] = {}
    """The logic of each of the state's `after`s, by delay, to recognise one whose delay was edited."""
    pause: Pause | None = None
    then_was_tried: bool = False
    done_was_tried: bool = False


class SavedMachine(SavedState):
    """Its own fields are those of its first active state, which in a flat machine is the only one."""

    others: list[SavedState] = []
    history: dict[str, list[str]] = {}


class SavedObject(_Part):
    kind: str = ""
    starts: list[str] = []
    """Its flags in a new game. If they are edited, it is created afresh, so that a door makes its link."""
    exists: bool = True
    properties: dict[str, Scalar] = {}
    notes: dict[str, Stored] = {}
    links: list[tuple[str, str]] = []
    """The links that it holds open. Loading removes any that it does not hold in the edited game."""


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
    """Set if the timer resumes a trigger's actions. `data` is then that of the event that fired it."""
    is_paused: bool = False
    """If so, it has as long left as from the save's `time` until `due`."""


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

    @classmethod
    def taken_now(cls, **fields: Any) -> Self:
        saved_at = min(max(datetime.now(UTC), EARLIEST), LATEST)
        return cls.model_validate({"format": FORMAT, "version": VERSION, "saved_at": saved_at, **fields})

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


def _is_other_json(data: bytes) -> bool:
    """Whether this is valid JSON but not a save. Such a file is never replaced, but a cut-off save is."""
    try:
        _Header.model_validate_json(data)
    except ValidationError as error:
        return error.errors()[0]["type"] != "json_invalid"
    return False


def write_save(path: Path, save: Save) -> None:
    """Keeps the file's old contents as `NAME.previous.json`. An interruption leaves both files whole."""
    data = save.text().encode()
    if len(data) > MAX_BYTES:
        raise SaveError(f"it would be over the limit of {MAX_BYTES // 2**20} MB")
    try:
        with suppress(FileNotFoundError):
            if _is_other_json(before := path.read_bytes()):
                raise SaveError("a file that is not a saved game has that name")
            write_file(path.with_suffix(".previous.json"), before)
        write_file(path, data)
    except OSError as error:
        raise SaveError(str(error.strerror).lower()) from None
