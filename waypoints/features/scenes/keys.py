"""The keys of a scene that describe its surroundings."""

from typing import Annotated

from pydantic import Field

from fsm import Duration, Many, Map, Model, Node, Prose, Raw, Text, fold
from waypoints.core.assets import Sound
from waypoints.core.fields import Color, Fraction, Length, Metres, Strength

CROSS_FADE = 1000
"""The milliseconds that music and ambience take to come and go, unless the game says otherwise."""
NO_MUSIC = "none"


class Sun(Model):
    noun = "a scene's 'sun'"
    shorthand = "color"

    color: Color = (1.0, 0.96, 0.88)
    """Of its light."""
    strength: Strength = 0.8
    """0 turns it off."""
    heading: Metres = 215
    """Where it stands, as a heading from the player."""
    height: Annotated[float, Field(gt=0, le=90)] = 50
    """In degrees."""

    @classmethod
    def long_form(cls, node: Node) -> Node:
        if isinstance(node, Text) and fold(node) in ("none", "false", "no", "off"):
            return Map([(Text("strength"), Text("0"))], node.place)
        return super().long_form(node)


class Fog(Model):
    noun = "a scene's 'fog'"
    shorthand = "distance"

    distance: Length
    """Where about two thirds of what is seen is fog."""
    color: Color | None = None
    """The default is the sky's."""


class Loop(Model):
    noun = "a looping sound"
    shorthand = "sound"

    sound: Sound
    """An Ogg, WAV, FLAC or MP3 file: a path, or a bare name for one in `sounds/`."""
    volume: Fraction = 1
    """1 is as recorded."""
    fade: Duration | None = None
    """How long it takes to come in and to die away. The default is 1 s for a scene, and 0 for an object."""


class SceneSpec(Model):
    noun = "a scene"

    beside: Many[Prose] = Field(default=(), alias="with")
    """Scenes that are loaded while the player is in this one. Theirs are not."""
    model: Prose | None = None
    """A `.glb` or `.gltf` file, whose nodes become objects and waypoints."""
    ambient: Color = (0.68, 0.69, 0.73)
    """The colour of the light that is everywhere."""
    sky: Color = (0.55, 0.7, 0.85)
    """The colour of the background."""
    sun: Sun | None = None
    """Or `none`. There is one by default, and ceilings keep it out."""
    fog: Fog | None = None
    """Hides what is far away."""
    ambience: Raw | None = None
    """It plays on across a move if the next scene has it too. Otherwise it cross-fades."""
    music: Raw | None = None
    """As `ambience`, but it ducks under speech. `none` also ends what the `music` action began."""
