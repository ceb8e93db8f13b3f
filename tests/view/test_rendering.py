import gc

import pytest
from panda3d import core as p3d
from PIL import Image, ImageSequence, ImageStat

from tests.games import GAME, PLACES, ROOT, python, waypoints, write_game
from tests.gltf_files import matt, painted
from tests.media import STUDY, picture, tone, triangle
from waypoints import load_game

RED, GREEN, BLUE, GREY = (255, 0, 0), (0, 255, 0), (0, 0, 255), (128, 128, 128)
DARK = "sun: none\nambient: black\n"


def scene(objects, settings=""):
    lines = "".join(f"  {line.strip()}\n" for line in objects.strip().splitlines())
    return f"{settings}\nwaypoints: {{a: }}\nobjects:\n{lines}"


def test_a_colour_comes_out_as_it_was_written_by_hand_or_in_a_texture(show):
    objects = """
        painted: {shape: box, at: [-1, 4, 1.6], color: "#3080b0", glow: true}
        pictured: {shape: box, at: [1, 4, 1.6], texture: p.png, glow: true}
    """
    screen = show(scene(objects, DARK), files={"p.png": picture([(0x30, 0x80, 0xB0)])})
    for x in (-1, 1):
        assert tuple(screen.color_at((x, 3.5, 1.6)) * 255) == pytest.approx((0x30, 0x80, 0xB0), abs=2)


def test_a_picture_is_upright_and_not_mirrored(show):
    files = {"p.png": picture([RED, GREEN], [BLUE, GREY])}
    screen = show(
        scene("it: {shape: box, at: [0, 4, 1.6], size: 2, texture: p.png, glow: true}", DARK), files=files
    )
    corners = [screen.color_at((x, 3, z)) for x, z in ((-0.5, 2.1), (0.5, 2.1), (-0.5, 1.1))]
    assert [list(color).index(max(color)) for color in corners] == [0, 1, 2]


def test_a_normal_map_turns_a_surface_towards_the_light(show):
    game = GAME + "materials: {ridged: {normal_map: n.png}}"
    objects = """
        wall: {shape: box, material: ridged, at: [0, 4, 1.6], size: [2, 0.1, 2]}
        lamp: {light: white, at: [0, 2.5, 5]}
    """
    screen = show(
        scene(objects, DARK), game, {"n.png": picture([(128, 218, 218), (128, 37, 218)])}, quality="high"
    )
    assert screen.color_at((-0.5, 3.95, 1.6)).x > screen.color_at((0.5, 3.95, 1.6)).x + 0.2


@pytest.mark.parametrize("quality", ["medium", "high"])
@pytest.mark.parametrize("light", [DARK, "ambient: black\nsun: {height: 90}"], ids=["lamp", "sun"])
def test_things_cast_shadows_and_take_them_along(show, light, quality):
    objects = """
        floor: {shape: box, at: [0, 4, -0.05], size: [9, 9, 0.1], color: white}
        lid: {kind: mover, by: [-3, 0, 0], listens: {ping: open}, shape: box, at: [0.5, 4, 2], size: 0.9}
    """ + ("lamp: {light: white, at: [0, 4, 4]}" if light == DARK else "")
    screen = show(scene(objects, light), quality=quality)
    assert screen.color_at((0.6, 4, 0)).x < screen.color_at((-0.6, 4, 0)).x - 0.25
    screen.send("ping")
    screen.wait(0.5)
    assert screen.color_at((0.6, 4, 0)).x == pytest.approx(screen.color_at((-0.6, 4, 0)).x, abs=0.05)


def test_fog_thickens_with_distance(show):
    objects = """
        near: {shape: box, at: [-1, 3, 1.6], color: black}
        far: {shape: box, at: [9, 40, 1.6], size: 9, color: black}
    """
    screen = show(scene(objects, DARK + "fog: {distance: 15, color: white}"))
    assert screen.color_at((-1, 2.5, 1.6)).x < 0.25
    assert screen.color_at((9, 35, 1.6)).x > 0.95


SMOOTHING = """
import sys
from tests.view.screen import Screen
from waypoints import load_game
from waypoints.frontends.panda.display import Display

game, *qualities = sys.argv[1:]
with Display.offscreen((160, 90)) as display:
    for quality in qualities:
        print(any(60 < level < 190 for level in Screen(display, load_game(game), 0, quality).pixels()))
"""


@pytest.mark.parametrize("qualities", [("low", "high", "low"), ("high", "low", "medium")])
def test_edges_are_smoothed_above_the_lowest_quality_from_the_first_frame(display, folder, qualities):
    objects = "it: {shape: box, at: [0, 4, 1.6], rotate: [0, 0, 20], color: white, glow: true}"
    result = python("-c", SMOOTHING, write_game(folder, scene(objects, DARK + "sky: black")), *qualities)
    assert result.stdout.split() == [str(quality != "low") for quality in qualities]


def drawn_meshes(screen):
    meshes = screen.view.graph.root.find_all_matches("**/scenery/**/+GeomNode")
    return sum(mesh.node().get_num_geoms() for mesh in meshes if not mesh.is_hidden(p3d.BitMask32.bit(0)))


def test_still_scenery_is_batched_until_something_changes_it(show):
    screen = show(
        scene(
            "\n".join(
                f"b{n}: {{shape: box, color: red, size: 0.2, at: [{n / 4}, 4, 1.6]}}" for n in range(50)
            )
        )
    )
    assert drawn_meshes(screen) == 1
    screen.world.board.run(lambda: screen.world.objects["hall/b0"].change("visible", False))
    screen.frame()
    assert screen.color_at((0, 3.9, 1.6)).z > 0.5 > screen.color_at((0.25, 3.9, 1.6)).z


def test_a_scene_that_a_rule_can_load_is_built_before_it_does(show, folder):
    hall = PLACES.replace("bell: {", "bell: {on: {self.clicked: {load: yard}}, ")
    screen = show(hall, files={"t.gltf": triangle()}, yard="objects: {t: {model: t.gltf, at: [-2, 3, 0]}}")
    while screen.view.graph.scenes.work_ahead():
        pass
    (folder / "t.gltf").unlink()
    screen.click("object", "hall/bell")
    assert (screen.errors, screen.world.registry.node("object/yard/t") is None) == ([], False)


def test_a_neighbour_is_built_before_the_player_goes_there(show, folder):
    hall = PLACES.replace("links: [b]", "links: {to: yard/well, at: [-2, 3, 0]}")
    screen = show(
        hall,
        files={"t.gltf": triangle()},
        yard="objects: {t: {model: t.gltf, at: [0, 3, 0]}}\nwaypoints: {well: }",
    )
    while screen.view.graph.scenes.work_ahead():
        pass
    (folder / "t.gltf").unlink()
    screen.click("waypoint", "yard/well")
    assert (screen.errors, screen.color_at((0, 3, 1)).y < 0.25) == ([], True)


@pytest.mark.parametrize(
    ("keys", "file", "content"),
    [
        ("model: bad.gltf", "bad.gltf", triangle(bufferViews=[{"buffer": 0, "byteLength": 999}])),
        ("model: bad.gltf", "bad.gltf", painted(lambda file: matt(baseColorTexture=file.texture(b"PNG")))),
        ("shape: box, texture: bad.jpg", "bad.jpg", picture([RED, GREEN], format="JPEG", scale=99)[:700]),
        ("shape: box, texture: bad.png", "bad.png", b""),
    ],
    ids=["cut-off buffer", "picture in a model", "cut-off JPEG", "empty PNG"],
)
def test_if_a_scene_cannot_be_loaded_the_player_stays_and_is_told_why(show, keys, file, content):
    hall = PLACES.replace("links: [b]", "links: {to: yard/well, at: [-2, 3, 0]}")
    screen = show(hall, files={file: content}, yard=f"objects: {{it: {{{keys}}}}}\nwaypoints: {{well: }}")
    screen.click("waypoint", "yard/well")
    screen.wait(0.3)
    [error] = screen.errors
    assert f"Cannot go to yard/well: {file} is damaged" in str(error)
    assert (screen.world.here, screen.texts()) == ("hall/a", [str(error)])
    assert max(screen.pixels()) > 100


def test_looking_round_leaves_no_transforms_behind(show):
    screen = show()

    def turn(frames):
        for _ in range(frames):
            screen.view.graph.turn(0.37, 0)
            screen.view.update(0.01)
            screen.view.point(None)
        return p3d.TransformState.get_num_states()

    before = turn(20)
    assert turn(500) < before + 50


def test_loading_and_unloading_a_scene_200_times_leaves_nothing_behind(show):
    yard = """
        model: study.glb
        objects:
          sign: {shape: box, material: brick, at: [0, 3, 0], text: "{n}", light: red, sound: t.wav}
          front_door: {kind: door}
          rig: {clip: fall}
    """
    machine = "m: {states: {s: {on: {ping: {do: {load: yard}}, pong: {do: {unload: yard}}}}}}"
    # The game's own machine, so that the yard is not kept ready in between.
    screen = show(
        game=f"{GAME}machines: {{{machine}}}", files={"study.glb": STUDY, "t.wav": tone()}, yard=yard
    )

    def census():
        for _ in range(3):
            screen.display.render()
            gc.collect()
            p3d.RenderState.clear_cache()
            screen.view.update(0)
        world, root = screen.world, screen.view.graph.root
        python_side = [type(found).__name__ for found in gc.get_objects()]
        return {
            "nodes": root.find_all_matches("**;+s").get_num_paths(),
            "textures": len(root.find_all_textures()),
            "on the card": screen.display.output.get_gsg().get_prepared_objects().get_num_prepared_textures(),
            "pooled": len(p3d.TexturePool.find_all_textures()),
            "watchers": len(world.board._watchers.topics) + len(world.board._listeners.topics),
            **{name: python_side.count(name) for name in ("Subscription", "Prop", "Set")},
        }

    # The font's page, and the white picture that all models share, stay on the card once they are drawn.
    screen.send("ping")
    screen.display.render()
    screen.send("pong")
    before = census()
    for lap in range(200):
        screen.send("ping")
        assert screen.world.registry.node("object/yard/sign")
        if lap % 40 == 0:
            screen.display.render()
        screen.send("pong")
    after = census()
    assert after.pop("on the card") <= before.pop("on the card")
    assert after == before


def brightness(path):
    with Image.open(path) as image:
        return ImageStat.Stat(image.convert("L")).mean[0] / 255


def test_screenshots_are_written(display, folder):
    assert waypoints("test", "tour", "--screenshots", folder).returncode == 0
    assert [brightness(path) > 0.1 for path in folder.glob("*.png")] == [True] * 7


@pytest.mark.slow
@pytest.mark.parametrize("renderer", ["opengl", "software"])
def test_the_hotel_is_readable_from_every_waypoint(display, folder, renderer):
    program = """
import sys, pathlib
from waypoints import *
from waypoints.frontends.panda import display
from waypoints.frontends.panda.films.screenshots import Photographer
from waypoints.frontends.panda.quality import QUALITIES
# Pictures this small need only small shadow maps and reflections, which take a fraction of the time.
QUALITIES["high"] = QUALITIES["high"]._replace(probe_pixels=32, lamp_shadow_pixels=96, sun_shadow_pixels=512)
game = load_game("hotel")
drivers = {"pipes": (display.SOFTWARE,)} if sys.argv[2] == "software" else {}
with display.Display.offscreen((256, 144), **drivers) as screen:
    photographer = Photographer(screen, pathlib.Path(sys.argv[1]))
    run_playthrough(game, load_playthroughs(game)[0], photographer=photographer)
"""
    assert python("-c", program, folder, renderer, cwd=ROOT).returncode == 0
    for name in load_game("hotel").waypoints:
        assert 0.15 < brightness(folder / f"{name.replace('/', '_')}.png") < 0.75, name


def test_a_playthrough_is_filmed(display, folder):
    write_game(folder, files={"playthroughs/p.yaml": "steps: [click: bell, go: b]"})
    assert waypoints("film", folder, "p", folder / "film.gif", "--width", "160").returncode == 0
    with Image.open(folder / "film.gif") as film:
        levels = [ImageStat.Stat(frame.convert("L")).mean[0] for frame in ImageSequence.Iterator(film)]
    assert len(levels) > 10
    assert min(levels) == 0 < min(levels[0], levels[-1])
