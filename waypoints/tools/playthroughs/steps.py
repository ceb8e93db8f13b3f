"""The steps of a playthrough. Each is a model that is read in the player's scene, and can then be played."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any

from blackboard import Record
from fsm import Catalogue, Duration, Many, Model
from fsm.expressions.compiler import compile_condition
from fsm.expressions.terms import Expression
from fsm.scope import Scope, compiled
from fsm.source.nodes import Map, Node, Text, fold
from fsm.source.problems import Invalid, suggest
from fsm.source.scalars import to_text
from fsm.source.schema import ReadBy
from waypoints.core.fields import Facing, ItemName, ObjectName, WaypointName
from waypoints.engine.records import Read, Said
from waypoints.engine.world import Refused, World
from waypoints.saves import capture, resume
from waypoints.saves.folder import SaveFolder
from waypoints.tools.playthroughs.expectations import Expect
from waypoints.tools.playthroughs.proof_options import ProofOptions

MAX_TIMERS_AWAITED = 10_000

PhotographerFactory = Callable[[World], Callable[["Screenshot"], object]]


class StepFailed(Exception):
    """Its arguments are sentences, one for each thing that was wrong."""


@dataclass
class Run:
    """What steps act on."""

    world: World
    saves: SaveFolder
    watch: Callable[[Record], object] | None = None
    photographer: PhotographerFactory | None = None
    proof_options: ProofOptions = field(default_factory=ProofOptions)
    take_picture: Callable[["Screenshot"], object] | None = None
    said: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    written: set[str] = field(default_factory=set)
    """The slots that it has saved in."""

    def enter(self, world: World) -> World:
        """Play on in this world, which has not started."""
        self.world = world
        self.take_picture = self.photographer(world) if self.photographer else None
        world.trace.watch(self._overhear)
        if self.watch:
            world.trace.watch(self.watch)
        return world

    def _overhear(self, record: Record) -> None:
        if isinstance(record, Said):
            self.said.append(record.text)
        elif isinstance(record, Read):
            self.notes.append(f"{record.title}\n{record.text}")


STEPS: Catalogue[Callable[[Run, Any], object]] = Catalogue("step")
INPUTS: Catalogue[Callable[[Run, Any], object]] = Catalogue("input")


@dataclass(frozen=True)
class Step:
    arguments: Model
    handler: Callable[[Run, Any], object]

    def play(self, run: Run) -> None:
        self.handler(run, self.arguments)


def compile_step(node: Node, scope: Scope, verbs: Catalogue[Any] = STEPS) -> Step:
    if not isinstance(node, Map) or not node:
        raise Invalid("A step is a verb and its argument, as in '- go: post'.", node.place)
    (verb, value), *others = node.items()
    _, model, handler, _ = verbs.resolve(verb)
    if others:
        key = others[0][0]
        cure = (
            f"Indent it further, under '{verb}'."
            if fold(key) in model.known_keys()
            else "Start it with a '-'."
        )
        raise Invalid(f"'{key}' stands beside '{verb}', but a step has one verb. {cure}", key.place)
    if (arguments := scope.validate(model, value)) is None:
        raise Invalid
    return Step(arguments, handler)


class Go(Model):
    shorthand = "waypoint"
    waypoint: WaypointName


class Click(Model):
    shorthand = "object"
    object: ObjectName


class Use(Model):
    item: ItemName
    on: ObjectName


class Combine(Model):
    shorthand = "items"
    items: Many[ItemName]


def _choice(node: Node, scope: Scope) -> str:
    text, known = to_text(node), scope.names.all("choice")
    if fold(text) not in known:
        scope.problems.warn(text.place, f"No machine has this choice.{suggest(text, known.values())}")
    return str(text)


class Choose(Model):
    whole = "text"
    text: Annotated[str, compiled(_choice)]


INPUTS.add("go", Go, "Go to a shown waypoint.")(lambda run, go: run.world.go(go.waypoint))
INPUTS.add("click", Click, "Click an object.")(lambda run, click: run.world.click(click.object))
INPUTS.add("use", Use, "Use a held item on an object.")(lambda run, use: run.world.use(use.item, use.on))
INPUTS.add("combine", Combine, "Combine held items.")(lambda run, combine: run.world.combine(*combine.items))
INPUTS.add("choose", Choose, "Take the choice with this text.")(
    lambda run, choose: run.world.choose(choose.text)
)
STEPS.include(INPUTS)


class Refuse(Model):
    whole = "input"
    input: Annotated[Step, compiled(lambda node, scope: compile_step(node, scope, INPUTS))]


@STEPS.add("refuse", Refuse, "Pass only if this input is refused, as in `{go: post}`.")
def refuse(run: Run, refuse: Refuse) -> None:
    try:
        refuse.input.play(run)
    except Refused:
        return
    raise StepFailed("This input should have been refused, but it was accepted.")


def _awaited(node: Node, scope: Scope) -> Expression | str:
    return (
        "choices"
        if fold(to_text(node, "'choices' or a condition")) == "choices"
        else compile_condition(node, scope)
    )


class Wait(Model):
    shorthand = "duration"
    duration: Duration = 0
    until: Annotated[Expression | str, compiled(_awaited)] | None = None


@STEPS.add("wait", Wait, "Let game time pass, or do so `until` a condition holds or there are `choices`.")
def wait(run: Run, wait: Wait) -> None:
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


@STEPS.add("expect", Expect, "Check what is so; see [an expectation](#an-expectation).")
def expect(run: Run, expect: Expect) -> None:
    misses = list(expect.misses(run.world, run.said, run.notes))
    if expect.stuck is not None and not misses:
        misses += run.proof_options.misses(run.world, expect.stuck)
    run.said.clear()
    run.notes.clear()
    if misses:
        raise StepFailed(*misses)


def _file_name(node: Node) -> Text:
    text = to_text(node, "a name")
    if not f"_{text}".replace("-", "_").isidentifier() or not 0 < len(text.encode()) <= 200:
        raise Invalid(f"'{text}' cannot name a file: use letters, digits, _ and - only.")
    return text


class Slot(Model):
    shorthand = "name"
    name: Annotated[Text, ReadBy(_file_name)]


class Screenshot(Slot):
    facing: Facing | None = None


@STEPS.add("screenshot", Screenshot, "Take a picture, with what was said since the last input.")
def screenshot(run: Run, screenshot: Screenshot) -> None:
    if run.take_picture:
        run.take_picture(screenshot)


@STEPS.add("save", Slot, "Save as `NAME.json`.")
def save(run: Run, slot: Slot) -> None:
    run.saves.write(slot.name, capture(run.world))
    run.written.add(slot.name)


@STEPS.add("load", Slot, "Load `NAME.json`.")
def load(run: Run, slot: Slot) -> None:
    saved = run.saves.read(slot.name if slot.name in run.written else run.saves.resolve(slot.name))
    resume(run.enter(World(run.world.game)), saved)
