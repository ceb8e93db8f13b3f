"""Works out which objects can be clicked now, and why the others cannot. The answer is never stored."""

from collections.abc import Callable, Iterable

from blackboard.board import Task
from waypoints.core.inputs import first_reason
from waypoints.core.world import BaseWorld, WorldService
from waypoints.features.machines.running import Machines
from waypoints.features.movement.waypoint import WAYPOINTS
from waypoints.features.objects.game_object import GameObject
from waypoints.features.objects.lifecycle import Lifecycle
from waypoints.features.scenes.streaming import LoadedScenes


class Interactables(WorldService):
    def __init__(self, world: BaseWorld) -> None:
        super().__init__(world)
        self._objects = Lifecycle.of(world).objects
        self._machines = Machines.of(world)
        self._waypoints = WAYPOINTS.of(world.game)
        self.before_acting: list[Callable[[GameObject], object]] = []
        """Each is called as the player clicks an object, or uses an item on it."""

    def act_on(self, name: str) -> GameObject:
        for hook in self.before_acting:
            hook(self._objects[name])
        return self._objects[name]

    def names(self) -> list[str]:
        if self.world.why_no_input():
            return []
        machines = self._machines
        by_machines = (name for found in machines.in_reach() for name in machines.enabled_by(found))
        enabled = [*self._always_enabled(), *by_machines]
        return [name for name in dict.fromkeys(enabled) if not first_reason(self._tests_once_enabled(name))]

    def by_label(self) -> list[str]:
        """The names, sorted by label for the player, since the written order could give a puzzle away."""
        return sorted(self.names(), key=self.label)

    def candidates(self) -> Iterable[str]:
        """Every object that could ever be enabled at the player's waypoint."""
        by_machines = (name for found in self._machines.in_reach() for name in found.ever_enabled)
        return dict.fromkeys([*self._always_enabled(), *by_machines])

    def tests(self, name: str) -> list[Task]:
        return [*self._tests_once_enabled(name), (self._why_not_enabled, name)]

    def _tests_once_enabled(self, name: str) -> list[Task]:
        return [(self._why_not_there, name), *self._machines.object_lock_tests(name)]

    def label(self, name: str) -> str:
        """The object's label, followed by any text that is written on it or on its parts."""
        thing = self._objects[name]
        label = thing.definition.label(thing.context)
        written = (part.text for part in thing.with_parts() if part.is_visible)
        signs = (f"[{' '.join(text.split())}]" for text in written if text.strip() and text not in label)
        return " ".join([label, *signs])

    def label_with_owner(self, name: str) -> str:
        """The label after its owners' labels, since a hint must say which keypad a key is on."""
        thing = self._objects[name].definition
        label = thing.label(self.world.context)
        return f"{self.label_with_owner(thing.owner)} {label}" if thing.owner else label

    def why_not_shown(self, name: str) -> str:
        world, thing = self.world, self._objects[name]
        if thing.definition.chapter not in ("", world.chapter):
            return f"it exists only in chapter '{thing.definition.chapter}'"
        if not thing.exists:
            return "it does not exist now"
        if thing.scene not in LoadedScenes.of(world):
            return f"its scene, {thing.scene}, is not loaded"
        if not thing.is_visible:
            condition = thing.definition.visible_if
            return f'"{condition}" is false' if condition and not condition(thing.context) else "it is hidden"
        return ""

    def _always_enabled(self) -> tuple[str, ...]:
        return self._waypoints[self.world.here].enables

    def _why_not_there(self, name: str) -> str:
        return self.why_not_shown(name) or ("it is disabled" if self._objects[name]["disabled"] else "")

    def _why_not_enabled(self, name: str) -> str:
        machines = (found for found in self._machines.in_reach() if name in found.ever_enabled)
        by_machines = (name in self._machines.enabled_by(found) for found in machines)
        if name in self._always_enabled() or any(by_machines):
            return ""
        return f"nothing enables it at {self.world.here}"
