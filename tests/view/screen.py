"""A game on an offscreen display, with frames of a fixed length."""

import json

from panda3d import core as p3d

from waypoints import World
from waypoints.frontends.panda.game_view import GameView
from waypoints.frontends.panda.picking import Ray
from waypoints.presenter.messages import Device, Target
from waypoints.presenter.presenter import Presenter
from waypoints.presenter.settings import Settings

FRAME = 0.05


class JsonPresenter(Presenter):
    """Shows that the Panda3D front end needs nothing that JSON cannot carry."""

    def receive(self, message):
        super().receive(json.loads(json.dumps(message)))

    def changes(self):
        return json.loads(json.dumps(super().changes()))


class Screen:
    def __init__(
        self, display, game, fade, quality="low", slots=None, begin=World.start, device=None, **options
    ):
        self.display, self.records, self.errors, self.slots = display, [], [], slots
        self.settings = Settings(fade=fade, quality=quality)

        def new_world(game):
            world = World(game, paced=True, **options)
            world.trace.watch(self.records.append)
            return world

        self.presenter = JsonPresenter(
            new_world(game),
            self.settings,
            device or Device(),
            self.errors.append,
            saves=slots,
            new_world=new_world,
        )
        self.view = GameView(display, self.presenter, silent=True)
        begin(self.world) if begin else self.presenter.start()
        self.settle(FRAME if fade else 0)

    @property
    def world(self):
        return self.presenter.world

    def close_notes(self):
        self.view.catch_up()
        while self.view.menu and self.view.menu["is_note"]:
            self.view.send("press", "button", "close")

    def press_label(self, label):
        self.frame()
        [name] = [name for name, text in self.view.menu["buttons"] if text == label]
        while ("button", name) not in self.view.aim.targets():
            self.click("page", "buttons on")
        self.click("button", name)

    def frame(self, seconds=FRAME, ray=None):
        self.view.update(seconds)
        self.view.point(ray)

    def wait(self, seconds, ray=None):
        for _ in range(round(seconds / FRAME)):
            self.frame(ray=ray)

    def settle(self, seconds=FRAME):
        self.frame(seconds)
        while self.world.move:
            self.frame(seconds)

    def send(self, event):
        self.world.send(event)
        self.settle(0)

    def centre_of(self, kind, name):
        self.view.point(None)
        return self.view.aim.position_of(Target(kind, name))

    def ray_to(self, kind, name):
        centre = self.centre_of(kind, name)
        eye = self.view.graph.head.get_pos()
        return Ray(eye, (centre - eye).normalized())

    def point(self, kind, name):
        self.view.point(self.ray_to(kind, name))
        return self.view.hovered

    def click(self, kind, name):
        assert self.point(kind, name) == (kind, name)
        self.view.press()
        self.settle()

    def color_at(self, point):
        spot, picture = p3d.Point2(), self.display.picture()
        assert self.display.lens.project(
            self.display.camera.get_relative_point(self.view.graph.root, point), spot
        )
        pixel = int((spot.x + 1) / 2 * picture.width), int((1 - spot.y) / 2 * picture.height)
        return p3d.Vec3(*picture.getpixel(pixel)) / 255

    def pixels(self):
        return self.display.picture().tobytes()

    def texts(self, under=None):
        under = under or self.view.graph.hud.plane
        return [found.get_tag("text").strip() for found in under.find_all_matches("**/=text")]
