"""Someone in an emulated Quest 3. They stand off centre and turned, and work out from the game's own files
where to point. So they miss unless each landing puts their head over the waypoint.
"""

import math

from tests.web.hosting import CLIENT
from tests.web.player import Player
from waypoints.features.movement.hotspots import ICON_HEIGHT

HEAD, HEAD_HEADING = (0.7, 1.7, -0.4), 50
_PANEL_DISTANCE_IN_PIXELS = 600 / math.tan(math.radians(31))


def quaternion(heading, pitch):
    """With Y up."""
    (sh, ch), (sp, cp) = (
        (math.sin(it), math.cos(it)) for it in (math.radians(heading) / 2, math.radians(pitch) / 2)
    )
    return [ch * sp, sh * cp, -sh * sp, ch * cp]


class Wearer(Player):
    def __init__(self, page, game):
        super().__init__(page)
        self.game, self.hand = game, "controllers.right"
        page.add_init_script(
            (CLIENT / "node_modules" / "iwer" / "build" / "iwer.min.js").read_text("utf-8")
            + ";window.device = new IWER.XRDevice(IWER.metaQuest3, {stereoEnabled: true});"
            + "device.installRuntime({forceInstall: true});"
        )

    def enter(self):
        self.put("", HEAD_HEADING, 0)
        self.page.get_by_role("button", name="Enter VR").click()
        self.page.wait_for_selector(".in-headset", state="attached")
        self.frames(4)
        return self

    def put(self, part, heading, pitch):
        """Points a hand, or with "" the head, from where the eyes are."""
        script = (
            f"([at, turn]) => {{ const it = device{'.' * bool(part)}{part};"
            f" it.position.set(...at); it.quaternion.set(...turn); }}"
        )
        self.page.evaluate(script, [HEAD, quaternion(heading, pitch)])
        self.frames(2)

    def way_to(self, kind, name):
        """Its heading and pitch in the room."""
        if kind in ("object", "waypoint"):
            self.until("!told.move && told.targets.some((t) => t[1] == it)", name)
            self.frames(3)
            here = self.game.waypoints[self.told("surroundings.waypoint")].at
            if kind == "object":
                spot = self.told("objects")[name]["centre"]
            else:
                [(x, y, z)] = (it["at"] for it in self.told("markers") if it["waypoint"] == name)
                spot = x, y, z + ICON_HEIGHT
            right, ahead, up = spot[0] - here[0], spot[1] - here[1], spot[2] - here[2] - HEAD[1]
            turn = HEAD_HEADING - self.told("heading")
        else:
            self.button(kind, name).wait_for(state="attached")
            self.frames(2)
            box, turn = self.button(kind, name).bounding_box(), HEAD_HEADING
            right, up = box["x"] + box["width"] / 2 - 600, 520 - box["y"] - box["height"] / 2
            ahead = _PANEL_DISTANCE_IN_PIXELS
        return turn + math.degrees(math.atan2(-right, ahead)), math.degrees(
            math.atan2(up, math.hypot(right, ahead))
        )

    def press(self, kind, name):
        self.put(self.hand, *self.way_to(kind, name))
        self.squeeze("updatePinchValue(it)" if "hands" in self.hand else "updateButtonValue('trigger', it)")

    def squeeze(self, call):
        for value in (1, 0):
            self.page.evaluate(f"(it) => device.{self.hand}.{call}", value)
            self.frames(2)
