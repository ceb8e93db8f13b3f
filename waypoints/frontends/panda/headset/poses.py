"""Converts poses from OpenXR's axes (Y up, -Z ahead) to Panda3D's (Z up, Y ahead)."""

from typing import Any

import xr
from panda3d import core as p3d


def to_transform(pose: Any) -> p3d.TransformState:
    at, turn = pose.position, pose.orientation
    rotation = p3d.Quat(turn.w, turn.x, -turn.z, turn.y)
    rotation.normalize()
    return p3d.TransformState.make_pos_quat_scale((at.x, -at.z, at.y), rotation, (1, 1, 1))


def locate(space: Any, room: Any, time: Any) -> p3d.TransformState | None:
    """The pose of `space` in the player's room, or None while it is not being tracked."""
    found = xr.locate_space(space, room, time)
    known = xr.SPACE_LOCATION_POSITION_VALID_BIT | xr.SPACE_LOCATION_ORIENTATION_VALID_BIT
    return to_transform(found.pose) if found.location_flags & known == known else None
