"""Maps the store's slots to the fields of a save's file, and back.

The file's format must not change, so the slots that have fields of their own are listed here. Any other slot
needs no entry: its values are saved under `plugins`, by their keys in the store.
"""

import re
from collections.abc import Iterator, Mapping
from functools import reduce
from typing import Any

from blackboard import Slot, Value
from blackboard.clock import NOW, SERIAL, Timer
from fsm.chart import MACHINE_SLOTS
from fsm.context import DRAWS
from fsm.types import VARIABLES
from waypoints.core.extensions import Extensions
from waypoints.core.progress import PROGRESS_SLOTS
from waypoints.features.inventory.inventory import HELD_ITEMS
from waypoints.features.movement.held_links import DESTROYED_OPEN
from waypoints.features.movement.regions import INSIDE_REGION
from waypoints.features.movement.waypoint import LINKS, MARKERS, VISITED
from waypoints.features.objects.channels import CHANNELS
from waypoints.features.objects.game_object import NOTES, PLACED, PROPERTIES, TRAVELLED
from waypoints.features.presentation.sound import LOOPS
from waypoints.features.presentation.text import FALLIBLE_LINES, LIVE_LINES
from waypoints.features.presentation.visuals import LOOKS
from waypoints.features.scenes.streaming import HELD_SCENES
from waypoints.features.triggers.triggers import TRIGGER_SLOTS
from waypoints.features.wiring.listeners import TIMES_FIRED
from waypoints.saves.document import Save

StoredValue = tuple[Slot[Any], tuple[str, ...], Any]
"""A slot, the names in one of its keys, and the value there."""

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
}
for _kind, _slots in TRIGGER_SLOTS.items():
    _PATHS[_slots.counted] = f"{_kind}s.*.count"
    _PATHS[_slots.enabled] = f"{_kind}s.*.enabled"
    _PATHS[_slots.cooling] = f"{_kind}s.*.cooling"
# These are saved in an object's `notes`, beside those of plug-ins, under names that match these patterns.
_AMONG_NOTES: dict[Slot[Any], str] = {
    PLACED: "placed",
    TRAVELLED: "travelled",
    INSIDE_REGION: "inside",
    DESTROYED_OPEN: "destroyed open",
    TIMES_FIRED: ".* -> .*",
    CHANNELS: "offset|turn|tint|clip|fade|shader/.*",
}
_ESCAPE = "note/"
"""The prefix for a plug-in's note whose name matches one of those patterns."""
# `capture` and `Migration` handle these themselves, since they must survive edits to the game's logic.
_HANDLED_ELSEWHERE = {*PROGRESS_SLOTS, *MACHINE_SLOTS, FALLIBLE_LINES}
_PLACED_BY_NAME = {*_PATHS, *_AMONG_NOTES, NOTES, *_HANDLED_ELSEWHERE}


def lay_out(changed: Mapping[str, Value], extensions: Extensions) -> dict[str, Any]:
    """Turns the changed keys of the store into fields of a save."""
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
                table[last] = False if value is None else value  # None is a link that play removed.
    return fields


def stored_values(save: Save, extensions: Extensions) -> Iterator[StoredValue]:
    """The inverse of `lay_out`. It leaves out the keys that belong to no slot."""
    fields = save.model_dump(exclude={"timers", "machines"})
    for slot, path in _PATHS.items():
        yield from ((slot, *found) for found in _found_at(fields, path.split("."), ()))
    for owner, notes in (("", save.screen), *((name, found.notes) for name, found in save.objects.items())):
        for name, value in notes.items():
            slot = _slot_of_note(name)
            yield slot, (owner, name.removeprefix(_ESCAPE))[: len(slot.keyed_by)], value
    for key, value in save.plugins.items():
        if (declared := extensions.slot_of(key)) and declared not in _PLACED_BY_NAME:
            yield declared, declared.names_in_key(key) or (), value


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
    """The values at a path in the file, each with the names that the path's wildcards matched."""
    if not path:
        yield names, tuple(node) if isinstance(node, list) else node
    elif path[0] == "[]":
        yield from (((name,), True) for name in node)
    elif path[0] == "*":
        for name, inner in node.items():
            yield from _found_at(inner, path[1:], (*names, name))
    elif path[0] in node:
        yield from _found_at(node[path[0]], path[1:], names)
