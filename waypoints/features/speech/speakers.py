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
    """The name shown before each line. The default is made from the speaker's key. `""` shows no name."""
    color: Color | None = None
    """The colour of the name."""
    portrait: Image | None = None
    """A picture to show beside the speaker's lines."""
    at: ObjectName = ""
    """The object that the voice comes from, as `scene/name`."""


class SpeakerKeys(Model):
    speakers: Named[Raw] = {}
    """The people who speak, each under a short key. The key then works as an action: `ada: Hello.`"""


@dataclass(frozen=True, slots=True)
class Speaker:
    label: str
    color: Point | None = None
    portrait: str = ""
    """The name of its file among the game's assets."""
    at: str = ""


SPEAKERS = Table[Speaker]()
