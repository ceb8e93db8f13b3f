"""Turns a model's materials into Panda3D render states, for the shader or for fixed-function lighting."""

from functools import cache
from typing import Any

from panda3d import core as p3d
from PIL import Image

from waypoints.core.assets import Asset
from waypoints.core.gltf import schema
from waypoints.core.gltf.accessors import Accessors
from waypoints.core.gltf.materials import MAPS, Surface
from waypoints.core.gltf.meshes import Primitive
from waypoints.core.gltf.outline import Damaged, TooLarge
from waypoints.core.media import DamagedPicture, read_picture
from waypoints.frontends.panda.scene.shadows import KEPT_IN_SHADOWS
from waypoints.frontends.panda.scene.textures import texture_of, to_srgb

MAX_PIXELS = 1_000_000_000
"""The limit for all of one model's pictures together."""
_S = p3d.SamplerState
_FILTERS: dict[int, Any] = {
    9728: _S.FT_nearest,
    9729: _S.FT_linear,
    9984: _S.FT_nearest_mipmap_nearest,
    9985: _S.FT_linear_mipmap_nearest,
    9986: _S.FT_nearest_mipmap_linear,
}
_WRAPS: dict[int, Any] = {33071: _S.WM_clamp, 33648: _S.WM_mirror}


class Surfaces:
    def __init__(self, asset: Asset, data: Accessors, largest_texture: int, *, is_shaded: bool) -> None:
        self._asset, self._data, self._largest, self._is_shaded = asset, data, largest_texture, is_shaded
        self._image = cache(self._read_image)
        self._texture = cache(self._make_texture)
        self._states: dict[tuple[object, ...], p3d.RenderState] = {}
        self._pixels = 0

    def state(self, primitive: Primitive, *, is_mirrored: bool) -> p3d.RenderState:
        surface, has_colors = primitive.surface, primitive.colors is not None
        # A line or a point has no face to work a normal out from.
        is_unlit = surface.is_unlit or (
            primitive.elements.shape[1] < 3 and not primitive.vertices[:, 3:].any()
        )
        if (key := (primitive.material, is_unlit, has_colors, is_mirrored)) not in self._states:
            sample = p3d.NodePath("sample")
            self._set_coverage(sample, surface, is_mirrored=is_mirrored)
            if self._is_shaded:
                self._set_shader_inputs(sample, surface._replace(is_unlit=is_unlit))
            else:
                red, green, blue = map(to_srgb, surface.color[:3])
                alpha = (surface.color[3] if surface.alpha_mode != "OPAQUE" else 1) * (
                    1 - 0.7 * surface.transmission
                )
                color = p3d.ColorAttrib.make_flat((red, green, blue, alpha))
                sample.set_attrib(p3d.ColorAttrib.make_vertex() if has_colors else color)
                sample.set_material_off()
                if is_unlit:
                    sample.set_light_off(1)
            self._states[key] = sample.get_state()
        return self._states[key]

    def _set_coverage(self, sample: p3d.NodePath, surface: Surface, *, is_mirrored: bool) -> None:
        """Sets which of the surface's pixels are drawn. Shadows use these settings too."""
        is_masked, cull = surface.alpha_mode == "MASK", p3d.CullFaceAttrib
        if color := surface.maps.get("color"):
            texture = self._texture(color.texture, self._is_shaded)
            sample.set_attrib(p3d.TextureAttrib.make(texture), KEPT_IN_SHADOWS * is_masked)
        if is_masked:
            cutoff = surface.alpha_cutoff / max(surface.color[3] if self._is_shaded else 1, 1e-6)
            # For shadows and fixed-function lighting. The shader makes its own test.
            sample.set_attrib(p3d.AlphaTestAttrib.make(p3d.RenderAttrib.M_greater_equal, min(cutoff, 1)))
        if is_blended(surface):
            sample.set_transparency(p3d.TransparencyAttrib.M_alpha)
            sample.set_depth_write(False)
        backs: Any = cull.M_cull_counter_clockwise if is_mirrored else cull.M_cull_clockwise
        sample.set_attrib(cull.make(cull.M_cull_none if surface.is_two_sided else backs))

    def _set_shader_inputs(self, sample: p3d.NodePath, surface: Surface) -> None:
        material = p3d.Material()
        material.set_base_color(surface.color)
        material.set_emission((*surface.emission, 1))
        material.set_roughness(surface.roughness)
        material.set_metallic(surface.metallic)
        sample.set_material(material)
        placements: list[tuple[float, ...]] = []
        for role in MAPS[1:]:
            found = surface.maps.get(role)
            is_srgb = role == "emission" or (role == "finish" and surface.specular is not None)
            sample.set_shader_input(
                f"{role}_map", self._texture(found.texture, is_srgb) if found else _white()
            )
            is_second = found and found.uv_set != surface.uv_sets[0]
            placements += [found.matrix, (*found.offset, bool(is_second), 1)] if found else [(0, 0, 0, 0)] * 2
        sample.set_shader_inputs(
            map_placements=[p3d.Vec4(*row) for row in placements],
            specular=(*surface.specular, 1) if surface.specular else (0, 0, 0, 0),
            strengths=(
                surface.normal_scale,
                surface.occlusion_strength,
                surface.transmission,
                surface.is_unlit,
            ),
            coverage=(surface.alpha_mode == "BLEND", surface.alpha_cutoff * (surface.alpha_mode == "MASK")),
        )

    def _make_texture(self, index: int, is_srgb: bool) -> p3d.Texture:
        document = self._data.document
        written = document.textures[index]
        assert written.image is not None
        sampler = schema.Sampler() if written.sampler is None else document.samplers[written.sampler]
        modes = (sampler.min_filter, sampler.mag_filter, sampler.wrap_s, sampler.wrap_t)
        return self._image(written.image, is_srgb, *(mode if isinstance(mode, int) else 0 for mode in modes))

    def _read_image(
        self, index: int, is_srgb: bool, smaller: int, larger: int, across: int, down: int
    ) -> p3d.Texture:
        try:
            picture = read_picture(self._asset, self._data.picture(index), largest=self._largest)
        except DamagedPicture:
            name = self._data.document.images[index].uri or "data:"
            named = f"picture {index}" if name.startswith("data:") else name
            raise Damaged(f"{named} is not a whole PNG, JPEG or WebP picture") from None
        self._pixels += picture.info["full size"][0] * picture.info["full size"][1]
        if self._pixels > MAX_PIXELS:
            raise TooLarge(f"{MAX_PIXELS:,} pixels in all its pictures")
        texture = texture_of(f"{self._asset.path.name} {index}", picture, is_srgb=is_srgb)
        texture.set_minfilter(_FILTERS.get(smaller, _S.FT_linear_mipmap_linear))
        texture.set_magfilter(_S.FT_nearest if _FILTERS.get(larger) == _S.FT_nearest else _S.FT_linear)
        texture.set_wrap_u(_WRAPS.get(across, _S.WM_repeat))
        texture.set_wrap_v(_WRAPS.get(down, _S.WM_repeat))
        return texture


def is_blended(surface: Surface) -> bool:
    return surface.alpha_mode == "BLEND" or surface.transmission > 0


@cache
def _white() -> p3d.Texture:
    return texture_of("white", Image.new("RGB", (1, 1), "white"), is_srgb=False)
