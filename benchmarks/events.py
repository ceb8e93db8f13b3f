"""Events a second through 10,000 four-state machines, each with a guard and an action on every transition."""

import json
import time

from fsm import run_machines

MACHINES, ROUNDS = 10_000, 8
STATES = ["a", "b", "c", "d"]
NEXT = dict(zip(STATES, [*STATES[1:], STATES[0]], strict=True))


def rate(one_round, counted):
    """The first round is not timed: some libraries finish building in it."""
    one_round()
    best = min(_seconds(one_round) for _ in range(ROUNDS - 1))
    assert counted() == MACHINES * ROUNDS
    return MACHINES / best


def _seconds(work):
    began = time.process_time()
    work()
    return time.process_time() - began


def ours():
    """Each machine has an event of its own, sent through the blackboard and run to rest by itself."""
    lines = ["variables: {n: 0}", "events:", *(f"  e{n}:" for n in range(MACHINES)), "machines:"]
    for n in range(MACHINES):
        states = (
            f"{s}: {{on: {{e{n}: {{if: n >= 0, do: {{set: n += 1}}, to: {NEXT[s]}}}}}}}" for s in STATES
        )
        lines.append(f"  m{n}: {{states: {{{', '.join(states)}}}}}")
    board, _ = run_machines("\n".join(lines))
    names = [f"e{n}" for n in range(MACHINES)]

    def one_round():
        for name in names:
            board.send(name)
            board.run()

    return rate(one_round, lambda: board.store.get("var:n"))


class _Tally:
    n = 0

    def allows(self, *_):
        return self.n >= 0

    def count(self, *_):
        self.n += 1


def sismic():
    from sismic.interpreter import Interpreter
    from sismic.model import BasicState, CompoundState, Statechart, Transition

    chart = Statechart("ring")
    chart.add_state(CompoundState("root", initial="a"), None)
    for state in STATES:
        chart.add_state(BasicState(state), "root")
    for state in STATES:
        chart.add_transition(Transition(state, NEXT[state], event="step", guard="n >= 0", action="n += 1"))
    machines = [Interpreter(chart, initial_context={"n": 0}) for _ in range(MACHINES)]
    for machine in machines:
        machine.execute_once()

    def one_round():
        for machine in machines:
            machine.queue("step").execute_once()

    return rate(one_round, lambda: sum(machine.context["n"] for machine in machines))


# The same ring inside a state inside a state, and the same ring in each of two regions.


def _ring(prefix, event):
    step = {"if": "n >= 0", "do": {"set": "n += 1"}}
    return {prefix + state: {"on": {event: step | {"to": prefix + NEXT[state]}}} for state in STATES}


def ours_hierarchical(shape):
    def top(event):
        if shape == "nested":
            return {"states": {"middle": {"states": _ring("x", event)}}}
        return {"regions": {region: {"states": _ring(region, event)} for region in "xy"}}

    names = [f"e{n}" for n in range(MACHINES)]
    machines = {f"m{name}": {"states": {"top": top(name)}} for name in names}
    program = {"variables": {"n": 0}, "events": dict.fromkeys(names), "machines": machines}
    board, _ = run_machines(json.dumps(program))

    def one_round():
        for name in names:
            board.send(name)
            board.run()

    return rate(one_round, lambda: board.store.get("var:n") // (1 if shape == "nested" else 2))


def bare_hierarchical(shape):
    """One shared HierarchicalMachine and plain models, with each transition declared at the top."""
    from transitions.extensions import HierarchicalMachine

    rings = ["middle"] if shape == "nested" else ["x", "y"]
    inside = [{"name": name, "children": STATES, "initial": "a"} for name in rings]
    top = {"name": "top", "children": inside, "initial": "middle" if shape == "nested" else rings}
    tally, machine = _Tally(), HierarchicalMachine(None, [top], "top", auto_transitions=False)
    for ring in rings:
        for state in STATES:
            source, target = f"top_{ring}_{state}", f"top_{ring}_{NEXT[state]}"
            machine.add_transition("step", source, target, conditions=tally.allows, before=tally.count)

    class Model:
        state = "top_middle_a" if shape == "nested" else ["top_x_a", "top_y_a"]

    models = [Model() for _ in range(MACHINES)]

    def one_round():
        for model in models:
            machine.trigger_event(model, "step")

    return rate(one_round, lambda: tally.n // len(rings))
