"""The actions that show, hide and destroy objects."""

from functools import partial

from fsm import Arguments, Many, action_catalogue
from waypoints.core.fields import Targets, names_in
from waypoints.core.world import Run
from waypoints.features.objects.lifecycle import Lifecycle

ACTIONS = action_catalogue()


class Objects(Arguments):
    shorthand = "objects"

    objects: Many[Targets]


def set_visible(visible: bool, run: Run, change: Objects) -> None:
    for name in names_in(change.objects):
        Lifecycle.of(run.host).objects[name]["visible"] = visible


ACTIONS.add("show", Objects, "Make objects visible.")(partial(set_visible, True))
ACTIONS.add("hide", Objects, "Make objects invisible.")(partial(set_visible, False))


@ACTIONS.add("destroy", Objects, "Remove objects from the game at once.")
def destroy(run: Run, named: Objects) -> None:
    for name in names_in(named.objects):
        Lifecycle.of(run.host).objects[name].destroy()
