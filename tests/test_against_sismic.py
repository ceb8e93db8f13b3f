"""Runs seeded random statecharts here and in sismic, an independent interpreter, and compares every step.

The charts keep to what both define: no transition leads into a region from outside it, and only states
outside a state go to its history. States of one level may be left or entered in any order.
"""

import json
import random
from itertools import groupby, pairwise

import pytest
from sismic import model
from sismic.exceptions import ConflictingTransitionsError
from sismic.interpreter import Interpreter

from fsm import Arguments, Prose, action_catalogue, run_machines

EVENTS = ["a", "b", "c"]


class Note(Arguments):
    shorthand = "text"
    text: Prose


class RandomChart:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.theirs = model.Statechart("random")
        self.specs, self.lineages = {}, {}
        self.theirs.add_state(root := model.CompoundState("root"), None)
        self.ours = {"states": self.add_states("root", [], least=2)}
        root.initial = next(iter(self.ours["states"]))
        for source in self.specs:
            for event in self.rng.sample(EVENTS, self.rng.randint(1, 3)):
                self.add_transition(source, event)

    def add_states(self, parent, around, *, least=1, regions=False):
        return dict(self.add_state(parent, around, regions) for _ in range(self.rng.randint(least, 3)))

    def add_state(self, parent, around, is_region):
        name = f"s{len(self.specs):03}"
        spec = self.specs[name] = {
            "do": {"note": f"enter {name}"},
            "exit": {"note": f"exit {name}"},
            "on": {},
        }
        self.lineages[name] = lineage = [name, *around]
        kinds = [model.BasicState] * (1 + len(around) ** 2) + [model.CompoundState, model.OrthogonalState]
        kind = model.CompoundState if is_region else self.rng.choice(kinds if len(around) < 4 else kinds[:1])
        state = kind(name, on_entry=f"log.append('enter {name}')", on_exit=f"log.append('exit {name}')")
        self.theirs.add_state(state, parent)
        if kind is model.OrthogonalState:
            spec["regions"] = self.add_states(name, lineage, least=2, regions=True)
        elif kind is model.CompoundState:
            spec["states"] = self.add_states(name, lineage)
            spec["start"] = state.initial = self.rng.choice(list(spec["states"]))
            self.theirs.add_state(model.ShallowHistoryState(f"{name} shallow", memory=state.initial), name)
            self.theirs.add_state(model.DeepHistoryState(f"{name} deep", memory=state.initial), name)
        return name, spec

    def add_transition(self, source, event):
        target = self.rng.choice([None, *(name for name in self.specs if not self.crosses(source, name))])
        text, guard = f"do {source} {event}", self.rng.choice([None, None, "n % 2 == 0", "n % 3 != 1"])
        ours = {"do": [{"note": text}, {"set": "n += 1"}], "to": target, "if": guard}
        is_from_outside = target and not {source, target} & {*self.lineages[source]} & {
            *self.lineages[target]
        }
        if is_from_outside and "states" in self.specs[target] and self.rng.random() < 0.7:
            ours["history"] = self.rng.choice(["shallow", "deep"])
            target = f"{target} {ours['history']}"
        self.specs[source]["on"][event] = {key: value for key, value in ours.items() if value}
        action = f"log.append('{text}'); n += 1"
        self.theirs.add_transition(model.Transition(source, target, event, guard, action))

    def crosses(self, source, target):
        """Sismic does not enter the regions beside a target."""
        lineage = self.lineages[target]
        regions = (inner for inner, outer in pairwise(lineage) if "regions" in self.specs[outer])
        return any(region not in self.lineages[source] for region in regions)


def phases(log):
    return [(kind, sorted(notes)) for kind, notes in groupby(log, lambda note: note.split()[0])]


def is_in_order(log, lineages):
    """No state is left before one inside it, nor entered before one around it."""
    for kind, notes in groupby(map(str.split, log), lambda words: words[0]):
        names = [words[1] for words in notes][:: -1 if kind == "exit" else 1]
        if kind != "do" and any(set(names[at + 1 :]) & set(lineages[name]) for at, name in enumerate(names)):
            return False
    return True


def compare(seed, steps=40):
    """Returns how many transitions were compared."""
    chart, log, their_log, actions = RandomChart(seed), [], [], action_catalogue()
    actions.add("note", Note)(lambda _, note: log.append(str(note.text)))
    program = {"variables": {"n": 0}, "events": dict.fromkeys(EVENTS), "machines": {"m": chart.ours}}
    board, machines = run_machines(json.dumps(program), actions=actions)
    interpreter = Interpreter(chart.theirs, initial_context={"n": 0, "log": their_log})
    interpreter.execute()
    for event in chart.rng.choices(EVENTS, k=steps):
        assert phases(log) == phases(their_log)
        assert is_in_order(log, chart.lineages)
        assert set(machines["m"].configuration.split()) == set(interpreter.configuration) - {"root"}
        log.clear()
        their_log.clear()
        try:
            interpreter.queue(event).execute()
        except ConflictingTransitionsError:
            # Sismic refuses an event that one region takes while another leaves their parent.
            interpreter._external_queue.clear()
            continue
        board.send(event)
        board.run()
    return board.store.get("var:n")


@pytest.mark.parametrize("first", range(0, 300, 100))
def test_random_charts_run_as_they_do_in_sismic(first):
    assert sum(map(compare, range(first, first + 100))) > 1000
