"""No command destroys an author's file."""

import subprocess
import sys

import pytest

from tests.games import PLACES, waypoints, write_game

PLAYTHROUGH = {"playthroughs/p.yaml": "[screenshot: wall, go: b]"}
COMMANDS = {
    "map.html": ("map", ".", "map.html"),
    "map.mmd": ("map", ".", "map.mmd"),
    "map.dot": ("map", ".", "map.dot"),
    "film.gif": ("film", ".", "p", "film.gif", "--width", "160"),
    "film.webp": ("film", ".", "p", "film.webp", "--width", "160"),
    "art/wall.png": ("test", "--screenshots", "art"),
    "results.xml": ("test", "--junit", "results.xml"),
}


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_replaces_only_what_it_wrote(folder, name):
    write_game(folder, files=PLAYTHROUGH | {name: "My own."})
    result = waypoints(*COMMANDS[name], cwd=folder)
    assert (result.returncode, "A file of your own has this name" in result.stdout) == (2, True)
    assert (folder / name).read_text() == "My own."
    (folder / name).unlink()
    assert [waypoints(*COMMANDS[name], cwd=folder).returncode for _ in range(2)] == [0, 0]


def test_so_does_pack(folder):
    write_game(
        folder, game="{start: hall/a, id: maze, title: Mazes}", files={"dist/Mazes-linux.zip": "Mine."}
    )
    result = waypoints("pack", "--for", "linux", cwd=folder)
    assert (result.returncode, "A file of your own has this name" in result.stdout) == (2, True)


def test_a_screenshot_that_has_become_the_games_art_is_kept(folder):
    waypoints(*COMMANDS["art/wall.png"], cwd=write_game(folder, files=PLAYTHROUGH))
    before = (folder / "art" / "wall.png").read_bytes()
    write_game(folder, PLACES.replace("shape: box", "shape: box, texture: art/wall.png"))
    assert "The game uses this file" in waypoints(*COMMANDS["art/wall.png"], cwd=folder).stdout
    assert (folder / "art" / "wall.png").read_bytes() == before


def test_a_save_step_does_not_replace_other_json(folder):
    write_game(folder, files={"playthroughs/p.yaml": "[save: package]", "package.json": '{"name": "mine"}'})
    assert "not a saved game has that name" in waypoints("test", folder, "--saves", folder).stdout
    assert (folder / "package.json").read_text() == '{"name": "mine"}'


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on a file's size")
@pytest.mark.parametrize(
    ("command", "name"), [(("translate", ".", "de"), "locale/de.po"), (COMMANDS["map.html"], "map.html")]
)
def test_a_write_that_fails_leaves_the_old_file_whole(folder, command, name):
    write_game(folder, files={"locale/de.po": 'msgid "Bell"\nmsgstr "Glocke"\n'})
    waypoints(*command, cwd=folder)
    before = {file: file.read_bytes() for file in folder.rglob("*.*")}
    limited = ["sh", "-c", 'ulimit -f 1; exec "$@"', "sh", sys.executable, "-B", "-m", "waypoints", *command]
    result = subprocess.run(limited, cwd=folder, capture_output=True, text=True, check=False)
    assert (result.returncode, f"{name}: File too large" in result.stderr) == (2, True)
    assert {file: file.read_bytes() for file in folder.rglob("*.*")} == before


def test_a_written_file_has_the_usual_permissions(folder):
    waypoints("translate", write_game(folder), "de")
    assert (folder / "locale" / "de.po").stat().st_mode == (folder / "game.yaml").stat().st_mode
