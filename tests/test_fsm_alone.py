import pytest
import transitions

from fsm import Arguments, Catalogue, LoadError, Wording, run_machines
from tests.games import python

TURNSTILE = """
variables: {coins: 0}
events: {coin: , push: }
machines:
  gate:
    states:
      locked:
        on: {coin: {do: [set: coins += 1], to: open}}
      open:
        on: {push: locked}
        after: {5s: locked}
"""


def test_a_yaml_machine_runs_without_importing_waypoints():
    program = f"""
import sys, fsm
board, machines = fsm.run_machines({TURNSTILE!r})
board.run(lambda: board.send("coin"))
print(machines["gate"].state)
board.advance(5000)
print(machines["gate"].state, board.store.get("var:coins"), "waypoints" in sys.modules)
"""
    assert python("-c", program).stdout.split() == ["open", "locked", "1", "False"]


def test_transitions_really_executes_the_change(monkeypatch):
    changes, original = [], transitions.Transition._change_state

    def spy(transition, data):
        changes.append((transition.source, transition.dest))
        original(transition, data)

    monkeypatch.setattr(transitions.Transition, "_change_state", spy)
    board, _ = run_machines(TURNSTILE)
    board.run(lambda: (board.send("coin"), board.send("push")))
    assert changes == [("locked", "open"), ("open", "locked")]


def test_actions_belong_to_one_program():
    actions, printed = Catalogue("action"), []

    class Print(Arguments):
        shorthand = "text"
        text: Wording

    actions.add("print", Print)(lambda run, arguments: run.host.append(arguments.text(run)))
    text = "machines: {m: {states: {s: {do: [print: 'two is {1 + 1}']}}}}"
    run_machines(text, actions=actions, host=printed)
    assert printed == ["two is 2"]
    with pytest.raises(LoadError, match="no action called 'print'"):
        run_machines(text)
