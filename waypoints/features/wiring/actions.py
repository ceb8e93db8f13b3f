"""The actions `fire` and `announce`. A connection is a `fire` that an event sets off."""

from functools import cached_property
from typing import Annotated

from pydantic import Field

from fsm import Arguments, Condition, Duration, Formula, Invalid, Many, Prose, Scope, action_catalogue, fold
from fsm.expressions.operators import require
from fsm.records import Missed
from fsm.scope import Mention
from fsm.source.problems import suggest
from waypoints.core.fields import names_in
from waypoints.core.world import Run
from waypoints.features.objects.game_object import give_input, prompter_of
from waypoints.features.objects.lifecycle import Lifecycle
from waypoints.features.wiring.event_targets import FireTarget, event_field, note_event_target, object_in

ACTIONS = action_catalogue()


class Fire(Arguments):
    noun = "'fire'"

    target: Many[FireTarget]
    """The objects that get the input.

    Name objects, groups, `self`, `event.object` or `event.cause`. A pattern such as `lamp_*` matches objects
    in this scene, but never their parts.
    """
    input: Prose
    """The input to give, such as `open`. Every target must have it."""
    value: Formula | None = None
    """The value to give with the input, worked out when it fires.

    `event.value` passes on the output's value.
    """
    after: Duration = 0
    """How long to delay the input.

    Several can be on their way, and they arrive even if the sender is gone.
    """

    @cached_property
    def targets(self) -> list[str]:
        return names_in(self.target)

    @cached_property
    def event_fields(self) -> list[str]:
        return list(filter(None, map(event_field, self.target)))

    def after_reading(self, scope: Scope) -> None:
        scope.mentions.append(Mention("fired by", "", self.written_at, scope.owner))
        for name in self.targets:
            self.check(name, scope)
        if self.event_fields:
            note_event_target(self, scope)

    def check(self, name: str, scope: Scope) -> None:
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
    """What fires the connection: one of this object's outputs, or `clicked`, `used` or `used(key)`."""
    guard: Condition | None = Field(default=None, alias="if")
    """The connection fires only if this condition holds."""
    times: Annotated[int, Field(ge=1)] | None = None
    """The most times that the connection can fire. By default there is no limit."""


@ACTIONS.add("fire", Fire, "Give objects an input, such as `open`.")
def fire(run: Run, firing: Fire) -> None:
    value = firing.value(run) if firing.value else None
    for target in firing.targets:
        give_input(run, target, fold(firing.input), value, firing.after)
    for field in firing.event_fields:
        target = object_in(run.event, field)
        ports = run.host.game.names.all("ports").get(target)
        if not ports:
            run.board.trace.add(Missed(f"event.{field}", "it is not an object"))
        elif fold(firing.input) not in ports.inputs:
            run.board.trace.add(Missed(f"object/{target}", f"it has no input '{firing.input}'"))
        elif target not in firing.targets:
            give_input(run, target, fold(firing.input), value, firing.after)


class Announce(Arguments):
    noun = "'announce'"
    shorthand = "output"

    output: Prose
    value: Formula | None = None

    def after_reading(self, scope: Scope) -> None:
        if not (speaker := scope.aliases.get("self")):
            raise Invalid("Only an object's own actions can 'announce'. Elsewhere, use 'send'.")
        own = scope.names.all("announces")[speaker]
        if fold(self.output) not in own:
            hint = suggest(fold(self.output), own)
            raise Invalid(f"'{self.output}' is not under this object's 'announces'.{hint}", self.output.place)
        wanted = scope.names.all("ports")[speaker].outputs[fold(self.output)]
        if wanted and self.value:
            require(self.value.term, wanted)
        elif wanted or self.value:
            raise Invalid(f"'{self.output}' {f'needs a value: {wanted}' if wanted else 'has no value'}.")


@ACTIONS.add("announce", Announce, "Send one of the outputs that this object lists under `announces`.")
def announce(run: Run, announce: Announce) -> None:
    data = {"value": announce.value(run)} if announce.value else {}
    speaker = Lifecycle.of(run.host).objects[run.owner.removeprefix("object/")]
    speaker.announce(fold(announce.output), cause=prompter_of(run), **data)
