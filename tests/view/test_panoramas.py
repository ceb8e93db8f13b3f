"""Where each part of a panorama is seen: whole, partial, tilted, as a cube, or too large."""

import io

import pytest
from PIL import Image

from tests.games import waypoints, write_game
from tests.media import picture

RED, GREEN, BLUE, WHITE, YELLOW, BLACK = (
    (255, 0, 0),
    (0, 255, 0),
    (0, 0, 255),
    (255, 255, 255),
    (255, 255, 0),
    (0, 0, 0),
)
GREY = (128, 128, 128)
QUARTERS = picture([RED, GREEN], [BLUE, WHITE], scale=64)


def hall(panorama, more=""):
    return f"sky: grey\nwaypoints: {{a: {{panorama: {panorama}, {more}}}}}"


def seen(screen, *directions):
    """The colour at each yaw and pitch."""
    colors = []
    for yaw, pitch in directions:
        screen.view.graph.head.set_hpr(-yaw, pitch, 0)
        color = screen.display.picture().getpixel((320, 180))
        colors.append(
            min(
                (RED, GREEN, BLUE, WHITE, YELLOW, BLACK, GREY),
                key=lambda it: sum(abs(a - b) for a, b in zip(it, color, strict=True)),
            )
        )
    return colors


def tagged(format, as_elements=False, **tags):
    namespaces = 'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:G="http://ns.google.com/photos/1.0/panorama/"'
    attributes = " ".join(f'G:{name}="{value}"' for name, value in tags.items()) * (not as_elements)
    elements = "".join(f"<G:{name}>{value}</G:{name}>" for name, value in tags.items()) * as_elements
    body = (
        f'<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF {namespaces}><rdf:Description'
        f" {attributes}>{elements}</rdf:Description></rdf:RDF></x:xmpmeta>"
    )
    xmp = f'<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>{body}<?xpacket end="w"?>\0'
    Image.open(io.BytesIO(QUARTERS)).save(file := io.BytesIO(), format, xmp=xmp.encode())
    return file.getvalue()


def test_a_cube_has_its_faces_in_order_and_the_right_way_up(show):
    faces = {"f": picture([RED]), "r": picture([GREEN]), "b": picture([BLUE]), "l": picture([WHITE])}
    faces |= {"u": picture([BLACK, BLACK], [YELLOW, GREEN]), "d": picture([YELLOW, BLUE], [BLACK, BLACK])}
    screen = show(
        hall(f"{{faces: {[f'{name}.png' for name in faces]}}}"),
        files={f"{name}.png": data for name, data in faces.items()},
    )
    directions = (0, 0), (90, 0), (180, 0), (-90, 0), (-45, 60), (45, 60), (180, 60), (-45, -60), (45, -60)
    assert seen(screen, *directions) == [RED, GREEN, BLUE, WHITE, YELLOW, GREEN, BLACK, YELLOW, BLUE]


CROP = {
    "FullPanoWidthPixels": 3600,
    "FullPanoHeightPixels": 1800,
    "CroppedAreaImageWidthPixels": 600,
    "CroppedAreaImageHeightPixels": 600,
    "CroppedAreaTopPixels": 400,
    "CroppedAreaLeftPixels": 100,
}


@pytest.mark.parametrize(
    ("panorama", "data"),
    [
        ("{image: p.png, width: 60, middle: 20}", QUARTERS),
        ("{image: p.png, height: 60, middle: 20}", QUARTERS),
        ("p.jpg", tagged("JPEG", **CROP)),
        ("p.jpg", tagged("JPEG", as_elements=True, **CROP)),
        ("p.webp", tagged("WEBP", **CROP)),
        (
            "{image: p.jpg, width: 60, middle: 20}",
            tagged("JPEG", **CROP | {"FullPanoWidthPixels": 900, "CroppedAreaTopPixels": 0}),
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_partial_panorama_covers_just_its_own_degrees(show, folder, panorama, data):
    screen = show(hall(panorama), files={f"p.{kind}": data for kind in ("png", "jpg", "webp")})
    assert seen(screen, (-28, 48), (28, 22), (-2, 18), (28, -8), (32, 20), (0, 52), (9, -12)) == [
        RED,
        GREEN,
        BLUE,
        WHITE,
        GREY,
        GREY,
        GREY,
    ]
    assert "stretched" not in waypoints("check", folder).stdout


@pytest.mark.parametrize(
    ("keys", "tags", "directions"),
    [
        ("pitch: 20", {}, [(9, 23), (9, 17)]),
        ("", {"PosePitchDegrees": 20}, [(9, 23), (9, 17)]),
        ("pitch: 0", {"PosePitchDegrees": 20}, [(9, 3), (9, -3)]),
        ("roll: 20", {}, [(90, -17), (90, -23)]),
        (
            "",
            {"PoseRollDegrees": 20, "PosePitchDegrees": "nan", "FullPanoWidthPixels": 0},
            [(90, -17), (90, -23)],
        ),
    ],
)
def test_a_panorama_is_levelled(show, keys, tags, directions):
    """Each pair of directions is just above the picture's own horizon, and just below."""
    assert seen(
        show(hall(f"{{image: p.jpg, {keys}}}"), files={"p.jpg": tagged("JPEG", **tags)}), *directions
    ) == [GREEN, WHITE]


def test_a_photograph_that_is_larger_than_the_graphics_card_takes_is_scaled_down(show, display):
    width = min(display.largest_texture, 16384) + 2000
    Image.open(io.BytesIO(QUARTERS)).resize((width, 64)).save(file := io.BytesIO(), "JPEG")
    screen = show(hall("p.jpg"), files={"p.jpg": file.getvalue()})
    assert seen(screen, (-90, 40), (90, -40)) == [RED, WHITE]
    assert screen.view.graph.root.find("**/panorama").find_texture("*").get_x_size() == width - 2000


def test_a_jpeg_past_pillows_own_limit_is_read(folder):
    Image.new("L", (20000, 10000)).save(file := io.BytesIO(), "JPEG")
    assert (
        "is valid"
        in waypoints("check", write_game(folder, hall("p.jpg"), files={"p.jpg": file.getvalue()})).stdout
    )


def test_the_player_arrives_with_the_written_pitch(show):
    screen = show(
        "waypoints: {a: {facing_pitch: -20, links: [b, {to: c,"
        " facing_pitch: 30}]}, b: , c: {facing_pitch: 5}}"
    )
    head = screen.view.graph.head
    assert head.get_p() == pytest.approx(-20)
    head.set_h(70)
    screen.world.go("c")
    screen.settle()
    assert (head.get_h(), head.get_p()) == pytest.approx((70, 30))
