"""Where the engine keeps things in the store. A flag is true when its key is present."""

AT = "at"
VISITED = "visited"
ITEMS = "item"
HELD_SCENES = "held"
HUD = "hud"
LOOPS = "loop"
SHOWN = "shown_as"
CHAPTER = "story:chapter"
ENDING = "story:ending"
MOVE = "agent:move"
WAITING_MOVES = "agent:waiting"

RESETS = {
    "items": [f"{ITEMS}:"],
    "links": ["link:", "marker:"],
    "variables": ["var:"],
    "visited": [f"{VISITED}:"],
}
"""The prefixes of the keys that each word of a chapter's `reset` covers."""


_FOLDERS = {
    *(AT, VISITED, ITEMS, HELD_SCENES, HUD, LOOPS, SHOWN),
    *("story", "agent", "link", "marker", "object", "note", "look"),
    *("var", "state", "paused", "then", "random", "clock", "timer"),
}


def is_the_engines(key: str) -> bool:
    """Any other key is a plug-in's own."""
    return key.partition(":")[0] in _FOLDERS


def flag(folder: str, name: str) -> str:
    return f"{folder}:{name}"


def links_from(waypoint: str) -> str:
    """The folder of flags for the waypoints that this one leads to."""
    return f"link:{waypoint}"


def marker(source: str, destination: str) -> str:
    """A link's own `at` and `facing`."""
    return f"marker:{source}:{destination}"


def object_property(name: str, property: str) -> str:
    return f"object:{name}.{property}"


def notes(address: str) -> str:
    """The folder of what an object or a trigger must remember, and forgets when it is reset."""
    return f"note:{address}"


def shown_of(subject: str) -> str:
    """The folder of what presentation actions have left of an object's look, or (for "") the screen's."""
    return f"{SHOWN}:{subject}"


def shown(subject: str, channel: str) -> str:
    return flag(shown_of(subject), channel)


def is_only_shown(key: str) -> bool:
    """Whether it is in a folder that no built-in rule reads."""
    return key.partition(":")[0] in (SHOWN, LOOPS, HUD, "look", "marker")


def loop(file: str, at: str) -> str:
    return flag(LOOPS, f"{file.replace(':', '_')}@{at}")


def look(home: str) -> str:
    """The visual of a waypoint, a scene or (for "") the game."""
    return f"look:{home}"
