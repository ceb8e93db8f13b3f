"""OpenAL writes what it would play to a file. A frame takes at least its time, so a fade is never shorter."""

import numpy as np
import pytest

from tests.games import write_game
from tests.media import tone
from tests.sound_files import RATE, encoded, formats, sine
from tests.view.recording import WINDOW, Recording, runs, seconds

LOW, HIGH, THIRD = 400, 1000, 700
_TIME = np.arange(6 * RATE) / RATE
FILES = {
    "sounds/low.wav": encoded(sine(LOW)),
    "sounds/high.flac": encoded(sine(HIGH, 2), "FLAC"),
    "sounds/third.wav": encoded(sine(THIRD, 0.5)),
    # Its pitch is 1,000 Hz, and 1,000 Hz more for each second that has played.
    "sounds/sweep.wav": encoded(0.3 * np.sin(2 * np.pi * (1000 * _TIME + 500 * _TIME**2))),
}
# A track can only be a file that the game names.
YARD = """
objects: {gate: {on: {self.clicked: [play: low, play: high, play: third, play: sweep]}}}
waypoints: {b: }
"""
PRESS = ["press", "object", "hall/bell"]
NO_CLICK = 0.14


@pytest.fixture
def listen(folder):
    def listen(*steps, keys="", do="", press="", scene="", yard="", files=None, **settings):
        hall = f"""
            {scene}
            objects: {{bell: {{at: [-3, 0, 0], on: {{self.clicked: [{press}]}}, {keys}}}}}
            waypoints:
              a:
                enables: bell
                machines: {{m: {{starts: on_arrival, states: {{s: {{do: [{do}]}}}}}}}}
        """
        write_game(folder, hall, files=FILES | (files or {}), yard=f"{yard}\n{YARD}")
        return Recording(folder, *steps, **settings)

    return listen


def track(name, id="line", at="", offset=0, is_speech=False):
    [file] = [file for file in FILES if name in file]
    return {"file": file, "at": at, "volume": 1, "id": id, "offset": offset, "is_speech": is_speech}


def positions(heard):
    """For each unbroken stretch of the sweep: the seconds of it at which that starts and ends."""
    spectra = heard.spectra()
    played = spectra.argmax(axis=1) / WINDOW / 1000 - 1
    return [(played[start], played[stop - 1]) for start, stop in runs(spectra.max(axis=1) > 0.05)]


def is_gradual(levels, over):
    """Whether it goes one way between silence and its loudest, and takes most of that time."""
    shares = levels / levels.max()
    between = (shares > 0.05) & (shares < 0.98)
    steps = np.diff(shares[between])
    return seconds(between) > 0.7 * over and (steps.min() > -0.02 or steps.max() < 0.02)


@pytest.mark.parametrize("channels", [1, 2])
def test_a_sound_on_the_left_is_heard_on_the_left(listen, channels):
    heard = listen(0.3, do="play: {sound: tone, at: bell}", files={"sounds/Tone.wav": tone(channels)})
    left, right = heard.sides.max(axis=1)
    assert left > 0.1 > 4 * right


def test_sound_follows_the_head(listen):
    left, right = listen({"heading": 180}, 0.3, keys="sound: low").sides.max(axis=1)
    assert right > 0.1 > 4 * left


def test_a_spoken_clue_pauses_under_the_menu_and_goes_on_from_where_it_was(listen):
    steps = PRESS, 0.3, {"no frames": 1.2}, 0.1, ["escape"], 0.8, ["escape"], 0.4
    heard = listen(*steps, press="play: sweep, say: A clue.")
    (start, paused_at), (resumed_at, end) = positions(heard)
    assert (start, resumed_at) == pytest.approx((0, paused_at), abs=0.11)
    assert end > resumed_at + 0.2
    (_, stop), (restart, _) = runs(heard.spectra().max(axis=1) > 0.001)
    assert (restart - stop) * WINDOW > 0.7


def test_a_cutscenes_sound_goes_on_from_where_it_was_paused(listen):
    film = "cutscenes: {film: {timeline: {0s: {play: sweep}, 500ms: {pause: film}, 5s: []}}}"
    heard = listen(1.1, PRESS, 0.4, scene=film, do="cutscene: film", press="resume: film")
    (start, paused_at), (resumed_at, end) = positions(heard)
    assert (start, resumed_at) == pytest.approx((0, 0.5), abs=0.11)
    assert paused_at > 0.4
    assert end > resumed_at + 0.2


def test_a_voice_clip_is_heard_until_its_line_is_skipped(listen):
    clip = {"voices/hello.wav": FILES["sounds/sweep.wav"]}
    heard = listen(0.5, ["press", "", ""], 1.5, do="say: {text: Hello, voice: hello}", files=clip)
    [(start, stop)] = runs(heard.spectra().max(axis=1) > 0.05)
    assert (stop - start) * WINDOW > 0.4
    assert (len(heard.spectra()) - stop) * WINDOW > 1.3


@pytest.mark.parametrize(
    "pause",
    [[["shortcut", "menu"], {"no frames": 0.4}, ["escape"]], [{"unattended": 0.4}]],
    ids=["menu", "focus"],
)
def test_every_kind_of_sound_pauses_without_a_click_even_if_no_frame_follows(listen, pause):
    steps = {"tracks": [track("high")]}, 0.3, *pause, 0.3, {"close": 0.2}
    heard = listen(*steps, scene="music: {sound: low, fade: 0s}", do="play: {sound: third, loop: true}")
    for pitch in (LOW, HIGH, THIRD):
        (_, stop), (restart, end) = runs(levels := heard.levels(pitch) > 0.02)
        assert (restart - stop) * WINDOW > 0.3
        assert end < len(levels)
    assert heard.sharpest_step < NO_CLICK


@pytest.mark.parametrize(
    "change",
    [
        {"scene": "music: {sound: low, fade: 0s}", "press": "music: high"},
        {"scene": "music: {sound: low, fade: 0s}", "press": "teleport: yard/b", "yard": "music: high"},
        {"scene": "ambience: low", "press": "teleport: yard/b", "yard": "ambience: high"},
    ],
    ids=["by an action", "a scene's music", "a scene's ambience"],
)
def test_a_cross_fade_takes_its_time_and_keeps_its_power(listen, change):
    heard = listen(1.1 if "ambience" in change["scene"] else 0.2, PRESS, 1.3, **change)
    old, new = heard.levels(LOW), heard.levels(HIGH)
    begun = np.argmax(new > 0.002) - 1
    assert is_gradual(old[begun:], 1)
    assert is_gradual(new, 1)
    assert np.hypot(old, new)[begun:-2] == pytest.approx(new.max(), rel=0.1)
    assert old[-3] < 0.001
    assert heard.sharpest_step < NO_CLICK


def test_music_that_the_next_scene_shares_plays_on_at_its_new_volume(listen):
    scenes = {
        "scene": "music: {sound: sweep, fade: 0s}",
        "yard": "music: {sound: sweep, volume: 0.5, fade: 300ms}",
    }
    heard = listen(0.4, PRESS, 0.5, press="teleport: yard/b", **scenes)
    spectra = heard.spectra()[:-2]
    assert len(positions(heard)) == 1
    assert np.diff(spectra.argmax(axis=1)[spectra.max(axis=1) > 0.05]).min() >= 0
    assert spectra[-5:].max() / spectra.max() == pytest.approx(0.5, abs=0.08)


def test_stop_silences_every_kind_of_sound_at_once_or_with_a_fade(listen):
    heard = listen(
        *(0.3, PRESS, 0.9),
        scene="music: {sound: low, fade: 0s}",
        keys="sound: third",
        do="play: high, play: {sound: high, loop: true}",
        press="stop: {sound: low, fade: 600ms}, stop: third, stop: high",
    )
    low, high, third = (heard.levels(pitch) for pitch in (LOW, HIGH, THIRD))
    assert is_gradual(low[low.argmax() :], 0.6)
    assert min(seconds(high > 0.01), seconds(third > 0.01)) > 0.2
    assert seconds(low > 0.01) > max(seconds(high > 0.01), seconds(third > 0.01)) + 0.4
    assert not heard.sides[:, -4800:].any()
    assert heard.sharpest_step < NO_CLICK


@pytest.mark.parametrize(
    "speech", [PRESS, {"tracks": [track("third", is_speech=True)]}], ids=["play", "track"]
)
def test_music_ducks_smoothly_under_speech_and_ambience_does_not(listen, speech):
    scene = "music: {sound: low, fade: 0s}\n            ambience: {sound: high, fade: 0s}"
    # A voice that ended abruptly would spill into the pitches that are measured.
    files = {"sounds/third.wav": encoded(sine(THIRD, 0.5) * np.hanning(RATE // 2))}
    heard = listen(0.2, speech, 2, scene=scene, press="play: {sound: third, speech: true}", files=files)
    start = np.argmax(heard.levels(LOW) > 0.01) + 3
    music, ambience, voice = (heard.levels(pitch)[start:-2] for pitch in (LOW, HIGH, THIRD))
    assert (music.min(), music[-1]) == pytest.approx((0.35 * music[0], music[0]), rel=0.05)
    assert np.abs(np.diff(music)).max() < 0.2 * music[0]
    assert music[voice > 0.05][-1] < 0.6 * music[0]
    assert ambience == pytest.approx(music[0], rel=0.05)


def test_music_voices_and_effects_have_their_own_volumes_under_the_master(listen):
    sounds = {"scene": "music: {sound: low, fade: 0s}", "do": "play: high"}
    steps = 0.2, {"tracks": [track("third", is_speech=True)]}, 0.3
    full = listen(*steps, **sounds)
    set_lower = listen(*steps, **sounds, volume=0.5, music_volume=0.8, effects_volume=0.2, speech_volume=0.6)
    shares = [set_lower.levels(pitch).max() / full.levels(pitch).max() for pitch in (LOW, HIGH, THIRD)]
    assert shares == pytest.approx([0.4, 0.1, 0.3], rel=0.05)
    assert full.levels(LOW, side=1).max() == pytest.approx(full.levels(LOW).max(), rel=0.05)


def test_a_track_plays_once_from_its_offset_for_as_long_as_it_is_listed(listen):
    ending, again = (
        {"tracks": [track("sweep", offset=5700)]},
        {"tracks": [track("sweep", "new", offset=2000)]},
    )
    past_its_end = {"tracks": [track("sweep", "late", offset=9000)]}
    heard = listen(ending, 0.5, ending, 0.2, again, 0.3, past_its_end, 0.3)
    first, second = positions(heard)
    assert (*first, second[0]) == pytest.approx((5.7, 6, 2), abs=0.06)
    assert not heard.sides[:, -4800:].any()


def test_a_track_follows_its_object(listen):
    steps = {"tracks": [track("high", at="hall/bell")]}, 0.25, {"drawn": "hall/bell", "at": [3, 0, 0]}, 0.25
    heard = listen(*steps)
    (left_start, left_stop), (right_start, _) = (runs(heard.levels(HIGH, side) > 0.1)[0] for side in (0, 1))
    assert left_start + 8 < right_start == pytest.approx(left_stop, abs=2)


def test_a_loop_has_no_seam_however_short_it_is(listen):
    files = {
        "sounds/low.wav": encoded(sine(LOW, 0.005)),
        "sounds/high.flac": encoded(sine(HIGH, 1.1), "FLAC"),
    }
    heard = listen(1.5, do="play: {sound: low, loop: true}, play: {sound: high, loop: true}", files=files)
    for levels in (heard.levels(LOW), heard.levels(HIGH)):
        assert levels[np.argmax(levels > 0.01) + 2 : -2] == pytest.approx(levels.max(), rel=0.03)


def test_each_kind_of_file_is_heard(listen):
    names = (
        "vbr.mp3",
        "lossless.flac",
        "opus.opus",
        "vorbis.ogg",
        "ms_adpcm.wav",
        "surround.wav",
        "odd_chunk.wav",
    )
    files = {f"sounds/{name}": content for name, content in formats(seconds=0.3).items() if name in names}
    plays = ", ".join(f"play: {name}, wait: 100ms, stop: {name}, wait: 100ms" for name in files)
    heard = listen(0.2 * len(names), do=plays, files=files)
    assert len(runs(heard.levels(500) > 0.05)) == len(names)


def test_a_flood_of_effects_leaves_room_for_music(listen):
    do = "play: {sound: high, volume: 0.005}, " * 150
    heard = listen(0.02, PRESS, 0.02, PRESS, 0.02, {"tracks": [track("low")]}, 0.2, do=do, press=do)
    assert heard.levels(LOW).max() > 0.1


@pytest.mark.parametrize(
    "sound",
    [b"", tone()[:900], encoded(sine(seconds=3), "FLAC")[:9000]],
    ids=["empty", "cut off", "found in play"],
)
def test_a_damaged_sound_is_named_once_and_the_game_goes_on(listen, sound):
    printed = listen(0.2, scene="music: tone", files={"sounds/Tone.wav": sound}).printed
    assert printed.count("Tone.wav is damaged") == 1
    assert printed.endswith("the game went on\n")
