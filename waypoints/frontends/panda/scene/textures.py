"""Makes Panda3D textures of pictures, and converts colours between sRGB and linear light."""

from typing import TYPE_CHECKING

from panda3d import core as p3d

if TYPE_CHECKING:
    from PIL.Image import Image

_FORMATS = {
    "RGB": (p3d.Texture.F_rgb8, p3d.Texture.F_srgb),
    "RGBA": (p3d.Texture.F_rgba8, p3d.Texture.F_srgb_alpha),
}


def texture_of(name: str, picture: "Image", *, is_srgb: bool) -> p3d.Texture:
    texture = p3d.Texture(name)
    texture.set_auto_texture_scale(p3d.ATS_none)
    texture.setup_2d_texture(*picture.size, p3d.Texture.T_unsigned_byte, _FORMATS[picture.mode][is_srgb])
    # Panda3D keeps pictures bottom row first, and blue first.
    texture.set_ram_image(picture.tobytes("raw", picture.mode.replace("RGB", "BGR"), 0, -1))
    texture.set_minfilter(p3d.SamplerState.FT_linear_mipmap_linear)
    return texture


def to_linear(part: float) -> float:
    return part / 12.92 if part <= 0.04045 else float(((part + 0.055) / 1.055) ** 2.4)


def to_srgb(part: float) -> float:
    return part * 12.92 if part <= 0.0031308 else float(1.055 * part ** (1 / 2.4) - 0.055)
