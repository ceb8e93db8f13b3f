"""Makes random edits to a game. Each is checked against PyYAML's own reading of the files.

python -m tests.studio.random_edits DEMO SEED EDITS
"""

import copy
import random
import re
import shutil
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from tests.games import ROOT
from tests.studio.desk import Desk
from waypoints import LoadError, load_game, load_playthroughs, run_playthrough
from waypoints.tools.playthroughs.running import PlaythroughFailed
from waypoints.tools.studio.edits.machines import Cause
from waypoints.tools.studio.yaml_text.data import CannotEdit

TEXTS = ["Hello", "Yes, or no?", "a: b # c", 'It\'s "so"', "*é 😀", "Two\nlines", "null", "007", "[x]", "- y"]


def data_of(contents):
    return {
        file: yaml.load(text, yaml.CBaseLoader) for file, text in contents.items() if file.endswith(".yaml")
    }


def comments_of(contents):
    return Counter(
        line.strip()
        for file, text in contents.items()
        if file.endswith(".yaml")
        for line in text.decode().splitlines()
        if line.strip().startswith("#")
    )


def differences(one, other, path=()):
    if isinstance(one, dict) and isinstance(other, dict):
        shared = [key for key in one if key in other]
        assert shared == [key for key in other if key in one], f"The order has changed at {path}"
        for key in one | other:
            yield from differences(one.get(key), other.get(key), (*path, key))
    elif one != other:
        yield path


def parts_of(form):
    yield form
    for part in form.values() if isinstance(form, dict) else form if isinstance(form, list) else ():
        yield from parts_of(part)


def filled(form):
    if isinstance(form, dict):
        return {key: found for key, part in form.items() if (found := filled(part)) or key == "value"}
    return [filled(part) for part in form] if isinstance(form, list) else form


class RandomEditor:
    """Each edit returns the things inside which it may change anything."""

    def __init__(self, desk, seed):
        self.desk, self.random, self.made = desk, random.Random(seed), Counter()

    def pick(self, *kinds):
        things = [it for it in self.desk.studio.workspace.things() if not kinds or it.kind in kinds]
        if not things:
            raise CannotEdit("There is none.")
        return self.random.choice(things)

    def name(self):
        return f"new_{self.random.randrange(10**6)}"

    def point(self):
        return tuple(round(self.random.uniform(-5, 5), 2) for _ in range(3))

    def fill_in(self):
        thing = self.pick()
        after = copy.deepcopy(before := self.desk.form(thing)["data"])
        actions = [it for it in parts_of(after) if isinstance(it, dict) and "$verb" in it]
        lists = [it for it in parts_of(after) if isinstance(it, list) and it and it[0] in actions]
        if lists:
            steps, way = self.random.choice(lists), self.random.randrange(4)
            at = self.random.randrange(len(steps))
            if way == 0:
                steps.insert(at, {"$verb": "say", "text": self.random.choice(TEXTS)})
            elif way == 1:
                self.random.shuffle(steps)
            elif way == 2 and len(steps) > 1:
                del steps[at]
            elif steps[at]["$verb"] != "if":
                steps[at]["if"] = "1 < 2"
        elif thing.kind in ("object", "waypoint", "item"):
            after["label"] = self.random.choice(TEXTS)
        assert filled(self.desk.save(thing, before, after)) == filled(after)
        return [thing]

    def place(self):
        edit = self.random.choice([self.desk.move, self.desk.turn, self.desk.scale])
        edit(thing := self.pick("object", "waypoint"), self.point())
        return [thing]

    def link(self):
        one, other = self.pick("waypoint"), self.pick("waypoint")
        self.desk.link(one.name, other.name)
        assert other.name in self.desk.game.written_links[one.name]
        return [one]

    def add(self):
        parent = self.pick("game", "scene", "waypoint", "machine")
        thing = parent.child(self.random.choice(parent.sections), self.name())
        self.desk.add(thing, "shape box" * (thing.kind == "object"), self.point())
        assert thing.name in self.desk.game.names.all(thing.kind_of_name)
        return [thing]

    def drag(self):
        state = self.pick("state")
        others = [
            it
            for it in self.desk.studio.workspace.things()
            if it.kind == "state" and it.machine == state.machine
        ]
        other, way = self.random.choice(others), self.random.randrange(4)
        arrows = [it for it in self.desk.diagram(state.machine.name)["arrows"] if it["source"] == state.name]
        if way == 0:
            self.desk.nest(state, other)
        elif way == 1 or not arrows:
            self.desk.add_transition(state, Cause("after", f"{self.random.randrange(1, 999)}s"), other.name)
        else:
            arrow = self.random.choice(arrows)
            edit = self.desk.remove_transition if way == 2 else self.desk.reconnect
            edit(state, Cause(**arrow["cause"]), arrow["branch"], *[other, state.name][: 2 * (way == 3)])
        return [state.machine]

    def remove(self):
        thing = self.pick("object", "state", "machine", "trigger", "waypoint")
        self.desk.remove(thing)
        assert thing.name not in self.desk.game.names.all(thing.kind_of_name)
        return [thing] if thing.kind in ("machine", "trigger") else None

    def rename(self):
        thing, before, passing = self.pick(), self.desk.contents(), self.passing()
        renamed = self.desk.rename(thing, name := self.name())
        old, after = thing.path[-1] if thing.path else thing.scene, self.desk.contents()
        for file, text in before.items():
            if file.endswith(".yaml"):
                now = after[renamed.file if file == thing.file else file].decode().replace(name, old)
                assert re.sub(r"(?s)renamed:.*|, item: \w+", "", now) == re.sub(
                    r"(?s)renamed:.*|, item: \w+", "", text.decode()
                )
        assert self.passing() >= passing

    def passing(self):
        names = set()
        with suppress(LoadError):
            for playthrough in load_playthroughs(game := load_game(self.desk.folder)):
                with suppress(PlaythroughFailed):
                    run_playthrough(game, playthrough)
                    names.add(playthrough.path.name)
        return names

    def step(self, edit):
        before = self.desk.contents()
        try:
            things = edit()
        except CannotEdit as refusal:
            assert self.desk.contents() == before
            self.made["refused", edit.__name__, str(refusal)[:40]] += 1
            return
        self.made[edit.__name__] += 1
        after = self.desk.contents()
        assert self.desk.studio.workspace.errors == []
        if edit != self.remove:
            assert comments_of(before) <= comments_of(after)
        allowed = [(thing.file, *thing.path) for thing in things or ()]
        for path in differences(data_of(before), data_of(after)) if things else ():
            assert any(path[: len(own)] == own[: len(path)] for own in allowed), path

    def run(self, count):
        edits = [self.fill_in] * 3 + [
            self.place,
            self.link,
            self.add,
            self.drag,
            self.drag,
            self.remove,
            self.rename,
        ]
        for _ in range(count):
            self.step(self.random.choice(edits))
        while self.desk.project()["undo"]:
            self.desk.undo()
        assert self.desk.contents() == self.desk.at_first
        return self.made


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        folder = shutil.copytree(ROOT / "scenes" / sys.argv[1], Path(scratch, "game"))
        print(RandomEditor(Desk(folder, Path(scratch, "site")), int(sys.argv[2])).run(int(sys.argv[3])))
