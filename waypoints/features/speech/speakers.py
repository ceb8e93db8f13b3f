"""Defines speakers, both as written and as loaded."""

from dataclasses import dataclass

from fsm import Model, Prose, Raw
from fsm.source.scalars import Named
from waypoints.core.assets import Image
from waypoints.core.fields import Color, ObjectName
from waypoints.core.game import Table
from waypoints.core.geometry import Point


class SpeakerSpec(Model):
    noun = "a speaker"
    shorthand = "name"

    name: Prose | None = None
    """Shown before each line. The default is made from its key, and `""` shows none."""
    color: Color | None = None
    """Of the name."""
    portrait: Image | None = None
    """A picture, shown beside the lines."""
    at: ObjectName = ""
    """The object that the voice comes from, as `scene/name`."""


class SpeakerKeys(Model):
    speakers: Named[Raw] = {}
    """By a key, which is then an action: `ada: Hello.`"""


@dataclass(frozen=True, slots=True)
class Speaker:
    label: str
    color: Point | None = None
    portrait: str = ""
    """The name of its file among the game's assets."""
    at: str = ""


SPEAKERS = Table[Speaker]()
