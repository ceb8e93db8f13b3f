"""Where the processor's time goes in `waypoints check hotel` and `waypoints test hotel`, in milliseconds."""

import gc
import time
from contextlib import contextmanager


@contextmanager
def timed(work):
    began = time.process_time()
    yield
    print(f"| {work} | {(time.process_time() - began) * 1000:.0f} |")


gc.disable()  # As the command has it, for most of this.
print(f"| Part | ms |\n|---|--:|\n| starting Python | {time.process_time() * 1000:.0f} |")
with timed("importing pydantic, `transitions` and typer"):
    import transitions  # noqa: F401
    import typer  # noqa: F401
    from pydantic import BaseModel  # noqa: F401
with timed("importing the rest: mostly pydantic and `dataclasses` making classes"):
    import waypoints.cli.main  # noqa: F401
    from fsm.source.problems import Problems
    from waypoints import load_game, load_playthroughs, run_playthrough
    from waypoints.tools.check import inspect_game
with timed("loading the hotel"):
    game = load_game("hotel")
with timed("(the same again, once pydantic has built its validators)"):
    load_game("hotel")
with timed("reading its playthroughs"):
    playthroughs = load_playthroughs(game)
with timed("`check`: decoding its pictures, sounds and font; lines of sight"):
    inspect_game(game, Problems())
with timed("`test`: playing"):
    for playthrough in playthroughs:
        run_playthrough(game, playthrough)
