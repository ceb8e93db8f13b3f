"""Compiles the shaders that the front ends share.

They are GLSL 1.20, the latest version that macOS offers together with fixed-function drawing.
"""

from functools import cache
from pathlib import Path

from panda3d import core as p3d

_FOLDER = Path(__file__).parents[2] / "shaders"


@cache
def shader(vertex: str, fragment: str, **definitions: float) -> p3d.Shader:
    """Each stage starts with the definitions. The fragment stage also gets `common.glsl`."""
    header = "#version 120\n" + "".join(f"#define {name} {value}\n" for name, value in definitions.items())
    first, common, second = (
        (_FOLDER / name).read_text("utf-8") for name in (f"{vertex}.vert", "common.glsl", f"{fragment}.frag")
    )
    return p3d.Shader.make(p3d.Shader.SL_GLSL, header + first, header + common + second)
