"""The keys that declare stims, and those with which an object emits, resists and responds to them."""

from typing import Annotated

from pydantic import Field

from fsm import Condition, Duration, Invalid, Many, Model, Prose, Raw
from fsm.scope import reference
from fsm.source.scalars import Named, one_of
from fsm.source.schema import Keyed
from waypoints.core.fields import Length
from waypoints.features.wiring.keys import ResponseSpec

Amount = Annotated[int, Field(ge=1, le=10**9)]


class Attack(Model):
    """A list of stims, each worth `amount`."""

    shorthand = "stim"

    stim: Many[Annotated[str, reference("stim", role="emitted")]]
    """One or a list."""
    amount: Amount = 1
    """What each is worth."""


class Emission(Attack):
    noun = "an 'emits' entry"

    by: Annotated[str, one_of("contact", "radius", "flow")] | None = None
    """How it travels: by contact, unless it has a `radius`."""
    radius: Length | None = None
    """In metres, from this object's centre."""
    every: Annotated[Duration, Field(gt=0)] | None = None
    """It strikes at each such interval, and not as something comes within reach."""
    guard: Condition | None = Field(default=None, alias="if")
    """A condition, tested as it strikes."""

    def after_reading(self, _: object) -> None:
        if self.by and (self.by == "radius") != bool(self.radius):
            raise Invalid("'by: radius' and 'radius' go together.", self.written_at)


class StimSpec(Model):
    noun = "a stim"

    strips: Prose | None = None
    """A stim that it removes from a defence."""


class GameStimKeys(Model):
    stims: Named[StimSpec] = {}
    """By name."""


class ObjectStimKeys(Model):
    emits: Many[Raw] = ()
    """Strikes what it reaches."""
    responds: Many[Keyed[Prose, ResponseSpec]] = ()
    """By stim."""
    resists: Many[Prose] = ()
    """Stims that it cancels, one for one."""
