"""Describes a machine for its diagram. It uses the compiled chart, so templates and scripts work too."""

from collections.abc import Iterator

from fsm.actions import Actions
from fsm.chart import Chart, State, Transition
from waypoints.tools.studio.forms.shapes import Json
from waypoints.tools.studio.views.places import place_of
from waypoints.tools.studio.workspace import Workspace


def diagram(workspace: Workspace, machine: str) -> Json:
    """Returns None for a machine that the game did not have when it last loaded."""
    if (found := workspace.game.machines.get(machine)) is None:
        return None
    chart = found.chart
    states = [
        {
            "name": state.name,
            "parent": state.parent,
            "isStart": chart.state(state.parent).start == state.name,
            "isRegion": chart.state(state.parent).has_regions,
            "isFinal": state.is_final,
            "does": _verbs(state.do),
            "enables": [name.rpartition("/")[2] for name in found.enables.get(state.name, ())],
            "place": place_of(workspace, state.place),
        }
        for state in chart.states.values()
    ]
    return {"states": states, "arrows": list(_arrows(workspace, chart))}


def _arrows(workspace: Workspace, chart: Chart) -> Iterator[Json]:
    for state in (*chart.states.values(), chart.root):
        # A transition that answers several events is listed once.
        for section, transition in {it.number: (section, it) for section, it in _transitions(state)}.values():
            key = "" if section in ("then", "done") else transition.label
            key = key.removeprefix(f"{section} ") if section in ("after", "when") else key
            for index, branch in enumerate(transition.branches):
                yield {
                    "id": f"{transition.number} {index}",
                    "source": state.name,
                    "target": branch.to,
                    "cause": {"section": section, "key": key},
                    "branch": index,
                    "guard": " and ".join(map(str, branch.guards[transition.shared_guards :])),
                    "does": _verbs(branch.do),
                    "place": place_of(workspace, branch.place),
                }


def _transitions(state: State) -> Iterator[tuple[str, Transition]]:
    yield from (("on", it) for listening in state.on.values() for it in listening)
    yield from (("after", it) for it in state.after.values())
    yield from (("when", it) for it in state.when)
    yield from (("choices", it) for it in state.options.values())
    yield from ((section, it) for section, it in (("then", state.then), ("done", state.done)) if it)


def _verbs(actions: Actions) -> list[str]:
    return list(dict.fromkeys(action.verb for action in actions if not action.verb.startswith("(")))
