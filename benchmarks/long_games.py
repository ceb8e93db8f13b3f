"""The prover on games of full length, and on the shapes of game that cost it most.

    python -m benchmarks.long_games [demo|hotels|world|shop|sliding|machine|pickups|hints ...]

It needs Linux or macOS. Each measurement runs in a process of its own, and is in processor time.
"""

import json
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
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


def timed(work):
    began = time.process_time()
    result = work()
    return time.process_time() - began, result


def proved(folder):
    game = load_game(folder)
    seconds, proof = timed(lambda: prove(game))
    return f"{proof.verdict} in {seconds:.2f} s and {peak_megabytes():.0f} MB"


def demo(_, name):
    return proved(name)


def hotels(folder, count, soft_locked=None):
    return proved(write_hotels(folder, count, soft_locked))


def world(folder, size):
    write_plan(plan_game(Shape.OPEN, size, 0, soft_lock=False), folder, "Maze", "maze")
    return proved(folder)


def one_state(folder, state, more):
    hall = {"waypoints": {"a": {"machines": {"puzzle": {"states": {"open": state}}}}}}
    return proved(write_game(folder, json.dumps(hall), GAME + more))


def shop(folder):
    """The purse has no limit."""
    choices = {"Work": {"do": {"set": "gold += 10"}}}
    choices["Leave"] = {"if": "has('rope') and has('lamp')", "do": {"end": "out"}}
    for item, price in {"map": 5, "rope": 12, "lamp": 19}.items():
        buy, sell = (
            [{"set": f"gold -= {price}"}, {"give": item}],
            [{"set": f"gold += {price // 2}"}, {"take": item}],
        )
        choices[f"Buy {item}"] = {"if": f"gold >= {price} and not has('{item}')", "do": buy}
        choices[f"Sell {item}"] = {"if": f"has('{item}')", "do": sell}
    return one_state(folder, {"choices": choices}, "variables: {gold: 20}\nitems: {map: , rope: , lamp: }")


def sliding(folder):
    """Eight tiles slide in a square of nine cells. Cell n holds the number of its tile, or 0."""
    choices = {
        f"{cell} to {gap}": {
            "if": f"c{gap} == 0",
            "do": [{"set": f"c{gap} = c{cell}"}, {"set": f"c{cell} = 0"}],
        }
        for cell in range(9)
        for gap in range(9)
        if abs(cell // 3 - gap // 3) + abs(cell % 3 - gap % 3) == 1
    }
    solved = " and ".join(f"c{cell} == {cell + 1}" for cell in range(8))
    start = {f"c{cell}": tile for cell, tile in enumerate([4, 1, 3, 7, 2, 6, 0, 5, 8])}
    state = {"choices": choices, "when": {solved: {"do": {"end": "out"}, "to": "open"}}}
    return one_state(folder, state, f"variables: {json.dumps(start)}")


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
    return f"drawn in {timed(lambda: map_page(game, Budget()))[0]:.2f} s"


def hints(_, name):
    """A player who has had one hint makes five random inputs, and asks again, ten times over."""
    game, dice = load_game(name), random.Random(0)
    player, asked, times, delays = World(game).start(), Hints(game), [], []
    while len(times) < 11 and not player.ending:
        with ThreadPoolExecutor(1) as worker:
            answer = worker.submit(timed, partial(asked.ask, player.snapshot(), Budget()))
            delays.append(longest_delay_of_a_frame(answer))
        times.append(answer.result()[0])
        for _ in range(5):
            if inputs := player.possible_inputs():
                verb, arguments = dice.choice(inputs)
                player.make(verb, *arguments)
            player.advance(1000)
    return (
        f"the first takes {times[0]:.2f} s and delays a frame by {delays[0] * 1000:.0f} ms;"
        f" the others at most {max(times[1:]):.2f} s and {max(delays[1:]) * 1000:.0f} ms"
    )


def longest_delay_of_a_frame(answer):
    """How much too late this thread wakes from a frame's sleep, while another works on the answer."""
    longest = 0
    while not answer.done():
        began = time.perf_counter()
        time.sleep(1 / 90)
        longest = max(longest, time.perf_counter() - began - 1 / 90)
    return longest


ROWS = {
    demo: [[name] for name in DEMOS],
    shop: [[]],
    sliding: [[]],
    hotels: [[2], [20], [20, 1], [20, 10], [20, 20]],
    world: [[80], [200]],
    machine: [[200], [2000]],
    pickups: [[30], [300]],
    hints: [[name] for name in DEMOS],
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
