"""Everything that is built in: actions, functions, kinds and more. It registers as a plug-in would."""

from fsm.actions import built_in
from waypoints.game.extensions import Extensions
from waypoints.vocabulary import (
    actions,
    functions,
    gauge,
    kinds,
    machines,
    materials,
    prefabs,
    presentation,
    relations,
    scripting,
    visuals,
)


def built_in_extensions() -> Extensions:
    extensions = Extensions()
    extensions.actions.include(built_in.ACTIONS, actions.ACTIONS, scripting.ACTIONS, presentation.ACTIONS)
    extensions.functions.include(built_in.FUNCTIONS, functions.FUNCTIONS, relations.FUNCTIONS)
    extensions.kinds.update(kinds.KINDS)
    gauge.register(extensions)
    extensions.visuals.include(visuals.VISUALS)
    extensions.templates.update(machines.built_in_templates())
    extensions.prefabs.update(prefabs.PREFABS)
    extensions.materials.update(materials.MATERIALS)
    extensions.shader_inputs.update(glow=0, opacity=1)
    return extensions
