"""The browser draws what the window does."""

import pytest
from PIL import ImageChops, ImageStat

from tests.games import GAME
from tests.gltf_files import ALIKE
from tests.media import STUDY, picture
from tests.view.conftest import display  # noqa: F401
from tests.view.screen import Screen
from waypoints import load_game

SIZE = (640, 360)
COLORS = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0), (0, 255, 255), (255, 0, 255)


@pytest.fixture
def both(visit, publish, folder, display, tmp_path):  # noqa: F811
    """The two pictures, at medium quality, of the same moment."""

    def draw(hall, files, game=GAME):
        player = visit(publish(hall, game, files=files), size=SIZE)
        player.choose_in_the_menu("settings", "quality", "quality", "back", "resume")
        player.until("told.time > 700")
        player.page.keyboard.press("Escape")
        player.until("told.is_paused")
        player.frames(45)  # Shadows and reflections are drawn a piece at a time.
        screen = Screen(display, load_game(folder), fade=0, quality="medium")
        screen.world.advance(player.told("time") - screen.world.now)
        screen.frame(0)
        screen.view.graph.hud.plane.hide()
        (pictures := [player.picture(), display.picture()])[0].save(tmp_path / "browser.png")
        pictures[1].save(tmp_path / "window.png")
        return pictures

    return draw


def worst_cell(one, other, side=40):
    """The largest mean difference in any square. Edges differ a little, since only the window
    smooths them.
    """
    difference = ImageChops.difference(one, other)
    cells = [(x, y, x + side, y + side) for x in range(0, SIZE[0], side) for y in range(0, SIZE[1], side)]
    return max((max(ImageStat.Stat(difference.crop(cell)).mean), cell) for cell in cells)


def test_every_kind_of_model_looks_the_same(both):
    models = [pair[0] for pair in ALIKE.values()]
    objects = "".join(
        f"  m{n}: {{model: m{n}.gltf, size: 0.45, at: [{n % 8 * 1.5 - 5.25},"
        f" {6 + n % 2 / 10}, {n // 8 * 1.3 - 1.5}]" + ", clip: clip" * ('"animations"' in model) + "}\n"
        for n, model in enumerate(models)
    )
    files = {f"m{n}.gltf": model for n, model in enumerate(models)}
    assert worst_cell(*both(f"sky: '#406060'\nwaypoints: {{a: }}\nobjects:\n{objects}", files))[0] < 12


def test_shapes_light_a_scenes_model_and_what_actions_did_look_the_same(both):
    hall = """
model: study.glb
panorama: {faces: [f0.png, f1.png, f2.png, f3.png, f4.png, f5.png]}
objects:
  front_door: {kind: door, takes: 500ms}
  ball: {shape: sphere, material: brass, at: [-1, 2, 1], size: 0.6}
  slab: {shape: box, material: brick, at: [1, 2.5, 1], rotate: [20, 30, 40], size: [0.6, 0.3, 0.9]}
  pane: {shape: cone, color: blue, at: [0, 2, 0.8], size: 0.5, light: {color: orange, at: [0, -1, 1]}}
waypoints:
  a: {at: [0, 0, 0]}
triggers:
  t:
    on: move.end
    do:
      - fire: {target: front_door, input: open}
      - tint: {object: slab, color: green, over: 500ms}
      - move: {object: ball, by: [0, 0, 0.5], over: 500ms}
      - shader: {object: pane, input: opacity, value: 0.5}
"""
    files = {"study.glb": STUDY} | {
        f"f{n}.png": picture([it, (0, 0, 0)], [it, it]) for n, it in enumerate(COLORS)
    }
    assert worst_cell(*both(hall, files))[0] < 12
