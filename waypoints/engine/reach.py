"""What the player can do, and why not. All of it is derived from the store when asked for."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from fsm import Machine
from waypoints.game import keys
from waypoints.game.definitions import MachineDefinition, scene_of

if TYPE_CHECKING:
    from waypoints.engine.world import World


class Reach:
    """Each `why_not` gives a reason, or "" if nothing is in the way."""

    def __init__(self, world: "World") -> None:
        self._world = world
        self._by_home: defaultdict[str, list[MachineDefinition]] = defaultdict(list)
        for definition in world.game.machines.values():
            if definition.matters_in_reach:
                self._by_home[definition.home].append(definition)

    def loaded_scenes(self) -> list[str]:
        scene = scene_of(self._world.here)
        around = (scene, *self._world.game.scenes[scene].beside) if scene else ()
        return sorted({*around, *self._world.store.names_in(keys.HELD_SCENES)})

    def interactables(self) -> list[str]:
        if self.why_no_input():
            return []
        loaded = self.loaded_scenes()
        return [name for name in self._enabled() if not self._why_not_there(name, loaded)]

    def choices(self) -> dict[str, Machine]:
        """Each text on offer, with the first machine that offers it."""
        offers: dict[str, Machine] = {}
        if not self.why_no_input():
            for _, machine in self._machines():
                for text in machine.options():
                    offers.setdefault(text, machine)
        return offers

    def why_no_input(self) -> str:
        if self._world.ending:
            return "the game has ended"
        if self._world.agent.move:
            return "a move is under way"
        return "" if self._world.here else "the game has not started"

    def why_not_moving(self) -> str:
        locks = (
            f"the state '{machine.state}' of machine '{machine.name}' locks movement"
            for definition, machine in self._machines()
            if machine.state in definition.locking_states
        )
        return self.why_no_input() or next(locks, "")

    def why_not_shown(self, name: str) -> str:
        world = self._world
        if reason := self.why_not_moving():
            return reason
        if not world.waypoints[name].exists:
            return f"it exists only in chapter '{world.game.waypoints[name].chapter}'"
        if not world.store.get(keys.flag(keys.links_from(world.here), name)):
            return f"no link leads there from {world.here}"
        return ""

    def why_not_interactable(self, name: str) -> str:
        if reason := self.why_no_input() or self._why_not_there(name, self.loaded_scenes()):
            return reason
        return "" if name in self._enabled() else f"nothing enables it at {self._world.here}"

    def _why_not_there(self, name: str, loaded: list[str]) -> str:
        thing = self._world.objects[name]
        if thing.definition.chapter not in ("", self._world.chapter):
            return f"it exists only in chapter '{thing.definition.chapter}'"
        if not thing.exists:
            return "it does not exist now"
        if thing.scene not in loaded:
            return f"its scene, {thing.scene}, is not loaded"
        if not thing.is_visible:
            condition = thing.definition.visible_if
            return f'"{condition}" is false' if condition and not condition(thing.context) else "it is hidden"
        return "it is disabled" if thing["disabled"] else ""

    def _enabled(self) -> dict[str, None]:
        enabled = dict.fromkeys(self._world.game.waypoints[self._world.here].enables)
        for definition, machine in self._machines():
            enabled.update(dict.fromkeys(definition.enables[machine.state]))
        return enabled

    def _machines(self) -> Iterator[tuple[MachineDefinition, Machine]]:
        """The running machines in reach, in written order."""
        here = self._world.here
        for home in dict.fromkeys(("", scene_of(here), here)):
            for definition in self._by_home.get(home, ()):
                if (machine := self._world.machines[definition.name]).state:
                    yield definition, machine
