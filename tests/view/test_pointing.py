"""Play through a ray, drawn offscreen by a real driver."""

import math

import pytest

from tests.games import DEMOS, GAME, PLACES, hall_with
from tests.view.screen import Screen
from waypoints import MoveListener, load_game, load_playthroughs, run_playthrough
from waypoints.core.records import Played

BEACON = """
from panda3d.core import CardMaker
from waypoints import Color, Model, WaypointVisual

class Options(Model):
    color: Color = (1.0, 0.0, 1.0)

class Beacon(WaypointVisual):
    def build(self):
        card = CardMaker("beacon")
        card.set_frame(-0.3, 0.3, 1.0, 1.6)
        self.node.attach_new_node(card.generate()).set_color(*self.options.color, 1)
        self.node.set_two_sided(True)

    def fade_out(self, curtain, elapsed):
        return True

def register(extensions):
    extensions.visuals.add("beacon", Options)(Beacon)
"""


def test_hovering_lights_and_names_what_can_be_clicked(show):
    screen = show(PLACES.replace("[bell, lever]", "[bell]"))
    bell = screen.centre_of("object", "hall/bell") - (0, 0, 0.3)
    plain = screen.color_at(bell)
    assert screen.point("object", "hall/lever") is None
    assert screen.point("object", "hall/bell") == ("object", "hall/bell")
    assert screen.color_at(bell).length() > plain.length() + 0.1
    assert screen.texts() == ["Bell"]
    screen.view.point(None)
    assert (screen.color_at(bell), screen.texts()) == (plain, [])


def test_nothing_is_picked_through_a_wall(show):
    wall = "objects:\n  wall: {shape: box, at: [0, 2, 1], size: [9, 0.1, 9], visible_if: not power}"
    screen = show(
        hall_with("m: {states: {s: {on: {ping: {do: {set: power = true}}}}}}").replace("objects:", wall)
    )
    targets = [("object", "hall/bell"), ("waypoint", "hall/b")]
    assert [screen.point(*target) for target in targets] == [None, None]
    screen.world.send("ping")
    assert [screen.point(*target) for target in targets] == targets


def test_an_object_with_no_shape_is_a_hotspot_only_while_enabled(show):
    hall = PLACES.replace("objects:", "objects:\n  spot: {at: [0, 2, 1.6], size: 0.5}")
    assert show(hall).point("object", "hall/spot") == ("object", "hall/bell")
    assert show(hall.replace("[bell,", "[spot, bell,")).point("object", "hall/spot") == (
        "object",
        "hall/spot",
    )


@pytest.mark.parametrize(("fade", "visual"), [(0, "icon"), (0.12, "icon"), (0.12, "beacon")])
def test_the_scene_changes_only_while_the_screen_is_black(show, fade, visual):
    machine = "m: {states: {s: {on: {leave: s}}}}".replace(
        "leave: s", "move.begin: {if: \"at('a')\", do: {hide: bell}}"
    )
    screen = show(
        hall_with(machine), f"{GAME}plugins: beacon.py\nvisual: {visual}", {"beacon.py": BEACON}, fade=fade
    )
    head, bell = screen.view.graph.head, screen.world.registry.node("object/hall/bell")
    screen.point("waypoint", "hall/b")
    screen.view.press()
    screen.view.point(None)
    frames = [(head.get_x(), bell.is_stashed(), max(screen.pixels()))]
    while screen.world.move:
        screen.frame()
        frames.append((head.get_x(), bell.is_stashed(), max(screen.pixels())))
    [change] = [index for index in range(1, len(frames)) if frames[index][:2] != frames[index - 1][:2]]
    assert (frames[change - 1], frames[change]) == ((0, False, 0), (-2, True, 0))
    assert frames[0][2] > 100 < frames[-1][2]


def test_each_visual_looks_different_and_can_be_clicked_with_the_same_trace(show):
    pictures, traces = set(), []
    for presses in range(4):
        screen = show(
            PLACES.replace("[-2, 3, 0]", "[-2, 4, 0]"), GAME + "plugins: beacon.py", {"beacon.py": BEACON}
        )
        for _ in range(presses + 1):
            screen.view.send("shortcut", "visual")
        screen.wait(3.1)  # Until the notice has gone.
        pictures.add(screen.pixels())
        screen.click("waypoint", "hall/b")
        traces.append(screen.records)
    assert len(pictures) == 4
    assert traces == [traces[0]] * 4


def test_the_visual_action_swaps_in_a_plugins_visual(show):
    machine = "m: {states: {s: {on: {bell.clicked: {do: {visual: {use: beacon, color: '#00ff00'}}}}}}}"
    screen = show(hall_with(machine), GAME + "plugins: beacon.py", {"beacon.py": BEACON})
    screen.click("object", "hall/bell")
    assert tuple(screen.color_at(screen.centre_of("waypoint", "hall/b"))) == pytest.approx(
        (0, 0.8, 0), abs=0.01
    )


def test_the_ring_answers_the_gaze(show):
    screen = show("sky: black" + PLACES.replace("[-2, 3, 0]", "[-2, 4, 0]"), GAME + "visual: ring")
    rim = (-2.41, 4, 0.02)
    screen.point("object", "hall/lever")
    faint = screen.color_at(rim)
    screen.point("waypoint", "hall/b")
    assert screen.color_at(rim).length() > faint.length() + 0.1


def test_a_ring_lies_on_top_of_a_thick_floor(show):
    tile = "objects:\n  tile: {shape: box, at: [-2, 3, 0], size: [2, 2, 0.2]}"
    screen = show(PLACES.replace("objects:", tile), GAME + "visual: ring")
    assert screen.centre_of("waypoint", "hall/b").z == pytest.approx(0.12)


def test_items_choices_subtitles_and_the_ending(show):
    machine = """
        m:
          states:
            s: {do: {give: [key, coin]}, on: {bell.used(charm): t}}
            t: {do: {say: {who: Колокол, text: "\\x01Ψ"}}, choices: {Leave: {do: {end: won}}}}
    """
    screen = show(hall_with(machine), GAME.replace("coin: ", "coin: , charm: {made_from: [key, coin]}"))
    for item in ("key", "coin", "charm"):
        screen.click("item", item)
    screen.point("object", "hall/bell")
    assert "Use Charm on Bell" in screen.texts()
    screen.click("object", "hall/bell")
    assert set(screen.texts()) == {"Charm", "Колокол: Ψ", "1", "Leave"}
    screen.click("option", "choose Leave")
    assert {"The end", "Won"} <= set(screen.texts())


def test_a_burst_of_lines_is_all_shown_in_order(show):
    screen, seen = (
        show(hall_with(f"m: {{states: {{s: {{do: [{', '.join(f'say: line {n}' for n in range(8))}]}}}}}}")),
        {},
    )
    for _ in range(200):
        seen.update(dict.fromkeys(screen.view.state["panels"]["subtitles"]))
        screen.frame()
    assert list(seen) == [f"line {n}" for n in range(8)]
    assert screen.texts() == []


def test_an_error_in_the_dark_is_shown_and_play_goes_on(show):
    screen = show(
        hall_with("""m: {states: {s: {on: {move.continue: {if: "at('b')", do: {set: n = 1 // n}}}}}}""")
    )
    undone = []
    screen.world.agent.listen(type("Listener", (MoveListener,), {"on_undo": lambda _: undone.append(True)})())
    screen.click("waypoint", "hall/b")
    for _ in range(5):
        screen.frame()
    assert (screen.world.here, undone, screen.view.graph.fade.opacity) == ("hall/a", [True], 0)
    assert screen.texts() == [str(error) for error in screen.errors] != []
    assert screen.point("waypoint", "hall/b") == ("waypoint", "hall/b")


def test_nodes_come_and_go_with_their_scene(show):
    screen = show(
        PLACES.replace("links: [b]", "links: [{to: yard/well, at: [-2, 3, 0]}]"),
        yard="waypoints: {well: {at: [90, 0, 0], facing: 180}}",
    )
    assert screen.world.registry.node("object/hall/bell").get_y() == 3
    screen.click("waypoint", "yard/well")
    assert screen.world.registry.node("object/hall/bell") is None
    assert abs(screen.view.graph.head.get_h()) == 180


def test_doors_movers_buttons_and_lights_move_and_glow(show):
    hall = """
        sun: none
        ambient: "#555"
        objects:
          wall: {shape: box, at: [0, 6, 1.6], size: [12, 0.1, 6], color: white}
          door: {kind: door, takes: 1s, shape: box, at: [-2, 4, 1.6], size: [1, 0.1, 2], color: red}
          lift: {kind: mover, takes: 1s, to: [2, 4, 3], shape: box, at: [2, 4, 1], rotate: 40, color: blue}
          lamp: {kind: light, lit: false, shape: sphere, at: [0, 5, 3], size: 0.4}
          switch:
            kind: button
            outputs: {on: pressed, target: [door, lift, lamp], input: toggle}
            parts: {cap: {shape: box, size: 0.3, color: green}}
            at: [0, 3, 1]
        waypoints: {a: {enables: switch}}
    """
    screen = show(hall)
    spots = {"door": (-1.7, 4, 1.6), "lift": (2, 4, 3), "wall": (0, 6, 1.6), "lamp": (0, 5, 3)}
    before = {name: screen.color_at(spot) for name, spot in spots.items()}
    screen.click("object", "hall/switch")
    assert screen.world.registry.node("object/hall/switch").find("pivot").get_sx() < 0.7
    for _ in range(9):
        screen.frame()
    lift = screen.world.registry.node("object/hall/lift").find("pivot")
    assert tuple(lift.get_pos(screen.view.graph.root)) == pytest.approx((2, 4, 2), abs=0.01)
    for _ in range(10):
        screen.frame()
    after = {name: screen.color_at(spot) for name, spot in spots.items()}
    assert before["door"].x > 2 * before["door"].y
    assert after["door"].x < 1.5 * after["door"].y
    assert after["lift"].z > 2 * after["lift"].x
    assert all(after[name].x > before[name].x + 0.3 for name in ("wall", "lamp"))


@pytest.mark.parametrize("demo", DEMOS)
def test_all_that_a_demos_playthroughs_do_can_be_pointed_at(display, demo):
    game = load_game(demo)
    for playthrough in load_playthroughs(game):
        records = []
        run_playthrough(game, playthrough, watch=records.append)
        screen = Screen(display, game, fade=0, seed=playthrough.seed, rolls=playthrough.rolls)
        for played in [record for record in records if isinstance(record, Played)][1:]:
            screen.world.advance(played.time - screen.world.now)
            screen.settle(0)
            screen.view.graph.animate(math.inf, screen.view.state)
            screen.close_notes()
            if kind := {"go": "waypoint", "click": "object", "use": "object"}.get(played.verb):
                assert screen.point(kind, played.arguments[-1]) == (kind, played.arguments[-1])
            if played.verb in ("enter", "turn"):
                assert screen.point("object", played.arguments[0]) == ("object", played.arguments[0])
            getattr(screen.world, played.verb)(*played.arguments)
            screen.settle(0)


def test_the_menu_gives_a_hint_and_closes(show):
    screen = show(hall_with("m: {states: {s: {on: {lever.clicked: {do: {end: won}}}}}}"))
    screen.view.send("escape")
    screen.click("button", "hint")
    assert not screen.view.menu
    assert "Try Lever" in screen.texts()


def test_a_gaze_that_keeps_still_is_not_carried_through_a_menu(show):
    screen = show()
    screen.settings.gaze_dwell = 0.5
    screen.view.send("escape")
    ray = screen.ray_to("button", "sure")
    screen.wait(5, ray)
    assert screen.view.menu["text"] == "Start again from the beginning?"
    screen.wait(0.2, screen.ray_to("button", "back")._replace(direction=-ray.direction))
    screen.wait(0.6, screen.ray_to("button", "back"))
    assert screen.view.menu["title"] == "Paused"
