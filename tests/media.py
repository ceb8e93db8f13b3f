"""Tiny pictures, sounds and models, each with one trait."""

import base64
import io
import json
import math
import struct
import wave

from PIL import Image

from tests.games import ROOT

STUDY = (ROOT / "tests" / "files" / "study.glb").read_bytes()
"""Exported by Blender 3.4, from `art/blender_study.py`."""
VIDEOS = {kind: (ROOT / "tests" / "files" / f"red_then_blue.{kind}").read_bytes() for kind in ("mp4", "webm")}
"""A second of red and a second of blue, from FFmpeg's `color` source. The MP4 also has a tone of 400 Hz."""


def picture(*rows, format="PNG", scale=16):
    """Each row is a list of colours."""
    image = Image.new("RGB", (len(rows[0]), len(rows)))
    image.putdata([color for row in rows for color in row])
    image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST).save(
        file := io.BytesIO(), format
    )
    return file.getvalue()


def tone(channels=1, seconds=1):
    with wave.open(file := io.BytesIO(), "wb") as sound:
        sound.setparams((channels, 2, 22050, 0, "NONE", ""))
        samples = (round(12000 * math.sin(n / 8)) for n in range(22050 * seconds))
        sound.writeframes(b"".join(struct.pack("<h", sample) * channels for sample in samples))
    return file.getvalue()


def triangle(**more):
    """Red, two metres tall along glTF's Y, with no normals. Accessor 1 is times, and 2 a cubic spline."""
    data = struct.pack("<29f", -1, 0, 0, 1, 0, 0, 0, 2, 0, 0, 1, *[0] * 12, 4, 0, 0, 0, 0, 0)
    parts = [(0, 3, "VEC3"), (36, 2, "SCALAR"), (44, 6, "VEC3")]
    accessors = [
        {"bufferView": 0, "byteOffset": at, "componentType": 5126, "count": count, "type": type}
        for at, count, type in parts
    ]
    accessors[0] |= {"min": [-1, 0, 0], "max": [1, 2, 0]}
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1], "metallicFactor": 0}}],
        "accessors": accessors,
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "buffers": [
            {
                "byteLength": len(data),
                "uri": f"data:application/octet-stream;base64,{base64.b64encode(data).decode()}",
            }
        ],
    }
    return json.dumps(document | more)
