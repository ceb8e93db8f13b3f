"""What `check` says of a model: what is wrong with it, what it is over, and what will not be drawn."""

import json

import numpy as np
import pytest

from tests.games import waypoints, write_game
from tests.gltf_files import ALIKE, PLAIN, SQUARE, Gltf, extended, square
from waypoints import World, load_game

HALL = "objects: {it: {model: m.gltf, at: [0, 4, 0]}}\nwaypoints: {a: }"


def changed(model, path, value):
    *way, last = (int(key) if key.isdecimal() else key for key in path.split("."))
    part = document = json.loads(model)
    for key in way:
        part = part[key]
    part[last] = value
    return json.dumps(document)


def instances(count):
    file = Gltf()
    attributes = {"TRANSLATION": file.accessor([[0, 0, 0]], stored=False, count=count)}
    return file.text({"mesh": file.mesh(), **extended("EXT_mesh_gpu_instancing", {"attributes": attributes})})


REFUSED = [
    (PLAIN[:-9], "is damaged: its JSON goes wrong at line 1"),
    (changed(PLAIN, "nodes.0.mesh", 5), "is damaged: at nodes[0].mesh, its meshes have no number 5"),
    (changed(PLAIN, "accessors.0.count", 400), "is damaged: accessor 0 reaches past the end of its data"),
    (square(lambda _: {"indices": np.uint8([0, 1, 9])}), "damaged: accessor 2 names a vertex"),
    (square(lambda _: {"NORMAL": SQUARE * np.nan}), "damaged: accessor 2 holds a value that is huge"),
    (square(lambda _: {"NORMAL": SQUARE[:3]}), "damaged: accessor 2 has the wrong type or length"),
    (changed(ALIKE["Draco"][0], "bufferViews.0.byteLength", 20), "is damaged: the Draco mesh"),
    (changed(PLAIN, "asset.version", "1.0"), "is glTF 1.0. Export it as glTF 2.0."),
    ("", "is damaged: it is empty"),
    ('// By hand\n{"asset": {}}', "is damaged: its JSON goes wrong at line 1, column 1"),
    ('{"asset": {"generator": "Tür"}}'.encode("cp1252"), "is not UTF-8 text"),
    ("version https://git-lfs.github.com/spec/v1", "is not a glTF file. It is a stand-in"),
    (changed(PLAIN, "textures.0", extended("KHR_texture_basisu", {"source": 0})), "cli ktxdecompress"),
    (instances(4_000_000), "is over the limit of 10,000,000 triangles"),
    (instances(10**12), "is over the limit of 150,000,000 numbers"),
]


@pytest.mark.parametrize(("model", "message"), REFUSED, ids=[message for _, message in REFUSED])
def test_a_refusal_says_what_is_wrong(folder, model, message):
    result = waypoints("check", write_game(folder, HALL, files={"m.gltf": model}))
    assert message in result.stdout
    assert (result.returncode, "hall.yaml:1:" in result.stdout) == (2, True)
    assert ("damaged" in result.stdout) == ("damaged" in message)


def test_what_is_not_drawn_is_named(folder):
    used = ["KHR_materials_clearcoat", "KHR_materials_unlit", "ACME_wobble"]
    result = waypoints(
        "check", write_game(folder, HALL, files={"m.gltf": changed(PLAIN, "extensionsUsed", used)})
    )
    assert "drawn without the extension ACME_wobble; clear coat (KHR_materials_clearcoat)." in result.stdout
    assert result.returncode == 0


def test_a_ktx2_picture_is_passed_over_if_there_is_another(folder):
    model = changed(PLAIN, "textures.0.extensions", {"KHR_texture_basisu": {"source": 1}})
    model = changed(model, "images", [*json.loads(PLAIN)["images"], {"uri": "p.ktx2"}])
    assert waypoints("check", write_game(folder, HALL, files={"m.gltf": model})).returncode == 0


@pytest.mark.parametrize("case", ["Draco", "meshopt", "a strip", "quantised, in tiny units", "instances"])
def test_the_rules_see_the_same_size_and_the_same_obstacle(folder, case):
    things = "".join(
        f"t{n}: {{shape: box, size: 0.05, at: [{n / 2 - 3}, 6, 1], on: {{self.looked_at: []}}}}, "
        for n in range(13)
    )
    found = []
    for model in ALIKE[case]:
        game = load_game(write_game(folder, HALL.replace("{it:", f"{{{things}it:"), files={"m.gltf": model}))
        found.append((game.objects["hall/it"].body.box.corners(), World(game).start().in_sight))
    assert found[0] == (pytest.approx(found[1][0], abs=1e-3), found[1][1])
    assert 0 < len(found[0][1]) < 13
