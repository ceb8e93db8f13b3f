from itertools import product

import pytest

from tests.games import GAME, PLACES, hall_with, said
from waypoints import World


def at_a(machine):
    return PLACES.replace("enables: [bell, lever]", f"machines: {{m: {machine}}}")


def test_parameters_fill_keys_values_and_lists(play):
    template = """
        params: {thing: , price: 3, extra: [], line: "$thing costs"}
        enables: [lever, $extra]
        states:
          s:
            on:
              $(thing).clicked:
                do:
                  - say: $line $$$price
    """
    files = {"machines/Shop.yml": template}
    world = play(at_a("{use: shop, with: {Thing: bell, extra: [bell]}}"), files=files)
    world.click("bell")
    assert (said(world), world.interactables) == (["bell costs $3"], ["hall/lever", "hall/bell"])
    assert play(at_a("{use: shop, with: {thing: bell}, enables: bell}"), files=files).interactables == [
        "hall/bell"
    ]


def test_a_games_template_replaces_a_built_in_one(play):
    assert said(
        play(at_a("{use: door}"), files={"machines/door.yaml": "states: {s: {do: {say: mine}}}"})
    ) == ["mine"]


def test_door(play):
    world = play(at_a("{use: door, with: {door: bell, to: c, at: [1, 2, 3], do: {say: creak}}}"))
    world.click("bell")
    assert (world.shown, world.interactables, said(world)) == (["hall/b", "hall/c"], [], ["creak"])
    assert world.waypoints["hall/a"].marker_of("hall/c")[0] == (1, 2, 3)


def test_a_door_that_is_not_on_a_waypoint_says_where_it_starts(play):
    world = play(hall_with("m: {use: door, with: {door: bell, from: a, to: c}}"))
    world.click("bell")
    assert "hall/c" in world.shown


@pytest.mark.parametrize(
    "unlock", [lambda world: world.click("bell"), lambda world: world.use("key", "bell")]
)
def test_locked_door(play, unlock):
    giver = "machines: {giver: {states: {s: {do: {give: coin}, on: {ping: {do: {give: key}}}}}}}"
    world = play(at_a("{use: locked_door, with: {door: bell, key: key, to: c}}"), GAME + giver)
    world.click("bell")
    world.use("coin", "bell")
    assert (said(world), world.shown) == (["It is locked."] * 2, ["hall/b"])
    world.send("ping")
    unlock(world)
    assert world.shown == ["hall/b", "hall/c"]


def test_pickup(play):
    world = play(at_a("{use: pickup, with: {object: bell, item: coin}}"))
    world.click("bell")
    assert (world.items, world.interactables, world.evaluate("bell.visible")) == (["coin"], [], False)


def test_switch(play):
    cutter = "machines: {fuse: {states: {s: {on: {ping: {do: {set: power = false}}}}}}}"
    world = play(
        at_a("{use: switch, with: {object: lever, variable: power, turned_on: {say: hum}}}"), GAME + cutter
    )
    seen = []
    for step in [lambda: world.click("lever")] * 3 + [lambda: world.send("ping")]:
        step()
        seen.append((world.evaluate("power"), world.machines["hall/m"].state))
    assert seen == [(True, "on"), (False, "off")] * 2
    assert said(world) == ["hum", "hum"]


def test_a_sequence_is_solved_exactly_when_the_latest_presses_spell_it(load):
    game = load("""
        objects: {1: {groups: pad}, 2: {groups: pad}, 3: {groups: pad}}
        waypoints:
          a:
            machines:
              lock: {use: sequence, with: {order: [1, 1, 2, 1], others: pad, do: {end: won}}}
    """)
    for presses in product("123", repeat=6):
        world = World(game).start()
        for count, key in enumerate(presses, 1):
            world.click(key)
            assert bool(world.ending) == "".join(presses[:count]).endswith("1121")
            if world.ending:
                break


def test_a_sequence_gives_feedback(play):
    world = play(
        at_a("{use: sequence, with: {order: [bell, lever], pressed: {say: tick}, wrong: {say: buzz}}}")
    )
    world.click("lever")
    world.click("bell")
    assert said(world) == ["tick", "buzz", "tick"]
