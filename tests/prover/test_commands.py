"""`prove`, hints, the puzzle chart, the monkey and `new --generate`, as a designer meets them."""

import re
import signal
import subprocess
import sys

import pytest

from tests.games import DEMOS, waypoints, write_game
from tests.prover.halls import game, grid, hall, on_bell
from tests.prover.hint_follower import HintFollower
from tests.prover.test_timers import COUNTDOWN, SLOW_LOCK, timed_door
from tests.prover.test_verdicts import KEY_AND_WELL
from waypoints import Budget, World, capture, load_game, prove, write_save
from waypoints.prover.hints import Hints
from waypoints.prover.queries import chart_puzzles, play_to

SAFE = hall(on_bell("give: key"), way_out="has('key')")
OWN_ENDING = "k: {states: {s: {choices: {Pay: {if: has('coin'), do: {end: lost}}}}}}"
TRAP = hall(KEY_AND_WELL, way_out="has('key')")


def test_a_refutation_comes_with_playthroughs_that_go_when_it_is_mended(folder):
    out = write_game(folder, TRAP) / "playthroughs"
    result = waypoints("prove", folder, "--out", out)
    assert result.returncode == 1
    assert "The way there:\n    click hall/bell\n    use key on hall/lever\n" in result.stdout
    assert (out / "stuck.yaml").read_text().endswith("  - expect: {stuck: false}\n")
    tested = waypoints("test", folder).stdout
    assert ("1 passed, 1 failed" in tested, "The player is stuck at hall/a." in tested) == (True, True)
    write_game(folder, TRAP.replace("take: key", "say: It floats."))
    assert "2 passed" in waypoints("test", folder).stdout
    result = waypoints("prove", folder, "--out", out)
    assert (result.returncode, [file.name for file in out.iterdir()]) == (0, ["win.yaml"])
    assert "reach an ending, at any speed" in result.stdout
    assert f"Removed {out / 'stuck.yaml'}" in result.stdout


@pytest.mark.parametrize("command", [["prove"], ["test", "--monkey"]])
@pytest.mark.parametrize("out", ["scenes", "game.yaml"])
def test_playthroughs_are_not_put_where_they_would_break_the_game(folder, command, out):
    result = waypoints(*command, write_game(folder, TRAP), "--out", folder / out)
    assert (result.returncode, "--out" in result.stdout) == (2, True)
    assert waypoints("check", folder).returncode == 0


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (hall(KEY_AND_WELL + f"    {COUNTDOWN}", way_out="has('key')"), []),
        (hall(on_bell("give: coin") + "\n" + OWN_ENDING, way_out="not has('coin')"), ["--winnable"]),
        (timed_door(), ["--unhurried"]),
        (timed_door(), ["--pace", "3s"]),
    ],
    ids=["a countdown", "winnable", "unhurried", "a slow pace"],
)
def test_stuck_yaml_fails_for_whatever_question_was_asked(folder, text, options):
    out = write_game(folder, text) / "playthroughs"
    assert waypoints("prove", folder, "--out", out, *options).returncode == 1
    assert "The player is stuck" in waypoints("test", folder, "stuck").stdout
    waypoints("prove", folder, "--out", out, "--any-ending")
    assert (out / "stuck.yaml").exists()


def test_a_playthrough_can_ask_whether_it_is_stuck_at_any_point(folder):
    steps = """
        - click: bell
        - wait: 59 min
        - expect: {stuck: false}
        - save: late
        - use: {item: key, on: lever}
        - expect: {stuck: true}
        - load: late
        - expect: {stuck: false}
        - expect: {stuck: true}
    """
    write_game(
        folder,
        hall(KEY_AND_WELL + f"    {COUNTDOWN}", way_out="has('key')"),
        files={"playthroughs/p.yaml": steps},
    )
    assert "p.yaml:9:3: Expected the player to be stuck" in waypoints("test", folder).stdout


def test_a_state_that_only_an_old_save_can_be_in_is_judged_too(folder, play):
    world = play(SAFE)
    world.perform("[give: coin, unlink: {from: a, to: b}]")
    write_save(folder / "old.json", capture(world))
    write_game(folder, SAFE, files={"playthroughs/p.yaml": "[load: old, expect: {stuck: true}]"})
    assert "1 passed" in waypoints("test", folder, "--saves", folder).stdout


@pytest.mark.parametrize("options", [[], ["--time", "0ms"]], ids=["a broken game", "no time"])
def test_a_walkthrough_stays_unless_a_new_one_replaces_it(folder, options):
    out = write_game(folder, SAFE) / "playthroughs"
    waypoints("prove", folder, "--out", out)
    before = (out / "win.yaml").read_text()
    write_game(folder, SAFE.replace("give: key", "give: coin"))
    assert waypoints("prove", folder, "--out", out, *options).returncode in (1, 3)
    assert (out / "win.yaml").read_text() == before
    assert waypoints("test", folder, "win").returncode == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this limit")
@pytest.mark.parametrize(("kilobytes", "status"), [(6_000_000, 0), (330_000, 3)])
def test_a_limit_on_address_space_gives_a_verdict_and_no_abort(folder, kilobytes, status):
    turn = "dN: {on: {self.clicked: {set: dN = (dN + 1) % 10}}}"
    dials = "\n".join(turn.replace("N", str(n)) for n in range(4))
    text = hall(objects=dials, enables="'d?'", way_out="d0 == 7 and d1 == 0 and d2 == 3 and d3 == 6")
    write_game(folder, text, game("d0: 0, d1: 0, d2: 0, d3: 0"))
    limited = ["sh", "-c", f'ulimit -v {kilobytes}; exec "$@"', "sh", sys.executable, "-m", "waypoints"]
    result = subprocess.run([*limited, "prove", folder], capture_output=True, text=True, check=False)
    assert (result.returncode, result.stderr) == (status, "")
    assert ("than this system allows" in result.stdout) == bool(status)


@pytest.mark.parametrize("demo", DEMOS)
def test_following_the_hints_finishes_every_demo(demo):
    command = [sys.executable, "-u", "-m", "waypoints", "play", demo, "--text"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:
        assert "The end" in HintFollower(game, load_game(demo)).play().splitlines()


def test_it_never_replaces_a_playthrough_that_an_author_wrote(folder):
    own = {f"playthroughs/{name}.yaml": "steps: [go: b]" for name in ("win", "stuck")}
    write_game(folder, SAFE, files=own)
    assert "a file of your own" in waypoints("prove", folder, "--out", folder / "playthroughs").stdout
    assert [(folder / name).read_text() for name in own] == list(own.values())


def test_a_failure_replays_with_the_dice_of_the_scenery_too(folder):
    drip = "drip: {states: {s: {do: {random: [[say: A], [say: B]]}, on: {bell.clicked: s}}}}\n"
    write_game(folder, hall(drip + on_bell("random: [[], [set: n = 1 // n]]")))
    assert waypoints("prove", folder, "--out", folder / "out").returncode == 1
    assert "rolls: [0, 0, 1]" in (folder / "out" / "stuck.yaml").read_text()
    assert "divides by zero" in waypoints("test", folder, folder / "out" / "stuck.yaml").stdout


def test_a_countdown_of_a_timer_and_a_trigger_can_be_left_out(folder):
    countdown = """
    with: hall
    objects: {clock: {kind: timer, every: 1 min, running: true}}
    triggers:
      too_late: {on: clock.ticked, do: [wait: 1s, end: lost]}
      alarm: {on: hall/lever.clicked, once: true, do: {run_trigger: too_late}}
    """
    write_game(folder, hall(SLOW_LOCK, way_out="power"), yard=countdown)
    result = waypoints("prove", folder)
    assert (result.returncode, "add --winnable" in result.stdout) == (0, True)
    assert waypoints("prove", folder, "--winnable").returncode == 1

    world = World(load_game(folder)).start()
    world.advance(60_500)  # The trigger is in the middle of its list.
    write_save(folder / "late.json", capture(world))
    for origin in ([], ["--from", folder / "late.json"]):
        result = waypoints("prove", folder, "--winnable", "--without", "too_late", *origin)
        assert (result.returncode, "Proved, leaving out yard/too_late" in result.stdout) == (0, True)
        assert "never fired" not in result.stdout
    assert "'clock' is an object" in waypoints("prove", folder, "--without", "clock").stdout


def test_without_is_named_in_the_verdict(folder):
    write_game(folder, hall(COUNTDOWN + SLOW_LOCK, way_out="power"))
    assert waypoints("prove", folder, "--winnable").returncode == 1
    result = waypoints("prove", folder, "--winnable", "--without", "Bomb")
    assert (result.returncode, "Proved, leaving out hall/bomb: " in result.stdout) == (0, True)
    result = waypoints("prove", folder, "--without", "hall/bom")
    assert (result.returncode, "hall/bomb" in result.stdout) == (2, True)


def test_undecided_exits_3(folder):
    result = waypoints("prove", write_game(folder, SAFE), "--time", "0ms")
    assert (result.returncode, result.stdout.startswith("Undecided.")) == (3, True)


def test_too_little_memory_is_undecided(folder):
    # Which cells of a grid have been walked, when it matters, is past what a diagram can hold.
    cells = [(x, y) for x in range(12) for y in range(12)]
    walked = ", ".join(f"visited('w{x}_{y}')" for x, y in cells)
    trigger = f"triggers: {{all: {{on: move.end, if: [{walked}], do: {{end: won}}}}}}"
    write_game(folder, f"{trigger}\n{grid(12)}")
    result = waypoints("prove", folder, "--memory", "50", "--time", "4 min")
    assert (result.returncode, "--memory" in result.stdout) == (3, True)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_stops_it_cleanly(folder):
    plugin = """
        import time
        USES_ONLY_THE_STORE = True
        def register(extensions):
            extensions.actions.add("dawdle")(lambda *_: print("searching", flush=True) or time.sleep(100))
    """
    write_game(folder, hall(on_bell("dawdle: {}")), game(rest="plugins: slow.py"), {"slow.py": plugin})
    command = [sys.executable, "-m", "waypoints", "prove", folder, "--trust"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        assert process.stdout.readline() == "searching\n"
        process.send_signal(signal.SIGINT)
        assert process.stdout.read().endswith("The search was stopped before it finished.\n")
    assert process.returncode == 3


def test_from_tells_whether_an_old_save_can_still_be_won_after_an_edit(folder, play):
    fuse = "fuse: {states: {s: {after: {5s: {do: {random: [[], [set: power = true]]}, to: s}}}}}\n"
    shelf = "shelf: {states: {full: {on: {bell.clicked: {do: {give: key}, to: empty}}}, empty: }}"
    text = hall(fuse + shelf, way_out="has('key') and power")
    world = play(text, game())
    world.click("bell")
    world.advance(6000)
    write_save(file := folder / "old.json", capture(world))
    result = waypoints("prove", folder, "--from", file, "--out", folder / "out")
    assert (result.returncode, "can be won from this save" in result.stdout) == (0, True)
    assert waypoints("test", folder, folder / "out" / "win.yaml", "--saves", folder / "out").returncode == 0
    write_game(folder, text.replace("key", "pass"), game().replace("key", "pass"))
    assert waypoints("prove", folder).returncode == 0
    result = waypoints("prove", folder, "--from", file)
    assert (result.returncode, "No winning ending can be reached from this save" in result.stdout) == (
        1,
        True,
    )
    assert waypoints("prove", folder, "--from", folder / "game.yaml").returncode == 2


def test_hints_name_the_next_step_and_where(play):
    lift = "m: {states: {s: {on: {lever.used(key): t}}, t: {do: [wait: 9s, set: power = true]}}}\n"
    world = play(hall(lift + on_bell("give: key").replace("m:", "k:"), way_out="power"))

    def asked():
        return Hints(world.game).ask(world.snapshot(), Budget(100)).text

    world.go("b")
    assert asked() == "Try Bell, at A"
    world.go("a")
    world.click("bell")
    assert asked() == "Use Key on Lever"
    world.use("key", "lever")
    assert asked() == "Wait 9 s"
    world.advance(9000)
    assert asked() == "Choose: Leave, at C"


def test_a_hint_sends_the_player_on_a_detour_that_is_needed(play):
    world = play(
        hall(
            "m: {states: {s: {on: {bell.clicked: {if: \"visited('c')\", do: {end: won}}}}}}", way_out="false"
        )
    )
    assert Hints(world.game).ask(world.snapshot(), Budget(100)).text == "Go to C"


def test_the_terminal_gives_hints_unless_the_game_says_no(folder):
    write_game(folder, TRAP)
    result = waypoints("play", folder, "--text", input="h\n2\n5\nh\n").stdout
    assert re.findall("> (Try Bell|The game can no longer be won)", result) == [
        "Try Bell",
        "The game can no longer be won",
    ]
    write_game(folder, TRAP, game(rest="hints: false"))
    assert "> Try Bell" not in waypoints("play", folder, "--text", input="h\n").stdout


def test_a_way_to_a_waypoint_leaves_the_game_winnable(load):
    drop = hall(on_bell("give: key"), way_out="has('key')").replace(
        "links: [b]", "links: {to: b, one_way: true}"
    )
    world = play_to(load(drop + "  d:"), "hall/b", Budget(100))
    assert (world.here, world.items) == ("hall/b", ["key"])
    assert play_to(world.game, "hall/d", Budget(100)) is None


def test_the_chart_says_what_must_come_before_what(tmp_path):
    found = chart_puzzles(load_game("hotel"), Budget(200))
    needs = {p.milestones[0].name: {found[n].milestones[0].name for n in p.needs} for p in found}
    assert needs["corridor/way_in"] == {"key", "corridor"}
    assert needs["line"] == {"magnet", "twine"}
    assert needs["delivered"] == {"letter", "stairs"}
    assert not needs["key"]
    waypoints("map", "hotel", tmp_path / "map.html", "--time", "4 min")
    assert ">get Magnet on a line<" in (tmp_path / "map.html").read_text("utf-8")
    waypoints("map", "hotel", tmp_path / "map.html", "--time", "0s")
    assert "There is no chart of the puzzles, because" in (tmp_path / "map.html").read_text("utf-8")


def test_alternatives_are_not_needs(load):
    machines = "m: {states: {s: {on: {bell.clicked: {do: {give: key}}, lever.clicked: {do: {give: coin}}}}}}"
    found = chart_puzzles(load(hall(machines, way_out="has('key') or has('coin')")), Budget(100))
    assert {puzzle.milestones[0].name: puzzle.needs for puzzle in found} == {"key": (), "coin": (), "won": ()}


def test_the_monkey_is_seeded_and_shortens_what_it_finds(folder):
    write_game(folder, hall(on_bell("set: n += 1", "set: n = n + 0 // (5 - n)"), way_out="false"))
    results = [
        waypoints("test", folder, "--monkey", "--seed", "3", "--out", folder / "out") for _ in range(2)
    ]
    assert (results[0].returncode, results[0].stdout) == (1, results[1].stdout)
    assert "The game fails: this divides by zero." in results[0].stdout
    assert re.findall("- (go|click)", (folder / "out" / "monkey.yaml").read_text()) == ["click"] * 5
    assert "divides by zero" in waypoints("test", folder, folder / "out" / "monkey.yaml").stdout


def test_the_monkey_finds_a_dead_end_and_otherwise_claims_no_proof(folder):
    write_game(folder, "waypoints: {a: {links: {to: b, one_way: true}}, b: }")
    assert "At hall/b, the player can do nothing more." in waypoints("test", folder, "--monkey").stdout
    result = waypoints("test", write_game(folder, SAFE), "--monkey", "--steps", "500", "--coverage")
    assert (result.returncode, "'won'" in result.stdout, "not a proof" in result.stdout) == (0, True, True)


def test_the_inputs_that_are_said_to_be_possible_are_those_that_are_shown():
    world = World(load_game("workshop")).start()
    found = {(verb, *names) for verb, names in world.possible_inputs()}
    assert found == {("go", name) for name in world.shown} | {("click", name) for name in world.interactables}


def test_a_generated_game_is_the_same_for_the_same_seed(tmp_path):
    for name, seed in (("one", 1), ("two", 1), ("other", 2)):
        assert waypoints("new", tmp_path / name, "--generate", "open", "--seed", seed).returncode == 0
    one, two, other = (
        (tmp_path / name / "scenes" / "maze.yaml").read_text() for name in ("one", "two", "other")
    )
    assert one == two != other
    assert "0 warnings" in waypoints("check", tmp_path / "one").stdout


def test_hints_and_walkthroughs_take_a_sure_way_before_a_shorter_gamble(play):
    wire = "{random: [[end: won], [set: power = true]]}"
    gamble = "m: {states: {s: {on: {bell.clicked: {to: t, do: " + wire + "}}}, t: }}"
    world = play(hall(gamble, way_out="not power"))
    assert Hints(world.game).ask(world.snapshot(), Budget(100)).text == "Choose: Leave, at C"
    assert prove(world.game).walkthroughs["won"].summary() == ["go hall/b", "go hall/c", "choose Leave"]


def test_in_the_terminal_wait_lasts_as_long_as_the_hint_said(folder):
    blink = """
        m:
          states:
            dark: {after: {700ms: lit}}
            lit: {after: {700ms: dark}, on: {bell.clicked: {do: {end: won}}}}
    """
    result = waypoints("play", write_game(folder, hall(blink, way_out="false")), "--text", input="h\n4\n2\n")
    assert "Wait 0.7 s" in result.stdout
    assert "The end" in result.stdout
