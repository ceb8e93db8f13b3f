"""Draws a waypoint's 360-degree picture, on a sphere round the player."""

from panda3d import core as p3d

from waypoints.features.movement.keys import Panorama
from waypoints.frontends.panda import meshes
from waypoints.frontends.panda.scene.asset_loader import AssetLoader, AssetRequest


def asset_of(panorama: Panorama) -> AssetRequest:
    return AssetRequest(panorama.image, "plain")


class PanoramaSphere:
    """A ball round the player, drawn before everything else, and too large for two eyes to tell apart."""

    def __init__(self, root: p3d.NodePath, assets: AssetLoader) -> None:
        self._assets = assets
        self._node = meshes.sky_ball()
        self._node.reparent_to(root)
        self._node.set_scale(500)
        self._node.set_bin("background", 0)
        self._node.set_depth_write(False)
        self._node.hide()

    def show(self, panorama: Panorama | None, eye: p3d.Point3) -> None:
        self._node.hide()
        self._node.clear_texture()
        if panorama:
            texture = self._assets[asset_of(panorama)]
            texture.set_wrap_v(p3d.SamplerState.WM_clamp)
            texture.set_minfilter(p3d.SamplerState.FT_linear)
            self._node.set_texture(texture)
            self._node.set_pos_hpr(eye, (panorama.heading, 0, 0))
            self._node.show()
