"""The prover on games of full length, and on the shapes of game that cost it most.

    python -m benchmarks.long_games [hotels|world|machine|pickups|hints ...]

It needs Linux or macOS. Each measurement runs in a process of its own, and is in processor time.
"""

import json
import random
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.memory import peak_megabytes
from tests.games import DEMOS, write_game
from tests.prover.long_games import write_hotels
from waypoints import Budget, World, load_game, prove
from waypoints.prover.hints import Hints
from waypoints.tools.generate.planning import Shape, plan_game
from waypoints.tools.generate.writing import write_plan
from waypoints.tools.map.html_page import map_page

GAME = "start: hall/a\nendings: {out: }\n"
SECONDS = 240
"""More than the default minute, so that a miss can be measured."""


def timed(work):
    began = time.process_time()
    result = work()
    return time.process_time() - began, result


def proved(folder):
    game = load_game(folder)
    seconds, proof = timed(lambda: prove(game, budget=Budget(SECONDS)))
    return f"{proof.verdict} in {seconds:.2f} s and {peak_megabytes():.0f} MB"


def hotels(folder, count, soft_locked=None):
    return proved(write_hotels(folder, count, soft_locked))


def world(folder, size):
    write_plan(plan_game(Shape.OPEN, size, 0, soft_lock=False), folder, "Maze", "maze")
    return proved(folder)


def machine(folder, size):
    states = {f"s{n}": {"choices": {"On": f"s{n + 1}"}} for n in range(size)}
    states[f"s{size}"] = {"do": {"end": "out"}}
    hall = {"waypoints": {"a": {"machines": {"story": {"states": states}}}}}
    return proved(write_game(folder, json.dumps(hall), GAME))


def pickups(folder, size):
    names = [f"gem_{n}" for n in range(size)]
    machines = {name: {"use": "pickup", "with": {"object": name}} for name in names}
    machines["way_out"] = {"states": {"open": {"choices": {"Leave": {"do": {"end": "out"}}}}}}
    hall = {"objects": {name: {} for name in names}, "waypoints": {"a": {"machines": machines}}}
    game = load_game(write_game(folder, json.dumps(hall), f"{GAME}items: {{{': , '.join(names)}: }}"))
    return f"drawn in {timed(lambda: map_page(game, Budget(SECONDS)))[0]:.2f} s"


def hints(_, demo):
    """A player who has had one hint makes five random inputs, and asks again, ten times over."""
    game, dice = load_game(demo), random.Random(0)
    player, asked, times = World(game).start(), Hints(game), []
    while len(times) < 11 and not player.ending:
        times.append(timed(lambda: asked.ask(player.snapshot(), Budget(SECONDS)))[0])
        for _ in range(5):
            if inputs := player.possible_inputs():
                verb, arguments = dice.choice(inputs)
                player.make(verb, *arguments)
            player.advance(1000)
    return f"the first takes {times[0]:.2f} s, and the slowest of the others {max(times[1:]):.2f} s"


ROWS = {
    hotels: [[2], [20], [20, 1], [20, 10], [20, 20]],
    world: [[80], [200]],
    machine: [[200], [2000]],
    pickups: [[30], [300]],
    hints: [[demo] for demo in DEMOS],
}

if __name__ == "__main__":
    kinds = {kind.__name__: kind for kind in ROWS}
    if sys.argv[1:2] == ["--one"]:
        name, *given = json.loads(sys.argv[2])
        with TemporaryDirectory() as scratch:
            print(name, *given, "-", kinds[name](Path(scratch) / "game", *given))
    else:
        for name in sys.argv[1:] or kinds:
            for given in ROWS[kinds[name]]:
                subprocess.run(
                    [sys.executable, "-m", "benchmarks.long_games", "--one", json.dumps([name, *given])],
                    check=True,
                )
