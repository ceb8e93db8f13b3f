"""The web build's size, its start beside bare Pyodide's, and its draw calls. Run it from the project's
folder:

    python -m benchmarks.web

It needs what `tests/web` does.
"""

import gzip
import json
import re
import shutil
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.web.hosting import CLIENT, Host, launch_chromium
from tests.web.player import Player, inputs_of
from waypoints import World
from waypoints.saves import capture

DEMOS = {
    "hotel": "deliver_the_letter",
    "low_water": "win",
    "tour": "full_marks",
    "workshop": "burn_the_way_out",
}
BARE_WORKER = 'import { loadPyodide } from "./pyodide.mjs"; await loadPyodide(); postMessage("ready");'
BARE_PAGE = (
    '<script>new Worker("w.js", {type: "module"}).onmessage = () => console.log(performance.now())</script>'
)
STOPWATCH = """
window.times = {};
new MutationObserver(() => {
  for (const [name, selector] of [["title", "[role=dialog]"], ["playable", "[data-press]"]]) {
    if (document.querySelector(selector)) times[name] ??= performance.now();
  }
}).observe(document, {childList: true, subtree: true});
"""
# It counts in place of drawing. Only the screen counts, and not a tile of a shadow map or a
# face of the probe.
COUNTER = """
window.most = 0;
let calls = 0;
const gl = WebGL2RenderingContext.prototype;
for (const name of ["drawElements", "drawArrays", "drawElementsInstanced", "drawArraysInstanced"]) {
  gl[name] = function () {
    if (!this.getParameter(this.FRAMEBUFFER_BINDING)) most = Math.max(most, ++calls);
  };
}
requestAnimationFrame(function again() { calls = 0; requestAnimationFrame(again); });
"""


def size(site):
    """Of all that is fetched for any game, as a host that compresses would send it."""
    page = (site / "index.html").read_text("utf-8")
    manifest = json.loads(re.search(r'id="manifest">(.*?)</script>', page, re.DOTALL)[1])
    files = [
        manifest["worker"],
        manifest["theme"]["fonts"][-1],
        *re.findall(r'(?:src|href)="(files/.*?)"', page),
    ]
    files += [manifest["downloads"][name]["url"] for name in ("wasm", "stdlib", "engine")]
    sizes = [(len(data := (site / file).read_bytes()), len(gzip.compress(data))) for file in files]
    return [sum(column) / 1e6 for column in zip(*sizes, strict=True)]


def bare_start(browser, host):
    with (
        browser.new_context() as profile,
        (page := profile.new_page()).expect_console_message(lambda it: it.type == "log") as message,
    ):
        page.goto(f"{host.origin}/bare/index.html")
    return float(message.value.text)


def our_start(browser, address):
    with browser.new_context() as profile:
        (page := profile.new_page()).add_init_script(STOPWATCH)
        page.goto(address)
        while "playable" not in (times := page.evaluate("times")):
            time.sleep(0.5)
        return times


def most_draw_calls(browser, address, demo):
    """In any of eight directions, after any move of a playthrough."""
    (game, inputs), saves = inputs_of(demo, DEMOS[demo]), {}
    world = World(game).start()
    for played in inputs:
        world.advance(played.time - world.now)
        saves.setdefault((world.chapter, world.here), capture(world))
        world.make(played.verb, *played.arguments)
    with browser.new_context(viewport={"width": 320, "height": 180}) as profile:
        (page := profile.new_page()).add_init_script(COUNTER)
        player = Player(page).open(address).start()
        for save in saves.values():
            page.evaluate(
                "(text) => worker.postMessage({type: 'messages', messages: [['import', text]]})", save.text()
            )
            player.until("told.surroundings.waypoint == it", save.at)
            page.wait_for_timeout(500)
            for _ in range(8):
                page.mouse.move(90, 60)
                page.mouse.down()
                page.mouse.move(90 + 45 * 180 / 62, 60)
                page.mouse.up()
                player.frames(2)
        return page.evaluate("most")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as scratch,
        sync_playwright() as playwright,
        Host(Path(scratch)) as host,
    ):
        browser, hotel = launch_chromium(playwright), host.publish("hotel", "hotel")
        print("{:.1f} MB, or {:.1f} MB compressed".format(*size(host.folder / "games" / "hotel")))
        bare = shutil.copytree(CLIENT / "node_modules" / "pyodide", host.folder / "bare")
        (bare / "w.js").write_text(BARE_WORKER)
        (bare / "index.html").write_text(BARE_PAGE)
        host.knows_types = True
        runs = [(bare_start(browser, host), *our_start(browser, hotel).values()) for _ in range(5)]
        pyodide, title, playable = (statistics.median(column) / 1000 for column in zip(*runs, strict=True))
        print(f"Bare Pyodide {pyodide:.2f} s; the title {title:.2f} s; playable {playable:.2f} s")
        print(f"which is {playable / pyodide:.2f} times as long")
        for demo in DEMOS:
            print(
                demo, "takes at most", most_draw_calls(browser, host.publish(demo, demo), demo), "draw calls"
            )
