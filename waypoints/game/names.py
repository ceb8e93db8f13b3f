"""The names that every game has, and better messages for the ones that are built from others."""

from functools import cache

from fsm.names import Names
from fsm.source.nodes import Text, fold
from fsm.source.problems import suggest
from fsm.types import INT, EventType, Type

STAGES = ("begin", "continue", "end")

_WAYPOINT, _OBJECT = Type(str, "waypoint"), Type(str, "object")
_MOVE_FIELDS = {"source": _WAYPOINT, "destination": _WAYPOINT}
_ADDRESSED = "Only a waypoint's own machines hear it. Use 'move.{}' and test 'event.{}'."

_STIM = EventType(
    {"object": _OBJECT, "stim": Type(str, "stim"), "amount": INT, "source": _OBJECT},
    subject="stim",
    built_in=True,
)

CLICK_EVENTS = {
    "clicked": EventType({"object": _OBJECT}, built_in=True),
    "used": EventType({"object": _OBJECT, "item": Type(str, "item")}, subject="item", built_in=True),
}
STIM_EVENTS = {"took": _STIM, "blocked": _STIM}
ITEM_MADE = EventType(built_in=True)


@cache
def output_event(value: Type | None) -> EventType:
    return EventType({"object": _OBJECT} | ({"value": value} if value else {}), built_in=True)


class GameNames(Names):
    def __init__(self) -> None:
        super().__init__()
        for stage in STAGES:
            self.declare("event", f"move.{stage}", EventType(_MOVE_FIELDS, built_in=True))
            for side, field in (("leave", "source"), ("arrive", "destination")):
                event = EventType(_MOVE_FIELDS, addressed=_ADDRESSED.format(stage, field), built_in=True)
                self.declare("event", f"{side}.{stage}", event)

    def explain_unknown(self, kind: str, reference: Text, space: str) -> str:
        owner, dot, _ = fold(reference).partition(".")
        if kind != "event" or not dot:
            return super().explain_unknown(kind, reference, space)
        prefixes = (f"{space}/{owner}.", f"{owner}.")
        if own := [name.removeprefix(f"{space}/") for name in self.all("event") if name.startswith(prefixes)]:
            return f"There is no event called '{reference}'.{suggest(fold(reference), own)}"
        if reference.endswith(tuple(f".{stage}" for stage in STAGES)):
            return super().explain_unknown(kind, reference, space)
        return super().explain_unknown("object or group", reference.part(0, reference.find(".")), space)
