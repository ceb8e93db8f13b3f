"""How scenery is lit: per pixel where there are shaders, and per vertex on the software renderer."""

from collections.abc import Sequence
from pathlib import Path

from panda3d import core as p3d

from waypoints.game.fields import Point
from waypoints.game.object_spec import LampSpec

MAX_LAMPS = 8

Lamp = tuple[p3d.Point3, LampSpec]


class Lighting:
    """Fixed-function lighting, in sRGB. It has no lamps: on a wall with four vertices they would not show."""

    def __init__(self, root: p3d.NodePath) -> None:
        self._ambient, self._sun = p3d.AmbientLight("ambient"), p3d.DirectionalLight("sun")
        self._sun.set_direction((-0.3, 0.5, -0.8))
        for light in (self._ambient, self._sun):
            root.set_light(root.attach_new_node(light))
        root.set_attrib(p3d.RescaleNormalAttrib.make(p3d.RescaleNormalAttrib.M_normalize))

    def working_color(self, color: Point) -> p3d.Vec4:
        return p3d.Vec4(*color, 1)

    def paint(self, node: p3d.NodePath, color: Point, glow: bool) -> None:
        material = p3d.Material()
        material.set_base_color(self.working_color(color))
        material.set_metallic(0)
        material.set_emission(self.working_color(color if glow else (0, 0, 0)))
        node.set_material(material)

    def highlight(self, node: p3d.NodePath, on: bool) -> None:
        if on:
            node.set_render_mode_filled_wireframe((1, 0.85, 0.4, 1))
        else:
            node.clear_render_mode()

    def light(self, ambient: Point, lamps: Sequence[Lamp]) -> None:
        level = self.working_color(ambient) + p3d.Vec4(0.3 if lamps else 0)
        self._ambient.set_color(level * 0.8)
        self._sun.set_color(level * 0.5)


class ShaderLighting(Lighting):
    def __init__(self, root: p3d.NodePath) -> None:
        vertex, fragment = (
            Path(__file__).with_name(f"scenery.{stage}").read_text("utf-8") for stage in ("vert", "frag")
        )
        self._root = root
        root.set_shader(p3d.Shader.make(p3d.Shader.SL_GLSL, vertex, fragment))
        root.set_attrib(p3d.ColorAttrib.make_vertex())
        self.paint(root, (1, 1, 1), glow=False)
        self.highlight(root, False)
        self.light((1, 1, 1), ())

    def working_color(self, color: Point) -> p3d.Vec4:
        return p3d.Vec4(color[0] ** 2.2, color[1] ** 2.2, color[2] ** 2.2, 1)

    def highlight(self, node: p3d.NodePath, on: bool) -> None:
        node.set_shader_input("highlight", float(on))

    def light(self, ambient: Point, lamps: Sequence[Lamp]) -> None:
        """The first `MAX_LAMPS` lamps shine."""
        places, colors = [p3d.Vec4(0, 0, 0, 1)] * MAX_LAMPS, [p3d.Vec4(0)] * MAX_LAMPS
        for index, (position, lamp) in enumerate(lamps[:MAX_LAMPS]):
            places[index] = p3d.Vec4(position, lamp.range)
            colors[index] = self.working_color(lamp.color) * lamp.strength
        self._root.set_shader_inputs(
            ambient=self.working_color(ambient).xyz, lamp_places=places, lamp_colors=colors
        )
