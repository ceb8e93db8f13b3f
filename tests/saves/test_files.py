import json
import random
import subprocess
import sys

import pytest

from tests.games import DEMOS, ROOT, hall_with, waypoints, write_game
from waypoints import SaveError, World, capture, load_game, read_save, resume, write_save
from waypoints.saves.document import SavedTimer

KEPT = ROOT / "tests" / "files" / "saves"
"""For each format version, a save that must never be made again, and the game that it was made in."""

SAVE_FOR_EVER = """
import sys
from pathlib import Path
from waypoints import *
world = World(load_game("hotel")).start()
while True:
    write_save(Path(sys.argv[1]), capture(world))
    print(flush=True)
"""


@pytest.mark.parametrize("demo", DEMOS)
def test_nothing_differs_through_saves(demo):
    result = waypoints("test", demo, "--through-saves")
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize("demo", DEMOS)
def test_a_random_player_cannot_tell_a_loaded_game_from_one_that_ran_on(demo, tmp_path):
    game, chance = load_game(demo), random.Random(1)
    steady, loaded = World(game, seed=2).start(), World(game, seed=2).start()
    for _ in range(80):
        inputs = [("go", name) for name in steady.shown] + [("choose", text) for text in steady.choices]
        inputs += [("click", name) for name in steady.interactables] + [("advance", chance.randrange(3000))]
        inputs += [("use", item, name) for item in steady.items for name in steady.interactables]
        verb, *arguments = chance.choice(inputs)
        write_save(tmp_path / "s.json", capture(loaded))
        loaded = resume(World(game), read_save(tmp_path / "s.json"))
        for world in (steady, loaded):
            getattr(world, verb)(*arguments)
        assert loaded.snapshot() == steady.snapshot()


def test_a_save_of_format_1_opens_whole():
    world = resume(World(load_game(KEPT / "game")), read_save(KEPT / "format_1.json"))
    assert (world.here, world.chapter, world.items, world.hud) == ("hall/b", "second", ["key"], ["Count 2"])
    assert (world.shown, world.loaded) == (["hall/a", "hall/c"], ["hall", "yard"])
    again, kept = json.loads(capture(world).text()), json.loads((KEPT / "format_1.json").read_text())
    assert again | {"saved_at": ""} == kept | {"saved_at": ""}
    world.advance(5000)
    assert world.evaluate("n == 1117 and gate.is_open and ball_1.exists and tally.value == 1")


@pytest.mark.parametrize("demo", ["hotel", "tour", "workshop"])
def test_a_save_of_a_demo_as_it_was_released_opens_whole(demo):
    """Each was written by 0.1.0, in the middle of a random play. Never write one again."""
    file = KEPT / "demos" / f"{demo}.json"
    world = resume(World(load_game(demo)), read_save(file))
    assert json.loads(capture(world).text()) | {"saved_at": ""} == json.loads(file.read_text()) | {
        "saved_at": ""
    }


def test_only_what_play_changed_is_kept(play):
    assert json.loads(capture(play()).text()).keys() == {"format", "version", "saved_at", "at", "visited"}


def test_ctrl_c_in_a_cascade_leaves_nothing_half_done_to_save(play):
    def interrupt(_):
        raise KeyboardInterrupt

    world = play(hall_with("m: {states: {s: {on: {bell.clicked: {do: [give: key, send: ping]}}}}}"))
    world.subscribe("ping", interrupt)
    with pytest.raises(KeyboardInterrupt):
        world.click("bell")
    assert capture(world).items == []


def test_a_save_cannot_be_taken_in_a_move(play):
    with pytest.raises(SaveError, match="not at rest"):
        capture(play(paced=True))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: "", "it is empty"),
        (lambda text: text[:90], "it is cut off"),
        (lambda text: '{"level": 3}', "it is not a saved game"),
        (lambda text: "[" * 100_000, "is not a saved game"),
        (lambda text: text.replace('"version": 1', '"version": 2, "more": 0'), "needs a newer"),
        (lambda text: text.replace('"hall/b"', "7", 1), "it is damaged at 'at'"),
    ],
)
def test_a_bad_file_is_refused_by_name_and_an_earlier_one_offered(folder, tmp_path, change, cause):
    steps = {"playthroughs/p.yaml": "steps: [save: s, go: b, save: s]", "playthroughs/q.yaml": "[load: s]"}
    assert waypoints("test", write_game(folder, files=steps), "p", "--saves", tmp_path).returncode == 0
    (tmp_path / "s.json").write_text(change((tmp_path / "s.json").read_text()))
    result = waypoints("test", folder, "q", "--saves", tmp_path)
    assert result.returncode == 1
    for part in ("Cannot load s.json", cause, "earlier save that loads is 's.previous'"):
        assert part in result.stdout


def test_a_save_that_went_through_an_editor_still_loads(tmp_path):
    text = (KEPT / "format_1.json").read_text()
    (tmp_path / "s.json").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert read_save(tmp_path / "s.json") == read_save(KEPT / "format_1.json")


def test_playthroughs_save_and_load_and_run_no_do_again(folder):
    hall = hall_with("m: {states: {s: {do: [say: Hello, set: n += 1]}}}")
    steps = "[expect: {said: Hello}, save: s, go: b, load: s, expect: {at: a, said: [], if: n == 1}]"
    assert waypoints("test", write_game(folder, hall, files={"playthroughs/p.yaml": steps})).returncode == 0


@pytest.mark.parametrize("saves", [2, 5, 9])
def test_being_killed_while_writing_leaves_both_files_whole(tmp_path, saves):
    command = [sys.executable, "-c", SAVE_FOR_EVER, tmp_path / "s.json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=ROOT) as writer:
        for _ in range(saves):
            writer.stdout.readline()
        while not any(tmp_path.glob("*.tmp")) and writer.poll() is None:
            pass
        writer.kill()
    for name in ("s.json", "s.previous.json"):
        assert resume(World(load_game("hotel")), read_save(tmp_path / name)).here == "lobby/entrance"


def test_a_folder_that_cannot_be_written_is_a_message(play, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SaveError):
        write_save(tmp_path / "file" / "s.json", capture(play()))


def test_what_cannot_be_saved_is_a_message(play):
    world = play()
    world.advance(10**19)
    with pytest.raises(SaveError, match="'time' is not plain data, or is past the limits"):
        capture(world)


def test_a_pending_resume_that_belongs_to_no_trigger_is_dropped(play):
    save = capture(world := play())
    save.timers.append(SavedTimer(due=5, serial=1, event="trigger.resume"))
    assert capture(resume(World(world.game), save)).timers == []
