import shutil
import subprocess
import zipfile
from array import array
from pathlib import PurePosixPath

import pefile
import pytest
from PIL import ImageGrab

from tests.games import GAME, write_game
from tests.media import STUDY, picture
from tests.shipping.conftest import run
from tests.sound_files import encoded, sine

HALL = """
music: ding
objects:
  wall: {shape: box, at: [0, 3, 1.6], size: [9, 0.1, 9], texture: art/fenêtre.png, glow: true}
  bell: {shape: box, at: [0, 2, 0.5], material: brass, on: {self.clicked: {emit: {stim: heat, radius: 2}}}}
  wax: {at: [0, 2, 1], responds: {heat: [play: ding, say: "Half is {half()}.", end: won]}}
  study: {model: art/study.glb, at: [0, -30, 0]}
waypoints:
  a: {enables: bell}
"""
PLUGIN = """
from fractions import Fraction
from waypoints import FLOAT, Call
USES_ONLY_THE_STORE = True
class Half(Call):
    def result_type(self):
        return FLOAT
def register(extensions):
    extensions.functions.add("half", Half)(lambda *_: float(Fraction(1, 2)))
"""
NEEDED = {
    "art/fenêtre.png": picture([(0, 200, 0)]),
    "art/study.glb": STUDY,
    "sounds/ding.mp3": encoded(sine(), "MP3"),
    "locale/de.po": 'msgid "Bell"\nmsgstr "Glocke"\n',
    "extras.py": PLUGIN,
}
PRIVATE = {
    "notes.txt": "",
    "art/study.blend": "",
    ".git/config": "",
    "playthroughs/win.yaml": "- click: bell",
}


@pytest.fixture(scope="module")
def pack(from_a_wheel, tmp_path_factory):
    """With a plug-in, a model, a stim, a sound and a translation: all that is imported late."""
    folder = tmp_path_factory.mktemp("author")
    game = GAME + "id: wax\ntitle: 'Cire: fondue?'\nplugins: extras.py\nstims: {heat: }\n"
    write_game(folder, HALL, game, NEEDED | PRIVATE)

    def pack(*options):
        written = run(from_a_wheel / "waypoints", "pack", "--trust", *options, cwd=folder)
        return folder / written.partition("Wrote ")[2].partition(":")[0]

    return pack


@pytest.fixture(scope="module")
def program(pack, tmp_path_factory, unavailable):
    if not shutil.which("unzip"):
        unavailable("this test needs unzip")
    folder = tmp_path_factory.mktemp("joueur é")
    run("unzip", "-q", pack(), "-d", folder)
    return folder / "Cire_fondue" / "Cire_fondue"


def alone(program, home, *options):
    """With no Python to be found, and no language set."""
    return ["env", "-i", f"HOME={home}", "PATH=/nowhere", "ALSOFT_DRIVERS=null", *options, str(program)]


def test_it_is_won_in_the_terminal_with_a_hint(program, tmp_path):
    output = run(*alone(program, tmp_path), "--text", "--language", "de", input="h\n1\n")
    assert "> Try Glocke\n" in output
    assert "Half is 0.5." in output


def test_its_menu_names_its_languages(program, tmp_path):
    assert "Deutsch" in run(*alone(program, tmp_path), "--text", input="m\n6\nq\n")


def test_its_help_is_for_a_player(program, tmp_path):
    output = run(*alone(program, tmp_path), "--help")
    assert f"Usage: {program.name} [OPTIONS]" in output
    assert [word for word in ("--language", "--dev", "hotel") if word in output] == ["--language"]


def test_it_is_won_in_a_window_with_its_music(program, tmp_path, x_display):
    (tmp_path / "win.yaml").write_text("- wait: 2s\n- click: bell\n- expect: {ending: won}")
    config, recording = tmp_path / "alsoft.conf", tmp_path / "heard.wav"
    config.write_text(f"[general]\nsample-type=int16\n[wave]\nfile={recording}\n")
    devices = f"DISPLAY={x_display}", "ALSOFT_DRIVERS=wave", f"ALSOFT_CONF={config}"
    command = [*alone(program, tmp_path, *devices), "--replay", tmp_path / "win.yaml"]
    seen = set()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as game:
        while game.poll() is None:
            seen.add(ImageGrab.grab(xdisplay=x_display).getpixel((300, 100)))
        assert game.returncode == 0, game.stdout.read()
    assert any(green > 150 > red + blue for red, green, blue in seen)
    assert max(array("h", recording.read_bytes().partition(b"data")[2][4:])) > 3000


def test_it_holds_only_what_play_needs(program, from_a_wheel):
    game = program.with_name("game")
    files = {
        file.relative_to(game).as_posix() for file in game.rglob("*.*") if "__pycache__" not in file.parts
    }
    assert files == {"game.yaml", "scenes/hall.yaml", *NEEDED}
    authors_folder = bytes(from_a_wheel.parent.parent)
    assert not [
        file for file in program.parent.rglob("*.*") if file.is_file() and authors_folder in file.read_bytes()
    ]
    assert authors_folder not in program.read_bytes()


@pytest.mark.parametrize(
    ("system", "executable", "start", "home"),
    [
        ("windows", "Cire_fondue.exe", b"MZ", ""),
        (
            "macos",
            "Cire_fondue.app/Contents/MacOS/Cire_fondue",
            b"\xcf\xfa\xed\xfe",
            "Cire_fondue.app/Contents/Resources/",
        ),
        ("linux", "Cire_fondue", b"\x7fELF", ""),
    ],
)
def test_it_builds_for_each_system(pack, system, executable, start, home):
    with zipfile.ZipFile(pack("--for", system)) as archive:
        assert archive.read(f"Cire_fondue/{executable}").startswith(start)
        names = archive.namelist()
    assert f"Cire_fondue/{home}game/game.yaml" in names
    [validator] = [name for name in names if "/_pydantic_core.c" in name]
    assert {"windows": "win_amd64", "macos": "darwin", "linux": "x86_64-linux"}[system] in validator
    lib = f"Cire_fondue/{home}lib"
    decoder = {"windows": "x64.dll", "macos": "x86_64.dylib", "linux": "x86_64.so"}[system]
    carried = f"_soundfile_data/libsndfile_{decoder}", "_soundfile_data/COPYING", "licensing/license_notes.md"
    assert {f"{lib}/{name}" for name in carried} <= set(names)


# Every Windows 10 has these, and the `api-ms-win-` sets. It has no Visual C++ runtime.
PART_OF_WINDOWS = {
    *(
        "advapi32",
        "bcrypt",
        "bcryptprimitives",
        "cfgmgr32",
        "crypt32",
        "dwrite",
        "gdi32",
        "imm32",
        "iphlpapi",
    ),
    *("kernel32", "msvcrt", "ntdll", "ole32", "oleaut32", "opengl32", "rpcrt4", "setupapi", "shell32"),
    *("psapi", "shlwapi", "user32", "usp10", "version", "winmm", "ws2_32", "wsock32"),
}


@pytest.mark.parametrize("options", [(), ("--vr",)], ids=["plain", "with a headset"])
def test_the_windows_build_brings_every_library_that_it_imports(pack, options):
    with zipfile.ZipFile(pack("--for", "windows", *options)) as archive:
        files = {
            PurePosixPath(name.lower()): pefile.PE(data=archive.read(name), fast_load=True)
            for name in archive.namelist()
            if name.lower().endswith((".exe", ".dll", ".pyd"))
        }
    missing = {}
    for path, binary in files.items():
        binary.parse_data_directories([0, 1])  # Its exports and its imports.
        # Windows looks beside the program and the importer. A wheel adds its own folder of libraries.
        near = {
            f.stem for f in files if f.parent in (path.parent, path.parents[-2]) or f.parent.suffix == ".libs"
        }
        wanted = {
            entry.dll.decode().lower().removesuffix(".dll")
            for entry in getattr(binary, "DIRECTORY_ENTRY_IMPORT", ())
        }
        if lacking := {
            name for name in wanted - near - PART_OF_WINDOWS if not name.startswith("api-ms-win-")
        }:
            missing[str(path)] = lacking
    assert missing == {}
    exports = files[PurePosixPath("cire_fondue/cire_fondue.exe")].DIRECTORY_ENTRY_EXPORT.symbols
    assert {b"NvOptimusEnablement", b"AmdPowerXpressRequestHighPerformance"} <= {
        found.name for found in exports
    }
