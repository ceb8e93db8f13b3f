import pytest
from panda3d import core as p3d

from tests.games import GAME, said
from tests.scripting.helpers import existing, on_ping, outputs
from waypoints import Refused

PREFABS = {
    "prefabs/noisy.yaml": "params: {noise: Clonk}\nlabel: Noisy\nresponds: {damage: {say: $noise}}",
    "prefabs/fragile.yaml": """
        use: noisy
        label: Fragile
        properties: {health: {start: 2, min: 0}}
        announces: {cracked: int}
        inputs:
          mend: {value: int, if: self.health > 0, do: [set: self.health += event.value]}
        responds:
          damage: [set: self.health -= event.amount, announce: {output: cracked, value: self.health}]
    """,
    "prefabs/chest.yaml": """
        outputs: {on: clicked, target: lid, input: toggle}
        parts:
          lid: {kind: door, at: [0, 1, 0], on: {self.opened: {hide: lock}}, parts: {knob: {at: [1, 0, 0]}}}
          lock: {on: {owner.destroyed: {say: "owner {owner.exists}"}}}
    """,
}


@pytest.fixture
def built(level):
    return lambda *args, **options: level(*args, files=PREFABS, **options)


def test_bundles_combine_and_a_shared_one_counts_once(built):
    vase = "vase: {use: [noisy, fragile], with: {noise: Ting}, health: 5, responds: {damage: {say: own}}}"
    world = built(vase, on_ping("emit: {stim: damage, amount: 2, to: vase}"))
    world.send("ping")
    assert (said(world), world.evaluate("vase.health")) == (["Ting", "own"], 3)
    assert world.game.objects["hall/vase"].label == "Fragile"


def test_a_kind_made_in_data_has_inputs_and_outputs(built):
    world = built(
        """
        vase:
          use: fragile
          listens: {bump: {input: mend, value: event.by}}
          outputs: {on: cracked, target: tally, input: set, value: event.value}
        tally: {kind: counter}
        """,
        on_ping("emit: {stim: damage, to: vase}"),
    )
    world.send("bump", by=6)
    world.send("ping")
    assert outputs(world, "vase") == ["took damage 1", "cracked 7"]
    assert world.evaluate("tally.value") == 7


def test_each_instance_has_its_own_parts(built):
    world = built("one: {use: chest}\ntwo: {use: chest}", on_ping("destroy: one", "hide: two"))
    world.click("one")
    assert world.evaluate(
        "one_lid.is_open and not one_lock.visible and not two_lid.is_open and two_lock.visible"
    )
    world.send("ping")
    assert (existing(world), said(world)) == (["two", "two_lid", "two_lid_knob", "two_lock"], ["owner false"])
    assert not world.objects["hall/two_lid"].is_visible


def test_a_parts_logical_place_is_where_panda3d_would_put_it(built):
    world = built("one: {use: chest, at: [1, 2, 3], rotate: [30, 50, -70]}")
    chest = p3d.NodePath("top").attach_new_node("chest")
    chest.set_pos_hpr((1, 2, 3), (30, 50, -70))
    expected = chest.get_parent().get_relative_point(chest, (1, 1, 0))
    assert world.objects["hall/one_lid_knob"].position == pytest.approx(tuple(expected), abs=1e-5)


def test_spawn_takes_the_first_free_name_up_to_the_cap(built):
    spawn = "spawn: {object: vase, at: b, else: {say: full}}"
    world, log = (
        built(
            "vase: {use: fragile, cap: 2, on: {self.clicked: {destroy: self}}}",
            on_ping(spawn),
            enables="vase",
        ),
        [],
    )
    world.registry.watch("object/*", lambda *change: log.append(change))
    with pytest.raises(Refused, match="it does not exist now"):
        world.click("vase_1")
    for _ in range(3):
        world.send("ping")
    assert (world.interactables, said(world)) == (["hall/vase_1", "hall/vase_2"], ["full"])
    assert world.objects["hall/vase_2"].position == (0, 5, 0)
    world.click("vase_1")
    world.send("ping")
    assert log == [
        ("object/hall/vase_1", True),
        ("object/hall/vase_2", True),
        ("object/hall/vase_1", False),
        ("object/hall/vase_1", True),
    ]


def test_a_respawned_object_inherits_nothing(built):
    ball = """
        ball:
          cap: 1
          properties: {kicks: 0}
          on: {self.clicked: [set: self.kicks += 1, fire: {target: self, input: destroy, after: 1s}]}
    """
    world = built(ball, on_ping("destroy: ball", "spawn: ball"))
    world.send("ping")
    world.click("ball_1")
    world.send("ping")
    world.advance(2000)
    assert world.evaluate("ball_1.exists and ball_1.kicks == 0")


def test_objects_vary_with_a_condition_and_a_seeded_pool(built):
    objects = """
        clue: {exists_if: key_b.exists}
        key_a: {pool: keys}
        key_b: {pool: keys}
        key_c: {pool: keys}
        key_d: {pool: keys, exists_if: power}
    """

    def drawn(**options):
        return tuple(existing(built(objects, game=GAME + "pools: {keys: 2}\n", **options)))

    assert drawn(seed=5) == drawn(seed=5)
    assert drawn(rolls=[2, 0]) == ("key_a", "key_c")
    assert {drawn(seed=seed) for seed in range(20)} == {
        ("clue", "key_a", "key_b"),
        ("clue", "key_b", "key_c"),
        ("key_a", "key_c"),
    }
