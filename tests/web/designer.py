"""Someone at the studio. They act on it only with a mouse and keys."""

import re
import subprocess
import sys
import time
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.web.player import Player

expect.set_options(timeout=60_000)


@contextmanager
def studio_at(folder, *options):
    """Yields its address."""
    command = [sys.executable, "-m", "waypoints", "studio", folder, "--no-browser", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
        finally:
            server.terminate()


class Designer:
    def __init__(self, page, address):
        self.page, self.address = page, address
        page.goto(address)
        self.outline, self.editor, self.inspector, self.tools = (
            page.get_by_label(name, exact=True).first for name in ("Outline", "Editor", "Inspector", "Tools")
        )
        self.game = page.frame_locator("iframe")
        self.wait_for_the_scene()

    def ask(self, request, **given):
        return self.page.request.post(f"{self.address}api/{request}", data=given).json()["result"]

    def until(self, holds):
        give_up = time.monotonic() + Player.patience
        while not holds():
            assert time.monotonic() < give_up, self.inputs()[-3:]
            self.page.wait_for_timeout(50)

    def wait_for_the_scene(self, scene=""):
        version = self.ask("project")["revision"]
        shows = re.compile(rf"{scene} {version}$")
        expect(self.editor.locator("canvas")).to_have_attribute("data-shows", shows)
        self.page.evaluate("new Promise((it) => requestAnimationFrame(() => requestAnimationFrame(it)))")

    @contextmanager
    def saving(self, description):
        """Waits until what is done inside it is the last edit."""
        before = self.ask("project")["revision"]
        yield
        self.until(lambda: self.ask("project")["revision"] > before)
        expect(self.page.get_by_role("banner")).to_contain_text(f"Saved: {description}")
        expect(self.page.locator(".unsaved:visible")).to_have_count(0)

    def press(self, name, inside=None):
        (inside or self.page).get_by_role("button", name=name, exact=True).last.click()

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()

    def select(self, kind, name):
        """`name` is a full one."""
        (search := self.outline.get_by_label("Find")).fill(name)
        self.press(f"{kind} {name or 'Game'}", self.outline)
        search.fill("")
        expect(self.inspector.get_by_role("heading")).to_contain_text(name.rpartition("/")[2])

    def add(self, noun, inside=None, **fields):
        """Fills in the dialog. A field's name has _ for a space."""
        self.press(f"Add {noun}", inside)
        dialog = self.page.get_by_role("dialog")
        for label, value in fields.items():
            field = dialog.get_by_label(re.compile(f"^{label.replace('_', ' ')}"))
            field.select_option(value) if field.evaluate("it => it.tagName") == "SELECT" else field.fill(
                value
            )
        dialog.locator("button.primary").click()
        expect(dialog).to_have_count(0)

    def choose(self, field, text, typed=None):
        """Types the start of it, and takes it from the list."""
        field.click()
        field.fill(text[:4] if typed is None else typed)
        self.page.get_by_role("option").filter(has=self.page.get_by_text(text, exact=True)).first.click()

    def type(self, field, text):
        field.fill(text)
        field.press("Enter")

    def show_key(self, key, inside=None):
        (inside or self.inspector).get_by_label(re.compile("^More keys")).last.select_option(key)

    def middle(self, found):
        box = found.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def mark(self, name):
        return self.editor.locator(".marks").get_by_label(name, exact=True)

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=5)
        self.page.mouse.up()

    def state(self, name):
        return self.editor.locator(f'.react-flow__node[data-id="{name}"]')

    def play(self, kind, name):
        """Presses a thing in the game, where it is drawn."""
        button = self.game.locator(f'[data-press="{kind} {name}"]')
        expect(button).to_be_attached()
        made = len(self.inputs())
        self.wait_for_frames_of_the_game()
        button.focus()
        self.wait_for_frames_of_the_game()
        self.page.mouse.click(*self.middle(button))
        self.until(lambda: len(self.inputs()) > made or kind == "item")

    def wait_for_frames_of_the_game(self):
        """On a busy machine, the view turns to a button some time after the button appears."""
        for _ in range(4):
            self.game.locator("body").evaluate("() => new Promise(requestAnimationFrame)")

    def inputs(self):
        return [
            line["text"]
            for line in self.ask("live", since=0)["trace"]
            if re.match(r"\[\d+ ms\] (?!timer)", line["text"])
        ]
