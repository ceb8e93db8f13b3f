"""Locks, items in the hand, the journal, cards, plans and the title screen, as a front end is
told of them.
"""

import pytest

from tests.games import GAME as PLAIN_GAME
from tests.games import PLACES, hall_with
from tests.media import VIDEOS, picture, tone
from tests.puzzle_games import GAME, HALL
from waypoints.features.world import World
from waypoints.presenter.messages import Device
from waypoints.presenter.presenter import Presenter
from waypoints.presenter.settings import Settings

PICTURE = picture([(9, 9, 9)])


@pytest.fixture
def locks(player):
    return player(HALL, GAME)


def test_a_keypad_is_pressed_or_typed_and_only_enter_reaches_the_game(locks):
    locks.press("object", "hall/pad")
    locks.buttons("key 1", "key 2", "erase")
    locks.send("type", "3x456")
    assert (locks.menu["puzzle"]["entry"], locks.world.evaluate("tries")) == ("1 3 4 5", 0)
    locks.buttons("enter")
    assert (locks.menu["text"], locks.menu["puzzle"]["entry"], locks.world.evaluate("tries")) == (
        "What is the code?\nThat is not it.",
        "_ _ _ _",
        1,
    )
    locks.send("type", "0962")
    locks.buttons("enter")
    assert (locks.menu, locks.objects["hall/pad_display"]["text"]) == (None, "0 9 6 2")
    assert locks.state["panels"]["notice"] == "Journal: Open the safe.\nDone: Open the safe."


def test_a_dial_that_is_stepped_past_a_mark_does_nothing_there(locks):
    locks.press("object", "hall/radio")
    locks.buttons("up 0", "up 0", "mark 9", "down 0", "enter")
    assert (locks.lines, locks.objects["hall/radio_knob"]["channels"]["turn"]) == (["Station 8"], [0, 0, 240])


@pytest.mark.parametrize(
    ("lock", "typed", "entry"), [("radio", "11", "11"), ("radio", "13", "3"), ("wheels", "mst", "Moon Star")]
)
def test_wheels_can_be_typed(locks, lock, typed, entry):
    locks.press("object", f"hall/{lock}")
    for letter in typed:
        locks.send("type", letter)
    assert locks.menu["puzzle"]["entry"] == entry


def test_wheels_stay_where_they_were_last_tried_also_after_a_load(locks):
    locks.press("object", "hall/wheels")
    locks.send("turn", 1, -1)
    locks.buttons("enter", "close")
    locks.save_and_load()
    locks.press("object", "hall/wheels")
    assert locks.menu["puzzle"]["entry"] == "Sun Star"


def test_a_double_click_on_a_lock_tries_nothing(locks):
    locks.press("object", "hall/wheels")
    locks.send("press", "button", "enter")
    assert locks.menu["text"] == "What is the code?"


def test_the_clock_runs_behind_a_panel_which_closes_when_its_lock_is_out_of_reach(player):
    locks = player(HALL.replace("{do: {give: watch}}", "{after: {1s: {do: {hide: pad}}}}"), GAME)
    locks.press("object", "hall/pad")
    locks.wait(1.1)
    assert locks.menu is None


def test_the_keyboard_has_every_letter_of_the_answer(player):
    locks = player(HALL.replace("[Old Marie, Мария]", "Ёж 1"), GAME)
    locks.press("object", "hall/computer")
    locks.buttons("key Ё", "key Ж", "key  ", "key 1", "enter")
    assert locks.world.evaluate("computer.solved")


@pytest.mark.parametrize(
    ("answer", "other"), [("Renée", "È"), ("رينيه", "م"), ("Мария", "Б"), ("さくら", "き")]
)
def test_the_keyboard_does_not_give_the_answer_away(player, answer, other):
    locks = player(HALL.replace("[Old Marie, Мария]", answer), GAME)
    locks.press("object", "hall/computer")
    keys = {label for row in locks.menu["puzzle"]["keys"] for _, label in row}
    assert {*answer.upper(), other} <= keys
    assert 35 < len(keys) < 90


def test_a_detail_can_be_pressed_only_while_its_side_is_in_view(locks):
    locks.press("examine", "watch")
    locks.buttons("inspect engraving")
    assert (locks.menu["text"], locks.menu["spots"], locks.world.journal) == (
        "It has stopped.",
        [],
        ["escape"],
    )
    locks.send("turn over", 0, 70)
    assert [spot["label"] for spot in locks.menu["spots"]] == ["Stem"]
    locks.send("turn over", 0, -70)
    locks.buttons("turn", "inspect engraving")
    assert (locks.menu["text"], locks.state["turned"]) == ("1962", [180, 0])
    locks.buttons("close")
    assert locks.menu["item"] == "watch"


def test_the_journal_lists_what_is_known(locks):
    locks.world.perform("[learn: year, complete: safe]")
    locks.buttons("journal")
    assert locks.menu["content"] == [
        ["heading", "To do"],
        ["text", "☐ Get out."],
        ["faint", "☑ Open the safe."],
        ["heading", "The photograph"],
        ["text", "It says 1962."],
    ]


def card(keys):
    return hall_with(
        f"m: {{states: {{s: {{on: {{bell.clicked: {{do: {{read: {{title: Whale, {keys}}}}}}}}}}}}}}}"
    )


def test_narration_starts_with_its_card_and_can_be_paused_and_played_again(player):
    visitor = player(card("narration: talk"), files={"sounds/talk.wav": tone(seconds=2)})
    visitor.press("object", "hall/bell")
    assert visitor.tracks == [("sounds/talk.wav", 0)]
    visitor.wait(0.5)
    visitor.buttons("play")
    visitor.wait(5)
    assert (visitor.tracks, visitor.labels) == ([], ["Close", "Play"])
    visitor.buttons("play")
    assert visitor.tracks == [("sounds/talk.wav", 500)]
    visitor.wait(1.6)
    visitor.buttons("play")
    assert visitor.tracks == [("sounds/talk.wav", 0)]
    visitor.buttons("close")
    assert visitor.tracks == []


def test_a_translation_has_its_own_narration_and_video(player):
    files = {
        "a.mp4": VIDEOS["mp4"],
        "de/a.mp4": VIDEOS["mp4"],
        "locale/de.po": 'msgid "Whale"\nmsgstr "Wal"\n',
    }
    visitor = player(card("video: a.mp4"), files=files)
    visitor.send("escape")
    visitor.buttons("language", "language de")
    visitor.press("object", "hall/bell")
    assert (visitor.menu["title"], visitor.menu["content"]) == ("Wal", [["video", "de/a.mp4"]])


def test_a_link_opens_only_once_the_player_has_seen_its_real_address_and_agreed(player):
    visitor = player(card("link: 'https://bücher.example/a b\"c?d=<e>'"))
    visitor.press("object", "hall/bell")
    visitor.buttons("link")
    visitor.send("press", "button", "open")
    assert (visitor.menu["text"], visitor.links) == (
        address := "https://xn--bcher-kva.example/a%20b%22c?d=%3Ce%3E",
        [],
    )
    visitor.buttons("back", "link", "open")
    assert (visitor.links, visitor.menu["title"]) == ([address], "Whale")


def test_places_are_those_that_can_be_jumped_to(player):
    plans = """
plans:
  ground: {picture: plan.png, places: {hall/a: [1, 2], hall/c: [3, 4]}}
  known: {places: [hall/a, hall/b], visited_only: true}
  secret: {places: [hall/b], if: power}
"""
    visitor = player(PLACES, PLAIN_GAME + plans, {"plan.png": PICTURE})
    visitor.buttons("places")
    assert visitor.labels == ["C", "Known ›", "Back"]
    assert [(spot["name"], spot["at"]) for spot in visitor.menu["spots"]] == [
        ("", [1, 2]),
        ("jump hall/c", [3, 4]),
    ]
    visitor.buttons("jump hall/b", "jump hall/c")
    assert (visitor.world.here, visitor.menu) == ("hall/c", None)
    visitor.press("waypoint", "hall/b")
    visitor.press("waypoint", "hall/a")
    visitor.buttons("places", "plan known")
    assert visitor.labels == ["B", "Ground ›", "Back"]


def test_no_place_is_offered_while_movement_is_locked(player):
    visitor = player(
        hall_with("m: {states: {s: {locks_movement: true}}}"), PLAIN_GAME + "plans: {all: [hall/c]}"
    )
    visitor.buttons("places")
    assert (visitor.menu, visitor.state["panels"]["shortcuts"]) == (None, [])


OPENING = hall_with("m: {states: {s: {do: {say: Hello.}, after: {1s: {do: {set: n = 1}}}}}}")


def test_a_title_screen_appears_only_in_a_game_that_asks_for_one(player):
    assert player(OPENING).menu is None
    assert player(OPENING, PLAIN_GAME + "title_screen: false").menu is None
    assert player(OPENING, PLAIN_GAME + "title_screen: true").labels == ["Start", "Settings", "Quit"]


def test_the_game_waits_behind_its_title_and_its_credits(player):
    face = "title_screen: {text: Welcome., music: theme}\ncredits: {Story: [Ann, Bo]}"
    visitor = player(OPENING, PLAIN_GAME + face, {"sounds/theme.wav": tone()})
    visitor.send("escape")
    visitor.buttons("credits")
    visitor.wait(5)
    assert (visitor.menu["content"], visitor.lines) == ([["heading", "Story"], ["text", "Ann\nBo"]], [])
    assert (visitor.world.now, visitor.state["title_music"]) == (0, "sounds/theme.wav")
    visitor.buttons("back", "start")
    assert (visitor.lines, visitor.state["title_music"]) == (["Hello."], "")
    visitor.send("escape")
    assert visitor.state["title_music"] == ""


def test_the_title_offers_to_continue(player):
    first = player(OPENING, PLAIN_GAME + "title_screen: true")
    first.buttons("start")
    first.press("waypoint", "hall/b")
    first.presenter.close()
    second = player(OPENING, PLAIN_GAME + "title_screen: true")
    assert second.labels[:3] == ["Continue", "New game", "Load"]
    second.buttons("continue")
    assert second.world.here == "hall/b"


def test_a_long_line_is_shown_a_few_sentences_at_a_time(player):
    sentences = [f"This is sentence number {number} of a line that goes on and on." for number in range(10)]
    reader, seen = player(hall_with(f"m: {{states: {{s: {{do: {{say: {' '.join(sentences)}}}}}}}}}")), {}
    first = reader.lines
    reader.wait(1)
    reader.send("press", "", "")
    while reader.lines:
        seen |= dict.fromkeys(reader.lines)
        reader.wait(0.5)
    assert " ".join([*first, *seen]) == " ".join(sentences)
    assert max(map(len, seen)) <= 200


def test_a_hotspot_is_seen_only_in_its_own_panorama(player):
    hall = """
    waypoints:
      a: {panorama: p.png, links: b, hotspots: {one: {yaw: 9, shape: box, parts: {lid: {shape: box}}}}}
      b: {panorama: p.png, hotspots: {two: {yaw: 9, shape: box}}}
    """
    visitor = player(hall, files={"p.png": PICTURE})
    shown = lambda: sorted(name for name, state in visitor.objects.items() if state["visible"])  # noqa: E731
    assert shown() == ["hall/one", "hall/one_lid"]
    visitor.press("waypoint", "hall/b")
    assert shown() == ["hall/two"]


def test_the_first_scene_is_described_behind_the_title(load):
    world = World(load(game=f"{PLAIN_GAME}title_screen: true"), paced=True)
    changes = Presenter(world, Settings(), Device()).start().changes()
    assert (changes["panels"]["menu"]["look"], changes["move"]) == ("title", None)
    assert changes["surroundings"]["waypoint"] == "hall/a"


def test_leaving_a_headset_offers_no_full_screen_where_there_was_none(player):
    it = player()
    it.send("headset", True)
    it.send("headset", False)
    it.send("shortcut", "menu")
    it.buttons("settings")
    assert any("Snap" in label or "turn" in label for label in it.labels)
    assert not any("Full screen" in label for label in it.labels)
