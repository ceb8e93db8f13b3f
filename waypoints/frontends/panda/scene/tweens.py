"""Presentation values on their way to what the store holds. They run on the game clock."""

from dataclasses import replace
from typing import Any

from waypoints.core.fields import Point
from waypoints.core.geometry import ORIGIN, add, eased
from waypoints.engine.objects import GameObject
from waypoints.engine.records import Presented
from waypoints.engine.space import box_of
from waypoints.engine.world import World
from waypoints.game import keys

Values = tuple[Any, ...]


def centre_as_shown(thing: GameObject) -> Point:
    """Where the rules have it, and then wherever `move` has taken it or its owners."""
    centre = box_of(thing).centre
    moved: GameObject | None = thing
    while moved:
        centre = add(centre, thing.world.store.get(keys.shown(moved.name, "offset")) or ORIGIN)
        moved = moved.owner
    return centre


class Tweens:
    def __init__(self, world: World) -> None:
        self._world = world
        self._running: dict[tuple[str, str], Presented] = {}
        self._clips_began: dict[str, int] = {}

    def start(self, record: Presented) -> None:
        key = record.subject, record.channel
        if record.channel == "clip":
            self._clips_began[record.subject] = record.time
        elif record.milliseconds:
            if earlier := self._running.get(key):
                record = replace(record, before=self._between(earlier, record.time))
            self._running[key] = record
        else:
            self._running.pop(key, None)

    def value(self, subject: str, channel: str) -> Values | None:
        stored: Values | None = self._world.store.get(keys.shown(subject, channel))
        record = self._running.get((subject, channel))
        # A reset or an undo may have changed the store under the tween.
        return self._between(record, self._world.now) if record and record.value == stored else stored

    def clip_began(self, subject: str) -> int | None:
        return self._clips_began.get(subject)

    def advance(self) -> set[str]:
        """The subjects whose values have moved on."""
        subjects, now = {subject for subject, _ in self._running}, self._world.now
        self._running = {
            key: found for key, found in self._running.items() if now < found.time + found.milliseconds
        }
        return subjects

    def _between(self, record: Presented, time: int) -> Values:
        share = eased(min(max((time - record.time) / record.milliseconds, 0), 1))
        pairs = zip(record.before or self._untouched(record), record.value, strict=True)
        return tuple(start + (end - start) * share for start, end in pairs)

    def _untouched(self, record: Presented) -> Values:
        if record.channel in ("tint", "fade"):
            return (*record.value[:3], 0)
        if name := record.channel.partition("/")[2]:
            return (self._world.game.extensions.shader_inputs[name],)
        return (0, 0, 0)
