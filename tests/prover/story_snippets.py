"""Pieces of gaze, walking, `fully_open` and event targets, for the random games of `timed_games.py`.

Each function takes a `random.Random`. Its snippet fits a scene with the waypoints a, b and c, all at the
origin, the objects `bell` and `switch`, the variables `flag` and `n`, the item `key` and the stim `heat`.
Durations are 1 to 5 ms.
"""

from dataclasses import dataclass, field


@dataclass
class Snippet:
    objects: dict = field(default_factory=dict)
    triggers: dict = field(default_factory=dict)
    machines: dict = field(default_factory=dict)
    """These three go into the scene. The rest are for the game's other rules to draw from."""
    events: list = field(default_factory=list)
    conditions: list = field(default_factory=list)
    inputs: list = field(default_factory=list)
    """Pairs of an object and one of its inputs."""
    actions: list = field(default_factory=list)
    """None of them waits."""


def _delay(rng):
    return f"{rng.randint(1, 5)}ms"


def _answer(rng):
    return rng.choice([{"set": "flag = not flag"}, {"give": "key"}, {"take": "key"}, {"set": "n += 1"}])


def gaze(rng):
    """A portrait, perhaps behind a shutter, and perhaps a second thing to look at."""
    heard = rng.choice(["self.looked_at", "self.looked_away"])
    answer = rng.choice([_answer(rng), _answer(rng), {"hide": "self"}])
    snippet = Snippet(
        objects={"portrait": {"shape": "box", "at": [0, 6, 1.6], "on": {heard: answer}}},
        events=["portrait.looked_at", "portrait.looked_away"],
        conditions=["looking_at('portrait')", "not looking_at('portrait')"],
        inputs=[("portrait", "show"), ("portrait", "hide")],
    )
    if rng.random() < 0.5:
        shutter = {"shape": "box", "at": [0, 4, 1.6], "size": [3, 0.1, 3], "is_open": rng.random() < 0.3}
        shutter |= rng.choice([{"kind": "door"}, {"kind": "mover", "by": [0, 0, 5]}])
        snippet.objects["shutter"] = shutter | {"takes": _delay(rng), "listens": {"switch.pressed": "toggle"}}
    if rng.random() < 0.3:
        snippet.conditions.append("looking_at('bell')")
        snippet.events.append("bell.looked_away")
    return snippet


def walking(rng):
    """At 1,000 metres a second, each metre takes a millisecond."""

    def walk(**more):
        route = [[x, 1, 0] for x in rng.sample([0, 2, 4], rng.randint(1, 2))]
        return {"walk": {"who": "voss", "route": route, **more}}

    snippet = Snippet(
        objects={"voss": {"kind": "character", "at": [0, 1, 0], "pace": 1000}},
        events=["voss.arrived", "voss.stopped"],
        conditions=["voss.is_walking", "near('voss', 2)", "not near('voss', 2)", "behind('player', 'voss')"],
        inputs=[("voss", "stop")],
        actions=[walk(), {"place": {"object": "voss", "at": [2, 1, 0]}}, {"face": "voss"}],
    )
    waiting = [walk(wait=True), _answer(rng)]
    if (way := rng.random()) < 0.4:
        states = {"home": {"on": {"bell.clicked": "out"}}, "out": {"do": waiting, "then": "home"}}
        snippet.machines["errand"] = {"states": states}
    elif way < 0.7:
        snippet.triggers["errand"] = {"on": "switch.pressed", "once": True, "do": waiting}
    else:
        snippet.triggers["errand"] = {"on": "switch.pressed", "do": walk()}
    if rng.random() < 0.3:
        snippet.objects["voss"]["responds"] = {"heat": _answer(rng)}
        snippet.objects["stove"] = {"at": [4, 1, 0], "emits": {"stim": "heat", "radius": 1}}
    if rng.random() < 0.3:
        snippet.objects["screen"] = {"shape": "box", "at": [3, 1, 1], "size": [0.1, 9, 9]}
        snippet.conditions.append("looking_at('voss')")
    return snippet


def fully_open(rng):
    hatch = {"kind": rng.choice(["door", "mover"]), "takes": _delay(rng), "is_open": rng.random() < 0.3}
    return Snippet(
        objects={"hatch": hatch | {"listens": {"bell.clicked": rng.choice(["toggle", "open"])}}},
        conditions=["hatch.fully_open", "hatch.fully_closed", "not (hatch.fully_open or hatch.fully_closed)"],
        inputs=[("hatch", "close"), ("hatch", "open")],
    )


def event_targets(rng):
    """Two lamps work one flap, which answers whichever did."""
    work = {"on": "turned_on", "target": "flap", "input": "toggle"}
    lamp = {"kind": "light", "lit": False, "groups": "lamps", "outputs": work}
    answer = {"on": rng.choice(["opened", "fully_opened"]), "target": "event.cause", "input": "turn_off"}
    snippet = Snippet(
        objects={
            "red": lamp | {"listens": {"bell.clicked": "turn_on"}},
            "green": lamp | {"listens": {"switch.pressed": "turn_on"}},
            "flap": {"kind": "door", "takes": _delay(rng), "outputs": answer},
        },
        conditions=["red.lit", "green.lit and not red.lit"],
        inputs=[("flap", "close"), ("red", "turn_off")],
    )
    if rng.random() < 0.5:
        heard, target = rng.choice([("lamps.turned_on", "event.object"), ("flap.closed", "event.cause")])
        firing = {"fire": {"target": target, "input": "turn_off"}}
        snippet.triggers["dimmer"] = {"on": heard, "cooldown": "5ms", "do": [{"wait": _delay(rng)}, firing]}
    return snippet


SNIPPETS = (gaze, walking, fully_open, event_targets)
