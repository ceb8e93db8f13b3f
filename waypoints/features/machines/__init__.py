"""State machines in a game. Those in the player's reach can enable objects, offer choices and lock movement."""

from fsm.chart import STATE, THEN_IS_DUE, WAITING_AT
from waypoints.core.extensions import Extensions
from waypoints.features.machines import built_in_templates, inputs, keys, loading, running


def register(extensions: Extensions) -> None:
    extensions.keys["game"].append(keys.GameMachineKeys)
    extensions.keys["scene"].append(keys.MachineKeys)
    extensions.keys["waypoint"].append(keys.MachineKeys)
    extensions.loaders.append(loading.MachineLoader)
    extensions.slots.extend([STATE, WAITING_AT, THEN_IS_DUE])
    extensions.parts.append(running.Machines)
    extensions.inputs.add("choose", inputs.ChooseStep, "Take the choice with this text.")(inputs.Choose)
    extensions.templates.update(built_in_templates.built_in_templates())
