"""Reads the targets that come from an event, such as `event.object` and `event.cause`.

Which object that is, is known only in play. At load, the objects that it could be are worked out from what
the rule hears and from who sends anything.
"""

from collections.abc import Iterable, Sequence
from typing import Annotated

from blackboard import Event
from fsm import Invalid, Node, Scope, Text, fold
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
    """It is "" if there is none, as for the cause of a click."""
    return cause_of(event) if field == CAUSE else str(event.data[field])


def candidates(field: str, heard: Iterable[str], mentions: Sequence[Mention], scope: Scope) -> list[str]:
    """The objects that this field of these events could name."""
    if field == "object":
        return _announcers(heard, scope)
    answered = _announcers((it.name for it in mentions if it.role == "heard" and object_at(it.origin)), scope)
    senders = (found.origin for found in mentions if found.role in _SENDING)
    sources = (found.name for found in mentions if found.role == "emitted from")
    return list(filter(None, dict.fromkeys([*map(object_at, senders), *sources, *answered])))


def _announcers(events: Iterable[str], scope: Scope) -> list[str]:
    groups = scope.names.all("object or group")
    return list({name: None for event in events for name in groups.get(event.partition(".")[0], ())})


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
"""As `Targets`, or else a field of the event, which has no members."""
