"""Paints the portraits of Low Water's speakers."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

FOLDER = Path(__file__).resolve().parent.parent / "scenes" / "low_water" / "art"
WIDTH, HEIGHT = 800, 1000


def portrait(ground, coat, skin, hair, *, bun=False, beard=False, glasses=False):
    """Head and shoulders, lit from the left. It is painted at twice its final size."""
    canvas = Image.new("RGB", (WIDTH, HEIGHT), ground)
    paint, shade, ink = ImageDraw.Draw(canvas), tuple(round(part * 0.8) for part in skin), (34, 26, 24)

    def oval(x, y, wide, high, color=None, **style):
        paint.ellipse((400 + x - wide, y - high, 400 + x + wide, y + high), color, **style)

    if bun:
        oval(0, 150, 85, 70, hair)
    oval(0, 1010, 370, 320, coat)
    paint.rectangle((335, 560, 465, 720), shade)
    paint.polygon([(305, 680), (400, 740), (495, 680), (470, 790), (400, 850), (330, 790)], (226, 220, 204))
    oval(0, 365, 185, 205, hair)
    for side in (-1, 1):
        oval(side * 158, 450, 24, 44, shade)
    oval(0, 440, 155, 205, skin)
    paint.chord((232, 190, 568, 430), 180, 360, hair)
    if beard:
        paint.chord((250, 380, 550, 700), 0, 180, hair)
        oval(0, 535, 75, 26, hair)
    for side in (-1, 1):
        oval(side * 62, 420, 30, 14, (232, 226, 214))
        oval(side * 62, 420, 14, 14, ink)
        paint.line(
            [(400 + side * 28, 388), (400 + side * 68, 376), (400 + side * 100, 388)], hair, 11, "curve"
        )
        if glasses:
            oval(side * 62, 422, 50, 42, outline=(190, 160, 80), width=6)
    paint.polygon([(402, 425), (430, 508), (385, 512)], shade)
    paint.line([(355, 568), (400, 564), (445, 568)], (122, 66, 62), 11, "curve")
    y, x = np.mgrid[0:HEIGHT, 0:WIDTH] / HEIGHT
    light = np.clip(1.25 - 1.1 * np.hypot(x - 0.3, y - 0.38), 0.3, 1.1)[..., None]
    grain = np.random.default_rng(5).normal(0, 7, (HEIGHT, WIDTH, 1))
    lit = np.asarray(canvas.filter(ImageFilter.GaussianBlur(3))) * light + grain
    return Image.fromarray(np.uint8(np.clip(lit, 0, 255))).reduce(2)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, picture in {
        "ada": portrait((96, 78, 52), (70, 80, 122), (224, 176, 144), (154, 148, 140), bun=True),
        "voss": portrait((104, 58, 50), (58, 46, 44), (214, 170, 138), (30, 24, 20), glasses=True),
        "quill": portrait((44, 82, 80), (29, 53, 52), (196, 184, 160), (206, 210, 204), beard=True),
    }.items():
        picture.save(FOLDER / f"{name}.jpg", quality=85)
