"""How soon an edit in the studio is playing, in the hotel and in a game of 1,000 waypoints.

python -m benchmarks.studio
"""

import shutil
import statistics
import time
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.games import ROOT, waypoints
from tests.web.designer import Designer, studio_at
from tests.web.hosting import launch_chromium

# It notes when Enter is pressed in the studio, and when the game first has a button with the new label.
WATCHER = """
addEventListener("keydown", (event) => event.key == "Enter" && (top.pressedAt = Date.now()), true);
new MutationObserver(() => {
  const text = window != top ? document.querySelector("main")?.textContent : "";
  if (text?.includes(top.wanted)) top.shownAt ??= Date.now();
}).observe(document, { subtree: true, childList: true, characterData: true });
"""


def measure(browser, folder):
    began = time.perf_counter()
    with (
        studio_at(folder) as address,
        browser.new_context(viewport={"width": 1280, "height": 720}) as profile,
    ):
        profile.add_init_script(WATCHER)
        it = Designer(profile.new_page(), address)
        (button := it.game.locator('[data-press^="waypoint"]').first).wait_for(state="attached")
        print(f"    it opens in {time.perf_counter() - began:.1f} s")
        name, began = button.get_attribute("data-press").split()[1], time.perf_counter()
        it.select("waypoint", name)
        it.inspector.get_by_label("facing").first.wait_for()
        print(f"    a waypoint is found and its form shown in {time.perf_counter() - began:.1f} s")
        if not it.inspector.get_by_label("label").count():
            it.show_key("label")
        it.tab("Text")
        file = folder / "scenes" / f"{name.partition('/')[0]}.yaml"

        def seconds(label, edit):
            it.until(lambda: it.ask("live", since=10**9)["isChecked"])
            it.page.evaluate(
                "(label) => Object.assign(top, { wanted: label, shownAt: undefined }) && 0", label
            )
            edit()
            it.until(lambda: it.page.evaluate("top.shownAt"))
            it.until(lambda: field.input_value() == label)
            return it.page.evaluate("top.shownAt - top.pressedAt") / 1000

        def save_elsewhere(old, new):
            it.page.evaluate("top.pressedAt = Date.now()")
            file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")

        field = it.inspector.get_by_label("label").last
        numbers = count()

        def in_the_form():
            return seconds(label := f"Take {next(numbers)}.", lambda: it.type(field, label))

        def elsewhere():
            old = field.input_value()
            return seconds(label := f"Take {next(numbers)}.", lambda: save_elsewhere(old, label))

        # With no graphics card, drawing a scene that moves takes both cores.
        for clock in ("running", "paused"):
            for edit in (in_the_form, elsewhere):
                times = [edit() for _ in range(5)]
                print(
                    f"    {clock}, {edit.__name__}: {statistics.median(times):.2f}"
                    f" s, at worst {max(times):.2f} s"
                )
            it.ask("command", line="pause")


with TemporaryDirectory() as scratch, sync_playwright() as playwright:
    chromium = launch_chromium(playwright)
    print("The hotel:")
    measure(chromium, shutil.copytree(ROOT / "scenes" / "hotel", Path(scratch, "hotel")))
    print("1,000 waypoints in one scene:")
    waypoints("new", large := Path(scratch, "large"), "--generate", "loops", "--waypoints", 1000)
    measure(chromium, large)
