"""A million random inputs over the demos. It fails on any error, or if memory grows after the first fifth.

python benchmarks/soak.py [INPUTS]
"""

import gc
import random
import sys
import time
from contextlib import suppress

from memory import peak_megabytes

from waypoints import Refused, World, capture, load_game, resume
from waypoints.saves.document import parse_save

DEMOS = ("hotel", "workshop", "tour")
# The peak is coarse, since Python takes memory a megabyte at a time. The count of blocks in use is not.
MOST_GROWTH_OF_PEAK, MOST_GROWTH_OF_BLOCKS = 1.05, 1.005


class Player:
    """Most of its inputs are possible ones. It also waits, tries what is refused, and saves and loads."""

    def __init__(self, game, rng):
        self.game, self.rng, self.endings = game, rng, 0
        self.enter().start()

    def enter(self):
        self.world = World(self.game, seed=self.rng.randrange(10**6))
        self.world.trace.watch(str)
        return self.world

    def act(self):
        rng, world, luck = self.rng, self.world, self.rng.random()
        if world.ending:
            self.endings += 1
            self.enter().start()
        elif luck < 0.0002:
            resume(self.enter(), parse_save(capture(world).text()))
        elif luck < 0.05:
            verb, names = rng.choice([("go", self.game.waypoints), ("click", self.game.objects)])
            with suppress(Refused):
                world.make(verb, rng.choice(list(names)))
        elif luck < 0.2 or not (inputs := world.possible_inputs()):
            world.advance(rng.choice([1, 11, 500, 3000]))
        else:
            verb, arguments = rng.choice(inputs)
            world.make(verb, *arguments)


if __name__ == "__main__":
    total, began = int(sys.argv[1]) if sys.argv[1:] else 1_000_000, time.process_time()
    players, samples = [Player(load_game(demo), random.Random(0)) for demo in DEMOS], []
    for tenth in range(1, 11):
        for step in range(total // 10):
            players[step % len(players)].act()
        gc.collect()
        samples.append((peak_megabytes(), sys.getallocatedblocks()))
        print("{:>9,} inputs: peak {:.1f} MB, {:,} blocks".format(tenth * total // 10, *samples[-1]))
    print(f"{sum(player.endings for player in players):,} endings in {time.process_time() - began:.0f} s")
    peak, blocks = (last / early for last, early in zip(samples[-1], samples[1], strict=True))
    sys.exit(peak > MOST_GROWTH_OF_PEAK or blocks > MOST_GROWTH_OF_BLOCKS)
