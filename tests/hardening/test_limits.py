"""Each limit in docs/format.md, far overstepped, in a process that may use only so much."""

import json
import sys

import pytest

from tests.games import GAME, PLACES, hall_with, python, write_game
from tests.media import triangle
from waypoints import World, capture, load_game

pytestmark = pytest.mark.slow

CAPPED = """
import resource
resource.setrlimit(resource.RLIMIT_AS, (1000 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
from waypoints.__main__ import main
main()
"""
TOO_LARGE = "past the limit of 2,000,000 values"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces both caps")


def capped(*arguments):
    return python("-c", CAPPED, *arguments, OPENBLAS_NUM_THREADS="1")


def times(count, text, joiner=", "):
    return joiner.join(text.replace("N", str(n)) for n in range(count))


def yard(text, **files):
    return {
        "scenes/yard.yaml": text,
        **{f"{name.replace('_', '/')}.yaml": text for name, text in files.items()},
    }


def acting(actions, **files):
    return yard(f"machines: {{m: {{states: {{s: {{do: [{actions}]}}}}}}}}", **files)


def chain(first, link, count):
    lines = (f"a{n + 1}: &a{n + 1} {link.replace('*', f'*a{n}')}\n" for n in range(count))
    return f"a0: &a0 {first}\n{''.join(lines)}"


# Functions, so that only the case that runs is built.
REFUSED_AT_LOAD = {
    "a huge file": (lambda: yard("# padding\n" * 1_700_000), "over the limit of 16 MB"),
    "a file of tiny values": (lambda: yard(f"with: [{'a,' * 7_000_000}]"), TOO_LARGE),
    "a long text": (lambda: acting(f"say: {'la ' * 40_000}"), "longer than 100,000 characters"),
    "nesting": (lambda: yard("with: " + "[" * 1_000_000), "nested more than 64"),
    "nesting by aliases": (lambda: yard(chain("[]", "[" * 50 + "*" + "]" * 50, 99)), "nested more than 64"),
    "nesting by templates": (
        lambda: yard(
            "machines: {m: {use: t0, with: {x: {say: hi}}}}",
            **{
                f"machines_t{n}": f"params: {{x: }}\nuse: t{n + 1}\nwith: {{x: {'{a: ' * 50}$x{'}' * 50}}}"
                for n in range(14)
            },
            machines_t14="params: {x: }\nstates: {s: {do: $x}}",
        ),
        "nested more than 64",
    ),
    "aliases": (lambda: yard(chain("[x, x]", "[*, *]", 60)), TOO_LARGE),
    "aliases in many files": (
        lambda: {f"scenes/s{n}.yaml": f"with: [&a [{'x,' * 400}], {'*a,' * 400}]" for n in range(400)},
        TOO_LARGE,
    ),
    "lists in templates": (
        lambda: yard(
            f"machines: {{m: {{use: grow, with: {{x: [{'a,' * 50_000}]}}}}}}",
            machines_grow=f"params: {{x: }}\nenables: [{'$x,' * 50_000}]",
        ),
        TOO_LARGE,
    ),
    "text in templates": (
        lambda: yard(
            f"machines: {{m: {{use: grow, with: {{x: {'a' * 90_000}}}}}}}",
            machines_grow=f"params: {{x: }}\nstates: {{s: {{do: {{say: {'$x' * 40_000}}}}}}}",
        ),
        "longer than 100,000 characters",
    ),
    "many uses of a template": (
        lambda: yard(
            f"objects: {{{times(5000, 'oN: {use: big}')}}}", prefabs_big=f"groups: [{times(5000, 'gN')}]"
        ),
        TOO_LARGE,
    ),
    "a template that uses itself": (
        lambda: yard("machines: {m: {use: again}}", machines_again="use: again"),
        "nest without end: again uses again",
    ),
    "a prefab that is its own part": (
        lambda: yard("objects: {o: {use: doll}}", prefabs_doll="parts: {inner: {use: doll}}"),
        "Is a prefab a part of itself?",
    ),
    "parts of parts": (
        lambda: yard(
            "objects: {o: {use: p0}}",
            **{f"prefabs_p{n}": f"parts: {{{times(99, f'xN: {{use: p{n + 1}}}')}}}" for n in range(6)},
            prefabs_p6="shape: box",
        ),
        "over 100,000 objects",
    ),
    "a cap": (lambda: yard("objects: {o: {cap: 1000000000}}"), "at most 1000"),
    "copies": (
        lambda: yard(f"objects: {{o: {{cap: 1000, pieces: [{'{shape: box},' * 50_000}]}}}}"),
        TOO_LARGE,
    ),
    "patterns": (
        lambda: yard(f"objects: {{o: {{cap: 1000}}}}\nwaypoints: {{w: {{enables: [{'o*,' * 100_000}]}}}}"),
        TOO_LARGE,
    ),
    "a long expression": (lambda: acting(f"set: n = {'n + ' * 5000}n"), "longer than 4,000"),
    "a deep expression": (lambda: acting(f"set: n = {'-' * 3000}n"), "expression"),
    "braces": (lambda: acting(f'say: "{"{word}" * 10_000}"'), "more than 200 pairs of braces"),
    "a wide format": (lambda: acting('say: "{n:999999999999}"'), "is not a format"),
    "a power": (lambda: acting("set: n = 9 ** 9 ** 9"), "not part of the expression language"),
    "a number": (lambda: acting(f"set: n = {'9' * 3000}"), "past the limit of 1e+18"),
    "a property": (lambda: yard(f"objects: {{o: {{kind: counter, value: {10**19}}}}}"), "limit on numbers"),
    "a variable": (lambda: {"game.yaml": GAME.replace("hello", "a" * 10_001)}, "up to 10,000 characters"),
    "a duration": (lambda: acting("wait: 999999999999h"), "past the limit of 1,000,000 hours"),
    "a sequence": (
        lambda: yard(f"machines: {{m: {{use: sequence, with: {{order: [{'a,' * 9999}]}}}}}}"),
        "from 1 to 100 objects",
    ),
    "mistakes": (lambda: yard(times(200_000, "wrongN: 1", "\n")), "the rest was not checked"),
    "a mistake on an endless line": (
        lambda: yard(f"sky: {{a: b: {'c:  ' * 20_000}\nsun: '{' ' * 90_000}"),
        "yard.yaml:1:",
    ),
    "a model that claims too much": (
        lambda: {
            "t.gltf": triangle().replace('"count": 3,', '"count": 2000000000,'),
            **yard("objects: {o: {model: t.gltf}}"),
        },
        "is over the limit of 10,000,000 triangles",
    ),
}


@pytest.mark.parametrize("case", REFUSED_AT_LOAD)
def test_a_game_past_a_limit_is_refused(folder, case):
    files, message = REFUSED_AT_LOAD[case]
    result = capped("check", write_game(folder, files=files()))
    assert (result.returncode, message in result.stdout) == (2, True), result.stdout[-500:]
    assert result.stdout.startswith(str(folder))
    assert len(result.stdout) < 500_000


def on_ping(actions):
    return hall_with(f"m: {{states: {{s: {{do: {{send: ping}}, on: {{ping: {{do: [{actions}]}}}}}}}}}}")


CROWD = PLACES.replace("objects:", "objects:\n  o: {cap: 1000, on: {pong: {fire: {target: o, input: show}}}}")
FAILS_IN_PLAY = {
    "a number that grows": (on_ping("set: n = n * n + 2, send: ping"), "a number has grown past 1e+18"),
    "a text that grows": (on_ping("set: word += word, send: ping"), "a text has grown past 10,000"),
    "a loop": (on_ping("send: ping"), "never comes to rest"),
    "a loop of long lists": (on_ping("say: hi, " * 20_000 + "send: ping"), "never comes to rest"),
    "a loop that fans out": (on_ping("send: ping, " * 20_000), "never comes to rest"),
    "a crowd that echoes": (
        "triggers: {t: {on: move.end, do: [" + "spawn: o, " * 1000 + "send: pong]}}" + CROWD,
        "never comes to rest",
    ),
    "delays that multiply": (on_ping("send: {event: ping, after: 1ms}, " * 2), "delayed events are waiting"),
    "teleports": (hall_with("m: {states: {s: {on: {move.end: {do: {teleport: b}}}}}}"), "never come to rest"),
    "triggers": (
        f"triggers: {{t: {{on: move.end, do: [run_trigger: [t, t]]}}}}{PLACES}",
        "never comes to rest",
    ),
}


@pytest.mark.parametrize("case", FAILS_IN_PLAY)
def test_a_play_past_a_limit_is_stopped(folder, case):
    hall, message = FAILS_IN_PLAY[case]
    result = capped("test", write_game(folder, hall, files={"playthroughs/p.yaml": "- wait: 1h"}))
    assert (result.returncode, message in result.stdout) == (1, True), result.stdout[-500:]


def test_spawning_stops_at_the_cap(folder):
    hall = on_ping("spawn: {object: o, else: {end: won}}, send: ping").replace(
        "objects:", "objects:\n  o: {cap: 1000}"
    )
    files = {"playthroughs/p.yaml": "- expect: {ending: won, if: o_1000.exists}"}
    assert "1 passed" in capped("test", write_game(folder, hall, files=files)).stdout


def test_a_save_cannot_make_a_timer_catch_up_for_ever(folder):
    hall = PLACES.replace("objects:", "objects:\n  o: {kind: timer, every: 1ms, running: true}")
    write_game(folder, hall, files={"playthroughs/p.yaml": "- load: old"})
    save = json.loads(capture(World(load_game(folder)).start()).text()) | {"time": 10**17}
    (folder / "old.json").write_text(json.dumps(save))
    assert "1 passed" in capped("test", folder, "--saves", folder).stdout


def test_a_large_scene_on_one_line_is_read(folder):
    waypoints = {f"w{n}": {"links": [f"w{n // 2}"], "label": "#1"} for n in range(1, 20_000)} | {"w0": {}}
    write_game(folder, json.dumps({"waypoints": waypoints}), GAME.replace("hall/a", "hall/w0"))
    assert "20000 waypoints" in capped("check", folder).stdout
