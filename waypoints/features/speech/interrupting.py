"""Pauses, resumes and cuts off the lines, sounds and glides that a machine has under way."""

from dataclasses import replace

from blackboard import Access
from fsm.chart import Chart
from waypoints.core.world import Run, WorldService
from waypoints.features.machines.loading import MACHINES
from waypoints.features.machines.scripted import changed, own_action
from waypoints.features.presentation.animation import CUTSCENE_GLIDES
from waypoints.features.presentation.ongoing import PAUSED_AT, Continued, Interrupted, running_machine
from waypoints.features.presentation.sound import CUTSCENE_SOUNDS
from waypoints.features.speech.memory import LINES
from waypoints.features.speech.saying import SELF_TIMED

_AUDIBLE = LINES, CUTSCENE_SOUNDS


def pause_effects(run: Run) -> None:
    if run.store.keeps_cosmetic_keys:
        PAUSED_AT.set(run.store, machine := running_machine(run), to=run.host.now)
        run.board.trace.add(Interrupted(machine))


def resume_effects(run: Run) -> None:
    if (paused_at := PAUSED_AT.get(run.store, machine := running_machine(run))) is not None:
        PAUSED_AT.clear(run.store, machine)
        for effects in (*_AUDIBLE, CUTSCENE_GLIDES):
            effects.postpone(run.host, machine, run.host.now - paused_at)
        run.board.trace.add(Continued(machine))


class Interruptions(WorldService):
    def stop_chapter(self, chapter: str) -> None:
        """A conversation or a cutscene that ends with its chapter is cut off, as by `cancel`."""
        world = self.world
        for address in SELF_TIMED.of(world.game) if world.store.keeps_cosmetic_keys else ():
            name = address.removeprefix("machine/")
            if (found := MACHINES.of(world.game).get(name)) and found.chapter == chapter:
                world.store.call_as(Access.COSMETIC, _cut_off, world.context.of(address))


def silenced_on_cancelling(chart: Chart, state: str) -> Chart:
    """The chart of a conversation or a cutscene, whose `cancel` also cuts off what it has under way."""
    event, on = f"{chart.name}.cancel", chart.states[state].on
    [transition] = on[event]
    cutting_off = own_action(_cut_off, chart.place, is_cosmetic=True)
    branches = (replace(transition.branches[0], do=(cutting_off,)),)
    return changed(chart, state, on={**on, event: (replace(transition, branches=branches),)})


def _cut_off(run: Run) -> None:
    """Stops the machine's lines and sounds. Glides may finish, since their end values are already stored."""
    pause_effects(run)
    PAUSED_AT.clear(run.store, running_machine(run))
    for effects in _AUDIBLE:
        effects.slot.clear(run.store, running_machine(run))
