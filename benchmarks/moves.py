"""How long the framework's own work holds up the frames of a move."""

import time

from waypoints import World, load_game, load_playthroughs, run_playthrough
from waypoints.engine.records import Played
from waypoints.view.display import Display
from waypoints.view.player import Player
from waypoints.view.settings import Settings


def milliseconds_per_move(display: Display) -> tuple[list[float], list[float]]:
    """The longest frame of each move of the hotel's first playthrough, and each frame spent preloading."""
    game, records, moves, preloading = load_game("hotel"), [], [], []
    run_playthrough(game, load_playthroughs(game)[0], watch=records.append)
    world = World(game, paced=True)
    player = Player(display, world, Settings(fade=0), print, silent=True)

    def frame() -> float:
        began = time.perf_counter()
        player.update(0)
        player.point(None)
        return (time.perf_counter() - began) * 1000

    for played in (record for record in records if isinstance(record, Played)):
        world.advance(played.time - world.now)
        while world.agent.move:
            frame()
        getattr(world, played.verb)(*played.arguments)
        frames = [frame()]
        while world.agent.move:
            frames.append(frame())
        if played.verb == "go":
            moves.append(max(frames))
        while player.projection.scenery.work_ahead():
            preloading.append(frame())
    return moves, preloading


if __name__ == "__main__":
    with Display.offscreen() as display:
        moves, preloading = milliseconds_per_move(display)
    print(
        f"a move's longest frame: median {sorted(moves)[len(moves) // 2]:.0f} ms, worst {max(moves):.0f} ms"
    )
    print(f"the longest frame while preloading: {max(preloading):.0f} ms")
