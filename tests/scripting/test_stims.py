import random

import pytest

from tests.games import GAME, ROOT, said
from tests.scripting.helpers import existing, on_ping, outputs
from waypoints import RunError

WORKSHOP = {
    f"prefabs/{path.name}": path.read_text("utf-8") for path in (ROOT / "scenes/workshop/prefabs").iterdir()
}
FEELS = 'responds: {heat: {say: "{event.source} heats {event.object} by {event.amount}"}}'


@pytest.mark.parametrize(
    ("attack", "defence", "announced"),
    [
        (
            "punchthrough, damage, damage, damage, frag",
            "damage, damage, damage",
            ["blocked damage 2", "took damage 1", "took frag 1"],
        ),
        ("damage, damage", "damage, damage, damage", ["blocked damage 2"]),
        ("damage, punchthrough", "damage", ["took damage 1"]),
        ("punchthrough, frag", "frag", ["blocked frag 1", "took punchthrough 1"]),
        ("water", "damage", []),
    ],
)
def test_a_defence_cancels_an_attack_one_for_one(level, attack, defence, announced):
    world = level(f"tank: {{resists: [{defence}]}}", on_ping(f"emit: {{stim: [{attack}], to: tank}}"))
    for _ in range(2):
        world.send("ping")
        assert outputs(world, "tank") == announced


def test_matching_traits_are_enough_for_an_item_to_work(level):
    game = GAME.replace("key: ,", "key: {emits: {stim: heat, amount: 3}},")
    world = level(f"wax: {{{FEELS}}}\nstone:", on_ping("give: [key, coin]"), game=game)
    world.send("ping")
    for item, name in (("key", "stone"), ("coin", "wax"), ("key", "wax")):
        world.use(item, name)
    assert said(world) == [" heats hall/wax by 3"]


def test_contact_strikes_once_as_two_objects_come_to_overlap(level):
    world = level(
        f"""
        iron: {{kind: mover, to: [5, 0, 0], takes: 1s, emits: heat, parts: {{grip: {{{FEELS}}}}}}}
        shirt: {{at: [6, 0, 0], {FEELS}}}
        sock: {{at: [9, 0, 0], {FEELS}}}
        """,
        on_ping("place: {object: sock, at: iron}"),
    )
    world.click("iron")
    world.advance(999)
    assert said(world) == []
    world.advance(5000)
    assert said(world) == ["hall/iron heats hall/shirt by 1"]
    world.send("ping")
    world.send("ping")
    assert said(world) == ["hall/iron heats hall/sock by 1"]


def test_flow_reaches_what_enters_the_volume_and_not_what_brushes_it(level):
    world = level(
        f"steam: {{size: 4, emits: {{stim: heat, by: flow}}}}\nclam: {{cap: 2, {FEELS}}}",
        on_ping("spawn: {object: clam, at: [2.2, 0, 0]}", "spawn: {object: clam, at: [1.8, 0, 0]}"),
    )
    world.send("ping")
    assert said(world) == ["hall/steam heats hall/clam_2 by 1"]


def test_a_radius_reaches_only_scenes_that_share_its_space(level):
    things = f"objects: {{wax: {{{FEELS}}}}}"
    blast = on_ping("emit: {stim: heat, radius: 2, from: bomb}")
    world = level("bomb:", blast, yard=f"with: hall\n{things}", moon=things)
    world.send("ping")
    assert said(world) == ["hall/bomb heats yard/wax by 1"]


def test_the_index_finds_what_looking_at_everything_would(level):
    rng = random.Random(1)
    boxes = {f"t{n}": ([rng.uniform(-9, 9) for _ in "xyz"], rng.choice([0.1, 1, 12])) for n in range(200)}
    objects = "".join(
        f"{name}: {{at: {at}, size: {size}, responds: {{heat: {{destroy: self}}}}}}\n"
        for name, (at, size) in boxes.items()
    )
    world = level(objects + "bomb: {emits: {stim: heat, radius: 4}}")
    spared = [
        name for name, (at, size) in boxes.items() if sum(max(abs(x) - size / 2, 0) ** 2 for x in at) > 16
    ]
    assert existing(world) == [*spared, "bomb"]
    assert 20 < len(spared) < 180


def test_an_undone_move_leaves_nothing_in_the_index(level):
    world = level(
        f"stove: {{emits: {{stim: heat, radius: 1, every: 1s}}}}\npan: {{at: [9, 0, 0], {FEELS}}}",
        on_ping("place: {object: pan, at: stove}", "set: n = 1 // n"),
    )
    with pytest.raises(RunError):
        world.send("ping")
    world.advance(3000)
    assert said(world) == []


ROW = """
    torch: {kind: mover, at: [-3, 0, 0], to: [-1, 0, 0], emits: heat}
    banner: {use: flammable}
    door: {use: flammable, at: [1.5, 0, 0]}
    stool: {use: crate, at: [3, 0, 0]}
    anvil: {at: [0, 1, 0]}
    far: {use: flammable, at: [9, 0, 0]}
"""


def test_fire_spreads_to_anything_wooden_and_leaves_no_timer(level):
    world = level(ROW, files=WORKSHOP)
    assert world.board.clock.pending() == []
    world.click("torch")
    world.advance(1000)
    assert world.evaluate("banner_fire.active and door_fire.active and not stool_fire.active")
    world.advance(60_000)
    assert (existing(world), world.board.clock.pending()) == (["torch", "anvil", "far", "far_fire"], [])


def test_water_puts_it_out(level):
    world = level(ROW, on_ping("emit: {stim: water, radius: 2, from: anvil}"), files=WORKSHOP)
    world.click("torch")
    world.advance(1500)
    world.send("ping")
    world.advance(60_000)
    assert world.evaluate("banner.exists and door.exists and stool.exists and not door_fire.active")


def test_listening_for_its_own_took_is_responding(level):
    wax = "wax: {disabled: true, listens: {ping: enable}, on: {self.took(heat): {say: melts}}}"
    world = level(f"{wax}\nstove: {{emits: heat}}")
    assert said(world) == []
    world.send("ping")
    assert said(world) == ["melts"]
