"""Makes the one mesh that draws a cloud of particles. The shader moves them."""

from functools import lru_cache
from itertools import product

from panda3d import core as p3d

from waypoints.features.objects.particles import Particles
from waypoints.frontends.panda.scene.textures import to_linear
from waypoints.frontends.panda.viewport import CASTS_SHADOWS, REFLECTED, draw_afresh


@lru_cache(32)
def _cards(count: int) -> p3d.Geom:
    data = p3d.GeomVertexData("particles", p3d.GeomVertexFormat.get_v3(), p3d.Geom.UH_static)
    corners, triangles = p3d.GeomVertexWriter(data, "vertex"), p3d.GeomTriangles(p3d.Geom.UH_static)
    for number in range(count):
        for x, y in product((-1, 1), repeat=2):
            corners.add_data3(x, y, number / count)
        for corner in (0, 2, 3, 0, 3, 1):
            triangles.add_vertex(4 * number + corner)
    geom = p3d.Geom(data)
    geom.add_primitive(triangles)
    return geom


def particle_cloud(cloud: Particles, shader: p3d.Shader) -> p3d.NodePath:
    mesh, seconds = p3d.GeomNode("particles"), cloud.life / 1000
    mesh.add_geom(_cards(cloud.count))
    travel = (p3d.Vec3(*cloud.velocity).length() + 2 * cloud.spread) * (seconds + cloud.streak / 1000)
    reach = p3d.Vec3(*cloud.area).length() / 2 + travel + cloud.size * max(cloud.grows, 1)
    mesh.set_bounds(p3d.BoundingSphere((0, 0, 0), reach))
    mesh.set_final(True)
    mesh.set_into_collide_mask(p3d.BitMask32.all_off())
    node, blend = p3d.NodePath(mesh), p3d.ColorBlendAttrib
    node.set_pos(cloud.at)
    node.hide(CASTS_SHADOWS | REFLECTED)
    draw_afresh(node)
    node.set_shader(shader)
    node.set_shader_inputs(
        area=cloud.area,
        velocity=(*cloud.velocity, cloud.spread),
        growth=(cloud.size, cloud.grows, seconds, cloud.streak / 1000),
        first_color=(*map(to_linear, cloud.color), cloud.opacity),
        last_color=(*map(to_linear, cloud.fades_to or cloud.color), cloud.glow),
    )
    node.set_attrib(blend.make(blend.M_add, blend.O_one, blend.O_one_minus_incoming_alpha))
    node.set_bin("transparent", 0)
    node.set_depth_write(False)
    node.set_two_sided(True)
    return node
