"""Actions that change only what is seen and heard. They never wait, and what lasts is in the store."""

from collections.abc import Callable
from typing import Annotated, Any, Self

from pydantic import ValidationInfo, model_validator

from fsm import Arguments, Catalogue, Duration, Many, Prose, Wording
from fsm.expressions.interpolation import compile_phrase
from fsm.scope import Scope, compiled, reference, scope_of
from fsm.source.nodes import Map, Node, Text, fold
from fsm.source.problems import Invalid
from fsm.source.scalars import Word, to_text
from waypoints.core import geometry
from waypoints.core.assets import Sound
from waypoints.core.fields import Color, Facing, Metres, ObjectName, Position, Rotation, Targets, names_in
from waypoints.core.gltf import find_clip
from waypoints.engine.records import Faced, Presented, Read, Sounded
from waypoints.game import keys
from waypoints.game.appearance import Fraction
from waypoints.game.definitions import Game, scene_of
from waypoints.vocabulary.actions import Run

ACTIONS: Catalogue[Callable[..., object]] = Catalogue("action")


class Presentation(Arguments):
    is_cosmetic = True


def _present(run: Run, subject: str, channel: str, value: tuple[Any, ...], over: int) -> None:
    key = keys.shown(subject, channel)
    run.board.trace.add(Presented(run.host.now, subject, channel, run.store.for_show.get(key), value, over))
    run.store.set(key, value)


class OnObjects(Presentation):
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

    @model_validator(mode="after")
    def _says_how(self) -> Self:
        if (self.to and self.by) or not (self.to or self.by or self.rotate):
            raise Invalid("'move' needs 'to' or 'by', or 'rotate', or one of the first two with 'rotate'.")
        return self


@ACTIONS.add("move", Glide, "Glide objects to a place or by a distance, and turn them. Stims do not notice.")
def move(run: Run, move: Glide) -> None:
    for name in move.names:
        if move.to:
            _present(
                run, name, "offset", geometry.subtract(move.to, run.host.objects[name].position), move.over
            )
        if move.by:
            so_far = run.store.for_show.get(keys.shown(name, "offset")) or geometry.ORIGIN
            _present(run, name, "offset", geometry.add(so_far, move.by), move.over)
        if move.rotate:
            _present(run, name, "turn", move.rotate, move.over)


class Tint(OnObjects):
    noun = "'tint'"

    color: Color | None = None
    amount: Fraction = 1

    @model_validator(mode="after")
    def _has_a_color(self) -> Self:
        if self.amount and not self.color:
            raise Invalid("'tint' needs 'color', or 'amount: 0' to take the tint off.")
        return self


@ACTIONS.add("tint", Tint, "Recolour objects. `amount: 0` takes the tint off.")
def tint(run: Run, tint: Tint) -> None:
    for name in tint.names:
        color = tint.color or (run.store.for_show.get(keys.shown(name, "tint")) or (1, 1, 1))[:3]
        _present(run, name, "tint", (*color, tint.amount), tint.over)


class Shader(OnObjects):
    noun = "'shader'"

    input: Annotated[str, reference("shader input")]
    value: Metres


@ACTIONS.add("shader", Shader, "Set the input `glow` (0 at first) or `opacity` (1).")
def shader(run: Run, shader: Shader) -> None:
    for name in shader.names:
        _present(run, name, f"shader/{shader.input}", (shader.value,), shader.over)


class Animate(OnObjects):
    noun = "'animate'"

    clip: Prose
    loop: bool = False

    @model_validator(mode="after")
    def _has_the_clip(self, info: ValidationInfo) -> Self:
        for name in self.names if self.clip else ():
            find_clip(scope_of(info).names.all("model")[name], self.clip)
        return self


@ACTIONS.add("animate", Animate, "Play a clip, and hold its last pose. An empty `clip` stops.")
def animate(run: Run, animate: Animate) -> None:
    for name in animate.names:
        _present(run, name, "clip", (fold(animate.clip), animate.loop), 0)


class ScreenFade(Presentation):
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
        return Map(
            (
                (key, Text(words[fold(value)]) if isinstance(value, Text) and fold(value) in words else value)
                for key, value in node.items()
            ),
            node.place,
        )


@ACTIONS.add("fade", ScreenFade, "Cover the scene, but not the subtitles: `out`, `in`, or from 0 to 1.")
def fade(run: Run, fade: ScreenFade) -> None:
    before = run.store.for_show.get(keys.shown("", "fade"))
    _present(run, "", "fade", (*(before[:3] if before and not fade.to else fade.color), fade.to), fade.over)


class Face(Presentation):
    shorthand = "towards"

    towards: Facing


@ACTIONS.add("face", Face, "Turn the player to an object or a heading.")
def face(run: Run, face: Face) -> None:
    world = run.host
    run.board.trace.add(
        Faced(round(world.waypoints[world.here or world.game.start].heading(face.towards) or 0, 3))
    )


class ReadNote(Presentation):
    noun = "'read'"
    shorthand = "text"

    text: Wording
    title: Wording | None = None


@ACTIONS.add("read", ReadNote, "Open a note. The game's clock runs on meanwhile.")
def read(run: Run, note: ReadNote) -> None:
    if run.board.trace.is_worded or note.text.may_fail or (note.title and note.title.may_fail):
        run.board.trace.add(Read(note.title(run) if note.title else "", note.text(run)))


def _live_line(node: Node, scope: Scope) -> str:
    """Declares the phrase. Returns its name, which is what the store holds, or "" for no line."""
    if not (text := to_text(node)):
        return ""
    name = f"{scope.aliases.get('self', scope.space)}|{text}"
    scope.names.declare("live line", name, compile_phrase(text, scope.but(event=None)))
    return name


def revive_live_line(name: str, game: Game) -> str | None:
    """A saved line whose text has been edited away is kept as it was, if it still makes sense."""
    if name in game.names.all("live line"):
        return name
    home, _, text = name.partition("|")
    scope = game.scope(scene_of(home)).but(aliases={"self": home}) if "/" in home else game.scope(home)
    phrase = compile_phrase(Text(text), scope)
    if scope.problems.failed:
        return None
    game.names.declare("live line", name, phrase)
    return name


class Hud(Presentation):
    noun = "'hud'"
    shorthand = "text"

    text: Annotated[str, compiled(_live_line)] = ""
    name: Word | None = None

    @classmethod
    def long_form(cls, node: Node) -> Node:
        return node if isinstance(node, Map) else Map([(Text("text"), node)], node.place)


@ACTIONS.add("hud", Hud, "Keep a live line on screen, one for each `name`. Empty text removes it.")
def hud(run: Run, hud: Hud) -> None:
    run.store.set(keys.flag(keys.HUD, hud.name or ""), hud.text or None)


class Stop(Presentation):
    shorthand = "sound"

    sound: Sound

    def file(self, run: Run) -> str:
        return self.sound.path.relative_to(run.host.game.folder.resolve()).as_posix()


class Play(Stop):
    noun = "'play'"

    at: ObjectName = ""
    loop: bool = False
    volume: Fraction = 1


@ACTIONS.add("play", Play, "Play a sound. `at` an object, it comes from there.")
def play(run: Run, play: Play) -> None:
    if play.loop:
        run.store.set(keys.loop(play.file(run), play.at), (play.file(run), play.at, play.volume))
    run.board.trace.add(Sounded("loop" if play.loop else "play", play.file(run), play.at, play.volume))


@ACTIONS.add("stop", Stop, "Stop that sound, wherever it plays.")
def stop(run: Run, stop: Stop) -> None:
    for name in run.store.for_show.names_in(keys.LOOPS):
        if run.store.for_show.get(key := keys.flag(keys.LOOPS, name))[0] == stop.file(run):
            run.store.set(key, None)
    run.board.trace.add(Sounded("stop", stop.file(run), "", 0))
