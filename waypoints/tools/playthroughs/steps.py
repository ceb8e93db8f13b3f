"""Defines the steps of a playthrough: one for each of the game's inputs, and `wait`, `expect` and others.

A step's arguments are a model, whose names are resolved in the player's scene. Its handler then plays it.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated, Any

from blackboard import Record
from fsm import Catalogue, Duration, Invalid, Map, Model, Node, Scope, Text, fold, to_text
from fsm.expressions.compiler import compile_condition
from fsm.expressions.terms import Expression
from fsm.scope import compiled, reference
from fsm.source.schema import ReadBy
from waypoints.core.extensions import Extensions
from waypoints.core.fields import Facing
from waypoints.core.inputs import Refused
from waypoints.core.records import Read
from waypoints.features.conversations.waiting import hear_out
from waypoints.features.cutscenes.playing import Cutscenes
from waypoints.features.objects.definitions import OBJECTS
from waypoints.features.puzzles.kinds import Puzzle
from waypoints.features.speech.lines import Said
from waypoints.features.world import World
from waypoints.presenter.messages import Message
from waypoints.saves import capture, resume
from waypoints.saves.folder import SaveFolder
from waypoints.tools.playthroughs.expectations import Expect, ProofOptions

MAX_TIMERS_AWAITED = 10_000

TakePicture = Callable[[str, float | None, Message | None], object]
"""Takes the picture's name, any heading to look in, and any message that opens a panel first."""
PhotographerFactory = Callable[[World], TakePicture]


class StepFailed(Exception):
    """Its arguments are sentences, one for each thing that was wrong."""


@dataclass
class PlaythroughRun:
    """The state of a playthrough while it runs, which its steps act on."""

    world: World
    saves: SaveFolder
    watch: Callable[[Record], object] | None
    photographer: PhotographerFactory | None
    proof_options: ProofOptions
    take_picture: TakePicture | None = None
    said: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    written: set[str] = field(default_factory=set)
    """The save slots that this playthrough has written."""

    def enter(self, world: World) -> World:
        """Switches to a world that has not started, and watches its trace."""
        self.world = world
        self.take_picture = self.photographer(world) if self.photographer else None
        world.trace.watch(self._collect_text)
        if self.watch:
            world.trace.watch(self.watch)
        return world

    def _collect_text(self, record: Record) -> None:
        if isinstance(record, Said):
            self.said.append(record.text)
        elif isinstance(record, Read):
            self.notes.append(f"{record.title}\n{record.text}")


StepHandler = Callable[[PlaythroughRun, Any], object]
STEPS = Catalogue[StepHandler]("step")


@dataclass(frozen=True)
class Step:
    arguments: Model
    handler: StepHandler

    def play(self, run: PlaythroughRun) -> None:
        self.handler(run, self.arguments)


def input_steps(extensions: Extensions, *, waits: bool = False) -> Catalogue[StepHandler]:
    """With `waits`, an input that is refused while a conversation's lines run is made once they are over."""
    steps = Catalogue[StepHandler]("input")
    for name, model, _, about in extensions.inputs.values():
        steps.add(name, model, about)(partial(_make_input, name, waits))
    return steps


def all_steps(extensions: Extensions) -> Catalogue[StepHandler]:
    steps = Catalogue[StepHandler]("step")
    steps.include(input_steps(extensions, waits=True), STEPS)
    return steps


def _make_input(verb: str, waits: bool, run: PlaythroughRun, step: Model) -> None:
    values = (value for key, value in step if key != "written_at")
    arguments = (one for value in values for one in (value if isinstance(value, tuple) else [value]))
    world, names = run.world, list(map(str, arguments))
    if waits:
        hear_out(world, lambda: not world.why_not(verb, *world.verbs[verb].resolve(*names)))
    world.make(verb, *names)


def compile_step(node: Node, scope: Scope, verbs: Catalogue[Any]) -> Step:
    if not isinstance(node, Map) or not node:
        raise Invalid("A step is a verb and its argument, as in '- go: post'.", node.place)
    (verb, value), *others = node.items()
    _, model, handler, _ = verbs.resolve(verb)
    if others:
        key = others[0][0]
        is_an_argument = fold(key) in model.known_keys()
        cure = f"Indent it further, under '{verb}'." if is_an_argument else "Start it with a '-'."
        raise Invalid(f"'{key}' stands beside '{verb}', but a step has one verb. {cure}", key.place)
    if (arguments := scope.validate(model, value)) is None:
        raise Invalid
    return Step(arguments, handler)


class Refuse(Model):
    whole = "input"
    input: Annotated[
        Step, compiled(lambda node, scope: compile_step(node, scope, input_steps(scope.host.extensions)))
    ]


@STEPS.add("refuse", Refuse, "Pass only if this input is refused, as in `{go: post}`.")
def refuse(run: PlaythroughRun, refuse: Refuse) -> None:
    try:
        refuse.input.play(run)
    except Refused:
        return
    raise StepFailed("This input should have been refused, but it was accepted.")


def _awaited(node: Node, scope: Scope) -> Expression | str:
    is_choices = fold(to_text(node, "'choices' or a condition")) == "choices"
    return "choices" if is_choices else compile_condition(node, scope)


class Wait(Model):
    shorthand = "duration"
    duration: Duration = 0
    until: Annotated[Expression | str, compiled(_awaited)] | None = None


@STEPS.add("wait", Wait, "Let game time pass: for a duration, or `until` a condition or `choices`.")
def wait(run: PlaythroughRun, wait: Wait) -> None:
    world = run.world
    world.advance(wait.duration)
    if wait.until is None:
        return
    for _ in range(MAX_TIMERS_AWAITED):
        if world.choices if isinstance(wait.until, str) else wait.until(world.context):
            return
        if (timer := world.board.clock.next()) is None:
            raise StepFailed(f'Waiting for "{wait.until}" is hopeless: no timer is running.')
        world.advance(timer.due - world.now)
    raise StepFailed(f'Gave up waiting for "{wait.until}" after {MAX_TIMERS_AWAITED:,} timers.')


class Skip(Model):
    shorthand = "cutscene"
    cutscene: Annotated[str, reference("cutscene")]


@STEPS.add("skip", Skip, "Skip that cutscene as a player would: until it ends, is paused or offers a choice.")
def skip(run: PlaythroughRun, skip: Skip) -> None:
    cutscenes = Cutscenes.of(run.world)
    if cutscenes.skippable() != skip.cutscene:
        raise StepFailed(f"Cannot skip '{skip.cutscene}': it is not playing, or is not 'skippable'.")
    cutscenes.skip(skip.cutscene, cutscenes.ends_at(skip.cutscene))


@STEPS.add("expect", Expect, "Check the state of the game. See [an expectation](#an-expectation).")
def expect(run: PlaythroughRun, expect: Expect) -> None:
    failures = list(expect.failures(run.world, run.said, run.notes))
    if expect.stuck is not None and not failures:
        failures += run.proof_options.failures(run.world, expect.stuck)
    run.said.clear()
    run.notes.clear()
    if failures:
        raise StepFailed(*failures)


def _file_name(node: Node) -> Text:
    text = to_text(node, "a name")
    if not f"_{text}".replace("-", "_").isidentifier() or not 0 < len(text.encode()) <= 200:
        raise Invalid(f"'{text}' cannot name a file: use letters, digits, _ and - only.")
    return text


class NamedFile(Model):
    shorthand = "name"
    name: Annotated[Text, ReadBy(_file_name)]


_PANELS = ("title", "credits", "menu", "journal", "places", "log")


def _panel(node: Node, scope: Scope) -> Message:
    text = to_text(node, "a panel's name")
    if fold(text) in _PANELS:
        return ["shortcut", fold(text)]
    if scope.names.lookup("item", text):
        return ["press", "examine", scope.resolve("item", text)]
    if (name := scope.names.lookup("object", text, scope.space)) and isinstance(
        OBJECTS.of(scope.host)[name].kind, Puzzle
    ):
        return ["press", "object", scope.resolve("object", text)]
    raise Invalid(f"'{text}' has no panel. Name an item, a puzzle, or one of: {', '.join(_PANELS)}.")


class Screenshot(NamedFile):
    facing: Facing | None = None
    open: Annotated[Message, compiled(_panel)] | None = None


@STEPS.add(
    "screenshot",
    Screenshot,
    "Take a picture. It shows the latest lines, and any panel that is named in `open`.",
)
def screenshot(run: PlaythroughRun, screenshot: Screenshot) -> None:
    if run.take_picture:
        waypoint = run.world.waypoints[run.world.here or run.world.game.start]
        facing = (run.world.looking_at or None) if screenshot.facing is None else screenshot.facing
        heading = None if facing is None else waypoint.shown_heading(facing)
        run.take_picture(screenshot.name, heading, screenshot.open)


@STEPS.add("save", NamedFile, "Save as `NAME.json`.")
def save(run: PlaythroughRun, slot: NamedFile) -> None:
    run.saves.write(slot.name, capture(run.world))
    run.written.add(slot.name)


@STEPS.add("load", NamedFile, "Load `NAME.json`.")
def load(run: PlaythroughRun, slot: NamedFile) -> None:
    name = slot.name if slot.name in run.written else run.saves.resolve(slot.name)
    run.saves.load(name, lambda save: resume(run.enter(World(run.world.game)), save))
