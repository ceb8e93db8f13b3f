"""What each level of the picture quality setting turns on."""

from typing import NamedTuple


class Quality(NamedTuple):
    anti_aliasing: bool
    shadowed_lamps: int
    lamp_shadow_pixels: int
    sun_shadow_pixels: int
    fine_detail: bool
    """Normal maps, highlights, soft shadows, shaded corners, bloom, and reflections in more than metal."""
    probe_pixels: int


QUALITIES = {
    "low": Quality(False, 0, 0, 1024, False, 32),
    "medium": Quality(True, 4, 256, 2048, True, 256),
    "high": Quality(True, 8, 384, 3072, True, 512),
}
