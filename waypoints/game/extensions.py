"""What one game can be written with. Built-ins and plug-ins both register here."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from fsm import Catalogue
from fsm.templates import Template
from waypoints.game.appearance import Material
from waypoints.game.kinds import Component, Kind, System


@dataclass(frozen=True)
class Extensions:
    actions: Catalogue[Callable[..., object]] = field(default_factory=lambda: Catalogue("action"))
    functions: Catalogue[Callable[..., Any]] = field(default_factory=lambda: Catalogue("function"))
    visuals: Catalogue[type | str] = field(default_factory=lambda: Catalogue("visual"))
    """A `WaypointVisual` subclass, or "module:Class" to import it only when a window opens."""
    templates: dict[str, Template | None] = field(default_factory=dict)
    """Machine templates. None stands for one whose file cannot be read."""
    prefabs: dict[str, Template | None] = field(default_factory=dict)
    materials: dict[str, Material] = field(default_factory=dict)
    shader_inputs: dict[str, float] = field(default_factory=dict)
    """Those that the `shader` action may set, each with its value before that."""
    kinds: dict[str, type[Kind]] = field(default_factory=dict)
    components: dict[str, type[Component]] = field(default_factory=dict)
    systems: dict[str, System] = field(default_factory=dict)
    logic_from: dict[Path, bool] = field(default_factory=dict)
    """The plug-ins that added to the rules, and whether each declares that it uses only the store."""
