"""Renders the tour's panoramas from the hotel."""

from pathlib import Path

import numpy as np
from PIL import Image

from waypoints import World, load_game
from waypoints.frontends.panda.display import Display
from waypoints.frontends.panda.game_view import GameView
from waypoints.presenter.messages import Device
from waypoints.presenter.presenter import Presenter
from waypoints.presenter.settings import Settings

FOLDER = Path(__file__).resolve().parent.parent / "scenes" / "tour" / "art"
PLACES = {
    "lobby": "lobby/middle",
    "corridor": "corridor/middle",
    "room": "room/table",
    "cellar": "cellar/boiler",
}
FACE, WIDTH = 1300, 4096
TURNS = [(0, 0), (90, 0), (180, 0), (270, 0), (0, 90), (0, -90)]


def unwrap(display, head):
    """An equirectangular picture with its middle along +Y, from six square ones."""
    rows, columns = np.mgrid[0 : WIDTH // 2, 0:WIDTH] + 0.5
    yaw, pitch = (columns / WIDTH - 0.5) * 2 * np.pi, (0.5 - rows / (WIDTH / 2)) * np.pi
    ways = np.dstack([np.sin(yaw) * np.cos(pitch), np.cos(yaw) * np.cos(pitch), np.sin(pitch)])
    picture = np.zeros(ways.shape)
    for turn in TURNS:
        head.set_hpr(*turn, 0)
        face, axes = np.asarray(display.picture(), float), head.get_quat()
        right, ahead, up = (
            ways @ np.array(axis) for axis in (axes.get_right(), axes.get_forward(), axes.get_up())
        )
        inside = ahead >= np.maximum(np.abs(right), np.abs(up)) - 1e-6
        x, y = (
            np.clip((side[inside] / ahead[inside] + 1) * FACE / 2 - 0.5, 0, FACE - 1.001)
            for side in (right, -up)
        )
        column, row, across, down = x.astype(int), y.astype(int), (x % 1)[:, None], (y % 1)[:, None]
        upper, lower = (face[r, column] * (1 - across) + face[r, column + 1] * across for r in (row, row + 1))
        picture[inside] = upper * (1 - down) + lower * down
    return Image.fromarray(np.uint8(picture + 0.5))


if __name__ == "__main__":
    game = load_game("hotel")
    with Display.offscreen((FACE, FACE)) as display:
        display.lens.set_fov(90, 90)
        for name, waypoint in PLACES.items():
            presenter = Presenter(World(game), Settings(quality="high"), Device()).start()
            presenter.world.perform(f"teleport: {waypoint}")
            view = GameView(display, presenter, silent=True)
            view.point(None)
            graph = view.graph
            graph.fade.opacity = 0
            graph.hud.plane.hide()
            graph.root.find("**/markers").hide()
            unwrap(display, graph.head).save(FOLDER / f"{name}.jpg", quality=82, optimize=True)
