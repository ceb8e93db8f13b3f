"""Seeded tiny games with durations of 1 to 5 ms, so that brute force can try every millisecond."""

import json
import random

from tests.games import write_game
from tests.prover.code_games import add_code
from tests.prover.story_games import STORY_FEATURES

WAYPOINTS = ["a", "b", "c"]
STATES = ["s0", "s1", "s2"]
# 'rings' only rises, and is compared with nothing above this. 'score' decides only what is said.
HIGHEST_RINGS = 3
FIRST_CODE = 2000
FIRST_SAGA = 3000
"""The games from this seed on are several games in a row, as chapters."""
FIRST_STORY = 1000
"""The games from this seed on also have some of the features of `story_games.py`."""

_QUIT = {"end": "quit"}
_LAST_WORDS = {"do": [{"wait": "2ms"}, {"say": "Farewell."}, {"wait": "3ms"}, _QUIT]}
_EITHER_WAY = [{"if": "has('key')", "do": _QUIT}, {"do": _QUIT}]
WAYS_TO_LOSE = {
    "a countdown": {"on": {"after": {"200ms": {"do": _QUIT}}}},
    "a countdown to a cutscene": {"on": {"after": {"200ms": "over"}}, "over": _LAST_WORDS},
    "a choice": {"on": {"choices": {"Quit": {"do": _QUIT}}}},
    "a choice that is written twice": {"on": {"choices": {"Quit": _EITHER_WAY}}},
    "a countdown that is written twice": {"on": {"after": {"200ms": _EITHER_WAY}}},
    "a choice of a cutscene": {"on": {"choices": {"Quit": "over"}}, "over": _LAST_WORDS},
    "a choice of a cutscene that holds the player": {
        "on": {"choices": {"Quit": "over"}},
        "over": _LAST_WORDS | {"locks_movement": True},
    },
}
"""The states of a machine that loses the game, and has nothing else to do with it."""


class _Designer:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.tells_a_story = FIRST_STORY <= seed < FIRST_CODE
        self.has_a_code = FIRST_CODE <= seed < FIRST_SAGA
        self.pick = self.rng.choice
        self.objects = {"bell": {}, "switch": {"kind": "button"}}
        self.scene = {"objects": self.objects, "machines": {}, "triggers": {}, "rules": {}}
        self.game = {
            "start": "hall/a",
            "variables": {"n": {"start": 1, "min": 0, "max": 2}, "flag": False, "score": 0, "rings": 0},
            "items": {"key": {}},
            "events": {"ping": {}},
            "speakers": {"ada": "Ada"},
            "stims": {"heat": {}},
            "endings": {"won": {}, "lost": {"win": False}},
        }
        self.events = ["bell.clicked", "switch.pressed", "ping", "bell.used"]
        self.conditions = [
            "n > 0",
            "n == 2",
            "flag",
            "not flag",
            "has('key')",
            "not has('key')",
            "rings >= 2",
        ]
        self.inputs, self.story_actions = [], []
        self.links = {"a": ["b"], "b": [self.pick(["c", "c", "c", {"to": "c", "one_way": True}])], "c": []}

    def chance(self, probability):
        return self.rng.random() < probability

    def delay(self):
        return f"{self.rng.randint(1, 5)}ms"

    def condition(self):
        return self.pick([*self.conditions, f"at('{self.pick(WAYPOINTS)}')", "visited('c')"])

    def action(self, depth=0):
        pick = self.pick
        common = [{"set": pick(["n += 1", "n -= 1", "flag = true", "flag = not flag", "rings += 1"])}] * 4
        common += [{"give": "key"}, {"give": "key"}, {"take": "key"}, {"say": "Score {score}"}]
        common += [{"set": pick(["score += 10", "score -= 1"])}]
        common += [{"fire": self.firing()} for _ in self.inputs[:2]]
        common += self.story_actions
        rare = [
            {"teleport": pick(WAYPOINTS)},
            {"send": {"event": "ping", "after": self.delay()}},
            {"end": "lost"},
        ]
        rare += [
            {pick(["link", "unlink"]): {"from": "a", "to": pick(["b", "c"])}},
            {pick(["show", "hide"]): "bell"},
        ]
        rare += [{"if": {"condition": "score > 15", "do": {"say": "Well done."}}}]
        rare += [{"chapter": pick(list(self.game["chapters"]))}] * 2 if "chapters" in self.game else []
        rare += [{"set": "n = 2 // n"}, {"send": "ping"}] * self.chance(0.2)
        if not depth:
            rare += [{"random": [[self.action(1)], {"weight": 9, "do": self.action(1)}]}] * 3
            rare += [{"if": {"condition": self.condition(), "do": [self.action(1)]}}]
        return pick(rare if self.chance(0.3) else common)

    def actions(self, most):
        return [self.action() for _ in range(self.rng.randint(0, most))]

    def firing(self):
        target, input = self.pick(self.inputs)
        return {"target": target, "input": input} | ({"after": self.delay()} if self.chance(0.4) else {})

    def transition(self):
        parts = {"do": self.actions(2), "to": self.pick(STATES)}
        return parts | ({"if": self.condition()} if self.chance(0.25) else {})

    def state(self, number):
        state = {"on": {self.pick([*self.events, "move.end", "bell.clicked"]): self.transition()}}
        if self.chance(0.45):
            state["after"] = {self.delay(): self.transition()}
        if self.chance(0.3):
            state |= {
                "do": [*self.actions(1), {"wait": self.delay()}, *self.actions(1)],
                "then": self.pick(STATES),
            }
        if self.chance(0.2) and number < 2:
            state["when"] = {self.condition(): self.pick(STATES[number + 1 :])}
        if self.chance(0.2):
            state["choices"] = {self.pick(["Yes", "No"]): self.transition()}
        return state | {"locks_movement": self.chance(0.08), "exit": self.actions(1) * self.chance(0.2)}

    # Features. Each game gets a few.

    def add_timed_door(self):
        self.links["b"] = []
        door = {"kind": "door", "takes": self.pick(["0ms", self.delay()]), "joins": ["b", "c"]}
        closing = {"on": self.pick(["opened", "fully_opened"]), "target": "self", "input": "close"}
        self.objects["door"] = door | {"outputs": closing | {"after": self.delay()}}
        opening = {"on": "pressed", "target": "door", "input": "open"}
        self.objects["switch"]["outputs"] = [opening | ({"times": 2} if self.chance(0.2) else {})]
        self.inputs += [("door", name) for name in ("open", "close", "toggle", "cancel_pending")]
        self.events += ["door.fully_opened", "door.closed"]
        self.conditions += ["door.is_open"]

    def add_counter(self):
        self.objects["tally"] = {"kind": "counter", "min": 0, "max": 2}
        self.objects["bell"]["outputs"] = {
            "on": "clicked",
            "target": "tally",
            "input": "add",
            "after": self.delay(),
        }
        self.objects["bell"]["outputs"] |= {"times": self.rng.randint(1, 3)} if self.chance(0.5) else {}
        self.inputs += [("tally", "subtract"), ("tally", "add")]
        self.events += ["tally.hit_max", "tally.changed"]
        self.conditions += ["tally.value == 2", "tally.value == 1"]

    def add_ticker(self):
        self.objects["lamp"] = {"kind": "light"}
        ticks = {"on": "ticked", "target": "lamp", "input": "toggle"}
        self.objects["ticker"] = {
            "kind": "timer",
            "every": self.delay(),
            "running": self.chance(0.6),
            "outputs": ticks,
        }
        self.inputs += [("ticker", "start"), ("ticker", "stop")]
        self.events += ["lamp.turned_on"]
        self.conditions += ["lamp.lit", "not lamp.lit"]

    def add_fire(self):
        emits = {"stim": "heat", "radius": 2, "every": self.delay()}
        self.objects["fire"] = {"kind": "effect", "lasts": self.delay(), "emits": emits}
        self.objects["wax"] = {"at": [1, 0, 0], "responds": {"heat": [self.action()]}}
        self.objects["bell"]["on"] = {"self.clicked": {"fire": {"target": "fire", "input": "start"}}}
        self.inputs += [("fire", "stop"), ("wax", "destroy")]
        self.events += ["fire.expired"]

    def add_pool(self):
        self.game["pools"] = {"coins": 1}
        self.objects |= {name: {"pool": "coins"} for name in ("heads", "tails")}
        self.conditions += ["heads.exists or flag"]

    def add_chapters(self):
        del self.game["start"]
        self.game["chapters"] = {
            "one": "hall/a",
            "two": {"start": "hall/b", "reset": self.pick(["items", "links"])},
        }

    def add_trigger(self):
        trigger = {"on": self.pick(self.events), "do": [self.action(), {"wait": self.delay()}, self.action()]}
        extra = self.pick([{"once": True}, {"count": 2}, {"cooldown": self.delay()}, {"cooldown": "5ms"}, {}])
        self.scene["triggers"]["echo"] = trigger | extra

    def add_rules(self):
        event = self.pick(self.events)
        self.scene["rules"] = {
            name: {"on": event, "if": self.condition(), "do": self.action()} for name in "xy"
        }

    def add_scenery(self):
        murmur = {"do": [{"random": [[{"say": "Drip."}], [{"set": "score += 1"}]]}], "after": {"2ms": "s"}}
        self.scene["machines"]["drip"] = {"states": {"s": murmur}}

    def add_way_to_lose(self):
        """One that shares the game's conditions, events and time scale."""
        ending = {"do": [*self.actions(1), {"wait": self.delay()}, {"end": "lost"}]}
        way_in = {"if": self.condition(), "to": "over"} if self.chance(0.5) else {"to": "over"}
        way_in |= {"do": self.pick([{"take": "key"}, {"set": "flag = false"}, {"hide": "bell"}, []])}
        start = self.pick(
            [
                {"after": {f"{self.rng.randint(3, 9)}ms": way_in}},
                {"choices": {"Give up": way_in}},
                {"on": {self.pick(self.events): way_in}},
            ]
        )
        over = self.pick(
            [ending, ending, {"do": {"end": "lost"}}, {"choices": {"Accept": {"do": {"end": "lost"}}}}]
        )
        name = f"doom_{len(self.scene['machines'])}"
        self.scene["machines"][name] = {
            "states": {"well": start, "over": over | {"locks_movement": self.chance(0.4)}}
        }

    def design(self):
        things = [
            self.add_timed_door,
            self.add_counter,
            self.add_ticker,
            self.add_fire,
            self.add_pool,
            self.add_chapters,
        ]
        story = (
            self.rng.sample(STORY_FEATURES, self.pick([1, 1, 2]))
            if self.tells_a_story
            else [add_code] * self.has_a_code
        )
        for feature in self.rng.sample(things, self.rng.randint(0, 2 - len(story) // 2)):
            feature()
        for feature in dict.fromkeys(story):
            feature(self)
        for feature in (self.add_trigger, self.add_rules, self.add_scenery):
            if self.chance(0.2):
                feature()
        waypoints = {name: {"links": self.links[name], "machines": {}} for name in WAYPOINTS}
        for name in ("bell", "switch"):
            for waypoint in self.rng.sample(WAYPOINTS, self.pick([1, 2, 3])):
                waypoints[waypoint].setdefault("enables", []).append(name)
        for name in ["m", "k"][: 1 if story else self.pick([1, 1, 2])]:
            machine = {"states": {state: self.state(number) for number, state in enumerate(STATES)}}
            machine |= {"chapter": "one"} if "chapters" in self.game and self.chance(0.5) else {}
            machine |= {"starts": "on_arrival"} if self.chance(0.2) else {}
            waypoints[self.pick(WAYPOINTS)]["machines"][name] = machine
            self.conditions += [f"state('{name}') == '{self.pick(STATES)}'", f"state('{name}') != 's2'"]
        way_out = {"Leave": {"if": self.pick(["true", *self.conditions[2:]]), "do": {"end": "won"}}}
        waypoints[self.pick(["a", "c", "c"])]["machines"]["exit"] = {"states": {"open": {"choices": way_out}}}
        for _ in range(self.pick([0, 0, 1, 1, 2])):
            self.add_way_to_lose()
        return self.game, self.scene | {"waypoints": waypoints}


class _ChapterDesigner(_Designer):
    def __init__(self, seed, earlier):
        """It may test and listen to what the `earlier` scenes have left behind."""
        super().__init__(seed)
        self.conditions += ["true", "true", "true", "word == 'ab'", "word != 'b'"]
        self.story_actions += [
            self.pick([{"set": "word = 'a'"}, {"set": "word = 'b'"}, {"set": "word = ''"}]),
            {"if": {"condition": "word in ['a', 'b']", "do": {"set": f"word += '{self.pick('abc')}'"}}},
        ]
        for name, scene in earlier.items():
            if self.chance(0.3):
                self.conditions += [f"state('{name}/m') == '{self.pick(STATES)}'", f"visited('{name}/c')"]
            if "door" in scene["objects"] and self.chance(0.4):
                self.events += [f"{name}/door.fully_closed"] * 2

    def add_pool(self):
        self.add_timed_door()

    add_chapters = add_fire = add_pool

    def add_ticker(self):
        """Few timers, since the prover gives clocks to only a few in a whole game."""

    def state(self, number):
        state = super().state(number)
        return (
            state
            if self.chance(0.2)
            else {key: it for key, it in state.items() if key not in ("after", "do", "then")}
        )

    def add_way_to_lose(self):
        if self.chance(0.4):
            super().add_way_to_lose()


def _design_a_saga(seed):
    """Winning each game starts the next. Some also lead back, or past the next."""
    rng, scenes = random.Random(seed), {}
    names = ["hall", "yard", "loft", "crypt"][: rng.randint(2, 4)]
    for at, name in enumerate(names):
        game, scene = _ChapterDesigner(seed * 10 + at, scenes).design()
        exit = next(it["machines"]["exit"] for it in scene["waypoints"].values() if "exit" in it["machines"])
        choices = exit["states"]["open"]["choices"]
        if rng.random() < 0.6:
            choices["Leave"]["if"] = "true"
        if name != names[-1]:
            choices["Leave"]["do"] = {"chapter": names[at + 1]}
        if rng.random() < 0.2:
            choices["Wander"] = {"do": {"chapter": rng.choice(names)}}
        scenes[name] = scene
    del game["start"]
    game["variables"]["word"] = ""
    resets = ["items", "variables", "links"]
    game["chapters"] = {
        name: {"start": f"{name}/a", "reset": rng.sample(resets, rng.randint(0, 2))} for name in names
    }
    return game, scenes


def write_timed_game(folder, seed, way_to_lose=None):
    """Every tenth game is a tour, with no endings."""
    if seed >= FIRST_SAGA:
        game, scenes = _design_a_saga(seed)
    else:
        game, scene = _Designer(seed).design()
        scenes = {"hall": scene}
    if way_to_lose:
        game["endings"]["quit"] = {"win": False}
        game["machines"] = {"quitting": {"states": WAYS_TO_LOSE[way_to_lose]}}
    texts = {f"scenes/{name}.yaml": json.dumps(scene, indent=1) for name, scene in scenes.items()}
    if seed % 10 == 9:
        del game["endings"]
        texts = {file: text.replace('"end":', '"say":') for file, text in texts.items()}
    return write_game(folder, texts.pop("scenes/hall.yaml"), json.dumps(game, indent=1), texts)
