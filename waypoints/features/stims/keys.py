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
    """The stim to emit, or a list of stims."""
    amount: Amount = 1
    """How strong each stim is."""


class Emission(Attack):
    noun = "an 'emits' entry"

    by: Annotated[str, one_of("contact", "radius", "flow")] | None = None
    """How the stims reach other objects. The default is `contact`, unless there is a `radius`."""
    radius: Length | None = None
    """How far the stims reach, in metres from the object's centre."""
    every: Annotated[Duration, Field(gt=0)] | None = None
    """Strikes everything in reach at this interval.

    Without it, each thing is struck once, as it comes within reach.
    """
    guard: Condition | None = Field(default=None, alias="if")
    """The stims strike only if this condition holds at that moment."""

    def after_reading(self, _: object) -> None:
        if self.by and (self.by == "radius") != bool(self.radius):
            raise Invalid("'by: radius' and 'radius' go together.", self.written_at)


class StimSpec(Model):
    noun = "a stim"

    strips: Prose | None = None
    """Another stim. When this stim strikes, it cancels one of those in the target's `resists`."""


class GameStimKeys(Model):
    stims: Named[StimSpec] = {}
    """Influences such as heat or water, which objects emit and respond to, each under its name."""


class ObjectStimKeys(Model):
    emits: Many[Raw] = ()
    """The stims that the object gives off."""
    responds: Many[Keyed[Prose, ResponseSpec]] = ()
    """What the object does when a stim strikes it, under the name of each stim."""
    resists: Many[Prose] = ()
    """The stims that the object blocks. Each entry blocks one stim, so repeat a name to block more."""
