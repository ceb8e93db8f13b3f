"""Plays one sound. It is decoded just ahead of what is heard, so a long file needs no extra memory.

Panda3D cannot pause a stream. So a pause releases the stream, and resuming starts a new one at that point.
"""

import math

import numpy as np

from fsm import fold
from waypoints.core.assets import VIDEOS, Asset
from waypoints.core.geometry import Point
from waypoints.core.sound_decoder import Samples, SoundDecoder
from waypoints.frontends.panda.audio.device import SoundDevice, Stream
from waypoints.frontends.panda.video import VideoSound
from waypoints.presenter.sound_messages import Group, Playing

# A stream starts with a second of sound. Each frame adds a piece, until enough is queued for a long hitch.
_FIRST_SECONDS, _PIECE_SECONDS, _AHEAD_SECONDS = 1, 0.25, 3
# Starting in the middle of a wave would click.
_EASE_IN_SECONDS = 0.015


class _Fade:
    """Follows a quarter of a sine, so that a cross-fade keeps the same power throughout."""

    def __init__(self, start: float, end: float, seconds: float) -> None:
        self.start, self.end = start, end
        self.seconds_left = self._seconds = seconds

    @property
    def volume(self) -> float:
        if self.seconds_left <= 0:
            return self.end
        angle = self.seconds_left / self._seconds * math.pi / 2
        if self.end > self.start:
            return self.start + (self.end - self.start) * math.cos(angle)
        return self.end + (self.start - self.end) * math.sin(angle)


class Voice:
    """A sound that starts at its first `update`. A damaged file raises RunError there, or in `__init__`."""

    def __init__(
        self, device: SoundDevice, asset: Asset, cue: Playing, *, loops: bool, offset: float, fade: float
    ) -> None:
        """`offset` and `fade` are in seconds."""
        self.file, self.at = cue["file"], cue["at"]
        self.group: Group = cue["group"]
        self.loops = loops
        self.is_leaving = self.is_over = False
        self._device = device
        is_a_video = fold(asset.path.suffix) in VIDEOS
        self._decoder = decoder = VideoSound(asset) if is_a_video else SoundDecoder(asset, mono=bool(self.at))
        self._fade = _Fade(0, cue["volume"], fade)
        self._stream: Stream | None = None
        # These are positions in sample frames. They go on rising as a loop repeats.
        self._stream_start = self._fed = max(round(offset * decoder.rate), 0)
        is_short_loop = loops and decoder.length < _FIRST_SECONDS * decoder.rate
        self._whole_loop = decoder.read(decoder.length) if is_short_loop else None

    def fade_to(self, volume: float, seconds: float) -> None:
        if self.is_leaving or volume != self._fade.end:
            self._fade, self.is_leaving = _Fade(self._fade.volume, volume, seconds), False

    def fade_out(self, seconds: float) -> None:
        """A fade out that is under way can be hastened, but not put off."""
        if not seconds or not self._fade.volume:
            self.close()
        elif not self.is_leaving or seconds < self._fade.seconds_left:
            self._fade, self.is_leaving = _Fade(self._fade.volume, 0, seconds), True

    def pause(self) -> None:
        """The next `update` resumes the sound."""
        if self._stream:
            self._stream_start += round(self._stream.seconds_heard * self._decoder.rate)
            self._fed = self._stream_start
            self._device.release(self._stream)
            self._stream = None

    def close(self) -> None:
        self.pause()
        self._decoder.close()
        self.is_over = True

    def update(self, elapsed: float, gain: float, place: Point | None) -> None:
        rate = self._decoder.rate
        if not self._stream:
            self._start(gain, place)
            return
        self._fade.seconds_left -= elapsed
        self._stream.adjust(gain * self._fade.volume, place)
        if not self._stream.is_playing or (self.is_leaving and self._fade.seconds_left <= 0):
            self.close()
        elif self._has_more and self._stream.seconds_in_hand < _AHEAD_SECONDS:
            self._feed(self._stream, self._decode(round(max(_PIECE_SECONDS, 2 * elapsed) * rate)))

    @property
    def _has_more(self) -> bool:
        return self.loops or self._fed < self._decoder.length

    def _start(self, gain: float, place: Point | None) -> None:
        if not self._has_more:
            self.close()
            return
        rate, is_from_the_start = self._decoder.rate, not (self._fed or self.loops)
        samples = self._decode(_FIRST_SECONDS * rate)
        if not is_from_the_start:
            first = samples[: round(_EASE_IN_SECONDS * rate)]
            first *= np.linspace(0, 1, len(first), dtype=np.float32)[:, None]
        self._stream = self._device.new_stream(rate, self._decoder.channels, is_placed=bool(place))
        self._feed(self._stream, samples)
        self._stream.adjust(gain * self._fade.volume, place)
        self._stream.play()

    def _decode(self, count: int) -> Samples:
        """The next `count` sample frames. A sound that does not loop gives fewer at its end."""
        decoder = self._decoder
        position = self._fed % decoder.length
        if self._whole_loop is not None:
            return self._whole_loop[np.arange(position, position + count) % decoder.length]
        if decoder.position != position:
            decoder.seek(position)
        samples = decoder.read(count)
        if self.loops and len(samples) < count:
            decoder.seek(0)
            return np.concatenate([samples, decoder.read(count - len(samples))])
        return samples

    def _feed(self, stream: Stream, samples: Samples) -> None:
        stream.append((samples * 32767).round().astype("<i2").tobytes())
        self._fed += len(samples)
        if not self._has_more:
            stream.end_after_these()
