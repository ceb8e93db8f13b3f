"""Helpers for the names of things. A full name is `scene/name`, or just `name` for something game-wide."""

from fsm import Text, fold
from fsm.names import Names
from fsm.source.problems import suggest

STAGES = ("begin", "continue", "end")
"""The stages of a move, in order."""


def scene_of(name: str) -> str:
    """The scene in a full name, or "" for something game-wide."""
    return name.rpartition("/")[0]


def registry_key(kind: str, name: str, chapter: str) -> str:
    scene, _, bare = name.rpartition("/")
    return "/".join(part for part in (kind, scene, chapter, bare) if part)


class GameNames(Names):
    """Gives better hints for a misspelt event whose name is built from an object's, such as `door.opened`."""

    space_noun = "scene"

    def explain_unknown(self, kind: str, reference: Text, space: str) -> str:
        owner, dot, _ = fold(reference).partition(".")
        if kind != "event" or not dot:
            return super().explain_unknown(kind, reference, space)
        prefixes = (f"{space}/{owner}.", f"{owner}.")
        if own := [name.removeprefix(f"{space}/") for name in self.all("event") if name.startswith(prefixes)]:
            return f"There is no event called '{reference}'.{suggest(fold(reference), own)}"
        if reference.endswith(tuple(f".{stage}" for stage in STAGES)):
            return super().explain_unknown(kind, reference, space)
        return super().explain_unknown("object or group", reference.part(0, reference.find(".")), space)
