"""The page itself: looking round, what goes wrong, embedding, and what a screen reader gets."""

import re

import pytest

from tests.games import GAME, PLACES, ROOT
from tests.web.hosting import CLIENT
from tests.web.player import Listener, Player, Toucher

AWKWARD = "</script><img src=x onerror=alert(1)> $script <!-- & ' \\"


def violations(page, **options):
    page.evaluate((CLIENT / "node_modules" / "axe-core" / "axe.min.js").read_text("utf-8"))
    found = page.evaluate("(options) => axe.run(options)", options)["violations"]
    return [(it["id"], node["html"]) for it in found for node in it["nodes"]]


def test_a_mouse_and_keys_look_round(visit, publish):
    player = visit(publish())
    player.page.mouse.move(300, 300)
    player.page.mouse.down()
    player.page.mouse.move(400, 300, steps=4)
    player.page.mouse.up()
    player.until("Math.abs(told.heading - 15.5) < 0.1")
    player.page.keyboard.down("KeyD")
    player.until("told.heading < 0")
    assert player.inputs() == []


def test_fingers_drag_and_pinch_and_the_phone_tilts(context, publish):
    profile = context((390, 844), has_touch=True, is_mobile=True)
    player = Toucher(profile.new_page()).open(publish()).start()

    def lever_from_the_middle():
        return player.button("object", "hall/lever").bounding_box()["x"] + 22 - 195

    player.touch(((300, 600), (60, 600)))
    player.until("told.heading < -25")
    before = lever_from_the_middle()
    player.touch(((150, 600), (105, 600)), ((240, 600), (285, 600)))
    assert lever_from_the_middle() == pytest.approx(2 * before, abs=2)
    heading = player.told("heading")
    player.press("button", "menu")
    player.page.get_by_role("button", name="Look by tilting").tap()
    player.press("button", "resume")
    player.until("!told.is_paused")
    for alpha in (10, 10, 50):
        player.page.evaluate(
            (
                "(alpha) => dispatchEvent(new DeviceOrientationEvent('deviceorientation',"
                " {alpha, beta: 90, gamma: 0}))"
            ),
            alpha,
        )
        player.frames()
    player.until("Math.abs(told.heading - it) < 0.1", heading + 40)
    assert player.inputs() == []


def test_an_authors_text_stays_text(context, publish):
    quoted = AWKWARD.replace("'", "''")
    hall = PLACES.replace("bell: {", f"bell: {{label: '{quoted}', text: '{quoted}', ")
    player = Player(context().new_page()).open(publish(hall, f"{GAME}title: '{quoted}'"))
    assert player.page.title() == player.page.locator("h2").inner_text() == AWKWARD
    player.start()
    assert player.page.get_by_role("button", name=AWKWARD, exact=True).count() == 1
    assert player.page.get_by_role("list", name="Signs").text_content() == AWKWARD
    assert player.page.locator("img").count() == 0


def test_the_page_that_embeds_it_learns_the_ending_and_only_the_listed_variables(context, publish, host):
    machine = "machines: {m: {states: {s: {on: {bell.clicked: {do: [set: n = 3, end: won]}}}}}}"
    address = publish(PLACES + machine, f"{GAME}report: n")
    listening = "<script>heard = []; onmessage = (event) => heard.push(event.data)</script>"
    example = re.search(r"```html\n(.*?)```", (ROOT / "docs" / "web.md").read_text("utf-8"), re.DOTALL)[1]
    example = example.replace("quiz/index.html", address).replace("variables.score", "variables.n")
    (host.folder / "course.html").write_text(listening + example)
    (page := context().new_page()).goto(f"{host.origin}/course.html")
    game = page.frame_locator("iframe")
    game.get_by_role("button", name="Start").click()
    game.get_by_role("button", name="Bell").press("Enter")
    game.get_by_role("heading", name="The end").wait_for()
    assert page.locator("#result").inner_text() == "Ending: won. Won: true. Score: 3."
    common = {"type": "waypoints", "game": "test"}
    assert page.evaluate("heard") == [
        {**common, "ending": None, "win": None, "variables": {"n": 0}},
        {**common, "ending": "won", "win": True, "variables": {"n": 3}},
    ]


def test_the_title_does_not_wait_for_python_and_a_failed_download_is_tried_again(context, publish):
    page, address = context().new_page(), publish("tour")
    page.route("**/*.wasm", lambda route: route.abort())
    page.goto(address)
    assert "could not be downloaded" in page.locator(".trouble").inner_text()
    assert "Four rooms" in page.get_by_role("dialog").inner_text()
    assert page.get_by_role("progressbar").is_visible()
    assert violations(page) == []
    page.unroute("**/*.wasm")
    page.get_by_role("button", name="Try again").click()
    page.get_by_role("button", name="Start").wait_for()
    assert page.locator(".trouble").count() == 0


def test_a_scene_is_fetched_only_as_it_is_neared_and_play_waits_for_it(context, publish):
    far = "waypoints: {d: {at: [0, 9, 0]}}"
    address = publish(PLACES.replace("c: {at: [-2, 6, 0]", "c: {links: yard/d, at: [-2, 6, 0]"), yard=far)
    player, fetched = Player(context().new_page()), []
    player.page.on("request", lambda request: request.url.endswith(".gltf") and fetched.append(request.url))
    player.open(address).start()
    player.page.route("**/*.gltf", lambda route: route.abort())
    player.press("waypoint", "hall/b")
    player.button("waypoint", "hall/c").wait_for(state="attached")
    assert len(fetched) == 1
    for name in ("hall/c", "yard/d"):
        player.press("waypoint", name)
    player.page.get_by_text("Loading...").wait_for()
    assert player.told("surroundings.waypoint") == "hall/c"
    player.page.unroute("**/*.gltf")
    player.page.get_by_role("button", name="Try again").click()
    player.until("told.surroundings.waypoint == 'yard/d' && !told.move")


def test_no_webgl_and_no_server_are_explained(context, publish, host):
    page, address = context().new_page(), publish("tour")
    page.goto((host.folder / "games" / "tour" / "index.html").as_uri())
    assert "from a web server" in page.locator(".trouble").inner_text()
    page.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
    page.goto(address)
    assert "needs WebGL 2" in page.locator(".trouble").inner_text()


def test_a_lost_context_pauses_and_the_picture_comes_back(visit, publish):
    player = visit(publish())
    before = player.picture()
    player.page.evaluate("window.gl = document.querySelector('.view').getContext('webgl2')")
    player.page.evaluate("(window.it = gl.getExtension('WEBGL_lose_context')).loseContext()")
    assert "reset its graphics" in player.page.locator(".trouble").inner_text()
    player.until("told.is_paused")
    player.page.evaluate("window.it.restoreContext()")
    player.page.locator(".trouble").wait_for(state="detached")
    assert player.picture().tobytes() == before.tobytes()


def test_every_kind_of_screen_is_clean_for_axe(context, publish):
    player = Listener(context((800, 600)).new_page()).open(publish("tour"))
    found = violations(player.page)
    player.start()
    for press in [
        ("object", "hotel/chandelier"),
        ("button", "close"),
        ("button", "places"),
        ("button", "back"),
        ("button", "menu"),
        ("button", "settings"),
        ("button", "back"),
        ("button", "resume"),
        ("object", "hotel/lobby_quiz"),
    ]:
        player.press(*press)
        player.page.wait_for_timeout(500)
        found += violations(player.page)
    player.page.locator(".choices button").first.wait_for()
    assert found + violations(player.page) == []
    assert "Which opened first?" in "".join(player.page.locator("[aria-live]").all_inner_texts())


def test_a_long_note_says_that_it_goes_on_and_the_page_keys_scroll_it(visit, publish):
    note = "\\n".join(f"Line {number}" for number in range(60))
    player = visit(publish(PLACES + f'triggers: {{t: {{on: bell.clicked, do: {{read: "{note}"}}}}}}'))
    player.press("object", "hall/bell")
    text = player.page.locator(".content.goes-on")
    text.wait_for()
    player.page.keyboard.press("PageDown")
    assert text.evaluate("(it) => it.scrollTop") > 100
