"""The actions that run triggers, and turn them on and off."""

from functools import partial
from typing import Annotated

from fsm import Arguments, Many, action_catalogue
from fsm.scope import reference
from waypoints.core.records import Changed
from waypoints.core.world import Run
from waypoints.features.triggers.triggers import Triggers

ACTIONS = action_catalogue()


class TriggerNames(Arguments):
    shorthand = "triggers"

    triggers: Many[Annotated[str, reference("trigger", role="run")]]


@ACTIONS.add(
    "run_trigger",
    TriggerNames,
    "Fire triggers at once, ignoring their `if` and `count`. A trigger that is turned off does not fire.",
)
def run_trigger(run: Run, named: TriggerNames) -> None:
    for name in named.triggers:
        Triggers.of(run.host).run_now(name)


def set_enabled(enabled: bool, run: Run, named: TriggerNames) -> None:
    for name in named.triggers:
        Triggers.of(run.host).triggers[name].set_enabled(enabled)
        run.board.trace.add(Changed(f"trigger {name} enabled", enabled))


ACTIONS.add("enable_trigger", TriggerNames, "Turn triggers on.")(partial(set_enabled, True))
ACTIONS.add(
    "disable_trigger",
    TriggerNames,
    "Turn triggers off. They keep their counts, and actions that have already started go on.",
)(partial(set_enabled, False))
