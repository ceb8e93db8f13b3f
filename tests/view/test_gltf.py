"""glTF files are drawn as the specification says."""

import pytest
from panda3d import core as p3d
from PIL import Image, ImageChops

from tests.gltf_files import ALIKE, PLAIN, Gltf, cut_out, extended, grey, matt, painted, turn
from tests.media import picture
from waypoints.frontends.panda.picking import Ray
from waypoints.frontends.panda.quality import QUALITIES

DARK = "ambient: black\nsun: none\n"
UNLIT = extended("KHR_materials_unlit", {})


@pytest.fixture
def draw(show, monkeypatch):
    monkeypatch.setitem(
        QUALITIES, "medium", QUALITIES["medium"]._replace(probe_pixels=64, sun_shadow_pixels=512)
    )

    def draw(model, light="", keys="", others=""):
        keys += ", clip: clip" * ('"animations"' in model)
        objects = f"objects: {{it: {{model: m.gltf, at: [0, 4, 0.6]{keys}}}, {others}}}"
        screen = show(
            f"sky: '#406060'\n{light}waypoints: {{a: }}\n{objects}", files={"m.gltf": model}, quality="medium"
        )
        screen.world.advance(1000 - screen.world.now)
        screen.frame(0)
        assert screen.errors == []
        return screen

    return draw


def differing_pixels(one, other):
    return sum(ImageChops.difference(one, other).convert("L").histogram()[6:])


@pytest.mark.parametrize("case", ALIKE)
def test_files_that_mean_the_same_look_the_same(draw, case):
    one, other = (draw(model).display.picture() for model in ALIKE[case])
    assert differing_pixels(one, other) < 30
    assert differing_pixels(one, Image.new("RGB", one.size, "#406060")) > 300


def test_a_picture_is_upright_and_not_mirrored(draw):
    screen = draw(PLAIN)
    colors = [list(screen.color_at(point)) for point in ((-0.5, 4, 2.1), (0.5, 4, 2.1), (-0.5, 4, 1.1))]
    assert [color.index(max(color)) for color in colors] == [0, 1, 2]


@pytest.mark.parametrize("light", ["", DARK])
def test_an_unlit_material_has_its_own_colour_in_any_light(draw, light):
    screen = draw(painted(lambda _: matt((1, 0.2158, 0, 1), UNLIT)), light)
    assert tuple(screen.color_at((0, 4, 1.6))) == pytest.approx((1, 0.5, 0), abs=0.01)


def test_occlusion_keeps_ambient_light_out_and_not_the_suns(draw):
    model = painted(lambda file: matt(more={"occlusionTexture": file.texture(grey(0))}))
    assert draw(model, "sun: none\n").color_at((0, 4, 1.6)).x < 0.05
    assert draw(model).color_at((0, 4, 1.6)).x > 0.5


def test_a_normal_maps_green_points_up(draw):
    ridge = picture([(128, 218, 218), (128, 37, 218)])
    model = painted(lambda file: matt(more={"normalTexture": file.texture(ridge)}))
    screen = draw(model, DARK, others="lamp: {light: white, at: [0, 2.5, 5]}")
    assert screen.color_at((-0.5, 4, 1.6)).x > screen.color_at((0.5, 4, 1.6)).x + 0.2


def test_glass_shows_what_is_behind_it(draw):
    glass = matt(more=extended("KHR_materials_transmission", {"transmissionFactor": 1}), roughnessFactor=0)
    screen = draw(
        painted(lambda _: glass), others="b: {shape: box, color: '#ff0000', glow: true, at: [0, 6, 1.6]}"
    )
    red, green, _ = screen.color_at((0, 4, 1.6))
    assert red > green + 0.55


@pytest.mark.parametrize("is_two_sided", [True, False])
def test_only_a_two_sided_material_is_seen_from_behind(draw, is_two_sided):
    screen = draw(painted(lambda _: matt((1, 0, 0, 1), {"doubleSided": is_two_sided})), keys=", rotate: 180")
    assert (screen.color_at((0, 4, 1.6)).x > 0.5) == is_two_sided


def test_light_passes_through_the_holes_of_a_mask(draw):
    wall = "wall: {shape: box, color: white, at: [0, 9, 1.6], size: [12, 0.1, 6]}"
    screen = draw(painted(cut_out), DARK, others=f"{wall}, lamp: {{light: {{range: 20}}, at: [0, 3, 1.6]}}")
    assert screen.color_at((-4, 8.95, 1.6)).x < screen.color_at((4, 8.95, 1.6)).x - 0.2


def lamp(**light):
    file = Gltf()
    file.json |= extended("KHR_lights_punctual", {"lights": [{"intensity": 3000, **light}]})
    bulb = {"name": "Bulb", "translation": [0, 1, 0], **extended("KHR_lights_punctual", {"light": 0})}
    return file.text({"mesh": file.mesh(), "scale": [0.01] * 3}, bulb)


WALL = "wall: {shape: box, color: white, at: [0, 6, 1.6], size: [9, 0.1, 6]}"


def brightness_along_the_wall(screen):
    return [screen.color_at((x, 5.95, 1.6)).x > 0.3 for x in (-2.5, 0, 2.5)]


@pytest.mark.parametrize(
    ("light", "keys", "lit"),
    [
        ({"type": "point"}, "", [True, True, True]),
        ({"type": "spot", "spot": {"outerConeAngle": 0.4}}, "", [False, True, False]),
        ({"type": "spot", "spot": {"outerConeAngle": 0.4}}, ", rotate: 50", [True, False, False]),
        ({"type": "point"}, ", parts: {bulb: {node: Bulb, visible: false}}", [False, False, False]),
        ({"type": "point"}, ", light: {strength: 0}", [False, False, False]),
        ({"type": "point"}, ", light: {at: [0, 0, 1], cone: 40, towards: [2.5, 2, 0]}", [False, False, True]),
    ],
)
def test_a_lamp_inside_an_objects_model_shines_unless_the_object_has_its_own(draw, light, keys, lit):
    assert brightness_along_the_wall(draw(lamp(**light), DARK, keys, WALL)) == lit


def test_a_node_that_is_shrunk_to_nothing_is_not_drawn_and_does_no_harm(draw, capfd):
    file = Gltf()
    file.clip(0, "scale", [[0, 0, 0], [0, 0, 0]])
    screen = draw(file.text({"mesh": file.mesh()}, {"mesh": 0, "scale": [0, 0, 0], "rotation": turn(9)}))
    screen.frame(0, Ray(p3d.Point3(0, 0, 0.6), p3d.Vec3(0, 1, 0)))
    picture = screen.display.picture()
    assert differing_pixels(picture, Image.new("RGB", picture.size, "#406060")) < 30
    assert capfd.readouterr().err == ""


def test_what_a_clip_has_bent_is_pointed_at_where_it_is_drawn(draw):
    picker = draw(ALIKE["bones between two keys"][0]).view.graph.picker
    rays = (Ray(p3d.Point3(x, 0, 2.5), p3d.Vec3(0, 1, 0)) for x in (-0.8, 1.8))
    assert [picker.first_hit(ray)[0] for ray in rays] == [None, ("object", "hall/it")]
