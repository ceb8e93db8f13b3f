"""Draws the tour's floor plan, and cuts the pictures for its cards and its title out of its panoramas."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

FOLDER = Path(__file__).resolve().parent.parent / "scenes" / "tour" / "art"
PAPER, FLOOR, WALL, FAINT = (26, 34, 50), (40, 54, 78), (196, 210, 232), (92, 112, 146)
FINE = 3
"""The plan is drawn this many times too large, to smooth its lines."""


def view(panorama, yaw, pitch, degrees_wide, size=(900, 600)):
    """What a camera in the middle of the panorama would see."""
    source = Image.open(FOLDER / f"{panorama}.jpg")
    pixels = np.asarray(source.resize((2 * source.width, 2 * source.height), Image.Resampling.LANCZOS))
    rows, columns = np.mgrid[0 : size[1], 0 : size[0]] + 0.5
    scale = 2 * np.tan(np.radians(degrees_wide / 2)) / size[0]
    right, up, tilt = (columns - size[0] / 2) * scale, (size[1] / 2 - rows) * scale, np.radians(pitch)
    ahead, up = np.cos(tilt) - up * np.sin(tilt), np.sin(tilt) + up * np.cos(tilt)
    x = (np.arctan2(right, ahead) + np.radians(yaw)) / (2 * np.pi) + 0.5
    y = 0.5 - np.arctan2(up, np.hypot(right, ahead)) / np.pi
    height, width, _ = pixels.shape
    picture = Image.fromarray(pixels[(y * height).astype(int), (x * width).astype(int) % width])
    return picture.filter(ImageFilter.GaussianBlur(0.7))


def plan():
    """The third floor above, and the ground floor and the cellar below."""
    canvas = Image.new("RGB", (900 * FINE, 620 * FINE), PAPER)
    draw = ImageDraw.Draw(canvas)

    def room(*edges, fill=FLOOR, outline=WALL, width=5):
        draw.rectangle([edge * FINE for edge in edges], fill, outline, width * FINE)

    def door(x, y, is_upright=False):
        room(
            *((x - 7, y - 20, x + 7, y + 20) if is_upright else (x - 20, y - 7, x + 20, y + 7)), outline=None
        )

    def stairs(left, top, right, bottom):
        for step in range(left, right, 12):
            room(step, top, step + 13, bottom, outline=FAINT, width=1)

    for left in range(50, 850, 160):
        room(left, 40, left + 165, 175, fill=FLOOR if left == 210 else PAPER, outline=FAINT)
    room(210, 40, 375, 175)
    room(50, 170, 855, 270)
    door(292, 172)
    room(222, 52, 270, 120, outline=FAINT, width=2)
    stairs(770, 185, 840, 255)
    room(50, 330, 500, 580)
    door(275, 578)
    stairs(230, 345, 320, 400)
    room(400, 380, 430, 500, outline=FAINT, width=2)
    room(560, 370, 855, 580)
    stairs(575, 520, 650, 565)
    draw.ellipse([edge * FINE for edge in (770, 390, 835, 455)], outline=FAINT, width=2 * FINE)
    return canvas.reduce(FINE)


if __name__ == "__main__":
    plan().quantize(64).save(FOLDER / "plan.png", optimize=True)
    for name, picture in {
        "chandelier": view("lobby", 0, 34, 44),
        "music_box": view("room", 24, -24, 50),
        "boiler": view("cellar", -36, -6, 75),
        "title": view("lobby", 0, 6, 100, (1600, 900)).filter(ImageFilter.GaussianBlur(5)),
    }.items():
        picture.save(FOLDER / f"{name}.webp", quality=82)
