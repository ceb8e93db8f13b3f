"""Helpers for writing a small game inside a test, and for running the command."""

import os
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

from waypoints import Said

ROOT = Path(__file__).resolve().parent.parent

DEMOS = sorted(path.name for path in (ROOT / "scenes").iterdir() if path.is_dir())

GAME = """
start: hall/a
variables: {power: false, n: 0, word: hello}
items: {key: , coin: }
events: {ping: , pong: , bump: {by: int}}
endings: {won: , lost: {win: false}}
"""

PLACES = """
objects:
  bell: {shape: box, at: [0, 3, 1.6]}
  lever: {shape: box, at: [2, 3, 1.6]}
waypoints:
  a: {links: [b], enables: [bell, lever]}
  b: {at: [-2, 3, 0], links: [c]}
  c: {at: [-2, 6, 0]}
"""


def hall_with(machines):
    """The standard hall, with these scene machines at the top."""
    return "machines:\n" + "".join(f"  {line}\n" for line in dedent(machines).strip().splitlines()) + PLACES


def write_game(folder, hall=PLACES, game=GAME, files=None, **scenes):
    texts = {
        "game.yaml": game,
        **{f"scenes/{name}.yaml": text for name, text in {"hall": hall, **scenes}.items()},
    }
    for name, text in {**texts, **(files or {})}.items():
        if text is not None:
            path = folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else dedent(text).lstrip("\n").encode())
    return folder


def said(world):
    """The lines said since this was last asked."""
    lines = [record.text for record in world.records if isinstance(record, Said)]
    world.records.clear()
    return lines


def trace(world):
    return [str(record).strip() for record in world.records]


def run_program(*command, input="", cwd=None, stderr=subprocess.STDOUT, timeout=300, **environment):
    """With no display, unless one is given. A variable that is given as None is left out too."""
    variables = os.environ | {"DISPLAY": None, "WAYPOINTS_DEBUG": None, **environment}
    result = subprocess.run(
        [*map(str, command)],
        input=input,
        cwd=cwd,
        env={name: value for name, value in variables.items() if value is not None},
        encoding="utf-8",
        errors="replace",
        stdout=subprocess.PIPE,
        stderr=stderr,
        timeout=timeout,
        check=False,
    )
    assert "Traceback" not in result.stdout, result.stdout
    return result


def python(*arguments, **options):
    return run_program(sys.executable, *arguments, **{"PYTHONIOENCODING": "utf-8", **options})


def waypoints(*arguments, **options):
    return python("-m", "waypoints", *arguments, **options)
