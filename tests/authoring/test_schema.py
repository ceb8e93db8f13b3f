import json
from functools import cache

import pytest
import yaml
from jsonschema import Draft7Validator

from tests.games import ROOT, waypoints

FOLDERS = {"scenes": "scene", "machines": "machine", "prefabs": "prefab", "playthroughs": "playthrough"}


class AsEditorsRead(yaml.CSafeLoader):
    """YAML 1.2, in which `on` and `no` are text."""


AsEditorsRead.add_constructor(
    "tag:yaml.org,2002:bool",
    lambda _, node: {"true": True, "false": False}.get(node.value.lower(), node.value),
)


@cache
def validator(kind):
    schema = json.loads(waypoints("schema", "--of", kind).stdout)
    Draft7Validator.check_schema(schema)
    return Draft7Validator(schema)


def errors(kind, text):
    document = json.loads(json.dumps(yaml.load(text, AsEditorsRead)))
    return [(error.json_path, error.message[:200]) for error in validator(kind).iter_errors(document)]


@pytest.mark.parametrize(
    "file",
    [
        file
        for home in ("scenes", "waypoints/cli/starter", "tests/files")
        for file in sorted((ROOT / home).rglob("*.yaml"))
    ],
    ids=lambda file: file.relative_to(ROOT).as_posix(),
)
def test_every_demo_file_validates(file):
    assert errors(FOLDERS.get(file.parent.name, "game"), file.read_text("utf-8")) == []


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("game", "strat: hall/a"),
        ("scene", "waypoints: {a: {at: [1, 2]}}"),
        ("scene", "waypoints: {a: {links: {too: b}}}"),
        ("scene", "waypoints: {a: {visual: {use: ring, colr: red}}}"),
        ("scene", "objects: {a: {shape: cube}}"),
        ("scene", "objects: {a: {colour: red}}"),
        ("scene", "objects: {a: {kind: door, takes: 2}}"),
        ("scene", "machines: {m: {states: {s: {do: [sya: Hi]}}}}"),
        ("scene", "triggers: {t: {do: {if: {condition: x, do: [wait: soon]}}}}"),
        ("prefab", "parts: {lid: {shape: cube}}"),
        ("playthrough", "steps: [expect: {where: a}]"),
        ("playthrough", "steps: [refuse: {wait: 1s}]"),
    ],
)
def test_mistakes_do_not(kind, text):
    assert errors(kind, text)


def test_a_new_game_names_its_schemas_and_setting_up_keeps_the_authors_settings(folder):
    waypoints("new", folder)
    for file in folder.rglob("*.yaml"):
        assert (file.parent / file.read_text("utf-8").splitlines()[0].partition("$schema=")[2]).is_file()
    settings = folder / ".vscode" / "settings.json"
    assert all((folder / name).is_file() for name in json.loads(settings.read_text())["yaml.schemas"])
    settings.write_text("mine")
    (folder / "prefabs").mkdir()
    (folder / "prefabs" / "gizmo.yaml").write_text("shape: box")
    assert waypoints("schema", folder, "--set-up").returncode == 0
    assert ("gizmo" in (folder / ".schemas" / "scene.json").read_text(), settings.read_text()) == (
        True,
        "mine",
    )
