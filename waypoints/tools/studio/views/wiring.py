"""Describes what is connected to what: for a scene's lines, an object's wiring and the list of events."""

from waypoints.core.geometry import add
from waypoints.core.names import scene_of
from waypoints.features.game import Game
from waypoints.features.movement.hotspots import ICON_HEIGHT
from waypoints.features.movement.waypoint import HOTSPOTS, MARKERS
from waypoints.features.objects.game_object import object_at
from waypoints.features.world import World
from waypoints.tools.map.graphs import Participant, links_of, traffic
from waypoints.tools.studio.forms.shapes import Json
from waypoints.tools.studio.views.places import place_of
from waypoints.tools.studio.workspace import Workspace


def scene_plan(world: World, scene: str) -> Json:
    """All that the scene editor draws besides the scene itself."""
    game = world.game
    if scene not in game.scenes:
        return None
    links = [it for it in links_of(game) if scene in (scene_of(it.source), scene_of(it.destination))]
    names = {name for name in game.waypoints if scene_of(name) == scene} | {
        name for it in links for name in it[:2]
    }
    names |= {name for name in game.waypoints if scene_of(name) in game.scenes[scene].beside}
    wires = [wire for wire in _wires(game) if scene in map(scene_of, wire)]
    things = (
        game.objects[name]
        for name in {*game.scenes[scene].objects, *(name for wire in wires for name in wire)}
    )
    return {
        "beside": game.scenes[scene].beside,
        "waypoints": {name: _waypoint(game, name) for name in game.waypoints if name in names},
        "links": [
            {
                "from": source,
                "to": destination,
                "isMadeInPlay": in_play,
                "marker": _marker(game, source, destination),
            }
            for source, destination, in_play in links
        ],
        "wires": wires,
        "objects": {
            it.name: {
                "centre": it.body.box.centre,
                "isUnseen": not (it.body.is_drawn or it.parts or it.owner),
                "waypoint": HOTSPOTS.of(game).get(it.name),
                "text": world.objects[it.name].text if it.body.sign else "",
            }
            for it in things
        },
    }


def _waypoint(game: Game, name: str) -> Json:
    found = game.waypoints[name]
    return {
        "at": found.at,
        "facing": None if isinstance(found.facing, str) else found.facing,
        "hasPanorama": bool(found.panorama),
    }


def _marker(game: Game, source: str, destination: str) -> Json:
    marker: Json = game.initial.get(MARKERS.key(source, destination))
    return add((marker and marker[0]) or game.waypoints[destination].at, (0, 0, ICON_HEIGHT))


def _wires(game: Game) -> list[tuple[str, str]]:
    """Pairs of objects, where the first acts on the second through its rules, or the second listens to it."""
    groups = game.names.all("object or group")
    wires = [(object_at(it.origin), it.name) for it in game.mentions_as("named")]
    wires += [
        (name, object_at(it.origin))
        for it in game.mentions_as("heard")
        for name in groups.get(it.name.partition(".")[0], ())
    ]
    return list(dict.fromkeys(wire for wire in wires if all(wire) and wire[0] != wire[1]))


def users_of(workspace: Workspace, name: str) -> Json:
    """Each rule that targets an object, or that listens to it."""
    game = workspace.game
    inputs = {it.place[:2]: it.origin for it in game.mentions_as("fired") if it.name == name}
    uses = [(it, inputs.get(it.place[:2], "")) for it in game.mentions_as("named") if it.name == name]
    rows = {
        (it.origin, it.place[:2]): (it, f"gives it '{input}'" if input else "names it") for it, input in uses
    }
    for it in (
        it
        for it in game.mentions_as("heard")
        if it.name.partition(".")[0] == name and it.origin != f"object/{name}"
    ):
        rows[it.origin, it.place[:2]] = it, f"listens to '{it.name.partition('.')[2]}'"
    return [
        {"who": it.origin, "does": does, "place": place_of(workspace, it.place)} for it, does in rows.values()
    ]


def events(workspace: Workspace) -> Json:
    """The events that the game declares, and those that any rule sends or hears."""
    game = workspace.game
    found, declared = traffic(game), game.names.all("event")

    def listed(participants: list[Participant]) -> Json:
        return [
            {"who": who, "place": place_of(workspace, place)} for who, place in dict.fromkeys(participants)
        ]

    return [
        {
            "name": name,
            "fields": {field: str(type) for field, type in declared[name].fields.items()},
            "canBeSent": not declared[name].built_in,
            "senders": listed(found[name].senders if name in found else []),
            "listeners": listed(found[name].listeners if name in found else []),
        }
        for name in dict.fromkeys([*(it for it in declared if "." not in it), *found])
    ]
