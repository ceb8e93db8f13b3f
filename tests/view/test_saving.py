import time

import pytest

from tests.games import PLACES, hall_with, write_game
from tests.view.screen import Screen
from waypoints import capture, load_game, read_save, resume
from waypoints.saves.folder import SaveFolder


@pytest.fixture
def screen(display, load):
    game = load()
    return Screen(display, game, fade=0.1, quality="medium", slots=SaveFolder(game))


def test_a_save_asked_for_in_a_move_waits_for_its_end(screen):
    screen.world.go("b")
    screen.view.send("shortcut", "save")
    screen.frame()
    assert screen.slots.entries() == []
    screen.settle()
    found = {(entry.slot.partition(".")[0], entry.at) for entry in screen.slots.entries()}
    assert found == {("quick", "hall/b"), ("auto", "hall/b")}
    assert "Saved." in screen.texts()


def test_a_slot_brings_back_the_same_picture(screen, display):
    screen.click("waypoint", "hall/b")
    screen.view.graph.turn(-70, 0)
    screen.view.send("escape")
    for button in ("save", "save slot_2"):
        screen.click("button", button)
    screen.wait(4)
    before, save = screen.pixels(), read_save(screen.slots.path("slot_2"))
    loaded = Screen(
        display, screen.world.game, fade=0.1, quality="medium", begin=lambda world: resume(world, save)
    )
    loaded.wait(0.5)
    assert loaded.pixels() == before


def test_a_refused_save_says_why_and_offers_an_earlier_one(screen, display, folder):
    screen.click("waypoint", "hall/b")
    screen.click("waypoint", "hall/c")
    game = load_game(write_game(folder, PLACES.replace("  c:", "  d:").replace("[c]", "[d]")))
    screen = Screen(display, game, fade=0, slots=SaveFolder(game))
    screen.view.send("shortcut", "continue")
    screen.frame()
    assert "no longer has the waypoint 'hall/c'" in " ".join(screen.texts())
    screen.click("button", f"load {screen.slots.entries()[1].slot}")
    assert screen.world.here == "hall/b"


def test_progress_in_one_room_is_saved_without_leaving(display, load):
    game = load(hall_with("m: {states: {s: {on: {bell.clicked: {do: {set: n += 1}}}}}}"))
    screen = Screen(display, game, fade=0, slots=SaveFolder(game))
    for _ in range(3):
        screen.click("object", "hall/bell")
    give_up = time.monotonic() + 60
    while [read_save(screen.slots.path(entry.slot)).variables for entry in screen.slots.entries()[:1]] != [
        {"n": 3}
    ]:
        assert time.monotonic() < give_up
        screen.frame()


def test_many_saves_are_listed_page_by_page(screen):
    for number in range(9):
        screen.slots.write(f"earlier_game.{number}", capture(screen.world))
    screen.click("waypoint", "hall/b")
    screen.view.send("shortcut", "saves")
    screen.click("button", "more")
    screen.click("button", "load earlier_game.0")
    assert screen.world.here == "hall/a"
