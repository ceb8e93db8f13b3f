"""The tables of everything that a game can be written with: keys, actions, inputs, kinds and so on.

A *feature* is a function `register(extensions)` that adds to these tables. Each folder in
`waypoints/features` has one, and so does a game's plug-in. The rest of the program works from the tables.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from blackboard import Slot
from fsm import Model, Type, action_catalogue
from fsm.catalogue import Catalogue, function_catalogue
from fsm.templates import Template
from waypoints.core.inputs import Verb
from waypoints.core.services import Service


@dataclass(frozen=True)
class Extensions:
    keys: defaultdict[str, list[type[Model]]] = field(default_factory=lambda: defaultdict(list))
    """By section ("game", "scene", "waypoint" or "object"): models of the keys that it can have."""
    loaders: list[type[Any]] = field(default_factory=list)
    """Subclasses of `Loader`, which turn those keys into the game's tables."""
    slots: list[Slot[Any]] = field(default_factory=list)
    services: list[type[Service[Any]]] = field(default_factory=list)
    events: dict[str, Mapping[str, Type]] = field(default_factory=dict)
    """Events that a game can use without declaring them, each with the types of its fields."""
    inputs: Catalogue[type[Verb[Any]]] = field(default_factory=lambda: Catalogue("input"))
    """What the player can do. Each entry's model describes that input as a step of a playthrough."""
    actions: Catalogue[Callable[..., object]] = field(default_factory=action_catalogue)
    functions: Catalogue[Callable[..., Any]] = field(default_factory=function_catalogue)
    visuals: Catalogue[type | str] = field(default_factory=lambda: Catalogue("visual"))
    """A `WaypointVisual` subclass, or "module:Class" to import it only when a window opens."""
    templates: dict[str, Template | None] = field(default_factory=dict)
    """Machine templates. None stands for a template whose file cannot be read."""
    prefabs: dict[str, Template | None] = field(default_factory=dict)
    materials: dict[str, Model] = field(default_factory=dict)
    shader_inputs: dict[str, float] = field(default_factory=dict)
    """The inputs that the `shader` action may set, each with its starting value."""
    kinds: dict[str, type[Any]] = field(default_factory=dict)
    """Subclasses of `Kind`."""
    components: dict[str, type[Any]] = field(default_factory=dict)
    """Subclasses of `Component`."""
    systems: dict[str, Any] = field(default_factory=dict)
    """Instances of `System`."""
    logic_from: dict[Path, bool] = field(default_factory=dict)
    """The plug-ins that added to the rules, and whether each declares that it uses only the store."""

    def model(self, section: str) -> type[Model]:
        """One model with the keys of every feature."""
        return _joined(*self.keys[section])

    def slot_of(self, key: str) -> Slot[Any] | None:
        """The slot of a store key, or None if it is undeclared. Ask only after all have registered."""
        slot = self._slots_by_folder.get(key) or self._slots_by_folder.get(key.partition(":")[0])
        return slot if slot and slot.owns(key) else None

    @cached_property
    def _slots_by_folder(self) -> dict[str, Slot[Any]]:
        return {slot.folder: slot for slot in self.slots}


@cache
def _joined(first: type[Model], *others: type[Model]) -> type[Model]:
    # Pydantic lists the fields of the last base first.
    bases = (*reversed(others), first)
    return type(f"Whole{first.__name__}", bases, {"__doc__": first.__doc__, "__module__": __name__})
