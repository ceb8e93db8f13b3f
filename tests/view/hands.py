"""Follows a playthrough in a real window, with xdotool's mouse or its keys alone. Prints the trace as JSON.

python -m tests.view.hands GAME PLAYTHROUGH mouse|keyboard
"""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import pairwise
from pathlib import Path

from panda3d import core as p3d

from waypoints import World, load_game, load_playthroughs, run_playthrough
from waypoints.core.records import Played
from waypoints.frontends.panda.display import Display
from waypoints.frontends.panda.window import Desktop
from waypoints.presenter.messages import Target
from waypoints.presenter.presenter import Presenter
from waypoints.presenter.settings import Settings
from waypoints.saves.folder import SaveFolder

KINDS = {
    "go": ["waypoint"],
    "click": ["object"],
    "use": ["item", "object"],
    "combine": ["item", "item"],
    "choose": ["option"],
    "jump": ["button"],
}
NAMES = {"choose": "choose {}", "jump": "jump {}"}


def xdotool(*arguments):
    subprocess.run(["xdotool", *map(str, arguments)], check=True)


class Keyboard:
    def __init__(self, display, game):
        self.display, self.records = display, []

        def new_world(game):
            world = World(game, paced=True)
            world.trace.watch(self.records.append)
            return world

        self.settings = Settings(fade=0.05)
        presenter = Presenter(
            new_world(game),
            self.settings,
            Desktop.device,
            print,
            saves=SaveFolder(game),
            new_world=new_world,
            new_save_worker=partial(ThreadPoolExecutor, 1),
            new_hint_worker=partial(ThreadPoolExecutor, 1),
        )
        self.desktop = Desktop(display, presenter.start())
        self.view = self.desktop.view

    @property
    def world(self):
        return self.view.presenter.world

    def until(self, holds):
        for _ in range(3000):
            self.desktop.frame()
            if holds():
                return
        raise AssertionError(
            f"gave up at {self.world.here}, with the pointer on {self.view.hovered}: {self.records[-9:]}"
        )

    def look_round(self):
        head = self.view.graph.head
        self.settings.snap_turn, before = 45, head.get_h()
        self.desktop.frame()
        xdotool("key", "Left")
        self.until(lambda: head.get_h() == before + 45)

    def press(self, target):
        while self.view.aim.focus != target:
            before = self.view.aim.focus
            xdotool("key", "Tab")
            self.until(lambda before=before: self.view.aim.focus != before)
        xdotool("key", "Return")

    def follow(self, played):
        if played.verb == "jump":
            xdotool("key", "p")
        names = [NAMES.get(played.verb, "{}").format(name) for name in played.arguments]
        for target in map(Target, KINDS[played.verb], names):
            while (note := self.view.menu) and note["is_note"]:
                self.press(Target("button", "close"))
                self.until(lambda note=note: self.view.menu != note)
            self.until(lambda target=target: target in self.view.aim.targets())
            self.use(target)
            self.until(lambda: not self.world.move)

    def use(self, target):
        before = self.progress()
        self.press(target)
        self.until(lambda: self.progress() != before)

    def progress(self):
        return self.view.state["panels"]["in_hand"], self.inputs()

    def inputs(self):
        return [record for record in self.records if isinstance(record, Played)]


class Mouse(Keyboard):
    def look_round(self):
        head = self.view.graph.head
        before = head.get_h()
        for step in (("mousemove", 200, 60), ("mousedown", 1), ("mousemove", 240, 60)):
            xdotool(*step)
            self.desktop.frame()
            self.desktop.frame()
        self.until(lambda: head.get_h() > before + 3)
        xdotool("mouseup", 1, "key", "v")
        self.desktop.frame()

    def use(self, target):
        """On a slow frame the target can move between aiming and clicking. A person would aim again."""
        before = self.progress()
        for _ in range(3):
            self.press(target)
            for _ in range(100):
                self.desktop.frame()
                if self.progress() != before:
                    return
            if self.view.hovered == target:  # The click did not miss, so it must not be lost.
                self.until(lambda: self.progress() != before)
                return
        raise AssertionError(
            f"three clicks missed {target}: {self.view.state['panels']}, {self.records[-9:]}"
        )

    def press(self, target):
        graph, spot, (width, height) = self.view.graph, p3d.Point2(), self.display.size
        if target.kind in ("object", "waypoint"):
            heading, pitch = self.view.aim.direction_of(target)
            graph.head.set_hpr(heading + 10, pitch - 8, 0)  # Spares the test minutes of turning.
        self.display.lens.project(
            self.display.camera.get_relative_point(graph.root, self.view.aim.position_of(target)), spot
        )
        xdotool("mousemove", round((spot.x + 1) / 2 * width), round((1 - spot.y) / 2 * height))
        self.until(lambda: self.view.hovered == target)
        xdotool("click", 1)


def main(name, playthrough, device):
    game, script = load_game(name), []
    run_playthrough(game, *load_playthroughs(game, [Path(playthrough)]), watch=script.append)
    inputs = [record for record in script if isinstance(record, Played)]
    p3d.load_prc_file_data("test", "win-origin 0 0")
    with Display.window("test", (400, 225)) as display:
        hands = {"mouse": Mouse, "keyboard": Keyboard}[device](display, game)
        hands.until(lambda: hands.world.shown or hands.view.menu)
        if hands.view.menu:
            hands.press(Target("button", "start"))
        hands.until(lambda: hands.world.shown)
        hands.look_round()
        for earlier, played in pairwise(inputs):
            due = hands.inputs()[-1].time + played.time - earlier.time
            hands.until(lambda due=due: hands.world.now >= due)
            hands.follow(played)
        hands.until(lambda: hands.world.ending)
        lines, made = [str(record) for record in hands.records], hands.inputs()
        hands.press(Target("button", "restart"))
        hands.until(lambda: hands.world.here == game.start and not hands.world.ending)
    print(
        json.dumps({"trace": lines, "inputs": [(found.time, found.verb, found.arguments) for found in made]})
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
