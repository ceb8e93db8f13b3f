"""Plays the demo in a real window, with xdotool's mouse and keys. Prints the trace as JSON."""

import json
import subprocess

from panda3d import core as p3d

from tests.view.aiming import centre_of
from waypoints import World, load_game
from waypoints.view.desktop import Desktop
from waypoints.view.display import Display


def xdotool(*arguments):
    subprocess.run(["xdotool", *map(str, arguments)], check=True)


class Hands:
    def __init__(self, display, world):
        self.display, self.world = display, world
        self.desktop = Desktop(display, world, 0.1, print)
        self.player = self.desktop.player

    def until(self, holds):
        for _ in range(1500):
            self.desktop.frame()
            if holds():
                return
        raise SystemExit(f"gave up at {self.world.here}, with the pointer on {self.player.hovered}")

    def pixel(self, kind, name):
        point = self.display.camera.get_relative_point(
            self.player.projection.root, centre_of(self.player, kind, name)
        )
        spot, (width, height) = p3d.Point2(), self.display.size
        if self.display.lens.project(point, spot) and abs(spot.x) < 0.95:
            return round((spot.x + 1) / 2 * width), round((1 - spot.y) / 2 * height)
        return None

    def key(self, name):
        xdotool("key", name)
        self.desktop.frame()

    def turn_to(self, kind, name):
        if not self.pixel(kind, name):
            xdotool("keydown", "Left")
            self.until(lambda: self.pixel(kind, name))
            xdotool("keyup", "Left")
            heading = [None, 0]
            self.until(
                lambda: heading.append(self.player.projection.head.get_h()) or heading[-1] == heading[-3]
            )

    def drag(self):
        before = self.player.projection.head.get_h()
        for step in (("mousemove", 600, 100), ("mousedown", 1), ("mousemove", 640, 100)):
            xdotool(*step)
            self.desktop.frame()
            self.desktop.frame()
        self.until(lambda: self.player.projection.head.get_h() > before + 3)
        xdotool("mouseup", 1)
        self.desktop.frame()

    def click(self, kind, name, done, times=1):
        self.until(lambda: not self.world.agent.move)
        self.turn_to(kind, name)
        xdotool("mousemove", *self.pixel(kind, name))
        self.until(lambda: self.player.hovered == (kind, name))
        xdotool("click", "--repeat", times, "--delay", 1, 1)
        self.until(done)

    def go(self, name):
        self.click("waypoint", name, lambda: self.world.here == name, times=3)


def main():
    world, lines = World(load_game("hotel"), paced=True), []
    world.trace.watch(lambda record: lines.append(str(record)))
    p3d.load_prc_file_data("test", "win-origin 0 0")
    with Display.window("test") as display:
        hands = Hands(display, world)
        world.start()
        hands.until(lambda: world.shown)
        hands.drag()
        hands.go("lobby/post")
        hands.click("object", "lobby/mailbox", lambda: world.items)
        hands.key("v")
        hands.go("lobby/stair_door")
        hands.click("item", "key", lambda: hands.player.in_hand)
        hands.click("object", "lobby/door", lambda: "stairs/foot" in world.shown)
        for name in ("stairs/foot", "stairs/landing", "corridor/hall", "corridor/room_304"):
            hands.go(name)
        hands.click("object", "corridor/door", lambda: world.choices)
        hands.click("choice", "Slide the letter under the door", lambda: world.ending)
        xdotool("key", "Escape")
        hands.until(lambda: not hands.desktop.running)
    print(json.dumps(lines))


if __name__ == "__main__":
    main()
