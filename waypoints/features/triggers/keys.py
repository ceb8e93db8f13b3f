"""The keys of a trigger and of a rule."""

from typing import Annotated

from pydantic import Field

from fsm import Duration, Many, Model, Prose, Raw
from fsm.source.scalars import Named, Word


class TriggerSpec(Model):
    noun = "a trigger"

    on: Many[Prose] = ()
    """Events. `event` has the fields that they all have."""
    conditions: Many[Prose] = Field(default=(), alias="if")
    """Conditions."""
    do: Many[Raw]
    """Actions. They may `wait`, and runs overlap."""
    once: bool = False
    """It turns off on firing."""
    count: Annotated[int, Field(ge=1)] = 1
    """It fires on every so many events that pass `if`."""
    after: Duration = 0
    """Delays the `do`."""
    cooldown: Duration = 0
    """After firing, it ignores events for this long."""
    enabled: bool = True
    """Whether it starts turned on."""
    chapter: Prose | None = None
    """It exists only in this chapter."""


class RuleSpec(TriggerSpec):
    """Of the rules that fit an event, only the most specific runs."""

    noun = "a rule"

    on: Many[Prose]
    """Events."""
    among: Word | None = None
    """The name of a contest of its own. Otherwise all the game's rules compete."""


class TriggerKeys(Model):
    triggers: Named[TriggerSpec] = {}
    """By name."""
    rules: Named[RuleSpec] = {}
    """By name."""
