import pytest

from tests.games import GAME, PLACES, ROOT, hall_with, waypoints, write_game
from tests.media import STUDY, picture, tone, triangle

WALL = "objects:\n  wall: {shape: box, at: [0, 2, 1], size: [20, 0.1, 9], rotate: 3}"
OGG = (ROOT / "scenes" / "hotel" / "sounds" / "bell.ogg").read_bytes()
PNG = picture([(9, 9, 9)])
SUN = {
    "nodes": [{"name": "Sun", "extensions": {"KHR_lights_punctual": {"light": 0}}}],
    "extensions": {"KHR_lights_punctual": {"lights": [{"type": "directional"}]}},
}


def bell(keys):
    return PLACES.replace("bell: {shape: box,", f"bell: {{{keys},")


@pytest.mark.parametrize(
    ("hall", "files", "message"),
    [
        (
            bell("model: Art/t.gltf"),
            {"art/t.gltf": triangle()},
            "write 'art' for 'Art': on Linux, letter case counts",
        ),
        (bell("model: t.gltf"), {"t.gltf": triangle(nodes=[{"children": [0]}])}, "'t.gltf' is damaged"),
        (bell("model: t.gltf"), {"t.gltf": triangle(bufferViews=[])}, "'t.gltf' is damaged"),
        (bell("model: s.glb"), {"s.glb": STUDY[:-200]}, "'s.glb' is damaged"),
        (
            bell("model: s.glb, clip: rsie"),
            {"s.glb": STUDY},
            "s.glb has no clip called 'rsie'. Did you mean 'rise'?",
        ),
        (
            bell("model: s.glb, parts: {lid: {node: Crat}}"),
            {"s.glb": STUDY},
            "no node called 'Crat'. Did you mean 'crate'?",
        ),
        (
            "model: s.glb\nwaypoints: {a: {node: Start}, by_the_dor: }",
            {"s.glb": STUDY},
            "Did you mean 'by_the_door'?",
        ),
        (
            "model: s.glb\nwaypoints: {a: {node: Start}}\nobjects: {frontdoor: {kind: door}}",
            {"s.glb": STUDY},
            "Did you mean 'front_door'?",
        ),
        (
            hall_with("m: {states: {s: {do: {animate: {object: bell, clip: spin}}}}}"),
            {},
            "Only an object with a 'model'",
        ),
        (
            bell("shape: box, texture: p.png"),
            {"p.png": picture([(9, 9, 9)], scale=99)[:60]},
            "p.png is damaged",
        ),
        (bell("shape: box, material: brik"), {}, "Did you mean 'brick'?"),
        (bell("sound: ding"), {"sounds/ding.ogg": OGG[:-300]}, "ding.ogg is damaged"),
        (bell("sound: ding"), {"sounds/ding.ogg": OGG[:900] + OGG[909:]}, "ding.ogg is damaged"),
        (bell("sound: ding"), {"sounds/ding.mp3": b""}, "ding.mp3 is damaged, or is not an Ogg, WAV, FLAC"),
        (bell("shape: box, texture: p.png"), {"p.png": PNG[:-16] + bytes(4) + PNG[-12:]}, "p.png is damaged"),
        (bell("model: t.gltf"), {"t.gltf": triangle(scenes=[{}])}, "'t.gltf' has nothing in it"),
        (bell("model: t.gltf, material: brick"), {"t.gltf": triangle()}, "'material' would do nothing"),
        (
            bell("model: art/t.gltf"),
            {"art/t.gltf": triangle(images=[{"uri": "maps/p.png"}])},
            "There is no file 'art/maps/p.png'",
        ),
        (
            "model: s.glb\nwaypoints: {a: {node: Start}}\nobjects: {box: {node: Crat}}",
            {"s.glb": STUDY},
            "Did you mean 'crate'?",
        ),
        (
            "model: t.gltf\nwaypoints: {a: {at: [0, 0, 0]}}\nobjects: {sun: {visible: false}}",
            {"t.gltf": triangle(**SUN)},
            "Change it with the scene's 'sun'",
        ),
        (bell("sound: dign"), {"sounds/ding.wav": tone()}, "Did you mean 'sounds/ding.wav'?"),
        (bell("sound: ding"), {"sounds/ding.m4a": b""}, "must be a .ogg, .wav, .flac, .mp3 or .opus file"),
        (bell("label: 出口"), {}, "hall.yaml:2:17: No font has '出' (U+51FA)"),
        (bell("use: room, with: {size: [3, 3, 3], doors: {wall: north, at: 2}}"), {}, "runs off its wall"),
        (PLACES, {"game.yaml": GAME + "font: f.ttf", "f.ttf": b"not a font"}, "f.ttf is damaged"),
        (
            hall_with("m: {states: {s: {do: {shader: {object: bell, input: glwo, value: 1}}}}}"),
            {},
            "Did you mean 'glow'?",
        ),
    ],
    ids=lambda value: value[-30:] if isinstance(value, str) and "\n" not in value else "",
)
def test_check_finds_it(folder, hall, files, message):
    result = waypoints("check", write_game(folder, hall, files=files))
    assert (result.returncode, message in result.stdout, result.stdout[-11:]) == (2, True, "1 problem.\n"), (
        result.stdout
    )


def test_the_font_covers_latin_greek_and_cyrillic_and_stands_behind_the_games_own(folder):
    assert waypoints("check", write_game(folder, bell("label: Łódź ğ ệ Ψυχή Ёж"))).returncode == 0
    from font_source_sans_pro import SourceSansProIt  # Its italics have no Cyrillic.

    with open(SourceSansProIt, "rb") as font:  # noqa: PTH123
        write_game(folder, bell("label: Ёж"), GAME + "font: f.ttf", {"f.ttf": font.read()})
    assert waypoints("check", folder).returncode == 0


def test_a_mesh_with_no_material_is_checked_in_silence(folder):
    bare = triangle(meshes=[{"primitives": [{"attributes": {"POSITION": 0}}]}], materials=[])
    result = waypoints("check", write_game(folder, bell("model: t.gltf"), files={"t.gltf": bare}))
    assert (" is valid" in result.stdout, "no material" in result.stdout) == (True, False)


def test_a_panorama_of_the_wrong_shape_is_warned_of(folder):
    result = waypoints("check", write_game(folder, "waypoints: {a: {panorama: p.png}}", files={"p.png": PNG}))
    assert (result.returncode, "its picture is 16 by 16" in result.stdout) == (0, True)


def unseen(folder, hall, **files):
    output = waypoints("check", write_game(folder, hall, files=files)).stdout
    assert " is valid" in output, output
    return sorted(line.split("'")[1] for line in output.splitlines() if "cannot be seen" in line)


def test_what_is_behind_a_wall_is_warned_of(folder):
    assert unseen(folder, PLACES.replace("objects:", WALL)) == ["hall/a", "hall/b", "hall/bell", "hall/lever"]


@pytest.mark.parametrize("keys", ["kind: door", "visible_if: power"])
def test_what_may_go_is_no_obstacle(folder, keys):
    assert unseen(folder, PLACES.replace("objects:", WALL.replace("rotate: 3", keys))) == []


@pytest.mark.parametrize("shape", ["box", "box, material: glass", "sphere", "cylinder", "cone"])
def test_whatever_stops_a_pointer_is_in_the_way(folder, shape):
    hall = f"""
    objects:
      key: {{shape: box, at: [0, 6, 1.6], size: 0.2}}
      past_the_edge: {{shape: box, at: [4, 6, 1.6], size: 0.2}}
      lump: {{shape: {shape}, at: [0, 3, 1.6], size: 2}}
    waypoints:
      a: {{enables: [key, past_the_edge]}}
    """
    assert unseen(folder, hall) == ["hall/key"]


def test_a_thing_is_hit_only_on_its_own_shape(folder):
    """A box's corners show round the shield, but none of a ball does."""
    hall = """
    objects:
      thing: {shape: SHAPE, at: [0, 6, 1.6], size: 1}
      shield: {shape: sphere, at: [0, 5, 1.6], size: 0.95}
    waypoints:
      a: {enables: thing}
    """
    assert [unseen(folder, hall.replace("SHAPE", shape)) for shape in ("sphere", "box")] == [
        ["hall/thing"],
        [],
    ]


def test_a_marker_is_hit_where_its_visual_is(folder):
    hall = """
    objects: {counter: {shape: box, at: [0, 3, 0.5], size: [9, 0.2, 1]}}
    waypoints: {a: {links: {to: b, one_way: true}}, b: {at: [0, 4, 0], visual: VISUAL}}
    """
    assert [unseen(folder, hall.replace("VISUAL", visual)) for visual in ("ring", "icon")] == [["hall/b"], []]


def test_a_models_walls_count_too(folder):
    hall = (
        "model: s.glb\nwaypoints: {a: {node: Start, links: [by_the_door, behind_the_wall], enables: crate}}"
    )
    assert unseen(folder, hall, **{"s.glb": STUDY}) == ["hall/a", "hall/behind_the_wall"]
