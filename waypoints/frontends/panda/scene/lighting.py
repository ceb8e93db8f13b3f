"""Lights the scenes: per pixel with a shader, or with fixed-function lights where there are no shaders."""

import math
import struct
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from panda3d import core as p3d

from waypoints.core.geometry import ORIGIN, Frame, Point
from waypoints.features.objects.appearance import Lamp, Piece
from waypoints.features.objects.particles import Particles
from waypoints.features.scenes.keys import Sun
from waypoints.features.scenes.loading import Scene
from waypoints.frontends.panda.quality import Quality
from waypoints.frontends.panda.scene import shadows
from waypoints.frontends.panda.scene.asset_loader import AssetLoader, AssetRequest
from waypoints.frontends.panda.scene.particles import particle_cloud
from waypoints.frontends.panda.scene.probe import Probe
from waypoints.frontends.panda.scene.shaders import shader
from waypoints.frontends.panda.scene.textures import to_linear
from waypoints.frontends.panda.viewport import Viewport

MAX_LAMPS = 8
_CLOCK_SECONDS = 3600  # The shader's clock wraps round, before its floats lose precision.


class PlacedLamp(NamedTuple):
    position: p3d.Point3
    direction: p3d.LVecBase3f
    lamp: Lamp

    def cone(self) -> p3d.Vec4:
        """The beam, packed for the shader.

        For light that leaves in the direction `d`, the dot product with `(d, 1)` rises from 0 at the beam's
        edge to 1 inside the beam.
        """
        if self.lamp.cone is None:
            return p3d.Vec4(0, 0, 0, 1)
        outer, inner = (
            math.cos(math.radians(self.lamp.cone / 2 * share)) for share in (1, 1 - self.lamp.softness)
        )
        return p3d.Vec4(self.direction, -outer) / max(inner - outer, 1e-5)


_NORMALS = p3d.TextureStage("normals")
_NORMALS.set_mode(p3d.TextureStage.M_normal)


def _with_a_finish() -> p3d.GeomVertexFormat:
    layout = p3d.GeomVertexFormat(p3d.GeomVertexFormat.get_v3n3t2())
    layout.add_array(p3d.GeomVertexArrayFormat("piece_finish", 4, p3d.Geom.NT_float32, p3d.Geom.C_other))
    return p3d.GeomVertexFormat.register_format(layout)


_WITH_A_FINISH = _with_a_finish()


def assets_of(piece: Piece) -> list[AssetRequest]:
    maps = ((piece.material.texture, "color"), (piece.material.normal_map, "plain"))
    return [AssetRequest(asset, use) for asset, use in maps if asset]


def _material(color: p3d.Vec4, roughness: float = 1, metallic: float = 0) -> p3d.Material:
    material = p3d.Material()
    material.set_base_color(color)
    material.set_roughness(roughness)
    material.set_metallic(metallic)
    return material


def _to_sun(sun: Sun) -> p3d.Vec3:
    return p3d.Vec3(*Frame().child(ORIGIN, (sun.heading, sun.height, 0)).axes[1])


class Lighting:
    """Fixed-function lighting, in sRGB. It has no lamps: on a wall with four vertices they would not show."""

    def __init__(self, root: p3d.NodePath) -> None:
        self._ambient, self._key = p3d.AmbientLight("ambient"), p3d.DirectionalLight("key")
        self._key.set_direction((-0.3, 0.5, -0.8))
        for light in (self._ambient, self._key):
            root.set_light(root.attach_new_node(light))
        root.set_attrib(p3d.RescaleNormalAttrib.make(p3d.RescaleNormalAttrib.M_normalize))

    def working_color(self, color: Point, alpha: float = 1) -> p3d.Vec4:
        return p3d.Vec4(*color, alpha)

    def paint(self, node: p3d.NodePath, piece: Piece, glows: bool, assets: AssetLoader) -> None:
        material = _material(self.working_color(piece.color, piece.material.opacity))
        node.set_material(material)
        if piece.material.texture and not piece.material.tile:
            node.set_texture(assets[assets_of(piece)[0]])

    def paint_model(self, root: p3d.NodePath) -> None:
        """Does nothing: a model's own materials are all that fixed-function lighting needs."""

    def add_particles(self, parent: p3d.NodePath, cloud: Particles) -> None:
        """Does nothing: only a shader can draw particles."""

    def set_time(self, milliseconds: float) -> None:
        """Does nothing: only the shader's lamps and particles change with time."""

    def capture(self, scene: Scene, eye: p3d.Point3) -> None:
        """Does nothing: fixed-function lighting has no reflections."""

    def set_input(self, node: p3d.NodePath, name: str, value: Sequence[float]) -> None:
        """Imitates one of the shader's inputs, as nearly as colour scales and wireframes can."""
        if name == "highlight" and value[0]:
            node.set_render_mode_filled_wireframe((1, 0.85, 0.4, 1))
        elif name == "highlight":
            node.clear_render_mode()
        elif name == "opacity":
            node.set_alpha_scale(value[0])
        elif name == "tint":
            red, green, blue = (1 + (part - 1) * value[3] for part in value[:3])
            node.set_color_scale(red, green, blue, node.get_sa())
        elif name == "lit":
            node.set_color_scale(p3d.Vec4(p3d.Vec3(0.5 + value[0] / 2), 1))

    def set_level(self, level: float) -> None:
        self._ambient.set_color(p3d.Vec4(level * 0.8))
        self._key.set_color(p3d.Vec4(level * 0.5))

    def light(self, scene: Scene, lamps: Sequence[PlacedLamp], eye: p3d.Point3) -> None:
        self.set_level(min(max(scene.ambient) + (0.45 if lamps else scene.sun.strength / 4), 1))


class ShaderLighting(Lighting):
    def __init__(
        self,
        root: p3d.NodePath,
        display: Viewport,
        quality: Quality,
        inputs: Mapping[str, float],
        probe: Probe,
    ) -> None:
        self._root = root
        # Software OpenGL takes half a minute a frame over anisotropic filtering.
        self._anisotropy = 8 if quality.fine_detail and not display.is_slow else 1
        root.set_shader(_scenery_shader(quality, for_models=False))
        self._model_shader = _scenery_shader(quality, for_models=True)
        self._particle_shader = shader("particles", "particles", LAMPS=MAX_LAMPS)
        self._probe = probe
        # The clock is an array, since changing its contents does not make Panda3D rebuild render states.
        self._clock = p3d.PTA_LVecBase2f.empty_array(1)
        root.set_attrib(p3d.ColorAttrib.make_vertex())
        root.set_material(_material(p3d.Vec4(1)))
        self._sun_shadows = shadows.SunShadows(display, root, quality.sun_shadow_pixels)
        self._lamp_shadows = None
        if quality.shadowed_lamps:
            self._lamp_shadows = shadows.LampShadows(display, root, quality)
            root.set_shader_input("lamp_shadows", self._lamp_shadows.texture)
        root.set_shader_inputs(
            clock=self._clock,
            tint=(0, 0, 0, 0),
            lit=1,
            highlight=0,
            sun_shadows=self._sun_shadows.texture,
            **inputs,
        )

    def working_color(self, color: Point, alpha: float = 1) -> p3d.Vec4:
        red, green, blue = map(to_linear, color)
        return p3d.Vec4(red, green, blue, alpha)

    def paint(self, node: p3d.NodePath, piece: Piece, glows: bool, assets: AssetLoader) -> None:
        # All but the textures goes in the vertices, so that pieces of many materials share a draw call.
        surface, mesh = piece.material, node.node()
        assert isinstance(mesh, p3d.GeomNode)
        finish = 1 / surface.tile if surface.tile else 0, glows, surface.roughness, surface.metallic
        vertices = mesh.modify_geom(0).modify_vertex_data()
        vertices.set_format(_WITH_A_FINISH)
        vertices.modify_array_handle(1).copy_data_from(struct.pack("4f", *finish) * vertices.get_num_rows())
        node.set_color(*piece.color, surface.opacity)
        for need in assets_of(piece):
            texture = assets[need]
            texture.set_anisotropic_degree(self._anisotropy)
            node.set_texture(p3d.TextureStage.get_default() if need.use == "color" else _NORMALS, texture)

    def paint_model(self, root: p3d.NodePath) -> None:
        # The shader goes on each mesh, since objects made of pieces may be put under the model's root.
        for mesh in root.find_all_matches("**/+GeomNode"):
            mesh.set_shader(self._model_shader)

    def add_particles(self, parent: p3d.NodePath, cloud: Particles) -> None:
        particle_cloud(cloud, self._particle_shader).reparent_to(parent)

    def set_time(self, milliseconds: float) -> None:
        seconds = milliseconds / 1000 % _CLOCK_SECONDS
        waves = math.sin(seconds * 7.3) + math.sin(seconds * 11.9 + 1) * 0.6 + math.sin(seconds * 2.1) * 0.4
        self._clock[0] = p3d.Vec2(seconds, 0.5 + waves / 4)

    def capture(self, scene: Scene, eye: p3d.Point3) -> None:
        self._probe.capture(eye, scene.sky)

    def set_input(self, node: p3d.NodePath, name: str, value: Sequence[float]) -> None:
        if name == "tint":
            node.set_shader_input(name, self.working_color((value[0], value[1], value[2]), value[3]))
        else:
            node.set_shader_input(name, value[0])

    def light(self, scene: Scene, lamps: Sequence[PlacedLamp], eye: p3d.Point3) -> None:
        """The first `MAX_LAMPS` lamps shine. Shadows are drawn afresh."""
        places, colors, cones = ([p3d.Vec4(0)] * MAX_LAMPS for _ in range(3))
        for index, placed in enumerate(lamps[:MAX_LAMPS]):
            places[index], cones[index] = p3d.Vec4(placed.position, placed.lamp.range), placed.cone()
            colors[index] = p3d.Vec4(
                self.working_color(placed.lamp.color).xyz * placed.lamp.strength, placed.lamp.flicker
            )
        if self._lamp_shadows:
            self._lamp_shadows.aim([(position, lamp.range) for position, _, lamp in lamps])
        sun, fog = scene.sun, scene.fog
        self._root.set_shader_inputs(
            ambient=self.working_color(scene.ambient).xyz,
            fog=self.working_color(fog.color or scene.sky, 1 / fog.distance) if fog else p3d.Vec4(0),
            sun_color=self.working_color(sun.color).xyz * sun.strength,
            to_sun=_to_sun(sun),
            sun_view=self._sun_shadows.aim(eye, _to_sun(sun)) if sun.strength else p3d.Mat4.ident_mat(),
            lamp_places=places,
            lamp_colors=colors,
            lamp_cones=cones,
        )


def _scenery_shader(quality: Quality, *, for_models: bool) -> p3d.Shader:
    return shader(
        "scenery",
        "scenery",
        MODEL=int(for_models),
        LAMPS=MAX_LAMPS,
        SHADOWED_LAMPS=quality.shadowed_lamps,
        FINE_DETAIL=int(quality.fine_detail),
        PROBE_PIXELS=float(quality.probe_pixels),
        LAMP_PIXELS=float(quality.lamp_shadow_pixels),
        LAMP_NEAR=shadows.LAMP_NEAR,
        LAMP_SPREAD=shadows.LAMP_SPREAD,
        SUN_PIXELS=float(quality.sun_shadow_pixels),
        SUN_TEXEL=shadows.SUN_METRES / quality.sun_shadow_pixels,
    )
