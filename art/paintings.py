"""Paints the pictures on the hotel's walls."""

from pathlib import Path

import numpy as np
from PIL import Image

FOLDER = Path(__file__).resolve().parent.parent / "scenes" / "hotel" / "art"
WIDTH, HEIGHT = 600, 400


def landscape(seed, sky, horizon, land, sun):
    """Ranges of hills behind a lake, paler with distance."""
    random = np.random.default_rng(seed)
    y, x = np.mgrid[0:HEIGHT, 0:WIDTH] / HEIGHT
    sky, horizon, land = (np.array(color, float) for color in (sky, horizon, land))
    picture = sky + (horizon - sky) * np.clip(y / 0.6, 0, 1)[..., None]
    picture += np.clip(1.15 - np.hypot(x - sun, y - 0.3) * 12, 0, 1)[..., None] ** 0.3 * 70
    for nearness in (0.25, 0.5, 0.8):
        ridge = sum(np.sin(x * wave + random.uniform(0, 7)) / wave**1.1 for wave in (3, 7, 13, 29, 61))
        picture[y > 0.42 + 0.22 * nearness + 0.2 * ridge] = horizon + (land - horizon) * nearness
    shore = round(HEIGHT * 0.7)
    for row in range(shore, HEIGHT):
        picture[row] = (
            np.roll(picture[2 * shore - row - 1], random.integers(-5, 6), axis=0) * 0.7 + sky * 0.15
        )
    return Image.fromarray(np.uint8(np.clip(picture + random.normal(0, 3, (HEIGHT, WIDTH, 1)), 0, 255)))


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    landscape(3, (70, 92, 130), (240, 178, 120), (38, 40, 58), 1.05).save(FOLDER / "dusk.jpg", quality=85)
    landscape(8, (120, 160, 180), (226, 226, 200), (40, 78, 62), 0.4).save(FOLDER / "morning.jpg", quality=85)
