"""However much there is to show, and whatever the window's shape, it is readable, in view and
within reach.
"""

from itertools import combinations

import pytest
from panda3d import core as p3d

from tests.games import GAME, hall_with
from tests.media import picture
from tests.puzzle_games import GAME as PUZZLE_GAME
from tests.puzzle_games import HALL as PUZZLE_HALL
from tests.view.screen import Screen
from waypoints import World, load_game
from waypoints.core.interface_text import Words
from waypoints.frontends.panda.display import Display
from waypoints.frontends.panda.game_view import GameView
from waypoints.frontends.panda.picking import Ray
from waypoints.presenter.messages import Device
from waypoints.presenter.presenter import Presenter
from waypoints.presenter.settings import Settings

SMALLEST_EM_IN_PIXELS = 12


@pytest.fixture(scope="module", params=[(1280, 720), (450, 950), (1400, 400), (600, 600)], ids=str)
def window(request, display):
    with Display.offscreen(request.param) as opened:
        yield opened


@pytest.fixture
def show(window, load):
    def show(*args, **kwargs):
        return Screen(window, load(*args, **kwargs), 0, device=Device(Words.HELP), begin=None)

    return show


def boxes(screen):
    """Each panel's left, right, bottom and top."""
    plane = screen.view.graph.hud.plane
    for panel in screen.view.graph.hud.panels:
        low, high = (
            plane.get_relative_point(panel.node, (side * panel.width / 2, 0, side * panel.height / 2))
            for side in (-1, 1)
        )
        yield low.x, high.x, low.z, high.z


def overlap(one, other):
    return all(min(one[at + 1], other[at + 1]) - max(one[at], other[at]) > 1e-3 for at in (0, 2))


def assert_tidy(screen):
    screen.frame(0)
    hud = screen.view.graph.hud
    pixels = screen.display.size[1] / 2 / hud.half_height
    assert (
        min(text.get_sx(hud.plane) for text in hud.plane.find_all_matches("**/=text")) * pixels
        >= SMALLEST_EM_IN_PIXELS
    )
    for left, right, bottom, top in boxes(screen):
        assert -hud.half_width <= left < right <= hud.half_width
        assert -hud.half_height <= bottom < top <= hud.half_height
    assert not any(overlap(*pair) for pair in combinations(boxes(screen), 2))


def through_all_pages(screen, pager):
    """Returns all the text that they show, in order."""
    seen = []
    while True:
        assert_tidy(screen)
        seen += screen.texts()
        if pager not in screen.view.graph.hud.pages_shown:
            return seen
        screen.click("page", f"{pager} on")
        if screen.view.graph.hud.pages_shown[pager] == 0:
            return seen


def test_many_choices_are_paged_and_numbered_by_the_page(show):
    choices = ", ".join(f"Locker {n}: {{do: {{set: n = {n}}}}}" for n in range(1, 31))
    screen = show(hall_with(f"m: {{states: {{s: {{do: {{say: Which}}, choices: {{{choices}}}}}}}}}"))
    assert [text for text in through_all_pages(screen, "choices") if "Locker" in text] == [
        f"Locker {n}" for n in range(1, 31)
    ]
    screen.click("page", "choices on")
    second = [text for text in screen.texts() if "Locker" in text][1]
    screen.view.choose(2)
    assert second == f"Locker {screen.world.evaluate('n')}"


def test_a_full_inventory_is_paged_beside_the_help_a_live_line_and_choices(show):
    items = [f"torn_map_of_the_harbour_{n:02}" for n in range(25)]
    do = f"[give: {items}, hud: 'Time left: 10 minutes', say: {'The clerk drums his fingers again. ' * 3}]"
    game = GAME.replace("key: ,", "".join(f"{item}: , " for item in items))
    screen = show(
        hall_with(f"m: {{states: {{s: {{do: {do}, choices: {{I left it on the ferry: s, No: s}}}}}}}}"), game
    )
    seen = [" ".join(text.split()) for text in through_all_pages(screen, "items")]
    assert [text for text in seen if "Torn" in text] == [
        item.replace("_", " ").capitalize() for item in items
    ]


def test_a_long_card_is_paged_and_loses_no_word(show):
    words = [f"word{number}" for number in range(900)]
    screen = show(
        hall_with(
            f"m: {{states: {{s: {{do: {{read: {{title: Long, picture:"
            f" p.png, text: {' '.join(words)}}}}}}}}}}}"
        ),
        files={"p.png": picture([(9, 9, 9)])},
    )
    assert [
        word for text in through_all_pages(screen, "text") for word in text.split() if "word" in word
    ] == words


def test_a_long_line_stays_readable(show):
    screen = show(
        hall_with(f"m: {{states: {{s: {{do: {{say: {'The miller hauled sacks up the hill. ' * 60}}}}}}}}}")
    )
    assert_tidy(screen)


def test_the_menus_fit(show):
    screen = show()
    screen.view.send("escape")
    assert "Quit" in through_all_pages(screen, "buttons")
    screen.press_label("Settings")
    assert "Back" in through_all_pages(screen, "buttons")


@pytest.mark.parametrize("lock", ["pad", "wheels", "radio", "computer"])
def test_a_locks_panel_fits(show, lock):
    screen = show(PUZZLE_HALL, PUZZLE_GAME)
    screen.view.send("press", "object", f"hall/{lock}")
    assert_tidy(screen)


def test_choices_do_not_cover_the_speaker(window):
    screen = Screen(window, load_game("low_water"), 0)
    screen.world.perform("[give: [watch, ledger], teleport: parlour/by_ada]")
    screen.settle()
    screen.click("object", "parlour/ada")
    screen.wait(8)
    graph, eye = screen.view.graph, screen.view.graph.head.get_pos()
    assert len(screen.view.state["panels"]["choices"]) == 6
    for height in (1.7, 1.5, 1.3):
        _, spot = graph.hud.point(Ray(eye, (p3d.Point3(-6.6, -0.5, height) - eye).normalized()))
        assert not any(
            overlap(box, (spot.x - 0.05, spot.x + 0.05, spot.z - 0.01, spot.z + 0.01))
            for box in boxes(screen)
        )


def test_an_ending_is_shown_where_there_is_no_starting_again_and_so_no_button(display, load):
    world = World(load(hall_with("m: {states: {s: {do: {end: won}}}}")))
    view = GameView(display, Presenter(world, Settings(fade=0), Device()), silent=True)
    world.start()
    view.update(1)
    view.point(None)
    assert view.menu["buttons"] == []
    assert view.graph.hud.plane.find("**/=text")
