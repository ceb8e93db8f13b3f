"""Where in a save's file each slot's values go.

The file's layout is a promise to players, so the slots that it has fields for are listed here. Any other
slot needs no entry: its values go under `plugins`, by their keys.
"""

import re
from collections.abc import Iterator, Mapping
from functools import reduce
from typing import Any, NamedTuple, cast

from blackboard import Slot, Value
from blackboard.clock import NOW, SERIAL, Timer
from fsm.chart import STATE, THEN_IS_DUE, WAITING_AT
from fsm.context import DRAWS
from fsm.types import VARIABLES
from waypoints.core.extensions import Extensions
from waypoints.core.position import POSITION_SLOTS
from waypoints.features.inventory.inventory import HELD_ITEMS
from waypoints.features.movement.held_links import DESTROYED_OPEN
from waypoints.features.movement.regions import INSIDE_REGION
from waypoints.features.movement.waypoint import LINKS, MARKERS, VISITED
from waypoints.features.objects.game_object import NOTES, PLACED, PROPERTIES, TRAVELLED
from waypoints.features.presentation.animation import CHANNELS
from waypoints.features.presentation.sound import LOOPS
from waypoints.features.presentation.text import LIVE_LINES, RISKY_LINES
from waypoints.features.presentation.visuals import LOOKS
from waypoints.features.scenes.loaded import HELD_SCENES
from waypoints.features.triggers.triggers import TRIGGER_SLOTS
from waypoints.features.wiring.listeners import TIMES_FIRED
from waypoints.saves.document import Save


class StoredValue(NamedTuple):
    slot: Slot[Any]
    names: tuple[str, ...]
    value: Any


# Each * stands for one of the key's names. [] stands for a list of names.
_PATHS: dict[Slot[Any], str] = {
    NOW: "time",
    SERIAL: "timers_set",
    DRAWS: "draws",
    VISITED: "visited.[]",
    HELD_ITEMS: "items.[]",
    HELD_SCENES: "held_scenes.[]",
    VARIABLES: "variables.*",
    LINKS: "links.*.*",
    MARKERS: "markers.*.*",
    PROPERTIES: "objects.*.properties.*",
    LOOKS: "visuals.*",
    LIVE_LINES: "hud.*",
    LOOPS: "loops",
    **{
        cast(Slot[Any], slot): f"{kind}s.*.{name}"
        for kind, slots in TRIGGER_SLOTS.items()
        for slot, name in zip(slots, ("count", "enabled", "cooling"), strict=True)
    },
}
# These share one table with a plug-in's notes, and are told apart by their names.
_AMONG_NOTES: dict[Slot[Any], str] = {
    PLACED: "placed",
    TRAVELLED: "travelled",
    INSIDE_REGION: "inside",
    DESTROYED_OPEN: "destroyed open",
    TIMES_FIRED: ".* -> .*",
    CHANNELS: "offset|turn|tint|clip|fade|shader/.*",
}
_ESCAPE = "note/"
"""Marks a plug-in's note that would be taken for one of those."""
# `capture` and `Migration` handle these themselves, since they must survive edits to the game's logic.
_HANDLED_ELSEWHERE = {*POSITION_SLOTS, STATE, WAITING_AT, THEN_IS_DUE, RISKY_LINES}
_PLACED_BY_NAME = {*_PATHS, *_AMONG_NOTES, NOTES, *_HANDLED_ELSEWHERE}


def lay_out(changed: Mapping[str, Value], extensions: Extensions) -> dict[str, Any]:
    """The fields of a save that hold these keys."""
    fields: dict[str, Any] = {"objects": {}, "plugins": {}}
    for key, value in changed.items():
        if (slot := extensions.slot_of(key)) is None or slot not in _PLACED_BY_NAME:
            fields["plugins"] |= {} if isinstance(value, Timer) else {key: value}
        elif slot not in _HANDLED_ELSEWHERE:
            names = slot.names_in_key(key) or ()
            *outer, last = _path(slot, names)
            if _PATHS.get(slot, "").endswith("[]"):
                fields.setdefault(outer[0], []).append(names[0])
            else:
                table = reduce(lambda table, part: table.setdefault(part, {}), outer, fields)
                table[last] = False if value is None else value  # Only a written link can be taken away.
    return fields


def stored_values(save: Save, extensions: Extensions) -> Iterator[StoredValue]:
    """The opposite of `lay_out`, less the keys that belong to no slot."""
    fields = save.model_dump(exclude={"timers", "machines"})
    for slot, path in _PATHS.items():
        yield from (StoredValue(slot, *found) for found in _found_at(fields, path.split("."), ()))
    for owner, notes in (("", save.screen), *((name, found.notes) for name, found in save.objects.items())):
        for name, value in notes.items():
            slot = _slot_of_note(name)
            yield StoredValue(slot, (owner, name.removeprefix(_ESCAPE))[: len(slot.keyed_by)], value)
    for key, value in save.plugins.items():
        if (declared := extensions.slot_of(key)) and declared not in _PLACED_BY_NAME:
            yield StoredValue(declared, declared.names_in_key(key) or (), value)


def _path(slot: Slot[Any], names: tuple[str, ...]) -> list[str]:
    if slot in _PATHS:
        unused = iter(names)
        return [next(unused) if part == "*" else part for part in _PATHS[slot].split(".")]
    owner, name = names if len(names) == 2 else (*names, _AMONG_NOTES[slot])
    if slot is NOTES and (name.startswith(_ESCAPE) or _slot_of_note(name) is not NOTES):
        name = _ESCAPE + name
    return ["objects", owner, "notes", name] if owner else ["screen", name]


def _slot_of_note(name: str) -> Slot[Any]:
    matching = (slot for slot, pattern in _AMONG_NOTES.items() if re.fullmatch(pattern, name))
    return NOTES if name.startswith(_ESCAPE) else next(matching, NOTES)


def _found_at(node: Any, path: list[str], names: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Any]]:
    if not path:
        yield names, tuple(node) if isinstance(node, list) else node
    elif path[0] == "[]":
        yield from (((name,), True) for name in node)
    elif path[0] == "*":
        for name, inner in node.items():
            yield from _found_at(inner, path[1:], (*names, name))
    elif path[0] in node:
        yield from _found_at(node[path[0]], path[1:], names)
