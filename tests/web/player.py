"""Someone at a browser. They act on the game only with a mouse, keys or a finger."""

import re
import time
from io import BytesIO
from pathlib import Path

from PIL import Image

from waypoints import World, load_game, load_playthroughs, run_playthrough
from waypoints.core.records import Played
from waypoints.features.puzzles.kinds import Combination
from waypoints.presenter.options import MADE_BY_LOOKING, option_name

# The tests read such things as the game's time from what passes between the page and its worker.
EAVESDROPPER = """
window.told = { answers: 0 };
window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => {
      const { objects, ...changes } = data.json ? JSON.parse(data.json).changes : {};
      told.answers++;
      Object.assign(told, changes, { objects: { ...told.objects, ...objects } });
    });
  }
  postMessage(data, ...more) {
    window.worker = this;
    for (const [name, value] of data.messages ?? []) if (name == "look") told.heading = value;
    super.postMessage(data, ...more);
  }
};
"""
_MIDDLE = """(button) => {
  if (!button.closest(".target")) button.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = button.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""
_INPUT = re.compile(r"\[(\d+) ms\] (?!timer)(\w+) ?(.*)")


def inputs_of(demo, playthrough):
    game, records = load_game(demo), []
    run_playthrough(game, *load_playthroughs(game, [Path(playthrough)]), watch=records.append)
    return game, [record for record in records if isinstance(record, Played)][1:]


class Player:
    patience = 90

    def __init__(self, page):
        self.page, self.trace = page, []
        page.add_init_script(EAVESDROPPER)
        page.on("console", lambda message: message.type == "log" and self.trace.append(message.text))

    def open(self, address, query="?trace&seed=0&fade=0"):
        self.page.goto(address + query)
        self.page.wait_for_selector("[data-press]")
        return self

    def start(self):
        self.press("button", "start")
        self.until("!told.is_paused")
        self.frames()
        return self

    def told(self, expression):
        return self.page.evaluate(f"told.{expression}")

    def until(self, condition, argument=None):
        """It polls, since the page's policy lets no string be evaluated inside it."""
        self.until_true(lambda: self.page.evaluate(f"(it) => {condition}", argument), condition)

    def until_true(self, holds, what=""):
        give_up = time.monotonic() + self.patience
        while not holds():
            assert time.monotonic() < give_up, f"{what}\n{self.page.inner_text('main')}\n{self.trace[-8:]}"
            self.page.wait_for_timeout(25)

    def frames(self, count=3):
        for _ in range(count):
            self.page.evaluate("new Promise(requestAnimationFrame)")

    def button(self, kind, name):
        escaped = f"{kind} {name}".replace("\\", "\\\\").replace('"', '\\"')
        return self.page.locator(f'[data-press="{escaped}"]').last

    def press(self, kind, name):
        """A thing in the scene is turned to, and then pressed where it is drawn."""
        button = self.button(kind, name)
        if kind in ("object", "waypoint"):
            button.wait_for(state="attached")
            self.frames(2)
            button.focus()
            self.frames(1)
        self.press_at(*button.evaluate(_MIDDLE))

    def press_at(self, x, y):
        self.page.mouse.click(x, y)

    def type(self, code):
        self.page.keyboard.type(code)
        self.page.keyboard.press("Enter")

    def play(self, game, inputs):
        """Makes each input as long after the last as the playthrough has it, or else as soon as it is
        offered.
        """
        before = inputs[0].time
        for played in inputs:
            self.until("!told.move && told.time >= it", self.told("time") + played.time - before)
            self.close_notes()
            made, before = len(self.inputs()), played.time
            self._make(game, played.verb, *played.arguments)
            self.until_true(lambda made=made: len(self.inputs()) > made, played)
            assert self.inputs()[made:] == [played.describe().partition("] ")[2]]
            self.until("told.answers > it + 1", self.told("answers"))
            self.frames(2)

    def picture(self):
        """Of the view alone."""
        self.page.evaluate("document.querySelector('.interface').hidden = true")
        self.frames()
        picture = Image.open(BytesIO(self.page.screenshot())).convert("RGB")
        self.page.evaluate("document.querySelector('.interface').hidden = false")
        return picture

    def choose_in_the_menu(self, *names):
        self.page.keyboard.press("Escape")
        for name in names:
            self.press("button", name)
            self.frames()

    def close_notes(self):
        while (menu := self.told("panels.menu")) and "close" in dict(menu["buttons"]):
            self.press("button", "close")
            self.until("JSON.stringify(told.panels.menu) != JSON.stringify(it)", menu)

    def inputs(self):
        found = filter(None, map(_INPUT.fullmatch, self.trace))
        return [f"{it[2]} {it[3]}" for it in found if it[2] not in ("start", *MADE_BY_LOOKING)]

    def headless_trace(self, game):
        """Of the same inputs at the same times, in a world with no front end."""
        world, records = World(game), []
        world.trace.watch(records.append)
        world.start()
        for when, verb, text in (
            it.groups() for it in map(_INPUT.fullmatch, self.trace) if it and it[2] != "start"
        ):
            world.advance(int(when) - world.now)
            parts = {"choose": 0, "enter": 1, "turn": 1}.get(verb, -1)
            world.make(verb, *text.split(" ", parts))
        world.advance(self.told("time") - world.now)
        return "\n".join(map(str, records)).splitlines()

    def _make(self, game, verb, *arguments):
        if verb in ("use", "combine", "inspect"):
            self.press("item", arguments[0])
            self.until("told.panels.in_hand == it", arguments[0])
        if verb in ("go", "click", "use"):
            self.press("waypoint" if verb == "go" else "object", arguments[-1])
        elif verb == "combine":
            self.press("item", arguments[1])
        elif verb == "jump":
            self.press("button", "places")
            self.press("button", option_name(verb, *arguments))
        elif verb == "inspect":
            self.press("examine", arguments[0])
            self.until("told.panels.menu")
            while not self.button("button", f"inspect {arguments[1]}").count():
                turned = self.told("turned")
                self.press("button", "turn")
                self.until("String(told.turned) != String(it)", turned)
                self.page.wait_for_timeout(600)
            self.press("button", f"inspect {arguments[1]}")
        elif verb in ("enter", "turn"):
            self.press("object", arguments[0])
            self.until("told.panels.menu?.puzzle")
            self.page.wait_for_timeout(400)  # Sooner, it would be the second half of a double click.
            self._work(game.objects[arguments[0]].kind, arguments[1])
        else:
            self.press("option", option_name(verb, *arguments))

    def _work(self, lock, code):
        puzzle = self.told("panels.menu.puzzle")
        if puzzle["kind"] == "dial":
            self.press("button", f"mark {lock.symbols.index(code)}")
        elif isinstance(lock, Combination):
            for wheel, (now, symbol) in enumerate(zip(puzzle["wheels"], lock.symbols_in(code), strict=True)):
                for _ in range((lock.symbols.index(symbol) - now) % len(lock.symbols)):
                    self.press("button", f"up {wheel}")
        else:
            self.type(code)
            return
        self.press("button", "enter")


class Toucher(Player):
    def press_at(self, x, y):
        self.page.touchscreen.tap(x, y)

    def touch(self, *paths):
        """Moves a finger along each path, which is from one point to another."""
        session, steps = self.page.context.new_cdp_session(self.page), 6
        for step in range(steps + 1):
            points = [
                {"x": x + (u - x) * step / steps, "y": y + (v - y) * step / steps, "id": finger}
                for finger, ((x, y), (u, v)) in enumerate(paths)
            ]
            kind = "touchMove" if step else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            self.frames(1)
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        self.frames()


class Listener(Player):
    """They cannot see, and so use only Tab and Enter, going by the names of the buttons."""

    def press(self, kind, name):
        self.button(kind, name).wait_for(state="attached")
        for _ in range(80):
            if self.page.evaluate("document.activeElement.dataset.press") == f"{kind} {name}":
                assert re.match(r'- .?button "\S', self.page.locator(":focus").aria_snapshot())
                self.page.keyboard.press("Enter")
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab does not lead to {kind} {name}")
