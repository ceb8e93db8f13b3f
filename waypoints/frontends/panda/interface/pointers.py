"""Shows where the player points when there is no mouse: a dot, and a beam from each hand."""

from collections.abc import Mapping

from panda3d import core as p3d

from waypoints.frontends.panda import meshes

_IDLE, _ON_TARGET = (1, 1, 1, 0.45), (1, 0.83, 0.45, 0.9)
_DOT_SIZE_A_METRE = 0.011
_BEAM_WIDTH, _RESTING_BEAM, _LONGEST_BEAM = 0.004, 0.12, 6


class Pointers:
    def __init__(self, root: p3d.NodePath) -> None:
        self._root = root.attach_new_node("pointers")
        self._root.set_transparency(p3d.TransparencyAttrib.M_alpha)
        # Over a menu, which is itself over the fade, since a menu must work in the dark.
        self._root.set_bin("fixed", 2100)
        self._root.set_depth_test(False)
        self._root.set_depth_write(False)
        self._beams = self._root.attach_new_node("beams")
        self._dot = self._root.attach_new_node("dot")
        for size, color in ((1.6, (0, 0, 0, 0.6)), (1, (1, 1, 1, 1))):
            self._part(self._dot, "sphere", size).set_color(color)
        self._hands: dict[str, tuple[p3d.NodePath, p3d.NodePath]] = {}
        self._root.hide()

    def hide(self) -> None:
        self._root.hide()

    def show(
        self,
        eye: p3d.Point3,
        end: p3d.Point3,
        hands: Mapping[str, p3d.TransformState],
        pointing: str,
        *,
        on_target: bool,
    ) -> None:
        """The ray that ends at `end` starts at the hand that is `pointing`, or else at the eye."""
        self._root.show()
        self._dot.set_pos(end)
        self._dot.set_scale(max((end - eye).length(), 0.1) * _DOT_SIZE_A_METRE)
        self._dot.set_alpha_scale(1 if on_target else 0.7)
        for name in self._hands.keys() - hands.keys():
            self._hands.pop(name)[0].remove_node()
        for name, pose in hands.items():
            hand, beam = self._hands.get(name) or self._hands.setdefault(name, self._hand())
            hand.set_transform(pose)
            reach = min((end - pose.get_pos()).length(), _LONGEST_BEAM)
            length = reach if name == pointing else _RESTING_BEAM
            beam.set_scale(_BEAM_WIDTH, max(length, 0.01), _BEAM_WIDTH)
            beam.set_y(length / 2)
            beam.set_color(_ON_TARGET if on_target and name == pointing else _IDLE)

    def _hand(self) -> tuple[p3d.NodePath, p3d.NodePath]:
        hand = self._beams.attach_new_node("hand")
        beam, grip = self._part(hand, "box", 1), self._part(hand, "sphere", (0.032, 0.11, 0.032))
        grip.set_y(-0.05)
        grip.set_color(0.3, 0.32, 0.38, 1)
        return hand, beam

    @staticmethod
    def _part(parent: p3d.NodePath, shape: str, size: float | tuple[float, float, float]) -> p3d.NodePath:
        part = meshes.shape(shape)
        part.reparent_to(parent)
        part.set_scale(size)
        return part
