"""A front end for tests, which only keeps what it is sent."""

import json

import pytest

from waypoints import World, load_game
from waypoints.presenter.messages import Device
from waypoints.presenter.presenter import Presenter
from waypoints.presenter.settings import Settings
from waypoints.saves.folder import SaveFolder


class Player:
    def __init__(self, game, saves):
        new_world = lambda game: World(game, paced=True)  # noqa: E731
        self.presenter = Presenter(
            new_world(game),
            Settings(),
            Device(),
            pytest.fail,
            saves=SaveFolder(game, saves),
            new_world=new_world,
            load_in=lambda language: load_game(game.folder, language=language),
        ).start()
        self.state, self.heard, self.glides, self.links = {}, [], [], []
        self.objects = {}
        self.send("tick", 0, True)

    def send(self, *message):
        self.presenter.receive(message)
        self.state |= (changes := json.loads(json.dumps(self.presenter.changes())))
        self.heard += changes.get("sounds", ())
        self.glides += changes.get("glides", ())
        self.objects |= changes.get("objects", {})
        self.links += changes.get("links", ())
        if self.state["move"]:
            self.send("faded")

    def wait(self, seconds):
        for _ in range(round(seconds * 20)):
            self.send("tick", 0.05, True)

    def choose(self, text):
        self.send("press", "option", f"choose {text}")

    def press(self, kind, name):
        """As a fresh press, and not the second half of a double click."""
        self.send("aimed")
        self.send("press", kind, name)

    def buttons(self, *names):
        for name in names:
            self.press("button", name)

    def save_and_load(self):
        self.send("shortcut", "save")
        self.send("shortcut", "load")

    world = property(lambda self: self.presenter.world)
    menu = property(lambda self: self.state["panels"]["menu"])
    labels = property(lambda self: [label for _, label in self.menu["buttons"]])
    lines = property(lambda self: self.state["panels"]["subtitles"])
    choices = property(lambda self: [label for _, label in self.state["panels"]["choices"]])
    tracks = property(lambda self: [(track["file"], track["offset"]) for track in self.state["tracks"]])
