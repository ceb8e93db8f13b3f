"""Describes what is heard of a world: its loops, the sounds that actions play and stop, and their fades."""

from collections.abc import Iterator
from typing import NamedTuple

from blackboard import Record
from waypoints.features.presentation.music import MusicChanged, music_now, players_scene
from waypoints.features.presentation.sound import LOOPS, SPOKEN_LOOPS, Sounded, ambience_now, own_loop
from waypoints.features.scenes.keys import CROSS_FADE, Loop
from waypoints.features.world import World
from waypoints.presenter.outbox import Outbox
from waypoints.presenter.sound_messages import Group, Playing


class _Loop(NamedTuple):
    cue: Playing
    fade: int
    """The milliseconds that the loop takes to fade in or out, unless an action says otherwise."""


def is_in_earshot(world: World, at: str) -> bool:
    """Whether a sound that comes from this object, or from everywhere if it is "", is heard."""
    return not at or (at in world.objects and world.objects[at].scene in world.loaded)


class SoundDescriber:
    def __init__(self, world: World, outbox: Outbox) -> None:
        self._world = world
        self._outbox = outbox
        self._sounding = [thing for thing in world.objects.values() if thing.definition.body.loop]
        self._described: dict[tuple[str, str], _Loop] = {}
        # The fades that actions have asked for since the loops were last described.
        self._asked_fades: dict[str, int] = {}
        self._asked_music_fade: int | None = None

    def describe(self) -> None:
        loops = {
            (loop.cue["file"], loop.cue["at"]): loop for loop in self._loops() if self._is_near(loop.cue)
        }
        self._outbox.state(loops=[loop.cue for loop in loops.values()])
        if fades := [(file, fade) for file, fade in self._fades(loops).items() if fade]:
            self._outbox.event(fades=fades)
        self._described, self._asked_fades, self._asked_music_fade = loops, {}, None

    def note(self, record: Record) -> None:
        match record:
            case Sounded("play", file, at, volume) if is_in_earshot(self._world, at):
                group: Group = "speech" if record.is_speech else "effects"
                self._outbox.event(sounds=[Playing(file=file, at=at, volume=volume, group=group)])
                self._send_fade(record)
            case Sounded("cue"):
                self._send_fade(record)
            case Sounded("loop", file):
                self._asked_fades[file] = record.fade
            case Sounded("stop", file):
                self._outbox.discard("sounds", lambda cue: cue["file"] == file)
                self._outbox.event(stopped_sounds=[file])
                self._send_fade(record)
                self._asked_fades[file] = record.fade
            case MusicChanged(file, fade):
                self._asked_fades.pop(file, None)
                self._asked_music_fade = fade

    def _send_fade(self, record: Sounded) -> None:
        if record.fade:
            self._outbox.event(fades=[(record.file, record.fade)])

    def _fades(self, loops: dict[tuple[str, str], _Loop]) -> dict[str, int]:
        """The length of the fade for each file whose loop has stopped, started or changed."""
        before = self._described
        changed = [loop for key, loop in before.items() if key not in loops]
        changed += [loop for key, loop in loops.items() if key not in before or before[key].cue != loop.cue]
        fades = {loop.cue["file"]: loop.fade for loop in changed}
        if pieces := [loop for loop in changed if loop.cue["group"] == "music"]:
            # The old music fades out over the same time as the new music fades in.
            fade = pieces[-1].fade if self._asked_music_fade is None else self._asked_music_fade
            fades |= {loop.cue["file"]: fade for loop in pieces}
        return {file: self._asked_fades.get(file, fade) for file, fade in fades.items()}

    def _is_near(self, cue: Playing) -> bool:
        world, at = self._world, cue["at"]
        return is_in_earshot(world, at) and (not at or world.objects[at].exists)

    def _loops(self) -> Iterator[_Loop]:
        """Every loop that should play. If two have the same file and object, the later one wins."""
        world = self._world
        if ambience := ambience_now(world):
            yield self._written(ambience, "", CROSS_FADE)
        for thing in self._sounding:
            if loop := own_loop(thing):
                yield self._written(loop, thing.name, 0)
        spoken = SPOKEN_LOOPS.get(world.store) or ()
        for file, at, volume in LOOPS.get(world.store) or ():
            yield _Loop(
                Playing(file=file, at=at, volume=volume, group="speech" if file in spoken else "effects"), 0
            )
        if playing := music_now(world):
            (file, volume), written = playing, players_scene(world).music
            own = self._written(written, "", CROSS_FADE) if written else None
            fade = own.fade if own and own.cue["file"] == file else CROSS_FADE
            yield _Loop(Playing(file=file, at="", volume=volume, group="music"), fade)

    def _written(self, loop: Loop, at: str, usual_fade: int) -> _Loop:
        cue = Playing(
            file=self._world.game.assets.name_of(loop.sound), at=at, volume=loop.volume, group="effects"
        )
        return _Loop(cue, usual_fade if loop.fade is None else loop.fade)
