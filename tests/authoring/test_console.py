from textwrap import dedent

import pytest

from tests.games import PLACES, hall_with, write_game
from waypoints import World, load_game, resume
from waypoints.tools.dev import inspector
from waypoints.tools.dev.console import Console, Pointing
from waypoints.tools.dev.debugger import Debugger

CLOCKWORK = hall_with("m: {states: {s: {after: {2s: t}}, t: {after: {3s: {do: {send: ping}}}}}}")


class Bench:
    def __init__(self, game):
        self.debugger = Debugger()
        self.console = Console(self.debugger, lambda save: resume(self.new_world(game), save))
        self.new_world(game).start()
        self.debugger.checkpoint_if_due(self.world)
        self.file = game.folder / "scenes" / "hall.yaml"

    def new_world(self, game):
        self.world = World(game)
        self.debugger.watch(self.world)
        self.console.attach(self.world)
        return self.world

    def __call__(self, line, spot=(1.234, 5, 0)):
        answer = self.console.run(line, Pointing(spot))
        self.debugger.checkpoint_if_due(self.world)
        return answer


@pytest.fixture
def bench(load):
    return lambda *args, **kwargs: Bench(load(*args, **kwargs))


@pytest.mark.parametrize(
    ("lines", "answer"),
    [
        (["give: key", "has('key')"], "true"),
        (["set: n = 4", "n * 2"], "8"),
        (["warp c", "at('c')"], "true"),
        (["why c"], "The waypoint hall/c is not shown: no link leads there from hall/a."),
        (["warp b", "why bell"], "The object hall/bell is not clickable: nothing enables it at hall/b."),
        (["why b"], "The waypoint hall/b is shown."),
        (["give: kye"], "There is no item called 'kye'. Did you mean 'key'?"),
        (["nudge 1 0 0"], "Name a waypoint or an object, or select one first."),
        (["select bell", "nudge nan 0 0"], "Give three distances in metres, as in: nudge 0 0.1 0"),
        (["link b"], "hall/a already leads to hall/b."),
        (["undo"], "There is nothing to undo."),
    ],
)
def test_commands(bench, lines, answer):
    assert list(map(bench(), lines))[-1] == answer


def test_step_and_break(bench):
    run = bench(CLOCKWORK)
    assert (run("break m.t"), run("break ping")) == ("Breakpoints: hall/m.t.", "Breakpoints: hall/m.t, ping.")
    run.world.advance(2000)
    assert run.debugger.paused == "at hall/m.t"
    assert (run("step"), run.debugger.paused) == ("Stepped to 5000 ms.", "at ping")
    assert "  ping from machine/hall/m: nobody listens" in run.debugger.log
    assert not [line for line in run.debugger.log if "from agent" in line]


def test_rewind_goes_back_input_by_input(bench):
    run, places = bench(), []
    for line in ("warp b", "give: key", "warp c"):
        run(line)
    for _ in range(4):
        run("rewind")
        places.append((run.world.here, run.world.items))
    assert places == [("hall/b", ["key"]), ("hall/b", []), ("hall/a", []), ("hall/a", [])]


def test_an_edit_that_progress_cannot_survive_goes_back_as_little_as_it_can(bench, load):
    run = bench()
    for line in ("give: key", "warp c"):
        run(line)
    save, cause = run.debugger.carry_over(run.world, load("waypoints: {a: }"), None)
    assert (save.at, save.items, cause) == ("hall/a", ["key"], "the game no longer has the waypoint 'hall/c'")


def test_the_inspector_shows_machines_variables_timers_and_what_targets_an_object(bench):
    world = bench(CLOCKWORK + "triggers: {t: {on: ping, do: {hide: bell}}}").world
    lines = [
        line.strip() for line in (*inspector.overview(world), *inspector.about_object(world, "hall/bell"))
    ]
    assert {"hall/m: s", "word = 'hello'", "Timers (1)", "trigger/hall/t, hall.yaml:11"} <= set(lines)


LAID_OUT = dedent("""\
    # Le café
    objects:
      bell:   {label: Café 😀, shape: box, at: [0, 3, 1.6]}   # ding
      lever:
        shape: box  # no place yet
    waypoints:
      a:
        links:
        - b   # first

        label: |
          Hall
      b: {links: {to: d}}
      c:
      d: {at: [9, 9, 0], links: [a]}

    # The rules
    machines: {}
""")


@pytest.mark.parametrize(
    "saved_as", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")], ids=["LF", "BOM CRLF"]
)
@pytest.mark.parametrize(
    ("lines", "old", "new"),
    [
        (["add"], "links: [a]}\n", "links: [a]}\n  spot_1: {at: [1.23, 5, 0], links: a}\n"),
        (["move bell"], "[0, 3, 1.6]", "[1.23, 5, 0.5]"),
        (["select bell", "nudge 0.1 0 0", "nudge 0.2 0 0"], "[0, 3, 1.6]", "[0.3, 3, 1.6]"),
        (["select lever", "nudge 0 0 1"], "yet\n", "yet\n    at: [0, 0, 1]\n"),
        (["move a"], "Hall\n", "Hall\n    at: [1.23, 5, 0]\n"),
        (["move b"], "{to: d}}", "{to: d}, at: [1.23, 5, 0]}"),
        (["move c"], "  c:", "  c: {at: [1.23, 5, 0]}"),
        (["link c"], "first\n", "first\n    - c\n"),
        (["link b c"], "{to: d}", "[{to: d}, c]"),
        (["link d c"], "[a]", "[a, c]"),
        (["link c d"], "  c:", "  c: {links: d}"),
    ],
)
def test_placing_changes_only_what_it_must_and_is_undone(bench, saved_as, lines, old, new):
    run = bench(saved_as(LAID_OUT).encode())
    answers = list(map(run, lines))
    assert run.file.read_bytes().decode() == saved_as(LAID_OUT.replace(old, new)), answers
    while run("undo").startswith("Undid"):
        pass
    assert run.file.read_bytes().decode() == saved_as(LAID_OUT)


def test_an_edit_made_meanwhile_is_never_lost(bench, folder):
    run = bench()
    write_game(folder, PLACES.replace("[0, 3, 1.6]", "[7, 3, 1.6]"))
    assert [run("select bell"), run("nudge 1 0 0")][1] == "Moved hall/bell in hall.yaml."
    assert load_game(folder).objects["hall/bell"].spec.at == (8, 3, 1.6)
    run.file.write_text(mine := run.file.read_text() + "# mine\n")
    assert (run("undo"), run.file.read_text()) == (
        "hall.yaml has been edited since, so it was left alone.",
        mine,
    )


@pytest.mark.parametrize(
    ("hall", "line", "cause"),
    [
        ("waypoints: {a: {at: &here [0, 0, 0]}, b: {at: *here}}", "move b", "must be changed by hand"),
        (
            "waypoints: {a: }\nobjects: {box: {parts: {lid: {shape: box}}}}",
            "move box_lid",
            "what it belongs to",
        ),
        ("waypoints: {a: }", "add a", "already has a waypoint called 'a'"),
        ("waypoints: {a: }", "add {x}", "cannot be a name"),
    ],
)
def test_what_cannot_be_placed_is_left_alone(bench, hall, line, cause):
    run = bench(hall)
    assert (cause in run(line), run.file.read_text()) == (True, hall)
