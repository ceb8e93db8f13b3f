"""Movement is how the player gets about: by teleporting along links from one waypoint to another.

- `keys.py` and `loading.py` declare and load waypoints and links.
- `hotspots.py` places links and objects in a panorama.
- `waypoint.py` has the live waypoints, which decide which links are shown.
- `agent.py` carries out each move, in three stages.
- `held_links.py` looks after the links that doors hold open.
- `regions.py` tells region objects when the player enters and leaves them.
- `actions.py` has `link`, `unlink`, `teleport`, `at` and `visited`.
- `inputs.py` has the input `go`.

Where play starts is loaded by `chapters`, since the first chapter can decide it.
"""

from waypoints.core.extensions import Extensions
from waypoints.features.movement import actions, agent, held_links, inputs, keys, loading, regions, waypoint


def register(extensions: Extensions) -> None:
    extensions.keys["scene"].append(keys.SceneWaypointKeys)
    extensions.keys["waypoint"].append(keys.WaypointSpec)
    extensions.loaders.append(loading.WaypointLoader)
    extensions.slots.extend([waypoint.VISITED, waypoint.LINKS, waypoint.MARKERS])
    extensions.slots.extend([agent.ARRIVAL_HEADING, regions.INSIDE_REGION, held_links.DESTROYED_OPEN])
    extensions.services.extend([waypoint.Waypoints, held_links.HeldLinks, agent.Agent])
    extensions.inputs.add("go", inputs.GoStep, "Go to a waypoint that is shown.")(inputs.Go)
    extensions.actions.include(actions.ACTIONS)
    extensions.functions.include(actions.FUNCTIONS)
