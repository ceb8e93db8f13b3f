"""Keeps the interface in front of the player: fixed to the head on a screen, or in the room in stereo."""

import math

from panda3d import core as p3d

DISTANCE = 1.3
_SLACK_DEGREES, _SLACK_METRES = 42, 0.45
_NEAR_ENOUGH = 0.08
_SECONDS_TO_FOLLOW = 0.25


class HudAnchor:
    """The node that carries the interface. In stereo it stands still, so that it can be read and gazed at.

    It glides after the player once they have turned or walked well away.
    """

    def __init__(self, head: p3d.NodePath, *, stands_free: bool) -> None:
        self._head = head
        self._stands_free = stands_free
        self._is_gliding = False
        self.node = (head.get_parent() if stands_free else head).attach_new_node("hud anchor")
        self.node.set_scale(DISTANCE if stands_free else 1)

    def face_the_player(self) -> None:
        self._move(1)

    def follow(self, elapsed: float) -> bool:
        """Returns whether it moved."""
        if not self._stands_free:
            return False
        drift = max(abs(self._turn()) / _SLACK_DEGREES, self._offset().length() / _SLACK_METRES)
        self._is_gliding = drift > (_NEAR_ENOUGH if self._is_gliding else 1)
        if self._is_gliding:
            self._move(1 - math.exp(-elapsed / _SECONDS_TO_FOLLOW))
        return self._is_gliding

    def _move(self, share: float) -> None:
        if self._stands_free:
            self.node.set_pos(self.node.get_pos() + self._offset() * share)
            self.node.set_h(self.node.get_h() + self._turn() * share)

    def _offset(self) -> p3d.Vec3:
        return self._head.get_pos() - self.node.get_pos()

    def _turn(self) -> float:
        return (self._head.get_h() - self.node.get_h() + 180) % 360 - 180
