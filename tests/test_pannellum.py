"""`waypoints new --from` makes a game of a Pannellum tour, and names what it leaves behind."""

import json
import math

import pytest

from tests.games import waypoints, write_game
from tests.media import picture
from waypoints import World, load_game
from waypoints.core.geometry import Frame
from waypoints.core.records import Read

WIDE, SQUARE = picture([(9, 9, 9)] * 2, format="JPEG"), picture([(9, 9, 9)])
TOUR = {
    "default": {
        "firstScene": "2nd Floor",
        "author": "The <b>museum</b>",
        "basePath": "img/",
        "autoLoad": True,
        "autoRotate": -2,
    },
    "scenes": {
        "hall": {
            "title": "Hall {1}",
            "panorama": "big%20hall.JPG",
            "yaw": 30,
            "pitch": "-5",
            "hfov": 110,
            "hotSpots": [
                {
                    "type": "scene",
                    "yaw": 90,
                    "pitch": 0,
                    "sceneId": "2nd Floor",
                    "targetYaw": 45,
                    "targetPitch": 10,
                },
                {"type": "scene", "yaw": 10, "sceneId": "2nd Floor"},
                {"type": "scene", "yaw": 10, "sceneId": "attic"},
                {
                    "type": "info",
                    "yaw": -90,
                    "text": "A {whale}: $5<br>Fish &amp; chips #1<script>x()</script>",
                    "URL": "https://example.org/a",
                },
                {"type": "info", "yaw": 0, "text": "null", "URL": "javascript:alert(1)", "cssClass": "mine"},
            ],
        },
        "2nd Floor": {
            "type": "cubemap",
            "cubeMap": ["f.png"] * 4 + [None, None],
            "hotSpots": [{"sceneId": "hall", "yaw": 0}],
        },
        "null": {"panorama": "https://example.org/far.jpg"},
        "outside": {"panorama": "../../secret.jpg"},
    },
}


@pytest.fixture
def imported(tmp_path, folder):
    def run(tour):
        files = {
            "tour.json": tour if isinstance(tour, bytes) else json.dumps(tour).encode(),
            "img/big hall.JPG": WIDE,
            "img/f.png": SQUARE,
        }
        (tmp_path / "secret.jpg").write_bytes(WIDE)
        return waypoints(
            "new", folder, "--from", write_game(tmp_path / "site", None, None, files) / "tour.json"
        )

    return run


def test_a_tour_becomes_a_game_that_is_valid_and_proved(imported, folder):
    assert imported(TOUR).returncode == 0
    assert "0 warnings" in waypoints("check", folder).stdout
    assert "Proved" in waypoints("prove", folder).stdout
    world, records = World(load_game(folder)).start(), []
    world.trace.watch(records.append)
    assert (world.here, len(world.game.waypoints[world.here].panorama.faces)) == ("tour/place_2nd_floor", 6)
    world.go("hall")
    hall = world.waypoints["tour/hall"]
    assert (hall.label, hall.definition.facing, hall.definition.pitches) == (
        "Hall (1)",
        -30,
        {"": -5, "tour/place_2nd_floor": 10},
    )
    (x, y, _), facing = hall.marker_of("tour/place_2nd_floor")
    assert (x, y, facing) == pytest.approx((4, 0, -45))
    for name in world.interactables:
        world.click(name)
    cards = [(card.text, card.media.link) for card in records if isinstance(card, Read)]
    assert cards == [("A {whale}: $5\nFish & chips #1", "https://example.org/a"), ("null", "")]
    assert world.game.theme.credits == (("Photographs", ("The museum",)),)
    assert sorted(path.name for path in (folder / "art").iterdir()) == [
        "big_hall.jpg",
        "f.png",
        "no face.png",
    ]


def test_each_thing_that_is_left_behind_is_named(imported):
    printed = imported(TOUR).stdout
    lost = [
        "default: autoRotate = -2",
        "scene 'hall': hfov = 110",
        "hot spot 2: all of it, since a waypoint has one link",
        "hot spot 3: all of it, since there is no scene 'attic'",
        "hot spot 4: the HTML <script> in its text",
        "hot spot 5: its URL.",
        'hot spot 5: cssClass = "mine"',
        "scene 'null': its picture. Download https://example.org/far.jpg",
        "scene 'outside': its picture.",
    ]
    assert [text for text in lost if text not in printed] == []
    assert "autoLoad" not in printed


def test_one_panorama_is_levelled_as_pannellum_levels_it(imported, folder):
    """Pannellum turns the direction of view by the roll, and then by the pitch."""
    imported(
        {
            "panorama": "img/big hall.JPG",
            "haov": 120,
            "vaov": 60,
            "vOffset": 5,
            "horizonPitch": 20,
            "horizonRoll": -30,
        }
    )
    [panorama] = [waypoint.panorama for waypoint in load_game(folder).waypoints.values()]
    assert (panorama.width, panorama.height, panorama.middle) == (120, 60, 5)
    right = Frame().child((0, 0, 0), (panorama.heading, panorama.pitch, panorama.roll)).local((1, 0, 0))
    roll, pitch = math.radians(-30), math.radians(20)
    assert right == pytest.approx(
        (math.cos(roll), math.sin(roll) * math.sin(pitch), math.sin(roll) * math.cos(pitch)), abs=1e-4
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it(imported, folder, encoding):
    imported(
        json.dumps({"title": "Café", "panorama": "img\\f.png"}, ensure_ascii=False, indent=1)
        .replace("\n", "\r\n")
        .encode(encoding)
    )
    game = load_game(folder)
    assert (game.title, bool(game.waypoints[game.start].panorama)) == ("Café", True)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"{\n  scenes: {}}", "tour.json:2:3: This is not valid JSON"),
        (b"[1]", "not a Pannellum tour"),
        (b"[" * 100_000, "not a Pannellum tour"),
        (b'{"scenes": {}}', "has no scenes"),
        ('{"panorama": "é"}'.encode("cp1252"), "not UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_tour_is_refused_and_nothing_is_written(imported, folder, content, message):
    result = imported(content)
    assert (message in result.stdout, result.returncode, folder.exists()) == (True, 2, False)


def test_values_of_the_wrong_type_are_named_and_do_no_harm(imported, folder):
    odd = {
        "title": 3,
        "yaw": [],
        "pitch": 1e999,
        "panorama": {},
        "hotSpots": [1, {"sceneId": 2, "text": "\x1b[2J\ud800"}],
    }
    printed = imported(
        {"default": 1, "scenes": {"": odd, "b": None, "\ud800": {"type": "cubemap", "cubeMap": [1] * 6}}}
    ).stdout
    assert "title = 3" in printed
    assert len(load_game(folder).waypoints) == 3


def test_a_scene_may_be_named_by_a_number(imported, folder):
    imported({"default": {"firstScene": 2}, "scenes": {"1": {}, "2": {"hotSpots": [{"sceneId": 1}]}}})
    assert list(World(load_game(folder)).start().shown) == ["tour/place_1"]
