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
        ("[adda: Hello]", "There is no speaker or action called 'adda'. Did you mean 'ada'?"),
        ("[Ada (angry): Out.]", "Did you mean 'ada'?"),
        ("[bob: Hi.]", "Add 'bob' under 'speakers' in game.yaml. Choose from: ada, you."),
        ("[She turns away.]", "A line needs a speaker, or 'say', before it"),
        ("[end]", "Write 'leave' to end the conversation"),
        ("[pause: 2s]", "For a silence, write 'wait: 2s'."),
        ("[choices: {A: leave}]", "Did you mean 'options'?"),
        ("[{options: , A: leave}]", "Each option must be indented further than the word 'options'"),
        ("[random: [[leave], []]]", "cannot stand inside 'random'"),
        ("[else: {say: Hi}]", "remove the '-' before it"),
        ("[sound: bang]", "Did you mean 'play'?"),
        ("[cutscene: film]", "There is no cutscene called 'film'."),
        ("[topcs: {A: leave}]", "There is no step called 'topcs'. Did you mean 'topics'?"),
        ("[options: ]", "'options' needs at least one"),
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


@pytest.mark.parametrize(
    ("hall", "message"),
    [
        (script("[options: {A: [if: power, ada: Secret]}]"), "This 'if' guards nothing."),
        (
            TALK.replace("Good evening.", "Again.\n          - leave") + PLACES,
            "read as more of the text above",
        ),
        (script("[say: {who: adda, text: Hi}]"), "'adda' is not under 'speakers'. Did you mean 'ada'?"),
        (script("[ada: Hi]}\n  other: {with: bell, script: [ada: Ho]"), "starts both this and 'hall/chat'"),
        (
            "cutscenes: {f: {on: ping, timeline: {0s: [ada: A, ada: B]}}}" + PLACES,
            "said at once with the line",
        ),
    ],
)
def test_a_script_that_would_not_tell_the_story_that_it_seems_to_is_warned_of(load, hall, message):
    assert message in " ".join(problem.message for problem in load(hall, CAST).warnings)


def test_a_sound_script_gets_no_warning_about_its_generated_states(load):
    game = load(script("[topics: {A: [{if: power, do: leave}, ada: Hi], B: {sticky: true}}]"), CAST)
    assert [problem for problem in game.warnings if "hall.yaml" in str(problem.place)] == []


@pytest.mark.parametrize("step", ["cutscene: film", "talk: aside"])
def test_a_script_waits_for_a_cutscene_or_another_conversation_if_that_runs(play, step):
    hall = script(f"[ada: Watch., {step}, {step}, ada: Well?]").replace(
        "\nobjects", "  aside: {once: true, script: [wait: 5s, say: Dark]}\nobjects"
    )
    world = play(hall + "cutscenes: {film: {once: true, timeline: {5s: {say: Dark}}}}", CAST)
    world.click("bell")
    world.advance(4000)
    assert said(world) == ["Watch."]
    loaded = resume(World(world.game), capture(world))
    assert listen(world) == ["Dark", "Well?"]
    loaded.advance(world.now - loaded.now)
    assert loaded.snapshot() == world.snapshot()


def test_options_that_start_alike_keep_their_flags_when_they_are_reordered(play, load):
    bell, ferry = (f"What do you know about the {thing}?" for thing in ("bell", "ferry"))
    world = play(script(f"[topics: {{'{bell}': [], '{ferry}': []}}]"), CAST)
    world.click("bell")
    world.choose(bell)
    reordered = load(script(f"[topics: {{'{ferry}': [], '{bell}': []}}]"), CAST)
    assert resume(World(reordered), capture(world)).choices == [ferry]


def test_an_event_does_not_bring_back_a_once_only_option(play):
    world = play(script("[options: {Gift: {once: true, on: ping, set: n += 1}}]"), CAST)
    for _ in range(2):
        world.send("ping")
    assert world.evaluate("n") == 1


def test_a_playthroughs_input_waits_for_the_lines_but_a_refusal_does_not(folder):
    steps = "[click: bell, refuse: {choose: Goodbye.}, choose: Goodbye., refuse: {go: b}, go: b]"
    write_game(folder, HALL, CAST, {"playthroughs/p.yaml": steps})
    assert "1 passed" in waypoints("test", folder).stdout


def test_the_terminal_does_not_take_the_last_line_of_one_visit_for_the_question_of_the_next(folder):
    write_game(folder, script("[topics: {Bye: [ada: Right., leave]}]"), CAST)
    assert waypoints("play", folder, "--text", input="2\n1\n2\nq\n").stdout.count("Right.") == 1


def test_a_translator_is_told_who_says_a_line(folder):
    waypoints("translate", write_game(folder, HALL, CAST), "fr")
    assert "#. Said by ada\n" in (folder / "locale" / "fr.po").read_text("utf-8")
