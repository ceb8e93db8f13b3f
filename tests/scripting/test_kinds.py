"""Every input and output of every kind."""

import pytest

from tests.games import GAME, said
from tests.scripting.helpers import on_ping, outputs
from waypoints import Kind, LoadError
from waypoints.features.built_in import built_in_extensions

WALKS = "on: {self.clicked: {walk: {who: self, route: [[1, 0, 0], [3, 0, 0]], pace: 1000}}}"

# The kind, its keys, a script, what it announces, and a condition that then holds.
# A script's step is an input with its value, if any; "click"; a waypoint; "=" and a code to
# try; or milliseconds to wait.
TABLE = [
    ("", "", "hide", "", "not it.visible"),
    ("", "visible: false", "show", "", "it.visible"),
    ("", "", "disable", "", "it.disabled"),
    ("", "disabled: true", "enable, click", "clicked", "not it.disabled"),
    ("", "", "destroy, destroy, hide", "destroyed", "not it.exists and it.visible"),
    (
        "",
        "outputs: {on: clicked, target: self, input: hide, after: 5ms}",
        "click, cancel_pending, 9",
        "clicked",
        "it.visible",
    ),
    ("character", "", "face_player", "", "it.faces_player"),
    ("character", "faces_player: true", "face_ahead, stop", "", "not it.faces_player"),
    ("character", WALKS, "click, 3", "clicked, arrived", "not it.is_walking"),
    ("character", WALKS, "click, stop, 1", "clicked, stopped", "not it.is_walking"),
    ("button", "", "press, press, click", "pressed, pressed, clicked, pressed", "not it.locked"),
    ("button", "", "lock, press", "refused", "it.locked"),
    ("button", "locked: true", "unlock, press", "pressed", "not it.locked"),
    ("button", "disabled: true", "press, lock, hide", "", "not it.locked and not it.visible"),
    ("door", "", "open, open", "opened, fully_opened", "it.is_open"),
    ("door", "takes: 10ms", "open, 9", "opened", "it.is_open"),
    ("door", "takes: 10ms", "click, 10", "clicked, opened, fully_opened", "it.is_open"),
    ("door", "takes: 10ms", "open, 9, close, 9", "opened, closed", "not it.is_open"),
    ("door", "takes: 10ms", "open, 9, toggle, 10", "opened, closed, fully_closed", "not it.is_open"),
    ("door", "takes: 10ms", "open, disable, close, 10", "opened, fully_opened", "it.is_open"),
    ("door", "takes: 10ms", "open, destroy, 10", "opened, destroyed", "not it.exists"),
    ("door", "", "lock, open, toggle, close", "refused, refused", "not it.is_open"),
    ("door", "locked: true", "unlock, open", "opened, fully_opened", "not it.locked"),
    ("door", "locked: true, is_open: true", "open, close", "closed, fully_closed", "not it.is_open"),
    ("light", "", "turn_on, turn_off, turn_off", "turned_off", "not it.lit"),
    ("light", "lit: false", "turn_on, toggle, toggle", "turned_on, turned_off, turned_on", "it.lit"),
    ("mover", "to: [0, 0, 5], takes: 10ms", "open, 9", "opened", "it.is_open and not above('it')"),
    ("mover", "to: [0, 0, 5], takes: 10ms", "toggle, 10", "opened, fully_opened", "above('it')"),
    ("mover", "to: [0, 0, 5], is_open: true", "close", "closed, fully_closed", "not above('it')"),
    ("relay", "", "trigger 7, trigger 7, trigger", "triggered 7, triggered 7, triggered 0", "true"),
    ("relay", "", "trigger 'hi'", "triggered hi", "true"),
    ("timer", "every: 10ms", "50, start, 5, start, 15", "ticked, ticked", "it.running"),
    ("timer", "every: 10ms, running: true", "disable, 10, enable, stop, 50", "ticked", "not it.running"),
    ("counter", "", "add, add 4, subtract 9, add 0", "changed 1, changed 5, changed -4", "it.value == -4"),
    ("counter", "value: 1, min: 0", "subtract, subtract", "changed 0, hit_min 0", "it.value == 0"),
    ("counter", "max: 3", "set 9, add, set 2", "changed 3, hit_max 3, changed 2", "it.value == 2"),
    ("region", "waypoints: [b, c]", "b, c, b, a", "entered, left", "true"),
    ("effect", "", "start, start, stop, stop", "started, stopped", "not it.active"),
    ("effect", "lasts: 10ms", "start, 5, start, 5", "started, stopped, expired", "not it.active"),
    ("effect", "lasts: 10ms, active: true", "9, stop, 50", "stopped", "not it.active"),
    *(
        (kind, "code: 1", "=2, =1, reset", "failed, solved", "not it.solved")
        for kind in ("keypad", "combination", "password")
    ),
    ("dial", "code: 1", "=2, =1, reset", "turned 2, failed, turned 1, solved", "it.value == 1"),
]


def inputs_of(script):
    steps = [step.partition(" ") for step in script.split(", ")]
    return {
        (name, value)
        for name, _, value in steps
        if not name.lstrip("=").isdigit() and name not in ("click", *"abc")
    }


@pytest.mark.parametrize(("kind", "keys", "script", "announced", "condition"), TABLE)
def test_a_kind(level, kind, keys, script, announced, condition):
    numbered = {" ".join(filter(None, step)): n for n, step in enumerate(sorted(inputs_of(script)))}
    triggers = "".join(
        f"\n  t{n}: {{on: bump, if: event.by == {n}, do: {{fire: {{target: it, input: {name}{value}}}}}}}"
        for step, n in numbered.items()
        for name, _, typed in [step.partition(" ")]
        for value in [f', value: "{typed}"' if typed else ""]
    )
    world = level(
        f"it: {{{', '.join(filter(None, [kind and f'kind: {kind}', keys]))}}}", f"triggers:{triggers}"
    )
    for step in script.split(", "):
        if step.isdigit():
            world.advance(int(step))
        elif step in numbered:
            world.send("bump", by=numbered[step])
        elif step.startswith("="):
            (world.turn if kind == "dial" else world.enter)("it", step[1:])
        elif step == "click":
            world.click("it")
        else:
            world.go(step)
    assert ", ".join(outputs(world, "it")) == announced
    assert world.evaluate(condition)


def test_the_table_covers_every_input_and_output():
    missing = set()
    for name, kind in {"": Kind, **built_in_extensions().kinds}.items():
        rows = [row for row in TABLE if row[0] in ("", name)]
        tried = {step for row in rows for step, _ in inputs_of(row[2])}
        seen = {output.split(" ")[0] for row in rows for output in row[3].split(", ")}
        missing |= {
            (name, port)
            for port in (kind.ports().inputs.keys() - tried) | (kind.ports().outputs.keys() - seen)
        }
    assert missing == {("mover", "refused")}  # The format gives it a door's outputs, and no lock.


def test_a_door_links_when_fully_open_and_unlinks_as_it_starts_to_close(level):
    world = level("door: {kind: door, takes: 1s, joins: [a, c]}")
    seen = []
    for step in (lambda: world.click("door"), lambda: world.advance(1000), lambda: world.click("door")):
        step()
        seen.append("hall/c" in world.shown)
    assert seen == [False, True, False]
    assert "hall/c" in level("door: {kind: door, is_open: true, joins: [a, c]}").shown


def test_regions_alternate_through_teleports_and_leave_before_they_enter(level):
    teleports = [f"teleport: {name}" for name in "bbcaac"]
    world = level(
        """
        far: {kind: region, waypoints: [b, c], groups: zones}
        near: {kind: region, waypoints: a, groups: zones}
        log: {on: {zones.left: {say: "left {event.object}"}, zones.entered: {say: "entered {event.object}"}}}
        """,
        on_ping(*teleports),
    )
    world.send("ping")
    there, back = ["left hall/near", "entered hall/far"], ["left hall/far", "entered hall/near"]
    assert said(world) == ["entered hall/near", *there, *back, *there]


FAN = """
from waypoints import INT, Kind, Property, takes_input

class Fan(Kind):
    outputs = {"sped_up": INT}
    speed: Property[int] = 0

    @takes_input
    def boost(self, thing, by: int = 1):
        thing["speed"] += by
        thing.announce("sped_up", value=thing["speed"])

def register(extensions):
    extensions.kinds["fan"] = Fan
"""


def test_a_plugins_kind_works_and_is_checked(level):
    options = {"game": GAME + "plugins: fan.py\n", "files": {"fan.py": FAN}}
    world = level("fan: {kind: fan, speed: 2, listens: {bump: {input: boost, value: event.by}}}", **options)
    world.send("bump", by=3)
    assert (outputs(world, "fan"), world.evaluate("fan.speed")) == (["sped_up 5"], 5)
    with pytest.raises(LoadError, match="Did you mean 'boost'"):
        level("fan: {kind: fan, listens: {ping: bost}}", **options)


def test_a_system_runs_over_the_objects_with_all_its_components(level):
    plugin = """
        from waypoints import Component, Property, System

        class Fuel(Component):
            litres: Property[float] = 1
            rate: float = 0.5

        def burn(thing):
            thing["fuel.litres"] -= thing.components["fuel"].rate

        def register(extensions):
            extensions.components["fuel"] = Fuel
            extensions.components["wick"] = Component
            extensions.systems["burn"] = System(every=100, needs=("fuel", "wick"), run=burn)
    """
    world = level(
        """
        lamp: {components: {fuel: {litres: 3, rate: 1}, wick: }}
        can: {components: {fuel: }}
        """,
        "machines: {m: {states: {s: {when: {lamp.fuel.litres <= 1: {do: {destroy: lamp}, to: t}}}, t: }}}",
        game=GAME + "plugins: fuel.py\n",
        files={"fuel.py": plugin},
    )
    before = world.snapshot()
    world.advance(1000)
    assert (world.evaluate("lamp.fuel.litres"), world.evaluate("can.fuel.litres")) == (1, 1)
    world.restore(before)
    world.advance(100)
    assert world.evaluate("lamp.fuel.litres") == 2


def test_a_gauge_stops_at_its_bounds(level):
    world = level("tank: {components: {gauge: {level: 5, per_second: -2}}}")
    assert [world.advance(1000) or world.evaluate("tank.gauge.level") for _ in range(4)] == [3, 1, 0, 0]


def test_a_gauge_keeps_its_bounds_when_it_is_set(level):
    world = level("tank: {components: {gauge: }}", on_ping("set: tank.gauge.level += 500"))
    world.send("ping")
    assert world.evaluate("tank.gauge.level") == 100


@pytest.mark.parametrize(
    ("door", "next_chapter", "is_linked"),
    [("chapter: day", "day", False), ("chapter: day", "night", False), ("label: Lasting", "night", True)],
)
def test_a_doors_link_follows_the_door_across_chapters(level, door, next_chapter, is_linked):
    reset = "reset: links" if is_linked else "reset: []"
    game = GAME.replace("start: hall/a", f"chapters: {{day: hall/a, night: {{start: hall/a, {reset}}}}}")
    world = level(
        f"door: {{kind: door, joins: [a, c], {door}}}", on_ping(f"chapter: {next_chapter}"), game=game
    )
    world.click("door")
    world.send("ping")
    assert ("hall/c" in world.shown) == is_linked


TWO_DOORS = "left: {kind: door, joins: [a, c]}\nright: {kind: door, joins: [c, a]}"


@pytest.mark.parametrize(
    ("inputs", "is_linked"),
    [
        ("left open, right open, left close", True),
        ("left open, right open, left close, right close", False),
        ("left open, left destroy, right open, right close", True),
        ("left destroy, right open, right close", False),
    ],
)
def test_a_link_stays_while_any_door_holds_it_open(level, inputs, is_linked):
    world = level(TWO_DOORS)
    for target, input in map(str.split, inputs.split(", ")):
        world.perform(f"fire: {{target: {target}, input: {input}}}")
    assert ("hall/c" in world.shown) == is_linked


def test_a_shut_door_that_comes_or_goes_leaves_an_open_ones_link(level):
    chapters = GAME.replace("start: hall/a", "chapters: {one: hall/a, two: hall/a}")
    world = level(
        TWO_DOORS.replace("[a, c]", "[a, c], is_open: true").replace("a]}", "a], chapter: one}"),
        game=chapters,
    )
    assert "hall/c" in world.shown
    world.perform("chapter: two")
    assert "hall/c" in world.shown


def test_a_region_is_left_when_its_chapter_ends_or_starts_again(level):
    chapters = GAME.replace("start: hall/a", "chapters: {one: hall/a, two: hall/a}")
    world = level("it: {kind: region, chapter: one, waypoints: a}", game=chapters)
    for chapter in ("one", "two", "one"):
        world.perform(f"chapter: {chapter}")
    assert outputs(world, "it") == ["entered", "left", "entered", "left", "entered"]
