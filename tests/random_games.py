"""Seeded random games, full of teleports, timers, chapters and errors, and random inputs for them."""

import json
import random
import sys
from pathlib import Path

from tests.games import write_game
from waypoints import Refused, RunError, World, load_game

WAYPOINTS = ["hall/a", "hall/b", "hall/c", "yard/d", "yard/e"]
OBJECTS = ["hall/bell", "hall/lever", "yard/pump"]
STATES = ["s0", "s1", "s2"]
CHOICES = ["Yes", "No"]
EVENTS = ["ping", "pong", "things.clicked", "hall/bell.used", *(f"{name}.clicked" for name in OBJECTS)]
EVENTS += [
    f"{side}.{stage}" for side in ("leave", "arrive", "move") for stage in ("begin", "continue", "end")
]


def write_random_game(folder, seed):
    rng = random.Random(seed)
    pick = rng.choice

    def some(make, most):
        return [make() for _ in range(rng.randint(0, most))]

    def condition():
        return pick(
            ["n > 1", "n == 0", "has('key')", f"at('{pick(WAYPOINTS)}')", f"visited('{pick(WAYPOINTS)}')"]
        )

    def action():
        link = {"from": pick(WAYPOINTS), "to": pick(WAYPOINTS), "one_way": pick([True, False])}
        delayed = {"send": {"event": pick(["ping", "pong"]), "after": "20ms"}}
        common = [{"set": "n += 1"}, {"set": "n -= 1"}, {"say": "n is {n}"}, {"link": link}, {"unlink": link}]
        common += [{verb: "key"} for verb in ("give", "take")] + [
            {verb: pick(OBJECTS)} for verb in ("show", "hide")
        ]
        common += [
            {"if": {"condition": "fuse > 0", "do": [{"set": "fuse -= 1"}, delayed]}},
            {"random": [[{"give": "key"}], [{"set": "n = 0"}]]},
        ]
        rare = [
            {"teleport": pick(WAYPOINTS)},
            {"teleport": pick(WAYPOINTS)},
            {"set": "n = 3 // n"},
            {"send": "ping"},
        ]
        rare += [{"chapter": pick(["one", "two"])}, {pick(["load", "unload"]): "yard"}, {"visual": "ring"}]
        rare += [{"spawn": {"object": "hall/ball", "at": pick(OBJECTS)}}, {"destroy": "hall/ball"}] * 2
        common += [{"fire": {"target": "hall/gate", "input": "toggle", "after": pick(["0s", "20ms"])}}]
        common += [{"fire": {"target": "hall/fire", "input": pick(["start", "stop"])}}]
        return pick(rare if rng.random() < 0.25 else common)

    def transition():
        parts = {"if": condition(), "do": some(action, 2), "to": pick(STATES)}
        return {key: value for key, value in parts.items() if rng.random() < 0.7}

    def state(number):
        return {
            "enables": some(lambda: pick(OBJECTS), 2),
            "do": [*some(action, 1), *some(lambda: {"wait": "30ms"}, 1), *some(action, 1)],
            "exit": some(action, 1),
            "on": {pick(EVENTS): transition() for _ in range(3)},
            "after": dict(some(lambda: (f"{pick([10, 50])}ms", transition()), 1)),
            "when": dict(some(lambda: (condition(), pick(STATES[number + 1 :])), number < 2)),
            "choices": dict(some(lambda: (pick(CHOICES), transition()), 1)),
            "locks_movement": rng.random() < 0.1,
        }

    scenes = {
        "hall": {"objects": {}, "waypoints": {}},
        "yard": {"objects": {}, "waypoints": {}, "with": "hall"},
    }
    for scene, name in (full.split("/") for full in OBJECTS):
        scenes[scene]["objects"][name] = {"groups": "things", "visible_if": pick(["true", condition()])}
    scenes["hall"]["objects"] |= {
        "gate": {"kind": "mover", "takes": "30ms", "at": [5, 0, 0], "to": [0, 0, 0], "emits": "heat"},
        "fire": {"kind": "effect", "lasts": "50ms", "emits": {"stim": "heat", "radius": 2, "every": "20ms"}},
        "ball": {"cap": 2, "responds": {"heat": [action()]}, "chapter": "one"},
        "zone": {"kind": "region", "waypoints": rng.sample(WAYPOINTS, 2)},
    }
    scenes["hall"]["triggers"] = {
        "t": {"on": ["zone.entered", "gate.opened"], "count": 2, "do": [{"wait": "10ms"}, action()]}
    }
    scenes["hall"]["rules"] = {name: {"on": "zone.left", "if": condition(), "do": action()} for name in "xy"}
    for scene, name in (full.split("/") for full in WAYPOINTS):
        machine = {"states": {found: state(number) for number, found in enumerate(STATES)}}
        machine |= pick([{}, {}, {"starts": "on_arrival"}, {"chapter": pick(["one", "two"])}])
        scenes[scene]["waypoints"][name] = {
            "links": rng.sample(WAYPOINTS, 2),
            "machines": {f"m_{name}": machine},
        }
    game = {
        "chapters": {"one": "hall/a", "two": {"start": "yard/d", "reset": ["items", "links"]}},
        "variables": {"n": {"start": 1, "min": 0, "max": 3}, "fuse": 12},
        "items": {"key": {}},
        "stims": {"heat": {}},
        "events": {"ping": {}, "pong": {}},
    }
    return write_game(
        folder, game=json.dumps(game), **{name: json.dumps(scene) for name, scene in scenes.items()}
    )


def random_inputs(seed, count=60):
    """Possible or not: (the name of a method of World, its arguments)."""
    rng = random.Random(seed)
    inputs = [("go", name) for name in WAYPOINTS * 2] + [("click", name) for name in OBJECTS]
    inputs += [
        ("use", "key", "hall/bell"),
        *(("choose", text) for text in CHOICES),
        *(("advance", ms) for ms in (10, 25, 70)),
    ]
    return [("start",), *rng.choices(inputs, k=count)]


def attempt(world, method, *arguments):
    """The class of the exception, or None."""
    try:
        getattr(world, method)(*arguments)
    except (Refused, RunError) as error:
        return type(error)
    return None


if __name__ == "__main__":
    for seed in range(12):
        world = World(load_game(write_random_game(Path(sys.argv[1]), seed)), seed=seed)
        world.trace.watch(print)
        for step in random_inputs(seed):
            attempt(world, *step)
            print(world.shown, world.interactables, world.choices, world.items, world.loaded)
