"""State machines in a game. Those in the player's reach can enable objects, offer choices and lock movement."""

from fsm.chart import STATE, THEN_IS_DUE, WAITING_AT
from waypoints.core.extensions import Extensions
from waypoints.features.machines.built_in_templates import built_in_templates
from waypoints.features.machines.inputs import Choose, ChooseStep
from waypoints.features.machines.keys import GameMachineKeys, MachineKeys
from waypoints.features.machines.loading import MachineLoader
from waypoints.features.machines.running import Machines


def register(extensions: Extensions) -> None:
    extensions.keys["game"].append(GameMachineKeys)
    extensions.keys["scene"].append(MachineKeys)
    extensions.keys["waypoint"].append(MachineKeys)
    extensions.loaders.append(MachineLoader)
    extensions.slots.extend([STATE, WAITING_AT, THEN_IS_DUE])
    extensions.parts.append(Machines)
    extensions.inputs.add("choose", ChooseStep, "Take the choice with this text.")(Choose)
    extensions.templates.update(built_in_templates())
