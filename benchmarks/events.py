"""Events a second through 10,000 four-state machines, each with a guard and an action on every transition."""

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


def bare_transitions():
    """One shared Machine and plain models, which is its fastest form."""
    import transitions

    class Model:
        state = "a"

    tally, machine = (
        _Tally(),
        transitions.Machine(model=None, states=STATES, initial="a", auto_transitions=False),
    )
    for state in STATES:
        machine.add_transition("step", state, NEXT[state], conditions=tally.allows, before=tally.count)
    models, trigger = [Model() for _ in range(MACHINES)], machine.events["step"].trigger

    def one_round():
        for model in models:
            trigger(model)

    return rate(one_round, lambda: tally.n)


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


def python_statemachine():
    from statemachine import State, StateMachine

    tally = _Tally()

    class Ring(StateMachine):
        a, b, c, d = State(initial=True), State(), State(), State()
        step = (
            a.to(b, cond="allows") | b.to(c, cond="allows") | c.to(d, cond="allows") | d.to(a, cond="allows")
        )

        def allows(self):
            return tally.n >= 0

        def on_step(self):
            tally.n += 1

    machines = [Ring() for _ in range(MACHINES)]

    def one_round():
        for machine in machines:
            machine.send("step")

    return rate(one_round, lambda: tally.n)
