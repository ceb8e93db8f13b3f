"""OpenAL writes what it would play to a file."""

import struct
from array import array

import pytest

from tests.games import ROOT, python, write_game
from tests.media import tone

LISTEN = """
import sys, time
from panda3d import core as p3d
from waypoints import World, load_game
from waypoints.frontends.panda.audio import Audio
from waypoints.frontends.panda.display import Display
from waypoints.presenter.messages import Device
from waypoints.presenter.presenter import Presenter
from waypoints.presenter.settings import Settings

Display.configure()
world, head = World(load_game(sys.argv[1])), p3d.NodePath("head")
head.set_h(float(sys.argv[2]))
audio = Audio(world.game.assets, print, silent=False)
audio.apply((presenter := Presenter(world, Settings(), Device()).start()).changes())
presenter.receive(["tick", 0.001, True])
audio.apply(presenter.changes())
for _ in range(40):
    audio.update(head, dict(Settings(volume=float(sys.argv[3]))), 0.01)
    time.sleep(0.01)
print("the game went on")
"""


@pytest.fixture
def listen(folder, tmp_path):
    def listen(keys="", do="", scene="", sound=None, heading=0, volume=1):
        """The loudness on the left and on the right, and what was printed."""
        hall = f"""
            {scene}
            objects: {{bell: {{at: [-3, 0, 0], {keys}}}}}
            waypoints: {{a: {{machines: {{m: {{starts: on_arrival, states: {{s: {{do: [{do}]}}}}}}}}}}}}
        """
        write_game(folder, hall, files={"sounds/Tone.wav": tone() if sound is None else sound})
        config, recording = tmp_path / "alsoft.conf", tmp_path / "heard.wav"
        config.write_text(
            f"[general]\ndrivers=wave\nchannels=stereo\nsample-type=int16\n[wave]\nfile={recording}\n"
        )
        printed = python("-c", LISTEN, folder, heading, volume, cwd=ROOT, ALSOFT_CONF=str(config)).stdout
        data = recording.read_bytes().partition(b"data")[2][struct.calcsize("I") :]
        late = array("h", data[: len(data) // 4 * 4])[len(data) // 8 * 2 :]
        return *(max(map(abs, late[side::2]), default=0) for side in (0, 1)), printed

    return listen


@pytest.mark.parametrize("channels", [1, 2])
def test_a_sound_on_the_left_is_heard_on_the_left(listen, channels):
    left, right, _ = listen(do="play: {sound: tone, at: bell}", sound=tone(channels))
    assert left > 3000 > 4 * right


def test_sound_follows_the_head(listen):
    left, right, _ = listen(keys="sound: tone", heading=180)
    assert right > 3000 > 4 * left


@pytest.mark.parametrize("scene", ["music: tone", "ambience: sounds/Tone.wav"])
def test_a_scenes_loops_are_heard_on_both_sides_at_the_players_volume(listen, scene):
    (left, right, _), (quiet, _, _) = listen(scene=scene), listen(scene=scene, volume=0.25)
    assert left == pytest.approx(right, rel=0.05) == pytest.approx(4 * quiet, rel=0.1)
    assert left > 3000


def test_stop_silences_a_loop_and_a_single_play(listen):
    assert max(listen(do="play: {sound: tone, loop: true}, play: tone, wait: 1ms, stop: tone")[:2]) < 10


@pytest.mark.parametrize(
    "sound", [b"", tone()[:900], b"OggS" + bytes(99)], ids=["empty", "cut off", "not Vorbis"]
)
def test_a_damaged_sound_is_named_and_the_game_goes_on(listen, sound):
    *_, printed = listen(do="play: tone", sound=sound)
    assert "Tone.wav is damaged" in printed
    assert printed.endswith("the game went on\n")
