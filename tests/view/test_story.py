"""Conversations and cutscenes, as they are drawn and pressed."""

import math

import pytest
from panda3d import core as p3d

from tests.games import GAME, PLACES, hall_with
from tests.media import picture
from waypoints.frontends.panda.picking import Ray

CAST = GAME + "speakers: {ada: {color: '#00ff00', portrait: ada.png}}\n"
TALK = "conversations: {chat: {with: bell, script: [ada: One., ada: Two., options: {Bye: leave}]}}" + PLACES


def has_color(screen, color):
    return any(math.dist(found, color) < 60 for _, found in screen.display.picture().getcolors(2**24))


def drawn_at(screen):
    graph = screen.view.graph
    return graph.scenes.objects["hall/bell"].pivot.get_x(graph.root)


def test_a_line_has_its_speakers_colour_and_portrait_and_a_press_on_nothing_skips_it(show):
    screen = show(TALK, CAST, {"ada.png": picture([(255, 0, 255)])})
    screen.click("object", "hall/bell")
    assert has_color(screen, (255, 0, 255))
    assert has_color(screen, (0, 255, 0))
    screen.view.point(Ray(screen.view.graph.head.get_pos(), p3d.Vec3(0, 1, 1)))
    for choices in ([], ["Bye"]):
        screen.view.press()
        panels = screen.view.state["panels"]
        assert (panels["subtitles"], [label for _, label in panels["choices"]]) == (["Ada: Two."], choices)


def test_a_damaged_portrait_is_named_and_its_line_is_shown(show):
    screen = show(TALK, CAST, {"ada.png": b"\x89PNG"})
    screen.click("object", "hall/bell")
    screen.wait(0.2)
    assert ["ada.png is damaged" in str(error) for error in screen.errors] == [True]
    assert screen.view.state["panels"]["subtitles"] == ["Ada: One."]


def test_a_double_click_does_not_take_the_choice_that_appears_under_the_pointer(show):
    screen = show(
        hall_with("m: {states: {s: {choices: {Go on: t}}, t: {choices: {Burn it: {do: {end: lost}}}}}}")
    )
    screen.click("option", "choose Go on")
    screen.click("option", "choose Burn it")
    assert screen.world.ending is None
    screen.wait(0.5)
    screen.click("option", "choose Burn it")
    assert screen.world.ending.name == "lost"


def test_a_glide_stands_still_while_its_cutscene_is_paused_and_the_button_skips_the_rest(show):
    timeline = "{0s: {move: {object: bell, by: [2, 0, 0], over: 2s}}, 1s: {pause: film}, 5s: {give: key}}"
    screen = show(f"cutscenes: {{film: {{on: ping, timeline: {timeline}}}}}" + PLACES)
    screen.send("ping")
    screen.wait(3)
    assert drawn_at(screen) == pytest.approx(1)
    screen.world.perform("resume: film")
    screen.wait(0.5)
    assert 1.1 < drawn_at(screen) < 1.9
    screen.click("button", "skip")
    assert (drawn_at(screen), screen.world.items) == (pytest.approx(2), ["key"])
