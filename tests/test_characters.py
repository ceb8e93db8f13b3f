"""Characters' walks, and what goes by where a thing is now."""

import pytest

from fsm import Problems
from tests.games import GAME, said, waypoints, write_game
from tests.media import tone
from waypoints import Budget, LoadError, Question, Verdict, World, load_playthroughs, prove, run_playthrough
from waypoints.features.movement.agent import Stage
from waypoints.features.presentation.animation import Faced
from waypoints.presenter.messages import Device
from waypoints.presenter.presenter import Presenter
from waypoints.presenter.settings import Settings
from waypoints.saves import capture, resume
from waypoints.saves.document import parse_save
from waypoints.tools.check.sight import check_sight

VOSS = "kind: character, shape: cylinder, at: [0, 2, 0.9], size: [0.4, 0.4, 1.8], pace: 1"
TOLD = "on: {self.arrived: {say: Arrived.}, self.stopped: {say: Stopped.}}"
WALK = "walk: {who: voss, route: [[4, 2, 0], [4, 5, 0]]}"
YARD = "with: porch\nwaypoints: {gate: {at: [20, 0, 0], enables: hall/voss}, well: {at: [20, 3, 0]}}"
PORCH = "with: [hall, yard]\nwaypoints: {step: {at: [10, 2, 0]}}"


def hall(more="", objects="", voss=VOSS):
    return f"""
objects:
  voss: {{{voss}, {TOLD}}}
  {objects}
waypoints:
  a: {{links: b, enables: voss}}
  b: {{at: [0, -1, 0]}}
{more}
"""


def feet(world):
    x, y, z = world.objects["hall/voss"].position
    return pytest.approx((x, y, z - 0.9), abs=1e-9)


def test_he_is_at_the_last_point_that_he_reached(play):
    world = play(hall())
    world.perform(WALK)
    world.advance(3999)
    assert feet(world) == (0, 2, 0)
    assert world.evaluate("voss.is_walking and near('voss')")
    world.advance(1)
    assert feet(world) == (4, 2, 0)
    assert world.evaluate("voss.is_walking and not near('voss') and behind('player', 'voss')")
    world.advance(3000)
    assert (feet(world), said(world), world.evaluate("voss.is_walking")) == ((4, 5, 0), ["Arrived."], False)


@pytest.mark.parametrize(
    ("action", "milliseconds", "end", "line"),
    [
        ("fire: {target: voss, input: stop}", 3000, (4, 2, 0), "Stopped."),
        ("walk: {who: voss, route: [[0, 5, 0]], pace: 2}", 2500, (0, 5, 0), "Arrived."),
        ("place: {object: voss, at: b}", 0, (0, -1, 0), "Stopped."),
    ],
)
def test_a_walk_can_be_stopped_or_redirected(play, action, milliseconds, end, line):
    world = play(hall())
    world.perform(WALK)
    world.advance(1000)
    world.perform(action)
    world.advance(milliseconds)
    assert (feet(world), said(world), world.board.clock.next()) == (end, [line], None)


WAITING = f"[{WALK[:-1]}, wait: true}}, say: Next.]"


@pytest.mark.parametrize(
    "rule",
    [
        f"triggers: {{t: {{on: ping, do: {WAITING}}}}}",
        f"machines: {{m: {{states: {{idle: {{on: {{ping: busy}}}}, busy: {{do: {WAITING}}}}}}}}}",
    ],
)
def test_a_list_waits_for_the_arrival_also_after_a_load(play, rule):
    first = play(hall(rule))
    first.send("ping")
    first.advance(5000)
    world = World(first.game)
    world.records = []
    world.trace.watch(world.records.append)
    assert resume(world, parse_save(capture(first).text())).snapshot() == first.snapshot()
    world.advance(1999)
    assert said(world) == []
    world.advance(1)
    assert (said(world), feet(world)) == (["Arrived.", "Next."], (4, 5, 0))


def test_a_list_goes_on_as_he_stops(play):
    world = play(hall(f"triggers: {{t: {{on: ping, do: {WAITING}}}}}"))
    world.send("ping")
    world.advance(1234)
    world.perform("walk: {who: voss, route: [[2, 2, 0]]}")
    world.advance(1999)
    assert said(world) == []
    world.advance(100)
    assert said(world) == ["Arrived.", "Next."]


def test_a_list_goes_on_if_he_is_destroyed(play):
    world = play(hall(f"triggers: {{t: {{on: ping, do: {WAITING}}}}}"))
    world.send("ping")
    world.perform("destroy: voss")
    world.advance(4000)
    world.perform(WALK)
    assert (said(world), world.evaluate("voss.is_walking")) == (["Next."], False)


def test_he_is_clicked_seen_and_heard_in_the_scene_that_he_walks_into(load):
    scene = hall(voss=f"{VOSS}, sound: hum", more="triggers: {t: {on: voss.looked_at, do: []}}")
    world = World(load(scene, yard=YARD, porch=PORCH, files={"sounds/hum.wav": tone()}))
    presenter = Presenter(world, Settings(), Device()).start()
    world.perform("[teleport: yard/gate, walk: {who: voss, route: [porch/step, yard/well, [21, 1, 0]]}]")
    changes = presenter.changes()
    assert (world.interactables, world.in_sight, changes["loops"]) == ([], [], [])
    world.advance(30_000)
    changes |= presenter.changes()
    assert (world.objects["hall/voss"].scene, world.loaded) == ("yard", ["porch", "yard"])
    assert world.interactables == world.in_sight == changes["surroundings"]["visitors"] == ["hall/voss"]
    assert [loop["at"] for loop in changes["loops"]] == ["hall/voss"]
    assert world.evaluate("near('hall/voss', 2)")
    world.perform("teleport: hall/a")
    assert (world.interactables, presenter.changes()["objects"]["hall/voss"]["visible"]) == ([], False)


def test_he_cuts_to_a_scene_that_shares_no_space_and_that_ends_a_look(play):
    world = play(hall("triggers: {t: {on: voss.looked_away, do: {say: Gone.}}}"), yard=YARD, porch=PORCH)
    world.look("voss")
    world.perform("walk: {who: voss, route: {at: [50, 0, 0], scene: yard}}")
    world.advance(1)
    assert (feet(world), said(world)) == ((50, 0, 0), ["Arrived.", "Gone."])


def test_stims_follow_him_from_scene_to_scene(play):
    stove = "{at: [AT], emits: {stim: heat, radius: 1, every: 1s}}"
    voss = f"{VOSS}, responds: {{heat: {{say: '{{event.source}}'}}}}"
    yard = f"{YARD}\nobjects: {{stove: {stove.replace('AT', '0, 2, 1')}}}"
    scene = hall(objects=f"stove: {stove.replace('AT', '0, 2, 1')}", voss=voss)
    world = play(scene, GAME + "stims: {heat: }", yard=yard, porch=PORCH)
    world.advance(1000)
    world.perform("walk: {who: voss, route: {at: [0, 2, 0], scene: yard}}")
    world.advance(1000)
    assert said(world) == ["hall/stove", "Arrived.", "yard/stove"]


def test_his_chapter_puts_him_back(play):
    world = play(hall(voss=f"{VOSS}, chapter: one"), "chapters: {one: hall/a}", yard=YARD, porch=PORCH)
    world.perform("walk: {who: voss, route: [porch/step, yard/well]}")
    world.advance(11_000)
    world.perform("chapter: one")
    assert (feet(world), world.objects["hall/voss"].scene) == ((0, 2, 0), "hall")
    assert (world.evaluate("voss.is_walking"), world.board.clock.next()) == (False, None)


def test_a_patrol_is_proved_and_its_walkthrough_passes_through_saves(load, folder):
    back = "walk: {who: voss, route: [[0, 2, 0]], wait: true}"
    rules = f"""
machines: {{patrol: {{states: {{s: {{do: [{WALK[:-1]}, wait: true}}, {back}], then: s}}}}}}}}
triggers: {{t: {{on: voss.clicked, if: not near('voss'), do: {{end: won}}}}}}"""
    game = load(hall(rules), "start: hall/a\nendings: {won: }")
    proof = prove(game, Question(), Budget(30))
    assert proof.verdict is Verdict.PROVED
    write_game(folder, None, None, {"playthroughs/p.yaml": "steps:\n" + proof.walkthroughs["won"].steps()})
    assert run_playthrough(game, *load_playthroughs(game), through_saves=True).ending.win


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ("walk: {who: rock, route: b}", "Give 'hall/rock' the key 'kind: character'."),
        ("walk: {who: voss, route: []}", "A 'route' needs at least one waypoint or position."),
        ("walk: {who: voss, route: rock}", "A route is made of waypoints and positions, and 'rock' is an"),
        ("walk: {who: voss, route: [1, 2, 0]}", "A position in a route needs brackets of its own"),
        ("walk: {who: voss, route: {at: [1, 2, 0], scene: hal}}", "Did you mean 'hall'?"),
        ("walk: {who: voss, route: b, pace: 0}", "0.01"),
        ("set: voss.is_walking = true", "follows from what the object is doing, so it cannot be set."),
    ],
)
def test_a_wrong_walk_is_explained(load, action, message):
    with pytest.raises(LoadError, match=r"hall\.yaml:\d+:\d+") as error:
        load(hall(f"triggers: {{t: {{on: ping, do: [{action}]}}}}", "rock: {}"))
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("objects", "message"),
    [
        ("cart: {parts: {driver: {kind: character}}}", "so 'hall/cart_driver' cannot be a character"),
        ("ada: {kind: character, walk_clip: stroll}", "Only an object with a 'model'"),
    ],
)
def test_a_wrong_character_is_explained(load, objects, message):
    with pytest.raises(LoadError, match=message):
        load(hall(objects=objects))


def test_an_arrival_that_cannot_come_is_warned_of(load):
    assert "No 'walk' sends 'hall/voss' anywhere, so it never arrives." in str(load(hall()).warnings)


# The man starts to the player's left. Each of these takes him to the right.
MOVED = {
    "move": ("", "move: {object: man, to: [4, 0, 0.9], over: 1s}"),
    "place": ("", "place: {object: man, at: [4, 0, 0.9]}"),
    "spawn": ("cap: 1", "spawn: {object: man, at: [4, 0, 0.9]}"),
    "mover": ("kind: mover, to: [4, 0, 0.9], takes: 1s", "fire: {target: man, input: open}"),
    "walk": ("kind: character", "walk: {who: man, route: [[4, 0, 0]], pace: 8}"),
}


def moved_man(how, wall_at=-2, action=None):
    keys, moving = MOVED[how]
    man = "man_1" if how == "spawn" else "man"
    return f"""
        objects:
          man: {{shape: cylinder, at: [-4, 0, 0.9], size: [0.5, 0.5, 1.8], {keys}}}
          wall: {{shape: box, at: [{wall_at}, 0, 2], size: [0.1, 9, 9]}}
          other_wall: {{shape: box, at: [-2.5, 0, 2], size: [0.1, 9, 9]}}
        waypoints:
          a: {{facing: 0, links: b, enables: man}}
          b: {{at: [0, -4, 0], facing: {man}}}
        machines:
          m: {{states: {{s: {{do: [{moving}, {action or f"wait: 2s, face: {man}"}]}}}}}}
    """


@pytest.mark.parametrize("how", MOVED)
def test_face_and_facing_use_where_a_thing_is_now(play, how):
    world = play(moved_man(how))
    world.advance(2000)
    world.go("b")
    assert [record.heading for record in world.records if isinstance(record, Faced)] == [-90]
    assert [record.heading for record in world.records if isinstance(record, Stage)][-1] == pytest.approx(-45)


@pytest.mark.parametrize("how", ["mover", "walk"])
def test_facing_finds_a_thing_on_its_way(play, how):
    world = play(moved_man(how))
    world.advance(500)
    world.go("b")
    assert [record.heading for record in world.records if isinstance(record, Stage)][-1] == pytest.approx(0)


@pytest.mark.parametrize("how", MOVED)
def test_check_looks_wherever_a_thing_can_be(load, how):
    for wall_at, is_hidden in ((-2, False), (2, True)):
        check_sight(load(moved_man(how, wall_at)), problems := Problems())
        assert any("where it is enabled" in problem.message for problem in problems) == is_hidden


@pytest.mark.parametrize("how", ["move", "mover", "walk"])
def test_facing_a_moving_thing_breaks_no_proof(load, how):
    game = load(moved_man(how, action="face: man, wait: 2s, end: won"), "start: hall/a\nendings: {won: }")
    assert prove(game, Question(), Budget(30)).verdict is Verdict.PROVED


def test_rules_never_learn_where_move_has_put_a_thing(play):
    world = play(moved_man("move"))
    world.advance(2000)
    world.go("b")
    world.perform("if: {condition: \"behind('man')\", do: {say: Behind.}, else: {say: Ahead.}}")
    assert said(world) == ["Ahead."]


def test_check_says_that_gaze_does_not_follow_move(folder):
    scene = moved_man("move") + "    triggers: {t: {on: man.looked_at, do: []}}"
    assert "Gaze does not follow 'move': use 'place'." in waypoints("check", write_game(folder, scene)).stdout


def test_a_walk_cannot_be_waited_for_where_nothing_can_wait(load):
    with pytest.raises(LoadError, match="'walk' waits, and only"):
        load(
            hall(
                "machines: {m: {states: {s: {exit: {walk: {who: voss, route: b, wait: true}}}}}}", "rock: {}"
            )
        )
