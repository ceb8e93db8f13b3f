"""The demos, soft-locks planted in the hotel, generated games and random ones."""

import shutil

import pytest

from tests.games import DEMOS, ROOT, waypoints
from tests.prover.cross_check import cross_check
from tests.prover.halls import verdict, why
from tests.prover.long_games import write_hotels
from waypoints import Budget, load_game, prove
from waypoints.tools.generate.planning import Shape, plan_game
from waypoints.tools.generate.writing import write_plan

pytestmark = pytest.mark.slow

PLANTED = {
    "a key used up": (
        "lobby.yaml",
        "on: {bell.clicked: {do: [play",
        "on: {bell.used(key): {do: {take: key}}, bell.clicked: {do: [play",
        "After using key on bell, at lobby/desk, no ending can be reached.",
    ),
    "a one-way drop": (
        "office.yaml",
        "switchboard, {to: cellar/steps, at: [-2.6, 16.8, 0]}]",
        "switchboard, {to: cellar/steps, at: [-2.6, 16.8, 0]}, {to: pit, one_way: true}]\n  pit:",
        "After going to office/pit, from office/inside, no ending can be reached.",
    ),
    "a door that times out for good": (
        "cellar.yaml",
        "target: gate, input: open}",
        "target: gate, input: open, times: 1}",
        "until the delay of 'close' from cellar/gate runs out, no ending can be reached.",
    ),
}


@pytest.mark.parametrize("demo", DEMOS)
def test_every_demo_is_proved_and_its_walkthroughs_pass(demo, tmp_path):
    result = waypoints("prove", demo, "--out", tmp_path, "--time", "4 min")
    assert result.returncode == 0, result.stdout
    assert "warning" not in result.stdout
    assert ("fast enough" in result.stdout) == (demo in ("hotel", "low_water"))
    files = list(tmp_path.glob("*.yaml"))
    assert len(files) == len(load_game(demo).endings)
    assert waypoints("test", demo, *files).returncode == 0


@pytest.mark.parametrize("plant", PLANTED)
def test_a_soft_lock_planted_in_the_hotel_is_found_and_explained(plant, folder):
    scene, old, new, explanation = PLANTED[plant]
    file = shutil.copytree(ROOT / "scenes" / "hotel", folder) / "scenes" / scene
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new), "utf-8")
    result = waypoints("prove", folder, "--out", folder / "proof", "--time", "4 min")
    assert result.returncode == 1, result.stdout
    [line] = [line for line in result.stdout.splitlines() if explanation in line]
    assert line.startswith(f"{file}:")
    assert "The player is stuck" in waypoints("test", folder, folder / "proof" / "stuck.yaml").stdout


@pytest.mark.parametrize("plant", [None, *PLANTED])
def test_a_countdown_changes_no_verdict_on_the_hotel(plant, folder):
    shutil.copytree(ROOT / "scenes" / "hotel", folder)
    (folder / "scenes" / "dawn.yaml").write_text(
        "machines: {dawn: {states: {s: {after: {1h: {do: {end: kept}}}}}}}"
    )
    for scene, old, new, _ in filter(None, [PLANTED.get(plant)]):
        file = folder / "scenes" / scene
        file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
    found = prove(load_game(folder), budget=Budget(240))
    assert verdict(found) == ("refuted" if plant else "proved, fast")
    assert (PLANTED[plant][3].rstrip(".") if plant else "of machine dawn/dawn") in why(found)


@pytest.mark.parametrize("soft_lock", [False, True])
@pytest.mark.parametrize("shape", Shape)
def test_a_generated_game_has_a_soft_lock_only_if_one_is_planted(shape, soft_lock, folder):
    for seed, size in enumerate([2, 7, 20]):
        write_plan(plan_game(shape, size, seed, soft_lock=soft_lock), folder, "Maze", "maze")
        game = load_game(folder)
        found = prove(game, budget=Budget(120))
        assert (verdict(found), game.warnings) == ("refuted" if soft_lock else "proved", ())
        assert ("on well" in why(found)) == soft_lock
        assert found.walkthroughs["escaped"].world.ending


def test_more_states_than_could_be_listed(folder):
    write_plan(plan_game(Shape.LINEAR, 60, 0), folder, "Maze", "maze")
    found = prove(load_game(folder), budget=Budget(240))
    assert verdict(found) == "proved"
    assert found.states > 10**20


@pytest.mark.parametrize(
    "seeds",
    [range(start, start + 10) for start in (*range(0, 60, 10), 1020, 1030, 1040, 2000, 2020)]
    + [range(3000, 3006)],
    ids=str,
)
def test_no_verdict_on_a_random_game_contradicts_brute_force(seeds, tmp_path):
    outcomes = [cross_check(tmp_path / str(seed), seed, most_states=400, seconds=120)[0] for seed in seeds]
    assert "undecided" not in outcomes


@pytest.mark.parametrize("seed", [262, 571])
def test_a_place_that_is_reached_only_while_the_countdown_is_held(tmp_path, seed):
    assert cross_check(tmp_path, seed, most_states=400, seconds=120)[0].startswith(("proved", "refuted"))


@pytest.mark.parametrize(
    ("seed", "expected"),
    [(72, "refuted, too slow"), (92, "refuted, too slow"), (292, "proved"), (3019, "refuted")],
)
def test_runs_of_a_delay_that_overlap_need_not_leave_it_undecided(tmp_path, seed, expected):
    assert cross_check(tmp_path, seed, most_states=400, seconds=120)[0].startswith(expected)


def test_a_dead_end_whose_way_to_lose_is_a_paused_timer_is_said_to_end_only_by_losing(tmp_path):
    assert cross_check(tmp_path, 1658, most_states=400, seconds=120)[0].startswith("refuted")


def test_a_hotel_that_is_over_adds_nothing_to_the_states_of_the_next(tmp_path):
    one, two = (prove(load_game(write_hotels(tmp_path / str(count), count))) for count in (1, 2))
    assert (verdict(two), two.states) == (verdict(one), 2 * one.states)


def test_a_world_that_is_too_open_is_named_as_the_cause(folder):
    write_plan(plan_game(Shape.OPEN, 200, 0), folder, "Maze", "maze")
    found = prove(load_game(folder), budget=Budget(megabytes=20, seconds=240))
    assert "things that can change, in too many combinations" in why(found)
    assert found.findings[1].place.line
