"""Redraws visuals.png."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from waypoints.features.presentation.built_in_visuals import POSES

HERE = Path(__file__).parent


def write_gallery(folder: Path) -> None:
    looks = ["icon", "ring", *({"use": "figure", "pose": pose} for pose in POSES)]
    shown = {
        f"w{n}": {"at": [n * 1.1 - 3.85, 5, 0], "facing": -110, "visual": look}
        for n, look in enumerate(looks)
    }
    floor = {"shape": "box", "at": [0, 0, -0.05], "size": [90, 90, 0.1], "color": "#6b6670"}
    scene = {
        "sky": "#2c3140",
        "objects": {"floor": floor},
        "waypoints": {"eye": {"links": list(shown)}, **shown},
    }
    files = {
        "game": {"start": "room/eye"},
        "scenes/room": scene,
        "playthroughs/p": [{"screenshot": "visuals"}],
    }
    for name, data in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / f"{name}.yaml").write_text(json.dumps(data), encoding="utf-8")


with tempfile.TemporaryDirectory() as scratch:
    write_gallery(Path(scratch))
    subprocess.run([sys.executable, "-m", "waypoints", "test", scratch, "--screenshots", HERE], check=True)
