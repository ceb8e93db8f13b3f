from xml.etree import ElementTree

import pytest

from tests.games import GAME, hall_with, python, waypoints, write_game

HALL = hall_with("""
    m:
      states:
        s:
          on:
            bell.clicked:
              - {if: power, to: never}
              - {do: [say: "Who's there: {n}, [#1]?", give: key], to: t}
        t: {after: {2s: u}}
        u: {choices: {"No, <go> away: now": {do: {end: won}}}}
        never:
""")
OWN_TEST = """
def test_it(play_game):
    world = play_game()
    world.click("bell")
    assert world.items == ["key"]
    assert play_game("hotel", seed=1).here == "lobby/entrance"
"""
PLAYTHROUGHS = {
    "playthroughs/good.yaml": "[click: bell, go: b]",
    "playthroughs/bad.yaml": '[expect: {said: "<\\x01&>"}]',
}


@pytest.fixture
def game(folder):
    return write_game(folder, HALL, files=PLAYTHROUGHS)


def test_coverage_passes_over_the_transitions_of_a_built_in_template(folder):
    pad = "pad: {use: sequence, with: {order: [bell, lever]}, on: {ping: solved}}"
    write_game(folder, hall_with(pad), files={"playthroughs/p.yaml": "[click: bell]"})
    lines = waypoints("test", folder, "--coverage").stdout.splitlines()
    assert [line.partition("'hall/pad' ")[2] for line in lines if "'hall/pad'" in line] == [
        "was never in 'solved'.",
        "never took 'ping' to 'solved'.",
    ]


def test_coverage_lists_what_was_not_reached_with_its_line(game):
    output = waypoints("test", ".", "good", "--coverage", cwd=game).stdout.replace("\\", "/")
    assert output.splitlines()[1:-1] == [
        "game.yaml:3:16: The item 'coin' was never held.",
        "game.yaml:5:11: The ending 'won' was never reached.",
        "game.yaml:5:18: The ending 'lost' was never reached.",
        "scenes/hall.yaml:7:15: 'hall/m' never took 'bell.clicked' to 'never'.",
        "scenes/hall.yaml:9:19: 'hall/m' never took 'after 2s' to 'u'.",
        "scenes/hall.yaml:10:7: 'hall/m' was never in 'u'.",
        "scenes/hall.yaml:10:21: 'hall/m' never took 'No, <go> away: now'.",
        "scenes/hall.yaml:11:7: 'hall/m' was never in 'never'.",
        "scenes/hall.yaml:19:3: The waypoint 'hall/c' was never reached.",
        "Reached 2 of 3 waypoints, 2 of 4 states, 1 of 4 transitions, 1 of 2 items, 0 of 2 endings.",
    ]


def test_junit_has_each_playthrough_and_its_failure(game, tmp_path):
    assert waypoints("test", game, "--junit", tmp_path / "out" / "r.xml").returncode == 1
    suite = ElementTree.parse(tmp_path / "out" / "r.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("2", "1")
    assert [(case.get("name"), "&>" in case.findtext("failure", "")) for case in suite] == [
        ("bad", True),
        ("good", False),
    ]


@pytest.mark.parametrize("workers", ["0", "2"])
def test_pytest_collects_playthroughs_and_has_a_fixture(game, workers):
    (game / "test_it.py").write_text(OWN_TEST)
    output = python("-m", "pytest", "-n", workers, "--through-saves", cwd=game).stdout
    assert ("1 failed, 2 passed" in output, "bad.yaml:1:2: Expected to hear" in output) == (True, True), (
        output
    )


def test_what_is_played_is_recorded_with_expectations(game):
    file = game / "playthroughs" / "mine.yaml"
    waypoints("play", game, "--text", "--seed", 4, "--record", file, input="2\n6\n1\n")
    assert file.read_text("utf-8").splitlines() == [
        "seed: 4",
        "steps:",
        "  - expect: {at: a}",
        "  - click: bell",
        """  - expect: {items: [key], said: ["Who's there: 0, [#1]?"]}""",
        "  - wait: 2000ms",
        '  - choose: "No, <go> away: now"',
        "  - expect: {ending: won}",
    ]
    assert waypoints("test", game, "mine").returncode == 0
    write_game(game, HALL.replace(", give: key", ""), GAME)
    assert waypoints("test", game, "mine").returncode == 1
    assert "already exists" in waypoints("play", game, "--text", "--record", file, COLUMNS="400").stdout


def test_a_recording_ends_on_the_step_that_fails(folder):
    write_game(folder, hall_with("m: {states: {s: {after: {1s: {do: {set: n = 1 // n}}}}}}"))
    waypoints("play", folder, "--text", "--record", folder / "playthroughs" / "p.yaml", input="4\n")
    assert "divides by zero" in waypoints("test", folder).stdout
