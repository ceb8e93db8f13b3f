"""Models from Blender and elsewhere, and panoramas."""

import pytest

from tests.games import PLACES
from tests.media import STUDY, picture, triangle

FILES = {"study.glb": STUDY}
FROM_BLENDER = """
    model: study.glb
    sky: grey
    objects:
      front_door: {kind: door, takes: 1s}
      box: {node: Crate}
    waypoints:
      a: {node: Start, links: by_the_door, enables: front_door}
    triggers:
      rise: {on: ping, do: {animate: {object: box, clip: Rise}}}
      fall: {on: pong, do: {animate: {object: rig, clip: fall}}}
"""


def hue(color):
    return (
        "grey" if max(color) - min(color) < 0.25 else ["red", "green", "blue"][list(color).index(max(color))]
    )


def test_a_blender_scenes_nodes_are_objects_and_its_empties_waypoints(load):
    game = load(FROM_BLENDER, files=FILES)
    names = {name.removeprefix("hall/") for name in game.objects}
    assert names == {"floor", "wall_001", "front_door", "knob", "box", "post", "rig", "lamp"}
    assert game.objects["hall/knob"].owner == "hall/front_door"
    assert game.objects["hall/box"].body.box == (pytest.approx((2, 4, 0.5)), pytest.approx((0.5, 0.5, 0.5)))
    door = game.waypoints["hall/by_the_door"]
    assert (door.at, door.facing, door.label) == (pytest.approx((-2, 3, 0)), pytest.approx(30), "By the door")
    assert game.waypoints["hall/a"].facing is None


def test_blenders_default_lamp_lights_a_wall_without_whiting_it_out(show):
    wall = show(FROM_BLENDER, files=FILES).color_at((1, 5.95, 2.5))
    assert 0.55 < wall.x < 0.95


def test_a_node_swings_as_a_door_with_its_child(show):
    screen = show(FROM_BLENDER, files=FILES)
    assert hue(screen.color_at((-1.8, 5.45, 1.5))) == "red"
    assert screen.point("object", "hall/knob") == ("object", "hall/front_door")
    screen.click("object", "hall/front_door")
    screen.wait(1)
    assert hue(screen.color_at((-1.8, 5.45, 1.5))) == "grey"
    assert screen.world.registry.node("object/hall/knob").get_x(screen.view.graph.root) < -2.3


def test_an_object_animation_plays_and_its_last_pose_lasts(show):
    screen = show(FROM_BLENDER, files=FILES)

    def column():
        return [hue(screen.color_at((2, 3.5, height))) for height in (0.4, 1.5, 2.6)]

    assert column() == ["blue", "grey", "grey"]
    screen.send("ping")
    screen.wait(0.5)
    assert column() == ["grey", "blue", "grey"]
    screen.wait(2)
    screen.settings.quality = "medium"  # Which builds the whole view again, from the store.
    screen.frame()
    assert column() == ["grey", "grey", "blue"]


def test_a_skinned_clip_plays(show):
    screen = show(FROM_BLENDER, files=FILES)
    assert hue(screen.color_at((0, 3.8, 1.7))) == "green"
    screen.send("pong")
    screen.wait(1.2)
    assert [hue(screen.color_at(spot)) for spot in ((0, 3.8, 1.7), (-1, 3.8, 0.1))] == ["grey", "green"]


def test_a_model_stands_upright_and_takes_clicks(show):
    hall = PLACES.replace("shape: box, at: [0, 3, 1.6]", "model: art/é.gltf, at: [0, 3, 0.5]")
    screen = show(hall, files={"art/é.gltf": triangle()})
    assert hue(screen.color_at((0, 3, 2.2))) == "red"
    assert screen.point("object", "hall/bell") == ("object", "hall/bell")


def test_a_spline_clip_loops_beside_a_channel_that_is_not_played(show):
    channels = [
        {"sampler": 0, "target": {"node": 0, "path": "translation"}},
        {"sampler": 0, "target": {"path": "pointer"}},
    ]
    clip = {
        "name": "Slide",
        "channels": channels,
        "samplers": [{"input": 1, "output": 2, "interpolation": "CUBICSPLINE"}],
    }
    hall = "sky: white\nwaypoints: {a: }\nobjects: {it: {model: t.gltf, at: [0, 6, 1], clip: slide}}"
    screen = show(hall, files={"t.gltf": triangle(animations=[clip])})
    screen.world.advance(1500 - screen.world.now)
    screen.frame(0)
    assert [hue(screen.color_at((x, 6, 2.7))) for x in (0, 2, 4)] == ["grey", "red", "grey"]


@pytest.mark.parametrize("format", ["PNG", "JPEG"])
def test_a_model_wears_a_picture_from_a_file_beside_it(show, format):
    model = triangle(
        images=[{"uri": "maps/my%20paint.png"}],
        textures=[{"source": 0}],
        materials=[{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicFactor": 0}}],
    )
    hall = "sky: white\nwaypoints: {a: }\nobjects: {it: {model: art/t.gltf, at: [0, 6, 1]}}"
    files = {"art/t.gltf": model, "art/maps/my paint.png": picture([(0, 0, 255)], format=format)}
    assert hue(show(hall, files=files).color_at((0, 6, 2.7))) == "blue"


def scene_of_triangles(show, nodes, yaml="", **more):
    inner = {child for node in nodes for child in node.get("children", ())}
    roots = [number for number in range(len(nodes)) if number not in inner]
    model = triangle(nodes=nodes, scenes=[{"nodes": roots}], **more)
    hall = f"model: t.gltf\nsky: white\nwaypoints: {{a: {{at: [0, -6, 0]}}}}\n{yaml}"
    return show(hall, files={"t.gltf": model})


def test_a_door_in_a_stretched_wall_keeps_its_shape_as_it_opens(show):
    nodes = [
        {"name": "Wall", "scale": [10, 3, 0.2], "children": [1]},
        {"name": "Door", "mesh": 0, "scale": [0.1, 1 / 3, 5]},
    ]
    yaml = "objects: {door: {kind: door}}\ntriggers: {t: {on: ping, do: {fire: {target: door, input: open}}}}"
    screen = scene_of_triangles(show, nodes, yaml)
    screen.send("ping")
    screen.wait(2)
    low, high = screen.world.registry.node("object/hall/door").get_tight_bounds(screen.view.graph.root)
    assert (high - low).x < 0.5
    assert ((high - low).xy.length(), (high - low).z) == pytest.approx((2, 2), abs=0.01)


def test_a_mirrored_mesh_is_lit_like_any_other(show):
    nodes = [{"mesh": 0, "translation": [2 * side, 0, 0], "scale": [side, 1, 1]} for side in (1, -1)]
    screen = scene_of_triangles(show, nodes)
    assert screen.color_at((-2, 0, 1)).x == pytest.approx(screen.color_at((2, 0, 1)).x, abs=0.02)


def test_an_animated_group_is_an_object_and_carries_its_children(show):
    clip = {
        "name": "Slide",
        "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}],
        "samplers": [{"input": 1, "output": 2, "interpolation": "CUBICSPLINE"}],
    }
    yaml = "triggers: {t: {on: ping, do: {animate: {object: lift, clip: slide}}}}"
    screen = scene_of_triangles(
        show, [{"name": "Lift", "children": [1]}, {"mesh": 0}], yaml, animations=[clip]
    )
    screen.send("ping")
    screen.wait(1.2)
    assert [hue(screen.color_at((x, 0, 1))) for x in (0, 4)] == ["grey", "red"]


def test_the_exact_spelling_picks_a_node_and_an_underscore_hides_an_empty(show):
    nodes = [{"name": "Door A", "mesh": 0}, {"name": "Door.A", "mesh": 0}, {"name": "_Target"}]
    game = scene_of_triangles(show, nodes, "objects: {it: {node: Door.A}}").world.game
    assert (game.objects["hall/it"].body.node.label, list(game.waypoints)) == ("Door.A", ["hall/a"])


@pytest.mark.parametrize("heading", [0, 90, 180, 270])
def test_a_tiled_picture_reads_left_to_right_on_every_wall(show, heading):
    game = "start: hall/a\nmaterials: {two: {texture: p.png, tile: 2}}"
    hall = f"""
        ambient: white
        waypoints: {{a: {{facing: {heading}}}}}
        objects: {{room: {{use: room, with: {{size: [6, 6, 3], walls: two}}}}}}
    """
    screen = show(hall, game, files={"p.png": picture([(255, 0, 0), (0, 0, 255)])})
    graph = screen.view.graph
    spots = [graph.root.get_relative_point(graph.head, (x, 3, 0)) for x in (0.5, 1.5)]
    assert [hue(screen.color_at(spot)) for spot in spots] == ["red", "blue"]


def test_a_panorama_with_links_and_hotspots_by_yaw_and_pitch(show):
    hall = """
        waypoints:
          a:
            panorama: p.png
            links: {to: b, yaw: -30}
            hotspots: {star: {yaw: 30, pitch: 15, on: {self.clicked: {say: Twinkle}}}}
          b: {panorama: {image: p.png, heading: 180}, links: {to: a, yaw: 0}}
    """
    red, green, blue, grey = (255, 0, 0), (0, 255, 0), (0, 0, 255), (99, 99, 99)
    screen = show(hall, files={"p.png": picture([blue, red, green, blue], [grey] * 4)})
    assert [hue(screen.color_at((x, 9, z))) for x, z in ((-2, 6), (2, 6), (2, -2))] == [
        "red",
        "green",
        "grey",
    ]
    for target, direction in ((("object", "hall/star"), (-30, 15)), (("waypoint", "hall/b"), (30, 0))):
        assert screen.view.aim.direction_of(screen.point(*target)) == pytest.approx(direction, abs=0.1)
        screen.click(*target)
    assert hue(screen.color_at((2, 9, 6))) == "blue"
    assert "Twinkle" in screen.texts()
