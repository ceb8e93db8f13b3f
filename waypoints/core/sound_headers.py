"""Reads a sound's length from its headers, in plain Python, and mends the headers that a decoder misreads.

The decoder reports no error for a WAV or an Ogg file that is cut off. It stops early in an MP3 that does not
state its length, and finds nothing in a WAV whose recorder never filled in its sizes. So the decoder is given
the file with mended headers, and `check` compares what it decodes with the length that is found here.
"""

import struct
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

# A recorder that cannot go back to its header leaves a size of 0 there, or one of about 2 or 4 GB.
_UNKNOWN_WAV_SIZE = 0x7FFF0000
_WAV_FORMATS_IN_BLOCKS = (0x02, 0x11, 0x31)  # Microsoft's ADPCM, IMA ADPCM and GSM.
_MP3_RATES = {3: (44100, 48000, 32000), 2: (22050, 24000, 16000), 0: (11025, 12000, 8000)}
_MPEG_1_KILOBITS = (0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0)
_MPEG_2_KILOBITS = (0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0)
_TAGS_AFTER_AN_MP3 = (b"TAG", b"APE", b"LYR", b"ID3", b"\0\0\0")
_OPUS_RATE = 48000


class SoundLayout(NamedTuple):
    """The decoder reads `head`, and then the file's bytes from `start` to `end`."""

    seconds: float
    head: bytes
    start: int
    end: int


def read_layout(file: BinaryIO) -> SoundLayout:
    """Tells the format from the contents, not the name. Raises ValueError if it is damaged or cut off."""
    size, start = file.seek(0, 2), 0
    while len(tag := _read(file, start, 10)) == 10 and tag.startswith(b"ID3"):
        start += 10 + sum(byte << 7 * place for place, byte in enumerate(tag[:5:-1])) + 10 * (tag[5] >> 4 & 1)
    read = {b"RIFF": _wav, b"OggS": _ogg, b"fLaC": _flac}.get(tag[:4], _mp3)
    try:
        layout = read(file, start, size)
    except (struct.error, LookupError, ZeroDivisionError) as error:
        raise ValueError("its header is damaged") from error
    if layout.seconds <= 0 or layout.end > size:
        raise ValueError("it is empty or cut off")
    return layout


def _read(file: BinaryIO, at: int, count: int) -> bytes:
    file.seek(at)
    return file.read(count)


def _wav(file: BinaryIO, start: int, size: int) -> SoundLayout:
    """Lays out a WAV file, keeping only its format chunk and its samples."""
    at, form = start + 12, b""
    while (chunk := struct.unpack("<4sI", _read(file, at, 8)))[0] != b"data":
        if not any(chunk[0]):
            raise ValueError("a chunk has no name")
        form = file.read(min(chunk[1], 1024) // 2 * 2) if chunk[0] == b"fmt " else form
        at += 8 + chunk[1]
        at += chunk[1] % 2 and _read(file, at, 1) < b"A"  # Some programs leave out an odd chunk's padding.
    at, length = at + 8, chunk[1]
    if not length or length >= _UNKNOWN_WAV_SIZE:
        length = min(size - at, _UNKNOWN_WAV_SIZE)
    encoding, _, rate, bytes_a_second, block, bits = struct.unpack_from("<HHIIHH", form)
    if encoding in _WAV_FORMATS_IN_BLOCKS:
        seconds = length / block * struct.unpack_from("<H", form, 18)[0] / rate
    else:
        seconds = length // block / rate if bits >= 8 else length / bytes_a_second
    chunks = b"WAVEfmt " + struct.pack("<I", len(form)) + form + b"data" + struct.pack("<I", length)
    return SoundLayout(seconds, b"RIFF" + struct.pack("<I", len(chunks) + length) + chunks, at, at + length)


def _ogg(file: BinaryIO, start: int, size: int) -> SoundLayout:
    """Lays out an Ogg file. Its pages must run unbroken up to the page that ends the stream (RFC 3533)."""
    first = _read(file, start + 28, 16)
    if first.startswith(b"OpusHead"):
        rate, skipped = _OPUS_RATE, struct.unpack_from("<H", first, 10)[0]
    elif first.startswith(b"\x01vorbis"):
        rate, skipped = struct.unpack_from("<I", first, 12)[0], 0
    else:
        raise ValueError("it is neither Vorbis nor Opus")
    at = start
    while (page := _read(file, at, 27)).startswith(b"OggS"):
        at += 27 + page[26] + sum(file.read(page[26]))
        if page[5] & 4:
            return SoundLayout((struct.unpack_from("<q", page, 6)[0] - skipped) / rate, b"", start, at)
    raise ValueError("its pages break off")


def _flac(file: BinaryIO, start: int, size: int) -> SoundLayout:
    [fields] = struct.unpack(">Q", _read(file, start + 18, 8))
    return SoundLayout(fields % 2**36 / (fields >> 44), b"", start, size)


class _Mp3Frame(NamedTuple):
    size: int
    samples: int
    rate: int
    tag_at: int
    """Where a Xing tag would start in the frame."""

    @classmethod
    def of(cls, header: bytes) -> "_Mp3Frame | None":
        if len(header) < 4 or header[0] != 0xFF or header[1] & 0xE6 != 0xE2:
            return None
        version, is_mono = header[1] >> 3 & 3, header[3] >> 6 == 3
        rate, samples = _MP3_RATES[version][header[2] >> 2 & 3], 1152 if version == 3 else 576
        kilobits = (_MPEG_1_KILOBITS if version == 3 else _MPEG_2_KILOBITS)[header[2] >> 4]
        size = samples * 125 * kilobits // rate + (header[2] >> 1 & 1)
        return (
            cls(size, samples, rate, ((36, 21) if version == 3 else (21, 13))[is_mono]) if kilobits else None
        )


def _mp3(file: BinaryIO, start: int, size: int) -> SoundLayout:
    """Lays out an MP3. If its first frame has no Xing tag to count the frames, such a frame is made."""
    start += _read(file, start, 4096).index(b"\xff")
    if not (first := _Mp3Frame.of(header := _read(file, start, 4))):
        raise ValueError("it is not an MP3")
    if (tag := _read(file, start + first.tag_at, 144)).startswith((b"Xing", b"Info")):
        flags, count = struct.unpack_from(">II", tag, 4)
        if flags & 1 and count:
            # LAME's part of the tag says how much silence the encoder added at each end.
            lame = tag[8 + sum(length for bit, length in enumerate((4, 4, 100, 4)) if flags >> bit & 1) :]
            added = sum(divmod(int.from_bytes(lame[21:24]), 4096)) if lame[0] else 0
            return SoundLayout((count * first.samples - added) / first.rate, b"", start, size)
        start += first.size
    sizes = list(_mp3_frame_sizes(file, start))
    # The made frame has no checksum and no padding, and a bit rate that leaves room for the tag.
    header = bytes([0xFF, header[1] | 1, header[2] & 0x0C | 0x90, header[3]])
    made = _Mp3Frame.of(header) or first
    head = (header.ljust(made.tag_at, b"\0") + b"Xing" + struct.pack(">II", 1, len(sizes))).ljust(
        made.size, b"\0"
    )
    return SoundLayout(len(sizes) * first.samples / first.rate, head, start, start + sum(sizes))


def _mp3_frame_sizes(file: BinaryIO, at: int) -> Iterator[int]:
    while frame := _Mp3Frame.of(header := _read(file, at, 4)):
        yield frame.size
        at += frame.size
    if any(header) and not header.startswith(_TAGS_AFTER_AN_MP3):
        raise ValueError("its frames break off")
