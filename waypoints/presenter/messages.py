"""What passes between the presenter and a front end. All of it can go through JSON.

A front end sends messages, each a list that starts with its name:

    ["tick", seconds, game_time_passes]   real time has passed
    ["look", heading]                     where the player looks, which a save keeps
    ["gaze", object]                      the head has come to rest on one of `gaze`'s objects, or on "" for
                                          none; send it only when that differs from what `gaze` says
    ["press", kind, name]                 a button, item, object or waypoint; see `Target`. With no kind,
                                          a press on nothing, which skips a line
    ["type", text]                        keys were typed while a puzzle is open
    ["enter", text]                       for the terminal: try this as the open puzzle's whole entry
    ["turn", wheel, mark]                 a wheel of the open puzzle was dragged to a mark, both by number
    ["turn over", heading, pitch]         the item that is being examined was dragged by so many degrees
    ["played out"]                        the open card's video has reached its end
    ["aimed"]                             the next press is no double click: the pointer has moved since the
                                          last, or it is made with another key
    ["shortcut", name]                    "menu", "reach", "hint", "save", "load", "saves", "continue", "log",
                                          "skip", "visual", "journal", "places", "credits", "title",
                                          "full screen", or one that comes back in `requests`
    ["escape"]                            put away what is held or open, or else pause
    ["wait", milliseconds]                where time stands still between inputs: let some pass
    ["gazing", is_gazing]                 whether the player can select only by looking
    ["headset", is_on]                    a web page has gone into a headset, or has come back
    ["unattended"]                        the page is hidden: pause, and save now
    ["import", text]                      the player has picked a file, after `requests` asked for one
    ["faded"]                             the fade that `move` asked for is over
    ["error", text, place]                something could not be drawn or played
    ["cannot arrive", text, place]        the same, for the destination of the move under way
    ["redraw"]                            send everything again
    ["hold", item]                        for films: put an item in the hand
    ["dismiss"], ["catch up"]             for screenshots: clear all text and menus, or show only the latest

It gets back `Changes`. Names in them refer to the loaded game, which has the shapes, models and sounds.
Tuples arrive as lists after JSON, so a front end must take either.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, NotRequired, TypedDict

from waypoints.core.geometry import Point
from waypoints.presenter.sound_messages import SoundChanges

Message = Sequence[Any]
Labelled = Sequence[tuple[str, str]]
"""Names, each with its label."""


class Device(NamedTuple):
    """What the presenter needs to know of a front end."""

    help: str = ""
    """Shown as a new game starts."""
    is_turn_based: bool = False
    """Game time passes only when the player waits, and everything that can be done is listed."""
    has_two_eyes: bool = False
    is_headset: bool = False
    has_keys: bool = True
    has_a_window: bool = False
    """Whether it has a window of its own, which can fill the screen."""
    is_a_web_page: bool = False
    """A web page starts with a button, since a browser plays no sound before a press.

    It cannot quit, and may be closed without warning. The player cannot reach its save files, so its menus
    export and import saves.
    """


class Target(NamedTuple):
    """Something that can be pressed."""

    kind: str
    """"object", "waypoint", "option", "item", "examine", or "button" for one in a menu or for a shortcut."""
    name: str


class PuzzlePanel(TypedDict):
    kind: Literal["keypad", "password", "combination", "dial"]
    entry: str
    """What has been put in so far, or where the wheels stand."""
    keys: Sequence[Labelled]
    """Rows of buttons."""
    marks: Sequence[str]
    wheels: Sequence[int]
    """The mark that each wheel is at. Buttons "up N" and "down N" step wheel N, and "mark N" sets a dial."""


class Spot(TypedDict):
    """A button that stands on a plan or on an item."""

    name: str
    """The button's name, or "" for the spot where the player is."""
    label: str
    at: Sequence[float] | None
    """A plan's pixel, or a point on an item. None is the middle of the item's `side`."""
    side: str


class MenuExtras(TypedDict, total=False):
    look: Literal["title", "paper"]
    is_over_the_title: bool
    """Whether the title screen's picture belongs behind it."""
    content: Sequence[tuple[str, str]]
    """The rows that follow the text, each as a kind and a value.

    A "heading", "text" or "faint" row has words. A "picture" or "video" row has a file.
    """
    puzzle: PuzzlePanel
    plan: str
    """A picture's file."""
    item: str
    """The name of the item that is being examined. `turned` says which way it faces."""
    spots: Sequence[Spot]


class Menu(MenuExtras):
    """A menu covers the game, so only its buttons can be pressed. A front end pages what does not fit."""

    title: str
    text: str
    buttons: Labelled
    is_note: bool


class SpeakerLook(TypedDict):
    name: str
    """What the subtitle starts with, before a colon, or ""."""
    color: Point | None
    portrait: str
    """A picture's file, or ""."""


class Panels(TypedDict):
    subtitles: Sequence[str]
    speakers: Sequence[SpeakerLook]
    """One for each subtitle."""
    choices: Labelled
    """Each is an "option" to press."""
    asker: str
    """The object that is asking, which the choices should not cover, or ""."""
    items: Labelled
    in_hand: str
    examine: str
    use_on: str
    """`examine` and `use_on` are the labels of buttons for the item in hand, or "" for no button."""
    shortcuts: Labelled
    """Buttons for such things as the journal, and skipping."""
    live_lines: Sequence[str]
    notice: str
    notice_is_error: bool
    menu: Menu | None


class Travel(TypedDict):
    """How a door, a mover or a button moves between rest (0) and its other position (1)."""

    towards: float
    ends_at: int | None
    """The game time at which it arrives, which may have passed. None if it takes no game time."""
    milliseconds: int
    slide: Point | None
    swing: Point | None
    is_button: bool


class Stance(TypedDict):
    """How a character stands or walks."""

    heading: float
    """The heading that the character should face. A front end turns it there smoothly."""
    stride: Point
    """How far the present leg of its walk takes the character from its `shift`."""
    ends_at: int | None
    """The game time at which that leg ends, or None while it stands."""
    milliseconds: int


class GazeState(TypedDict):
    at: str
    """The object that the game has the player looking at, or ""."""
    in_sight: Sequence[str]
    """The objects that can be looked at from here. Walls are already allowed for."""
    looks: Labelled
    """Those objects as buttons, for a player who cannot see. The name "" is for looking away."""


class Report(TypedDict):
    """What the page that embeds the game may know."""

    ending: str | None
    win: bool | None
    variables: Mapping[str, Any]


Channels = Mapping[str, Sequence[Any]]
"""The values that presentation actions have set, by channel, such as "offset" or "tint"."""


class ObjectState(TypedDict):
    exists: bool
    visible: bool
    shines: bool | None
    """None for an object that is not a light."""
    text: str
    shift: Point
    """How far `spawn`, `place` and `walk` have moved the object."""
    centre: Point
    channels: Channels
    travel: Travel | None
    stance: Stance | None


class ChannelGlide(TypedDict):
    """A channel of an object ("" is the screen) is on its way to a new value."""

    time: int
    subject: str
    channel: str
    before: Sequence[Any] | None
    value: Sequence[Any]
    milliseconds: int
    stands_at: NotRequired[int | None]
    """Present only if the glide is sent again, as after a pause. A time freezes the glide there."""


class MarkerState(TypedDict):
    waypoint: str
    visual: str
    look: str
    """The name of the game's look that holds the visual's options, or "" for the visual's defaults."""
    at: Point
    heading: float


class Surroundings(TypedDict):
    waypoint: str
    facing: float | None
    """The waypoint's own heading, if it has one."""
    scenes: Sequence[str]
    """The scenes to show."""
    visitors: Sequence[str]
    """The characters to show, with their parts, although their home scenes are not shown."""
    next_waypoints: Sequence[str]
    next_scenes: Sequence[str]
    """The scenes that are worth loading ahead."""


class MoveState(TypedDict):
    fade: str
    """"out" or "in"."""
    marker: MarkerState
    """The destination's marker, whose visual plays the fade."""
    scenes: Sequence[str]
    """The scenes to load before saying that the fade out is over."""


class Changes(SoundChanges, total=False):
    """A key is present only if it has changed. Most replace their last value."""

    time: int
    settings: Mapping[str, Any]
    is_paused: bool
    panels: Panels
    targets: Sequence[tuple[str, str, str]]
    """The objects and waypoints that can be pressed: each one's kind, name and label."""
    accepts_input: bool
    turned: tuple[float, float]
    """The item that is being examined is turned by this heading, and then tipped forward by this pitch."""
    media_time: int
    """How many milliseconds of the open card's video have played."""
    gaze: GazeState
    """It is sent only for a game whose rules use gaze."""
    options: Labelled
    """For a turn-based front end: all that can be done now."""
    ending: tuple[str, bool] | None
    """The ending's text, and whether it is a win."""
    report: Report
    """Only a web page gets `report` and `language`."""
    language: str
    """The code of the language that the text is in."""
    move: MoveState | None
    surroundings: Surroundings
    markers: Sequence[MarkerState]
    screen: Channels
    objects: dict[str, ObjectState]
    """Only the objects that have changed, or whose scene has just been loaded."""

    # These happen once, and are not kept.
    is_new_play: bool
    """A new game or a save has replaced the last, so forget all that came before."""
    has_arrived: bool
    turn: tuple[float | None, float]
    """A heading and a pitch to look in. With no heading, the player keeps theirs."""
    glides: list[ChannelGlide]
    pressed: list[str]
    """The button objects that have just been pushed in."""
    log: list[tuple[str, str]]
    """All new text, in order, as pairs of a kind and the text.

    The kinds are "line", "note", "place", "notice", "saved", "hint", "error" and "failure".
    """
    links: list[str]
    """Web addresses that the player has agreed to open."""
    requests: list[str]
    """What the player has asked of the front end itself: "quit", "recentre" or "import"."""
    export: tuple[str, str]
    """A save for the player to keep: its file's name, and its text."""
