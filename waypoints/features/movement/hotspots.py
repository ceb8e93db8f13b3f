"""Places hotspots and links in a panorama.

They are written with a yaw, in degrees right of the picture's middle, and a pitch, in degrees up.
"""

from collections.abc import Iterator

from fsm import Map, Model, Node, Problems, Prose, Text, fold
from fsm.source.nodes import adopt
from fsm.source.scalars import Name
from fsm.source.schema import as_list, as_map, validate
from waypoints.core.fields import Metres, Pitch
from waypoints.core.geometry import EYE_HEIGHT, Frame, Point, add
from waypoints.features.movement.keys import WaypointSpec

ICON_HEIGHT = 1.1
"""How far above its spot on the floor the default marker floats."""
_DISTANCE = 4
_HOTSPOT_SIZE = 0.4


class _Direction(Model):
    noun = "a hotspot"

    yaw: Metres
    pitch: Pitch = 0


class _PanoramaHeading(Model):
    shorthand = "image"

    image: Prose | None = None
    heading: Metres = 0


def spot_in_panorama(waypoint: Point, heading: float, yaw: float, pitch: float) -> Point:
    eye = Frame().child(add(waypoint, (0, 0, EYE_HEIGHT)), (heading - yaw, pitch, 0))
    return eye.child((0, _DISTANCE, 0), (0, 0, 0)).origin


def hotspot_objects(spec: WaypointSpec, problems: Problems) -> Iterator[tuple[Name, Node]]:
    """Yields each hotspot written out as an ordinary object. Its waypoint enables it."""
    turn = validate(_PanoramaHeading, spec.panorama, Problems()) if spec.hotspots and spec.panorama else None
    for name, node in spec.hotspots.items():
        aim, keys = as_map(node, "a hotspot", problems).separate("yaw", "pitch")
        if direction := validate(_Direction, aim, problems):
            at = spot_in_panorama(spec.at, turn.heading if turn else 0, direction.yaw, direction.pitch)
            keys[Text("at")] = adopt(at, node.place)
        if "size" not in map(fold, keys):
            keys[Text("size")] = adopt(_HOTSPOT_SIZE, node.place)
        yield name, _with_its_card(keys)


def _with_its_card(keys: Map) -> Map:
    """Writes `card` out as a response to a click. A plain value under that key is one of its properties."""
    own, rest = keys.separate("card")
    if not isinstance(card := next(iter(own.values()), None), Map):
        return keys
    responses, rest = rest.separate("on")
    opens = adopt({"self.clicked": {"read": card}}, card.place)
    rest[Text("on")] = adopt(
        [opens, *(it for node in responses.values() for it in as_list(node))], card.place
    )
    labels = [("label", title) for key, title in card.items() if fold(key) == "title"]
    for key, default in [("badge", Text("info")), *labels]:
        if key not in map(fold, rest):
            rest[Text(key)] = default
    return rest
