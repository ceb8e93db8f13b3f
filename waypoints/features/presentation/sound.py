"""The actions `play` and `stop`, which start and stop sounds, and the state that they leave."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pydantic import PrivateAttr

from blackboard import Access, Record, Slot
from fsm import Arguments, Duration, Invalid, RunError, Scope, action_catalogue
from waypoints.core.assets import Sound
from waypoints.core.fields import Fraction, ObjectName
from waypoints.core.names import scene_of
from waypoints.core.progress import Move
from waypoints.core.sounds import milliseconds_of
from waypoints.core.world import BaseWorld, Run, WorldService
from waypoints.features.movement.agent import Agent
from waypoints.features.objects.game_object import GameObject
from waypoints.features.objects.lifecycle import Lifecycle
from waypoints.features.presentation import music
from waypoints.features.presentation.ongoing import PAUSABLE, Ongoing, pausable_owner
from waypoints.features.scenes.keys import NO_MUSIC, Loop
from waypoints.features.scenes.loading import SCENES
from waypoints.features.scenes.streaming import LoadedScenes

ACTIONS = action_catalogue()
Loops = tuple[tuple[str, str, float], ...]
LOOPS = Slot[Loops]("loops", Loops, cosmetic=True)
"""Each sound that loops: its file, the object that it comes from (or ""), and its volume. They are sorted."""
SPOKEN_LOOPS = Slot[tuple[str, ...]]("spoken loops", tuple[str, ...], cosmetic=True)
"""The looping files that are speech."""
STOPPED_AMBIENCE = Slot[str]("stopped ambience", str, cosmetic=True)
"""The file of the scene's ambience, if `stop` has stopped it."""
SILENCED = Slot[bool]("silenced", bool, ("object",), cosmetic=True, reset="object")
"""Whether `stop` has stopped the object's own `sound`."""
CutsceneSound = tuple[str, str, float, bool]
"""A file, the object that it comes from, its volume, and whether it is speech."""
CUTSCENE_SOUNDS = Ongoing[CutsceneSound]("sounds", CutsceneSound)
SLOTS: tuple[Slot[Any], ...] = LOOPS, SPOKEN_LOOPS, STOPPED_AMBIENCE, SILENCED, CUTSCENE_SOUNDS.slot


@dataclass(frozen=True, slots=True)
class Sounded(Record):
    """`verb` is "play", "loop" or "stop", or "cue" for a sound that follows a cutscene's clock."""

    verb: str
    file: str
    at: str
    volume: float
    fade: int = 0
    is_speech: bool = False

    def describe(self) -> str:
        return f"{self.verb} {self.file}{f' at {self.at}' if self.at else ''}"


def ambience_now(world: BaseWorld) -> Loop | None:
    ambience = music.players_scene(world).ambience
    is_stopped = ambience and world.game.assets.name_of(ambience.sound) == STOPPED_AMBIENCE.get(world.store)
    return None if is_stopped else ambience


def own_loop(thing: GameObject) -> Loop | None:
    """The object's own `sound`, if it should be playing now."""
    is_on = thing.definition.body.loop and thing.is_visible and thing.kind.shines(thing) is not False
    return thing.definition.body.loop if is_on and not SILENCED.get(thing.world.store, thing.name) else None


class StopSound(Arguments):
    is_cosmetic = True
    shorthand = "sound"

    sound: Sound
    fade: Duration = 0

    def file(self, run: Run) -> str:
        return run.host.game.assets.name_of(self.sound)


class PlaySound(StopSound):
    noun = "'play'"

    at: ObjectName = ""
    loop: bool = False
    volume: Fraction = 1
    speech: bool = False
    _milliseconds: int = PrivateAttr(0)

    def after_reading(self, scope: Scope) -> None:
        if scope.owner in PAUSABLE.of(scope.host):
            try:
                self._milliseconds = milliseconds_of(self.sound)
            except RunError as error:
                raise Invalid(error.message) from None


@ACTIONS.add(
    "play",
    PlaySound,
    "Play a sound. It comes from the object in `at`, if any. `speech: true` turns music down meanwhile.",
)
def play(run: Run, play: PlaySound) -> None:
    file = play.file(run)
    if play.loop:
        others = (loop for loop in LOOPS.get(run.store) or () if loop[:2] != (file, play.at))
        LOOPS.set(run.store, to=tuple(sorted([*others, (file, play.at, play.volume)])))
        _mark_as_spoken(run, file, play.speech)
    verb = "loop" if play.loop else "play"
    if not play.loop and (machine := pausable_owner(run)):
        CUTSCENE_SOUNDS.add(run.host, machine, play._milliseconds, (file, play.at, play.volume, play.speech))
        verb = "cue"
    run.board.trace.add(Sounded(verb, file, play.at, play.volume, play.fade, play.speech))


@ACTIONS.add(
    "stop", StopSound, "Stop that sound wherever it is playing, even as music, as ambience or from an object."
)
def stop(run: Run, stop: StopSound) -> None:
    world, file = run.host, stop.file(run)
    if not run.store.keeps_cosmetic_keys:
        return  # A proof would otherwise have to remember which scenes are loaded.
    LOOPS.set(run.store, to=tuple(loop for loop in LOOPS.get(run.store) or () if loop[0] != file) or None)
    _mark_as_spoken(run, file, False)
    CUTSCENE_SOUNDS.drop(world, lambda sound: sound[0] == file)
    if (playing := music.music_now(world)) and playing[0] == file:
        music.replace_music(world, NO_MUSIC)
    if (ambience := ambience_now(world)) and ambience.sound.path == stop.sound.path:
        STOPPED_AMBIENCE.set(run.store, to=file)
    for thing in _owners_in_earshot(world, stop):
        if own_loop(thing):
            SILENCED.set(run.store, thing.name, to=True)
    run.board.trace.add(Sounded("stop", file, "", 0, stop.fade))


def _mark_as_spoken(run: Run, file: str, is_speech: bool) -> None:
    spoken = {*(SPOKEN_LOOPS.get(run.store) or ())} - {file} | ({file} if is_speech else set())
    SPOKEN_LOOPS.set(run.store, to=tuple(sorted(spoken)) or None)


def _owners_in_earshot(world: BaseWorld, stop: StopSound) -> Iterator[GameObject]:
    """The objects of the loaded scenes that have that sound as their own."""
    objects = Lifecycle.of(world).objects
    for scene in LoadedScenes.of(world).names() or [scene_of(world.game.start)]:
        for thing in (objects[name] for name in SCENES.of(world.game)[scene].objects):
            if (loop := thing.definition.body.loop) and loop.sound.path == stop.sound.path:
                yield thing


class SceneSounds(WorldService):
    """Gives a scene its own music and ambience back, when a move ends the effect of `music` or `stop`."""

    def __init__(self, world: BaseWorld) -> None:
        super().__init__(world)
        Agent.of(world).stage_hooks.append(self._on_stage)

    def _on_stage(self, move: Move) -> None:
        if move.stage == "continue" and move.source:
            self.world.store.call_as(Access.COSMETIC, self._arrive, move)

    def _arrive(self, move: Move) -> None:
        world = self.world
        if move.chapter:
            for slot in (music.MUSIC, STOPPED_AMBIENCE, SILENCED):
                slot.clear(world.store)
        elif scene_of(move.source) != scene_of(move.destination):
            music.yield_to_the_scene(world)
            if ambience_now(world) or not music.players_scene(world).ambience:
                STOPPED_AMBIENCE.clear(world.store)
