"""Loads the art that stands in no scene: fonts, the interface's pictures, icons, items and markers.

A damaged file is left out, and its error is added to `errors`.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, TypeVar

from panda3d import core as p3d

from fsm import RunError
from waypoints.core.assets import Asset
from waypoints.core.geometry import Point
from waypoints.features.game import Game
from waypoints.features.objects.props import Prop
from waypoints.frontends.panda import meshes
from waypoints.frontends.panda.scene.asset_loader import AssetLoader, AssetRequest
from waypoints.frontends.panda.scene.lighting import Lighting
from waypoints.frontends.panda.text.drawing import Typesetter
from waypoints.frontends.panda.text.layout import lay_out

if TYPE_CHECKING:
    from waypoints.frontends.panda.video import Video

T = TypeVar("T")

_PICTURES_KEPT = 64
_BADGE_COLORS: dict[str, Point] = {"question": (0.44, 0.82, 1.0)}
_BADGE_LETTERS = {"info": "i", "question": "?"}
_ARROW = [(0, 0.26), (-0.22, 0), (0.22, 0)], [(-0.075, 0), (-0.075, -0.22), (0.075, -0.22), (0.075, 0)]


def badge(color: Point, symbol: p3d.NodePath | None = None) -> p3d.NodePath:
    """A symbol in a ring, one metre across, that always faces the camera. The default symbol is an arrow."""
    node = _billboard()
    for part, paint in (
        (meshes.disc(0, 0.42), (0.03, 0.03, 0.05, 0.72)),
        (meshes.disc(0.42, 0.5), (*color, 1)),
        (symbol or meshes.polygons(*_ARROW), (*color, 1)),
    ):
        part.reparent_to(node)
        part.set_color(paint)
    # The symbol stands a little in front of the disc, and is drawn after it.
    node.get_child(2).set_y(-0.04)
    if symbol:
        symbol.set_bin("fixed", 1)
    else:
        parts = p3d.NodePath("parts")
        node.get_children().reparent_to(parts)
        meshes.merge(parts)
        parts.reparent_to(node)
    return node


def _billboard() -> p3d.NodePath:
    node = p3d.NodePath("badge")
    node.set_billboard_point_eye()
    node.set_transparency(p3d.TransparencyAttrib.M_alpha)
    return node


class Artwork:
    def __init__(self, game: Game, assets: AssetLoader) -> None:
        """Raises RunError if a font is damaged."""
        self.game = game
        self.errors: list[RunError] = []
        self.typesetter = Typesetter(game.theme.fonts, game.theme.look.font, game.languages.shown)
        self.picture = lru_cache(_PICTURES_KEPT)(self._picture)
        self.video = lru_cache(1)(self._video)
        self._assets = assets
        self._props: dict[int, p3d.NodePath] = {}

    def picture_named(self, file: str) -> p3d.Texture | None:
        return self.picture(self.game.assets.named(file) if file else None)

    def badge(self, icon: str, color: Point | None) -> p3d.NodePath:
        """`icon` is "go", "info" or "question", or else the badge has a plain dot."""
        look = self.game.theme.look
        if picture := self.picture(getattr(look.icons, icon, None)):
            node, shape = _billboard(), picture.get_x_size() / picture.get_y_size()
            meshes.picture_card(min(shape, 1), min(1 / shape, 1)).reparent_to(node)
            node.set_texture(picture)
            return node
        if icon == "go":
            return badge(color or look.accent)
        symbol = meshes.disc(0, 0.07)
        if icon in _BADGE_LETTERS:
            symbol = self.typesetter.draw(lay_out(_BADGE_LETTERS[icon], self.typesetter.fonts), is_large=True)
            symbol.set_scale(0.74)
        return badge(color or _BADGE_COLORS.get(icon, (1, 1, 1)), symbol)

    def prop(self, prop: Prop) -> p3d.NodePath:
        """A new copy of a prop. It has no light of its own, so put it under `lit_by_itself`."""
        if id(prop) not in self._props:
            self._props[id(prop)] = self.attempt(lambda: self._build(prop)) or p3d.NodePath("damaged")
        return self._props[id(prop)].copy_to(p3d.NodePath())

    def attempt(self, load: Callable[[], T]) -> T | None:
        try:
            return load()
        except RunError as error:
            self.errors.append(error)
            return None

    def _picture(self, asset: Asset | None) -> p3d.Texture | None:
        return self.attempt(lambda: self._assets[AssetRequest(asset, "panel")]) if asset else None

    def _video(self, file: str) -> "Video | None":
        from waypoints.frontends.panda.video import Video  # It brings in NumPy, which is slow to load.

        asset = self.game.assets.named(file)
        return self.attempt(lambda: Video(asset)) if asset else None

    def _build(self, prop: Prop) -> p3d.NodePath:
        root = p3d.NodePath("prop")
        if prop.model:
            model = self._assets[AssetRequest(self.game.assets.used[prop.model.path], "prop")].root.copy_to(
                root
            )
            model.set_color_scale(*prop.tint or (1, 1, 1), 1)
        for piece in prop.pieces:
            node = meshes.shape(piece.shape)
            node.reparent_to(root)
            node.set_pos_hpr_scale(piece.at, piece.rotate, piece.size)
            node.set_color(*piece.color, piece.material.opacity)
            if piece.material.opacity < 1:
                node.set_transparency(p3d.TransparencyAttrib.M_alpha)
            if piece.material.texture:
                node.set_texture(self._assets[AssetRequest(piece.material.texture, "plain")])
            if piece.glow:
                node.set_light_off(1)
        return root


def lit_by_itself(parent: p3d.NodePath) -> p3d.NodePath:
    """A node with its own lights, so that its contents look the same in a dark room and a bright one."""
    node = parent.attach_new_node("own light")
    Lighting(node).set_level(0.8)
    return node
