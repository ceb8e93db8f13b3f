"""A real window on a virtual X display, with a real mouse and keyboard."""

import json
import os
import subprocess
import sys

import pytest
from PIL import ImageGrab

from tests import puzzle_games
from tests.games import ROOT, hall_with, python, waypoints, write_game
from tests.media import picture
from waypoints import World, load_game, read_save
from waypoints.saves.folder import SaveFolder


@pytest.mark.slow
@pytest.mark.parametrize(
    ("demo", "playthrough", "device", "ending"),
    [("hotel", "deliver_the_letter", "mouse", "delivered"), ("tour", "full_marks", "keyboard", "guide")],
)
def test_real_input_reaches_the_ending_with_the_headless_trace(x_display, demo, playthrough, device, ending):
    played = python(
        "-m",
        "tests.view.hands",
        demo,
        playthrough,
        device,
        cwd=ROOT,
        DISPLAY=x_display,
        ALSOFT_DRIVERS="null",
    )
    assert played.returncode == 0, played.stdout
    window = json.loads(played.stdout.splitlines()[-1])
    # A hand is slower than a script, so the headless world gets each input when the window did.
    world, headless = World(load_game(demo)), []
    world.trace.watch(lambda record: headless.append(str(record)))
    for time, verb, arguments in window["inputs"]:
        world.advance(time - world.now)
        getattr(world, verb)(*arguments)
    world.advance(60_000)
    assert window["trace"] == headless
    assert world.ending.name == ending


@pytest.mark.parametrize(("layout", "typed"), [("us", "q a"), ("fr", "a q"), ("ru", "й ф")])
def test_keys_go_by_their_places_but_type_their_own_letters(x_display, folder, layout, typed):
    choices = "choices: {One: {do: {set: tries = 1}, to: t}, Two: {do: {set: tries = 2}, to: t}}}, t: {"
    write_game(folder, puzzle_games.HALL.replace("do: {give: watch}", choices), puzzle_games.GAME)
    # An X server forgets its layout when its last client leaves, so one stays.
    with subprocess.Popen(["xdotool", "sleep", "600"], env=os.environ | {"DISPLAY": x_display}) as client:
        try:
            subprocess.run(
                ["xdotool", "sleep", "1", "key", "shift"], env=os.environ | {"DISPLAY": x_display}, check=True
            )
            subprocess.run(["setxkbmap", "-display", x_display, layout], check=True)
            played = python(
                "-m", "tests.view.keyboards", folder, cwd=ROOT, DISPLAY=x_display, LC_ALL="C.UTF-8"
            )
        finally:
            client.kill()
    assert played.returncode == 0, played.stdout
    assert json.loads(played.stdout.splitlines()[-1]) == {
        "choice": 2,
        "typed": typed,
        "dial": 9,
        "turned": 0,
        "full screen": True,
    }


def test_play_opens_the_demo_and_the_menu_quits_it(x_display):
    environment = {**os.environ, "DISPLAY": x_display, "ALSOFT_DRIVERS": "null"}
    command = [sys.executable, "-m", "waypoints", "play", "--trace"]
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as game:
        try:
            assert any("a hotel wrote to her" in line for line in game.stdout)
            subprocess.run(
                ["xdotool", "mousemove", "640", "20", "sleep", "1", "key", "Escape", "Up", "Return"],
                env=environment,
                check=True,
            )
            assert game.wait(timeout=60) == 0
        finally:
            game.kill()


@pytest.mark.parametrize(("last", "status"), [("b", 0), ("c", 1)])
def test_a_playthrough_is_replayed_as_far_as_it_gets(x_display, folder, last, status):
    write_game(folder, files={"playthroughs/p.yaml": f"[click: bell, go: b, expect: {{at: {last}}}]"})
    result = waypoints("play", folder, "--replay", "p", DISPLAY=x_display)
    assert (result.returncode, "Expected the player at" in result.stdout) == (status, bool(status))


def test_a_game_that_was_left_is_continued_from_the_menu(x_display, folder):
    environment = {**os.environ, "DISPLAY": x_display}
    hall = hall_with("m: {states: {s: {after: {1s: {to: s, do: {say: Tick}}}}}}")
    command = [sys.executable, "-m", "waypoints", "play", write_game(folder, hall), "--trace", "--fade", "0s"]
    waypoints("play", folder, "--text", input="1\n")

    def press(*keys):
        subprocess.run(
            ["xdotool", "mousemove", "640", "20", "sleep", "1", "key", *keys], env=environment, check=True
        )

    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as game:
        try:
            assert any("move.begin" in line for line in game.stdout)
            press("Return")
            assert any("Tick" in line for line in game.stdout)
            press("F5", "sleep", "1", "key", "Escape", "Up", "Return")
            assert game.wait(timeout=60) == 0
        finally:
            game.kill()
    assert read_save(SaveFolder(load_game(folder)).path("quick")).at == "hall/b"


AUTHORED = """\
objects:
  board: {shape: box, texture: p.png, at: [0, 6, 1.6], size: [4, 0.1, 2]}  # Ahead of b.
waypoints:
  a: {links: b}
  b: {at: [0, 3, 0], facing: 0}
# The end.
"""


def author(display, folder):
    write_game(folder, AUTHORED, files={"p.png": picture([(255, 0, 0)])})
    return python("-m", "tests.view.authoring_hands", folder, cwd=ROOT, DISPLAY=display)


def test_edits_are_seen_in_play_and_a_broken_one_leaves_the_old_game(x_display, folder):
    assert author(x_display, folder).returncode == 0


def test_dev_starts_at_a_waypoint_as_real_play_leaves_it(x_display):
    environment = {**os.environ, "DISPLAY": x_display, "ALSOFT_DRIVERS": "null"}
    command = [sys.executable, "-m", "waypoints", "play", "hotel", "--dev", "--at", "bedside", "--trace"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as game:
        try:
            assert any("restored" in line for line in game.stdout)
            keys = [
                "mousemove",
                "640",
                "20",
                "sleep",
                "2",
                "key",
                "F5",
                "sleep",
                "1",
                "key",
                "Escape",
                "Up",
                "Return",
            ]
            subprocess.run(["xdotool", *keys], env=environment, check=True)
            assert game.wait(timeout=120) == 0
        finally:
            game.kill()
    saved = read_save(SaveFolder(load_game("hotel")).folder / "dev" / "quick.json")
    assert (saved.at, saved.variables["power"]) == ("room/bedside", True)


def test_stereo_shows_two_eyes_and_selects_by_gaze(x_display, folder):
    environment = {**os.environ, "DISPLAY": x_display}
    command = [sys.executable, "-m", "waypoints", "play", write_game(folder), "--stereo", "--trace"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as game:
        try:
            assert any("move.end" in line for line in game.stdout)
            drag = "mousemove 640 100 sleep 1 mousedown 1 sleep 0.5 mousemove 675 100 sleep 0.5 mouseup 1"
            subprocess.run(["xdotool", *drag.split()], env=environment, check=True)
            assert any("click hall/bell" in line for line in game.stdout)
            screen = ImageGrab.grab(xdisplay=x_display)
        finally:
            game.kill()
    window = screen.crop(screen.getbbox())
    # The bell is near, so each eye sees it a little towards the other.
    row = [window.getpixel((x, 385)) for x in range(window.width)]
    left, right = (next(x for x in range(start, start + 640) if row[x] != row[start]) for start in (0, 640))
    assert 4 < left - (right - 640) < 20


def test_vr_without_the_extra_says_how_to_install_it():
    script = "import sys; sys.modules['xr'] = None; from waypoints.cli.main import main; main()"
    result = python("-c", script, "play", "--vr")
    assert result.returncode == 2
    assert ("no OpenXR runtime" if sys.platform == "darwin" else 'pip install ".[vr]"') in result.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send this to one process")
def test_start_again_draws_a_fresh_seed_and_sigterm_saves(x_display, folder, tmp_path):
    write_game(folder, hall_with("m: {states: {s: {choices: {Ask: {do: {set: n += 1}}}}}}"))
    environment = {**os.environ, "DISPLAY": x_display, "ALSOFT_DRIVERS": "null"}
    command = [sys.executable, "-m", "waypoints", "play", folder, "--trace", "--saves", tmp_path / "saves"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as game:

        def press(keys, until):
            for key in keys.split():
                subprocess.run(["xdotool", "key", key, "sleep", "0.2"], env=environment, check=True)
            assert any(until in line for line in game.stdout)

        try:
            press("", "-- End")
            subprocess.run(["xdotool", "mousemove", "640", "20", "sleep", "1"], env=environment, check=True)
            press("1", "n = 1")
            press("Escape Up Up Return Up Return", "-- End")
            press("1 1 1", "n = 3")
        finally:
            game.terminate()
    slots = SaveFolder(load_game(folder), tmp_path / "saves")
    latest, earlier = (read_save(slots.path(tip.slot)) for tip in slots.history().tips)
    assert (latest.variables, earlier.variables, latest.seed != earlier.seed) == ({"n": 3}, {"n": 1}, True)
