"""Actions that glide, tint and animate objects, fade the screen and turn the player.

Each puts its final value in the store at once, and adds a record from which a front end glides to that value.
"""

from dataclasses import dataclass
from typing import Annotated, Any

from blackboard import Record
from blackboard.events import show
from fsm import Arguments, Duration, Invalid, Many, Map, Node, Prose, Scope, Text, action_catalogue, fold
from fsm.scope import Mention, reference
from waypoints.core import geometry
from waypoints.core.fields import Color, Facing, Fraction, Metres, Position, Rotation, Targets, names_in
from waypoints.core.gltf.outline import find_clip
from waypoints.core.world import Run
from waypoints.features.movement.waypoint import Waypoints
from waypoints.features.objects.channels import CHANNELS as CHANNELS
from waypoints.features.objects.lifecycle import Lifecycle
from waypoints.features.presentation.ongoing import Ongoing, pausable_owner

ACTIONS = action_catalogue()
CutsceneGlide = tuple[str, str, tuple[float, ...] | None, tuple[float, ...]]
"""An object, a channel, and that channel's values before and after."""
CUTSCENE_GLIDES = Ongoing[CutsceneGlide]("glides", CutsceneGlide)


@dataclass(frozen=True, slots=True)
class Presented(Record):
    """A channel of an object, or of the screen if `subject` is "", starts to glide to a new value."""

    time: int
    subject: str
    channel: str
    before: tuple[Any, ...] | None
    value: tuple[Any, ...]
    milliseconds: int

    def describe(self) -> str:
        over = f" over {self.milliseconds} ms" if self.milliseconds else ""
        parts = ", ".join(f"{part:g}" if isinstance(part, float) else show(part) for part in self.value)
        return f"{self.channel} of {self.subject or 'the screen'} = {parts}{over}"


@dataclass(frozen=True, slots=True)
class Faced(Record):
    heading: float

    def describe(self) -> str:
        return f"the player faces {self.heading:g}"


def _present(run: Run, subject: str, channel: str, value: tuple[Any, ...], over: int) -> None:
    before = CHANNELS.get(run.store, subject, channel)
    run.board.trace.add(Presented(run.host.now, subject, channel, before, value, over))
    CHANNELS.set(run.store, subject, channel, to=value)
    if over and (machine := pausable_owner(run)):
        CUTSCENE_GLIDES.add(run.host, machine, over, (subject, channel, before, value))


class OnObjects(Arguments):
    is_cosmetic = True
    object: Many[Targets]
    over: Duration = 0

    @property
    def names(self) -> list[str]:
        return names_in(self.object)


class Glide(OnObjects):
    noun = "'move'"

    to: Position | None = None
    by: Position | None = None
    rotate: Rotation | None = None

    def after_reading(self, scope: Scope) -> None:
        for name in self.names:
            scope.mentions.append(Mention("redrawn", name, self.written_at, scope.owner))
            if self.to or self.by:
                # Note each place that the object can glide to. None stands for `by`, whose steps add up.
                ends = scope.names.all("glides").get(name, {})
                ends[self.to] = None
                scope.names.declare("glides", name, ends)
        if (self.to and self.by) or not (self.to or self.by or self.rotate):
            raise Invalid("'move' needs 'to' or 'by', or 'rotate', or one of the first two with 'rotate'.")


@ACTIONS.add(
    "move",
    Glide,
    "Glide objects `to` a place or `by` a distance, or `rotate` them. Only the picture changes.",
)
def move(run: Run, move: Glide) -> None:
    for name in move.names:
        if move.to:
            offset = geometry.subtract(move.to, Lifecycle.of(run.host).objects[name].position)
            _present(run, name, "offset", offset, move.over)
        if move.by:
            so_far = CHANNELS.get(run.store, name, "offset") or geometry.ORIGIN
            _present(run, name, "offset", geometry.add(so_far, move.by), move.over)
        if move.rotate:
            _present(run, name, "turn", move.rotate, move.over)


class Tint(OnObjects):
    noun = "'tint'"

    color: Color | None = None
    amount: Fraction = 1

    def after_reading(self, _: object) -> None:
        if self.amount and not self.color:
            raise Invalid("'tint' needs 'color', or 'amount: 0' to take the tint off.")


@ACTIONS.add("tint", Tint, "Tint objects with a colour. `amount: 0` takes the tint off.")
def tint(run: Run, tint: Tint) -> None:
    for name in tint.names:
        color = tint.color or (CHANNELS.get(run.store, name, "tint") or (1, 1, 1))[:3]
        _present(run, name, "tint", (*color, tint.amount), tint.over)


class Shader(OnObjects):
    noun = "'shader'"

    input: Annotated[str, reference("shader input")]
    value: Metres

    def after_reading(self, scope: Scope) -> None:
        for name in self.names if self.input == "opacity" else ():
            scope.mentions.append(Mention("redrawn", name, self.written_at, scope.owner))


@ACTIONS.add(
    "shader",
    Shader,
    "Change how objects are drawn. The `input` is `glow`, which starts at 0, or `opacity`, at 1.",
)
def shader(run: Run, shader: Shader) -> None:
    for name in shader.names:
        _present(run, name, f"shader/{shader.input}", (shader.value,), shader.over)


class Animate(OnObjects):
    noun = "'animate'"

    clip: Prose
    loop: bool = False

    def after_reading(self, scope: Scope) -> None:
        for name in self.names if self.clip else ():
            find_clip(scope.names.all("model")[name], self.clip)


@ACTIONS.add(
    "animate",
    Animate,
    (
        "Play an animation from an object's model, and hold its last"
        " pose. An empty `clip` stops it. `over` is ignored."
    ),
)
def animate(run: Run, animate: Animate) -> None:
    for name in animate.names:
        _present(run, name, "clip", (fold(animate.clip), animate.loop), 0)


class ScreenFade(Arguments):
    is_cosmetic = True
    noun = "'fade'"
    shorthand = "to"

    to: Fraction
    color: Color = (0.0, 0.0, 0.0)
    over: Duration = 500

    @classmethod
    def long_form(cls, node: Node) -> Node:
        """`out` is 1 and `in` is 0."""
        node = super().long_form(node)
        words = {"out": "1", "in": "0"}
        if not isinstance(node, Map):
            return node
        spelt_out = Map(node.items(), node.place)
        for key, value in node.items():
            if isinstance(value, Text) and fold(value) in words:
                spelt_out[key] = Text(words[fold(value)])
        return spelt_out


@ACTIONS.add(
    "fade",
    ScreenFade,
    "Fade the scene `out`, back `in`, or part of the way, from 0 to 1. Subtitles stay visible.",
)
def fade(run: Run, fade: ScreenFade) -> None:
    before = CHANNELS.get(run.store, "", "fade")
    _present(run, "", "fade", (*(before[:3] if before and not fade.to else fade.color), fade.to), fade.over)


class Face(Arguments):
    is_cosmetic = True
    shorthand = "towards"

    towards: Facing


@ACTIONS.add("face", Face, "Turn the player to face an object or a heading.")
def face(run: Run, face: Face) -> None:
    world = run.host
    waypoint = Waypoints.of(world).all[world.here or world.game.start]
    run.board.trace.add(Faced(round(waypoint.shown_heading(face.towards) or 0, 3)))
