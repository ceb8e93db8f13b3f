"""Poses a character. Its position on a leg follows the game's clock, and its turns follow real time."""

import math

from panda3d import core as p3d

from fsm import fold
from waypoints.core.geometry import Point, turn_between
from waypoints.features.characters.walking import Character, written_heading
from waypoints.features.objects.definitions import ObjectDefinition
from waypoints.presenter.messages import Stance

# A turn slows down as it ends, and is never faster than this.
_DEGREES_PER_SECOND, _SECONDS_TO_EASE = 300, 0.12


class WalkAnimation:
    def __init__(self, definition: ObjectDefinition, stance: Stance) -> None:
        kind, body = definition.kind, definition.body
        assert isinstance(kind, Character)
        self.stance = stance
        self._walk_clip = fold(kind.walk_clip or "walk")
        self._idle_clip = fold(kind.idle_clip or body.clip or "idle")
        self._written_heading = written_heading(definition)
        self._heading = stance["heading"]
        self._shift: Point | None = None
        self._head_start = p3d.Vec3()
        """How far the character had got along an abandoned leg when the present leg began."""

    @property
    def is_walking(self) -> bool:
        return self.stance["ends_at"] is not None

    @property
    def clip(self) -> str:
        return self._walk_clip if self.is_walking else self._idle_clip

    def follow(self, stance: Stance, shift: Point) -> None:
        """A character that is sent elsewhere in the middle of a leg sets out from where it is drawn."""
        ends_at, before = stance["ends_at"], self.stance["ends_at"]
        if (ends_at, stance["stride"]) != (before, self.stance["stride"]):
            began = None if ends_at is None else ends_at - stance["milliseconds"]
            is_redirected = (
                began is not None and before is not None and began < before and shift == self._shift
            )
            self._head_start = self.offset(began or 0) if is_redirected else p3d.Vec3()
        self.stance, self._shift = stance, shift

    def offset(self, now: int) -> p3d.Vec3:
        """How far the character is drawn from where the rules have it, in world space."""
        if (ends_at := self.stance["ends_at"]) is None:
            return p3d.Vec3()
        left = min(max((ends_at - now) / self.stance["milliseconds"], 0), 1)
        return self._head_start * left + p3d.Vec3(*self.stance["stride"]) * (1 - left)

    def turn(self, elapsed: float) -> bool:
        """Returns whether the character has further to turn or to walk."""
        way = p3d.Vec3(*self.stance["stride"]) - self._head_start
        is_off_route = self._head_start.length() > 0 and way.xy.length() > 0.01
        wanted = math.degrees(math.atan2(-way.x, way.y)) if is_off_route else self.stance["heading"]
        left = turn_between(self._heading, wanted)
        step = min(abs(left) * (1 - math.exp(-elapsed / _SECONDS_TO_EASE)), _DEGREES_PER_SECOND * elapsed)
        is_there = abs(left) - step < 0.1
        self._heading = wanted if is_there else self._heading + math.copysign(step, left)
        return self.is_walking or not is_there

    def pose(self) -> p3d.TransformState:
        """The character's turn, in the object's own space."""
        return p3d.TransformState.make_hpr((self._heading - self._written_heading, 0, 0))
