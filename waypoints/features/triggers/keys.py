"""The keys of a trigger and of a rule."""

from typing import Annotated

from pydantic import Field

from fsm import Duration, Many, Model, Prose, Raw
from fsm.source.scalars import Named, Word


class TriggerSpec(Model):
    noun = "a trigger"

    on: Many[Prose] = ()
    """The events that fire it. Its `if` and `do` can read the fields that they all share, as `event.NAME`."""
    conditions: Many[Prose] = Field(default=(), alias="if")
    """It fires only if all of these conditions hold."""
    do: Many[Raw]
    """The actions to run. They may `wait`. If it fires again meanwhile, both runs go on side by side."""
    once: bool = False
    """Whether it turns itself off after firing once."""
    count: Annotated[int, Field(ge=1)] = 1
    """How many events it takes to fire it each time. Only events that pass `if` are counted."""
    after: Duration = 0
    """How long to wait after firing, before running `do`."""
    cooldown: Duration = 0
    """After firing, it ignores events for this long."""
    enabled: bool = True
    """Whether it starts turned on."""
    chapter: Prose | None = None
    """It exists only in this chapter."""


class RuleSpec(TriggerSpec):
    """A rule is like a trigger, but of the rules that fit an event, only the most specific runs."""

    noun = "a rule"

    on: Many[Prose]
    """The events that the rule answers."""
    among: Word | None = None
    """Rules with the same name here compete only with each other. Rules without one all compete together."""


class TriggerKeys(Model):
    triggers: Named[TriggerSpec] = {}
    """Actions to run when events happen, each under a name."""
    rules: Named[RuleSpec] = {}
    """Triggers that compete to answer an event, each under its name."""
