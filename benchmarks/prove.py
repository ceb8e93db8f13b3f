"""The prover against plain breadth-first search on the same engine, and against SPIN, on generated games.

    python benchmarks/prove.py [SECONDS_EACH]

It needs Linux or macOS, with `spin` and a C compiler. Each method runs in a process of its own.
"""

import json
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from functools import cache
from pathlib import Path

from blackboard.store import COSMETIC_PREFIX
from waypoints import Budget, Verdict, World, load_game, prove
from waypoints.tools.generate.planning import CURRENCIES, Shape, plan_game
from waypoints.tools.generate.writing import write_plan

MEGABYTES = 1000
SIZES = [4, 6, 8, 10, 12, 14, 16, 20, 30, 40, 60, 80, 100, 120, 160, 200, 300, 400, 600, 800, 1200]


def by_proving(plan, folder, seconds):
    proof = prove(load_game(folder), budget=Budget(seconds, MEGABYTES))
    is_decided = proof.verdict is not Verdict.UNDECIDED
    assert proof.verdict is not Verdict.REFUTED
    return is_decided, proof.states


def by_plain_search(plan, folder, seconds):
    """Forwards over snapshots, then backwards from the ending. It keeps only keys that matter."""
    world = World(load_game(folder)).start()
    first, give_up = world.snapshot(), time.monotonic() + seconds

    matters = cache(lambda key: not key.startswith(("visited:", COSMETIC_PREFIX)))

    def changes():
        return frozenset(entry for entry in world.snapshot().items() ^ first.items() if matters(entry[0]))

    states, sources = [changes()], defaultdict(list)
    seen = set(states)
    for state in states:
        if time.monotonic() > give_up:
            return False, len(states)
        snapshot = dict(first.items() ^ state)
        world.store.restore(snapshot)
        for verb, arguments in world.possible_inputs():
            world.make(verb, *arguments)
            sources[after := "end" if world.ending else changes()].append(state)
            if after not in seen and not world.ending:
                seen.add(after)
                states.append(after)
            world.store.restore(snapshot)
    finishing = ["end"]
    for state in finishing:
        finishing += sources.pop(state, ())
    assert set(finishing) >= seen
    return True, len(states)


def by_spin(plan, folder, seconds):
    """Visits every state, checking for deadlock. LTL cannot say that an ending can always be reached."""
    (folder / "game.pml").write_text(promela(plan))
    subprocess.run(["spin", "-a", "game.pml"], cwd=folder, check=True, capture_output=True)
    subprocess.run(
        ["cc", "-O2", "-w", "-DSAFETY", "-DBFS", f"-DMEMLIM={MEGABYTES}", "-o", "pan", "pan.c"],
        cwd=folder,
        check=True,
    )
    try:
        report = subprocess.run(
            ["./pan"], cwd=folder, capture_output=True, text=True, timeout=seconds, check=False
        ).stdout
    except subprocess.TimeoutExpired:
        return False, 0
    stored = re.search(r"([\d.e+]+) states, stored", report)
    return "not completed" not in report and "errors: 0" in report, round(float(stored[1])) if stored else 0


def promela(plan):
    place = {cell: number for number, cell in enumerate(plan.cells)}
    goods = {pickup.gives for pickup in plan.pickups}
    bits = [*(goods - set(CURRENCIES))]
    steps = [(cell, "true", f"at = {place[to]}") for cell, links in plan.links.items() for to in links]
    for number, (cell, gives) in enumerate(plan.pickups):
        bits.append(taken := f"taken_{number}")
        steps.append((cell, f"!{taken}", f"{taken} = 1; {gives}++"))
    for number, (cell, to, takes) in enumerate(plan.doors):
        bits.append(opened := f"opened_{number}")
        steps.append(
            (cell, f"!{opened} && {takes}", f"{opened} = 1" + f"; {takes}--" * (takes in CURRENCIES))
        )
        steps += [(one, opened, f"at = {place[other]}") for one, other in ((cell, to), (to, cell))]
    levers = [f"up_{number}" for number in range(len(plan.levers))]
    steps += [(cell, "true", f"{up} = !{up}") for cell, up in zip(plan.levers, levers, strict=True)]
    steps.append((plan.exit, " && ".join([*plan.gems, *levers]), "skip"))
    choices = (
        f"  :: d_step {{ at == {place[cell]} && {guard} -> {effect} }}" for cell, guard, effect in steps
    )
    declarations = [f"bit {name};" for name in (*sorted(bits), *levers)] + [
        f"byte {name};" for name in CURRENCIES
    ]
    return "\n".join(["short at;", *declarations, "active proctype player() { do", *choices, "od }", ""])


METHODS = {"prove": by_proving, "plain search": by_plain_search, "SPIN": by_spin}


def measure(method, shape, size, seconds):
    request = json.dumps([method, shape, size, seconds])
    return json.loads(subprocess.check_output([sys.executable, __file__, "--one", request]))


def one(method, shape, size, seconds):
    with tempfile.TemporaryDirectory() as folder:
        write_plan(plan := plan_game(Shape(shape), size, 0), Path(folder), "Maze", "maze")
        began = time.perf_counter()
        is_decided, states = METHODS[method](plan, Path(folder), seconds)
        took = time.perf_counter() - began
    print(json.dumps([is_decided, states, took]))


def main(seconds):
    print(f"The largest game decided in {seconds} s and {MEGABYTES} MB:\n")
    print(f"| Shape | {' | '.join(METHODS)} |\n|---|{'---|' * len(METHODS)}")
    for shape in Shape:
        counts, cells = {}, []
        for method in METHODS:
            best = "none"
            for size in SIZES:
                is_decided, states, took = measure(method, shape, size, seconds)
                if not is_decided:
                    break
                assert abs(counts.setdefault(size, states) - states) <= states // 10**6, (method, shape, size)
                best = f"{size} waypoints, 10^{len(str(states)) - 1} states, {took:.0f} s"
            cells.append(best)
        print(f"| {shape} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--one"]:
        one(*json.loads(sys.argv[2]))
    else:
        main(int(sys.argv[1]) if sys.argv[1:] else 30)
