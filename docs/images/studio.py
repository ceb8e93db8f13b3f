"""Redraws studio.jpg.

PYTHONPATH=. python docs/images/studio.py
"""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from tests.games import ROOT
from tests.web.designer import Designer, studio_at
from tests.web.hosting import launch_chromium

expect.set_options(timeout=30_000)
with TemporaryDirectory() as scratch, sync_playwright() as playwright:
    folder = shutil.copytree(ROOT / "scenes" / "hotel", Path(scratch) / "hotel")
    with studio_at(folder) as address:
        page = launch_chromium(playwright).new_page(viewport={"width": 1440, "height": 860})
        it = Designer(page, address)
        for kind, name in ("waypoint", "middle"), ("waypoint", "desk"), ("object", "bell"):
            it.game.locator(f'[data-press="{kind} lobby/{name}"]').press("Enter")
            page.wait_for_timeout(3000)
        it.select("machine", "lobby/call")
        it.tab("Trace")
        it.state("ringing").click()
        page.wait_for_timeout(4000)
        page.screenshot(path=Path(__file__).with_suffix(".jpg"), quality=85)
