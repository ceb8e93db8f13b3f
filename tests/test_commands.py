import os
import re
import subprocess
import sys

import pytest

from tests.games import DEMOS, GAME, hall_with, python, waypoints, write_game

PLUGIN = """
from pathlib import Path
from waypoints import INT, Arguments, Call, Formula

Path(__file__).with_name("ran").touch()

class Count(Arguments):
    shorthand = "by"
    by: Formula

class Counted(Call):
    def result_type(self):
        return INT

def register(extensions):
    @extensions.actions.add("count", Count)
    def count(run, arguments):
        run.store.set("tally:total", (run.store.get("tally:total") or 0) + 6 // arguments.by(run))

    extensions.functions.add("counted", Counted)(lambda run, _: run.store.get("tally:total") or 0)
"""


@pytest.fixture
def plugged(folder):
    machine = "m: {states: {s: {on: {bell.clicked: {do: {count: n + 1}}}, when: {counted() > 10: t}}, t: }}"
    files = {
        "tally.py": PLUGIN,
        "playthroughs/p.yaml": "steps: [click: bell, click: bell, expect: {states: {m: t}}]",
    }
    return write_game(folder, hall_with(machine), GAME + "plugins: tally.py", files)


def test_new_makes_a_game_that_checks_cleanly_and_passes(folder):
    assert waypoints("new", folder).returncode == 0
    assert (
        "Hôtel des rêves is valid: 1 scene, 3 waypoints, 2 machines, 1 playthrough, 0 warnings"
        in waypoints("check", cwd=folder).stdout
    )
    assert waypoints("test", folder / "game.yaml", "escape").stdout.endswith("1 passed, 0 failed\n")


def test_new_never_overwrites(folder):
    before = (write_game(folder) / "game.yaml").read_bytes()
    assert waypoints("new", folder).returncode == 2
    assert (folder / "game.yaml").read_bytes() == before


def test_the_demo_passes_without_panda3d_or_the_prover_being_imported():
    program = """
import sys
from waypoints.cli.main import app
app(["check", "hotel"], standalone_mode=False)
app(["test", "hotel"], standalone_mode=False)
print("panda3d" in sys.modules or "oxidd" in sys.modules)
"""
    assert python("-c", program).stdout.splitlines()[-2:] == ["3 passed, 0 failed", "False"]


@pytest.mark.parametrize("demo", DEMOS)
def test_each_demo_is_clean_and_passes(demo):
    assert waypoints("check", demo).stdout.endswith(" 0 warnings.\n")
    assert waypoints("test", demo).returncode == 0


def test_exit_codes(folder):
    write_game(
        folder, files={"playthroughs/bad.yaml": "steps: [go: c]", "playthroughs/good.yaml": "steps: [go: b]"}
    )
    checked, tested = waypoints("check", folder), waypoints("test", folder)
    assert (checked.returncode, "warning: Nobody sends" in checked.stdout) == (0, True)
    assert (tested.returncode, tested.stdout.splitlines()[-1]) == (1, "1 passed, 1 failed")
    assert waypoints("test", folder, folder / "playthroughs" / "good.yaml").returncode == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["check", "hotle"], "Did you mean 'hotel'?"),
        (["check"], "has no game.yaml"),
        (["test", "hotel", "deliver_letter"], "Did you mean 'deliver_the_letter'?"),
        (["play", "--fade", "2"], "needs a unit"),
        (["chek"], "No such command"),
    ],
)
def test_an_invalid_call_exits_with_2(tmp_path, arguments, message):
    result = waypoints(*arguments, cwd=tmp_path)
    assert (result.returncode, message in result.stdout) == (2, True), result.stdout


def test_check_warns_of_playthrough_slips(folder):
    script = "steps: [refuse: {choose: Leaev}, screenshot: a, screenshot: A]"
    hall = hall_with("m: {states: {s: {choices: {Leave: s}}}}")
    output = waypoints("check", write_game(folder, hall, files={"playthroughs/p.yaml": script})).stdout
    assert "No machine has this choice. Did you mean 'Leave'?" in output
    assert "replaces its namesake" in output


def test_the_terminal_does_not_give_a_sequence_away(folder):
    hall = hall_with("m: {use: sequence, with: {order: [lever, bell]}}").replace(
        ", enables: [bell, lever]", ""
    )
    assert "2. Try Bell\n  3. Try Lever" in waypoints("play", write_game(folder, hall), "--text").stdout


def test_with_many_items_the_terminal_asks_for_the_item_and_then_the_thing(folder):
    items = [f"gem_{n}" for n in range(15)]
    hall = hall_with(
        f"m: {{states: {{s: {{do: {{give: {items}}}, on: {{lever.used(gem_1): {{do: {{end: won}}}}}}}}}}}}"
    )
    game = f"start: hall/a\nendings: {{won: }}\nitems: {{{': , '.join(items)}: }}"
    listed = waypoints("play", write_game(folder, hall, game), "--text", input="q\n").stdout
    assert listed.count(". Use ") == 15
    number = re.search(r"(\d+). Use Gem 1 on", listed)[1]
    played = waypoints("play", folder, "--text", input=f"{number}\n2\n").stdout
    assert "2. Use Gem 1 on Lever" in played
    assert played.endswith("The end\n")


def test_a_game_with_no_playthroughs_does_not_pass(folder):
    assert waypoints("test", write_game(folder)).returncode == 2


def test_with_no_display_play_says_so_and_uses_the_terminal():
    if sys.platform != "linux":
        pytest.skip("only on Linux can the display be taken away")
    result = waypoints("play", input="q\n")
    assert result.returncode == 0
    assert result.stdout.startswith("There is no display")
    assert "1. Go to Lounge" in result.stdout


def test_a_game_can_be_won_in_the_terminal(folder):
    waypoints("new", folder)
    # To the table, take the key, back to the middle, to the door, use the key, wait.
    result = waypoints("play", folder, "--text", input="\n".join(["x", "2", "2", "1", "1", "3", "2"]))
    assert result.stdout.count("Type a number") == 2
    assert "You carry: Small key" in result.stdout
    assert result.stdout.endswith("You step out into the sunshine.\nThe end\n"), result.stdout


def test_a_wait_in_the_terminal_ends_when_a_countdown_moves_on(folder):
    machine = """
        clock:
          states:
            ticking:
              do: {hud: "{5 - n} minutes left"}
              after: {1 min: [{if: n == 4, do: {end: lost}}, {do: {set: n += 1}, to: ticking}]}
    """
    output = waypoints("play", write_game(folder, hall_with(machine)), "--text", input="4\n").stdout
    assert ("4 minutes left" in output, "3 minutes left" in output, "Game over" in output) == (
        True,
        False,
        False,
    )


def test_the_terminal_shows_notes_signs_and_live_lines(folder):
    machine = "m: {states: {s: {do: [give: key, hud: 'n is {n}', read: {title: Memo, text: Hello}]}}}"
    hall = hall_with(machine).replace("bell: {", "bell: {text: 'rung {n}', ")
    game = GAME.replace("key: ,", "key: {text: It is bent.},")
    output = waypoints("play", write_game(folder, hall, game), "--text", input="4\n6\n").stdout
    for line in ("  | Memo\n  | Hello", "n is 0", "Try Bell [rung 0]", "Nothing happens.", "It is bent."):
        assert line in output


def test_the_terminal_reports_an_error_and_plays_on(folder):
    machine = (
        "m: {states: {s: {on: {bell.clicked: {do: {set: n = 1 // n}}}, after: {1h: {do: {end: lost}}}}}}"
    )
    output = waypoints("play", write_game(folder, hall_with(machine)), "--text", input="2\n4\n").stdout
    assert "this divides by zero" in output
    assert output.endswith("Game over\n")


def test_an_authors_text_sends_no_escape_codes_or_markup(folder):
    write_game(folder, hall_with(r'm: {states: {s: {do: {say: "\e]0;x\a [bold]hi[/bold]"}}}}'))
    output = waypoints("play", folder, "--text").stdout
    assert "\ufffd]0;x\ufffd [bold]hi[/bold]" in output


def test_plugins_run_only_when_trusted(plugged, tmp_path):
    for command in ("check", "test", "play"):
        result = waypoints(command, plugged, input="y\n", XDG_CONFIG_HOME=str(tmp_path))
        assert (result.returncode, "--trust" in result.stdout) == (2, True)
    assert not (plugged / "ran").exists()
    assert waypoints("test", plugged, "--trust").returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="needs a pseudo-terminal and XDG_CONFIG_HOME")
def test_trust_is_asked_for_once_and_remembered(plugged, tmp_path):
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"y\n")
    environment = {**os.environ, "XDG_CONFIG_HOME": str(tmp_path)}
    command = [sys.executable, "-m", "waypoints", "check", plugged]
    asked = subprocess.run(
        command, stdin=terminal, env=environment, capture_output=True, check=True, timeout=60
    )
    os.close(keyboard)
    os.close(terminal)
    assert b"Trust this folder" in asked.stdout
    assert waypoints("test", plugged, XDG_CONFIG_HOME=str(tmp_path)).returncode == 0


@pytest.mark.parametrize(
    ("old", "new", "code", "message"),
    [
        ("class Count(", "class Count((", 2, "This plug-in failed with SyntaxError"),
        (
            '"count", Count',
            '"say", Count',
            2,
            "tally.py:15:1: This plug-in failed with ValueError: the action 'say' is already",
        ),
        ("def register", "def setup", 2, "needs a function 'register(extensions)'"),
        ("6 //", "nothing //", 1, "hall.yaml:2:45: this failed with NameError"),
    ],
)
def test_a_broken_plugin_gets_a_message(plugged, old, new, code, message):
    (plugged / "tally.py").write_text(PLUGIN.lstrip().replace(old, new))
    result = waypoints("test", plugged, "--trust")
    assert (result.returncode, message in result.stdout) == (code, True), result.stdout


@pytest.mark.parametrize("module", ["fsm.py", "blackboard.py", "fsm/__init__.py"])
def test_a_users_module_that_hides_one_of_ours_is_named(tmp_path, module):
    write_game(tmp_path, None, None, {module: "print('theirs ran')"})
    message = f"{tmp_path / module} hides the package"
    result = waypoints("check", "hotel", cwd=tmp_path)
    assert (result.returncode, result.stdout.startswith(message)) == (2, True)
    program = "try: from waypoints import World\nexcept ImportError as error: print(error)"
    assert python("-c", program, cwd=tmp_path).stdout.startswith(message)


def test_dir_lists_the_public_names_and_all_of_them_can_be_imported():
    program = "import waypoints; print(*(name for name in dir(waypoints) if getattr(waypoints, name)))"
    assert {"attach", "prove", "load_game", "World", "Slot", "Verb"} <= set(
        python("-c", program).stdout.split()
    )


def test_a_plugin_keeps_an_action_whose_name_has_since_been_built_in(plugged):
    for file in (plugged / "tally.py", plugged / "scenes" / "hall.yaml"):
        file.write_text(file.read_text().replace('"count"', '"music"').replace("count:", "music:"))
    assert waypoints("test", plugged, "--trust").returncode == 0
