"""Plays the sounds and loops that the presenter asks for. The game plays the same with no sound device."""

import atexit
import logging
from array import array
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from panda3d import core as p3d

from fsm import RunError
from waypoints.core import media
from waypoints.core.assets import AssetFolder
from waypoints.core.geometry import Point
from waypoints.presenter.messages import Changes

# Nearer than this, a sound is at its full volume.
_NEAR_METRES = 2.5


class _Sound(NamedTuple):
    """A `Cue` that can be a key."""

    file: str
    at: str
    volume: float


@cache
def _open_device() -> p3d.AudioManager:
    device = p3d.AudioManager.create_AudioManager()
    atexit.register(device.shutdown)  # Or OpenAL complains at exit.
    if not device.is_valid():
        logging.getLogger(__name__).warning("There is no sound device, so the game will be silent.")
    return device


class Audio:
    def __init__(self, assets: AssetFolder, report: Callable[[RunError], object], silent: bool) -> None:
        self._assets = assets
        self._silent = silent
        self._report = report
        self._device: p3d.AudioManager | None = None
        self._volume = 1.0
        self._loops: dict[_Sound, p3d.AudioSound | None] = {}
        self._once: list[tuple[_Sound, p3d.AudioSound]] = []
        self._verified: set[Path] = set()
        self._positions: dict[str, Point] = {}

    def apply(self, changes: Changes) -> None:
        """A loop that is wanted on both sides of a move plays on."""
        self._positions |= {name: state["centre"] for name, state in changes.get("objects", {}).items()}
        for cue, playing in self._once:
            if cue.file in changes.get("stopped_sounds", ()):
                playing.stop()
        for cue in (_Sound(**found) for found in changes.get("sounds", ())):
            self._once += [(cue, started)] if (started := self._start(cue, loop=False)) else []
        if "loops" in changes:
            wanted = dict.fromkeys(_Sound(**found) for found in changes["loops"])
            for sound in filter(None, map(self._loops.pop, self._loops.keys() - wanted.keys())):
                sound.stop()
            self._loops |= {cue: self._start(cue, loop=True) for cue in wanted if cue not in self._loops}
        for cue, placed in (*self._loops.items(), *self._once) if "objects" in changes else ():
            if placed:
                self._place(cue, placed)

    def update(self, head: p3d.NodePath, settings: Mapping[str, Any], elapsed: float) -> None:
        self._volume = volume = settings["volume"]
        if self._device:
            (x, y, z), ahead, up = head.get_pos(), head.get_quat().get_forward(), head.get_quat().get_up()
            self._device.set_volume(volume)
            self._device.audio_3d_set_listener_attributes(x, y, z, 0, 0, 0, *ahead, *up)
            self._device.update()
            self._once = [playing for playing in self._once if playing[1].status() == p3d.AudioSound.PLAYING]

    def close(self) -> None:
        if self._device:
            self._device.stop_all_sounds()
        self._device, self._loops, self._once = None, {}, []

    def _start(self, cue: _Sound, loop: bool) -> p3d.AudioSound | None:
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

    def _source(self, cue: _Sound) -> p3d.MovieAudio:
        asset = self._assets.named(cue.file)
        assert asset is not None
        if asset.path not in self._verified:
            media.verify_sound(asset)
            self._verified.add(asset.path)
        source = p3d.MovieAudio.get(p3d.Filename.from_os_specific(str(asset.path)))
        if not (cursor := source.open()) or not cursor.length():
            raise media.damaged(asset, "an Ogg Vorbis or WAV sound")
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

    def _place(self, cue: _Sound, sound: p3d.AudioSound) -> None:
        if cue.at in self._positions:
            sound.set_3d_attributes(*self._positions[cue.at], 0, 0, 0)
