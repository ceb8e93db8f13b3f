import pytest
from panda3d import core as p3d

from tests.games import GAME, PLACES, hall_with
from waypoints.core.interface_text import Words
from waypoints.presenter.settings import Settings

DARK_SKY = "sky: black\n"


def on_ping(*actions):
    return DARK_SKY + hall_with(f"m: {{states: {{s: {{on: {{ping: {{do: [{', '.join(actions)}]}}}}}}}}}}")


def place_of(screen, name):
    return tuple(screen.world.registry.node(f"object/hall/{name}").get_pos())


def test_move_glides_on_the_game_clock_and_changes_no_rule(show):
    screen = show(on_ping("move: {object: bell, by: [0, 0, 2], over: 1s}", "set: n += 1"))
    screen.send("ping")
    assert screen.world.evaluate("n == 1")
    screen.wait(0.5)
    assert place_of(screen, "bell") == pytest.approx((0, 3, 2.6), abs=0.01)
    screen.send("ping")
    screen.wait(1.1)
    assert place_of(screen, "bell") == pytest.approx((0, 3, 5.6))
    assert screen.world.objects["hall/bell"].position == (0, 3, 1.6)


def test_what_lasts_is_in_the_snapshot_and_goes_with_it(show):
    actions = [
        "move: {object: lever, to: [-2, 3, 1], rotate: 45}",
        "tint: {object: bell, color: red}",
        "hud: Hello",
    ]
    screen = show(on_ping(*actions, "fade: 0.3"))
    plain, before = screen.pixels(), screen.world.snapshot()
    screen.send("ping")
    screen.wait(1)
    changed, after = screen.pixels(), screen.world.snapshot()
    for snapshot, pixels in ((before, plain), (after, changed)):
        screen.world.restore(snapshot)
        screen.frame(0)
        assert screen.pixels() == pixels
    assert plain != changed


@pytest.mark.parametrize(
    ("action", "holds"),
    [
        ("tint: {object: bell, color: '#ff0000'}", lambda color, _: color.x > 0.5 > 0.2 > color.y),
        ("shader: {object: bell, input: glow, value: 1}", lambda color, plain: color.x > plain.x + 0.1),
        ("shader: {object: bell, input: opacity, value: 0}", lambda color, _: color.length() == 0),
        ("fade: {to: out, color: '#0000ff', over: 0s}", lambda color, _: color == (0, 0, 1)),
    ],
)
def test_colour_actions(show, action, holds):
    screen = show(on_ping(action))
    plain = screen.color_at((0, 2.5, 1.6))
    screen.send("ping")
    assert holds(screen.color_at((0, 2.5, 1.6)), plain)


def test_a_tint_comes_off_without_naming_a_colour(show):
    on, off = "{do: {tint: {object: bell, color: red}}}", "{do: {tint: {object: bell, amount: 0}}}"
    screen = show(hall_with(f"m: {{states: {{s: {{on: {{ping: {on}, pong: {off}}}}}}}}}"))
    plain = screen.pixels()
    screen.send("ping")
    assert screen.pixels() != plain
    screen.send("pong")
    assert screen.pixels() == plain


def test_the_keyboard_turns_to_where_a_moved_object_is_seen(show):
    screen = show(on_ping("move: {object: bell, by: [0, 0, 2]}"))
    screen.send("ping")
    assert tuple(screen.centre_of("object", "hall/bell")) == pytest.approx((0, 3, 3.6))


@pytest.mark.parametrize(("color", "is_dark"), [("white", True), ("black", False)])
def test_a_long_sign_wraps_and_stands_out_from_its_board(show, color, is_dark):
    words = "Guests are kindly asked to leave their keys at the desk"
    screen = show(PLACES.replace("bell: {", f"bell: {{color: {color}, text: {words}, "))
    text = screen.world.registry.node("object/hall/bell").find("**/sign text")
    assert (screen.texts(text), text.get_sz() > 0.08) == ([words], True)
    assert (text.get_color().x < 0.5) is is_dark


def test_a_signs_text_is_in_the_middle_of_its_board(show):
    screen = show(PLACES.replace("bell: {", "bell: {text: H, "))
    board = screen.world.registry.node("object/hall/bell")
    low, high = board.find("**/sign text").get_tight_bounds(board)
    assert tuple((low + high).xz) == pytest.approx((0, 0), abs=0.02)


def test_face_turns_the_player(show):
    screen = show(on_ping("face: lever"))
    screen.send("ping")
    assert screen.view.graph.head.get_h() == pytest.approx(-33.69, abs=0.01)


def test_signs_and_hud_lines_are_live(show):
    hall = (
        on_ping("set: n += 7")
        .replace("s: {on", "s: {do: {hud: 'Score {n}'}, on")
        .replace("bell: {", "bell: {text: '{n:02}', ")
    )
    screen = show(hall)
    screen.send("ping")
    assert (screen.texts(), screen.texts(screen.world.registry.node("object/hall/bell"))) == (
        ["Score 7"],
        ["07"],
    )


@pytest.mark.parametrize("shape", [(16, 9), (4, 3), (7, 6)], ids=["wide", "4:3", "a headset's"])
@pytest.mark.parametrize("line", ["Ask at reception", "Find the key that the night porter has hidden"])
def test_a_notice_covers_neither_the_inventory_nor_a_live_line(show, shape, line):
    screen = show(hall_with(f"m: {{states: {{s: {{do: [give: key, hud: {line}]}}}}}}"))
    hud, lens = screen.view.graph.hud, p3d.PerspectiveLens()
    lens.set_film_size(*shape)
    hud.fit(lens)
    screen.view.send("error", Words.HELP_IN_A_HEADSET, None)
    screen.frame()
    spans = sorted(
        (panel.node.get_x(hud.plane) - panel.width / 2, panel.node.get_x(hud.plane) + panel.width / 2)
        for panel in hud.panels
    )
    (_, item_ends), (notice_begins, notice_ends), (line_begins, _) = spans
    assert item_ends < notice_begins < notice_ends < line_begins


def test_nothing_on_screen_changes_between_begin_and_the_dark(show):
    changes = "hide: lever, tint: {object: bell, color: red}, give: key, face: 90, fade: 0.5"
    changes += ", hud: Hi, say: Hi, read: Hi"
    machine = (
        f"m: {{states: {{s: {{on: {{move.begin: {{if: \"at('a')\", do: [{changes}, set: n = 1]}}}}}}}}}}"
    )
    screen = show(
        hall_with(machine).replace("bell: {", "bell: {text: '{n}', ").replace("[-2, 3, 0]", "[0, -3, 0]"),
        fade=0.3,
    )
    before, fade = screen.pixels(), screen.view.graph.fade
    screen.world.go("b")
    while screen.world.here == "hall/a":
        screen.view.point(None)
        opacity, fade.opacity = fade.opacity, 0
        assert screen.pixels() == before
        fade.opacity = opacity
        screen.view.update(0.05)


def test_an_item_is_examined_and_a_useless_use_says_so(show):
    screen = show(on_ping("give: [key, coin]"), GAME.replace("key: ,", "key: {text: 'It has {n} teeth.'},"))
    screen.send("ping")
    screen.click("item", "key")
    screen.click("examine", "key")
    assert screen.texts() == ["Close", "It has 0 teeth.", "Key"]
    screen.click("button", "close")
    screen.click("item", "key")
    screen.click("item", "coin")
    assert "Those do not go together." in screen.texts()
    screen.click("object", "hall/bell")
    assert "Nothing happens." in screen.texts()


def test_the_menu_stops_the_clock_and_keeps_its_settings(show):
    screen = show()
    now = screen.world.now
    screen.view.send("escape")
    screen.wait(1)
    assert screen.world.now == now
    screen.click("button", "settings")
    for name in ("fade", "snap_turn", "subtitle_size", "volume", "quality", "gaze_dwell"):
        screen.click("button", name)
    expected = Settings(
        fade=0.25, snap_turn=30, subtitle_size=1.25, volume=1, quality="medium", gaze_dwell=0.5
    )
    assert Settings.load() == screen.settings == expected
    assert "Snap turn: 30°" in screen.texts()
    old = screen.world
    for button in ("back", "sure", "restart"):
        screen.click("button", button)
    assert (screen.world is old, screen.world.here, screen.view.menu) == (False, "hall/a", None)


@pytest.mark.parametrize("content", [b"", b"[1]", b"\xff", b'{"volume": 9, "shiny": 1, "snap_turn": 0}'])
def test_a_damaged_settings_file_gives_the_defaults(tmp_path, content):
    Settings().change("snap_turn", 45)
    [file] = tmp_path.rglob("settings.json")
    file.write_bytes(content)
    assert Settings.load() == Settings()


def test_a_gaze_presses_once_after_the_dwell(show):
    screen = show(hall_with("m: {states: {s: {on: {bell.clicked: {do: {set: n += 1}}}}}}"))
    screen.settings.gaze_dwell = 0.5
    ray = screen.ray_to("object", "hall/bell")
    screen.wait(0.4, ray)
    assert screen.world.evaluate("n") == 0
    screen.wait(2, ray)
    assert screen.world.evaluate("n") == 1


def test_the_focus_steps_through_all_that_can_be_pressed(show):
    screen, seen = show(PLACES + "machines: {m: {states: {s: {do: {give: key}, choices: {Hello: s}}}}}"), []
    for _ in range(6):
        screen.view.aim.step(1)
        screen.view.point(None)
        seen.append(screen.view.hovered.name)
    assert seen == ["choose Hello", "hall/bell", "hall/lever", "hall/b", "key", "choose Hello"]
