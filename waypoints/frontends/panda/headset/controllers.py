"""Reads the two controllers through OpenXR actions, which are bound differently for each make."""

import ctypes
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import xr
from panda3d import core as p3d

from waypoints.frontends.panda.headset.poses import locate

HANDS = ("right", "left")

_KINDS = {
    "aim": xr.ActionType.POSE_INPUT,
    "select": xr.ActionType.BOOLEAN_INPUT,
    "menu": xr.ActionType.BOOLEAN_INPUT,
    "recentre": xr.ActionType.BOOLEAN_INPUT,
    "turn": xr.ActionType.FLOAT_INPUT,
    "confirm_turn": xr.ActionType.BOOLEAN_INPUT,
    "tick": xr.ActionType.VIBRATION_OUTPUT,
}
# An input is on both hands, unless it starts with the name of one.
_PROFILES = {
    "khr/simple_controller": {"select": ["select/click"], "menu": ["menu/click"]},
    "oculus/touch_controller": {
        "select": ["trigger/value"],
        "menu": ["left menu/click", "left y/click", "right b/click"],
        "recentre": ["left x/click", "right a/click"],
        "turn": ["thumbstick/x"],
    },
    "valve/index_controller": {
        "select": ["trigger/value"],
        "menu": ["b/click"],
        "recentre": ["a/click"],
        "turn": ["thumbstick/x"],
    },
    "htc/vive_controller": {
        "select": ["trigger/value"],
        "menu": ["menu/click"],
        "recentre": ["squeeze/click"],
        "turn": ["trackpad/x"],
        "confirm_turn": ["trackpad/click"],  # A thumb rests on a trackpad without meaning anything.
    },
}
_PUSHED, _RELEASED = 0.6, 0.3
_TICK_NANOSECONDS = 15_000_000


class Hand(NamedTuple):
    pose: p3d.TransformState | None
    """The pose in the player's room. None while the controller is off, or cannot be tracked."""
    pressed: set[str]
    """What went down since the last frame: "select", "menu", "recentre", "turn left" or "turn right"."""
    is_selecting: bool = False
    """Whether its trigger is still down."""


class Controllers:
    def __init__(self, instance: Any, session: Any) -> None:
        self._session = session
        self._paths = {hand: xr.string_to_path(instance, f"/user/hand/{hand}") for hand in HANDS}
        self._set = xr.create_action_set(instance, xr.ActionSetCreateInfo("play", "Play"))
        self._actions = {
            name: xr.create_action(
                self._set,
                xr.ActionCreateInfo(
                    name,
                    kind,
                    subaction_paths=[*self._paths.values()],
                    localized_action_name=name.replace("_", " ").capitalize(),
                ),
            )
            for name, kind in _KINDS.items()
        }
        for profile, inputs in _PROFILES.items():
            self._suggest(instance, profile, inputs)
        xr.attach_session_action_sets(session, xr.SessionActionSetsAttachInfo(action_sets=[self._set]))
        self._spaces = {
            hand: xr.create_action_space(session, xr.ActionSpaceCreateInfo(self._actions["aim"], path))
            for hand, path in self._paths.items()
        }
        self._up: dict[str, set[str]] = {hand: set() for hand in HANDS}
        """The buttons seen released. Only these can be pressed, so waking with one held presses nothing."""

    def read(self, room: Any, time: Any) -> dict[str, Hand]:
        with suppress(xr.SessionNotFocused):  # Every action is then inactive.
            active = [xr.ActiveActionSet(self._set)]
            xr.sync_actions(self._session, xr.ActionsSyncInfo(active_action_sets=active))
        pressed = {hand: self._pressed(hand) for hand in HANDS}
        return {
            hand: Hand(self._pose(hand, room, time), pressed[hand], "select" not in self._up[hand])
            for hand in HANDS
        }

    def tick(self, hand: str, strength: float) -> None:
        vibration = xr.HapticVibration(_TICK_NANOSECONDS, xr.FREQUENCY_UNSPECIFIED, strength)
        header = ctypes.cast(ctypes.byref(vibration), ctypes.POINTER(xr.HapticBaseHeader)).contents
        with suppress(xr.SessionNotFocused):
            action = xr.HapticActionInfo(self._actions["tick"], self._paths[hand])
            xr.apply_haptic_feedback(self._session, action, header)

    def _pose(self, hand: str, room: Any, time: Any) -> p3d.TransformState | None:
        is_on = xr.get_action_state_pose(self._session, self._about("aim", hand)).is_active
        return locate(self._spaces[hand], room, time) if is_on else None

    def _pressed(self, hand: str) -> set[str]:
        buttons = (name for name, kind in _KINDS.items() if kind == xr.ActionType.BOOLEAN_INPUT)
        states = {
            name: xr.get_action_state_boolean(self._session, self._about(name, hand)) for name in buttons
        }
        values = {name: float(state.current_state) for name, state in states.items() if state.is_active}
        stick = xr.get_action_state_float(self._session, self._about("turn", hand))
        confirmed = values.pop("confirm_turn", 1)
        if stick.is_active:
            pushed = stick.current_state * confirmed
            values |= {"turn left": -pushed, "turn right": pushed}
        up = self._up[hand]
        self._up[hand] = {
            name for name, value in values.items() if value < (_PUSHED if name in up else _RELEASED)
        }
        return (up & values.keys()) - self._up[hand]

    def _about(self, action: str, hand: str) -> Any:
        return xr.ActionStateGetInfo(self._actions[action], self._paths[hand])

    def _suggest(self, instance: Any, profile: str, inputs: dict[str, list[str]]) -> None:
        both = ("aim", "input/aim/pose"), ("tick", "output/haptic")
        paths = [(action, f"/user/hand/{hand}/{path}") for hand in HANDS for action, path in both]
        for action, written in ((action, written) for action, found in inputs.items() for written in found):
            only, _, path = written.rpartition(" ")
            paths += [(action, f"/user/hand/{hand}/input/{path}") for hand in HANDS if only in ("", hand)]
        to_path = partial(xr.string_to_path, instance)
        bindings = [xr.ActionSuggestedBinding(self._actions[action], to_path(path)) for action, path in paths]
        named = to_path(f"/interaction_profiles/{profile}")
        suggested = xr.InteractionProfileSuggestedBinding(named, suggested_bindings=bindings)
        xr.suggest_interaction_profile_bindings(instance, suggested)
