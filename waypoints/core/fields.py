"""The field types for positions, colours and references. Features and plug-ins use them in their models."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from fsm import Invalid, Scope, Text, fold, to_text
from fsm.names import bare_name
from fsm.scope import Mention, compiled, reference
from fsm.source.messages import expected
from fsm.source.nodes import Seq, adopt
from fsm.source.problems import suggest
from fsm.source.schema import ReadBy
from waypoints.core.geometry import Point

MAX_METRES = 1e6


_NAMED_COLORS = {
    "black": "#000000",
    "white": "#ffffff",
    "grey": "#808080",
    "gray": "#808080",
    "red": "#c0392b",
    "orange": "#e67e22",
    "yellow": "#f1c40f",
    "green": "#2e9e5b",
    "blue": "#2e6fce",
    "purple": "#8e44ad",
    "pink": "#f08fb0",
    "brown": "#7a5230",
}


def _three(value: Any) -> Any:
    node = adopt(value)
    if isinstance(node, Text) and node.count(",") == 2:
        raise Invalid(f"Put the three numbers in brackets: [{node}]")
    if not isinstance(node, Seq):
        raise Invalid(expected("three numbers, as in [2, 3, 1.2]", node))
    if len(node) != 3:
        hint = " Decimals take a point: 1.5" if len(node) > 3 else ""
        raise Invalid(f"Expected three numbers, as in [2, 3, 1.2], not {len(node)}.{hint}")
    return node


def _one_or_three(value: Any) -> Any:
    return [value] * 3 if isinstance(value, Text) and "," not in value else _three(value)


def _heading_or_three(value: Any) -> Any:
    return [value, 0, 0] if isinstance(value, Text) and "," not in value else _three(value)


def to_color(value: Any) -> Point:
    if isinstance(value, tuple):  # From Python, not from a file.
        return value
    text = to_text(value, 'a colour such as "#b08d57"')
    if text == "":
        raise Invalid('The colour is missing. One that starts with # needs quotes: "#b08d57"')
    code = _NAMED_COLORS.get(fold(text), fold(text)).removeprefix("#")
    if not re.fullmatch(r"([0-9a-f]{3}){1,2}", code):
        raise Invalid(f"'{text}' is not a colour. Write one like \"#b08d57\".{suggest(code, _NAMED_COLORS)}")
    red, green, blue = bytes.fromhex(code if len(code) == 6 else "".join(digit * 2 for digit in code))
    return red / 255, green / 255, blue / 255


def to_facing(value: Any, scope: Scope) -> float | str:
    """Degrees, or the full name of an object."""
    text = to_text(value, "degrees, or an object")
    is_number = re.fullmatch(r"[+-]?\d{1,6}(\.\d*)?", text)
    if is_number and not (text.quoted and scope.names.lookup("object", text, scope.space)):
        return float(text)
    return scope.resolve("object", text)


def object_or_waypoint(reference: Text, scope: Scope) -> tuple[str, str]:
    """Returns "object" or "waypoint", and the full name. If both have that name, the object wins."""
    known = [kind for kind in ("object", "waypoint") if scope.names.lookup(kind, reference, scope.space)]
    kind = known[0] if known and fold(reference) not in scope.aliases else "object"
    return kind, scope.resolve(kind, reference)


class Members(tuple[str, ...]):
    """The full names of the objects that a name, a group or a pattern stands for.

    `written` is what the author wrote, which stays the same when a group gains a member.
    """

    written: str

    @classmethod
    def of(cls, names: Iterable[str], written: Any) -> "Members":
        members = cls(names)
        members.written = fold(to_text(written)).strip()
        return members


def names_in(targets: Iterable[Members]) -> list[str]:
    """The names in all these targets, without repeats."""
    return list(dict.fromkeys(name for members in targets for name in members))


def to_targets(value: Any, scope: Scope) -> tuple[str, ...]:
    members = _members(to_text(value, "a name"), scope)
    scope.problems.count_values(len(members), value.place)
    scope.mentions.extend(Mention("named", name, value.place, scope.owner) for name in members)
    return members


def _members(text: Text, scope: Scope) -> tuple[str, ...]:
    if "*" not in text and "?" not in text:
        members: tuple[str, ...] = scope.meaning("object or group", text)
        return members
    scene, _, pattern = fold(text).rpartition("/")
    candidates = scope.meaning("scene", Text(scene or scope.space, text.place))
    scope.problems.count_values(len(candidates) // 8, text.place)
    if not (found := tuple(name for name in candidates if fnmatchcase(bare_name(name), pattern))):
        raise Invalid(f"No object in this scene matches '{text}'.", text.place)
    return found


Metres = Annotated[float, Field(ge=-MAX_METRES, le=MAX_METRES)]
Length = Annotated[float, Field(gt=0, le=MAX_METRES)]
Fraction = Annotated[float, Field(ge=0, le=1)]
Strength = Annotated[float, Field(ge=0, le=1000)]
Pitch = Annotated[float, Field(ge=-90, le=90)]
Position = Annotated[tuple[Metres, Metres, Metres], BeforeValidator(_three)]
Size = Annotated[tuple[Length, Length, Length], BeforeValidator(_one_or_three)]
Rotation = Annotated[tuple[Metres, Metres, Metres], BeforeValidator(_heading_or_three)]
Color = Annotated[Point, ReadBy(to_color)]
"""Red, green and blue from 0 to 1, in sRGB."""

Facing = Annotated[float | str, compiled(to_facing, "object")]
ItemName = Annotated[str, reference("item")]
ObjectName = Annotated[str, reference("object", role="named")]
SceneName = Annotated[str, reference("scene")]
WaypointName = Annotated[str, reference("waypoint")]
Targets = Annotated[
    Members, compiled(lambda node, scope: Members.of(to_targets(node, scope), node), "object or group")
]
"""An object, a group or a pattern, as the full names of its members."""
