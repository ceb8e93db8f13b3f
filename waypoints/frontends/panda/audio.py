"""Sound. The game never waits for it, and plays the same with no device at all."""

import atexit
import logging
from array import array
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from panda3d import core as p3d

from blackboard import Record
from fsm import RunError
from waypoints.core import media
from waypoints.core.assets import Asset
from waypoints.engine.records import Sounded
from waypoints.engine.world import World
from waypoints.frontends.panda.scene.tweens import centre_as_shown
from waypoints.game import keys
from waypoints.game.definitions import scene_of

# Nearer than this, a sound is at its full volume.
_NEAR_METRES = 2.5


class Cue(NamedTuple):
    asset: Asset
    at: str
    """An object, or "" for everywhere."""
    volume: float


@cache
def _open_device() -> p3d.AudioManager:
    device = p3d.AudioManager.create_AudioManager()
    atexit.register(device.shutdown)  # Or OpenAL complains at exit.
    if not device.is_valid():
        logging.getLogger(__name__).warning("There is no sound device, so the game will be silent.")
    return device


class Audio:
    def __init__(self, world: World, report: Callable[[RunError], object], silent: bool) -> None:
        self._world = world
        self._silent = silent
        self._report = report
        self._device: p3d.AudioManager | None = None
        self._volume = 1.0
        self._loops: dict[Cue, p3d.AudioSound | None] = {}
        self._once: list[tuple[Cue, p3d.AudioSound]] = []
        self._verified: set[Path] = set()
        self._sounding = [thing for thing in world.objects.values() if thing.definition.body.loop]
        self._subscription = world.trace.watch(self._hear)

    def sync(self) -> None:
        """Start and stop loops to match the store. One that is wanted on both sides of a move plays on."""
        wanted = dict.fromkeys(self._wanted_loops())
        for cue in self._loops.keys() - wanted.keys():
            if sound := self._loops.pop(cue):
                sound.stop()
        for cue in wanted:
            if cue not in self._loops:
                self._loops[cue] = self._start(cue, loop=True)
        for cue, sound in (*self._loops.items(), *self._once):
            if sound:
                self._place(cue, sound)

    def update(self, head: p3d.NodePath, volume: float) -> None:
        self._volume = volume
        if self._device:
            (x, y, z), ahead, up = head.get_pos(), head.get_quat().get_forward(), head.get_quat().get_up()
            self._device.set_volume(volume)
            self._device.audio_3d_set_listener_attributes(
                x, y, z, 0, 0, 0, ahead.x, ahead.y, ahead.z, up.x, up.y, up.z
            )
            self._device.update()
            self._once = [playing for playing in self._once if playing[1].status() == p3d.AudioSound.PLAYING]

    def close(self) -> None:
        self._subscription.cancel()
        if self._device:
            self._device.stop_all_sounds()
        self._device, self._loops, self._once = None, {}, []

    def _wanted_loops(self) -> list[Cue]:
        world, loaded = self._world, self._world.loaded
        scene = world.game.scenes[scene_of(world.here or world.game.start)]
        cues = [Cue(loop.sound, "", loop.volume) for loop in (scene.ambience, scene.music) if loop]
        for thing in self._sounding:
            if (
                (loop := thing.definition.body.loop)
                and thing.is_visible
                and thing.kind.shines(thing) is not False
            ):
                cues.append(Cue(loop.sound, thing.name, loop.volume))
        for name in world.store.names_in(keys.LOOPS):
            file, at, volume = world.store.get(keys.flag(keys.LOOPS, name))
            cues.append(Cue(self._asset(file), at, volume))
        return [
            cue for cue in cues if not cue.at or (scene_of(cue.at) in loaded and world.objects[cue.at].exists)
        ]

    def _hear(self, record: Record) -> None:
        if isinstance(record, Sounded) and record.verb == "stop":
            for cue, sound in self._once:
                if cue.asset == self._asset(record.file):
                    sound.stop()
        elif isinstance(record, Sounded) and record.verb == "play":
            cue = Cue(self._asset(record.file), record.at, record.volume)
            if (not cue.at or scene_of(cue.at) in self._world.loaded) and (
                started := self._start(cue, loop=False)
            ):
                self._once.append((cue, started))

    def _asset(self, file: str) -> Asset:
        return self._world.game.assets.used[self._world.game.folder.resolve() / file]

    def _start(self, cue: Cue, loop: bool) -> p3d.AudioSound | None:
        if self._silent:
            return None
        if not self._device:  # Opened late, so that a silent game never touches the sound system.
            self._device = _open_device()
            self._device.set_volume(self._volume)
        try:
            sound = self._device.get_sound(self._source(cue), bool(cue.at))
        except RunError as error:
            self._report(error)
            return None
        sound.set_loop(loop)
        sound.set_volume(cue.volume)
        sound.set_3d_min_distance(_NEAR_METRES)
        self._place(cue, sound)
        sound.play()
        return sound

    def _source(self, cue: Cue) -> p3d.MovieAudio:
        if cue.asset.path not in self._verified:
            media.verify_sound(cue.asset)
            self._verified.add(cue.asset.path)
        source = p3d.MovieAudio.get(p3d.Filename.from_os_specific(str(cue.asset.path)))
        if not (cursor := source.open()) or not cursor.length():
            raise media.damaged(cue.asset, "an Ogg Vorbis or WAV sound")
        if not cue.at or (channels := cursor.audio_channels()) == 1:
            return source
        # OpenAL gives a place only to a sound with one channel.
        cursor.read_samples(round(cursor.length() * cursor.audio_rate()), decoded := p3d.Datagram())
        samples = array("h", decoded.get_message())
        frames = zip(*(samples[channel::channels] for channel in range(channels)), strict=True)
        mono = p3d.UserDataAudio(cursor.audio_rate(), 1, False)
        mixed = p3d.Datagram(array("h", (sum(frame) // channels for frame in frames)).tobytes())
        mono.append(p3d.DatagramIterator(mixed))
        mono.done()
        return mono

    def _place(self, cue: Cue, sound: p3d.AudioSound) -> None:
        if cue.at:
            sound.set_3d_attributes(*centre_as_shown(self._world.objects[cue.at]), 0, 0, 0)
