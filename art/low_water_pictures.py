"""Paints Low Water's title screen, and the two sides of its ledger."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

FOLDER = Path(__file__).resolve().parent.parent / "scenes" / "low_water" / "art"
WIDTH, HEIGHT, SHORE = 1600, 900, 610


def title():
    """A house on a headland, and the moon in the mud."""
    random = np.random.default_rng(4)
    y, x = np.mgrid[0:SHORE, 0:WIDTH]
    sky = np.array((5, 12, 20)) + np.array((34, 62, 62)) * ((y / SHORE) ** 2)[..., None]
    to_moon = np.hypot(x - 300, y - 330)
    glow = np.exp(-to_moon / 170) * 0.4 + np.clip(44 - to_moon, 0, 1) * 0.62
    sky = sky + glow[..., None] * (190, 215, 200)
    sky[y > SHORE + 6 - 120 / (1 + np.exp((1130 - x) / 45)) + 4 * np.sin(x / 23)] = (3, 7, 10)
    above = Image.fromarray(np.uint8(np.clip(sky, 0, 255)))
    draw = ImageDraw.Draw(above)
    house = [(1290, 520), (1290, 410), (1340, 360), (1372, 392), (1372, 350), (1388, 350), (1388, 400)]
    draw.polygon([*house, (1450, 400), (1480, 440), (1480, 520)], (3, 7, 10))
    draw.rectangle((1328, 415, 1346, 443), (240, 190, 100))
    picture = np.zeros((HEIGHT, WIDTH, 3))
    picture[:SHORE] = above
    for row in range(SHORE, HEIGHT):
        depth = row - SHORE
        mirrored = np.roll(
            picture[SHORE - 1 - int(depth * 1.5)], int(random.normal(0, 2 + depth / 14)), axis=0
        )
        wet = 0.42 + 0.22 * np.sin(
            90 * np.sqrt(depth + 9) / 17 + np.sin(np.arange(WIDTH) / 210 + depth / 31) * 2
        )
        picture[row] = mirrored * wet[:, None] + (2, 5, 7)
    picture += random.normal(0, 1.5, (HEIGHT, WIDTH, 1))
    return Image.fromarray(np.uint8(np.clip(picture, 0, 255))).filter(ImageFilter.GaussianBlur(0.8))


def ledger(is_open):
    random = np.random.default_rng(2)
    page = Image.new("RGB", (720, 960), (226, 214, 184) if is_open else (52, 70, 62))
    draw = ImageDraw.Draw(page)
    if is_open:
        draw.line((150, 0, 150, 960), (176, 92, 80), 3)
        for y in range(120, 920, 64):
            draw.line((30, y, 690, y), (150, 164, 170), 2)
            for start, end in ((50, 130), (175, random.integers(380, 660))) if y < 600 else ():
                across = np.arange(start, end, 2.0)
                up = y - 16 + np.sin(across / 3.1) * 11 * np.sin(across / 17 + y)
                draw.line(list(zip(across + np.cos(across / 3.1) * 4, up, strict=True)), (50, 52, 84), 3)
    else:
        draw.rectangle((0, 0, 90, 960), (78, 44, 34))
        draw.rectangle((140, 60, 660, 900), outline=(176, 148, 84), width=6)
        for y in (430, 480, 530):
            across = np.arange(260, 540, 2.0)
            draw.line(list(zip(across, y + np.sin(across / 15) * 14, strict=True)), (176, 148, 84), 8)
    return page.reduce(2)


if __name__ == "__main__":
    for name, picture in {"title": title(), "ledger": ledger(False), "ledger_page": ledger(True)}.items():
        picture.save(FOLDER / f"{name}.jpg", quality=86)
