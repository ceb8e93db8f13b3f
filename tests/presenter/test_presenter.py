"""The presenter, with no display: messages in, and changes out."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.games import GAME, PLACES, ROOT, hall_with, python, waypoints, write_game
from tests.media import tone
from waypoints import World, load_game
from waypoints.presenter.messages import Device
from waypoints.presenter.presenter import Presenter
from waypoints.presenter.settings import Settings
from waypoints.saves.folder import SaveFolder


def test_the_hotel_is_played_to_its_ending_through_json_without_panda3d():
    played, game = (
        json.loads(python("-m", "tests.presenter.through_json", cwd=ROOT).stdout),
        load_game("hotel"),
    )
    assert played["ending"] == [game.endings["delivered"].text, True]
    assert played["scenes"] == sorted(game.scenes)
    assert {kind for kind, _ in played["log"]} == {"place", "line", "note"}


def test_an_idle_frame_sends_only_the_time(load):
    presenter = Presenter(World(load()), Settings(), Device()).start()
    presenter.changes()
    presenter.receive(["tick", 0.02, True])
    assert presenter.changes() == {"time": 20}


def test_only_the_object_that_has_changed_is_sent_again(load):
    game = load(hall_with("m: {states: {s: {on: {bell.clicked: {do: {hide: lever}}}}}}"))
    presenter = Presenter(World(game), Settings(), Device()).start()
    assert sorted(presenter.changes()["objects"]) == ["hall/bell", "hall/lever"]
    presenter.receive(["press", "object", "hall/bell"])
    assert [(name, it["visible"]) for name, it in presenter.changes()["objects"].items()] == [
        ("hall/lever", False)
    ]


@pytest.mark.parametrize(("actions", "heard"), [("play: tone, stop: tone", 0), ("stop: tone, play: tone", 1)])
def test_a_sound_that_is_stopped_in_the_same_instant_is_never_sent(load, actions, heard):
    game = load(hall_with(f"m: {{states: {{s: {{do: [{actions}]}}}}}}"), files={"sounds/tone.wav": tone()})
    assert len(Presenter(World(game), Settings(), Device()).start().changes()["sounds"]) == heard


@pytest.fixture
def busy_workers():
    """Makes workers that start on nothing until its `release` is set."""

    def new_worker():
        (worker := ThreadPoolExecutor(1)).submit(new_worker.release.wait)
        return worker

    new_worker.release = threading.Event()
    yield new_worker
    new_worker.release.set()


def test_play_goes_on_while_an_autosave_is_written(load, tmp_path, busy_workers):
    saves = SaveFolder(game := load(), tmp_path / "saves")
    presenter = Presenter(
        World(game), Settings(), Device(), saves=saves, new_save_worker=busy_workers
    ).start()
    for waypoint in ("hall/b", "hall/c"):
        presenter.receive(["press", "waypoint", waypoint])
        presenter.receive(["tick", 0.1, True])
    assert (presenter.world.here, saves.entries()) == ("hall/c", [])
    busy_workers.release.set()
    presenter.close()
    assert "· C" in saves.describe(saves.entries()[0])


def test_play_goes_on_while_a_hint_is_found(load, busy_workers):
    game = load(hall_with("m: {states: {s: {on: {bell.clicked: {do: {end: won}}}}}}"), GAME + "hints: true")
    presenter = Presenter(World(game), Settings(), Device(), new_hint_worker=busy_workers).start()
    presenter.receive(["shortcut", "hint"])
    presenter.receive(["tick", 0.1, True])
    changes = presenter.changes()
    assert (changes["time"], changes["panels"]["notice"]) == (100, "Thinking...")
    busy_workers.release.set()
    while not (log := presenter.changes().get("log")):
        presenter.receive(["tick", 0, True])
    assert "Bell" in log[0][1]
    presenter.close()


def test_the_terminal_has_the_windows_menu(folder):
    printed = waypoints("play", write_game(folder, PLACES), "--text", input="3\nm\n").stdout
    assert all(button in printed.partition("Paused")[2] for button in ("Save", "Load", "Start again", "Quit"))
