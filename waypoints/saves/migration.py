"""Fits a save's names and values to the game as it is now. What is gone is dropped, unless play needs it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar

from pydantic import FiniteFloat, StrictBool, StrictInt, TypeAdapter, ValidationError

from blackboard import Value
from blackboard.clock import NOW, SERIAL
from fsm.chart import paused_key, state_key, then_key
from fsm.context import DRAWS
from fsm.types import Type, Variable
from waypoints.game import keys
from waypoints.game.definitions import Game, ObjectDefinition
from waypoints.saves.capture import kind_name, starting_flags
from waypoints.saves.continuations import next_step
from waypoints.saves.document import Save, SavedMachine, SaveError
from waypoints.saves.notes import is_channel, unmarked
from waypoints.saves.renaming import Renaming
from waypoints.vocabulary.presentation import revive_live_line

T = TypeVar("T")

_FULL_NAME = re.compile(r"\w+(/\w+)?")
_NOTE_SHAPES: dict[str, Any] = {
    "placed|travelled|offset|turn": tuple[FiniteFloat, FiniteFloat, FiniteFloat],
    "tint|fade": tuple[FiniteFloat, FiniteFloat, FiniteFloat, FiniteFloat],
    "shader/.*": tuple[FiniteFloat],
    "clip": tuple[str, bool],
    ".* -> .*": StrictInt,
}
_TRIGGER_NOTE_SHAPES = {"count": StrictInt, "enabled": StrictBool}


class Migration:
    """Raises SaveError if the save cannot be honoured."""

    def __init__(self, game: Game, save: Save) -> None:
        self.game = game
        self.save = save
        self.renaming = Renaming(game.renamed)
        self.values: dict[str, Value] = dict(game.initial)
        self.machines: dict[str, SavedMachine] = {}
        self.objects: set[str] = set()
        self._fit_story()
        self._fit_links()
        self._fit_machines()
        self._fit_objects()
        self._fit_presentation()

    def snapshot(self) -> dict[str, Value]:
        return {key: value for key, value in self.values.items() if value is not None}

    def find(self, kind: str, name: str) -> str | None:
        return self.renaming.find(name, self.game.names.all(kind))

    def typed(self, value: Any, wanted: Type, what: str) -> Value:
        if not wanted.accepts(Type(type(value))):
            raise SaveError(f"{what} is now {wanted}, and the save has {value!r} for it")
        found: Value = wanted.python(value)
        return (self.find(wanted.refers_to, value) or value) if wanted.refers_to else found

    def _needed(self, kind: str, name: str) -> str:
        if (found := self.find(kind, name)) is None:
            raise SaveError(f"the game no longer has the {kind} '{name}'")
        return found

    def _kept(self, saved: Mapping[str, T], known: Mapping[str, object]) -> Iterator[tuple[str, T]]:
        for old, value in saved.items():
            if (name := self.renaming.find(old, known)) is not None:
                yield name, value

    def _fit_story(self) -> None:
        game, save, values = self.game, self.save, self.values
        values |= {key: value for key, value in save.plugins.items() if not keys.is_the_engines(key)}
        values |= {NOW: save.time or None, SERIAL: save.timers_set or None, DRAWS: save.draws or None}
        if save.chapter and game.chapters:
            values[keys.CHAPTER] = self._needed("chapter", save.chapter)
        if save.ending:
            values[keys.ENDING] = self._needed("ending", save.ending)
        if save.at or not save.ending:
            here = game.waypoints[self._needed("waypoint", save.at)]
            if not self._is_in_this_chapter(here.chapter):
                raise SaveError(f"the waypoint '{here.name}' now exists only in chapter '{here.chapter}'")
            values[keys.flag(keys.AT, here.name)] = True
        for folder, names, known in (
            (keys.VISITED, save.visited, game.waypoints),
            (keys.ITEMS, save.items, game.items),
            (keys.HELD_SCENES, save.held_scenes, game.scenes),
        ):
            values |= {keys.flag(folder, name): True for name, _ in self._kept(dict.fromkeys(names), known)}
        self._fit_variables(save.variables, game.names.all("variable"), "")
        for kind, saved, triggers in (
            ("trigger", save.triggers, game.triggers),
            ("rule", save.rules, game.rules),
        ):
            for name, notes in self._kept(saved, triggers):
                self._fit_notes(f"{kind}/{name}", notes)

    def _is_in_this_chapter(self, chapter: str) -> bool:
        return chapter in ("", self.values.get(keys.CHAPTER))

    def _fit_variables(self, saved: Mapping[str, object], known: Mapping[str, Variable], prefix: str) -> None:
        for name, value in self._kept(saved, known):
            variable = known[name]
            self.values[variable.key] = variable.clamp(self.typed(value, variable.type, f"'{prefix}{name}'"))

    def _fit_notes(self, address: str, notes: Mapping[str, Value]) -> None:
        kind, _, owner = address.partition("/")
        shapes = _TRIGGER_NOTE_SHAPES if kind in ("trigger", "rule") else _NOTE_SHAPES
        for name, value in notes.items():
            shape = next((shape for names, shape in shapes.items() if re.fullmatch(names, name)), None)
            key = keys.flag(keys.notes(address), self._connection(unmarked(name), address))
            try:
                checked = _adapter(shape).validate_python(value) if shape else value
                self.values[keys.shown(owner, name) if shape and is_channel(name) else key] = checked
            except ValidationError:
                # Release 0.1.0 did not mark a plug-in's note that has a channel's name.
                if not (is_channel(name) and self.game.extensions.logic_from):
                    raise SaveError(f"it is damaged at '{name}' of {address}") from None
                self.values[key] = value

    def _connection(self, note: str, address: str) -> str:
        """A connection's count is named after what it joins."""
        scene = address.partition("/")[2].rpartition("/")[0]

        def renamed(match: re.Match[str]) -> str:
            if match.string[match.start() - 1 : match.start()] == ".":
                return match[0]
            full = match[0] if match[1] else f"{scene}/{match[0]}"
            found = self.find("object or group", full)
            if found and not match[1]:
                return found.removeprefix(f"{scene}/")
            return found or self.find("event", match[0]) or match[0]

        return _FULL_NAME.sub(renamed, note) if " -> " in note else note

    def _fit_links(self) -> None:
        waypoints = self.game.waypoints
        for source, links in self._kept(self.save.links, waypoints):
            for destination, linked in self._kept(links, waypoints):
                self.values[keys.flag(keys.links_from(source), destination)] = linked or None
        for source, markers in self._kept(self.save.markers, waypoints):
            for destination, (at, facing) in self._kept(markers, waypoints):
                found = self.find("object", facing) if isinstance(facing, str) else facing
                self.values[keys.marker(source, destination)] = at, found

    def _fit_machines(self) -> None:
        for name, saved in self._kept(self.save.machines, self.game.machines):
            machine = self.game.machines[name]
            if not self._is_in_this_chapter(machine.chapter):
                continue
            if (found := self.renaming.find(saved.state, machine.chart.states)) is None:
                raise SaveError(f"the machine '{name}' no longer has the state '{saved.state}'")
            state = machine.chart.states[found]
            step = next_step(saved.pause, state.do, self.renaming) if saved.pause else None
            if saved.pause and step is None:
                raise SaveError(f"the machine '{name}' was waiting in a list of actions that has changed")
            self.machines[name] = saved
            # A `then` that was added to a state whose `do` had ended is due now.
            is_finished = bool(state.then and not (saved.pause or saved.then_was_tried or self.save.ending))
            self.values |= {
                state_key(name): found,
                paused_key(name): step,
                then_key(name): is_finished or None,
            }

    def _fit_objects(self) -> None:
        for name, saved in self._kept(self.save.objects, self.game.objects):
            thing = self.game.objects[name]
            is_untouched = saved.exists and not (saved.properties or saved.notes)
            starts_differently = is_untouched and saved.starts != starting_flags(thing, self.game)
            if saved.kind == kind_name(thing) and not starts_differently:  # Or it comes in afresh.
                self.objects.add(name)
                self._fit_variables(saved.properties, _bounded_properties(thing), f"{name}.")
                self._fit_notes(f"object/{name}", saved.notes)
                exists = saved.exists and self._is_in_this_chapter(thing.chapter)
                self.values[thing.properties["exists"].key] = exists

    def _fit_presentation(self) -> None:
        game, save, values = self.game, self.save, self.values
        self._fit_notes("screen", save.screen)
        for home, look in self._kept(save.visuals, {"": None, **game.scenes, **game.waypoints}):
            if look in game.names.all("look"):
                values[keys.look(home)] = look
        for name, line in save.hud.items():
            values[keys.flag(keys.HUD, name)] = revive_live_line(line, game)
        for file, at, volume in save.loops:
            source = self.find("object", at) if at else ""
            if source is not None and game.folder.resolve() / file in game.assets.used:
                values[keys.loop(file, source)] = file, source, volume


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def _bounded_properties(thing: ObjectDefinition) -> dict[str, Variable]:
    """In play, a kind's own inputs keep its properties within bounds."""
    properties = dict(thing.properties)
    for name in thing.kind.property_types():
        low, high = thing.kind.bounds(name)
        properties[name] = replace(properties[name], low=low, high=high)
    return properties
