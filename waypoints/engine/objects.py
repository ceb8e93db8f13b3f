"""A live object. It knows nothing of game logic: it has properties, and it announces what is done to it."""

from typing import TYPE_CHECKING, Any

from blackboard import Event, Value
from waypoints.engine.records import Changed
from waypoints.game.definitions import ObjectDefinition, scene_of

if TYPE_CHECKING:
    from waypoints.engine.world import World


class GameObject:
    def __init__(self, definition: ObjectDefinition, world: "World") -> None:
        self.definition = definition
        self.name = definition.name
        self.scene = scene_of(self.name)
        self._world = world
        self._context = world.context.of(f"object/{self.name}")
        if definition.visible_if:
            self._watcher = world.board.watch((), self._try_condition)

    def __getitem__(self, property: str) -> Any:
        return self._world.store.get(self.definition.properties[property].key)

    def __setitem__(self, property: str, value: Value) -> None:
        self._world.store.set(self.definition.properties[property].key, value)
        self._world.trace.add(Changed(f"{self.name}.{property}", value))

    @property
    def exists(self) -> bool:
        return self.definition.chapter in ("", self._world.chapter)

    @property
    def is_visible(self) -> bool:
        condition = self.definition.visible_if
        return self.exists and self["visible"] and (condition is None or condition(self._context))

    def _try_condition(self) -> bool:
        """A `visible_if` that fails must undo the input that made it so, not break whoever looks later."""
        with self._world.store.recording() as reads:
            _ = self.is_visible
        self._watcher.extend(reads)
        return False

    def reset(self) -> None:
        for variable in self.definition.properties.values():
            self._world.store.set(variable.key, self._world.game.initial[variable.key])

    def announce(self, output: str, **data: Value) -> None:
        """Queue `NAME.output`, which its groups' listeners hear too."""
        aliases = tuple(f"{group}.{output}" for group in self.definition.spec.groups)
        fields = (("object", self.name), *data.items())
        self._world.board.post(Event(f"{self.name}.{output}", fields, self._context.owner, aliases=aliases))

    def click(self) -> None:
        self.announce("clicked")
        for message in self.definition.sends:
            self._world.board.post(message(self._context))
