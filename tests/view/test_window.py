"""A real window on a virtual X display, with a real mouse and keyboard."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.games import ROOT, python
from waypoints import load_game, load_playthroughs, run_playthrough


@pytest.fixture
def x_display(unavailable):
    if missing := [program for program in ("Xvfb", "xdotool") if not shutil.which(program)]:
        unavailable(f"this test needs {' and '.join(missing)}; on Debian or Ubuntu, install xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


def untimed(lines):
    """A hand is slower than a script, so the clock readings differ. Nothing else may."""
    return [re.sub(r"^\[\d+ ms\]", "", line) for line in lines]


def test_real_clicks_reach_the_demos_ending_with_the_headless_trace(x_display):
    played = python("-m", "tests.view.hands", cwd=ROOT, DISPLAY=x_display)
    assert played.returncode == 0, played.stdout
    game, headless = load_game("hotel"), []
    [playthrough] = load_playthroughs(game, [Path("deliver_the_letter")])
    run_playthrough(game, playthrough, watch=lambda record: headless.append(str(record)))
    assert untimed(json.loads(played.stdout.splitlines()[-1])) == untimed(headless)
    assert headless[-1].strip() == "ending = 'delivered'"


def test_play_opens_the_demo_and_escape_closes_it(x_display):
    environment = {**os.environ, "DISPLAY": x_display}
    command = [sys.executable, "-m", "waypoints", "play", "--trace"]
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as game:
        try:
            assert any("The Hotel Meridian" in line for line in game.stdout)
            subprocess.run(
                ["xdotool", "mousemove", "640", "360", "key", "Escape"], env=environment, check=True
            )
            assert game.wait(timeout=60) == 0
        finally:
            game.kill()
