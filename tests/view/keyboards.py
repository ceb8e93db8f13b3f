"""Works a real window with keys that are named by their places, and with drags. Prints what came of it as
JSON.

python -m tests.view.keyboards GAME
"""

import json
import sys

from panda3d import core as p3d

from tests.view.hands import Mouse, xdotool
from waypoints import load_game
from waypoints.frontends.panda.display import Display
from waypoints.presenter.messages import Target

# X's key codes, for the keys that have these letters on an American keyboard.
PLACE = {"2": 11, "q": 24, "w": 25, "a": 38}


def main(folder):
    p3d.load_prc_file_data("test", "win-origin 0 0")
    with Display.window("test", (640, 480)) as display:
        hands, found = Mouse(display, load_game(folder)), {}
        view, head = hands.view, hands.view.graph.head
        hands.until(lambda: hands.world.shown)
        xdotool("mousemove", 600, 100, "key", PLACE["2"])
        hands.until(lambda: hands.world.evaluate("tries"))
        found["choice"] = hands.world.evaluate("tries")
        xdotool("keydown", PLACE["w"])
        hands.until(lambda: head.get_p() > 1)
        xdotool("keyup", PLACE["w"])
        hands.desktop.frame()
        hands.desktop.frame()

        hands.press(Target("object", "hall/computer"))
        hands.until(lambda: view.menu)
        xdotool("key", PLACE["q"], "space", PLACE["a"], PLACE["w"], "BackSpace", "Tab")
        hands.until(lambda: view.aim.focus)
        found["typed"] = view.menu["puzzle"]["entry"]
        xdotool("key", "Escape")
        hands.until(lambda: not view.menu)

        hands.press(Target("object", "hall/radio"))
        hands.until(lambda: view.menu)
        heading, spot = head.get_h(), p3d.Point2()
        display.lens.project(view.graph.hud.handles[0].area.node.get_pos(display.camera), spot)
        x, y = round((spot.x + 1) * 320), round((1 - spot.y) * 240)
        for step in (("mousemove", x, y - 20), ("mousedown", 1), ("mousemove", x - 30, y)):
            xdotool(*step)
            hands.desktop.frame()
            hands.desktop.frame()
        hands.until(lambda: view.menu["puzzle"]["entry"] == "9")
        xdotool("mouseup", 1, "key", "Return")
        hands.until(lambda: not view.menu)
        found |= {"dial": hands.world.evaluate("radio.value"), "turned": head.get_h() - heading}

        xdotool("click", 4)
        hands.until(lambda: display.zoom > 1)
        xdotool("key", "F11")
        hands.until(lambda: display.size != (640, 480))
        found["full screen"] = display.size == (
            display.host.get_pipe().get_display_width(),
            display.host.get_pipe().get_display_height(),
        )
        xdotool("key", "F11")
        hands.until(lambda: display.size == (640, 480))
    print(json.dumps(found))


if __name__ == "__main__":
    main(*sys.argv[1:])
