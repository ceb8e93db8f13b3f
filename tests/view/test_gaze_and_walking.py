"""Where the head points, and how a character is drawn."""

import pytest
from panda3d import core as p3d

from tests.games import said
from tests.media import triangle
from tests.test_characters import PORCH, WALK, YARD
from tests.test_characters import hall as hall_of_voss
from tests.test_gaze import WALL, hall
from tests.view.screen import Screen
from waypoints import World
from waypoints.core.records import Played
from waypoints.frontends.panda.films.performer import Performer, ScriptedPlay, offscreen_presenter
from waypoints.frontends.panda.game_view import GameView
from waypoints.saves import capture, resume


def turn(screen, heading, seconds=0.5):
    screen.view.graph.head.set_hpr(heading, 0, 0)
    screen.wait(seconds)
    return said(screen)


def test_a_look_starts_near_the_middle_and_ends_out_of_view(show):
    screen = show(hall())
    assert turn(screen, -30) == []
    assert turn(screen, 0, seconds=0.15) + turn(screen, -30) == []  # A passing glance.
    assert turn(screen, -15) == ["at portrait"]
    assert turn(screen, -50) == []
    assert screen.color_at(p3d.Point3(0.45, 3.95, 1.6)) != screen.color_at(p3d.Point3(2, 3.95, 1.6))
    assert turn(screen, -60, seconds=0.15) + turn(screen, -50) == []
    assert turn(screen, -60) == ["away portrait"]
    assert turn(screen, 90) + turn(screen, 0) == ["at clock", "away clock", "at portrait"]


def test_the_head_picks_between_neighbours_and_can_turn_from_what_surrounds_it(show):
    told = "on: {self.looked_at: {say: NAME}}"
    screen = show(f"""
        objects:
          fog: {{at: [0, 1, 1.6], size: 9, {told.replace("NAME", "fog")}}}
          left: {{at: [-1, 9, 1.6], size: 0.3, {told.replace("NAME", "left")}}}
          right: {{at: [1, 9, 1.6], size: 0.3, {told.replace("NAME", "right")}}}
        waypoints: {{a: {{facing: 180}}}}
    """)
    assert turn(screen, 180) + turn(screen, 6) + turn(screen, 4) + turn(screen, -6) == ["left", "right"]
    assert turn(screen, 0) == ["fog"]
    assert (turn(screen, 180), screen.world.looking_at) == ([], "")


def test_the_mouse_is_not_the_head_and_walls_block(show):
    screen = show(hall(f"wall: {WALL}"))
    screen.wait(0.5, screen.ray_to("object", "hall/clock"))
    assert said(screen) == []


def test_nothing_is_sent_while_nothing_changes_or_in_a_menu(show):
    screen = show(hall())
    assert turn(screen, 0) == ["at portrait"]
    messages, receive = [], screen.presenter.receive
    screen.presenter.receive = lambda message: (messages.append(message[0]), receive(message))
    screen.wait(1)
    screen.view.send("escape")
    screen.view.graph.head.set_h(180)
    screen.wait(1)
    assert ("gaze" in messages, screen.records) == (False, [])
    screen.view.send("escape")
    assert turn(screen, 180) == ["away portrait"]


def test_after_a_load_the_view_is_on_what_was_looked_at(display, load):
    first = World(load(hall("moth: {shape: box, at: [1, 0, 6], on: {self.looked_away: []}}"))).start()
    first.look("moth")
    screen = Screen(display, first.game, 0, begin=lambda world: resume(world, capture(first)))
    screen.wait(1)
    assert screen.world.looking_at == "hall/moth"


def test_a_film_turns_its_head_and_makes_only_the_scripted_looks(display, load):
    world, records, headings = World(load(hall()), paced=True), [], []
    world.trace.watch(records.append)
    inputs = [
        Played(0, "start", ()),
        Played(0, "look", ("hall/clock",)),
        Played(0, "look_away", ("hall/clock",)),
    ]
    view = GameView(display, offscreen_presenter(world), silent=True)
    Performer(view, 12, lambda: headings.append(view.graph.head.get_h())).perform(
        ScriptedPlay(world, inputs, 0)
    )
    assert [record for record in records if isinstance(record, Played)] == inputs
    assert (pytest.approx(90) in headings, abs(headings[-1] - 90)) == (True, pytest.approx(80))


def drawn(screen):
    """Where his feet are, and the way that he faces."""
    graph = screen.view.graph
    pivot = graph.scenes.objects["hall/voss"].pivot
    return pytest.approx((*pivot.get_pos(graph.root).xy, pivot.get_h(graph.root) % 360 - 180), abs=0.11)


def test_he_walks_with_the_clock_and_turns_into_each_leg(show):
    screen = show(hall_of_voss())
    screen.world.perform(WALK)
    screen.wait(0.1)
    assert -180 < drawn(screen).expected[2] < -120
    screen.wait(1.9)
    assert drawn(screen) == (2, 2, -90)
    screen.view.send("escape")
    screen.wait(1)
    assert drawn(screen) == (2, 2, -90)
    screen.view.send("escape")
    assert screen.point("object", "hall/voss") == ("object", "hall/voss")
    assert screen.view.graph.scenes.walkers()["hall/voss"]["centre"] == pytest.approx((2, 2, 0.9), abs=0.01)
    screen.wait(3.5)
    assert drawn(screen) == (4, 3.5, 0)


def test_he_is_redirected_from_where_he_is_drawn(show):
    screen = show(hall_of_voss())
    screen.world.perform(WALK)
    screen.wait(2)
    screen.world.perform("walk: {who: voss, route: [[0, 2, 0]]}")
    screen.wait(2)
    assert drawn(screen) == (1, 2, 90)


def test_he_turns_to_the_player_once_they_have_arrived(show):
    screen = show(hall_of_voss().replace("pace: 1", "faces_player: true").replace("[0, -1, 0]", "[3, 2, 0]"))
    assert drawn(screen) == (0, 2, -180)
    screen.world.go("b")
    screen.settle()
    assert drawn(screen).expected[2] < -160
    screen.wait(1.5)
    assert drawn(screen) == (0, 2, -90)
    assert not screen.view.graph.animate(0.05, screen.view.state)


def test_he_is_drawn_and_clicked_in_a_scene_that_he_has_walked_into(show):
    screen = show(hall_of_voss().replace("pace: 1", "pace: 50, color: red"), yard=YARD, porch=PORCH)
    screen.world.perform("[teleport: yard/gate, walk: {who: voss, route: [porch/step, yard/well]}]")
    screen.settle()
    screen.wait(1)
    red, green, _ = screen.color_at(p3d.Point3(20, 3, 1))
    assert red > 2 * green
    screen.click("object", "hall/voss")
    screen.world.perform("teleport: hall/a")
    screen.settle()
    assert screen.view.graph.scenes.objects["hall/voss"].node.is_stashed()
    screen.world.perform("walk: {who: voss, route: [porch/step, {at: [0, 3, 0], scene: hall}]}")
    screen.wait(1)
    assert (screen.point("object", "hall/voss"), screen.errors) == (("object", "hall/voss"), [])


def test_he_plays_his_walk_and_idle_clips(show):
    sampler = {"input": 1, "output": 2, "interpolation": "CUBICSPLINE"}
    channel = {"sampler": 0, "target": {"node": 0, "path": "translation"}}
    clips = [{"name": name, "samplers": [sampler], "channels": [channel]} for name in ("Walk", "Idle", "Bow")]
    scene = hall_of_voss(voss="kind: character, model: man.gltf, at: [0, 2, 0], pace: 7")
    screen = show(scene, files={"man.gltf": triangle(animations=clips)})
    played = []
    for action in ("[]", WALK, "[]", "animate: {object: voss, clip: bow}", "[]"):
        screen.world.perform(action)
        screen.wait(0.7)
        played.append(screen.view.graph.scenes.objects["hall/voss"].clip)
    assert played == ["idle", "walk", "idle", "bow", "idle"]
