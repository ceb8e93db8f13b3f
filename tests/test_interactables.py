import pytest

from tests.games import GAME, PLACES, hall_with, said
from waypoints import Refused


def test_a_click_queues_clicked_and_then_what_the_object_sends(play):
    machine = """
        m:
          states: {s: {do: {give: [key, coin]}}}
          on:
            bump: {do: {say: "bump {event.by}"}}
            bell.clicked: {do: {say: clicked}}
            bell.used(key): {do: {say: the key}}
            bell.used: {if: event.item == 'COIN', do: {say: "used {event.item}"}}
    """
    world = play(hall_with(machine).replace("bell: {", "bell: {sends: bump(by=n + 1), "))
    world.click("bell")
    world.use("key", on="bell")
    world.use("coin", on="bell")
    assert said(world) == ["clicked", "bump 1", "the key", "used coin"]


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ("visible: no", "it is hidden"),
        ("visible_if: power", '"power" is false'),
        ("disabled: true", "it is disabled"),
        ("chapter: night", "it exists only in chapter 'night'"),
    ],
)
def test_why_an_object_is_not_clickable(play, keys, reason):
    game = GAME.replace("start: hall/a", "chapters: {day: hall/a, night: hall/a}")
    world = play(PLACES.replace("bell: {", f"bell: {{{keys}, "), game)
    with pytest.raises(Refused) as caught:
        world.click("bell")
    assert str(caught.value) == f"Cannot click hall/bell: {reason}. Clickable now: hall/lever."


def test_only_machines_in_reach_enable(play):
    def enabling(name):
        return f"{{{name}: {{states: {{s: {{enables: hall/{name}}}}}}}}}"

    hall = f"""
        objects: {{g: , s: , w: , far: , y: }}
        machines: {enabling("s")}
        waypoints: {{a: {{machines: {enabling("w")}}}, b: {{machines: {enabling("far")}}}}}
    """
    world = play(hall, f"{GAME}machines: {enabling('g')}", yard=f"machines: {enabling('y')}")
    assert world.interactables == ["hall/g", "hall/s", "hall/w"]


def test_a_group_is_enabled_and_heard_as_one(play):
    hall = """
        objects: {one: {groups: keys}, two: {groups: keys}}
        waypoints: {a: {enables: keys}}
        machines:
          m:
            states:
              s:
                on:
                  keys.clicked: {if: event.object == 'two' or power, do: {say: "group {event.object}"}}
                  one.clicked: {do: [say: one, set: power = true]}
    """
    world = play(hall)
    for name in ("two", "one", "one"):
        world.click(name)
    assert said(world) == ["group hall/two", "one", "group hall/one"]


def test_items_combine_into_what_is_made_from_them(play):
    machine = (
        "m: {states: {s: {do: {give: key}, on: {ping: {do: {give: coin}}, charm.made: {do: {say: made}}}}}}"
    )
    world = play(hall_with(machine), GAME.replace("coin: ", "coin: , charm: {made_from: [key, coin]}"))
    with pytest.raises(Refused, match="does not hold coin"):
        world.combine("key", "coin")
    with pytest.raises(Refused, match="does not hold coin"):
        world.use("coin", on="bell")
    world.send("ping")
    with pytest.raises(Refused, match="no item is made from these"):
        world.combine("key", "key")
    world.combine("coin", "key")
    assert (world.items, said(world)) == (["charm"], ["made"])
