"""Monado with its remote driver: a real OpenXR runtime, whose headset and controllers a test can move."""

import json
import os
import socket
import struct
import subprocess
import time
from pathlib import Path

from panda3d import core as p3d
from PIL import Image, ImageGrab

PORT, PACKET = 4242, 376
# Where each thing lies in a packet.
HEAD, HANDS = 104, {"left": 136, "right": 256}
TRIGGER, STICK, ACTIVE, BUTTONS = 72, 84, 105, {"a": 108, "b": 110}


def wait_for(holds, what):
    give_up = time.monotonic() + 120
    while not (found := holds()):
        assert time.monotonic() < give_up, f"gave up waiting for {what}"
        time.sleep(0.05)
    return found


class Monado:
    def __init__(self, folder, display, percentage):
        # The remote driver listens on every address.
        up = json.loads(subprocess.check_output(["ip", "-json", "link", "show", "up"]))
        assert [link["ifname"] for link in up if link] == ["lo"], "run these tests with tests/xr/run"
        self.display = display
        config = folder / "monado" / "config_v0.json"
        config.parent.mkdir(parents=True)
        config.write_text(json.dumps({"remote": {"version": 0, "port": PORT, "view_count": 2}}))
        settings = {
            "XDG_CONFIG_HOME": str(folder),
            "DISPLAY": display,
            "XRT_NO_STDIN": "1",
            "P_OVERRIDE_ACTIVE_CONFIG": "remote",
            "XRT_COMPOSITOR_SCALE_PERCENTAGE": str(percentage),
            "XRT_COMPOSITOR_DEFAULT_FRAMERATE": "20",
        }
        with (folder / "monado.log").open("w") as log:
            self.process = subprocess.Popen(
                ["monado-service"], env=os.environ | settings, stdout=log, stderr=log
            )
        wait_for(Path(os.environ["XDG_RUNTIME_DIR"], "monado_comp_ipc").exists, "Monado")
        self._socket = wait_for(self._connect, "its remote driver")
        self._packet = bytearray(self._socket.recv(2 * PACKET, socket.MSG_WAITALL)[PACKET:])
        self.put_head(0, 0, 1.6)
        for hand in HANDS:
            self.put_hand(hand, p3d.TransformState.make_pos_hpr((0.2, 0.2, 1.2), (0, -80, 0)))

    def stop(self):
        self._socket.close()
        self.process.kill()
        self.process.wait()

    def put_head(self, x, y, z, heading=0, pitch=0, roll=0):
        """In Panda3D's axes."""
        self.head = p3d.TransformState.make_pos_hpr((x, y, z), (heading, pitch, roll))
        self._pose(HEAD, self.head)

    def put_hand(self, hand, pose):
        self._packet[HANDS[hand] + ACTIVE] = True
        self._pose(HANDS[hand], pose)

    def switch_off(self, *hands):
        for hand in hands:
            self._set("?", HANDS[hand] + ACTIVE, False)

    def trigger(self, hand, value):
        self._set("f", HANDS[hand] + TRIGGER, value)

    def stick(self, hand, sideways):
        self._set("f", HANDS[hand] + STICK, sideways)

    def button(self, hand, name, down):
        self._set("?", HANDS[hand] + BUTTONS[name], down)

    def control(self, *arguments):
        return subprocess.run(["monado-ctl", *arguments], capture_output=True, text=True, check=True).stdout

    def picture(self) -> Image.Image:
        """What the compositor shows."""
        return ImageGrab.grab(xdisplay=self.display)

    def _pose(self, at, pose):
        (w, x, y, z), place = pose.get_norm_quat(), pose.get_pos()
        self._set("7f", at, x, z, -y, w, place.x, place.z, -place.y)

    def _set(self, layout, at, *values):
        struct.pack_into(f"<{layout}", self._packet, at, *values)
        self._socket.sendall(self._packet)

    def _connect(self):
        try:
            connection = socket.create_connection(("127.0.0.1", PORT))
        except ConnectionRefusedError:
            return None
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return connection
