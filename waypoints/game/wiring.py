"""Inputs and stims as they are written, checked against what their targets take."""

from typing import Annotated, Self

from pydantic import Field, ValidationInfo, model_validator

from fsm import Arguments, Condition, Duration, Formula, Many, Model, Prose
from fsm.expressions.operators import require
from fsm.scope import Mention, Scope, reference, scope_of
from fsm.source.nodes import fold
from fsm.source.problems import Invalid, suggest
from fsm.source.scalars import one_of
from waypoints.core.fields import Length, Targets, names_in

Amount = Annotated[int, Field(ge=1, le=10**9)]


class Fire(Arguments):
    noun = "'fire'"

    target: Many[Targets]
    """Objects, groups, `self`, or patterns for this scene, such as `lamp_*`, which never match parts."""
    input: Prose
    """Every target must have it."""
    value: Formula | None = None
    """An expression, worked out on firing. `event.value` passes an output's own value on."""
    after: Duration = 0
    """Delayed inputs overlap freely, and arrive even if the sender is gone."""

    @property
    def targets(self) -> list[str]:
        return names_in(self.target)

    @model_validator(mode="after")
    def _suits_every_target(self, info: ValidationInfo) -> Self:
        for name in self.targets:
            self._check(name, scope_of(info))
        return self

    def _check(self, name: str, scope: Scope) -> None:
        inputs = scope.names.all("ports")[name].inputs
        if fold(self.input) not in inputs:
            hint = suggest(fold(self.input), inputs)
            raise Invalid(f"'{name}' has no input '{self.input}'.{hint}", self.input.place)
        scope.mentions.append(Mention("fired", name, self.input.place, fold(self.input)))
        wanted, default = inputs[fold(self.input)]
        if self.value is None:
            if wanted and default is None:
                raise Invalid(
                    f"The input '{self.input}' of '{name}' needs a 'value': {wanted}.", self.input.place
                )
            return
        given = self.value.term
        if wanted is None:
            raise Invalid(f"The input '{self.input}' of '{name}' takes no value.", given.source.place)
        scope.mentions.append(Mention("valued", name, given.source.place, given.type.python.__name__))
        require(given, wanted)


class Connection(Fire):
    noun = "a connection"

    on: Prose
    """One of this object's outputs, or `clicked`, `used` or `used(key)`."""
    guard: Condition | None = Field(default=None, alias="if")
    """A condition, tested on firing."""
    times: Annotated[int, Field(ge=1)] | None = None
    """How often it can fire."""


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

    @model_validator(mode="after")
    def _has_a_radius_if_it_needs_one(self) -> Self:
        if self.by and (self.by == "radius") != bool(self.radius):
            raise Invalid("'by: radius' and 'radius' go together.", self.written_at)
        return self
