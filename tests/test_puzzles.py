"""Locks, details on items and the journal, as the engine, playthroughs, saves and the terminal have them."""

import pytest

from tests.games import said, waypoints, write_game
from tests.puzzle_games import GAME, HALL
from waypoints import Refused, World, capture, load_game, resume
from waypoints.core.records import Read
from waypoints.saves.recording import Recorder


@pytest.fixture
def world(play):
    return play(HALL, GAME)


def test_a_keypad_fails_until_it_is_solved_and_then_takes_clicks(world):
    with pytest.raises(Refused, match="it takes 'enter' and no clicks"):
        world.click("pad")
    world.enter("pad", "962")
    world.enter("pad", "1962")
    assert (world.evaluate("tries"), world.evaluate("pad.solved")) == (2, False)
    world.enter("pad", "0962")
    world.click("pad")
    assert (world.evaluate("pad.solved"), said(world)) == (True, ["Open."])
    with pytest.raises(Refused, match="solved already"):
        world.enter("pad", "0962")
    world.perform("fire: {target: pad, input: reset}")
    world.enter("pad", "1")
    assert world.evaluate("tries") == 3


@pytest.mark.parametrize(
    ("lock", "entry"),
    [
        ("pad", "12a"),
        ("pad", "09620"),
        ("pad", ""),
        ("wheels", "Moon"),
        ("wheels", "Moon Comet"),
        ("computer", " "),
        ("computer", "x" * 101),
    ],
)
def test_what_a_player_could_not_put_in_is_refused(world, lock, entry):
    with pytest.raises(Refused, match=r": it takes (\d of|one of|from 1)"):
        world.enter(lock, entry)


@pytest.mark.parametrize(
    ("lock", "entry", "is_right"),
    [
        ("computer", "  OLD   marie ", True),
        ("computer", "oldmarie", True),
        ("computer", "ＯＬＤ\u200b\xa0MARİE", True),
        ("computer", "МАРИЯ", True),
        ("computer", "Old Marié", False),
        ("computer", "Marie", False),
        ("pad", "0 9 6 2", True),
        ("pad", "٠٩٦٢", True),
        ("wheels", "moon sun", True),
        ("wheels", "Moon, Sun", True),
        ("wheels", "Sun Moon", False),
    ],
)
def test_case_and_spaces_are_forgiven_and_nothing_else(world, lock, entry, is_right):
    world.enter(lock, entry)
    assert world.evaluate(f"{lock}.solved") == is_right


def test_a_dial_announces_each_new_mark(world):
    for mark in ("7", "7", "11"):
        world.turn("radio", mark)
    assert (said(world), world.evaluate("radio.value")) == (["Station 7", "Station 11"], 11)
    for verb, lock in ((world.turn, "pad"), (world.enter, "radio")):
        with pytest.raises(Refused, match="it is no "):
            verb(lock, "1")


def test_a_lock_must_be_in_reach(world):
    world.go("b")
    with pytest.raises(Refused, match="nothing enables it"):
        world.enter("pad", "0962")


def test_a_detail_is_read_each_time_and_acts_once(world):
    world.inspect("watch", "engraving")
    world.inspect("watch", "Engraving")
    assert [(it.title, it.text) for it in world.records if isinstance(it, Read)] == [
        ("Engraving", "1962")
    ] * 2
    assert (world.evaluate("tries"), world.journal) == (10, ["escape", "year"])
    world.perform("take: watch")
    with pytest.raises(Refused, match="does not hold watch"):
        world.inspect("watch", "stem")


def test_the_journal_is_read_by_rules_and_reset_by_a_chapter(play):
    world = play(
        HALL, GAME.replace("start: hall/a", "chapters: {one: hall/a, two: {start: hall/b, reset: journal}}")
    )
    world.perform("complete: safe")
    assert world.evaluate("knows('safe') and completed('safe') and not completed('escape')")
    world.perform("chapter: two")
    assert (world.journal, world.evaluate("completed('safe')")) == (["escape"], False)


def test_it_is_all_saved_and_follows_a_rename(world, load):
    world.inspect("watch", "engraving")
    world.enter("pad", "0962")
    world.enter("wheels", "Star Star")
    world.turn("radio", "3")
    save = capture(world)
    assert resume(World(world.game), save).snapshot() == world.snapshot()
    edited = load(HALL, GAME.replace("year", "date") + "renamed: {year: date}")
    assert resume(World(edited), save).journal == ["escape", "safe", "date"]


def test_a_recording_in_a_translation_plays_in_the_original(folder):
    po = 'msgid "Old Marie"\nmsgstr "Alte Marie"\n\nmsgid "Moon"\nmsgstr "Mond"\n'
    write_game(folder, HALL, GAME, {"locale/de.po": po})
    recorder = Recorder(world := World(load_game(folder, language="de")))
    world.start()
    world.enter("computer", "#: {wrong}")
    world.enter("computer", "alte marie")
    world.enter("wheels", "Mond Sun")
    world.inspect("watch", "stem")
    world.turn("radio", "2")
    text = recorder.text(load_game(folder)) + "  - expect: {if: computer.solved and wheels.solved}\n"
    write_game(folder, HALL, GAME, {"playthroughs/recorded.yaml": text})
    assert "1 passed" in waypoints("test", folder, "--through-saves").stdout


def test_in_the_terminal(folder):
    """The options are a move, the watch used on each lock, the locks, and then examining the watch."""
    write_game(folder, HALL, GAME)
    printed = waypoints(
        "play", folder, "--text", input="\n".join(["7", "12x", "1111", "0962", "10", "1", "1", "3", "j", "q"])
    ).stdout
    expected = [
        "[_ _ _ _]",
        "cannot be put in",
        "That is not it.",
        "Done: Open the safe.",
        "It has stopped.",
        "1. Engraving",
        "| 1962",
        "☑ Open the safe.",
        "It says 1962.",
    ]
    assert [text for text in expected if text not in printed] == [], printed
    assert "0962" not in printed


@pytest.mark.parametrize(("code", "warnings"), [("Marie, Mary", 1), ("'Marie, Mary'", 0)])
def test_a_comma_in_an_answer_may_be_a_list_without_its_brackets(load, code, warnings):
    game = load(f"objects:\n  pc:\n    use: password\n    code: {code}\nwaypoints: {{a: {{enables: pc}}}}")
    assert sum("[Marie, Mary]" in found.message for found in game.warnings) == warnings
