"""State machines script a game's puzzles and conversations.

A machine belongs to the game, a scene or a waypoint. While the player is there, its state can enable objects,
offer choices and lock movement. The `fsm` package runs the machines, and this feature fits them into a game.

- `keys.py` has the keys that a game adds to those of `fsm`.
- `loading.py` expands templates and compiles the machines.
- `built_in_templates.py` and `templates/` have the ready-made machines.
- `running.py` starts and stops machines, and finds those in the player's reach.
- `inputs.py` has the input `choose`.
"""

from fsm.chart import MACHINE_SLOTS
from waypoints.core.extensions import Extensions
from waypoints.features.machines import built_in_templates, inputs, keys, loading, running


def register(extensions: Extensions) -> None:
    extensions.keys["game"].append(keys.GameMachineKeys)
    extensions.keys["scene"].append(keys.MachineKeys)
    extensions.keys["waypoint"].append(keys.MachineKeys)
    extensions.loaders.append(loading.MachineLoader)
    extensions.slots.extend(MACHINE_SLOTS)
    extensions.services.append(running.Machines)
    extensions.inputs.add("choose", inputs.ChooseStep, "Take the choice with this text.")(inputs.Choose)
    extensions.templates.update(built_in_templates.built_in_templates())
