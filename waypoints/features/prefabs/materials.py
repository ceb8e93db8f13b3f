"""The built-in materials. `art/textures.py` draws their pictures."""

from pathlib import Path

from fsm.source.nodes import NOWHERE
from waypoints.core.assets import Asset
from waypoints.core.fields import to_color
from waypoints.features.objects.appearance import Material

_TEXTURES = Path(__file__).parent / "textures"


def _material(picture: str, color: str, tile: float, roughness: float, metallic: float = 0) -> Material:
    texture, normals = (Asset(_TEXTURES / f"{picture}{suffix}.jpg", NOWHERE) for suffix in ("", "_normal"))
    return Material.model_construct(
        color=to_color(color),
        texture=texture,
        normal_map=normals,
        tile=tile,
        roughness=roughness,
        metallic=metallic,
    )


MATERIALS = {
    "plaster": _material("plaster", "#e6ddcb", 2, 0.9),
    "wallpaper": _material("wallpaper", "#6f9c90", 0.7, 0.7),
    "wood": _material("wood", "#8a5a36", 1.2, 0.42),
    "planks": _material("planks", "#b98a5a", 2, 0.38),
    "panelling": _material("panelling", "#7c4e30", 1.1, 0.4),
    "tiles": _material("tiles", "#dfe6e2", 0.9, 0.2),
    "marble": _material("marble", "#f0e8d8", 1.4, 0.22),
    "carpet": _material("carpet", "#a8383a", 0.6, 1),
    "brick": _material("brick", "#b5775c", 1, 0.9),
    "concrete": _material("concrete", "#a9a7a2", 2, 0.85),
    "metal": _material("metal", "#aab0b8", 0.8, 0.35, metallic=1),
    "brass": Material.model_construct(color=to_color("#d9ab55"), roughness=0.3, metallic=1),
    "fabric": _material("fabric", "#b0584c", 0.35, 1),
    "glass": Material.model_construct(color=to_color("#bcd6e8"), roughness=0.1, opacity=0.16),
}
