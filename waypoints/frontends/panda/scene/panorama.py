"""Draws a panorama round the player: a picture on all or part of a sphere, or six on a cube."""

from panda3d import core as p3d

from waypoints.features.scenes.keys import Panorama
from waypoints.features.scenes.panoramas import coverage_of
from waypoints.frontends.panda import meshes
from waypoints.frontends.panda.picking import let_rays_through
from waypoints.frontends.panda.scene.asset_loader import AssetLoader, AssetRequest

_FACES = (0, 0), (-90, 0), (180, 0), (90, 0), (0, 90), (0, -90)
"""The heading and the pitch of each face of a cube, in the order that they are written."""


def assets_of_panorama(panorama: Panorama | None) -> list[AssetRequest]:
    return [AssetRequest(picture, "panorama") for picture in panorama.pictures] if panorama else []


class PanoramaSphere:
    """It is drawn before everything else, and is so large that both eyes see the same picture."""

    def __init__(self, root: p3d.NodePath, assets: AssetLoader) -> None:
        self._assets = assets
        self._shown: Panorama | None = None
        self._node = root.attach_new_node("panorama")
        self._node.set_scale(500)
        self._node.set_bin("background", 0)
        self._node.set_depth_write(False)

    def show(self, panorama: Panorama | None, eye: p3d.Point3) -> None:
        self._node.set_pos(eye)
        if panorama is self._shown:
            return
        self._shown = None
        self._node.node().remove_all_children()
        pictures = [self._assets[need] for need in assets_of_panorama(panorama)]
        if panorama:
            texture, xmp = pictures[0]
            coverage = coverage_of(
                panorama, (texture.get_x_size(), texture.get_y_size()), xmp * bool(panorama.image)
            )
            self._node.set_hpr(panorama.heading, coverage.pitch, coverage.roll)
            surfaces = (
                [meshes.sky_ball(*coverage[:3])] if panorama.image else [_face(*turn) for turn in _FACES]
            )
            for surface, (texture, _) in zip(surfaces, pictures, strict=True):
                goes_round = panorama.image and coverage.width == 360
                texture.set_wrap_u(p3d.SamplerState.WM_repeat if goes_round else p3d.SamplerState.WM_clamp)
                texture.set_wrap_v(p3d.SamplerState.WM_clamp)
                surface.reparent_to(self._node)
                surface.set_texture(texture)
            let_rays_through(self._node)
        self._shown = panorama


def _face(heading: float, pitch: float) -> p3d.NodePath:
    holder, card = p3d.NodePath("face"), meshes.picture_card(2, 2)
    card.reparent_to(holder)
    card.set_y(1)
    holder.set_hpr(heading, pitch, 0)
    return holder
