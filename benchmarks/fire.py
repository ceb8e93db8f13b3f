"""Fire spreads across a field of crates. Ten times the crates may cost at most twelve times as much."""

import math
import shutil
import sys
import tempfile
import time
from pathlib import Path

from waypoints import Game, World, load_game

PREFABS = Path(__file__).resolve().parent.parent / "scenes" / "workshop" / "prefabs"
SIZES = (1_000, 10_000)
ROUNDS = 5
TARGET = 12

GAME = """
start: field/edge
stims: {heat: , water: }
events: {spark: }
triggers:
  light_it: {on: spark, do: {emit: {stim: heat, to: field/crate_0}}}
"""


def field_of(count: int) -> Game:
    """Crates a metre apart in a square, each with the workshop's `flammable` prefab."""
    side = math.isqrt(count - 1) + 1
    crates = [
        f"  crate_{n}: {{use: flammable, size: 0.5, at: [{n % side}, {n // side}, 0]}}" for n in range(count)
    ]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        shutil.copytree(PREFABS, folder / "prefabs")
        (folder / "scenes").mkdir()
        (folder / "game.yaml").write_text(GAME, encoding="utf-8")
        scene = "\n".join(["waypoints: {edge: }", "objects:", *crates])
        (folder / "scenes" / "field.yaml").write_text(scene, encoding="utf-8")
        return load_game(folder)


def seconds_to_burn(game: Game) -> float:
    """From the spark until every crate has burnt away."""
    world = World(game).start()
    began = time.process_time()
    world.send("spark")
    world.advance(3_600_000)
    seconds = time.process_time() - began
    if any(thing.exists for thing in world.objects.values()):
        sys.exit("The fire went out early, so the timing means nothing.")
    return seconds


def main() -> None:
    best = []
    for count in SIZES:
        began = time.process_time()
        game = field_of(count)
        loading = time.process_time() - began
        best.append(min(seconds_to_burn(game) for _ in range(ROUNDS)))
        print(f"{count:>6,} crates: burn {best[-1]:.3f} s (best of {ROUNDS}), load {loading:.1f} s")
    ratio = best[1] / best[0]
    print(f"ratio {ratio:.1f}; the target is at most {TARGET}")
    sys.exit(ratio > TARGET)


if __name__ == "__main__":
    main()
