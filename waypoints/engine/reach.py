"""What the player can do, and why not. All of it is derived from the store when asked for."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from blackboard.board import Task
from fsm import Machine
from waypoints.game import keys
from waypoints.game.definitions import MachineDefinition, scene_of

if TYPE_CHECKING:
    from waypoints.engine.world import World


def first_reason(tests: Iterable[Task]) -> str:
    return next(filter(None, (test(*arguments) for test, *arguments in tests)), "")


class Reach:
    """Each `why_not`, and each of a list of `tests`, gives a reason, or "" if nothing is in the way.

    They read no more than they must: the prover tries every combination of what one of them reads.
    """

    def __init__(self, world: "World") -> None:
        self._world = world
        self._by_home: defaultdict[str, list[MachineDefinition]] = defaultdict(list)
        for definition in world.game.machines.values():
            if definition.matters_in_reach:
                self._by_home[definition.home].append(definition)

    def loaded_scenes(self) -> list[str]:
        return sorted({*self._scenes_around(), *self._world.store.names_in(keys.HELD_SCENES)})

    def interactables(self) -> list[str]:
        return (
            [] if self.why_no_input() else [name for name in self._enabled() if not self._why_not_there(name)]
        )

    def choices(self) -> list[str]:
        if self.why_no_input():
            return []
        return list(dict.fromkeys(text for found in self.machines() for text in self._live(found).options()))

    def offerer(self, text: str) -> Machine | None:
        """The first machine in reach that offers this choice."""
        machines = (self._live(found) for found in self.machines() if text in found.choices)
        return next((machine for machine in machines if machine.offers(text)), None)

    def machines(self) -> Iterator[MachineDefinition]:
        """Those in reach that enable, offer or lock anything, running or not, in written order."""
        here = self._world.here
        for home in dict.fromkeys(("", scene_of(here), here)):
            yield from self._by_home.get(home, ())

    def why_no_input(self) -> str:
        if self._world.ending:
            return "the game has ended"
        if self._world.agent.move:
            return "a move is under way"
        return "" if self._world.here else "the game has not started"

    def why_not_moving(self) -> str:
        return first_reason(self._tests_of_moving())

    def why_not_shown(self, name: str) -> str:
        return first_reason(self.tests_of_going(name))

    def why_not_interactable(self, name: str) -> str:
        return first_reason(self.tests_of_touching(name))

    def why_not_offered(self, text: str) -> str:
        return self.why_no_input() or ("" if self.offerer(text) else "it is not on offer")

    def tests_of_going(self, name: str) -> list[Task]:
        return [*self._tests_of_moving(), (self._why_no_way, name)]

    def tests_of_touching(self, name: str) -> list[Task]:
        return [(self.why_no_input,), (self._why_not_there, name), (self._why_not_enabled, name)]

    def _tests_of_moving(self) -> list[Task]:
        locks = [(self._why_locked, found.name) for found in self.machines() if found.locking_states]
        return [(self.why_no_input,), *locks]

    def _why_locked(self, machine: str) -> str:
        state = self._world.machines[machine].state
        locks = state in self._world.game.machines[machine].locking_states
        return f"the state '{state}' of machine '{machine}' locks movement" if locks else ""

    def _why_no_way(self, name: str) -> str:
        world = self._world
        if not world.waypoints[name].exists:
            return f"it exists only in chapter '{world.game.waypoints[name].chapter}'"
        if not world.store.get(keys.flag(keys.links_from(world.here), name)):
            if place := world.game.written_links.get(world.here, {}).get(name):
                return f"the link from {world.here}, which is written at {place}, is not there now"
            return f"no link leads there from {world.here}"
        return ""

    def _why_not_there(self, name: str) -> str:
        world, thing = self._world, self._world.objects[name]
        if thing.definition.chapter not in ("", world.chapter):
            return f"it exists only in chapter '{thing.definition.chapter}'"
        if not thing.exists:
            return "it does not exist now"
        if not (
            thing.scene in self._scenes_around() or world.store.get(keys.flag(keys.HELD_SCENES, thing.scene))
        ):
            return f"its scene, {thing.scene}, is not loaded"
        if not thing.is_visible:
            condition = thing.definition.visible_if
            return f'"{condition}" is false' if condition and not condition(thing.context) else "it is hidden"
        return "it is disabled" if thing["disabled"] else ""

    def _why_not_enabled(self, name: str) -> str:
        here = self._world.here
        machines = (found for found in self.machines() if name in found.ever_enabled)
        enabled = name in self._world.game.waypoints[here].enables or any(
            name in self._enabled_by(found) for found in machines
        )
        return "" if enabled else f"nothing enables it at {here}"

    def _enabled(self) -> dict[str, None]:
        own = self._world.game.waypoints[self._world.here].enables
        return dict.fromkeys([*own, *(name for found in self.machines() for name in self._enabled_by(found))])

    def _enabled_by(self, definition: MachineDefinition) -> tuple[str, ...]:
        return definition.enables.get(self._live(definition).state, ())

    def _scenes_around(self) -> tuple[str, ...]:
        scene = scene_of(self._world.here)
        return (scene, *self._world.game.scenes[scene].beside) if scene else ()

    def _live(self, definition: MachineDefinition) -> Machine:
        return self._world.machines[definition.name]
