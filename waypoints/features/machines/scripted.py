"""What conversations and cutscenes share: their common keys, and the outer states of their machines.

Such a machine is `idle` until something starts it, and is `unavailable` instead while its `if` is false.
When its script has run, it sends `NAME.finished` and is idle again, or `over` if it runs only once.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from blackboard import Event
from fsm import Arguments, Many, Model, Node, Prose, Scope, SourceLocation, Text
from fsm.actions import Action
from fsm.chart import Branch, Chart, Transition
from fsm.expressions.terms import Expression, Term
from fsm.scope import Mention, compiled
from fsm.source.nodes import adopt
from fsm.source.scalars import Name, to_name, to_text
from fsm.spec import BranchSpec
from fsm.types import BOOL, EventType
from waypoints.core.game import BaseGame
from waypoints.core.loading.loader import Loader, Warnings
from waypoints.core.world import Run
from waypoints.features.machines.keys import GameMachineSpec, GameStateSpec
from waypoints.features.machines.loading import MACHINES, Finish, MachineLoader, machine_name

OUTER_STATES = IDLE, UNAVAILABLE, OVER = "idle", "unavailable", "over"


class ScriptedSpec(Model):
    objects: Many[Prose] = Field((), alias="with")
    """The objects that start it when they are clicked.

    The player must be in the place where it is written.
    """
    on: Many[Prose] = ()
    """The events that start it."""
    guard: Prose | None = Field(None, alias="if")
    """`with` and `on` start it only while this condition holds."""
    once: bool = False
    """Once it has finished, nothing starts it again."""
    chapter: Prose | None = None
    """It exists only in this chapter."""
    locks_movement: bool = True
    """While it lasts, the player can neither move nor click anything."""


class GeneratedBranch(BranchSpec):
    """A branch whose conditions come from several places."""

    all_conditions: tuple[Any, ...] = ()

    def conditions(self) -> Sequence[Text | None]:
        return self.all_conditions


def going_to(
    state: str, place: SourceLocation, *conditions: Text | None, do: Iterable[object] = ()
) -> tuple[BranchSpec]:
    """A transition with one branch. `do` is actions, as nodes or as plain data."""
    actions = tuple(adopt(action, place) for action in do)
    fields = {"to": Text(state, place), "do": actions, "all_conditions": conditions}
    return (GeneratedBranch.model_construct(None, written_at=place, **fields),)


def named(name: str, place: SourceLocation) -> Name:
    return to_name(Text(name, place))


def own_action(
    handler: Callable[[Run], object], place: SourceLocation, *, is_cosmetic: bool = False
) -> Action:
    """Wraps a function as an action for a generated machine. Authors cannot write such an action."""
    return Action("(built in)", Arguments(), lambda run, _: handler(run), 0, place, is_cosmetic)


def leaving_when(
    chart: Chart, state: str, holds: Callable[[Run], bool], target: str, label: str, *, may_fail: bool = False
) -> Chart:
    """Gives a state a `when` whose condition no author could write."""
    place = chart.states[state].place
    guard = Expression(Term(BOOL, holds, Text(label, place)), (), may_fail)
    number = -1 - list(chart.states).index(state)  # Written transitions count up from 0.
    return changed(
        chart,
        state,
        when=(Transition(number, f"when {label}", (Branch((guard,), (), target, place),), place, 1),),
    )


def leaving_unless(
    chart: Chart, state: str, others: Collection[Transition], target: str, label: str
) -> Chart:
    """Makes a state lead to `target` as soon as none of the other transitions can be taken."""
    may_fail = any(guard.may_fail for other in others for guard in other.guards)
    return leaving_when(
        chart, state, lambda run: not any(it.holds(run) for it in others), target, label, may_fail=may_fail
    )


def changed(chart: Chart, state: str, **fields: Any) -> Chart:
    return replace(chart, states={**chart.states, state: replace(chart.states[state], **fields)})


class ScriptedLoader(Loader):
    """Adds a machine for each conversation, or for each cutscene."""

    kind: str
    requests: tuple[str, ...]
    """What actions can ask of such a machine.

    Each is an event, `NAME.request`. The first starts the machine.
    """

    def read(self) -> None:
        self._specs: dict[str, tuple[Name, ScriptedSpec]] = {}
        machines = MachineLoader.of(self.draft)
        for home, keys in machines.homes():
            for bare, spec in getattr(keys, f"{self.kind}s").items():
                self._specs[name := machine_name(bare, home)] = bare, spec
                machines.add(bare, *self._machine(name, bare.place, spec), home=home)

    def inside(
        self, name: str, place: SourceLocation, spec: Any, finishing: tuple[BranchSpec]
    ) -> tuple[str, GameStateSpec, dict[Text, tuple[BranchSpec, ...]], Finish]:
        """Builds the state that runs the script.

        Returns its name, its spec, any further transitions that lead into it, and a function that finishes
        the compiled chart.
        """
        raise NotImplementedError

    def declare(self) -> None:
        for name, (bare, _) in self._specs.items():
            self.names.declare(self.kind, name)
            self.names.declare("conversation or cutscene", name)
            for event in (f"{name}.{word}" for word in (*self.requests, "cancel", "finished")):
                if event in self.names.all("event"):
                    self.problems.error(
                        bare.place, f"There is an event '{event}' already. Choose another name."
                    )
                self.names.declare("event", event, EventType())

    def check(self, game: BaseGame) -> Warnings:
        sent = {mention.name for mention in game.mentions_as("sent")}
        for name, (bare, spec) in self._specs.items():
            if not (spec.objects or spec.on or f"{name}.{self.requests[0]}" in sent):
                cure = f"Give it 'with' or 'on', or use the action '{self.requests[0]}'."
                yield bare.place, f"Nothing starts the {self.kind} '{bare}'. {cure}"
        first_with: dict[tuple[str, str], str] = {}
        for name, (bare, spec) in self._specs.items():
            machine = MACHINES.of(game)[name]
            for thing in machine.enables[IDLE] if not (spec.guard or machine.chapter) else ():
                if (first := first_with.setdefault((machine.home, thing), name)) != name:
                    yield (
                        bare.place,
                        f"A click on '{thing}' starts both this and '{first}'. Give each an 'if'.",
                    )

    def _machine(
        self, name: str, place: SourceLocation, spec: ScriptedSpec
    ) -> tuple[GameMachineSpec, Finish]:
        finishing = going_to(OVER if spec.once else IDLE, place, do=[{"send": f"{name}.finished"}])
        active, inside, ways_in, finish_inside = self.inside(name, place, spec, finishing)
        cancelling = {Text(f"{name}.cancel", place): going_to(IDLE, place)}
        on_request = {Text(f"{name}.{self.requests[0]}", place): going_to(active, place)}
        events = (*(Text(f"{thing}.clicked", thing.place) for thing in spec.objects), *spec.on)
        on = {event: going_to(active, place) for event in events} | ways_in | on_request
        states = {IDLE: GameStateSpec.model_construct(enables=spec.objects, on=on)}
        if spec.guard:
            waiting = GameStateSpec.model_construct(on=on_request, when={spec.guard: going_to(IDLE, place)})
            states = {UNAVAILABLE: waiting} | states
        states[active] = inside.model_copy(update={"on": {**inside.on, **cancelling}})
        states |= {OVER: GameStateSpec()} if spec.once else {}

        def finish(chart: Chart, scope: Scope) -> Chart:
            if spec.guard:
                available = chart.states[UNAVAILABLE].when
                chart = leaving_unless(chart, IDLE, available, UNAVAILABLE, f"not ({spec.guard})")
            return finish_inside(chart, scope)

        by_name = {named(state, place): found for state, found in states.items()}
        return GameMachineSpec.model_construct(written_at=place, states=by_name, chapter=spec.chapter), finish


def request_to(kind: str, word: str) -> Any:
    """For an action's argument that names a conversation or a cutscene. It becomes the event to send."""

    def compile_request(node: Node, scope: Scope) -> str:
        written = to_text(node, "a name")
        event = f"{scope.resolve(kind, written)}.{word}"
        scope.mentions.append(Mention("sent", event, written.place, scope.owner))
        return event

    return compiled(compile_request, kind)


class Request(Arguments):
    whole = "event"
    event: str


class Cancel(Request):
    event: Annotated[str, request_to("conversation or cutscene", "cancel")]


def send_request(run: Run, request: Request) -> None:
    run.board.post(Event(request.event, sender=run.owner))
