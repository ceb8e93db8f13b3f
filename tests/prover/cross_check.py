"""Holds the prover's verdicts against brute force.

python -m tests.prover.cross_check FIRST_SEED LAST_SEED
"""

import sys
import tempfile
from collections import Counter
from multiprocessing import Pool
from pathlib import Path

from tests.prover.brute_force import BruteForce, key_of
from tests.prover.timed_games import write_timed_game
from waypoints import PlaythroughFailed, load_game, load_playthroughs, run_playthrough
from waypoints.prover import Budget, Question, Verdict, prove


def replayed(game, replay):
    """The world after the playthrough that is written for it, or None if that fails."""
    file = game.folder / "route.yaml"
    file.write_text(f"rolls: {replay.rolls}\nsteps:\n{replay.steps()}", "utf-8")
    try:
        return run_playthrough(game, *load_playthroughs(game, [file]))
    except PlaythroughFailed as failure:
        assert "The game failed here" in str(failure)  # noqa: PT017
        return None


def cross_check(folder, seed, most_states=2000, seconds=20):
    """Returns a few words on the verdict, and whether brute force saw every state."""
    game = load_game(write_timed_game(folder, seed))
    question = Question(winnable=seed % 3 == 0, unhurried=seed % 4 == 0)
    proof, truth = prove(game, question, Budget(seconds)), BruteForce(game, most_states)
    is_whole, winnable = not truth.unexplored, question.winnable
    for ending, walkthrough in proof.walkthroughs.items():
        assert replayed(game, walkthrough).ending.name == ending
    dead = {problem.message for problem in proof.unreachable}
    assert not any(f"The ending '{name}' was never reached." in dead for name in truth.endings)
    if proof.verdict is Verdict.PROVED:
        assert not truth.fails
        assert not truth.surely_stuck(winnable)
        assert "won" in proof.walkthroughs
        assert proof.hurries or not truth.too_hurried(winnable, unexplored_are_safe=True)
        assert not (proof.hurries and question.unhurried)
        return "proved, fast" if proof.hurries else "proved, any speed", is_whole
    if proof.verdict is Verdict.UNDECIDED:
        return "undecided", is_whole
    message = " ".join(problem.message for problem in proof.findings)
    if "No winning ending" in message:
        assert "won" not in truth.endings
    if not proof.stuck:
        return "refuted, unwinnable", is_whole
    world = replayed(game, proof.stuck)
    assert (world is None) == ("the game fails" in message)
    if world is None:
        return "refuted, error", is_whole or truth.fails
    key = key_of(world.snapshot())
    assert key in truth.edges or not is_whole
    if "hurries" in message:
        assert key not in truth.edges or key in truth.too_hurried(winnable, unexplored_are_safe=False)
        return "refuted, too slow", is_whole
    assert key not in truth.surely_finishes(winnable)
    return "refuted, soft-lock", is_whole


def _one(seed):
    with tempfile.TemporaryDirectory() as folder:
        try:
            return seed, *cross_check(Path(folder), seed)
        except Exception as error:
            return seed, f"CONTRADICTION {error!r:.200}", False


if __name__ == "__main__":
    tally, whole = Counter(), 0
    with Pool() as pool:
        for seed, outcome, is_whole in pool.imap_unordered(
            _one, range(int(sys.argv[1]), int(sys.argv[2]) + 1)
        ):
            tally[outcome] += 1
            whole += is_whole
            if not outcome.startswith(("proved", "refuted")):
                print(seed, outcome, flush=True)
    for outcome, number in sorted(tally.items()):
        print(f"{number:6} {number / tally.total():6.1%}  {outcome}")
    print(f"Brute force saw every state, or found an error, in {whole}.")
    sys.exit(any(outcome.startswith("CONTRADICTION") for outcome in tally))
