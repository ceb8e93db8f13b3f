"""Movement: waypoints, the links between them, and moves in three stages."""

from waypoints.core.extensions import Extensions
from waypoints.features.movement import actions, agent, held_links, inputs, keys, loading, regions, waypoint


def register(extensions: Extensions) -> None:
    extensions.keys["scene"].append(keys.SceneWaypointKeys)
    extensions.keys["waypoint"].append(keys.WaypointSpec)
    extensions.loaders.append(loading.WaypointLoader)
    extensions.slots.extend([waypoint.VISITED, waypoint.LINKS, waypoint.MARKERS])
    extensions.slots.extend([agent.ARRIVAL_HEADING, regions.INSIDE_REGION, held_links.DESTROYED_OPEN])
    extensions.parts.extend([waypoint.Waypoints, held_links.HeldLinks, agent.Agent])
    extensions.inputs.add("go", inputs.GoStep, "Go to a shown waypoint.")(inputs.Go)
    extensions.actions.include(actions.ACTIONS)
    extensions.functions.include(actions.FUNCTIONS)
