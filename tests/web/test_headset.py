"""WebXR, in Meta's emulator of a Quest 3."""

import pytest

from tests.games import GAME
from tests.web.player import inputs_of
from tests.web.wearer import HEAD_HEADING, Wearer
from waypoints import load_game


@pytest.fixture
def wear(context):
    def wear(address, game):
        return Wearer(context((480, 240)).new_page(), game).open(address).enter().start()

    return wear


@pytest.fixture
def in_the_hall(wear, publish, folder):
    return wear(publish(game=GAME), load_game(folder))


def test_a_demo_is_played_to_its_ending_with_the_head_off_centre(wear, publish):
    game, inputs = inputs_of("workshop", "burn_the_way_out")
    wearer = wear(publish("workshop"), game)
    wearer.play(game, inputs)
    wearer.until("told.report.ending == 'out'")
    assert wearer.trace == wearer.headless_trace(game)


def test_a_hand_pinches_and_then_a_gaze_takes_over(in_the_hall):
    wearer = in_the_hall
    wearer.page.evaluate("device.primaryInputMode = 'hand'")
    wearer.hand = "hands.right"
    wearer.press("object", "hall/lever")
    wearer.until_true(lambda: wearer.inputs() == ["click hall/lever"])
    wearer.page.evaluate("for (const hand of Object.values(device.hands)) hand.connected = false")
    way = wearer.way_to("waypoint", "hall/b")
    wearer.put("", way[0] + 20, way[1])
    wearer.page.wait_for_timeout(3000)
    wearer.put("", *way)
    wearer.until_true(lambda: wearer.inputs() == ["click hall/lever", "go hall/b"])


def test_the_stick_snap_turns_and_a_button_opens_the_headsets_menu(in_the_hall):
    wearer, before = in_the_hall, in_the_hall.told("heading")
    wearer.squeeze("updateAxes('thumbstick', it, 0)")
    wearer.until("Math.abs(told.heading - it) < 0.01", before - 30)
    wearer.squeeze("updateButtonValue('b-button', it)")
    wearer.press("button", "settings")
    wearer.until("told.panels.menu.title == 'Settings'")
    assert {"stick_turn", "seated"} <= dict(wearer.told("panels.menu.buttons")).keys()


def test_the_view_follows_only_the_head_and_taking_it_off_pauses(in_the_hall):
    wearer, before = in_the_hall, in_the_hall.told("heading")
    wearer.put("", HEAD_HEADING + 15, 0)
    wearer.until("Math.abs(told.heading - it) < 0.01", before + 15)
    wearer.page.evaluate("device.updateVisibilityState('visible-blurred')")
    wearer.until("told.is_paused")
    wearer.page.evaluate("device.activeSession.end()")
    wearer.page.get_by_role("button", name="Resume").click()
    wearer.until("!told.is_paused")
    assert wearer.told("heading") == pytest.approx(before + 15, abs=0.1)
