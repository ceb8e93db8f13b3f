"""Turns a save into the contents of a store, for a game that may have been edited since.

Each slot declares its value's type, and which kinds of name its keys and values are. So for most slots,
renames are followed and values are checked with no special code. Whatever the game no longer has is dropped,
unless play cannot go on without it: then the save is refused.
"""

import re
from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar

from pydantic import ConfigDict, TypeAdapter, ValidationError

from blackboard import Slot, Value
from blackboard.clock import NOW, SERIAL, timer_key
from blackboard.store import COSMETIC_PREFIX
from fsm import Type
from fsm.context import DRAWS
from fsm.types import VARIABLES, Variable
from waypoints.core.names import scene_of
from waypoints.core.progress import AT, CHAPTER, ENDING
from waypoints.features.game import Game
from waypoints.features.movement.waypoint import LINKS, MARKERS
from waypoints.features.objects.channels import CHANNELS
from waypoints.features.objects.definitions import ObjectDefinition
from waypoints.features.objects.game_object import NOTES, PROPERTIES
from waypoints.features.presentation.sound import LOOPS
from waypoints.features.presentation.text import FALLIBLE_LINES, LIVE_LINES, revive_live_line
from waypoints.features.wiring.listeners import TIMES_FIRED
from waypoints.saves.capture import kind_name, starting_flags
from waypoints.saves.document import Save, SaveError
from waypoints.saves.layout import stored_values
from waypoints.saves.machines import RestoredMachine
from waypoints.saves.renaming import Renaming

T = TypeVar("T")
_FULL_NAME = re.compile(r"\w+(/\w+)?")
_CHANNEL_TYPES = {
    "offset|turn": tuple[float, float, float],
    "tint|fade": tuple[float, float, float, float],
    "shader/.*": tuple[float],
    "clip": tuple[str, bool],
}


class Migration:
    """Works out `values`, the store to resume with. Raises SaveError if the save cannot be loaded."""

    def __init__(self, game: Game, save: Save) -> None:
        self.game = game
        self.save = save
        self.renaming = Renaming(game.renamed)
        self.values: dict[str, Value] = dict(game.initial)
        self.machines: dict[str, RestoredMachine] = {}
        self.objects: set[str] = set()
        """The objects that keep their saved state. All others are created afresh."""
        self._replaced: set[str] = set()
        """The objects whose saved state is dropped, because their definitions have changed too much."""
        undeclared = (key for key in save.plugins if not game.extensions.slot_of(key))
        self.values |= {key: save.plugins[key] for key in undeclared if not key.startswith(timer_key(""))}
        self._position()
        self._machines()
        self._objects()
        for found in stored_values(save, game.extensions):
            self._store(*found)

    def snapshot(self) -> dict[str, Value]:
        return {key: value for key, value in self.values.items() if value is not None}

    def find(self, kind: str, name: str) -> str | None:
        """What a name has become, or None if it is gone. `kind` may be several, joined by "|"."""
        if not kind or (not name and kind in ("object", "scene|waypoint")):  # "" is the screen, or the game.
            return name
        tables: list[Any] = [self.game.names.all(one) for one in kind.split("|")]
        return self.renaming.find(name, ChainMap(*tables))

    def typed(self, value: Any, wanted: Type, what: str) -> Value:
        """Checks a saved value against the type that the game now wants. `what` names it in the error."""
        if not wanted.accepts(Type(type(value))):
            raise SaveError(f"{what} is now {wanted}, and the save has {value!r} for it")
        found: Value = wanted.python(value)
        return (self.find(wanted.refers_to, value) or value) if wanted.refers_to else found

    def _needed(self, kind: str, name: str) -> str:
        if not (found := self.find(kind, name)):
            raise SaveError(f"the game no longer has the {kind} '{name}'")
        return found

    def _kept(self, saved: Mapping[str, T], known: Mapping[str, object]) -> Iterator[tuple[str, T]]:
        """The saved entries that the game still has, under their present names."""
        for old, value in saved.items():
            if (name := self.renaming.find(old, known)) is not None:
                yield name, value

    def _is_in_this_chapter(self, chapter: str) -> bool:
        return chapter in ("", self.values.get(CHAPTER.key()))

    def _position(self) -> None:
        game, save, values = self.game, self.save, self.values
        if save.chapter and game.chapters:
            values[CHAPTER.key()] = self._needed("chapter", save.chapter)
        if save.ending:
            values[ENDING.key()] = self._needed("ending", save.ending)
        if save.at or not save.ending:
            here = game.waypoints[self._needed("waypoint", save.at)]
            if not self._is_in_this_chapter(here.chapter):
                raise SaveError(f"the waypoint '{here.name}' now exists only in chapter '{here.chapter}'")
            values[AT.key(here.name)] = True

    def _machines(self) -> None:
        for name, saved in self._kept(self.save.machines, self.game.machines):
            machine = self.game.machines[name]
            if self._is_in_this_chapter(machine.chapter):
                restored = RestoredMachine(
                    machine.chart, saved, self.renaming, has_ended=bool(self.save.ending)
                )
                self.machines[name] = restored
                self.values |= restored.values

    def _objects(self) -> None:
        for name, saved in self._kept(self.save.objects, self.game.objects):
            thing = self.game.objects[name]
            is_untouched = saved.exists and not (saved.properties or saved.notes)
            starts_differently = is_untouched and saved.starts != starting_flags(thing, self.game)
            if saved.kind == kind_name(thing) and not starts_differently:
                self.objects.add(name)
                exists = saved.exists and self._is_in_this_chapter(thing.chapter)
                self.values[thing.properties["exists"].key] = exists
            else:
                self._replaced.add(name)

    def _store(self, slot: Slot[Any], old_names: tuple[str, ...], value: Any) -> None:
        """Puts one saved value in `values`, unless the game no longer has something that its key names."""
        names = list(map(self.find, slot.keyed_by, old_names))
        if slot is PROPERTIES:
            thing = self.game.objects.get(names[0] or "")
            names[1] = self.renaming.find(old_names[1], thing.properties) if thing else None
        elif slot is TIMES_FIRED:
            names[1] = self._connection(old_names[1], scene_of(names[0] or ""))
        found = [name for name in names if name is not None]
        belongs_to_an_object = slot is PROPERTIES or slot.reset == "object"
        if len(found) < len(names) or (belongs_to_an_object and found[0] in self._replaced):
            return
        try:
            value = self._revised(slot, found, value)
        except ValidationError:
            # Release 0.1.0 did not escape a plug-in's note that has the name of an animation channel.
            if not (slot is CHANNELS and self.game.extensions.logic_from):
                key = slot.key(*old_names).lstrip(COSMETIC_PREFIX)
                raise SaveError(f"it is damaged at '{key}'") from None
            slot = NOTES
        if value is not None or not slot.holds:
            self.values[slot.key(*found)] = value

    def _revised(self, slot: Slot[Any], names: list[str], value: Any) -> Any:
        """The value as the game would have it now. Raises ValidationError if it is of the wrong type."""
        if slot is VARIABLES:
            return self._clamped(value, self.game.names.all("variable")[names[0]])
        if slot is PROPERTIES:
            return self._clamped(value, _bounded_property(self.game.objects[names[0]], names[1]))
        if slot is CHANNELS:
            shapes = (shape for pattern, shape in _CHANNEL_TYPES.items() if re.fullmatch(pattern, names[1]))
            return _validator(next(shapes))(value)
        if slot is MARKERS:
            return value[0], self.find("object", value[1]) if isinstance(value[1], str) else value[1]
        if slot is LOOPS:
            playable = (loop for loop in value if self.game.assets.named(loop[0]))
            loops = ((file, self.find("object", at), volume) for file, at, volume in playable)
            return tuple(sorted(loop for loop in loops if loop[1] is not None)) or None
        if slot is LIVE_LINES:
            line = revive_live_line(value, self.game)
            may_fail = line and self.game.names.all("live line")[line].may_fail
            self.values[FALLIBLE_LINES.key(*names)] = line if may_fail else None
            return line
        if value is None or (slot in (LINKS, NOW, SERIAL, DRAWS) and not value):
            return None
        value = _validator(slot.type)(value)
        return self.find(slot.holds, value) if slot.holds else value

    def _clamped(self, value: Any, variable: Variable) -> Any:
        return variable.clamp(self.typed(value, variable.type, f"'{variable.name}'"))

    def _connection(self, note: str, scene: str) -> str:
        """Follows renames in the key of a connection's count, which names its source and its target."""

        def renamed(match: re.Match[str]) -> str:
            if match.string[match.start() - 1 : match.start()] == ".":
                return match[0]
            full = match[0] if match[1] else f"{scene}/{match[0]}"
            found = self.find("object or group", full)
            if found and not match[1]:
                return found.removeprefix(f"{scene}/")
            return found or self.find("event", match[0]) or match[0]

        return _FULL_NAME.sub(renamed, note)


@cache
def _validator(type: Any) -> Callable[[object], Any]:
    return TypeAdapter(type, config=ConfigDict(strict=True, allow_inf_nan=False)).validate_python


def _bounded_property(thing: ObjectDefinition, name: str) -> Variable:
    """The property with its kind's bounds, which only the kind's inputs enforce during play."""
    if name not in thing.kind.property_types():
        return thing.properties[name]
    low, high = thing.kind.bounds(name)
    return replace(thing.properties[name], low=low, high=high)
