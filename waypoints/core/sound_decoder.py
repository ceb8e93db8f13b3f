"""Decodes a sound a piece at a time, with libsndfile. Playing and `check` both use it, so they agree.

It needs native code and is slow to import, so import it only where there is a sound to decode.
"""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from io import BufferedIOBase, BytesIO, RawIOBase
from typing import Any

import numpy as np
import soundfile
from numpy.typing import NDArray

from fsm import RunError
from waypoints.core.assets import Asset
from waypoints.core.sound_headers import SoundLayout
from waypoints.core.sounds import damaged_sound, layout_of

Samples = NDArray[np.float32]
"""A row for each instant and a column for each channel, from -1 to 1."""

_MAX_CHANNELS, _MIN_RATE, _MAX_RATE = 16, 1000, 384_000
_MP3_RATES = (8000, 11_025, 12_000, 16_000, 22_050, 24_000, 32_000, 44_100, 48_000)
# A smaller file is read into memory and closed, since a system may allow only 256 open files.
_SMALL_FILE = 512 * 1024
# How far the headers' length may be from the decoder's, which rounds to whole blocks.
_TOLERANCE_SECONDS = 0.3
# Compressed sound depends on what came just before, so a seek starts decoding this many instants early.
_RUN_UP = 16384
# libsndfile lands in the wrong place if it seeks into the last page of a Vorbis file.
_LONGEST_VORBIS_PAGE = 256 * 1024
# Whether each channel of surround sound is on the left, on the right or in the centre.
_SIDES = {3: "LRC", 4: "LRLR", 5: "LRCLR", 6: "LRCCLR", 7: "LRCCCLR", 8: "LRCCLRLR"}
_SIDES_IN_OGG = _SIDES | {3: "LCR", 5: "LCRLR", 6: "LCRLRC", 7: "LCRLRCC", 8: "LCRLRLRC"}


class _MendedFile(RawIOBase):
    """A view of a sound file with its headers mended, as its `SoundLayout` describes."""

    def __init__(self, file: BufferedIOBase, layout: SoundLayout) -> None:
        self._file, self._layout, self._at = file, layout, 0
        self._size = len(layout.head) + layout.end - layout.start

    def seek(self, offset: int, whence: int = 0) -> int:
        self._at = max(offset + (0, self._at, self._size)[whence], 0)
        return self._at

    def readinto(self, buffer: Any) -> int:
        head, count = self._layout.head, max(min(len(buffer), self._size - self._at), 0)
        data = head[self._at : self._at + count]
        try:
            self._file.seek(self._layout.start + max(self._at - len(head), 0))
            data += self._file.read(count - len(data))
        except OSError:  # An exception cannot pass through libsndfile, so report the end of the file instead.
            return 0
        buffer[: len(data)] = data
        self._at += len(data)
        return len(data)


class _SoundFile(soundfile.SoundFile):  # type: ignore[misc]
    @property
    def can_seek(self) -> bool:
        return bool(super().seekable())

    def seekable(self) -> bool:
        """Always False. Otherwise soundfile seeks after each read, which leaves a gap in an MP3."""
        return False


class SoundDecoder:
    """Gives one or two channels, however many the file has. Every method may raise RunError."""

    def __init__(self, asset: Asset, *, mono: bool = False) -> None:
        self._asset = asset
        self._layout = layout_of(asset)
        self._mono = mono
        self.position = 0
        """The next instant to be read. There are `rate` in a second, and `length` in all."""
        self._open_files = ExitStack()
        self._open()

    def close(self) -> None:
        self._open_files.close()

    def seek(self, position: int) -> None:
        position = min(position, self.length)
        if self._sound.can_seek:
            latest = self.length - _LONGEST_VORBIS_PAGE * (self._sound.subtype == "VORBIS")
            with self._reporting_damage():
                self.position = self._sound.seek(max(min(position - _RUN_UP, latest), 0))
        else:
            self.close()
            self._open()
        while self.position < position:
            self.read(min(position - self.position, self.rate))

    def read(self, count: int) -> Samples:
        """Reads `count` instants, or fewer if the sound ends first."""
        count = min(count, self.length - self.position)
        with self._reporting_damage():
            samples: Samples = self._sound.read(count, "float32", always_2d=True)
            if len(samples) < count:
                raise ValueError("it is cut off")
        self.position += count
        return self._mixed_down(np.nan_to_num(samples, copy=False).clip(-1, 1))

    def read_to_the_end(self) -> None:
        """Finds any damage that the headers do not show."""
        while self.position < self.length:
            self.read(1 << 16)
        if "reports a hole" in self._sound.extra_info:  # A page of an Ogg file has failed its checksum.
            raise damaged_sound(self._asset)

    def _open(self) -> None:
        path, keep = self._asset.path, self._open_files.enter_context
        with self._reporting_damage():
            file = BytesIO(path.read_bytes()) if path.stat().st_size < _SMALL_FILE else path.open("rb")
            self._sound = keep(_SoundFile(_MendedFile(keep(file), self._layout)))
            self.rate: int = self._sound.samplerate
            self.length: int = self._sound.frames
            self.position = 0
            self.channels: int = 1 if self._mono else min(self._sound.channels, 2)
            if self.length <= 0 or abs(self.length / self.rate - self._layout.seconds) > _TOLERANCE_SECONDS:
                raise ValueError("it is not as long as its headers say")
        if self._sound.channels > _MAX_CHANNELS or not _MIN_RATE <= self.rate <= _MAX_RATE:
            self.close()
            limits = f"at most {_MAX_CHANNELS} channels, and a rate from {_MIN_RATE:,} to {_MAX_RATE:,} Hz"
            raise RunError(f"{path.name} must have {limits}. Export it again.", self._asset.named_at)

    def _mixed_down(self, samples: Samples) -> Samples:
        if (count := samples.shape[1]) > 2:
            sides = (_SIDES_IN_OGG if self._sound.format == "OGG" else _SIDES).get(count, "C" * count)
            heard = ([place for place, side in enumerate(sides) if side != other] for other in "RL")
            samples = np.stack([samples[:, places].mean(axis=1) for places in heard], axis=1)
        return samples if samples.shape[1] == self.channels else samples.mean(axis=1, keepdims=True)

    @contextmanager
    def _reporting_damage(self) -> Iterator[None]:
        try:
            yield
        except (soundfile.SoundFileError, OSError, ValueError):
            self.close()
            raise damaged_sound(self._asset) from None


def verify_sound(asset: Asset) -> None:
    """Raises RunError unless the whole sound can be played."""
    with closing(SoundDecoder(asset)) as decoder:
        decoder.read_to_the_end()


def as_mp3(asset: Asset) -> tuple[bytes, float]:
    """Returns the sound as MP3, which every browser plays, and its length in seconds. Raises RunError."""
    with closing(SoundDecoder(asset)) as decoder:
        seconds, encoded = decoder.length / decoder.rate, BytesIO()
        if asset.path.suffix.lower() == ".mp3":
            return asset.path.read_bytes(), seconds
        rate = decoder.rate if decoder.rate in _MP3_RATES else 48_000
        options = {"format": "MP3", "bitrate_mode": "VARIABLE", "compression_level": 0.3}
        with soundfile.SoundFile(encoded, "w", rate, decoder.channels, **options) as output:
            while len(samples := decoder.read(decoder.rate)):
                # Interpolating is a crude way to resample, but few sounds have such a rate.
                times = np.arange(round(len(samples) * rate / decoder.rate)) * (decoder.rate / rate)
                output.write(np.stack([np.interp(times, np.arange(len(it)), it) for it in samples.T], 1))
        return encoded.getvalue(), seconds
