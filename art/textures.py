"""Draws the built-in materials. Each is a pale colour map, to be tinted, and a normal map."""

from pathlib import Path

import numpy as np
from PIL import Image

FOLDER = Path(__file__).resolve().parent.parent / "waypoints" / "vocabulary" / "textures"
SIZE = 512
V, U = np.mgrid[0:SIZE, 0:SIZE] / SIZE
RANDOM = np.random.default_rng(7)


def noise(across, down=None):
    """Tiling noise with about so many features across and down, with a deviation of 1."""
    frequencies = np.fft.fftfreq(SIZE, 1 / SIZE)
    window = np.exp(-((frequencies[None, :] / across) ** 2) - (frequencies[:, None] / (down or across)) ** 2)
    field = np.fft.ifft2(np.fft.fft2(RANDOM.normal(size=(SIZE, SIZE))) * window).real
    return (field - field.mean()) / field.std()


def step(field, width):
    """0 where the field is 0, rising smoothly to 1 at `width`."""
    ramp = np.clip(field / width, 0, 1)
    return ramp * ramp * (3 - 2 * ramp)


def bond(columns, rows, stagger=0.0):
    """For bricks, tiles and boards: each pixel's distance from a joint, and a random shade for its block."""
    row = np.floor(V * rows)
    along = (U * columns + row * stagger) % columns
    to_joint = np.minimum(
        np.minimum(along % 1, -along % 1) / columns, np.minimum(V * rows % 1, -V * rows % 1) / rows
    )
    return to_joint, RANDOM.normal(size=(rows, columns))[row.astype(int), along.astype(int)]


def grain():
    return 0.05 * noise(3, 90) + 0.035 * np.sin(2.5 * noise(2, 9)) + 0.02 * noise(12, 220)


def plaster():
    return 0.95 + 0.012 * noise(4) + 0.008 * noise(60), 0.12 * noise(90)


def wallpaper():
    """Overlapping fans."""
    x, y = U * 2, V * 4
    row = np.floor(y)
    upper = np.hypot((x + row / 2) % 1 - 0.5, (1 - y % 1) / 2)
    lower = np.hypot((x + row / 2 + 0.5) % 1 - 0.5, (2 - y % 1) / 2)
    radius = np.where(upper < 0.5, upper, lower)
    lines = 1 - step(np.abs(radius * 6 % 1 - 0.97), 0.12)
    return 0.72 + 0.28 * lines + 0.012 * noise(70) + 0.015 * noise(3), 0.35 * lines + 0.05 * noise(150)


def wood():
    fibres = grain()
    return 0.85 + fibres, 1.5 * fibres


def planks():
    to_joint, shade = bond(2, 12, stagger=5 / 6)
    face, fibres = step(to_joint, 0.004), grain()
    return (0.83 + 0.06 * shade + fibres) * (0.45 + 0.55 * face), 1.2 * face + fibres


def panelling():
    to_joint, _ = bond(2, 1)
    raised = 1 - step(to_joint - 0.06, 0.012) + 0.7 * step(to_joint - 0.085, 0.025)
    return (0.85 + grain().T) * (0.62 + 0.38 * np.minimum(raised, 1)), 5 * raised


def tiles():
    to_joint, shade = bond(4, 8, stagger=0.5)
    face = step(to_joint - 0.002, 0.007)
    return (0.95 + 0.02 * shade) * (0.55 + 0.45 * face), 2.5 * face + 0.5 * noise(9)


def marble():
    """A chequered floor."""
    to_joint, _ = bond(2, 2)
    veins = np.exp(-((noise(3) + 0.35 * noise(14) + 0.1 * noise(60)) ** 2) * 40)
    dark = (np.floor(U * 2) + np.floor(V * 2)) % 2
    stone = np.where(dark, 0.36 + 0.09 * veins, 0.97 - 0.12 * veins) + 0.012 * noise(8)
    return stone * (0.6 + 0.4 * step(to_joint, 0.003)), 0.8 * step(to_joint, 0.004)


def carpet():
    diamonds = np.abs(U * 2 % 1 - 0.5) + np.abs(V * 2 % 1 - 0.5)
    pattern = np.maximum(1 - step(np.abs(diamonds - 0.44) - 0.015, 0.01), 1 - step(diamonds - 0.1, 0.01))
    pile = noise(220)
    return 0.68 + 0.28 * pattern + 0.035 * pile, 0.3 * pile


def brick():
    to_joint, shade = bond(4, 12, stagger=0.5)
    face = step(to_joint - 0.004 + 0.001 * noise(40), 0.006)
    return 0.62 + face * (0.2 + 0.07 * shade) + 0.03 * noise(50) + 0.025 * noise(3), 3 * face + 0.3 * noise(
        70
    )


def concrete():
    return 0.86 + 0.03 * noise(4) + 0.02 * noise(25) + 0.02 * noise(180), 0.2 * noise(120)


def metal():
    return 0.93 + 0.02 * noise(3, 200) + 0.015 * noise(5), 0.04 * noise(3, 200)


def fabric():
    weave = np.sin(U * np.pi * 128) * np.sin(V * np.pi * 128)
    return 0.88 + 0.04 * weave + 0.02 * noise(6, 160) + 0.02 * noise(160, 6), 0.35 * weave


def save(name, shade, height):
    """Normal maps are OpenGL's way up, as in glTF: green points to the top of the picture."""
    right = (np.roll(height, 1, axis=1) - np.roll(height, -1, axis=1)) / 2
    up = (np.roll(height, -1, axis=0) - np.roll(height, 1, axis=0)) / 2
    normals = np.dstack([right, up, np.ones_like(up)])
    normals = normals / np.linalg.norm(normals, axis=2, keepdims=True) / 2 + 0.5
    for suffix, picture in (("", shade), ("_normal", normals)):
        pixels = np.uint8(np.clip(picture, 0, 1) * 255 + 0.5)
        Image.fromarray(pixels).save(FOLDER / f"{name}{suffix}.jpg", quality=88, subsampling=0)


if __name__ == "__main__":
    for draw in (
        plaster,
        wallpaper,
        wood,
        planks,
        panelling,
        tiles,
        marble,
        carpet,
        brick,
        concrete,
        metal,
        fabric,
    ):
        save(draw.__name__, *draw())
