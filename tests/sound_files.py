"""Sounds in each format that a designer may bring, and in the odd forms that programs write."""

import io
import struct

import numpy as np
import soundfile

RATE = 24000


def sine(pitch=500, seconds=1, rate=RATE, level=0.3):
    return level * np.sin(2 * np.pi * pitch * np.arange(round(seconds * rate)) / rate)


def encoded(samples, format="WAV", subtype=None, rate=RATE, **options):
    channels = samples.shape[1] if samples.ndim > 1 else 1
    with soundfile.SoundFile(
        file := io.BytesIO(), "w", rate, channels, subtype, format=format, **options
    ) as sound:
        for start in range(0, len(samples), rate):  # The Vorbis encoder overflows its stack on a long piece.
            sound.write(samples[start : start + rate])
    return file.getvalue()


def with_sizes(wav, size):
    """As a recorder leaves it that cannot go back to the header."""
    at, written = wav.index(b"data") + 4, struct.pack("<I", size)
    return wav[:4] + written + wav[8:at] + written + wav[at + 4 :]


def with_chunk(wav, chunk):
    at = wav.index(b"data")
    return b"RIFF" + struct.pack("<I", len(wav) + len(chunk) - 8) + wav[8:at] + chunk + wav[at:]


def without_xing_tag(mp3):
    return mp3[mp3.index(mp3[:2], 100) :]


def formats(seconds=1):
    """A tone of 500 Hz in each, by the file's name."""
    tone = sine(seconds=seconds)
    stereo, surround = np.stack([tone] * 2, axis=1), np.stack([tone] * 6, axis=1)
    wav, adpcm = encoded(tone), encoded(stereo, subtype="MS_ADPCM")
    vbr = encoded(
        sine(seconds=seconds, rate=44100), "MP3", rate=44100, bitrate_mode="VARIABLE", compression_level=0
    )
    cbr = encoded(stereo, "MP3", bitrate_mode="CONSTANT", compression_level=0.5)
    subtypes = (
        "PCM_U8",
        "PCM_16",
        "PCM_24",
        "PCM_32",
        "FLOAT",
        "DOUBLE",
        "ULAW",
        "ALAW",
        "IMA_ADPCM",
        "GSM610",
    )
    id3 = b"ID3\3\0\0\0\0\1\0" + b"\xff" * 128
    return {
        **{f"{subtype.lower()}.wav": encoded(tone, subtype=subtype) for subtype in subtypes},
        "ms_adpcm.wav": adpcm,
        "extensible.wav": encoded(stereo, "WAVEX", "PCM_24"),
        "extensible_float.wav": encoded(tone, "WAVEX", "FLOAT"),
        "surround.wav": encoded(surround, "WAVEX"),
        "odd_chunk.wav": with_chunk(wav, b"note\3\0\0\0abc\0"),
        "unpadded_chunk.wav": with_chunk(wav, b"note\3\0\0\0abc"),
        "chunk_after.wav": wav + b"LIST\0\x80\0\0" + bytes(0x8000),
        "streamed.wav": with_sizes(wav, 0xFFFFFFFF),
        "streamed_2gb.wav": with_sizes(wav, 0x7FFFF000),
        "streamed_adpcm.wav": with_sizes(adpcm, 0xFFFFFFFF),
        "no_sizes.wav": with_sizes(wav, 0),
        "lossless.flac": encoded(stereo, "FLAC", "PCM_24"),
        "tagged.flac": id3 + encoded(tone, "FLAC"),
        "vorbis.ogg": encoded(stereo, "OGG"),
        "surround_vorbis.ogg": encoded(surround, "OGG"),
        "opus.opus": encoded(tone, "OGG", "OPUS"),
        "vbr.mp3": vbr,
        "cbr.mp3": cbr,
        "id3.mp3": id3 + bytes(50) + vbr + b"TAG" + bytes(125),
        "bare_vbr.mp3": without_xing_tag(vbr) + b"TAG" + bytes(125),
        "bare_cbr.mp3": without_xing_tag(cbr),
        "really_an_mp3.wav": vbr,
    }
