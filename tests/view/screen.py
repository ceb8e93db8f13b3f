"""A player on an offscreen display, with frames of a fixed length."""

from panda3d import core as p3d

from waypoints import World
from waypoints.frontends.panda.game_view import Player
from waypoints.frontends.panda.picking import Ray, Target
from waypoints.frontends.panda.settings import Settings

FRAME = 0.05


class Screen:
    def __init__(self, display, game, fade, quality="low", slots=None, begin=World.start, **options):
        self.display, self.records, self.errors = display, [], []
        self.world = World(game, paced=True, **options)
        self.world.trace.watch(self.records.append)
        self.player = Player(
            display,
            self.world,
            Settings(fade=fade, quality=quality),
            self.errors.append,
            silent=True,
            slots=slots,
        )
        self.slots = slots
        begin(self.world)
        self.settle(FRAME if fade else 0)

    def frame(self, seconds=FRAME, ray=None):
        self.player.update(seconds)
        self.player.point(ray)

    def wait(self, seconds, ray=None):
        for _ in range(round(seconds / FRAME)):
            self.frame(ray=ray)

    def settle(self, seconds=FRAME):
        self.frame(seconds)
        while self.world.agent.move:
            self.frame(seconds)

    def send(self, event):
        self.world.send(event)
        self.settle(0)

    def centre_of(self, kind, name):
        self.player.point(None)
        return self.player.aim.position_of(Target(kind, name))

    def ray_to(self, kind, name):
        centre = self.centre_of(kind, name)
        eye = self.player.projection.head.get_pos()
        return Ray(eye, (centre - eye).normalized())

    def point(self, kind, name):
        self.player.point(self.ray_to(kind, name))
        return self.player.hovered

    def click(self, kind, name):
        assert self.point(kind, name) == (kind, name)
        self.player.press()
        self.settle()

    def color_at(self, point):
        spot, picture = p3d.Point2(), self.display.picture()
        assert self.display.lens.project(
            self.display.camera.get_relative_point(self.player.projection.root, point), spot
        )
        pixel = int((spot.x + 1) / 2 * picture.width), int((1 - spot.y) / 2 * picture.height)
        return p3d.Vec3(*picture.getpixel(pixel)) / 255

    def pixels(self):
        return self.display.picture().tobytes()

    def texts(self, under=None):
        under = under or self.player.projection.hud.plane
        return [found.node().get_wtext().strip() for found in under.find_all_matches("**/+TextNode")]
