"""Pauses, resumes and cuts off the lines, sounds and glides that a machine has under way."""

from dataclasses import replace

from fsm.chart import Chart
from waypoints.core.world import Run
from waypoints.features.machines.scripted import changed, own_action
from waypoints.features.presentation.ongoing import PAUSED_AT, Continued, Interrupted
from waypoints.features.speech.memory import LINES

_EFFECTS = (LINES,)


def pause_effects(run: Run) -> None:
    if run.store.keeps_cosmetic_keys:
        PAUSED_AT.set(run.store, machine := _machine(run), to=run.host.now)
        run.board.trace.add(Interrupted(machine))


def resume_effects(run: Run) -> None:
    if (paused_at := PAUSED_AT.get(run.store, machine := _machine(run))) is not None:
        PAUSED_AT.clear(run.store, machine)
        for effects in _EFFECTS:
            effects.postpone(run.host, machine, run.host.now - paused_at)
        run.board.trace.add(Continued(machine))


def silenced_on_cancelling(chart: Chart, state: str) -> Chart:
    """The chart of a conversation or a cutscene, whose `cancel` also cuts off what it has under way."""
    event, on = f"{chart.name}.cancel", chart.states[state].on
    [transition] = on[event]
    cutting_off = own_action(_cut_off, chart.place, is_cosmetic=True)
    branches = (replace(transition.branches[0], do=(cutting_off,)),)
    return changed(chart, state, on={**on, event: (replace(transition, branches=branches),)})


def _cut_off(run: Run) -> None:
    pause_effects(run)
    PAUSED_AT.clear(run.store, _machine(run))
    for effects in _EFFECTS:
        effects.slot.clear(run.store, _machine(run))


def _machine(run: Run) -> str:
    return run.owner.removeprefix("machine/")
