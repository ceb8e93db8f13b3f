"""Each demo is played to an ending, and the browser's trace is the one that the same inputs
give headlessly.
"""

import pytest

from tests.web.player import Listener, Player, Toucher, inputs_of

PHONE = {"size": (390, 844), "has_touch": True, "is_mobile": True}


@pytest.mark.parametrize(
    ("demo", "playthrough", "ending", "who"),
    [
        ("low_water", "win", "saved", Player),
        ("hotel", "deliver_the_letter", "delivered", Player),
        ("workshop", "burn_the_way_out", "out", Player),
        ("tour", "full_marks", "guide", Listener),
    ],
)
def test_a_demo_is_played_to_its_ending(context, publish, demo, playthrough, ending, who):
    player, (game, inputs) = (
        who(context().new_page()).open(publish(demo)).start(),
        inputs_of(demo, playthrough),
    )
    player.play(game, inputs)
    player.until("told.report.ending")
    assert player.told("report.ending") == ending
    assert player.trace == player.headless_trace(game)


def test_a_phone_plays_by_touch_across_a_reload(context, publish):
    game, inputs = inputs_of("tour", "full_marks")
    player = Toucher(context(**PHONE).new_page()).open(publish("tour")).start()
    player.play(game, inputs[:5])
    assert player.trace == player.headless_trace(game)
    player.page.reload()
    player.page.set_viewport_size({"width": 844, "height": 390})
    player.press("button", "continue")
    player.until("!told.panels.menu")
    player.play(game, inputs[5:])
    player.until("told.report.ending")
    assert player.told("report") == {"ending": "guide", "win": True, "variables": {"score": 4}}
