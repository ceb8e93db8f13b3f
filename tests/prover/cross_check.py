"""Holds the prover's verdicts against brute force.

python -m tests.prover.cross_check FIRST_SEED-LAST_SEED ...
"""

import random
import sys
import tempfile
import traceback
from collections import Counter
from contextlib import suppress
from itertools import pairwise
from multiprocessing import Pool
from pathlib import Path
from unittest.mock import patch

from fsm.context import Dice
from tests.prover.brute_force import BruteForce, can_reach, key_of
from tests.prover.brute_giving_up import GivingUp, Incomplete, labelled_world
from tests.prover.timed_games import WAYS_TO_LOSE, write_timed_game
from waypoints import (
    Budget,
    PlaythroughFailed,
    Question,
    Verdict,
    load_game,
    load_playthroughs,
    prove,
    run_playthrough,
)
from waypoints.prover.model.scopes import Scopes


def replayed(game, replay):
    """The world after the playthrough that is written for it, or None if that fails."""
    file = game.folder / "route.yaml"
    file.write_text(f"rolls: {replay.rolls}\nsteps:\n{replay.steps()}", "utf-8")
    try:
        return run_playthrough(game, *load_playthroughs(game, [file]))
    except PlaythroughFailed as failure:
        assert "The game failed here" in str(failure)  # noqa: PT017
        return None


def question_for(seed):
    return Question(winnable=seed % 7 == 0, unhurried=seed % 4 == 0, pace=seed % 3)


def cross_check(folder, seed, most_states=2000, seconds=60):
    """Returns a few words on the verdict, and whether brute force saw every state."""
    game, question = load_game(write_timed_game(folder, seed)), question_for(seed)
    proof, truth = prove(game, question, Budget(seconds)), BruteForce(game, most_states)
    for ending, walkthrough in proof.walkthroughs.items():
        assert not truth.starts.isdisjoint(can_reach(truth.edges, {ending} | truth.unexplored)) or truth.fails
        assert replayed(game, walkthrough).ending.name == ending
        gaps = [later.time - first.time for first, later in pairwise(walkthrough.inputs)]
        assert ending != "won" or all(gap >= question.pace for gap in gaps)
    dead = {problem.message for problem in proof.unreachable}
    assert not any(f"The ending '{name}' was never reached." in dead for name in truth.endings)
    if game.chapters:
        _check_against_one_scope(game, question, proof, seconds)
    if proof.verdict is Verdict.UNDECIDED:
        return "undecided", not truth.unexplored
    giving_up = None
    if (
        "won" in truth.endings
        and len(truth.endings) > 1
        and not (question.winnable or truth.unexplored or game.journal)
    ):
        with suppress(Incomplete):
            giving_up = GivingUp(game, question.pace, 2 * most_states)
    check = _check_proof if proof.verdict is Verdict.PROVED else _check_refutation
    outcome = check(proof, question, truth, giving_up) + " (a tour)" * (not game.endings)
    _check_ways_to_lose(folder, seed, outcome, seconds)
    return outcome + " (giving up was checked)" * bool(giving_up), not truth.unexplored or truth.fails


def _check_against_one_scope(game, question, proof, seconds):
    """Brute force seldom sees the whole of a long game, so it is also proved with no key left out."""
    with patch("waypoints.prover.model.state_space.Scopes", lambda keys, **_: Scopes(keys, by_chapter=False)):
        plain = prove(game, question, Budget(seconds))
    if Verdict.UNDECIDED not in (plain.verdict, proof.verdict):
        assert (plain.verdict, bool(plain.stuck)) == (proof.verdict, bool(proof.stuck))
        assert proof.stuck or plain.walkthroughs.keys() == proof.walkthroughs.keys()


def _check_proof(proof, question, truth, giving_up):
    assert not truth.fails
    assert not truth.surely_stuck(question.winnable, question.pace)
    assert not (giving_up and giving_up.stuck_at_rest())
    assert "won" in proof.walkthroughs or not truth.game.endings
    if proof.timers_to_beat:
        assert not question.unhurried
        return "proved, fast"
    assert truth.edges.keys() <= truth.slowly_finishes(question.winnable, unexplored_are_safe=True)
    assert truth.starts & truth.slowly_finishes(True, unexplored_are_safe=True)
    return "proved, any speed"


def _check_refutation(proof, question, truth, giving_up):
    message = " ".join(problem.message for problem in proof.findings)
    if "No winning ending" in message:
        assert not truth.starts & can_reach(truth.edges, truth.goals(True), question.pace)
    if "A slow player cannot win" in message:
        assert not truth.starts & truth.slowly_finishes(True, unexplored_are_safe=False)
        return "refuted, too slow"
    if not proof.stuck:
        return "refuted, unwinnable"
    world = replayed(truth.game, proof.stuck)
    assert (world is None) == ("the game fails" in message)
    if world is None:
        return "refuted, error"
    key = key_of(world.snapshot())
    assert key in truth.edges or truth.unexplored
    if "hurries" in message:
        assert key not in truth.slowly_finishes(True, unexplored_are_safe=False)
        return "refuted, too slow"
    if key not in truth.surely_finishes(question.winnable, question.pace):
        return "refuted, soft-lock"
    assert "giving up" in message or not proof.stuck.route.moves
    assert key not in truth.surely_finishes(True, question.pace)
    assert (
        not giving_up or giving_up.real.key(_labelled(giving_up.game, proof.stuck.route)) in giving_up.stuck
    )
    return "refuted, only giving up"


def _labelled(game, route):
    world = labelled_world(
        game, Dice(0, [*route.opening.rolls, *(r for move in route.moves for r in move.rolls)])
    )
    world.start()
    for act, *_ in route.moves:
        world.advance(act) if isinstance(act, int) else world.make(act.verb, *act.arguments)
    return world.snapshot()


def _check_ways_to_lose(folder, seed, outcome, seconds):
    """However giving up is defined, a new way to lose must neither hide a soft-lock nor make one."""
    question = question_for(seed)
    is_sound = outcome.startswith("proved") and not (question.winnable or question.unhurried)
    if "tour" not in outcome and (is_sound or outcome.endswith(("soft-lock", "only giving up"))):
        way = random.Random(seed).choice(list(WAYS_TO_LOSE))
        proof = prove(load_game(write_timed_game(folder, seed, way)), question, Budget(seconds))
        if is_sound and proof.verdict is Verdict.REFUTED:
            # Being held still can itself cost a race that is still on, which docs/proving.md admits.
            assert "holds the player" in way
            assert "choose Quit" in proof.stuck.summary()
        assert is_sound or proof.verdict is not Verdict.PROVED, way


def _one(seed):
    with tempfile.TemporaryDirectory() as folder:
        try:
            return seed, *cross_check(Path(folder), seed)
        except Exception as error:
            return (
                seed,
                f"CONTRADICTION {error!r:.200} {traceback.extract_tb(error.__traceback__)[-1].line}",
                False,
            )


if __name__ == "__main__":
    spans = (map(int, span.split("-")) for span in sys.argv[1:])
    seeds = [seed for first, last in spans for seed in range(first, last + 1)]
    tally, whole = Counter(), 0
    with Pool() as pool:
        for seed, outcome, is_whole in pool.imap_unordered(_one, seeds):
            tally[outcome] += 1
            whole += is_whole
            if not outcome.startswith(("proved", "refuted")):
                print(seed, outcome, flush=True)
    for outcome, number in sorted(tally.items()):
        print(f"{number:6} {number / tally.total():6.1%}  {outcome}")
    print(f"Brute force saw every state, or found an error, in {whole}.")
    sys.exit(any(outcome.startswith("CONTRADICTION") for outcome in tally))
