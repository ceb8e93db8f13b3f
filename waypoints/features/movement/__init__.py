"""Movement: waypoints, the links between them, and moves in three stages."""

from waypoints.core.extensions import Extensions
from waypoints.features.movement.actions import ACTIONS, FUNCTIONS
from waypoints.features.movement.agent import ARRIVAL_HEADING, Agent
from waypoints.features.movement.held_links import DESTROYED_OPEN, HeldLinks
from waypoints.features.movement.inputs import Go, GoStep
from waypoints.features.movement.keys import SceneWaypointKeys, WaypointSpec
from waypoints.features.movement.loading import WaypointLoader
from waypoints.features.movement.regions import INSIDE_REGION
from waypoints.features.movement.waypoint import LINKS, MARKERS, VISITED, Waypoints


def register(extensions: Extensions) -> None:
    extensions.keys["scene"].append(SceneWaypointKeys)
    extensions.keys["waypoint"].append(WaypointSpec)
    extensions.loaders.append(WaypointLoader)
    extensions.slots.extend([VISITED, LINKS, MARKERS, ARRIVAL_HEADING, INSIDE_REGION, DESTROYED_OPEN])
    extensions.parts.extend([Waypoints, HeldLinks, Agent])
    extensions.inputs.add("go", GoStep, "Go to a shown waypoint.")(Go)
    extensions.actions.include(ACTIONS)
    extensions.functions.include(FUNCTIONS)
