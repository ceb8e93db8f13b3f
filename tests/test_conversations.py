"""Speakers, conversations and voice clips, as the engine runs them."""

import csv

import pytest

from tests.games import GAME, PLACES, said, waypoints, write_game
from tests.media import tone
from waypoints import LoadError, Refused, World, load_game
from waypoints.features.speech.lines import line_name
from waypoints.saves import capture, resume

CAST = GAME + "speakers: {ada: {name: Ada Crane, color: red, at: hall/bell}, you: }\n"

TALK = """
conversations:
  chat:
    with: bell
    script:
      - ada: Good evening.
      - topics:
          Who are you?:
            - ada: The maid.
            - options:
                Be kind: [set: n += 1, ada: Thank you.]
                Be rude: {ada: Well!}
            - unlock_topic: past
          And before that?:
            topic: past
            do:
              - {ada: A sailor., if: n > 0, else: {ada: Nothing.}}
          About this key: {if: "has('key')", on: bell.used(key), ada: Not mine.}
          The time?: {sticky: true, ada: Late.}
          Goodbye.: [ada: Mind the step., leave]
triggers:
  after: {on: chat.finished, do: {set: power = true}}
"""
HALL = TALK + PLACES.replace("[bell, lever]", "lever")


def listen(world):
    """Lets the lines run, and returns them."""
    while timer := world.board.clock.next():
        world.advance(timer.due - world.now)
    return said(world)


def choose(world, text):
    world.choose(text)
    return listen(world)


def test_a_conversation_holds_the_player_and_runs_as_its_script_reads(play):
    world = play(HALL, CAST)
    world.click("bell")
    assert (world.shown, world.choices) == ([], [])
    assert listen(world) == ["Good evening."]
    assert world.choices == ["Who are you?", "The time?", "Goodbye."]
    assert choose(world, "Who are you?") == ["The maid."]
    assert choose(world, "Be kind") == ["Thank you."]
    assert world.choices == ["And before that?", "The time?", "Goodbye."]
    assert choose(world, "And before that?") == ["A sailor."]
    assert choose(world, "The time?") + choose(world, "The time?") == ["Late.", "Late."]
    assert not world.evaluate("power")
    assert choose(world, "Goodbye.") == ["Mind the step."]
    assert (world.shown, world.evaluate("power")) == (["hall/b"], True)
    world.click("bell")
    listen(world)
    assert world.choices == ["The time?", "Goodbye."]


def test_nothing_else_can_be_clicked_meanwhile(play):
    world = play(HALL, CAST)
    world.click("bell")
    assert world.interactables == []
    with pytest.raises(Refused, match="the state 'talking' of machine 'hall/chat' locks objects"):
        world.click("lever")


def test_an_event_starts_it_at_an_option(play):
    world = play(HALL, CAST)
    world.perform("give: key")
    world.use("key", "bell")
    assert listen(world) == ["Not mine."]
    assert world.choices == ["Who are you?", "The time?", "Goodbye."]


def test_an_option_that_is_broken_off_is_offered_again(play):
    world = play(HALL, CAST)
    world.perform("talk: chat")
    listen(world)
    choose(world, "Who are you?")
    world.perform("cancel: chat")
    assert (world.shown, world.evaluate("power")) == (["hall/b"], False)
    world.click("bell")
    listen(world)
    assert "Who are you?" in world.choices


def script(steps, keys="with: bell"):
    return f"conversations:\n  chat: {{{keys}, script: {steps}}}\n" + PLACES.replace("[bell, lever]", "lever")


def test_the_script_goes_on_when_no_option_is_left(play):
    world = play(script("[topics: {One: {say: First}, Two: {if: power, say: Second}}, say: After]"), CAST)
    world.click("bell")
    assert choose(world, "One") == ["First", "After"]


def test_options_goto_and_leave_can_stand_under_an_if(play):
    steps = """[
        {if: n == 0, do: [options: {Again: [set: n += 1, goto: start]}], else: [say: Enough, set: n += 1]},
        {leave: , if: n == 2}, say: Never]"""
    world = play(script(steps), CAST)
    world.click("bell")
    assert choose(world, "Again") == ["Enough"]
    assert world.evaluate("state('chat')") == "idle"


def test_if_and_once_decide_whether_it_can_be_started(play):
    world = play(script("[say: Hello]", "with: bell, if: power, once: true"), CAST)
    seen = []
    for action in ("set: power = true", "set: power = false", "set: power = true", "talk: chat"):
        world.perform(action)
        listen(world)
        seen.append("hall/bell" in world.interactables)
    assert seen == [True, False, True, False]


def test_a_save_in_mid_line_goes_on_in_a_script_whose_words_and_options_were_edited(play, load):
    world = play(HALL, CAST)
    world.click("bell")
    listen(world)
    world.choose("Who are you?")
    world.advance(500)
    edited = HALL.replace("The maid.", "The housekeeper.").replace(
        "- topics:", "- topics:\n          New?: []"
    )
    world = resume(World(load(edited, CAST)), capture(world))
    assert world.choices == []
    world.advance(3000)
    assert world.choices == ["Be kind", "Be rude"]


HELLO = line_name("ada", "Good evening.")
GERMAN = 'msgid "Good evening."\nmsgstr "Einen wunderschönen guten Abend wünsche ich."\n'


def time_to_choices(folder, language=""):
    world = World(load_game(folder, language=language)).start()
    world.click("bell")
    return world.board.clock.next().due


def test_a_line_takes_as_long_as_its_clip_or_its_words_in_the_source_language(folder):
    write_game(folder, HALL, CAST, {"locale/de.po": GERMAN})
    assert time_to_choices(folder) == time_to_choices(folder, "de") == 2000 + 60 * len("Good evening.")
    clips = {f"voices/{HELLO}.wav": tone(seconds=1), f"voices/de/{HELLO}.wav": tone(seconds=4)}
    write_game(folder, HALL, CAST, clips)
    assert time_to_choices(folder) == time_to_choices(folder, "de") == 1300


def test_a_clips_name_survives_punctuation_but_not_other_words():
    assert line_name("Ada", "Good  evening...") == HELLO
    assert HELLO.startswith("ada_good_evening_")
    assert len({HELLO, line_name("ada", "Good evening?"), line_name("you", "Good evening.")}) == 3


def test_a_clip_that_no_line_has_is_warned_of(load):
    game = load(HALL.replace("evening.", "evening, sir."), CAST, {f"voices/{HELLO}.wav": tone()})
    [warning] = [problem for problem in game.warnings if "voice clip" in problem.message]
    assert f"rename it to {line_name('ada', 'Good evening, sir.')}" in warning.message


def test_the_recording_script_lists_each_line_with_its_clip(folder, tmp_path):
    files = {"locale/de.po": GERMAN, f"voices/de/{HELLO}.wav": tone()}
    write_game(folder, HALL.replace("Late.", "=1+1"), CAST, files)
    output = tmp_path / "de.csv"
    for _ in range(2):
        assert (
            "8 of 9 lines are still to record"
            in waypoints("script", folder, output, "--language", "de").stdout
        )
    rows = list(csv.DictReader(output.read_text("utf-8-sig").splitlines()))
    assert list(rows[0].values()) == [
        *(f"voices/de/{HELLO}", "Ada Crane", "Einen wunderschönen guten Abend wünsche ich.", "Good evening."),
        *(f"{HELLO}.wav", "hall/chat", "scenes/hall.yaml:5"),
    ]
    assert "'=1+1" in [row["Line"] for row in rows]
    output.write_text("My own notes")
    assert "was not replaced" in waypoints("script", folder, output).stdout
    assert "no speaker called 'adda'" in waypoints("script", folder, "--speaker", "adda").stdout
    assert "no translation 'fr'" in waypoints("script", folder, "--language", "fr").stdout


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ("[adda: Hello]", "There is no action called 'adda'. Did you mean 'ada'?"),
        ("[topcs: {A: leave}]", "There is no step called 'topcs'. Did you mean 'topics'?"),
        ("[options: ]", "'options' needs lines of the form"),
        ("[options: {A: {goto: b}}]", "This conversation has no option named 'b'."),
        ("[options: {A: {name: x}, B: {name: x}}]", "uses the name 'x' already"),
        ("[options: {A: {once: true, sticky: true}}]", "cannot be both 'once' and 'sticky'"),
        ("[options: {A: {if: powr}}]", "Did you mean 'power'?"),
        ("[leave: Goodbye]", "'leave' takes no value."),
        ("[if: {condition: power, do: leave, then: x}]", "An 'if' has a condition"),
        ("[unlock_topic: x]", "There is no topic called 'x'."),
        ("[ada: {text: A, voice: v}, ada: {text: B, voice: v}]", "has this 'voice' too"),
        ("[ada: {n}]", 'ada: "{n}"'),
    ],
)
def test_a_mistake_in_a_script_is_explained_once(load, steps, message):
    with pytest.raises(LoadError) as caught:
        load(script(steps), CAST)
    assert [message in problem.message for problem in caught.value.problems if not problem.is_warning] == [
        True
    ]


@pytest.mark.parametrize(
    ("hall", "game", "files", "message"),
    [
        (PLACES, GAME + "speakers: {wait: }", {}, "'wait' already has a meaning in a list of actions."),
        (
            HALL + "machines: {chat: {states: {s: }}}",
            CAST,
            {},
            "already has a machine, conversation or cutscene",
        ),
        (HALL, CAST, {f"voices/{HELLO}.wav": b"RIFF"}, "is damaged"),
    ],
)
def test_a_mistake_around_a_conversation_is_explained(load, hall, game, files, message):
    with pytest.raises(LoadError, match=message):
        load(hall, game, files)


def test_what_can_never_be_heard_is_warned_of(load):
    game = load(script("[options: {A: {topic: t}}, leave, say: Late]", "once: true"), CAST)
    messages = " ".join(problem.message for problem in game.warnings)
    assert "Nothing starts the conversation 'chat'." in messages
    assert "No 'unlock_topic' names the topic 't'." in messages
    assert "This is never reached: it follows 'leave'." in messages
