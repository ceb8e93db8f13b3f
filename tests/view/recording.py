"""Plays a game's sound while OpenAL writes it to a file, and measures what was heard.

As a program it takes a game's folder, and steps as JSON. A number lets that many seconds pass, and a list is
a message to the presenter. A mapping does one of the things in `_play`, or else is given as changes.
"""

import json
import sys
import time

import numpy as np

from tests.games import ROOT, python

RATE, FRAME, WINDOW = 48000, 0.01, 0.02


class Recording:
    def __init__(self, folder, *steps, **settings):
        config, file = folder.parent / "alsoft.conf", folder.parent / "heard.wav"
        options = f"drivers=wave\nchannels=stereo\nsample-type=int16\nfrequency={RATE}\ndither=false"
        config.write_text(f"[general]\n{options}\n[wave]\nfile={file}\n")
        arguments = folder, json.dumps(steps), json.dumps({"volume": 1} | settings)
        result = python("-m", __name__, *arguments, cwd=ROOT, ALSOFT_CONF=str(config))
        assert result.returncode == 0, result.stdout
        self.printed = result.stdout
        data = file.read_bytes().partition(b"data")[2][4:]
        self.sides = np.frombuffer(data[: len(data) // 4 * 4], "<i2").reshape(-1, 2).T / 32768

    def spectra(self, side=0):
        """For each window of time: the level of each multiple of 50 Hz."""
        size, samples = round(RATE * WINDOW), self.sides[side]
        windows = samples[: len(samples) // size * size].reshape(-1, size)
        return np.abs(np.fft.rfft(windows * np.hanning(size))) * 4 / size

    def levels(self, pitch, side=0):
        return self.spectra(side)[:, round(pitch * WINDOW)]

    @property
    def sharpest_step(self):
        """Between two samples, as a share of the loudest. Tones of up to 1 kHz stay below 0.14."""
        return np.abs(np.diff(self.sides)).max() / np.abs(self.sides).max()


def seconds(windows):
    return np.count_nonzero(windows) * WINDOW


def runs(windows):
    """Where each unbroken run of true windows starts and stops."""
    return np.flatnonzero(np.diff([0, *windows, 0])).reshape(-1, 2).tolist()


def _play(folder, steps, settings):
    from panda3d import core as p3d

    from waypoints import World, load_game
    from waypoints.frontends.panda.audio import Audio
    from waypoints.frontends.panda.display import Display
    from waypoints.presenter.messages import Device
    from waypoints.presenter.presenter import Presenter
    from waypoints.presenter.settings import Settings

    Display.configure()
    root, settings = p3d.NodePath("root"), Settings(**settings)
    head, nodes = root.attach_new_node("head"), {}
    presenter = Presenter(World(load_game(folder)), settings, Device()).start()
    audio = Audio(presenter.world.game.assets, print, False, nodes.get)
    audio.apply(presenter.changes())
    for step in steps:
        match step:
            case int() | float():
                for _ in range(round(step / FRAME)):
                    audio.update(head, dict(settings), FRAME)
                    presenter.receive(["tick", FRAME, True])
                    audio.apply(presenter.changes())
                    time.sleep(FRAME)
            case {"heading": heading}:
                head.set_h(heading)
            case {"drawn": name, "at": at}:
                nodes[name] = root.attach_new_node(p3d.CardMaker(name).generate())
                nodes[name].set_pos(*at)
            case {"unattended": wait}:
                audio.update(head, dict(settings), 0)
                time.sleep(wait)
            case {"no frames": wait}:
                time.sleep(wait)
            case {"close": wait}:
                audio.close()
                time.sleep(wait)
            case dict():
                audio.apply(step)
            case _:
                presenter.receive(step)
                audio.apply(presenter.changes())
    print("the game went on")


if __name__ == "__main__":
    _play(sys.argv[1], *map(json.loads, sys.argv[2:]))
