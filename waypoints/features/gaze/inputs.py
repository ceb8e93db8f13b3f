"""The inputs `look` and `look_away`."""

from collections.abc import Iterable

from blackboard.board import Task
from fsm import Model
from fsm.names import bare_name
from waypoints.core.fields import ObjectName
from waypoints.core.interface_text import Words
from waypoints.core.world import WorldVerb
from waypoints.features.clicking.interactables import Interactables
from waypoints.features.gaze.looking import Gaze
from waypoints.features.objects.lifecycle import Lifecycle
from waypoints.features.scenes.streaming import scenes_around


class LookStep(Model):
    shorthand = "object"
    object: ObjectName


class _GazeVerb(WorldVerb):
    def candidates(self) -> Iterable[tuple[str, ...]]:
        game, objects = self.world.game, Lifecycle.of(self.world).objects
        if not (watched := Gaze.of(self.world).watched):
            return ()
        scenes = {
            *scenes_around(game, self.world.here),
            *(found.name for found in game.mentions_as("loaded")),
        }
        anywhere = bool(game.extensions.logic_from)  # A plug-in can load any scene.
        things = (objects[name] for name in watched)
        return [(it.name,) for it in things if anywhere or it.home in scenes or it.whole.kind.roams]

    def offered(self) -> Iterable[tuple[str, ...]]:
        return sorted(super().offered(), key=lambda arguments: self.label(*arguments))

    def label(self, name: str) -> str:
        return self.translate(self.words, thing=Interactables.of(self.world).label_with_owner(name))


class Look(_GazeVerb):
    words = Words.LOOK_AT

    def tests(self, name: str) -> list[Task]:
        return [*Gaze.of(self.world).tests(name), (self.why_not, name)]

    def why_not(self, name: str) -> str:
        return "the player is looking at it already" if Gaze.of(self.world).target == name else ""

    def make(self, name: str) -> None:
        Gaze.of(self.world).look_at(name)

    def describe(self, name: str) -> str:
        return f"look at {name}"

    def doing(self, name: str) -> str:
        return f"looking at {bare_name(name)}"

    def alternatives(self, _: str) -> tuple[str, Iterable[str]]:
        return "In sight", Gaze.of(self.world).in_sight()


class LookAway(_GazeVerb):
    words = Words.LOOK_AWAY

    def tests(self, name: str) -> list[Task]:
        return [(self.why_not, name)]

    def why_not(self, name: str) -> str:
        return "" if Gaze.of(self.world).target == name else "the player is not looking at it"

    def make(self, _: str) -> None:
        Gaze.of(self.world).look_at("")

    def describe(self, name: str) -> str:
        return f"look away from {name}"

    def doing(self, name: str) -> str:
        return f"looking away from {bare_name(name)}"

    def alternatives(self, _: str) -> tuple[str, Iterable[str]]:
        return "Looked at", filter(None, [Gaze.of(self.world).target])
