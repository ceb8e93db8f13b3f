"""Runs an OpenXR session: follows its states, and waits for, tracks and submits each frame."""

import ctypes
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, Self

import xr
from panda3d import core as p3d

from waypoints.frontends.panda.display import Display
from waypoints.frontends.panda.eyes import View
from waypoints.frontends.panda.headset import NoHeadset
from waypoints.frontends.panda.headset.controllers import Controllers, Hand
from waypoints.frontends.panda.headset.graphics import Swapchain, binding, clear_errors
from waypoints.frontends.panda.headset.poses import locate, to_transform
from waypoints.frontends.panda.headset.runtime import Runtime

_STEREO = xr.ViewConfigurationType.PRIMARY_STEREO
_SPACES = xr.ReferenceSpaceType
_IDLE_SECONDS = 0.05
_SECONDS_TO_LEAVE = 3


class Lost(Exception):
    """The session or the runtime has gone."""


class Tracking(NamedTuple):
    head: p3d.TransformState
    """The head's pose in the player's room."""
    hands: dict[str, Hand]
    room_has_moved: bool
    """Whether the player has recentred in the runtime, so that earlier poses no longer apply."""


class XrSession:
    def __init__(self, runtime: Runtime, display: Display) -> None:
        self._instance = runtime.instance
        self._display = display
        self._state = xr.SessionState.IDLE
        self._is_running = self._has_waited = False
        self._is_worn = True
        self._room_moves_at: int | None = None
        graphics = binding(runtime, display)
        try:
            wanted = xr.SessionCreateInfo(system_id=runtime.system, next=graphics)
            self._handle = xr.create_session(runtime.instance, wanted)
            self._swapchain = Swapchain(runtime, self._handle, display)
            self.controllers = Controllers(runtime.instance, self._handle)
            self.knows_the_floor = _SPACES.STAGE in list(xr.enumerate_reference_spaces(self._handle))
            self._room_type = _SPACES.STAGE if self.knows_the_floor else _SPACES.LOCAL
            self._room, self._head = (
                xr.create_reference_space(self._handle, xr.ReferenceSpaceCreateInfo(kind))
                for kind in (self._room_type, _SPACES.VIEW)
            )
        except xr.XrException as error:
            advice = "Check that the game and the headset use the same graphics card."
            raise NoHeadset(f"OpenXR could not start a session ({type(error).__name__}). {advice}") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Ends the session, which must go before the window does. The runtime needs a few more frames."""
        with suppress(xr.XrException):
            # Ctrl-C usually lands just after `wait_frame`. The next wait would block until that frame is
            # begun.
            if self._has_waited:
                xr.begin_frame(self._handle, xr.FrameBeginInfo())
        with suppress(xr.XrException, Lost):
            if self._is_running:
                xr.request_exit_session(self._handle)
            give_up = time.monotonic() + _SECONDS_TO_LEAVE
            while self._is_running and time.monotonic() < give_up:
                with self.frame(drawing=False):
                    pass
        with suppress(xr.XrException):
            xr.destroy_session(self._handle)

    @property
    def is_attended(self) -> bool:
        """Whether the player wears the headset, and this game has its input."""
        return bool(self._state == xr.SessionState.FOCUSED and self._is_worn)

    @property
    def is_over(self) -> bool:
        return bool(self._state == xr.SessionState.EXITING)

    @contextmanager
    def frame(self, *, drawing: bool = True) -> Iterator[Tracking | None]:
        """Waits for the headset's next frame, and draws it after the block. Raises Lost.

        Yields None while there is nothing to show, or the head cannot be tracked.
        """
        try:
            self._poll()
            if not self._is_running:
                time.sleep(_IDLE_SECONDS)
                yield None
                self._display.render_window_only()
                return
            self._has_waited = True
            frame = xr.wait_frame(self._handle, xr.FrameWaitInfo())
            with suppress(xr.FrameDiscarded):
                xr.begin_frame(self._handle, xr.FrameBeginInfo())
            self._has_waited = False
            due = frame.predicted_display_time
            views = self._views(due) if drawing and frame.should_render else None
            tracking = self._track(due, views) if views else None
            yield tracking
            self._submit(due, views if tracking else None)
        except xr.XrException as error:
            raise Lost from error

    def notice(self, event: Any) -> None:
        def read(kind: Any) -> Any:
            return ctypes.cast(ctypes.byref(event), ctypes.POINTER(kind)).contents

        match xr.StructureType(event.type):
            case xr.StructureType.EVENT_DATA_SESSION_STATE_CHANGED:
                self._enter(xr.SessionState(read(xr.EventDataSessionStateChanged).state))
            case xr.StructureType.EVENT_DATA_USER_PRESENCE_CHANGED_EXT:
                self._is_worn = bool(read(xr.EventDataUserPresenceChangedEXT).is_user_present)
            case xr.StructureType.EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING:
                change = read(xr.EventDataReferenceSpaceChangePending)
                if change.reference_space_type == self._room_type:
                    self._room_moves_at = change.change_time
            case xr.StructureType.EVENT_DATA_INSTANCE_LOSS_PENDING:
                raise Lost

    def _poll(self) -> None:
        with suppress(xr.EventUnavailable):
            while True:
                self.notice(xr.poll_event(self._instance))

    def _enter(self, state: Any) -> None:
        self._state = state
        if state == xr.SessionState.READY:
            xr.begin_session(self._handle, xr.SessionBeginInfo(_STEREO))
            self._is_running = self._is_worn = True
        elif state == xr.SessionState.STOPPING:
            self._is_running = False
            xr.end_session(self._handle)
        elif state == xr.SessionState.LOSS_PENDING:
            self._is_running = False
            raise Lost

    def _views(self, due: int) -> list[Any] | None:
        state, views = xr.locate_views(self._handle, xr.ViewLocateInfo(_STEREO, due, self._room))
        known = xr.VIEW_STATE_POSITION_VALID_BIT | xr.VIEW_STATE_ORIENTATION_VALID_BIT
        return list(views) if state.view_state_flags & known == known else None

    def _track(self, due: int, views: list[Any]) -> Tracking | None:
        if (head := locate(self._head, self._room, due)) is None:
            return None
        assert self._display.eyes is not None
        fovs = (view.fov for view in views)
        angles = ((fov.angle_left, fov.angle_right, fov.angle_down, fov.angle_up) for fov in fovs)
        poses = (head.invert_compose(to_transform(view.pose)) for view in views)
        self._display.eyes.look(list(map(View, poses, angles)))
        has_moved = self._room_moves_at is not None and due >= self._room_moves_at
        self._room_moves_at = None if has_moved else self._room_moves_at
        return Tracking(head, self.controllers.read(self._room, due), has_moved)

    def _submit(self, due: int, views: list[Any] | None) -> None:
        layers = []
        if views:
            self._display.render()
            self._swapchain.fill()
            parts = [
                xr.CompositionLayerProjectionView(view.pose, view.fov, self._swapchain.part(side))
                for side, view in enumerate(views)
            ]
            layers = [ctypes.byref(xr.CompositionLayerProjection(space=self._room, views=parts))]
        else:
            self._display.render_window_only()
        xr.end_frame(self._handle, xr.FrameEndInfo(due, xr.EnvironmentBlendMode.OPAQUE, layers=layers))
        clear_errors()
