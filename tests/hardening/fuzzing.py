"""Seeded fuzzers. Each fails unless the outcome is a clean result or a located message.

python -m tests.hardening.fuzzing ROUNDS
"""

import json
import random
import re
import shutil
import sys
import tempfile
import traceback
from base64 import b64decode
from collections import Counter
from contextlib import suppress
from functools import cache
from pathlib import Path

import yaml
from panda3d import core as p3d

from fsm import Invalid, Text
from tests.games import ROOT, write_game
from tests.gltf_files import ALIKE, data_uri
from waypoints import (
    LoadError,
    PlaythroughFailed,
    RunError,
    SaveError,
    World,
    capture,
    load_game,
    load_playthroughs,
    read_save,
    resume,
    run_playthrough,
    write_save,
)
from waypoints.core.assets import AssetFolder
from waypoints.core.gltf.triangles import OpaqueTriangles
from waypoints.frontends.panda.picking import Picker, Ray
from waypoints.frontends.panda.scene.models.copies import ModelCopy
from waypoints.frontends.panda.scene.models.loading import load_model

KEPT = ROOT / "tests" / "files" / "saves"
GAMES = [KEPT / "game", KEPT / "game", ROOT / "waypoints" / "cli" / "starter", *(ROOT / "scenes").glob("*/")]

NUMBERS = [0, -1, 1, 2, 0.5, 1e-320, 1e300, 10**18, 10**19, -(10**30), float("nan"), float("inf")]
WORDS = [
    *(
        "",
        " ",
        "self",
        "owner",
        "player",
        "true",
        "null",
        "use",
        "*",
        "?",
        "/",
        "a/",
        "/a",
        "a.b",
        ".",
        "(",
        "()",
    ),
    *(
        "$",
        "$x",
        "{",
        "{}",
        "{n}",
        "event.x",
        "0s",
        "1ms",
        "²",
        "٣",
        "ß",
        "\0",
        "\n",
        "\ud800",
        "\u2028",
        "x" * 300,
    ),
]
ODD_VALUES = [*NUMBERS, *WORDS, None, True, [], {}, [[]], [None], {"": None}, [0, 0, 0], [1e6, 1e6, 1e6]]
SCRAPS = [
    *" \t\n\r:-#[]{},\"'&*!|>%@`$?\\\0\x85\ufeff",
    ": ",
    "- ",
    "<<: ",
    "\n---\n",
    "&a ",
    "*a",
    "!!int ",
    "? ",
]


def slots(data):
    """Each list or mapping in it, with each of its keys."""
    for key in list(data) if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        yield data, key
        yield from slots(data[key])


def mutated(rng, data, donor):
    """Changes it in place, with odd values and with pieces of `donor`."""
    pieces = json.loads(json.dumps([part[key] for part, key in slots(donor)]))
    keys = [key for part, key in slots(donor) if isinstance(part, dict)]
    for _ in range(rng.choice([1, 1, 1, 1, 2, 4])):
        part, key = rng.choice([*slots(data)] or [([0], 0)])
        match rng.randrange(10):
            case 0:
                del part[key]
            case 1 if isinstance(part, dict):
                part[rng.choice([*keys, *WORDS])] = part.pop(key)
            case 2 if isinstance(part, dict):
                other, name = rng.choice([slot for slot in slots(donor) if isinstance(slot[0], dict)])
                part[name] = json.loads(json.dumps(other[name]))
            case 3:
                part[key] = rng.choice(
                    [piece for piece in pieces if type(piece) is type(part[key])] or pieces
                )
            case 4 | 5 | 6 if numbers := [slot for slot in slots(data) if _is_number(slot[0][slot[1]])]:
                part, key = rng.choice(numbers)
                part[key] = rng.choice(NUMBERS)
            case 7 | 8 if namesakes := [other[name] for other, name in slots(donor) if name == key]:
                part[key] = json.loads(json.dumps(rng.choice(namesakes)))
            case _:
                part[key] = json.loads(json.dumps(rng.choice(ODD_VALUES)))
    return data


def _is_number(value):
    return re.fullmatch(r"-?[\d.]+", str(value))


def scratched(rng, text):
    for _ in range(rng.choice([1, 1, 2, 5])):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice(["", *SCRAPS]) + text[at + rng.choice([0, 0, 1, 3, 40, 10**6]) :]
    return text


def assert_located(problems):
    assert problems
    for problem in problems:
        assert problem.message
        lines = re.split("[\n\x85\u2028\u2029]", Path(problem.place.file).read_text("utf-8", "replace"))
        assert 1 <= problem.place.line <= len(lines) + 1, problem


def assert_explained(error):
    """The engine wraps an error of its own in these words."""
    assert "this failed with" not in str(error), error


def wander(rng, world, steps):
    for _ in range(steps):
        try:
            inputs = world.possible_inputs()
            if inputs and rng.random() < 0.8:
                verb, arguments = rng.choice(inputs)
                world.make(verb, *arguments)
            else:
                world.advance(700)
        except RunError as error:
            assert_explained(error)


@cache
def _parsed(file):
    return json.dumps(yaml.load(file.read_text("utf-8"), yaml.CBaseLoader))


def fuzz_a_game(rng, scratch):
    original = rng.choice(GAMES)
    folder, files = shutil.copytree(original, scratch / "game"), sorted(original.rglob("*.yaml"))
    file = rng.choice(files)
    if rng.random() < 0.3:
        text = scratched(rng, file.read_text("utf-8"))
    else:
        donor = json.loads(_parsed(rng.choice([file, *sorted(rng.choice(GAMES).rglob("*.yaml"))])))
        text = yaml.safe_dump(mutated(rng, json.loads(_parsed(file)), donor), sort_keys=False)
        text = re.sub(r"(?<=[ \n])'(-?\d+(\.\d+)?|true|false|on|)'(?=[:\n])", r"\1", text)
    (folder / file.relative_to(original)).write_text(text, "utf-8")
    try:
        game = load_game(folder)
        playthroughs = load_playthroughs(game)
    except LoadError as error:
        assert_located(error.problems)
        return "refused"
    try:
        for playthrough in playthroughs[:1]:
            run_playthrough(game, playthrough)
        world = World(game).start()
    except (PlaythroughFailed, RunError) as error:
        assert_explained(error)
        return "failed in play"
    wander(rng, world, 25)
    write_save(scratch / "save.json", capture(world))
    assert resume(World(game), read_save(scratch / "save.json")).snapshot() == world.snapshot()
    return "played"


VARIABLES = {"n": 0, "m": -7, "x": 1.5, "power": False, "word": "hello"}
ATOMS = [*VARIABLES, "0", "3", "2.5", "999999999999999999", "True", "'a'", "''"]
OPERATORS = ["+", "-", "*", "//", "%", "==", "!=", "<", ">=", "and", "or", "in", "not in"]
TOKENS = [
    *(
        *ATOMS,
        *OPERATORS,
        *"()[]{}.,:=/@~^|;#\\'\"\n\0é²",
        "**",
        ":=",
        "not",
        "if",
        "else",
        "is",
        "lambda",
        "for",
    ),
    *("has", "state", "near", "object", "event", "bell", ".visible", "'key'", "None", "...", "1j", "1e999"),
    *("b''", "f'{n}'", "0x1f", "1_0", "'\\ud800'", "\ud800", "*n", "await"),
]


def expression(rng, depth):
    if depth == 0:
        return rng.choice(ATOMS)
    a, b, c = (expression(rng, rng.randrange(depth)) for _ in range(3))
    forms = [f"{a} {rng.choice(OPERATORS)} {b}"] * 6
    return rng.choice([*forms, f"({a})", f"-{a}", f"not {a}", f"({a} if {b} else {c})", f"{a} in [{b}, {c}]"])


@cache
def _world():
    with tempfile.TemporaryDirectory() as folder:
        game = f"start: hall/a\nitems: {{key: }}\nvariables: {json.dumps(VARIABLES)}"
        return World(load_game(write_game(Path(folder), game=game))).start()


def fuzz_an_expression(rng, _):
    """What is accepted must also have the value that Python gives it."""
    is_soup = rng.random() < 0.5
    text = (
        rng.choice(["", " "]).join(rng.choices(TOKENS, k=rng.randint(1, 6)))
        if is_soup
        else expression(rng, 3)
    )
    try:
        value = _world().evaluate(text)
    except LoadError as error:
        assert all(problem.message for problem in error.problems)  # noqa: PT017
        assert error.problems  # noqa: PT017
        return "refused"
    except RunError as error:
        assert_explained(error)
        return "failed in play"
    with suppress(ZeroDivisionError):  # Python works out a whole list before it looks in it.
        assert is_soup or value == eval(text, {}, VARIABLES), text
    return "evaluated"


@cache
def _saves(folder):
    game, rng, texts = load_game(folder), random.Random(0), []
    world = World(game).start()
    for _ in range(12):
        wander(rng, world, 6)
        texts.append(capture(world).text())
    return game, texts + [(KEPT / "format_1.json").read_text("utf-8")] * 12 * (folder == KEPT / "game")


def fuzz_a_save(rng, scratch):
    game, texts = _saves(rng.choice(GAMES))
    text, donor = rng.choice(texts), json.loads(rng.choice(texts))
    text = scratched(rng, text) if rng.random() < 0.15 else json.dumps(mutated(rng, json.loads(text), donor))
    (scratch / "save.json").write_text(text, "utf-8")
    try:
        world = resume(World(game), read_save(scratch / "save.json"))
    except SaveError as error:
        assert_explained(error)
        return "refused"
    with suppress(RunError):
        _ = world.hud
    wander(rng, world, 12)
    with suppress(SaveError):
        write_save(scratch / "save.json", capture(world))
    return "played"


def fuzz_a_model(rng, scratch):
    """What is accepted is also built, and its clips played."""
    document, donor = (json.loads(rng.choice(rng.choice([*ALIKE.values()]))) for _ in range(2))
    if rng.random() < 0.4:
        data = bytearray(b64decode(document["buffers"][0]["uri"].partition(",")[2]))
        for _ in range(rng.choice([1, 2, 8])):
            data[rng.randrange(len(data))] = rng.choice([0, 127, 255, rng.randrange(256)])
        document["buffers"][0]["uri"] = data_uri(data)
    else:
        mutated(rng, document, donor)
    (scratch / "m.gltf").write_text(json.dumps(document), "utf-8")
    try:
        outline = (assets := AssetFolder(scratch)).model(Text("m.gltf"))
        model = load_model(assets.used[outline.path], is_shaded=rng.random() < 0.7)
    except (Invalid, RunError) as error:
        assert "m.gltf" in error.message  # noqa: PT017
        return "refused"
    copy = ModelCopy(model, scene := p3d.NodePath("scene"))
    triangles = OpaqueTriangles(outline.path, outline.files)
    for clip in outline.clips:
        copy.playback(clip).pose(rng.random() * 3)
    for node in outline.nodes:
        triangles.block(node, (0, -5, 1), (0, 5, 1))
    Picker(scene).first_hit(Ray(p3d.Point3(0, -5, 1), p3d.Vec3(0, 1, 0)))
    return "built"


FUZZERS = {fuzz_a_game: 1, fuzz_a_model: 5, fuzz_a_save: 3, fuzz_an_expression: 20}
"""Each with its runs in a round."""


def run(fuzzer, seed):
    with tempfile.TemporaryDirectory() as scratch:
        return fuzzer(random.Random(seed), Path(scratch))


if __name__ == "__main__":
    failures = Counter()
    for fuzzer, runs in FUZZERS.items():
        outcomes = Counter()
        for seed in range(runs * int(sys.argv[1])):
            try:
                outcomes[run(fuzzer, seed)] += 1
            except Exception as error:
                *_, last = traceback.extract_tb(error.__traceback__)
                failures[cause := (last.filename, last.lineno, str(error)[-25:])] += 1
                if failures[cause] == 1:
                    print(f"{fuzzer.__name__}, seed {seed}, {last.name}:{last.lineno}: {error!r:.400}")
        print(fuzzer.__name__, dict(outcomes))
    sys.exit(bool(failures))
