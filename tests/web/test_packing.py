"""What `pack --for web` and `play --web` write, say and serve."""

import os
import re
import subprocess
import sys
from http.client import HTTPConnection
from io import BytesIO
from zipfile import ZipFile

from fontTools.ttLib import TTFont
from PIL import Image

from tests.games import GAME, PLACES, ROOT, waypoints, write_game
from tests.view.test_scripts import font_file  # noqa: F401
from tests.web.player import Player

WITH_AN_ID = f"id: test\ntitle: Trial\n{GAME}"


def pack(folder, **options):
    return waypoints("pack", folder, "--for", "web", "--trust", cwd=folder.parent, **options)


def contents(zipped):
    """Of each file, and of each in a zip file inside it."""
    with ZipFile(BytesIO(zipped)) as archive:
        for name in archive.namelist():
            yield from contents(archive.read(name)) if name.endswith(".zip") else [(name, archive.read(name))]


def test_the_zip_has_its_licences_and_nothing_private(folder):
    exif = Image.Exif()
    exif[0x013B] = "The photographer's secret"
    Image.new("RGB", (64, 32)).save(photo := BytesIO(), "JPEG", exif=exif)
    files = {"notes.txt": "The author's secret", "sky.jpg": photo.getvalue()}
    write_game(folder, f"panorama: sky.jpg # A secret comment\n{PLACES}", WITH_AN_ID, files)
    assert pack(folder).returncode == pack(folder).returncode == 0
    packed = dict(contents((folder.parent / "dist" / "Trial-web.zip").read_bytes()))
    private = b"'s secret", b"secret comment", bytes(folder.parent), bytes(ROOT), folder.name.encode()
    assert [(name, it) for name, data in packed.items() for it in private if it in data] == []
    libraries = {name.removeprefix("licences/").partition("-")[0] for name in packed if "licences/" in name}
    assert {"three", "preact", "pyodide", "python", "pydantic", "transitions", "draco", "font"} <= libraries
    assert "index.html" in packed


def test_a_large_font_is_cut_down_to_the_letters_of_the_game(folder, font_file):  # noqa: F811
    files = {"cjk.ttc": font_file("Noto Sans CJK JP").read_bytes()}
    write_game(folder, PLACES, f"font: cjk.ttc\ncredits: {{By: 鍵を探せ}}\n{WITH_AN_ID}", files)
    assert pack(folder).returncode == 0
    packed = contents((folder.parent / "dist" / "Trial-web.zip").read_bytes())
    [font] = [data for name, data in packed if name.endswith(".otf")]
    assert len(font) < 300_000
    assert set("鍵を探せ") <= set(map(chr, TTFont(BytesIO(font)).getBestCmap()))


def test_it_says_which_plug_ins_cannot_go(folder):
    plugin = """
        import json
        from panda3d.core import CardMaker
        try:
            import PIL
        except ImportError:
            pass
        def register(extensions):
            if False:
                import numpy.linalg
    """
    result = pack(write_game(folder, game=f"{WITH_AN_ID}plugins: p.py", files={"p.py": plugin}))
    assert "p.py:9:1: This plug-in needs the package 'numpy'" in result.stdout
    assert "p.py:2:1: warning: A browser has no Panda3D" in result.stdout
    assert (result.returncode, "PIL" in result.stdout, (folder.parent / "dist").exists()) == (2, False, False)


def test_without_node_it_says_what_to_install(folder, tmp_path):
    result = pack(write_game(folder, game=WITH_AN_ID), PATH=str(tmp_path), XDG_CACHE_HOME=str(tmp_path))
    assert (result.returncode, "Install it from nodejs.org" in result.stdout) == (2, True)


def test_play_serves_the_game_to_this_computer_alone(folder, browser):
    command = [sys.executable, "-m", "waypoints", "play", write_game(folder), "--web", "--seed", "3"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=os.environ | {"BROWSER": "true"}
    ) as server:
        try:
            lines = (re.search(r"http://127.0.0.1:(\d+)/\?seed=3", line) for line in server.stdout)
            address = next(filter(None, lines))
            with browser.new_context() as profile:
                assert (
                    Player(profile.new_page()).open(address[0], "").start().told("surroundings.waypoint")
                    == "hall/a"
                )
            connection = HTTPConnection("127.0.0.1", int(address[1]))
            connection.request("GET", "/", headers={"Host": f"elsewhere.example:{address[1]}"})
            assert connection.getresponse().status == 403
        finally:
            server.terminate()
