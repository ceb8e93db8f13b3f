"""A *thing* is a named part of a game. It is identified by its file and the path of keys within that file."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from fsm import fold
from fsm.chart import state_kind
from waypoints.tools.studio.yaml_text.data import CannotEdit, Data

SECTIONS = {
    **{f"{kind}s": kind for kind in ("waypoint", "object", "machine", "conversation", "cutscene", "trigger")},
    **{f"{kind}s": kind for kind in ("rule", "item", "variable", "event", "ending", "chapter", "clue")},
    **{"objectives": "objective", "hotspots": "object", "states": "state", "regions": "state"},
}
"""The keys that hold named things, each with the kind of thing that it holds."""
_SCRIPTED = ("machines", "conversations", "cutscenes")
_HELD_BY = {
    "game": (
        *_SCRIPTED,
        "triggers",
        "rules",
        "items",
        "variables",
        "events",
        "endings",
        "chapters",
        "clues",
        "objectives",
    ),
    "scene": ("waypoints", "objects", *_SCRIPTED, "triggers", "rules"),
    "waypoint": ("hotspots", *_SCRIPTED),
    "machine": ("states", "regions"),
    "state": ("states", "regions"),
}


@dataclass(frozen=True)
class Thing:
    file: str
    """The path from the game's folder, with forward slashes."""
    path: tuple[str, ...] = ()
    """Alternating section keys and names, such as `("objects", "door")`. Empty for a scene or the game."""

    def __post_init__(self) -> None:
        if self.path and (len(self.path) % 2 or self.path[-2] not in self.parent.sections):
            raise CannotEdit(f"Nothing can be written at {'/'.join(self.path)}.")

    @property
    def scene(self) -> str:
        file = PurePosixPath(self.file)
        return fold(file.stem) if file.parent.name else ""

    @property
    def kind(self) -> str:
        return SECTIONS[self.path[-2]] if self.path else "scene" if self.scene else "game"

    @property
    def sections(self) -> tuple[str, ...]:
        return _HELD_BY.get(self.kind, ())

    @property
    def name(self) -> str:
        """Its full name in the game."""
        if not self.path:
            return self.scene
        return fold(f"{self.scene}/{self.path[-1]}" if self.scene and self.kind != "state" else self.path[-1])

    @property
    def kind_of_name(self) -> str:
        """The kind under which the game's `names` list this thing."""
        return state_kind(self.machine.name) if self.kind == "state" else self.kind

    @property
    def parent(self) -> "Thing":
        return Thing(self.file, self.path[:-2])

    @property
    def machine(self) -> "Thing":
        """For a state: the machine that it is in."""
        return self.parent.machine if self.kind == "state" else self

    @property
    def is_a_hotspot(self) -> bool:
        return self.path[-2:-1] == ("hotspots",)

    def child(self, section: str, name: str) -> "Thing":
        return Thing(self.file, (*self.path, section, name))

    def with_all_inside(self, written: Data) -> Iterator["Thing"]:
        yield self
        for key, entries in written.items() if isinstance(written, dict) else ():
            if fold(key) in self.sections and isinstance(entries, dict):
                for name, inner in entries.items():
                    yield from self.child(fold(key), name).with_all_inside(inner) if name != "<<" else ()
