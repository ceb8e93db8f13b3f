"""Decodes a card's video, and its sound, with Panda3D's FFmpeg plug-in."""

import numpy as np
from panda3d import core as p3d

from waypoints.core import media
from waypoints.core.assets import Asset
from waypoints.core.sound_decoder import Samples

_WEBM = b"\x1a\x45\xdf\xa3"
_LARGEST_FRAME = 4096


def _file_of(asset: Asset) -> p3d.Filename:
    """Refuses all but MP4 and WebM.

    FFmpeg picks a format by a file's contents, and some formats are playlists that would open other files.
    """
    try:
        with asset.path.open("rb") as file:
            start = file.read(8)
    except OSError:
        start = b""
    if start[4:] != b"ftyp" and not start.startswith(_WEBM):
        raise media.damaged(asset, "an MP4 or WebM video")
    # Otherwise FFmpeg would print warnings, and read ahead on a thread of its own.
    p3d.load_prc_file_data(
        "video", "notify-level-ffmpeg fatal\nnotify-level-movies fatal\nffmpeg-max-readahead-frames 0"
    )
    return p3d.Filename.from_os_specific(str(asset.path))


class Video:
    def __init__(self, asset: Asset) -> None:
        """Raises RunError if the video cannot be played."""
        self._source = p3d.MovieVideo.get(_file_of(asset))
        self._shown_at = 0
        cursor = self._source.open()
        frame = (
            cursor and 0 < max(cursor.size_x(), cursor.size_y()) <= _LARGEST_FRAME and _frame_at(cursor, 0)
        )
        if not frame:
            raise media.damaged(asset, f"an H.264 or VP9 video of up to {_LARGEST_FRAME:,} pixels a side")
        self.milliseconds = round(cursor.length() * 1000)
        self.texture = p3d.Texture(asset.path.name)
        self._cursor = cursor
        self.texture.set_auto_texture_scale(p3d.ATS_none)
        cursor.setup_texture(self.texture)
        cursor.apply_to_texture(frame, self.texture, 0)
        self.texture.set_wrap_u(p3d.SamplerState.WM_clamp)
        self.texture.set_wrap_v(p3d.SamplerState.WM_clamp)

    def show(self, milliseconds: int) -> None:
        """Shows the frame at this time. Past the video's end, the last frame stays."""
        if milliseconds < self._shown_at:  # A cursor that has reached the end of its file cannot go back.
            self._cursor = self._source.open() or self._cursor
        self._shown_at = milliseconds
        if milliseconds < self.milliseconds and (frame := _frame_at(self._cursor, milliseconds / 1000)):
            self._cursor.apply_to_texture(frame, self.texture, 0)


def _frame_at(cursor: p3d.MovieVideoCursor, seconds: float) -> p3d.MovieVideoCursor.Buffer | None:
    """The frame at this time, or None if that is the frame that was fetched last."""
    return cursor.fetch_buffer() if cursor.set_time(seconds, 1) else None


class VideoSound:
    """A video's sound, with the interface of a `SoundDecoder`. A silent video gives a moment of silence."""

    def __init__(self, asset: Asset) -> None:
        self._cursor = cursor = p3d.MovieAudio.get(_file_of(asset)).open()
        self.rate = cursor.audio_rate() if cursor else 8000
        self.channels = min(cursor.audio_channels(), 2) if cursor else 1
        self.length = max(round(cursor.length() * self.rate), 1) if cursor else 1
        self.position = 0

    def close(self) -> None:
        self.position = self.length

    def seek(self, position: int) -> None:
        self.position = min(position, self.length)
        if self._cursor:
            self._cursor.seek(self.position / self.rate)

    def read(self, count: int) -> Samples:
        count = min(count, self.length - self.position)
        self.position += count
        samples = np.zeros((count, self.channels), np.float32)
        if self._cursor:
            self._cursor.read_samples(count, data := p3d.Datagram())
            read = np.frombuffer(bytes(data), "<i2").reshape(-1, self._cursor.audio_channels())
            # Speech is often in the third channel alone.
            samples[: len(read)] = (read if read.shape[1] <= 2 else read.mean(1, keepdims=True)) / 32768
        return samples
