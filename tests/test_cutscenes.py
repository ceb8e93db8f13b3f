"""Cutscenes in the engine, in playthroughs and in proofs."""

import pytest

from tests.games import GAME, PLACES, said, waypoints, write_game
from waypoints import Budget, LoadError, Question, Verdict, World, prove
from waypoints.saves import capture, resume


def film(timeline, keys="on: bell.clicked", more=""):
    return f"cutscenes:\n  film: {{{keys}, timeline: {timeline}}}\n{more}\n{PLACES}"


def test_actions_run_at_their_times_and_lines_do_not_hold_them_up(play):
    hall = film("{2s: {set: n += 1}, 0s: [say: {text: Long, for: 5s}, set: n += 1]}", "on: ping, once: true")
    world = play(hall + "triggers: {t: {on: film.finished, do: {say: Over}}}")
    world.send("ping")
    world.advance(2000)
    assert (said(world), world.evaluate("n"), world.evaluate("state('film')")) == (["Long"], 2, "playing")
    world.advance(3000)
    world.perform("cutscene: film")
    assert (said(world), world.evaluate("state('film')")) == (["Over"], "over")


def test_a_paused_cutscene_can_be_cancelled_and_starts_afresh(play):
    world = play(film("{0s: {set: n += 1}, 2s: {give: key}}"))
    for action in ("cutscene", "pause", "cancel"):
        world.perform(f"{action}: film")
    assert world.board.clock.pending() == []
    world.click("bell")
    world.advance(2000)
    assert (world.evaluate("n"), world.items) == (2, ["key"])


def test_a_save_in_mid_cutscene_survives_new_lines_and_a_rename(play, load):
    world = play(film("{0s: {set: n += 1}, 2s: {give: key}}"))
    world.click("bell")
    world.advance(500)
    edited = film("{0s: [set: n += 1, say: New], 2s: {give: key}}").replace("film", "reel")
    world = resume(World(load(edited, GAME + "renamed: {film: reel}")), capture(world))
    assert world.shown == []
    world.advance(1500)
    assert (world.evaluate("n"), world.items) == (1, ["key"])


def test_a_playthrough_skips_as_far_as_a_pause(folder):
    steps = """
        - click: bell
        - skip: film
        - expect: {states: {film: paused}, items: key}
        - skip: film
    """
    write_game(
        folder, film("{1s: [give: key, pause: film], 9s: {end: won}}"), files={"playthroughs/p.yaml": steps}
    )
    assert "p.yaml:4:3: Cannot skip 'hall/film': it is not playing" in waypoints("test", folder).stdout


def race(fuse):
    """The film lasts 30 ms, or 80 if the player hushes it, and must end before the fuse does."""
    machines = """machines:
      usher:
        states:
          s: {choices: {Hush: {do: {pause: film}, to: t}}}
          t: {after: {50ms: {do: {resume: film}}}}
      fuse: {states: {idle: {on: {bell.clicked: lit}}, lit: {after: {FUSE: {do: {set: power = true}}}}}}
    """.replace("FUSE", fuse).rstrip()
    return film("{0s: [], 30ms: {end: won, if: not power}}", "on: bell.clicked, once: true", machines)


@pytest.mark.parametrize(("fuse", "verdict"), [("81ms", Verdict.PROVED), ("79ms", Verdict.REFUTED)])
def test_a_proof_knows_to_the_millisecond_how_long_a_paused_cutscene_has_left(load, fuse, verdict):
    assert prove(load(race(fuse)), Question(), Budget(30)).verdict is verdict


@pytest.mark.parametrize(
    ("timeline", "message"),
    [
        ("{1s: [wait: 1s]}", "A timeline cannot wait."),
        ("{1s: [], 1000ms: []}", "'1000ms' is repeated"),
        ("{4: []}", "needs a unit"),
        ("{1s: {pause: flim}}", "There is no cutscene called 'flim'. Did you mean 'film'?"),
    ],
)
def test_a_mistake_in_a_timeline_is_explained(load, timeline, message):
    with pytest.raises(LoadError, match=message):
        load(film(timeline))


def test_a_save_keeps_a_cutscene_that_has_been_paused_for_a_while(folder):
    steps = "[click: bell, wait: 2s, wait: 1s]"
    write_game(folder, film("{1s: {pause: film}, 3s: {say: Bye}}"), files={"playthroughs/p.yaml": steps})
    assert "1 passed" in waypoints("test", folder, "--through-saves").stdout
