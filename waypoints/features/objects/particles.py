"""Describes a cloud of particles, such as a fire. The rules never read any of it."""

from typing import Annotated

from pydantic import Field

from fsm import Duration, Invalid, Model, Node, Prose, Scope, fold
from fsm.source.problems import suggest
from waypoints.core.fields import Color, Fraction, Length, Position, Size, Strength, to_color

MAX_PARTICLES = 10_000

_LIKE: dict[str, dict[str, object]] = {
    "fire": {
        **{"count": 70, "area": (0.34, 0.34, 0.05), "size": 0.24, "grows": 0.2, "life": 850, "streak": 200},
        **{"velocity": (0, 0, 0.75), "spread": 0.11, "opacity": 0.6, "glow": True},
        **{"color": to_color("#ffcf6b"), "fades_to": to_color("#e02800")},
    },
    "smoke": {
        **{"count": 36, "area": (0.2, 0.2, 0.1), "size": 0.3, "grows": 4, "life": 4000},
        **{"velocity": (0, 0, 0.4), "spread": 0.08, "opacity": 0.22, "color": to_color("#8c8c90")},
    },
    "dust": {
        **{"count": 200, "area": (3, 3, 2.4), "size": 0.014, "life": 9000},
        **{"velocity": (0, 0, -0.01), "spread": 0.025, "opacity": 0.7, "color": to_color("#fff2d8")},
    },
    "rain": {
        **{"count": 900, "area": (5, 5, 0.5), "size": 0.014, "life": 800, "streak": 45},
        **{"velocity": (0.4, 0, -8), "spread": 0.15, "opacity": 0.5, "color": to_color("#c8d8f0")},
    },
}


class Particles(Model):
    noun = "an object's 'particles'"
    shorthand = "like"

    like: Prose | None = None
    """A ready-made look: `fire`, `smoke`, `dust` or `rain`. It fills in every key that you leave out."""
    at: Position = (0.0, 0.0, 0.0)
    """Where the particles start, relative to the object."""
    area: Size = (0.2, 0.2, 0.2)
    """The size of the box that the particles start in."""
    count: Annotated[int, Field(ge=1, le=MAX_PARTICLES)] = 50
    """How many particles there are at a time."""
    life: Duration = 2000
    """How long each particle lasts."""
    velocity: Position = (0.0, 0.0, 0.5)
    """How fast the particles move along X, Y and Z, in metres a second.

    Turning the object does not change it.
    """
    spread: Strength = 0.1
    """How much each particle's velocity may differ from `velocity`."""
    size: Length = 0.1
    """The size of each particle when it appears."""
    grows: Strength = 1
    """How many times as large a particle is by the end of its life. Below 1, the whole cloud narrows too."""
    streak: Duration = 0
    """Stretches each particle into a streak, as long as the distance that it travels in this time."""
    color: Color = (1.0, 1.0, 1.0)
    """The colour of a particle when it appears."""
    fades_to: Color | None = None
    """The colour of a particle at the end of its life."""
    opacity: Fraction = 0.6
    """How solid the particles look, from 0 (clear) to 1."""
    glow: bool = False
    """Whether the particles are bright even in the dark. To light the room, give the object a `light` too."""


def read_particles(node: Node, scope: Scope) -> Particles | None:
    if (cloud := scope.validate(Particles, node)) is None:
        return None
    if cloud.like is not None and fold(cloud.like) not in _LIKE:
        raise Invalid(
            f"There are no particles like '{cloud.like}'.{suggest(cloud.like, _LIKE)}", cloud.like.place
        )
    if not cloud.life:
        raise Invalid("A particle's 'life' must be longer than 0.", cloud.written_at)
    usual = _LIKE.get(fold(cloud.like or ""), {})
    return cloud.model_copy(update={key: usual[key] for key in usual.keys() - cloud.model_fields_set})
