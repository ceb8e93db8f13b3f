"""How lines and choices are paced, and how a cutscene is paused and skipped, as a front end is told."""

import pytest

from tests.games import GAME, PLACES, hall_with, waypoints, write_game
from tests.media import picture, tone
from tests.presenter.player import Player
from waypoints import load_game
from waypoints.features.speech.lines import line_name

CAST = GAME + "speakers: {ada: {color: red, portrait: ada.png, at: hall/bell}}\n"
FILES = {"ada.png": picture([(9, 9, 9)]), "sounds/record.wav": tone(seconds=9)}


@pytest.fixture
def start(folder, tmp_path):
    def start(hall, files=None, language=""):
        write_game(folder, hall, CAST, FILES | (files or {}))
        return Player(load_game(folder, language=language), tmp_path / "saves")

    return start


def asking(do, more=""):
    return hall_with(
        f"m: {{states: {{s: {{do: {do}, choices: {{Yes: {{do: {{say: Good}}}}, No: t}}{more}}}, t: }}}}"
    )


@pytest.mark.parametrize(
    "do", ["[ada: Well?]", "[say: {who: ada, text: Well?}]", "[ada: {text: Well?, for: 0s}, wait: 9s]"]
)
def test_a_question_stays_with_its_choices_also_after_an_answer_and_a_load(start, do):
    player = start(asking(do))
    player.wait(30)
    assert (player.lines, player.choices) == (["Ada: Well?"], ["Yes", "No"])
    player.choose("Yes")
    assert player.lines == ["Ada: Well?", "Good"]
    player.save_and_load()
    player.wait(30)
    assert player.lines == ["Ada: Well?"]
    assert player.state["panels"]["speakers"] == [
        {"name": "Ada", "color": [192 / 255, 57 / 255, 43 / 255], "portrait": "ada.png"}
    ]
    player.choose("No")
    assert (player.lines, player.choices) == ([], [])


def test_the_terminal_repeats_a_question_after_a_load(folder):
    write_game(folder, asking("[say: Well?]"), GAME + "id: asking")
    played = waypoints("play", folder, "--text", input="s\n1\nl\n1\nq\n").stdout
    assert played.count("Well?") == 2, played


STORY = f"[{', '.join(f'say: Line {n}' for n in range(7))}, say: Who?]"


def test_choices_wait_for_their_question_and_the_clock_waits_with_them(start):
    player = start(asking(STORY, ", after: {2s: t}"))
    player.wait(1)
    player.choose("No")
    while "Who?" not in player.lines:
        assert (player.choices, player.world.now, player.world.evaluate("state('m')")) == ([], 0, "s")
        player.wait(0.05)
    player.wait(1.9)
    assert player.choices == ["Yes", "No"]
    player.wait(0.15)
    assert player.choices == []


def test_choices_that_were_on_screen_do_not_wait_for_other_lines(start):
    player = start(asking("[]", f", on: {{bell.clicked: {{do: {STORY}}}}}"))
    player.send("press", "object", "hall/bell")
    player.wait(1)
    assert (player.choices, player.world.now) == (["Yes", "No"], 1000)


def test_a_double_click_takes_one_choice(start):
    player = start(
        hall_with(
            "m: {states: {s: {choices: {Go: t}}, t: {choices: {Go: {do: {end: lost}}}, do: {say: Sure?}}}}"
        )
    )
    for _ in range(5):
        player.choose("Go")
        player.wait(0.3)
    assert (player.world.ending, player.lines) == (None, ["Sure?"])
    player.wait(0.3)
    player.choose("Go")
    assert player.world.ending.name == "lost"


@pytest.mark.parametrize(
    "do", ["[say: One, say: Two, say: Two, say: Four]", "[ada: One, ada: Two, ada: Two, ada: Four]"]
)
def test_a_double_click_neither_repeats_a_speech_nor_skips_its_first_line(start, do):
    player, seen = start(f"triggers: {{t: {{on: bell.clicked, do: {do}}}}}" + PLACES), []
    for press in (("object", "hall/bell"), ("object", "hall/bell"), ("", "")):
        player.send("press", *press)
        player.wait(0.15)
    player.wait(0.3)
    while player.lines:
        seen.append(player.lines[0].removeprefix("Ada: "))
        player.send("press", "", "")
    assert seen == ["One", "Two", "Two", "Four"]


TIMED = hall_with("m: {states: {s: {do: [ada: Hello., ada: Goodbye.], after: {1s: {do: {set: n += 1}}}}}}")


def test_skipping_a_line_passes_the_time_that_waiting_would(start):
    skipper, waiter = start(TIMED), start(TIMED)
    skipper.wait(0.6)
    skipper.send("press", "", "")
    waiter.send("tick", 2.36, True)
    assert skipper.lines == waiter.lines == ["Ada: Goodbye."]
    assert skipper.world.snapshot() == waiter.world.snapshot()
    assert skipper.world.evaluate("n") == 1


HELLO = line_name("ada", "Hello.")


def test_a_voice_plays_with_its_line_and_goes_on_from_there_after_a_load(start):
    player = start(TIMED, {f"voices/{HELLO}.wav": tone(seconds=3)})
    assert [(track["at"], track["is_speech"]) for track in player.state["tracks"]] == [("hall/bell", True)]
    player.wait(2)
    player.save_and_load()
    assert (player.lines, player.tracks) == (["Ada: Hello."], [(f"voices/{HELLO}.wav", 2000)])
    player.wait(1.3)
    assert (player.lines, player.tracks) == (["Ada: Goodbye."], [])


@pytest.mark.parametrize(
    ("files", "seconds"),
    [({}, 2.36 + 0.06 * 40), ({f"voices/de/{HELLO}.wav": tone(seconds=6)}, 6.3)],
)
def test_a_longer_translation_finishes_while_the_clock_waits(start, files, seconds):
    player = start(TIMED, files | {"locale/de.po": f'msgid "Hello."\nmsgstr "{"o" * 46}"\n'}, "de")
    player.send("tick", seconds - 0.01, True)
    assert (player.lines, player.world.now) == (["Ada: " + "o" * 46], 2359)
    player.send("tick", 0.5, True)
    assert player.lines == ["Ada: Goodbye."]
    assert player.world.now == pytest.approx(2850, abs=2)


def test_the_log_has_what_was_said_and_chosen_also_after_a_load(start):
    player = start(asking(f"[say: First, {STORY[1:]}"))
    player.wait(30)
    player.choose("Yes")
    player.save_and_load()
    player.send("shortcut", "log")
    assert player.state["panels"]["menu"]["text"].splitlines()[-3:] == ["Who?", "> Yes", "Good"]
    player.send("press", "button", "earlier")
    assert player.state["panels"]["menu"]["text"] == "First\nLine 0"


FILM = (
    """
cutscenes:
  film:
    on: bell.clicked
    timeline:
      0s: [play: record, ada: Listen., move: {object: lever, by: [0, 0, 1], over: 4s}]
      4s: [random: [[set: n += 1], [set: n += 2]], play: {sound: record, loop: true}, stop: record]
      5s: [teleport: b]
      8s: [give: key, ada: Done.]
machines:
  clock: {states: {s: {after: {700ms: {to: s, do: {set: n += 10}}}}}}
  usher: {states: {s: {on: {ping: {do: {pause: film}}, pong: {do: {resume: film}}}}}}
"""
    + PLACES
)


def test_a_cutscene_resumes_where_it_was_paused_even_after_a_load(start):
    player = start(FILM)
    player.send("press", "object", "hall/bell")
    assert (player.world.shown, player.world.interactables) == ([], [])
    player.wait(1.5)
    player.world.send("ping")
    player.wait(20)
    assert (player.lines, player.tracks, player.world.shown) == ([], [], ["hall/b"])
    player.save_and_load()
    player.wait(20)
    assert (player.glides[-1]["time"], player.glides[-1]["stands_at"]) == (0, 1500)
    player.world.send("pong")
    player.wait(0.05)
    assert (player.lines, player.tracks) == (["Ada: Listen."], [("sounds/record.wav", 1550)])
    assert (player.glides[-1]["time"], player.glides[-1]["stands_at"]) == (40_000, None)
    player.wait(3.4)
    assert (player.world.here, player.tracks) == ("hall/a", [])
    player.wait(0.05)
    assert (player.world.here, player.world.shown) == ("hall/b", [])


def test_skipping_a_cutscene_gives_exactly_the_state_that_watching_does(start):
    skipper, watcher = start(FILM), start(FILM)
    for player in (skipper, watcher):
        player.send("press", "object", "hall/bell")
        player.wait(1)
    assert skipper.state["panels"]["shortcuts"] == [["skip", "Skip"]]
    skipper.send("press", "button", "skip")
    while watcher.state["panels"]["shortcuts"]:
        watcher.send("tick", 0.02, True)
    assert skipper.world.snapshot() == watcher.world.snapshot()
    assert (skipper.world.items, skipper.world.now, skipper.lines, skipper.heard) == (["key"], 10_300, [], [])


def test_skipping_a_line_moves_a_cutscenes_sound_on_too(start):
    player = start(FILM)
    player.send("press", "object", "hall/bell")
    player.wait(1)
    player.send("press", "", "")
    assert player.tracks == [("sounds/record.wav", 2420)]
