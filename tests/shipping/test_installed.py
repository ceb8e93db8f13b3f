import sys

import pytest

from tests.games import DEMOS
from tests.shipping.conftest import run


@pytest.fixture(params=["from_a_wheel", "from_git"])
def commands(request):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize("game", ["new game", *DEMOS])
def test_the_commands_work(commands, tmp_path, game):
    def waypoints(*arguments, **options):
        return run(commands / "waypoints", *arguments, cwd=tmp_path, **options)

    if game not in DEMOS:
        waypoints("new", game)
    assert "0 warnings" in waypoints("check", game)
    assert " 0 failed" in waypoints("test", game)
    assert "Proved" in waypoints("prove", game)
    assert "1. " in waypoints("play", game, "--text", input="1\nq\n")


def test_it_plays_in_a_window(commands, tmp_path, x_display):
    (tmp_path / "p.yaml").write_text("- go: middle")
    options = {"cwd": tmp_path, "DISPLAY": x_display, "ALSOFT_DRIVERS": "null"}
    assert ".yaml" not in run(commands / "waypoints", "play", "--replay", "p.yaml", **options)


def test_the_packages_bring_their_types(from_a_wheel, tmp_path):
    (tmp_path / "program.py").write_text(
        "import blackboard, fsm\n"
        "from waypoints import World, load_game\n"
        "reveal_type(World(load_game('hotel')).shown)\n"
        "reveal_type(fsm.run_machines('')[1])\n"
        "reveal_type(blackboard.Blackboard().clock.now)\n"
    )
    options = ("--strict", f"--python-executable={from_a_wheel / 'python'}")
    output = run(sys.executable, "-m", "mypy", *options, "program.py", cwd=tmp_path).replace("builtins.", "")
    assert [line.split('"')[1] for line in output.splitlines()[:3]] == [
        "list[str]",
        "dict[str, fsm.machine.Machine]",
        "int",
    ]


def test_a_game_is_packed_for_the_web_with_an_empty_cache(from_a_wheel, tmp_path):
    options = {"cwd": tmp_path, "XDG_CACHE_HOME": str(tmp_path / "cache")}
    assert "Wrote dist" in run(from_a_wheel / "waypoints", "pack", "tour", "--for", "web", **options)
