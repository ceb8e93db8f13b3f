"""Nothing that a player does destroys their progress."""

import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import pytest

from tests.games import GAME, PLACES, ROOT, hall_with, waypoints, write_game
from tests.saves.test_files import KEPT
from waypoints import World, load_game, read_save
from waypoints.saves.autosave import Autosaver
from waypoints.saves.folder import SaveFolder

CORRIDOR = "waypoints:\n" + "".join(
    f"  w{n}: {{label: Room {n}, links: {{to: w{n + 1}, one_way: true}}}}\n" for n in range(301)
)
CORRIDOR += "  w301:"
TALK = hall_with("talk: {states: {s: {choices: {Ask: {do: {set: n += 1}}}}}}")
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these to one process")


@pytest.fixture
def saves(tmp_path):
    return tmp_path / "saves"


@pytest.fixture
def corridor(folder, saves):
    write_game(folder, CORRIDOR, "start: hall/w0")

    def play(*keys):
        typed = "".join(f"{key}\n" for key in keys)
        return waypoints("play", folder, "--text", "--saves", saves, input=typed).stdout

    return play


def rooms(saves):
    return sorted(int(read_save(file).at.removeprefix("hall/w")) for file in saves.glob("*.json"))


@contextmanager
def running(folder, saves, program=("-m", "waypoints")):
    command = [sys.executable, *program, "play", folder, "--text", "--saves", saves]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, text=True, start_new_session=True, **pipes) as game:

        def until_asked():
            shown = ""
            while not shown.endswith("\n> "):
                shown += (letter := game.stdout.read(1))
                assert letter, shown

        def type(*keys):
            for key in keys:
                print(key, file=game.stdin, flush=True)
                until_asked()

        until_asked()
        game.type = type
        yield game


def test_loading_an_earlier_game_takes_nothing_away(corridor, saves):
    corridor(1, 1)
    corridor(*[1] * 10)
    before = rooms(saves)
    assert "2. Earlier game · Room 2" in corridor("l", 2, 1)
    assert rooms(saves) == sorted([*before, 3])
    assert "2. Earlier game · Room 10" in corridor("l")


def test_nor_does_going_back_and_playing_on_for_long(corridor, saves):
    corridor(*[1] * 10)
    before = set(saves.iterdir())
    corridor("l", 4, *[1] * 40)
    assert before < set(saves.iterdir())


def test_nor_does_a_second_copy(corridor, folder, saves):
    corridor(1)
    with running(folder, saves) as first:
        first.type("c")
        corridor("c", *[1] * 8)
        first.type(*[1] * 6)
    assert "Earlier game · Room 9" in corridor("l")
    assert "continue from: Autosave · Room 7" in corridor()


def test_nor_does_a_clock_that_runs_backwards(corridor, saves):
    corridor(1, "s", 1, 1, 1)
    for file in saves.iterdir():
        wrong = datetime.now(UTC) + timedelta(hours=3 - int(read_save(file).at[-1]))
        file.write_text(json.dumps(json.loads(file.read_text()) | {"saved_at": wrong.isoformat()}))
    assert "== Room 5 ==" in corridor("c", 1)
    assert {1, 4, 5} <= set(rooms(saves))


def test_the_history_thins_out_with_age_over_many_sittings(corridor, saves):
    for _ in range(3):
        corridor("c", *[1] * 100)
    assert rooms(saves) == [1, 129, 193, 257, 273, 289, 293, 297, 298, 299, 300]


def test_only_the_latest_plays_keep_their_history(corridor, saves):
    for steps in range(3, 11):
        corridor(*[1] * steps)
    assert (rooms(saves).count(1), set(range(3, 11)) <= set(rooms(saves))) == (5, True)


def test_the_start_of_each_chapter_is_kept(folder, saves):
    turn = "{machines: {m: {states: {s: {on: {arrive.end: {do: {chapter: two}}}}}}}}"
    text = CORRIDOR.replace("{label: Room 6, links: {to: w7, one_way: true}}", turn)
    write_game(folder, text, "chapters: {one: hall/w0, two: hall/w7}")
    output = waypoints("play", folder, "--text", "--saves", saves, input="1\n" * 200 + "l\n").stdout
    assert [f"Start of a chapter · Room {n}" in output for n in (0, 7)] == [True, True]
    assert len(rooms(saves)) < 14


@posix_only
@pytest.mark.parametrize("ending", ["SIGTERM", "SIGHUP", "SIGINT", "SIGKILL"])
def test_choices_in_one_room_outlive_the_terminal(folder, saves, ending):
    with running(write_game(folder, TALK), saves) as game:
        game.type(*[1] * 20)
        game.send_signal(getattr(signal, ending))
    slots = SaveFolder(load_game(folder), saves)
    assert read_save(slots.path(slots.resolve("auto"))).variables == {"n": 20}


@posix_only
def test_ctrl_c_gives_a_game_under_run_py_time_to_finish(folder, saves, tmp_path):
    plugin = f"""
        import atexit, pathlib, time
        def register(extensions):
            atexit.register(lambda: time.sleep(1) or pathlib.Path({str(tmp_path / "done")!r}).touch())
    """
    write_game(folder, TALK, GAME + "plugins: slow.py", {"slow.py": plugin})
    (venv := tmp_path / "checkout" / ".venv").joinpath("bin").mkdir(parents=True)
    for name in ("run.py", "pyproject.toml"):
        shutil.copy(ROOT / name, venv.parent)
    (venv / "installed").write_bytes(bytes(venv.parent) + (ROOT / "pyproject.toml").read_bytes())
    (venv / "bin" / "python").write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@" --trust')
    (venv / "bin" / "python").chmod(0o755)
    with running(folder, saves, [venv.parent / "run.py"]) as game:
        os.killpg(game.pid, signal.SIGINT)
        # Python notices a signal that comes between the prompt and the read only once the read returns.
        game.stdin.close()
        assert game.wait() == 130
    assert (tmp_path / "done").exists()


def test_what_timers_do_alone_takes_one_step_of_the_history(load, saves):
    game = load(hall_with("m: {states: {s: {after: {1s: {do: {set: n += 1}, to: s}}}}}"))
    autosaver = Autosaver(world := World(game), slots := SaveFolder(game, saves), print)
    autosaver.start()
    for act in (lambda: world.click("bell"), *[lambda: world.advance(1000)] * 50):
        act()
        autosaver.flush(at_once=True)
    assert [read_save(slots.path(entry.slot)).variables for entry in slots.entries()] == [{"n": 50}, {}]


def test_the_player_is_told_of_an_item_that_a_load_drops(folder):
    write_game(folder, hall_with("m: {states: {s: {choices: {Take: {do: {give: [key, coin]}}}}}}"))
    waypoints("play", folder, "--text", input="1\n")
    write_game(folder, PLACES, GAME.replace("key: ,", ""))
    assert "You no longer have: Key\n" in waypoints("play", folder, "--text", input="c\n").stdout


def test_a_folder_from_the_first_release_opens_and_is_left_as_it_is(saves):
    saves.mkdir()
    names = ["auto", "auto.previous", "quick", "earlier_game.20260101-120000-000000"]
    old = [shutil.copy(KEPT / "format_1.json", saves / f"{name}.json") for name in names]
    output = waypoints("play", KEPT / "game", "--text", "--saves", saves, input="l\n1\n" + "1\n" * 30).stdout
    assert all(f"{label} · B" in output for label in ("Autosave", "Quick save", "Earlier game"))
    assert "Count 2" in output
    assert {file.read_bytes() for file in old} == {(KEPT / "format_1.json").read_bytes()}


def test_saves_from_before_a_game_had_an_id_come_with_it(folder, tmp_path):
    waypoints("play", write_game(folder), "--text", input="1\n")
    waypoints("play", write_game(folder, PLACES, GAME + "id: named"), "--text")
    moved = folder.rename(tmp_path / "moved")
    assert "continue from: Autosave · B" in waypoints("play", moved, "--text").stdout


def test_pack_refuses_a_game_whose_saves_would_be_lost(folder):
    result = waypoints("pack", write_game(folder), "--out", folder / "dist")
    assert (result.returncode, "\n    id: game_" in result.stdout) == (2, True)
    assert not (folder / "dist").exists()


def test_each_new_game_draws_a_fresh_seed_that_its_saves_and_recording_keep(folder, saves, tmp_path):
    def seed_of_a_game(*options):
        waypoints("play", write_game(folder), "--text", "--saves", saves, *options, input="1\n")
        slots = SaveFolder(load_game(folder), saves)
        return read_save(slots.path(slots.resolve("auto"))).seed

    assert len({seed_of_a_game(), seed_of_a_game(), seed_of_a_game()}) == 3
    assert (seed_of_a_game("--seed", 0), seed_of_a_game("--seed", 7)) == (0, 7)
    seed = seed_of_a_game("--record", tmp_path / "played.yaml")
    assert (tmp_path / "played.yaml").read_text().startswith(f"seed: {seed}\n")
