"""Looking round and loading a large model, beside an earlier release; and the draw calls of the demos.

xvfb-run -s "-screen 0 1280x720x24" python benchmarks/drawing.py PYTHON

PYTHON is the interpreter of an environment in which that release is installed.
"""

import json
import os
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from waypoints import World, load_game, load_playthroughs, run_playthrough
from waypoints.core.records import Played
from waypoints.frontends.panda.display import Display
from waypoints.frontends.panda.game_view import GameView
from waypoints.frontends.panda.viewport import SEEN
from waypoints.presenter.messages import Device
from waypoints.presenter.presenter import Presenter
from waypoints.presenter.settings import Settings

# It plays the real command, and turns the head by 3 degrees after each frame.
LOOKING = """
import os, statistics, sys, time
from waypoints.__main__ import main
try:
    from waypoints.frontends.panda.display import Display
except ImportError:
    from waypoints.view.display import Display
times, render = [], Display.render
def turn(display):
    render(display)
    times.append(time.perf_counter())
    if len(times) > 20:
        head = display.camera.get_parent()
        head.set_h(head.get_h() + 3)
    if len(times) > 260:
        print([(times[end] - times[end - 120]) / 120 for end in (140, 260)], flush=True)
        os._exit(0)
Display.render, sys.argv = turn, ["waypoints", "play", "hotel"]
main()
"""
LOADING = """
import sys, time
from waypoints import load_game
try:
    from waypoints.frontends.panda.scene.models.loading import load_model
    options = {"is_shaded": True}
except ImportError:
    from waypoints.view.scene.models import load_model
    options = {"linear_light": True}
began = time.perf_counter()
[asset] = load_game(sys.argv[1]).assets.used.values()
load_model(asset, **options)
print(time.perf_counter() - began)
"""


def measured(python, script, *arguments):
    with tempfile.TemporaryDirectory() as home:
        clean = os.environ | {"XDG_DATA_HOME": home, "XDG_CONFIG_HOME": home, "ALSOFT_DRIVERS": "null"}
        command = [python, "-P", "-c", script, *arguments]
        return json.loads(
            subprocess.run(command, env=clean, stdout=subprocess.PIPE, check=True).stdout.splitlines()[-1]
        )


def write_large_model(folder, side=500):
    """A grid of 500,000 triangles, with normals and UVs."""
    x, z = (axis.ravel() for axis in np.mgrid[: side + 1, : side + 1] / side)
    vertices = np.stack([x, np.sin(9 * x) / 9, z, 0 * x, 1 + 0 * x, 0 * x, x, z], 1).astype("<f4")
    cells = (np.arange(side)[:, None] * (side + 1) + np.arange(side)).reshape(-1, 1)
    indices = (cells + np.array([0, 1, side + 1, 1, side + 2, side + 1])).astype("<u4")
    columns = {"POSITION": (0, "VEC3"), "NORMAL": (12, "VEC3"), "TEXCOORD_0": (24, "VEC2")}
    accessors = [
        {"bufferView": 0, "byteOffset": at, "componentType": 5126, "count": len(x), "type": kind}
        for at, kind in columns.values()
    ]
    accessors[0] |= {"min": [0, -0.12, 0], "max": [1, 0.12, 1]}
    data = vertices.tobytes() + indices.tobytes()
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [
            {"primitives": [{"attributes": {name: n for n, name in enumerate(columns)}, "indices": 3}]}
        ],
        "accessors": [
            *accessors,
            {"bufferView": 1, "componentType": 5125, "count": indices.size, "type": "SCALAR"},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": vertices.nbytes, "byteStride": 32},
            {"buffer": 0, "byteOffset": vertices.nbytes, "byteLength": indices.nbytes},
        ],
        "buffers": [{"byteLength": len(data)}],
    }
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN\0") + data
    (folder / "m.glb").write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)
    (folder / "scenes").mkdir()
    (folder / "scenes" / "a.yaml").write_text("objects: {it: {model: m.glb}}\nwaypoints: {a: }")
    (folder / "game.yaml").write_text("start: a/a")


def geoms_in_view(display, root):
    """Each is one draw call."""
    frustum, count = display.lens.make_bounds(), 0
    for mesh in root.find_all_matches("**/+GeomNode"):
        if not mesh.is_hidden(SEEN):
            bounds = [mesh.node().get_geom(n).get_bounds() for n in range(mesh.node().get_num_geoms())]
            for volume in (
                found.make_copy()
                for found in ([mesh.node().get_bounds()] if mesh.node().is_final() else bounds)
            ):
                volume.xform(mesh.get_mat(display.camera))
                count += bool(frustum.contains(volume))
    return count


def most_draw_calls(display, demo):
    """In any of eight directions, after any step of its playthroughs, with the interface."""
    game, most = load_game(demo), (0, "")
    for playthrough in load_playthroughs(game):
        run_playthrough(game, playthrough, watch=(records := []).append)
        presenter = Presenter(World(game), Settings(fade=0, quality="high"), Device(), print)
        view, world = GameView(display, presenter, silent=True), presenter.world
        for played in (record for record in records if isinstance(record, Played)):
            if played.verb == "start":
                world.start()
            else:
                world.advance(played.time - world.now)
                world.make(played.verb, *played.arguments)
            view.send("dismiss")
            view.point(None)
            for heading in range(0, 360, 45):
                view.graph.head.set_hpr(heading, 0, 0)
                most = max(most, (geoms_in_view(display, view.graph.root), world.here))
        view.close()
    return most


if __name__ == "__main__":
    pythons = {"this": sys.executable, "earlier": sys.argv[1]} if sys.argv[1:] else {}
    with tempfile.TemporaryDirectory() as scratch:
        write_large_model(Path(scratch))
        for name, python in pythons.items():
            first, second = measured(python, LOOKING)
            print(
                f"{name}: {first * 1000:.0f} ms a frame in the first"
                f" turn, {second * 1000:.0f} ms in the second"
            )
            print(
                f"{name}: 500,000 triangles load in"
                f" {min(measured(python, LOADING, scratch) for _ in range(3)):.2f} s"
            )
    with Display.offscreen((128, 72)) as display:
        for demo in ("hotel", "low_water", "tour", "workshop"):
            print(demo, "takes at most {} draw calls, at {}".format(*most_draw_calls(display, demo)))
