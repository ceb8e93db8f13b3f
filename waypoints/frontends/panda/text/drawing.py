"""Makes Panda3D nodes of lines of text."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence

from panda3d import core as p3d

from waypoints.core.assets import Asset
from waypoints.core.geometry import Point
from waypoints.frontends.panda.text.fonts import FontList
from waypoints.frontends.panda.text.glyph_atlas import GlyphAtlas, Page
from waypoints.frontends.panda.text.layout import Line

LEFT, CENTRE, START = "left", "centre", "start"
"""How lines are aligned. `START` is the side that a paragraph is read from."""
_PIXELS, _PIXELS_IF_LARGE = 56, 128


class Typesetter:
    """A game's fonts, and the glyphs that have been drawn with them."""

    def __init__(
        self, fonts: Iterable[Asset] = (), heading_fonts: Sequence[Asset] = (), language: str = ""
    ) -> None:
        """Raises RunError if a font is damaged."""
        fonts = list(fonts)
        self.fonts = FontList(fonts, language)
        self.heading_fonts = FontList([*heading_fonts, *fonts], language) if heading_fonts else self.fonts
        self._atlas = GlyphAtlas()

    def draw(
        self,
        lines: Sequence[Line],
        align: str = CENTRE,
        width: float = 0,
        *,
        lead: tuple[int, Point] | None = None,
        is_large: bool = False,
    ) -> p3d.NodePath:
        """The node's origin is the middle of the text, whose colour is the node's. One unit is one em.

        The lines are aligned within `width`, or within the widest line. `lead` is a count of letters at the
        start, such as a speaker's name, and a colour for them.
        """
        quads = defaultdict[tuple[Page, Point | None], list[float]](list)
        width, top = max([width, *(line.width for line in lines)]), sum(line.height for line in lines) / 2
        for line in lines:
            spare = width - line.width
            left = spare / 2 if align == CENTRE else spare if align == START and line.is_right_to_left else 0
            for glyph in line.glyphs:
                if sprite := self._atlas.sprite(
                    glyph.font, glyph.number, _PIXELS_IF_LARGE if is_large else _PIXELS
                ):
                    x, z = left - width / 2 + glyph.x, top - line.ascent + glyph.y
                    color = (*lead[1],) if lead and line is lines[0] and glyph.letter < lead[0] else None
                    for across, up in ((0, 2), (1, 2), (1, 3), (0, 2), (1, 3), (0, 3)):
                        corner = (
                            x + sprite.box[across],
                            0,
                            z + sprite.box[up],
                            sprite.uvs[across],
                            sprite.uvs[up],
                        )
                        quads[sprite.page, (1, 1, 1) if sprite.page.has_colors else color] += corner
            top -= line.height
        root = p3d.NodePath("text")
        root.set_tag("text", "".join((" " if line.start else "\n") + line.text for line in lines)[1:])
        root.set_transparency(p3d.TransparencyAttrib.M_alpha)
        root.set_depth_write(False)  # The quads of joined letters overlap.
        for (page, own_color), vertices in quads.items():
            node = root.attach_new_node(_triangles(vertices))
            node.set_texture(page.texture())
            if own_color:
                node.set_color(p3d.Vec4(*own_color, 1))
        return root


def _triangles(vertices: Sequence[float]) -> p3d.GeomNode:
    data = p3d.GeomVertexData("glyphs", p3d.GeomVertexFormat.get_v3t2(), p3d.Geom.UH_static)
    data.modify_array_handle(0).copy_data_from(array("f", vertices).tobytes())
    triangles = p3d.GeomTriangles(p3d.Geom.UH_static)
    triangles.add_next_vertices(data.get_num_rows())
    geom, node = p3d.Geom(data), p3d.GeomNode("glyphs")
    geom.add_primitive(triangles)
    node.add_geom(geom)
    node.set_into_collide_mask(p3d.BitMask32.all_off())
    return node
