"""Paints what is seen from the windows at night: a town for the hotel, and an estuary for Low Water."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

SCENES = Path(__file__).resolve().parent.parent / "scenes"
WIDTH, HEIGHT = 4096, 2048
HORIZON = HEIGHT // 2


def clouds(random):
    """From 0 to 1. The left edge meets the right."""
    total = np.zeros((HEIGHT, WIDTH))
    for cells in (8, 16, 32, 64, 128):
        noise = Image.fromarray(np.tile(random.random((cells * 2, cells), np.float32), 3))
        total += (
            np.asarray(noise.resize((3 * WIDTH, HEIGHT), Image.Resampling.BICUBIC))[:, WIDTH:-WIDTH] / cells
        )
    return (total - total.min()) / np.ptp(total)


def sky(random, above, low, moon_heading, moon_height):
    y, x = np.mgrid[0:HEIGHT, 0:WIDTH]
    pitch, yaw = np.radians(90 - 180 * y / HEIGHT), np.radians(180 - 360 * x / WIDTH - moon_heading)
    height = np.radians(moon_height)
    alike = np.sin(pitch) * np.sin(height) + np.cos(pitch) * np.cos(height) * np.cos(yaw)
    to_moon, cover = np.degrees(np.arccos(alike.clip(-1, 1))), clouds(random)
    colors = np.array(above) + np.subtract(low, above) * np.exp(-abs(pitch) * 3.5)[..., None]
    moonlight = np.exp(-to_moon / 22) * (0.15 + 0.6 * cover) + np.clip((1.9 - to_moon) * 6, 0, 1)
    return colors * (0.55 + 0.9 * cover[..., None]) + moonlight[..., None] * (170, 185, 215)


def town():
    random = np.random.default_rng(3)
    picture = Image.fromarray(np.uint8(sky(random, (12, 17, 36), (58, 66, 98), 105, 32).clip(0, 255)))
    draw = ImageDraw.Draw(picture)
    for tallest, widest, shade, pane in ((130, 70, (30, 36, 58), 3), (230, 190, (11, 13, 24), 9)):
        left = 0
        while left < WIDTH:
            right = min(left + int(random.integers(widest // 2, widest)), WIDTH)
            top = HORIZON - int(random.integers(tallest // 3, tallest))
            ridge = top - (right - left) * random.choice([0, 0.25, 0.4])
            draw.polygon(
                [(left, HEIGHT), (left, top), ((left + right) / 2, ridge), (right, top), (right, HEIGHT)],
                shade,
            )
            draw.rectangle((left + pane, top - 4 * pane, left + 2 * pane, top), shade)
            for x in range(left + 2 * pane, right - 2 * pane, 3 * pane):
                for y in range(top + 2 * pane, HORIZON + 8 * pane, 4 * pane):
                    lit = tuple(int(part) for part in np.multiply((235, 180, 100), random.uniform(0.4, 1)))
                    unlit = tuple(part + 7 for part in shade)
                    draw.rectangle((x, y, x + pane, y + 1.7 * pane), lit if random.random() < 0.1 else unlit)
            left = right
    return picture.filter(ImageFilter.GaussianBlur(1))


def estuary():
    random = np.random.default_rng(5)
    picture = sky(random, (6, 13, 24), (44, 72, 78), 85, 9)
    x = np.arange(WIDTH) * 2 * np.pi / WIDTH
    shore = 14 + 12 * np.sin(3 * x + 1) + 6 * np.sin(11 * x) + 2 * np.sin(47 * x)
    picture[np.arange(HEIGHT)[:, None] > HORIZON - shore.clip(2)] = (5, 10, 14)
    for depth in range(HORIZON):
        wet = 0.4 + 0.2 * np.sin(5 * np.sqrt(depth) + 2 * np.sin(19 * x + depth / 31))
        picture[HORIZON + depth] = (
            np.roll(picture[HORIZON - 1 - depth], int(random.normal(0, 4)), 0) * wet[:, None]
        )
    return Image.fromarray(np.uint8(picture.clip(0, 255))).filter(ImageFilter.GaussianBlur(1))


if __name__ == "__main__":
    town().save(SCENES / "hotel" / "art" / "night.jpg", quality=88)
    estuary().save(SCENES / "low_water" / "art" / "estuary.jpg", quality=88)
