"""Play through a real OpenXR runtime. `tests/xr/run` runs these."""

import ctypes
import os
import signal
import subprocess
import sys
import time
from itertools import pairwise, takewhile
from pathlib import Path

import pytest
import xr
from panda3d import core as p3d
from PIL import ImageChops, ImageGrab, ImageStat

from tests import puzzle_games
from tests.games import ROOT, waypoints, write_game
from tests.view.hands import KINDS
from tests.view.test_reach import BEHIND_GLASS
from waypoints import World, load_game, load_playthroughs, read_save, run_playthrough
from waypoints.core.records import Played
from waypoints.frontends.panda.headset import NoHeadset
from waypoints.frontends.panda.headset.runtime import open_runtime
from waypoints.presenter.messages import Target
from waypoints.saves.folder import SaveFolder

GOLD = (255, 212, 115)
HALL = """
sky: white
objects:
  floor: {shape: box, at: [0, 0, -0.05], size: [30, 30, 0.1], color: "#808080"}
  bell: {shape: box, at: [0, 4, 1.6], color: red}
waypoints:
  a: {links: [b, c], enables: bell}
  b: {at: [3, 5, 0], links: c}
  c: {at: [-4, 9, 0], facing: 30}
machines:
  m:
    states:
      s:
        on: {bell.clicked: {do: {set: n += 1}}, ping: {do: {face: 200}}}
"""


def is_near(node, x, y, z):
    return (node.get_pos() - p3d.Point3(x, y, z)).length() < 0.002


def off_by(heading, wanted):
    return abs((heading - wanted + 180) % 360 - 180)


def latest_autosave(folder):
    slots = SaveFolder(load_game(folder))
    return read_save(slots.path(slots.resolve("auto")))


def composited(wearer):
    """Each eye, once the compositor has had time to show the last frame."""
    time.sleep(0.6)
    picture = wearer.monado.picture()
    return [picture.crop((side * 960, 0, side * 960 + 960, 1080)) for side in (0, 1)]


def test_the_hotel_is_played_to_its_ending_with_the_headless_trace(wear):
    game, script = load_game("hotel"), []
    run_playthrough(game, *load_playthroughs(game, [Path("deliver_the_letter")]), watch=script.append)
    inputs = [record for record in script if isinstance(record, Played)]
    wearer = wear(game)
    for number, (earlier, played) in enumerate(pairwise(inputs)):
        due, hand = wearer.inputs[-1].time + played.time - earlier.time, ("left", "right")[number % 2]
        wearer.until(lambda due=due: wearer.world.now >= due)
        for kind, name in zip(KINDS[played.verb], played.arguments, strict=True):
            while (menu := wearer.view.menu) and menu["is_note"]:
                wearer.press("button", "close", hand)
            if kind in ("object", "waypoint"):
                wearer.until(lambda kind=kind, name=name: (kind, name) in wearer.view.aim.targets())
                pose = wearer.towards(wearer.monado.head.get_pos(), Target(kind, name))
                wearer.monado.put_head(0, 0, 1.6, pose.get_hpr().x, pose.get_hpr().y / 2)
                wearer.frames(1)
            wearer.press(kind, f"choose {name}" if kind == "option" else name, hand)
        assert (wearer.inputs[-1].verb, wearer.inputs[-1].arguments) == (played.verb, played.arguments)
    wearer.until(lambda: wearer.world.ending)
    # A hand is slower than a script, so the headless world gets each input when the headset did.
    world, headless = World(game), []
    world.trace.watch(headless.append)
    for made in wearer.inputs:
        world.advance(made.time - world.now)
        getattr(world, made.verb)(*made.arguments)
    assert list(map(str, wearer.records)) == list(map(str, headless))
    assert (world.ending.name, len(wearer.inputs), wearer.errors) == ("delivered", len(inputs), [])


def test_a_head_off_centre_and_turned_lands_on_the_waypoint_and_faces_as_written(wear, load):
    wearer = wear(load(HALL))
    wearer.monado.put_head(2, 0, 1.8, heading=90)
    wearer.frames()
    assert is_near(wearer.head, 2, 0, 1.8)
    wearer.press("waypoint", "hall/b")
    assert is_near(wearer.head, 3, 5, 1.8)
    assert off_by(wearer.head.get_h(), 90) < 0.01
    wearer.monado.put_head(2, 0, 1.8, heading=90, pitch=-40, roll=20)
    wearer.frames()
    wearer.press("waypoint", "hall/c")
    assert is_near(wearer.head, -4, 9, 1.8)
    assert tuple(wearer.head.get_hpr()) == pytest.approx((30, -40, 20), abs=0.01)


def test_what_is_behind_glass_is_clicked_and_has_an_item_used_on_it(wear, load):
    wearer = wear(load(BEHIND_GLASS))
    wearer.tap("b")
    for button in ("reach", "click hall/hatch"):
        wearer.press("button", button)
    wearer.press("item", "key")
    for button in ("reach", "use key hall/hatch"):
        wearer.press("button", button)
    assert (wearer.world.ending.name, off_by(wearer.head.get_h(), 0) < 0.01) == ("won", True)


def test_an_opengl_error_that_the_runtime_leaves_behind_is_not_ours(wear, load, monkeypatch):
    """SteamVR on Linux does this in every frame."""
    end_frame = xr.end_frame

    def end_frame_and_leave_an_error(*arguments):
        end_frame(*arguments)
        ctypes.CDLL("libGL.so.1").glEnable(0)

    monkeypatch.setattr(xr, "end_frame", end_frame_and_leave_an_error)
    wearer = wear(load(HALL))
    wearer.press("object", "hall/bell")
    assert wearer.world.evaluate("n") == 1


def test_a_hundred_moves_cause_no_drift(wear, load):
    wearer = wear(load(HALL))
    for move in range(100):
        wearer.monado.put_head(move % 7 / 5, -move % 3 / 2, 1.7, heading=move * 37, pitch=-10)
        wearer.frames(2)
        wearer.press("waypoint", "hall/a" if move % 2 else "hall/b")
    assert len(wearer.inputs) == 101
    assert is_near(wearer.head, 0, 0, 1.7)
    assert off_by(wearer.head.get_h(), 99 * 37) < 0.01


def test_both_eyes_are_black_at_continue_and_differ_otherwise(wear, load):
    wearer = wear(load(HALL), fade=0.2)
    left, right = composited(wearer)
    assert min(ImageStat.Stat(left).mean + ImageStat.Stat(right).mean) > 80
    assert ImageChops.difference(left, right).getbbox()
    wearer.aim("waypoint", "hall/b")
    wearer.monado.trigger("right", 1)
    wearer.until(lambda: wearer.view.graph.fade.opacity == 1)
    for stage in ("begin", "continue"):
        assert wearer.world.move.stage == stage
        assert [eye.getbbox() for eye in composited(wearer)] == [None, None]
        wearer.frames(1)


def test_the_window_mirrors_the_middle_of_the_left_eye_upright(wear, load):
    wearer = wear(load(HALL.replace("sky: white", 'sky: "#4080c0"')))
    wearer.frames()
    window = wearer.display.host.get_properties()
    left, top = window.origin
    mirror = ImageGrab.grab((left, top, left + 160, top + 90), xdisplay=os.environ["DISPLAY"])
    sky, bell, floor = (mirror.getpixel((80, down)) for down in (5, 45, 80))
    assert sky == pytest.approx((0x40, 0x80, 0xC0), abs=2)
    assert bell[0] > 2 * max(bell[1:])
    assert min(floor) > 0.8 * max(floor) > 0


def test_colours_are_those_of_the_desktop(wear, load):
    wearer = wear(load(HALL.replace("sky: white", 'sky: "#4080c0"')))
    wearer.frames()
    assert composited(wearer)[0].getpixel((480, 120)) == pytest.approx((0x40, 0x80, 0xC0), abs=2)


def test_the_view_moves_only_with_the_head_or_in_the_dark(wear, load):
    wearer = wear(load(HALL), fade=5)
    wearer.monado.put_head(0.5, 0.3, 1.5, heading=10)
    wearer.frames()
    wearer.press("object", "hall/bell")
    assert (wearer.world.evaluate("n"), is_near(wearer.head, 0.5, 0.3, 1.5)) == (1, True)
    wearer.world.send("ping")
    wearer.frames(1)
    assert off_by(wearer.head.get_h(), 200) < 0.01
    assert (wearer.view.graph.fade.opacity, is_near(wearer.head, 0.5, 0.3, 1.5)) == (1, True)


def test_snap_turning_recentring_and_sitting(wear, load):
    wearer = wear(load(HALL))
    wearer.monado.put_head(1, 1, 1.1)
    for sideways in (1, 0.8, 0, 1, 0):  # One turn for each push.
        wearer.monado.stick("left", sideways)
        wearer.frames(2)
    assert (off_by(wearer.head.get_h(), -60) < 0.01, is_near(wearer.head, 1, 1, 1.1)) == (True, True)
    wearer.tap("a")
    assert is_near(wearer.head, 0, 0, 1.1)
    wearer.tap("b")
    for button in ("settings", "seated"):
        wearer.press("button", button)
    assert is_near(wearer.head, 0, 0, 1.6)
    wearer.monado.put_head(1, 1, 0.9)
    wearer.frames()
    assert is_near(wearer.head, 0, 0, 1.4)


def test_hovering_and_pressing_tick_the_hand_that_points(wear, load, monkeypatch):
    wearer, ticks, apply = wear(load(HALL)), [], xr.apply_haptic_feedback
    monkeypatch.setattr(
        xr, "apply_haptic_feedback", lambda *call: ticks.append(call[1].subaction_path) or apply(*call)
    )
    wearer.aim("object", "hall/bell")
    wearer.frames(4)
    assert (wearer.view.hovered, len(ticks)) == (("object", "hall/bell"), 1)
    wearer.press("object", "hall/bell", "left")
    assert len(ticks) == 2
    assert ticks[0] != ticks[1]


def test_controllers_may_drop_out_and_gaze_takes_over_until_they_are_back(wear, load):
    wearer = wear(load(HALL))
    wearer.aim("object", "hall/bell", "left")
    wearer.monado.switch_off("right")
    wearer.until(lambda: wearer.view.hovered == ("object", "hall/bell"))
    wearer.monado.switch_off("left")
    wearer.until(lambda: "menu" in dict(wearer.view.state["panels"]["shortcuts"]))
    wearer.frames()
    wearer.monado.put_head(0, 0, 1.6, heading=4)
    wearer.until(lambda: wearer.world.evaluate("n") == 1)
    wearer.monado.put_head(
        0, 0, 1.6, *wearer.towards(p3d.Point3(0, 0, 1.6), Target("button", "menu")).get_hpr()
    )
    wearer.until(lambda: wearer.view.menu)
    wearer.monado.trigger("left", 1)
    wearer.aim("button", "resume", "left")
    wearer.until(lambda: "menu" not in dict(wearer.view.state["panels"]["shortcuts"]))
    wearer.frames()
    assert wearer.view.menu
    wearer.monado.trigger("left", 0)
    wearer.frames(2)
    wearer.pull("left")
    assert not wearer.view.menu


def start_playing(folder, *options):
    command = [sys.executable, "-m", "waypoints", "play", folder, "--vr", "--trace", "--fade", "0s", *options]
    game = subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        env=os.environ | {"PYTHONUNBUFFERED": "1"},
    )
    said = list(takewhile(lambda line: "move.end" not in line, game.stdout))
    assert "End:" in "".join(said), "".join(said)
    return game


def test_losing_focus_to_another_program_pauses_the_game(wear, load, folder):
    wearer = wear(load(HALL))
    with start_playing(folder) as other:
        wearer.until(lambda: not wearer.session.is_attended)
        before = wearer.world.now
        wearer.frames(5)
        assert (wearer.view.menu["title"], wearer.world.now) == ("Paused", before)
        other.kill()
    wearer.until(lambda: wearer.session.is_attended)
    wearer.press("button", "resume")
    wearer.until(lambda: wearer.world.now > before)


def test_taking_the_headset_off_pauses_it(wear, load):
    """Monado's headset has no sensor for this, so the event is made here."""
    wearer = wear(load(HALL))
    wearer.session.notice(xr.EventDataUserPresenceChangedEXT(is_user_present=False))
    wearer.frames()
    assert (wearer.view.menu["title"], wearer.session.is_attended) == ("Paused", False)


def test_recentring_in_the_runtime_keeps_the_heading_and_lands_again(wear, load):
    wearer = wear(load(HALL))
    wearer.monado.put_head(1, 2, 1.6, heading=50)
    wearer.frames()
    wearer.session.notice(
        xr.EventDataReferenceSpaceChangePending(reference_space_type=xr.ReferenceSpaceType.STAGE)
    )
    wearer.frames(1)
    assert (is_near(wearer.head, 0, 0, 1.6), off_by(wearer.head.get_h(), 50) < 0.01) == (True, True)


def pull_until(monado, game, line):
    """Straight ahead, for a game in another process."""
    monado.put_hand("right", p3d.TransformState.make_pos((0, 0.2, 1.6)))
    time.sleep(1)
    monado.trigger("right", 1)
    assert any(line in found for found in game.stdout)
    monado.trigger("right", 0)


def test_quitting_from_the_menu_exits_cleanly(monado, folder):
    with start_playing(write_game(folder, HALL)) as game:
        pull_until(monado, game, "click hall/bell")
        monado.button("right", "b", True)
        # Quit is the lowest button, so the hand rises until a pull finds it.
        for pitch in range(-26, 0):
            monado.put_hand("right", p3d.TransformState.make_pos_hpr((0, 0, 1.6), (0, pitch, 0)))
            for value in (0, 1):
                time.sleep(0.3)
                monado.trigger("right", value)
            if game.poll() is not None:
                break
        assert (game.wait(timeout=60), "VALID_ERROR" in game.stdout.read()) == (0, False)
    assert latest_autosave(folder).variables == {"n": 1}


def test_a_lost_runtime_saves_and_exits_with_a_message(monado, folder):
    with start_playing(write_game(folder, HALL)) as game:
        pull_until(monado, game, "click hall/bell")
        monado.stop()
        said = game.stdout.read()
    assert (game.returncode, "The OpenXR session was lost" in said, "Traceback" in said) == (
        2,
        True,
        False,
    ), said
    assert latest_autosave(folder).variables == {"n": 1}


def test_a_runtime_that_is_not_running_is_named(compositor_display, tmp_path):
    result = waypoints("play", "--vr", XDG_RUNTIME_DIR=str(tmp_path))
    assert (result.returncode, "OpenXR's runtime is installed but does not answer" in result.stdout) == (
        2,
        True,
    )


@pytest.mark.parametrize("monado", [100], indirect=True)
def test_a_subtitle_and_the_choices_are_in_both_eyes(wear, monado):
    """It leaves .xr.jpg, which is the picture in the docs."""
    wearer = wear(load_game("hotel"), quality="high")
    wearer.world.perform("[teleport: lobby/desk]")
    wearer.until(lambda: wearer.world.here == "lobby/desk" and not wearer.world.move)
    for thing, wait in (("bell", 1500), ("phone", 2000)):
        wearer.world.click(thing)
        wearer.world.advance(wait)
    wearer.view.send("dismiss")
    wearer.view.send("tick", 10, False)  # Until the help has gone.
    wearer.press("option", "choose Who is this?")
    wearer.monado.put_hand(
        "right", wearer.towards(p3d.Point3(0.22, 0.35, 1.32), Target("option", "choose Where do I find it?"))
    )
    wearer.frames(2)
    eyes = composited(wearer)
    for eye in eyes:
        colours = eye.getcolors(eye.width * eye.height)
        assert sum(count for count, colour in colours if colour == pytest.approx(GOLD, abs=6)) > 2000
    monado.picture().crop((0, 180, 1920, 960)).save(ROOT / ".xr.jpg", quality=88)


def test_ctrl_c_exits_cleanly(monado, folder):
    with start_playing(write_game(folder, HALL)) as game:
        game.send_signal(signal.SIGINT)
        assert (game.wait(timeout=60), "Traceback" in game.stdout.read()) == (130, False)


def test_no_runtime_is_named(tmp_path):
    result = waypoints("play", "--vr", XR_RUNTIME_JSON=str(tmp_path / "none.json"))
    assert (result.returncode, result.stdout.startswith("waypoints: OpenXR found no runtime.")) == (2, True)


def test_no_headset_is_named(monado, monkeypatch):
    """Monado falls back on a simulated one, so the specification's error for this is raised here."""

    def unplugged(*_):
        raise xr.FormFactorUnavailableError

    monkeypatch.setattr(xr, "get_system", unplugged)
    with pytest.raises(NoHeadset, match="OpenXR found no headset"), open_runtime("A game"):
        pass


def test_a_story_follows_the_head_and_the_trigger_skips_its_lines(wear, load):
    script = "[say: {text: One, for: 1 min}, options: {Bye: {give: key}}]"
    wearer = wear(load(f"{HALL}conversations: {{chat: {{on: bell.looked_away, script: {script}}}}}"))
    wearer.until(lambda: wearer.world.looking_at == "hall/bell")
    wearer.monado.put_head(0, 0, 1.6, heading=120)
    wearer.until(lambda: wearer.view.state["panels"]["subtitles"] == ["One"])
    wearer.pull()
    assert wearer.world.now >= 60_000
    wearer.frames()
    wearer.press("option", "choose Bye")
    assert (wearer.world.items, wearer.errors) == (["key"], [])


def test_a_hand_types_on_the_keyboard_and_drags_a_dial(wear, load):
    wearer = wear(load(puzzle_games.HALL.replace("Old Marie", "Ox"), puzzle_games.GAME))
    wearer.press("object", "hall/computer")
    opened = wearer.world.now
    wearer.until(lambda: wearer.world.now > opened + 600)  # Sooner, it would be a double click.
    for name in ("key O", "key X", "enter"):
        wearer.press("button", name)
    assert wearer.world.evaluate("computer.solved")

    wearer.press("object", "hall/radio")
    wearer.aim("button", "mark 1")
    wearer.monado.trigger("right", 1)
    wearer.frames()
    wearer.aim("button", "mark 5")
    wearer.until(lambda: wearer.view.menu["puzzle"]["entry"] == "5")
    wearer.monado.trigger("right", 0)
    wearer.frames()
    wearer.aim("button", "mark 8")
    wearer.frames()
    wearer.press("button", "enter")
    assert wearer.world.evaluate("radio.value") == 5
