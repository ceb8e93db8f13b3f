"""A stranger's game or save runs no code, touches nothing outside its folder, and sends only text."""

import base64
import json
import os
import pickle

import pytest

from tests.games import GAME, PLACES, hall_with, python, waypoints, write_game
from tests.media import picture, triangle
from waypoints import LoadError, SaveError, World, capture, load_game, load_playthroughs, read_save, resume

PNG = picture([(9, 9, 9)])
SECRET = "swordfish: 1\n"
WINNABLE = PLACES.replace("bell: {", "bell: {on: {self.clicked: {end: won}}, ")
STEPS = "- screenshot: pic\n- save: slot\n- click: bell\n"


@pytest.fixture
def outside(tmp_path):
    """A folder beside the game's, which must be as it was when the test ends."""
    files = {"secret.yaml": SECRET.encode(), "p.png": PNG, "t.gltf": triangle().encode(), "b.bin": bytes(200)}
    folder = write_game(tmp_path / "outside", None, None, files)
    yield folder
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == files


def link(path, target):
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        path.symlink_to(target)
    except OSError:
        pytest.skip("this account cannot make symbolic links")


def bell(keys):
    return PLACES.replace("bell: {shape: box,", f"bell: {{{keys},")


def refusal(*arguments, **options):
    result = waypoints(*arguments, **options)
    assert result.returncode in (1, 2), result.stdout
    assert "swordfish" not in result.stdout
    return result.stdout


@pytest.mark.parametrize(
    "path",
    ["../outside/p.png", r"..\outside\p.png", "OUTSIDE/p.png", "C:/p.png", r"\\host\p.png", "way/p.png"],
)
def test_a_path_cannot_leave(folder, outside, path):
    write_game(folder, bell(f"shape: box, texture: '{path.replace('OUTSIDE', str(outside))}'"))
    link(folder / "way", outside)
    with pytest.raises(LoadError, match="inside the game's folder"):
        load_game(folder)


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("game.yaml", "check"),
        ("scenes/yard.yaml", "check"),
        ("prefabs/p.yaml", "check"),
        ("playthroughs/p.yaml", "test"),
        ("playthroughs/p.yaml", "test . p"),
        ("locale/de.po", "check"),
        ("locale/de.po", "translate . de"),
    ],
)
def test_a_link_is_not_read(folder, outside, name, command):
    (write_game(folder) / name).unlink(missing_ok=True)
    link(folder / name, outside / "secret.yaml")
    assert "the game's folder" in refusal(*command.split(), cwd=folder)


@pytest.mark.parametrize("options", ["--from saves/old.json", "--from old --saves saves"])
def test_a_proof_does_not_start_from_a_linked_save(folder, tmp_path, options):
    write_game(folder, WINNABLE)
    (tmp_path / "theirs.json").write_text(capture(World(load_game(folder)).start()).text())
    link(folder / "saves" / "old.json", tmp_path / "theirs.json")
    assert "outside the game's folder" in refusal("prove", *options.split(), cwd=folder, COLUMNS="500")


@pytest.mark.parametrize("target", ["secret.yaml", "new_file"])
@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("map.html", "map"),
        ("out/win.yaml", "prove --out out"),
        ("results.xml", "test --junit results.xml"),
        ("out/slot.json", "test --saves out"),
        ("out/pic.png", "test --screenshots out"),
        ("film.gif", "film . p film.gif"),
        ("new.yaml", "play . --text --record new.yaml"),
        (".schemas/scene.json", "schema --set-up"),
    ],
)
def test_a_link_is_not_written_through(folder, outside, name, command, target):
    write_game(folder, WINNABLE, files={"playthroughs/p.yaml": STEPS})
    link(folder / name, outside / target)
    output = refusal(*command.split(), cwd=folder)
    assert "outside the game's folder" in output or "already exists" in output


def test_nor_is_a_linked_folder(folder, outside):
    link(write_game(folder, WINNABLE) / "out", outside)
    assert "outside the game's folder" in refusal("prove", "--out", "out", cwd=folder)


def test_the_user_may_write_anywhere_and_reach_the_game_through_a_link(folder, tmp_path):
    link(tmp_path / "shortcut", write_game(folder, WINNABLE))
    for out in ("../elsewhere", "here"):
        assert waypoints("prove", tmp_path / "shortcut", "--out", out, cwd=folder).returncode == 0
        assert (folder / out / "win.yaml").is_file()


def test_a_link_to_itself_and_a_pipe_are_messages(folder):
    write_game(folder, bell("shape: box, texture: p.png"))
    link(folder / "p.png", "p.png")
    assert "There is no file 'p.png'" in refusal("check", folder)
    if hasattr(os, "mkfifo"):
        (folder / "game.yaml").unlink()
        os.mkfifo(folder / "game.yaml")
        assert "not an ordinary file" in refusal("check", folder)


def textured(uri):
    return triangle(
        images=[{"uri": uri}],
        textures=[{"source": 0}],
        materials=[{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
    )


@pytest.mark.parametrize(
    "model",
    [
        *map(textured, ["../outside/p.png", "%2E%2E/outside/p.png", "OUTSIDE/p.png", "file://OUTSIDE/p.png"]),
        *map(textured, ["data%3A/../../outside/p.png", "data:/../../outside/p.png", "way/p.png"]),
        *(
            triangle(buffers=[{"uri": uri, "byteLength": 116}])
            for uri in ("../outside/b.bin", "data:/../../outside/b.bin")
        ),
    ],
    ids=lambda model: json.loads(model).get("images", json.loads(model)["buffers"])[0]["uri"],
)
def test_a_uri_in_a_model_cannot_leave(folder, outside, model):
    write_game(folder, bell("model: t.gltf"), files={"t.gltf": model.replace("OUTSIDE", outside.as_posix())})
    link(folder / "way", outside)
    link(folder / "data:", folder / "scenes")
    assert "t.gltf" in refusal("check", folder)


def test_a_model_gets_the_very_file_that_was_checked(folder, outside):
    """To the check, a backslash parts folders. To Linux, it is a letter of another file's name."""
    files = {"t.gltf": textured(r"maps\p.png"), "maps/p.png": PNG}
    link(write_game(folder, bell("model: t.gltf"), files=files) / r"maps\p.png", outside / "secret.yaml")
    assert waypoints("check", folder).returncode == 0


class Touch:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return open, (str(self.path), "w")


@pytest.mark.parametrize("name", ["m.bam", "m.egg", "m.bam.pz", "m.glb.pz", "m.glb", "m.gltf"])
def test_a_model_format_that_can_carry_code_is_refused_under_any_name(folder, outside, name):
    bam = b"pbj\0\n\r" + pickle.dumps(Touch(outside / "ran"))
    output = refusal("check", write_game(folder, bell(f"model: {name}"), files={name: bam}))
    assert "must be a .glb or .gltf file" in output or "is not a glTF file" in output


@pytest.mark.parametrize(
    "text",
    [
        '"{word.__class__}"',
        '"{word.__class__.__init__.__globals__}"',
        '"{word!r}"',
        '"{word[0]}"',
        '"{n:{word}}"',
        '"{27:c}"',
        "\"{open('OUTSIDE/ran', 'w')}\"",
        "\"{__import__('os').getcwd()}\"",
        '"{(lambda: 1)()}"',
        '"{[x for x in word]}"',
        "\"{f'{n}'}\"",
        "!!python/object/apply:open [OUTSIDE/ran, w]",
    ],
)
def test_text_is_not_code(folder, outside, text):
    hall = hall_with(f"m: {{states: {{s: {{do: {{say: {text.replace('OUTSIDE', outside.as_posix())}}}}}}}}}")
    with pytest.raises(LoadError, match=r"hall\.yaml:2:"):
        load_game(write_game(folder, hall))


def test_a_translation_is_not_a_format_string(folder):
    po = 'msgid "Go to {place}"\nmsgstr "{place.__class__} {0} %s {place}"\n'
    game = load_game(write_game(folder, files={"locale/de.po": po}), language="de")
    assert game.translate("Go to {place}", place="B") == "{place.__class__} {0} %s B"


def test_a_name_is_not_a_callback(play):
    world = play(hall_with("m: {states: {exit: {then: os}, os: {then: trigger}, trigger: }}"))
    assert world.machines["hall/m"].state == "trigger"


@pytest.mark.parametrize("verb", ["screenshot", "save", "load"])
@pytest.mark.parametrize("name", ["../outside/x", "/x", r"..\x", "C:x", "..", "x.py", '"x\\0"', "．．／x"])
def test_a_slot_or_a_picture_has_a_plain_name(folder, verb, name):
    write_game(folder, files={"playthroughs/p.yaml": f"- {verb}: {name}"})
    with pytest.raises(LoadError, match="cannot name a file"):
        load_playthroughs(load_game(folder))


@pytest.mark.parametrize("id", ["../x", "/x", "．．", "a／b"])
def test_an_id_names_one_folder(folder, id):
    with pytest.raises(LoadError, match="cannot be a name"):
        load_game(write_game(folder, game=f"{GAME}id: {id}"))


def test_a_save_brings_in_no_file_and_no_code(folder, outside):
    game = load_game(write_game(folder))
    save = json.loads(capture(World(game).start()).text()) | {
        "loops": [["../outside/p.png", "", 1], [str(outside / "p.png"), "", 1]],
        "visuals": {"": '["os:system", {}]'},
        "hud": {"": f"hall|{{open('{outside.as_posix()}/ran', 'w')}}"},
    }
    (folder / "s.json").write_text(json.dumps(save))
    assert resume(World(game), read_save(folder / "s.json")).snapshot() == World(game).start().snapshot()
    (folder / "s.json").write_bytes(pickle.dumps(Touch(outside / "ran")))
    with pytest.raises(SaveError):
        read_save(folder / "s.json")


NASTY = r"\e]0;owned\a\x9b2J [link=x][/b]"
LOUD = f"""
title: "{NASTY}"
start: hall/a
items: {{key: {{label: "{NASTY}"}}}}
endings: {{won: "{NASTY}"}}
machines:
  m:
    states:
      s:
        do: [give: key, say: "{NASTY}", hud: "{NASTY}"]
        choices: {{"{NASTY}": {{do: {{end: won}}}}}}
"""


@pytest.mark.parametrize(
    "command",
    [
        "waypoints check",
        "waypoints test --trace --coverage",
        "waypoints test --monkey --steps 20 --trace",
        "waypoints play . --text --trace",
        "waypoints prove",
        "waypoints prove --from s.json",
        "pytest -n0 --color=no -p no:cacheprovider",
    ],
)
def test_no_command_passes_escape_codes_or_markup_on(folder, command):
    nasty = NASTY.replace(r"\e", "\x1b").replace(r"\a", "\a").replace(r"\x9b", "\x9b")
    model = json.loads(textured(f"data:image/png;base64,{base64.b64encode(PNG).decode()}"))
    model |= {"samplers": [{"magFilter": nasty}], "textures": [{"source": 0, "sampler": 0}]}
    files = {"t.gltf": json.dumps(model), "playthroughs/p.yaml": f'- choose: "{NASTY}?"'}
    write_game(folder, bell("model: t.gltf"), LOUD, files)
    save = json.loads(capture(World(load_game(folder)).start()).text()) | {"at": nasty}
    (folder / "s.json").write_text(json.dumps(save))
    output = python("-m", *command.split(), cwd=folder, input="1\n", COLUMNS="500").stdout
    assert not {"\x1b", "\a", "\x9b"} & set(output)
    assert "[link=x][/b]" in output or command == "waypoints prove"
