"""Chooses the visual that draws each waypoint. A *look* is a visual with its options."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, NamedTuple, Self

from pydantic import ValidationInfo, model_validator

from blackboard import Slot, Value
from fsm import Arguments, Invalid, Map, Model, Node, Raw, Scope, Text, action_catalogue, fold, to_text
from fsm.scope import compiled, scope_of
from fsm.source.scalars import Name, Named
from waypoints.core.fields import Fraction, Length, WaypointName
from waypoints.core.game import Table
from waypoints.core.loading.loader import Loader, attempt
from waypoints.core.names import scene_of
from waypoints.core.world import Run
from waypoints.features.movement.loading import WaypointLoader
from waypoints.features.objects.props import Prop, PropSpec, build_prop
from waypoints.features.presentation.built_in_visuals import PROP_VISUAL, PropOptions

ACTIONS = action_catalogue()
DEFAULT_VISUAL = "icon"
LOOKS = Slot[str]("look", str, ("scene|waypoint",), holds="look", cosmetic=True)
"""The name of the look of a waypoint, of a scene, or (under "") of the game."""


class HoverSpec(PropSpec):
    """How a marker looks while the player points at it.

    With no `model` or `pieces` here, it keeps its usual ones.
    """

    noun = "a visual's 'hover'"

    size: Length = 1.2
    """How many times its usual size the marker is."""
    opacity: Fraction = 1
    """How solid the marker looks, from 0 (clear) to 1."""


class VisualSpec(PropSpec):
    """A marker for waypoints. It stands on the floor, with its front towards the waypoint's `facing`."""

    noun = "a visual of the game's own"

    size: Length = 1
    """How much to scale the model and the pieces."""
    opacity: Fraction = 1
    """How solid the marker looks, from 0 (clear) to 1."""
    hover: HoverSpec = HoverSpec.model_construct()
    """How the marker looks while the player points at it."""


class GameVisualKeys(Model):
    visual: Raw | None = None
    """How waypoints are drawn."""
    visuals: Named[VisualSpec] = {}
    """Your own ways to draw a waypoint, each under its name."""


class PropLook(NamedTuple):
    prop: Prop
    size: float
    opacity: float


OWN_VISUALS = Table[tuple[PropLook, PropLook]]()
"""For each visual that is written in YAML: its looks at rest and when it is pointed at."""


class SceneVisualKeys(Model):
    visual: Raw | None = None
    """How this scene's waypoints are drawn. It replaces the game's `visual`."""


class WaypointVisualKeys(Model):
    visual: Raw | None = None
    """How this waypoint is drawn. It replaces the scene's `visual`."""


@dataclass(frozen=True, slots=True)
class Look:
    """A waypoint visual with its options."""

    visual: str
    options: Model


def look_of(waypoint: str, value_of: Callable[[str], Value]) -> str:
    """The name of the nearest look: the waypoint's own, its scene's or the game's. `value_of` reads a key."""
    return str(next(filter(None, (value_of(LOOKS.key(home)) for home in (waypoint, scene_of(waypoint), "")))))


def compile_look(node: Node, scope: Scope) -> str:
    """Declare the look. Returns its name, which is how it was written, and what the store holds."""
    options = Map(node.items() if isinstance(node, Map) else (), node.place)
    if isinstance(node, Map):
        if (use := next((key for key in node if fold(key) == "use"), None)) is None:
            raise Invalid("A visual with options needs 'use', as in {use: ring, color: red}.", node.place)
        node = options.pop(use)
    visual = scope.resolve("visual", to_text(node, "a visual's name"))
    if (checked := scope.validate(scope.names.all("visual")[visual], options)) is None:
        raise Invalid
    name = json.dumps([visual, options], sort_keys=True)
    scope.names.declare("look", name, Look(visual, checked))
    return name


class LookLoader(Loader):
    def read(self) -> None:
        for name in self.draft.game.visuals:
            if name in self.draft.extensions.visuals:
                self.problems.error(
                    name.place, f"There is a visual called '{name}' already. Choose another name."
                )
            else:
                self.draft.extensions.visuals.add(name, PropOptions, "One of the game's own.")(PROP_VISUAL)

    def declare(self) -> None:
        self.draft.declare("shader input", self.draft.extensions.shader_inputs)
        for name, visual in self.draft.extensions.visuals.items():
            self.names.declare("visual", name, visual.model)

    def build(self) -> None:
        draft = self.draft
        for name, spec in draft.game.visuals.items():
            self._build_own(name, spec)
        self._set("", "", Text(DEFAULT_VISUAL) if draft.game.visual is None else draft.game.visual)
        for scene, spec in draft.scenes.items():
            self._set(scene, scene, spec.visual)
            for bare, waypoint in WaypointLoader.of(draft).specs[scene].items():
                self._set(f"{scene}/{bare}", scene, waypoint.visual)

    def _build_own(self, name: Name, spec: VisualSpec) -> None:
        if not (spec.model or spec.pieces):
            self.problems.error(name.place, "A visual needs a 'model' or 'pieces'.")
        hover = spec.hover
        recoloured = spec.model_copy(update={"color": hover.color or spec.color})
        at_rest = build_prop(spec, self.scope)
        hovered = build_prop(hover if hover.model or hover.pieces else recoloured, self.scope)
        if at_rest and hovered:
            OWN_VISUALS.of(self.draft)[str(name)] = (
                PropLook(at_rest, spec.size, spec.opacity),
                PropLook(hovered, spec.size * hover.size, hover.opacity),
            )

    def _set(self, home: str, scene: str, node: Node | None) -> None:
        if node is not None and (look := attempt(compile_look, node, self.scope.but(space=scene))):
            self.draft.initial[LOOKS.key(home)] = look


class SwapVisual(Arguments):
    is_cosmetic = True

    look: Annotated[str, compiled(compile_look)]
    waypoint: WaypointName = ""

    @classmethod
    def long_form(cls, node: Node) -> Node:
        """Every key but `waypoint` belongs to the visual."""
        if not isinstance(node, Map):
            return Map([(Text("look"), node)], node.place)
        own, look = node.separate("waypoint")
        return Map([(Text("look"), look), *own.items()], node.place)

    @model_validator(mode="after")
    def _of_the_machines_home(self, info: ValidationInfo) -> Self:
        scope = scope_of(info)
        return self.model_copy(update={"waypoint": self.waypoint or scope.address or scope.space})


@ACTIONS.add(
    "visual",
    SwapVisual,
    "Change how waypoints are drawn, as in `ring` or `{use: ring, waypoint: post}`. With no `waypoint`,"
    " it changes the waypoint, scene or game that the action is written in.",
)
def swap_visual(run: Run, swap: SwapVisual) -> None:
    """Changes the look. It adds no record, because how a game is drawn never shows in its trace."""
    LOOKS.set(run.store, swap.waypoint, to=swap.look)
