"""Covers the view with a colour, for the fade of a move and for the `fade` action."""

from panda3d import core as p3d

from waypoints.frontends.panda import meshes


class Fade:
    """A box round the head, so it covers the view of any lens, and of both eyes."""

    def __init__(self, head: p3d.NodePath, order: int) -> None:
        """The fade covers everything in the "fixed" bin that has a lower `order`."""
        self.seconds = 0.0
        self.color = (0.0, 0.0, 0.0)
        self._node = meshes.shape("box")
        self._node.reparent_to(head)
        self._node.set_attrib(p3d.CullFaceAttrib.make_reverse())
        self._node.set_depth_test(False)
        self._node.set_depth_write(False)
        self._node.set_transparency(p3d.TransparencyAttrib.M_alpha)
        self._node.set_bin("fixed", order)
        self.opacity = 1

    @property
    def opacity(self) -> float:
        return self._opacity

    @opacity.setter
    def opacity(self, opacity: float) -> None:
        self._opacity = min(max(opacity, 0.0), 1.0)
        self._node.set_color(*self.color, self._opacity)
        if self._opacity:
            self._node.show()
        else:
            self._node.hide()

    def close(self, elapsed: float) -> bool:
        """Covers the view by one more frame's worth. Returns whether the view is now fully covered."""
        self.opacity += elapsed / self.seconds if self.seconds else 1
        return self.opacity == 1

    def open(self, elapsed: float) -> bool:
        self.opacity -= elapsed / self.seconds if self.seconds else 1
        return self.opacity == 0
