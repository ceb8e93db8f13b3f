"""What the prover assumes that a player can do, a pointer alone must let them do."""

import pytest

from tests.games import GAME
from tests.view.screen import Screen

BEHIND_GLASS = """
objects:
  hatch: {shape: box, at: [0, 3, 1.6], size: 0.3, on: {self.clicked: {give: key}, self.used(key): {end: won}}}
  pane: {shape: box, material: glass, at: [0, 2, 1.5], size: [9, 0.02, 9]}
waypoints:
  a: {facing: 0, enables: hatch, links: b}
  b: {at: [0, 5, 0]}
"""
RECIPES = """
start: hall/a
items: {stick: , hook: , twine: , rod: {made_from: [stick, hook, twine]}, gaff: {made_from: [stick, hook]}}
"""


@pytest.mark.parametrize(
    ("label", "items"),
    [("Combine Hook + Stick", ["gaff", "twine"]), ("Combine Hook + Stick + Twine", ["rod"])],
)
def test_either_of_two_recipes_can_be_made(display, load, label, items):
    screen = Screen(display, load("waypoints: {a: }", RECIPES), fade=0)
    screen.world.perform("give: [stick, hook, twine]")
    for item in ("hook", "stick"):
        screen.click("item", item)
    screen.press_label(label)
    assert (screen.world.items, screen.view.menu) == (items, None)


@pytest.mark.parametrize(
    ("label", "here", "items"), [("Try Hatch", "hall/a", ["key"]), ("Go to B", "hall/b", [])]
)
def test_the_menu_reaches_what_a_ray_cannot(display, load, label, here, items):
    screen = Screen(display, load(BEHIND_GLASS, GAME), fade=0)
    assert (screen.point("object", "hall/hatch"), screen.point("waypoint", "hall/b")) == (None, None)
    screen.view.send("escape")
    for button in ("Things in reach", label):
        screen.press_label(button)
    assert (screen.world.here, screen.world.items) == (here, items)


def test_a_long_list_has_pages(display, load):
    things = ", ".join(f"t{n:02}: {{on: {{self.clicked: {{set: n = {n}}}}}}}" for n in range(20))
    screen = Screen(display, load(f"objects: {{{things}}}\nwaypoints: {{a: {{enables: 't*'}}}}"), fade=0)
    screen.view.send("escape")
    for button in ("Things in reach", "More", "More", "Try T19"):
        screen.press_label(button)
    assert screen.world.evaluate("n") == 19
