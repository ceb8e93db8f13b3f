"""Opens the sound device, and streams samples to it.

OpenAL glides to a new gain, where a sudden stop would click. So a stream is silenced before it stops.
"""

import atexit
import logging
import time
from functools import cache

from panda3d import core as p3d

from waypoints.core.geometry import Point

# Nearer than this, a sound is at its full volume.
_NEAR_METRES = 2.5
_SECONDS_TO_FALL_SILENT = 0.2


class Stream:
    """One unbroken run of 16-bit samples. Only a mono stream can have a position in the scene."""

    def __init__(self, manager: p3d.AudioManager, rate: int, channels: int, is_placed: bool) -> None:
        self._queue = p3d.UserDataAudio(rate, channels, True)
        self._sound = manager.get_sound(self._queue, is_placed)
        self._sound.set_3d_min_distance(_NEAR_METRES)
        self._bytes_a_second = 2 * rate * channels
        self._seconds_appended = 0.0
        self._runs_out_at = 0.0

    @property
    def is_playing(self) -> bool:
        return self._sound.status() == p3d.AudioSound.PLAYING

    @property
    def seconds_heard(self) -> float:
        """Measured by the computer's clock, since Panda3D's clock falls a second behind after a hitch."""
        return self._seconds_appended - max(self._runs_out_at - time.perf_counter(), 0)

    @property
    def seconds_in_hand(self) -> float:
        """How much sound is queued and has not been heard yet.

        Panda3D's clock is checked too, since over hours the device may run ahead of the computer's clock.
        """
        return self._seconds_appended - max(self.seconds_heard, self._sound.get_time())

    def append(self, samples: bytes) -> None:
        seconds = len(samples) / self._bytes_a_second
        self._seconds_appended += seconds
        self._runs_out_at = max(self._runs_out_at, time.perf_counter()) + seconds
        datagram = p3d.Datagram(samples)
        self._queue.append(p3d.DatagramIterator(datagram))

    def end_after_these(self) -> None:
        self._queue.done()

    def adjust(self, gain: float, place: Point | None = None) -> None:
        self._sound.set_volume(gain)
        if place:
            self._sound.set_3d_attributes(*place, 0, 0, 0)

    def play(self) -> None:
        self._sound.play()

    def stop(self) -> None:
        self._sound.stop()


class SoundDevice:
    def __init__(self) -> None:
        self._manager = p3d.AudioManager.create_AudioManager()
        self._manager.set_volume(1)
        self._silenced: list[tuple[float, Stream]] = []
        atexit.register(self._manager.shutdown)  # Or OpenAL complains at exit.
        if not self._manager.is_valid():
            logging.getLogger(__name__).warning("There is no sound device, so the game will be silent.")

    def new_stream(self, rate: int, channels: int, is_placed: bool) -> Stream:
        return Stream(self._manager, rate, channels, is_placed)

    def release(self, stream: Stream) -> None:
        stream.adjust(0)
        self._silenced.append((time.monotonic() + _SECONDS_TO_FALL_SILENT, stream))

    def listen_from(self, head: p3d.NodePath) -> None:
        (x, y, z), ahead, up = head.get_pos(), head.get_quat().get_forward(), head.get_quat().get_up()
        self._manager.audio_3d_set_listener_attributes(x, y, z, 0, 0, 0, *ahead, *up)

    def update(self) -> None:
        while self._silenced and self._silenced[0][0] < time.monotonic():
            self._silenced.pop(0)[1].stop()
        self._manager.update()


@cache
def open_device() -> SoundDevice:
    """Every play shares one device, so that the old play's sounds can fall silent after a save is loaded."""
    return SoundDevice()
