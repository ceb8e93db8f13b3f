"""Plays the hotel as a front end in another process would: it knows only what has come to it as JSON.

Run as a program, in which Panda3D cannot be imported. It prints the ending, and what it was sent.
"""

import json
import sys

sys.modules["panda3d"] = None

from waypoints import World, load_game, load_playthroughs, run_playthrough  # noqa: E402
from waypoints.core.records import Played  # noqa: E402
from waypoints.presenter.messages import Device  # noqa: E402
from waypoints.presenter.presenter import Presenter  # noqa: E402
from waypoints.presenter.settings import Settings  # noqa: E402


class Remote:
    def __init__(self, presenter):
        self._presenter = presenter
        self.state, self.log, self.scenes_seen = {}, [], set()
        self.send("tick", 0, True)

    def send(self, *message):
        self._presenter.receive(json.loads(json.dumps(message)))
        changes = json.loads(json.dumps(self._presenter.changes(), allow_nan=False))
        self.state |= changes
        self.log += changes.get("log", [])
        self.scenes_seen.update(name.partition("/")[0] for name in changes.get("objects", ()))
        if self.state["move"]:
            self.send("faded")
        elif (menu := self.state["panels"]["menu"]) and menu["is_note"]:
            self.send("press", "button", "close")

    def press(self, kind, name):
        """Only what has been offered."""
        panels = self.state["panels"]
        offered = [(kind, name) for kind, name, _ in self.state["targets"]]
        offered += [("option", name) for name, _ in panels["choices"]]
        offered += [("item", name) for name, _ in panels["items"]]
        assert (kind, name) in offered, (kind, name, offered)
        self.send("aimed")
        self.send("press", kind, name)

    def make(self, played):
        while self.state["time"] < played.time:
            self.send("tick", min(played.time - self.state["time"], 50) / 1000, True)
        match played.verb, played.arguments:
            case "go", [waypoint]:
                self.press("waypoint", waypoint)
            case "choose", [text]:
                self.press("option", f"choose {text}")
            case "combine", items:
                for item in items[:2]:
                    self.press("item", item)
            case "click" | "use", [*items, thing]:
                for item in items:
                    self.press("item", item)
                self.press("object", thing)


game, records = load_game("hotel"), []
[playthrough] = (found for found in load_playthroughs(game) if found.path.stem == "deliver_the_letter")
run_playthrough(game, playthrough, watch=records.append)
remote = Remote(Presenter(World(game, paced=True), Settings(), Device()).start())
for record in records:
    if isinstance(record, Played):
        remote.make(record)
while not remote.state["ending"] and remote.state["time"] < 600_000:
    remote.send("tick", 0.05, True)
print(json.dumps({"ending": remote.state["ending"], "log": remote.log, "scenes": sorted(remote.scenes_seen)}))
