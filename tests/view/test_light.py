"""Reflections, shaded corners, bloom, particles and a scene's panorama; and the cached view."""

import pytest
from panda3d import core as p3d
from PIL import ImageChops, ImageStat

from tests.games import GAME, python, write_game
from tests.media import picture

MIRROR = GAME + "materials: {mirror: {metallic: 1, roughness: 0}, gold: {metallic: 1, color: '#ffcc55'}}"
DARK = "ambient: black\nsun: none\nsky: black\n"
FLAT = "ambient: '#b0b0b0'\nsun: none\n"


def scene(light, **objects):
    written = "".join(f"  {name}: {{{keys}}}\n" for name, keys in objects.items())
    return f"{light}waypoints: {{a: }}\nobjects:\n{written}"


def strongest(color):
    return "rgb"[list(color).index(max(color))]


@pytest.mark.parametrize("quality", ["low", "medium"])
def test_a_mirror_shows_what_is_behind_the_player_and_follows_a_change(show, quality):
    behind = "shape: box, glow: true, size: [6, 0.1, 9]"
    hall = scene(
        DARK,
        mirror="shape: box, material: mirror, at: [0, 2, 1.6], size: [4, 0.1, 2]",
        left=f"{behind}, color: '#ff0000', at: [-3, -3, 1.6], on: {{ping: {{hide: left}}}}",
        right=f"{behind}, color: '#0000ff', at: [3, -3, 1.6]",
    )
    screen = show(hall, MIRROR, quality=quality)
    assert [strongest(screen.color_at((x, 1.95, 1.6))) for x in (-0.6, 0.6)] == ["r", "b"]
    screen.send("ping")
    assert screen.color_at((-0.6, 1.95, 1.6)).x < 0.1


def test_a_scenes_panorama_is_behind_its_objects_and_is_mirrored(show):
    sky = picture([(0, 255, 0), (255, 0, 0), (255, 0, 0), (0, 255, 0)])
    hall = scene(DARK + "panorama: p.png\n", ball="shape: sphere, material: mirror, at: [0, 3, 1.6]")
    screen = show(hall, MIRROR, {"p.png": sky}, quality="medium")
    assert [strongest(screen.color_at((x, 2.5, 1.6))) for x in (0, 1)] == ["g", "r"]


def test_metal_is_not_black_where_there_is_only_ambient_light(show):
    screen = show(scene(FLAT + "sky: black\n", ball="shape: sphere, material: gold, at: [0, 3, 1.6]"), MIRROR)
    assert screen.color_at((0, 2.5, 1.6)).x > 0.35


def test_a_floor_is_darker_where_a_thing_stands_on_it_and_evenly_lit_elsewhere(show):
    hall = scene(
        FLAT,
        floor="shape: box, color: white, at: [0, 4, -0.05], size: [20, 20, 0.1]",
        crate="shape: box, at: [0, 4, 0.5], on: {ping: {hide: crate}}",
    )
    screen = show(hall, quality="medium")
    touching, *open_floor = (screen.color_at(spot).x for spot in ((0, 3.42, 0), (-2, 3.4, 0), (2, 5, 0)))
    assert touching < min(open_floor) - 0.06
    assert open_floor[0] == pytest.approx(open_floor[1], abs=0.02)
    screen.send("ping")
    assert screen.color_at((0, 3.42, 0)).x == pytest.approx(open_floor[0], abs=0.02)


@pytest.mark.parametrize(("keys", "blooms"), [("glow: true", True), ("glow: false", False)])
def test_only_what_glows_blooms(show, keys, blooms):
    hall = scene(
        "ambient: white\nsky: black\n",
        ball=f"shape: sphere, color: white, size: 0.4, at: [0, 3, 1.6], {keys}",
    )
    screen = show(hall, quality="medium")
    assert (screen.color_at((0.3, 3, 1.6)).x > 0.08) == blooms
    assert screen.color_at((1.5, 3, 1.6)).x < 0.01


def test_a_fire_burns_while_it_is_lit_and_stands_still_with_the_game(show):
    fire = "kind: light, at: [0, 2, 1.2], particles: fire, listens: {ping: turn_off}"
    screen = show(scene(DARK, fire=fire))
    red, _, blue = screen.color_at((0, 2, 1.4))
    assert red > blue + 0.3
    before = screen.pixels()
    screen.frame(0)
    assert screen.pixels() == before
    screen.wait(0.2)
    assert screen.pixels() != before
    screen.send("ping")
    assert max(screen.color_at((0, 2, 1.4))) == 0


@pytest.mark.parametrize("like", ["smoke", "dust", "rain"])
def test_other_particles_need_light(show, like):
    cloud = f"at: [0, 2, {4 if like == 'rain' else 1.2}], particles: {like}"
    lit, dark = (
        ImageStat.Stat(show(scene(light, cloud=cloud)).display.picture()).sum[0]
        for light in (FLAT + "sky: black\n", DARK)
    )
    assert (lit > 2000, dark) == (True, 0)


def test_a_flickering_lamp_wavers(show):
    hall = scene(
        DARK, wall="shape: box, at: [0, 4, 1.6], size: 3", lamp="at: [0, 1, 2], light: {flicker: 0.8}"
    )
    screen, levels = show(hall, quality="medium"), []
    for _ in range(6):
        screen.wait(0.1)
        levels.append(screen.color_at((0, 2.5, 1.6)).x)
    assert max(levels) - min(levels) > 0.05


ROOM = """
waypoints:
  a: {links: [b, hidden], enables: [lid, note]}
  b: {at: [1, 2, 0]}
  hidden: {at: [0, 9, 0]}
objects:
  room: {use: room, with: {size: [8, 8, 3], windows: west}}
  lamp: {use: ceiling_lamp, at: [0, 1, 3]}
  lid: {kind: mover, by: [-2, 0, 0], listens: {ping: open}, shape: box, at: [0, 3, 1.6], text: Lid}
  note: {badge: info, at: [-1, 2, 1], size: 0.3}
  fire: {at: [2, 3, 1], particles: fire}
  smoke: {at: [-2, 6, 1], particles: smoke}
"""


def test_the_cached_view_looks_as_the_scene_does_whatever_happens(show, display, monkeypatch):
    def pictures(is_cached):
        monkeypatch.setattr(display, "may_cache_the_view", is_cached)
        screen, taken = show(ROOM), []
        head = screen.view.graph.head
        for act in (
            lambda: None,
            lambda: head.set_hpr(130, 40, 0),
            lambda: head.set_hpr(0, 0, 0),
            lambda: screen.send("ping") or screen.wait(1),
            lambda: screen.click("waypoint", "hall/b"),
        ):
            act()
            for ray in [None] * 9 + [screen.ray_to("object", "hall/lid")] * (len(taken) == 2):
                screen.frame(0.05 * (ray is None), ray)
                taken_now = display.picture()
            taken.append(taken_now)
            assert screen.view.graph.root.find("**/scenery").is_hidden(p3d.BitMask32.bit(0)) == is_cached
        screen.view.close()
        return taken

    for cached, plain in zip(pictures(True), pictures(False), strict=True):
        differences = ImageChops.difference(cached, plain).convert("L").histogram()
        assert sum(differences[40:]) < 0.004 * sum(differences)


BOTH_EYES = """
import sys
from tests.view.screen import Screen
from panda3d import core as p3d
from waypoints import load_game
from waypoints.frontends.panda.display import Display
from waypoints.frontends.panda.eyes import View

with Display.offscreen((320, 160)) as display:
    display.split()
    screen = Screen(display, load_game(sys.argv[1]), 0, "medium")
    poses = (p3d.TransformState.make_pos((x, 0, 0)) for x in (-0.03, 0.03))
    display.eyes.look([View(pose, (-0.6, 0.6, -0.6, 0.6)) for pose in poses])
    picture = display.picture()
    print(*(picture.getpixel((middle + x, 80))[0] for middle in (80, 240) for x in (0, 14, 70)))
"""


def test_both_eyes_see_a_lamp_and_its_halo_with_anti_aliasing_on(display, folder):
    hall = scene(DARK, ball="shape: sphere, color: white, size: 0.5, at: [0, 3, 1.6], glow: true")
    levels = map(int, python("-c", BOTH_EYES, write_game(folder, hall)).stdout.split())
    assert [(level > 10) + (level > 200) for level in levels] == [2, 1, 0] * 2
