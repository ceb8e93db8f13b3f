"""The action `emit`, which sends stims once, to named objects or within a radius."""

from typing import Self

from pydantic import Field, ValidationInfo, model_validator

from fsm import Invalid, Many, action_catalogue
from fsm.scope import Mention, scope_of
from waypoints.core.fields import Length, ObjectName, Targets, names_in
from waypoints.core.world import Run
from waypoints.features.objects.lifecycle import Lifecycle
from waypoints.features.stims.keys import Attack, Emission
from waypoints.features.stims.propagation import Stims

ACTIONS = action_catalogue()


class Emit(Attack):
    noun = "'emit'"

    to: Many[Targets] = ()
    radius: Length | None = None
    source: ObjectName = Field(default="", alias="from")

    @model_validator(mode="after")
    def _goes_somewhere(self, info: ValidationInfo) -> Self:
        source = self.source or scope_of(info).aliases.get("self", "")
        if bool(self.to) == bool(self.radius) or (self.radius and not source):
            raise Invalid("'emit' needs either 'to', or a 'radius' and the object that it is 'from'.")
        if source:
            scope_of(info).mentions.append(Mention("emitted from", source, self.written_at))
        return self.model_copy(update={"source": source})


@ACTIONS.add(
    "emit",
    Emit,
    "Send stims `to` objects, or to all within a `radius` of the object in `from` (by default `self`).",
)
def emit(run: Run, emit: Emit) -> None:
    objects, stims = Lifecycle.of(run.host).objects, Stims.of(run.host)
    targets = [objects[name] for name in names_in(emit.to)]
    if emit.radius:
        targets = stims.within(objects[emit.source], Emission.model_construct(radius=emit.radius))
    stims.emit(run, emit, targets, emit.source)
