"""Games of many waypoints, in scenes of 100. Each waypoint has a machine of its own, written out in full."""

import gc
import time
from pathlib import Path

import yaml
from memory import peak_megabytes

from fsm.source.problems import Problems
from waypoints import World, load_game
from waypoints.tools.check import inspect_game

SCENE = """\
objects:
  bell: {shape: box, at: [0, 1, 1]}
machines:
  bell:
    enables: bell
    states:
      still: {on: {bell.clicked: {do: {set: rung += 1}}}}
waypoints:
"""
WAYPOINT = """\
  w{n}:
    at: [{n}, 0, 0]
    links: [{onward}]
    machines:
      m{n}:
        states:
          unseen:
            on:
              arrive.end: seen
          seen:
            on:
              leave.begin: {{if: rung >= 0, do: [set: left += 1], to: unseen}}
"""


def write_game(folder, waypoints):
    folder, scenes = Path(folder), waypoints // 100
    (folder / "scenes").mkdir()
    (folder / "game.yaml").write_text("start: s0/w0\nvariables: {rung: 0, left: 0}\n")
    for scene in range(scenes):
        ways = [f"w{n + 1}" for n in range(99)] + [f"s{scene + 1}/w0" if scene + 1 < scenes else "w0"]
        text = SCENE + "".join(WAYPOINT.format(n=n, onward=onward) for n, onward in enumerate(ways))
        (folder / "scenes" / f"s{scene}.yaml").write_text(text)


def loading(folder):
    """Seconds, and the peak of the process in MB."""
    began = time.process_time()
    game, problems = load_game(folder), Problems()
    inspect_game(game, problems)
    took = time.process_time() - began
    assert not [*game.warnings, *problems]
    return took, peak_megabytes()


def plain_yaml(folder):
    gc.disable()  # The loader pauses it too.
    began = time.process_time()
    documents = [yaml.load(file.read_bytes(), yaml.CSafeLoader) for file in Path(folder).rglob("*.yaml")]
    assert documents
    return time.process_time() - began


def inputs(folder):
    """The seconds for one move and for one click, each the best of several batches."""
    world = World(load_game(folder)).start()
    there_and_back = [f"w{n}" for n in (*range(1, 51), *reversed(range(50)))]

    def best(act, arguments):
        batches = []
        for _ in range(15):
            began = time.process_time()
            for argument in arguments:
                act(argument)
            batches.append((time.process_time() - began) / len(arguments))
        return min(batches)

    return best(world.go, there_and_back), best(world.click, ["bell"] * 300)
