"""Locks, items, cards and the theme as they are drawn, and worked with a ray."""

import math
import webbrowser
from queue import Queue

import numpy as np
import pytest
from panda3d import core as p3d

from tests.games import GAME as PLAIN_GAME
from tests.games import PLACES, hall_with, waypoints, write_game
from tests.media import VIDEOS, picture, tone, triangle
from tests.puzzle_games import GAME, HALL
from tests.view.recording import Recording, seconds
from waypoints.frontends.panda.picking import Ray

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def share_of(screen, color):
    """How much of the picture has nearly that hue."""
    screen.frame()
    pixels, on = np.asarray(screen.display.picture(), int), np.array(color) > 0
    return (pixels[..., on].min(-1) > pixels[..., ~on].max(-1) + 110).mean()


def drag(screen, *spots):
    """Through these points, measured from the middle of the last thing that can be dragged."""
    graph = screen.view.graph
    node, eye = graph.hud.handles[-1].area.node, graph.head.get_pos()
    rays = [Ray(eye, (graph.root.get_relative_point(node, (x, 0, z)) - eye).normalized()) for x, z in spots]
    assert screen.view.grab(rays[0])
    for ray in rays:
        screen.frame(ray=ray)
    screen.view.let_go()


def test_a_dial_and_a_wheel_are_dragged(show):
    screen = show(HALL, GAME)
    screen.click("object", "hall/radio")
    drag(screen, (0, 0.1), (0.1, 0.1), (0.2, 0))
    screen.click("button", "enter")
    assert screen.world.evaluate("radio.value") == 3
    screen.click("object", "hall/wheels")
    drag(screen, (0, 0.1), (0, -0.04))
    assert screen.view.menu["puzzle"]["entry"] == "Sun Moon"


def test_a_code_is_entered_by_gaze_alone(show):
    screen = show(HALL, GAME)
    screen.settings.gaze_dwell = 0.5
    for target in [
        ("object", "hall/pad"),
        *(("button", f"key {digit}") for digit in "0962"),
        ("button", "enter"),
    ]:
        screen.frame(ray=Ray(screen.view.graph.head.get_pos(), p3d.Vec3(0, 1, 5)))
        screen.wait(0.8, screen.ray_to(*target))
    assert screen.world.evaluate("pad.solved")
    assert "0 9 6 2" in screen.texts(screen.view.graph.root)


def test_an_item_is_dragged_round_to_find_what_is_on_its_back(show):
    game = GAME.replace(
        "pieces: {shape: box, size: [1, 0.2, 1], color: red}", "picture: front.png\n    back: back.png"
    ).replace("top", "front")
    screen = show(HALL, game, {"front.png": picture([RED]), "back.png": picture([GREEN])})
    assert 0 < share_of(screen, RED) < 0.01
    screen.click("item", "watch")
    screen.click("examine", "watch")
    assert (share_of(screen, RED) > 0.02, share_of(screen, GREEN)) == (True, 0)
    drag(screen, (-0.2, 0), (0.6, 0))
    screen.wait(0.5)
    assert (share_of(screen, GREEN) > 0.02, share_of(screen, RED)) == (True, 0)
    screen.click("button", "inspect engraving")
    assert "year" in screen.world.journal


def test_an_items_model_is_drawn_even_when_a_wall_is_nearer(show):
    hall = hall_with("m: {states: {s: {do: {give: key}}}}").replace("at: [0, 3, 1.6]", "at: [0, 0.7, 1.6]")
    screen = show(hall, PLAIN_GAME.replace("key: ,", "key: {model: key.gltf},"), {"key.gltf": triangle()})
    screen.view.send("press", "examine", "key")
    assert share_of(screen, RED) > 0.01


def card(keys):
    return hall_with(f"m: {{states: {{s: {{do: {{read: {{{keys}}}}}}}}}}}")


@pytest.mark.parametrize("kind", VIDEOS)
def test_a_video_plays_pauses_ends_and_plays_again(show, kind):
    screen = show(card(f"video: a.{kind}"), files={f"a.{kind}": VIDEOS[kind]})
    screen.press_label("Pause")
    screen.wait(2)
    assert share_of(screen, RED) > 0.1
    screen.press_label("Play")
    screen.wait(2.2)
    assert share_of(screen, BLUE) > 0.1
    screen.press_label("Play")
    assert (share_of(screen, RED) > 0.1, screen.errors) == (True, [])


def test_a_videos_sound_is_heard_until_its_card_is_closed(folder):
    write_game(folder, card("video: a.mp4"), files={"a.mp4": VIDEOS["mp4"]})
    assert seconds(Recording(folder, 0.6, ["escape"], 1).levels(400) > 0.02) == pytest.approx(0.65, abs=0.35)


def test_the_titles_music_plays_while_the_game_waits(folder):
    write_game(folder, PLACES, PLAIN_GAME + "title_screen: {music: theme}", {"sounds/theme.wav": tone()})
    levels = Recording(folder, 1.3, ["press", "button", "start"], 1.6).levels(450)
    assert (seconds(levels > 0.05) > 1.3, levels[-5:].max() < 0.01) == (True, True)


@pytest.mark.parametrize(
    "content",
    [b"", VIDEOS["mp4"][:600], b"ffconcat version 1.0\nfile ../secret.mp4\n"],
    ids=["empty", "cut off", "a list"],
)
def test_what_is_no_video_is_reported_by_check_and_in_play(show, folder, content):
    screen = show(card("video: a.mp4"), files={"a.mp4": content})
    screen.frame()
    assert "a.mp4 is damaged" in str(screen.errors[0])
    assert "a.mp4 is damaged" in waypoints("check", folder).stdout


def test_a_confirmed_link_goes_to_the_browser(show, monkeypatch):
    monkeypatch.setattr(webbrowser, "open", (opened := Queue()).put)
    screen = show(card("link: https://example.org/a"))
    screen.press_label("Visit example.org")
    screen.wait(0.6)
    screen.press_label("Open")
    assert opened.get(timeout=30) == "https://example.org/a"


def test_a_place_is_pressed_on_the_plan_where_its_pixel_is(show):
    plan = "plans: {all: {picture: p.png, places: {hall/b: [16, 8], hall/c: [48, 24]}}}"
    screen = show(
        PLACES, PLAIN_GAME + plan, {"p.png": picture([RED, GREEN, GREEN, GREEN], [GREEN, GREEN, GREEN, BLUE])}
    )
    screen.click("button", "places")
    graph = screen.view.graph
    dot = next(panel.node for panel in graph.hud.panels if panel.target == ("button", "jump hall/c"))
    beside = [screen.color_at(graph.root.get_relative_point(dot, (side * 0.07, 0, 0))) for side in (-1, 1)]
    assert (beside[0].y > beside[0].z, beside[1].z > beside[1].y) == (True, True)
    screen.click("button", "jump hall/c")
    assert screen.world.here == "hall/c"


def test_the_theme_has_its_colours_logo_and_icons(show):
    theme = (
        "title_screen: true\ntheme: {accent: '#0000ff', panel: white,"
        " text: black, logo: logo.png, icons: {go: go.png}}"
    )
    screen = show(
        PLACES.replace("objects:", "sky: black\nobjects:"),
        PLAIN_GAME + theme,
        {"logo.png": picture([RED]), "go.png": picture([GREEN])},
    )
    assert share_of(screen, GREEN) > 0.001
    screen.view.send("shortcut", "title")
    assert share_of(screen, RED) > 0.01
    screen.point("button", "start")
    assert screen.color_at(screen.centre_of("button", "start") + p3d.Vec3(0.25, 0, 0)).z > 0.7


def test_the_three_icons_differ(show):
    pictures = {
        show(
            f"objects: {{x: {{badge: {icon}, color: white, at: [0, 3,"
            f" 1.6]}}}}\nwaypoints: {{a: {{enables: x}}}}"
        ).pixels()
        for icon in ("go", "info", "question", "true")
    }
    assert len(pictures) == 4


@pytest.mark.parametrize("look", ["pieces: {at: [0, 0, 1]}, color: '#ff0000'", "model: m.gltf"])
def test_a_visual_made_in_yaml_has_a_look_for_rest_and_one_for_hover(show, look):
    visuals = (
        f"visual: mine\nvisuals: {{mine: {{{look}, hover: {{pieces: {{at: [0, 0, 1], color: '#00ff00'}}}}}}}}"
    )
    screen = show(PLACES.replace("b: {", "b: {facing: 180, "), PLAIN_GAME + visuals, {"m.gltf": triangle()})
    assert (share_of(screen, RED) > 0.01, share_of(screen, GREEN)) == (True, 0)
    screen.point("waypoint", "hall/b")
    pixels = np.asarray(screen.display.picture(), int)
    assert (pixels[..., 1] > pixels[..., [0, 2]].max(-1) + 110).mean() > 0.01
    screen.click("waypoint", "hall/b")
    assert screen.world.here == "hall/b"


def test_zoom_magnifies_the_scene_and_not_the_interface_until_the_next_move(show):
    screen = show(hall_with("m: {states: {s: {choices: {Stay: s}}}}"))
    lens, hud = screen.display.lens, screen.view.graph.hud

    def sizes():
        screen.view.fit()
        screen.frame()
        half_view = math.tan(math.radians(lens.get_vfov() / 2))
        return half_view, hud.plane.get_sz() / half_view

    before = sizes()
    for _ in range(4):
        screen.view.scroll(-1, None)
    assert sizes() == pytest.approx((before[0] / 1.2**4, before[1]), rel=1e-4)
    screen.world.go("b")
    screen.settle()
    assert sizes() == pytest.approx(before)
