"""Reads the targets that come from an event, such as `event.object` and `event.cause`.

Such a target is known only in play. To check it at load, the objects that it could be are worked out from the
events that the rule hears, and from the objects that send anything.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Annotated

from blackboard import Event
from fsm import Invalid, Model, Node, Scope, Text, fold
from fsm.scope import Mention, compiled
from fsm.source.problems import suggest
from fsm.types import UNKNOWN_EVENT
from waypoints.core.fields import Members, to_targets
from waypoints.features.objects.game_object import CAUSE, cause_of, object_at

_PREFIX = "event."
_SENDING = ("sent", "emitted", "fired by")


def event_field(target: Members) -> str:
    """The field of the event that a target stands for, or "" if it names objects itself."""
    return target.written.removeprefix(_PREFIX) if target.written.startswith(_PREFIX) else ""


def object_in(event: Event, field: str) -> str:
    """The object that this field of the event names, or "" if there is none, as for the cause of a click."""
    return cause_of(event) if field == CAUSE else str(event.data[field])


def note_event_target(firing: Model, scope: Scope) -> None:
    """Keeps a `fire` for checking once every rule is compiled."""
    heard = ""
    # An object's wires compile one by one, so the last event heard belongs to this wire.
    if object_at(scope.owner):
        heard = next((found.name for found in reversed(scope.mentions) if found.role == "heard"), "")
    scope.names.declare("event target", f"{scope.owner} {firing.written_at!r}", (firing, scope.owner, heard))


class Candidates:
    """Lists the objects that a field of an event could name. Make it once every rule is compiled."""

    def __init__(self, scope: Scope) -> None:
        self._groups = scope.names.all("object or group")
        self._heard_by: defaultdict[str, list[str]] = defaultdict(list)
        causes: list[str] = []
        for role, name, _, origin in scope.mentions:
            if role == "heard":
                self._heard_by[origin].append(name)
            elif role in _SENDING:
                causes.append(object_at(origin))
            elif role == "emitted from":
                causes.append(name)
        answered = (event for owner, events in self._heard_by.items() if object_at(owner) for event in events)
        self._causes = tuple(filter(None, dict.fromkeys([*causes, *self._announcers(answered)])))

    def of(self, field: str, owner: str, heard: str) -> tuple[str, ...]:
        if field != "object":
            return self._causes
        return self._announcers([heard] if heard else self._heard_by[owner])

    def _announcers(self, events: Iterable[str]) -> tuple[str, ...]:
        targets = dict.fromkeys(event.partition(".")[0] for event in events)
        return tuple({name: None for target in targets for name in self._groups.get(target, ())})


def _to_target(node: Node, scope: Scope) -> Members:
    if not (isinstance(node, Text) and (field := event_field(target := Members.of((), node)))):
        return Members.of(to_targets(node, scope), node)
    if scope.event is None:
        where = "under 'on', or in a connection or trigger"
        raise Invalid(f"'{node}' can be a target only in what answers an event: {where}.")
    if scope.event is UNKNOWN_EVENT:
        raise Invalid
    known = [name for name, type in scope.event.fields.items() if type.refers_to == "object"] + [CAUSE]
    if field not in known:
        hint = suggest(fold(node), [_PREFIX + name for name in known])
        raise Invalid(f"'{node}' is not an object that this event knows of.{hint}")
    if field == CAUSE:
        scope.mentions.append(Mention("caused", "", node.place, scope.owner))
    return target


FireTarget = Annotated[Members, compiled(_to_target)]
"""Like `Targets`, but may also be a field of the event. Such a target has no members."""
