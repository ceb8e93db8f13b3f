"""The actions of a game."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Self

from pydantic import Field, ValidationInfo, model_validator

from fsm import Arguments, Catalogue, Context, Duration, Many, Wording
from fsm.scope import Mention, Scope, compiled, reference, scope_of
from fsm.source.nodes import Map, Node, Text, fold
from fsm.source.problems import Invalid
from fsm.source.scalars import to_text
from waypoints.core.fields import Facing, ItemName, Position, Targets, WaypointName, names_in
from waypoints.engine.agent import Request
from waypoints.engine.records import Changed, Said
from waypoints.engine.world import World
from waypoints.game import keys
from waypoints.game.looks import compile_look

ACTIONS: Catalogue[Callable[..., object]] = Catalogue("action")
Run = Context[World]


class Say(Arguments):
    noun = "'say'"
    is_cosmetic = True
    shorthand = "text"

    text: Wording
    who: Wording | None = None
    duration: Duration | None = Field(None, alias="for")

    @classmethod
    def long_form(cls, node: Node) -> Node:
        if isinstance(node, Map) and len(node) == 1 and "" in node.values() and fold(*node) != "text":
            raise Invalid(f'Text that starts with a brace needs quotes:\n    say: "{{{next(iter(node))}}}"')
        return super().long_form(node)

    def pause(self) -> int | None:
        return self.duration


@ACTIONS.add("say", Say, "Show a subtitle. `for` is how long, and is also a `wait`.")
def say(run: Run, say: Say) -> None:
    if run.board.trace.is_worded or say.text.may_fail or (say.who and say.who.may_fail):
        run.board.trace.add(Said(say.text(run), say.who(run) if say.who else "", say.duration))


class Give(Arguments):
    shorthand = "items"

    items: Many[Annotated[str, reference("item", role="given")]]


class Take(Give):
    items: Many[ItemName]


def set_held(held: bool, run: Run, change: Give) -> None:
    for item in change.items:
        run.host.inventory.set(item, held)


ACTIONS.add("give", Give, "Add to the inventory.")(partial(set_held, True))
ACTIONS.add("take", Take, "Remove from the inventory.")(partial(set_held, False))


def _origin(node: Node | str, scope: Scope) -> str:
    if isinstance(node, Node):
        return scope.resolve("waypoint", to_text(node, "a name"))
    if not scope.address:
        raise Invalid("This is not on a waypoint, so it must say where the link starts: {from: ..., to: ...}")
    return scope.address


class Unlink(Arguments):
    noun = "'link'"
    shorthand = "to"

    to: WaypointName
    origin: Annotated[str, compiled(_origin)] = Field("", alias="from", validate_default=True)
    one_way: bool = False

    def directions(self) -> list[tuple[str, str]]:
        return [(self.origin, self.to)] + [(self.to, self.origin)] * (not self.one_way)


class Link(Unlink):
    at: Position | None = None
    facing: Facing | None = None

    @model_validator(mode="after")
    def _mention(self, info: ValidationInfo) -> Self:
        if self.at:
            scope_of(info).names.declare("marker", keys.marker(self.origin, self.to), self.at)
        for source, destination in self.directions():
            scope_of(info).mentions.append(Mention("linked", destination, self.written_at, source))
        return self


@ACTIONS.add("link", Link, "Make a link, by default from the machine's waypoint.")
def link(run: Run, link: Link) -> None:
    for source, destination in link.directions():
        run.host.waypoints[source].set_link(destination, True)
    if link.at or link.facing is not None:
        run.store.set(keys.marker(link.origin, link.to), (link.at, link.facing))


@ACTIONS.add("unlink", Unlink, "Break a link.")
def unlink(run: Run, link: Unlink) -> None:
    for source, destination in link.directions():
        run.host.waypoints[source].set_link(destination, False)


class Teleport(Arguments):
    noun = "'teleport'"
    shorthand = "to"

    to: Annotated[str, reference("waypoint", role="teleported to")]
    facing: Facing | None = None


@ACTIONS.add("teleport", Teleport, "Make a full move, linked or not, even to where the player stands.")
def teleport(run: Run, teleport: Teleport) -> None:
    run.host.agent.request(Request(teleport.to, teleport.facing, asked_at=teleport.written_at))


class Objects(Arguments):
    shorthand = "objects"

    objects: Many[Targets]


def set_visible(visible: bool, run: Run, change: Objects) -> None:
    for name in names_in(change.objects):
        run.host.objects[name]["visible"] = visible


ACTIONS.add("show", Objects, "Set `visible`.")(partial(set_visible, True))
ACTIONS.add("hide", Objects, "Clear `visible`.")(partial(set_visible, False))


class Scenes(Arguments):
    shorthand = "scenes"

    scenes: Many[Annotated[str, reference("scene", role="loaded")]]


def set_loaded(held: bool, run: Run, change: Scenes) -> None:
    for scene in change.scenes:
        run.store.set(keys.flag(keys.HELD_SCENES, scene), held or None)
        run.board.trace.add(Changed(f"scene {scene} held", held))


ACTIONS.add("load", Scenes, "Hold scenes loaded.")(partial(set_loaded, True))
ACTIONS.add("unload", Scenes, "Let go of scenes that `load` held.")(partial(set_loaded, False))


class StartChapter(Arguments):
    shorthand = "name"

    name: Annotated[str, reference("chapter", role="begun")]


@ACTIONS.add("chapter", StartChapter, "Start that chapter, or start it again.")
def start_chapter(run: Run, chapter: StartChapter) -> None:
    start = run.host.game.chapters[chapter.name].start
    run.host.agent.request(Request(start, chapter=chapter.name, asked_at=chapter.written_at))


class End(Arguments):
    shorthand = "ending"

    ending: Annotated[str, reference("ending", role="reached")]


@ACTIONS.add("end", End, "Finish at once: nothing more runs, and input is refused.")
def end(run: Run, end: End) -> None:
    run.store.set(keys.ENDING, end.ending)
    run.board.trace.add(Changed("ending", end.ending))
    run.board.halt()


class SwapVisual(Arguments):
    is_cosmetic = True

    look: Annotated[str, compiled(compile_look)]
    waypoint: WaypointName = ""

    @classmethod
    def long_form(cls, node: Node) -> Node:
        """Every key but `waypoint` belongs to the visual."""
        if not isinstance(node, Map):
            return Map([(Text("look"), node)], node.place)
        look = Map(node.items(), node.place)
        own = [(key, look.pop(key)) for key in node if fold(key) == "waypoint"]
        return Map([(Text("look"), look), *own], node.place)

    @model_validator(mode="after")
    def _of_the_machines_home(self, info: ValidationInfo) -> Self:
        return self.model_copy(
            update={"waypoint": self.waypoint or scope_of(info).address or scope_of(info).space}
        )


@ACTIONS.add(
    "visual", SwapVisual, "As `ring` or `{use, waypoint, ...}`: swap that visual, or the machine's home's."
)
def swap_visual(run: Run, swap: SwapVisual) -> None:
    """It adds no record: how a game is drawn never shows in its trace."""
    run.store.set(keys.look(swap.waypoint), swap.look)
