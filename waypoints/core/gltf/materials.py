"""Brings a glTF material, in whichever of the format's styles it is written, into one form."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from waypoints.core.geometry import Point
from waypoints.core.gltf import schema

MAPS = ("color", "finish", "normal", "occlusion", "emission", "transmission")
"""The roles of a material's pictures. "finish" is metallic-roughness, or else specular-glossiness."""


class TextureMap(NamedTuple):
    texture: int
    uv_set: int
    matrix: tuple[float, float, float, float]
    """A 2 by 2 matrix, row by row. Like `offset`, it works on glTF's UVs, which start at the top left."""
    offset: tuple[float, float]


class Surface(NamedTuple):
    """A material in one common form. Its colours are linear."""

    color: tuple[float, float, float, float]
    metallic: float
    roughness: float
    specular: Point | None
    """For a specular-glossiness material. `color` is then the diffuse colour, and `metallic` is not used."""
    emission: Point
    transmission: float
    normal_scale: float
    occlusion_strength: float
    is_unlit: bool
    is_two_sided: bool
    alpha_mode: str
    alpha_cutoff: float
    maps: Mapping[str, TextureMap]

    @property
    def is_opaque(self) -> bool:
        return self.alpha_mode == "OPAQUE" and not self.transmission

    @property
    def uv_sets(self) -> list[int]:
        return sorted({found.uv_set for found in self.maps.values()})


def surface_of(document: schema.Document, index: int | None) -> Surface:
    material = schema.Material() if index is None else document.materials[index]
    pbr, older, is_unlit = material.pbr_metallic_roughness, material.specular_glossiness, bool(material.unlit)
    infos = (
        older.diffuse_texture if older else pbr.base_color_texture,
        older.specular_glossiness_texture if older else pbr.metallic_roughness_texture,
        material.normal_texture,
        material.occlusion_texture,
        material.emissive_texture,
        material.transmission.transmission_texture,
    )
    red, green, blue, alpha = map(_fraction, older.diffuse_factor if older else pbr.base_color_factor)
    return Surface(
        color=(red, green, blue, alpha),
        metallic=_fraction(pbr.metallic_factor),
        roughness=_fraction(1 - older.glossiness_factor if older else pbr.roughness_factor),
        specular=_color(older.specular_factor) if older else None,
        emission=_color(material.emissive_factor, 0 if is_unlit else material.emissive_strength),
        transmission=0 if is_unlit else _fraction(material.transmission.transmission_factor),
        normal_scale=material.normal_texture.scale if material.normal_texture else 0,
        occlusion_strength=_fraction(
            material.occlusion_texture.strength if material.occlusion_texture else 0
        ),
        is_unlit=is_unlit,
        is_two_sided=material.double_sided,
        alpha_mode=material.alpha_mode,
        alpha_cutoff=material.alpha_cutoff,
        maps={
            role: _map(info)
            for role, info in zip(MAPS[:1] if is_unlit else MAPS, infos, strict=False)
            if info and document.textures[info.index].image is not None
        },
    )


def _fraction(number: float) -> float:
    return min(max(number, 0), 1)


def _color(parts: Point, strength: float = 1) -> Point:
    red, green, blue = (max(part * strength, 0) for part in parts)
    return red, green, blue


def _map(info: schema.TextureInfo) -> TextureMap:
    transform = info.transform
    (across, down), sine, cosine = transform.scale, math.sin(transform.rotation), math.cos(transform.rotation)
    return TextureMap(
        info.index,
        info.tex_coord if transform.tex_coord is None else transform.tex_coord,
        (cosine * across, sine * down, -sine * across, cosine * down),
        transform.offset,
    )
