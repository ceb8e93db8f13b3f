"""Each format is timed, checked and decoded alike, and a damaged file of any of them is reported."""

import struct
from contextlib import closing

import numpy as np
import pytest

from fsm import RunError
from fsm.source.nodes import NOWHERE
from tests.games import ROOT, hall_with, python, waypoints, write_game
from tests.sound_files import RATE, encoded, formats, sine, with_sizes
from waypoints.core.assets import Asset
from waypoints.core.sound_decoder import SoundDecoder, verify_sound
from waypoints.core.sounds import milliseconds_of

FORMATS = formats(seconds=3)
# These do not say how long they are, so a shorter one is as good as a longer.
OPEN_ENDED = ("streamed", "no_sizes", "chunk_after")


@pytest.fixture
def asset(tmp_path):
    def asset(content, name="sound.wav"):
        (tmp_path / name).write_bytes(content)
        return Asset(tmp_path / name, NOWHERE)

    return asset


def decoded(asset, start=0, **options):
    with closing(SoundDecoder(asset, **options)) as decoder:
        decoder.seek(start * decoder.rate)
        return decoder.read(decoder.length), decoder.rate


@pytest.mark.parametrize("name", FORMATS)
def test_it_is_timed_and_decoded(asset, name):
    sound = asset(FORMATS[name], name)
    samples, rate = decoded(sound)
    # An encoder may fill its last block, and only a tag can say what an MP3's encoder added.
    assert milliseconds_of(sound) == pytest.approx(3000, abs=80 if "bare" in name or "adpcm" in name else 0)
    assert len(samples) / rate * 1000 == pytest.approx(milliseconds_of(sound), abs=25)
    for channel in decoded(sound, start=2)[0][: rate // 2].T:
        assert np.abs(np.fft.rfft(channel)).argmax() * 2 == 500
        assert channel.std() == pytest.approx(0.3 / 2**0.5, rel=0.15)


@pytest.mark.parametrize("name", [name for name in FORMATS if not name.startswith(OPEN_ENDED)])
def test_a_file_that_is_cut_off_is_reported(asset, name):
    whole = FORMATS[name]
    for length in (0, 3, 30, len(whole) // 2 + 1, len(whole) - 140):
        with pytest.raises(RunError, match=f"{name} is damaged"):
            verify_sound(asset(whole[:length], name))


@pytest.mark.parametrize("name", ["lossless.flac", "vorbis.ogg", "opus.opus", "bare_cbr.mp3"])
def test_damage_in_the_middle_is_reported(asset, name):
    whole = FORMATS[name]
    at = len(whole) * 3 // 4
    with pytest.raises(RunError, match="is damaged"):
        verify_sound(asset(whole[:at] + b"U" * 400 + whole[at + 400 :], name))


@pytest.mark.parametrize("name", FORMATS)
def test_a_mangled_header_gives_a_message_or_a_sound(asset, name):
    dice, whole = np.random.default_rng(0), np.frombuffer(FORMATS[name], np.uint8)
    for _ in range(15):
        mangled = whole.copy()
        mangled[dice.integers(0, 64, 2)] = dice.choice([0, 1, 127, 255], 2)
        try:
            verify_sound(sound := asset(mangled.tobytes(), name))
        except RunError:
            continue
        samples, rate = decoded(sound)
        assert len(samples) / rate * 1000 == pytest.approx(milliseconds_of(sound), abs=300)


def test_a_bare_mp3_whose_bit_rate_falls_plays_to_its_end(asset):
    noise = np.random.default_rng(0).uniform(-0.5, 0.5, RATE)
    mp3 = encoded(
        np.concatenate([noise, sine(seconds=9)]), "MP3", bitrate_mode="VARIABLE", compression_level=0.2
    )
    samples, rate = decoded(sound := asset(mp3[mp3.index(mp3[:2], 100) :]))
    assert (len(samples) / rate, milliseconds_of(sound) / 1000) == pytest.approx((10, 10), abs=0.08)


@pytest.mark.parametrize(("format", "left", "centre"), [("WAVEX", 4, 2), ("FLAC", 4, 2), ("OGG", 3, 1)])
def test_surround_sound_keeps_its_sides(asset, format, left, centre):
    def levels(channel):
        samples = np.zeros((RATE, 6))
        samples[:, channel] = sine()
        return decoded(asset(encoded(samples, format)))[0].std(axis=0)

    assert levels(left)[0] > 0.03 > 10 * levels(left)[1]
    assert levels(centre)[0] == pytest.approx(levels(centre)[1]) == pytest.approx(levels(left)[0], rel=0.1)


def test_a_float_sound_that_is_too_loud_is_clipped(asset):
    samples, _ = decoded(asset(encoded(np.array([0.5, 3, -3, np.nan, np.inf]), subtype="FLOAT")))
    assert samples[:, 0].tolist() == [0.5, 1, -1, 0, 1]


def test_the_limits_are_named(asset):
    flac = FORMATS["lossless.flac"]
    with pytest.raises(RunError, match="is over the limit of 2 hours"):
        verify_sound(asset(flac[:22] + struct.pack(">I", RATE * 7201) + flac[26:]))
    for odd in (encoded(np.zeros((9, 17))), encoded(np.zeros(9), rate=999)):
        with pytest.raises(
            RunError, match="must have at most 16 channels, and a rate from 1,000 to 384,000 Hz"
        ):
            verify_sound(asset(odd))
    with pytest.raises(RunError, match="is damaged"):
        verify_sound(asset(with_sizes(encoded(np.zeros(0)), 0)))


def test_check_passes_every_format_and_locates_one_that_is_cut_off(folder):
    plays = ", ".join(f"play: {name.partition('.')[0]}" for name in FORMATS)
    files = {f"sounds/{name}": content for name, content in FORMATS.items()}
    write_game(folder, hall_with(f"m: {{states: {{s: {{do: [{plays}]}}}}}}"), files=files)
    assert waypoints("check", folder).returncode == 0
    (folder / "sounds/cbr.mp3").write_bytes(FORMATS["cbr.mp3"][:5000])
    [line] = [line for line in waypoints("check", folder).stdout.splitlines() if "cbr.mp3" in line]
    assert "hall.yaml:2:" in line


def test_a_bare_name_keeps_its_ogg_or_wav_when_another_format_lies_beside_it(load):
    files = {f"sounds/theme.{suffix}": b"" for suffix in ("flac", "mp3", "wav")}
    assert (
        load("music: theme\nwaypoints: {a: }", files=files).scenes["hall"].music.sound.path.suffix == ".wav"
    )


def test_a_sound_is_timed_without_the_decoder(asset):
    program = """
import pathlib, sys, waypoints.presenter.presenter
from waypoints.core.sounds import Asset, milliseconds_of
print(milliseconds_of(Asset(pathlib.Path(sys.argv[1]), None)), {"numpy", "soundfile"} & set(sys.modules))
"""
    assert python("-c", program, asset(FORMATS["vbr.mp3"]).path, cwd=ROOT).stdout == "3000 set()\n"


@pytest.mark.parametrize("name", FORMATS)
def test_a_sound_that_is_read_in_pieces_or_from_its_middle_has_no_seams(asset, name):
    whole, rate = decoded(sound := asset(FORMATS[name], name))
    with closing(SoundDecoder(sound)) as decoder:
        assert (
            np.abs(np.concatenate([decoder.read(rate // 4) for _ in range(8)]) - whole[: 2 * rate]).max()
            < 1e-4
        )
        for start in (0, rate * 3 // 2 + 7, 0, 1001, len(whole) - 999):
            decoder.seek(start)
            assert np.abs(decoder.read(rate) - whole[start : start + rate]).max() < 0.01
