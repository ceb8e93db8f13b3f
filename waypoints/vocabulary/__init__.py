"""The built-in actions, functions, visuals and templates. They register as a plug-in's would."""

from fsm.actions import core
from waypoints.game.extensions import Extensions
from waypoints.vocabulary import actions, functions, machines, visuals


def built_in_extensions() -> Extensions:
    extensions = Extensions()
    extensions.actions.include(core.ACTIONS)
    extensions.actions.include(actions.ACTIONS)
    extensions.functions.include(core.FUNCTIONS)
    extensions.functions.include(functions.FUNCTIONS)
    extensions.visuals.include(visuals.VISUALS)
    extensions.templates.update(machines.built_in_templates())
    return extensions
