"""A plan is a list of places that the player can jump to, with a floor plan to show them on if it has one.

The feature is small, so this one file holds its keys, its loader and the input `jump`.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from pydantic import Field

from blackboard.board import Task
from fsm import Invalid, Label, Many, Map, Model, Node, Prose, Raw, Scope, SourceLocation, to_text
from fsm.expressions.compiler import compile_condition
from fsm.expressions.terms import Expression
from fsm.scope import Mention
from fsm.source.scalars import Named
from fsm.source.schema import as_list
from waypoints.core.assets import Asset, to_image
from waypoints.core.extensions import Extensions
from waypoints.core.fields import WaypointName
from waypoints.core.game import Table
from waypoints.core.interface_text import Words
from waypoints.core.loading.loader import Loader, attempt, label_of
from waypoints.core.progress import MoveRequest
from waypoints.core.world import BaseWorld, WorldService, WorldVerb
from waypoints.features.movement.agent import Agent
from waypoints.features.movement.waypoint import VISITED, Waypoints


def register(extensions: Extensions) -> None:
    extensions.keys["game"].append(PlanKeys)
    extensions.loaders.append(PlanLoader)
    extensions.services.append(PlanGuards)
    extensions.inputs.add("jump", JumpStep, "Go straight to a place that is on a plan.")(Jump)


class PlanSpec(Model):
    noun = "a plan"
    shorthand = "places"

    places: Raw
    """The waypoints that the player can jump to.

    With a `picture`, give the pixel of each, as in `{hall/door: [120, 80]}`.
    """
    picture: Prose | None = None
    """A picture of the floor plan, to show the places on."""
    label: Prose | None = None
    """What the player sees it called. The default is made from its name."""
    guard: Prose | None = Field(default=None, alias="if")
    """The player has the plan only while this condition holds."""
    visited_only: bool = False
    """Whether the plan shows only the places that the player has been to."""


class PlanKeys(Model):
    plans: Named[PlanSpec] = {}
    """Floor plans or lists of places that the player can jump to, each under its name."""


class _Pixel(Model):
    whole = "numbers"
    numbers: Many[Annotated[float, Field(ge=0)]]


Pixel = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Plan:
    label: Label
    picture: Asset | None
    places: Mapping[str, Pixel | None]
    guard: Expression | None
    visited_only: bool
    place: SourceLocation


PLANS = Table[Plan]()


class PlanLoader(Loader):
    def build(self) -> None:
        scope = self.scope
        for name, spec in self.draft.game.plans.items():
            places = dict(_places(spec, scope))
            if spec.visited_only:
                scope.mentions.extend(Mention("tested", VISITED.key(place), name.place) for place in places)
            picture, guard = (
                attempt(to_image, spec.picture, scope),
                attempt(compile_condition, spec.guard, scope),
            )
            PLANS.of(self.draft)[str(name)] = Plan(
                label_of(spec.label, name, scope), picture, places, guard, spec.visited_only, name.place
            )


def _places(spec: PlanSpec, scope: Scope) -> Iterator[tuple[str, Pixel | None]]:
    has_pixels = isinstance(spec.places, Map)
    written: Iterable[tuple[Node, Node | None]] = (
        spec.places.items() if isinstance(spec.places, Map) else ((it, None) for it in as_list(spec.places))
    )
    if has_pixels != bool(spec.picture):
        needs = (
            "a 'picture' to show them on"
            if has_pixels
            else "a pixel for each place, as in {hall/door: [120, 80]}"
        )
        scope.problems.error(
            spec.places.place, f"With{' pixels' if has_pixels else ' a picture'}, a plan needs {needs}."
        )
    for reference, node in written:
        with scope.problems.at(reference.place):
            name = scope.resolve(
                "waypoint", to_text(reference, "a waypoint"), "" if spec.visited_only else "teleported to"
            )
            pixel = None if node is None else scope.validate(_Pixel, node)
            if pixel and len(pixel.numbers) != 2:
                raise Invalid(
                    "Give two numbers: pixels from the picture's left edge, and from its top.",
                    pixel.written_at,
                )
            yield name, (pixel.numbers[0], pixel.numbers[1]) if pixel else None


class PlanGuards(WorldService):
    """Evaluates the plans' conditions at rest, so that an error in one undoes the input that caused it."""

    def __init__(self, world: BaseWorld) -> None:
        super().__init__(world)
        for guard in (plan.guard for plan in PLANS.of(world.game).values()):
            if guard and guard.may_fail:
                world.board.at_rest(partial(self._try, guard))

    def _try(self, guard: Expression) -> None:
        guard(self.world.context)


class JumpStep(Model):
    shorthand = "waypoint"
    waypoint: WaypointName


class Jump(WorldVerb):
    is_local = False

    def candidates(self) -> Iterable[tuple[str, ...]]:
        places = (place for plan in PLANS.of(self.world.game).values() for place in plan.places)
        return [(place,) for place in dict.fromkeys(places) if place != self.world.here]

    def tests(self, waypoint: str) -> list[Task]:
        return [*Waypoints.of(self.world).lock_tests(), (self.why_not, waypoint)]

    def why_not(self, waypoint: str) -> str:
        if waypoint == self.world.here:
            return "the player is there already"
        plans = (plan for plan in PLANS.of(self.world.game).values() if waypoint in plan.places)
        return "" if any(self.is_shown(plan, waypoint) for plan in plans) else "no plan shows it now"

    def is_shown(self, plan: Plan, waypoint: str) -> bool:
        world = self.world
        if not Waypoints.of(world).all[waypoint].exists or (plan.guard and not plan.guard(world.context)):
            return False
        return not plan.visited_only or bool(VISITED.get(world.store, waypoint))

    def make(self, waypoint: str) -> None:
        Agent.of(self.world).request(MoveRequest(waypoint))

    def label(self, waypoint: str) -> str:
        return Waypoints.of(self.world).all[waypoint].label

    def hint(self, waypoint: str) -> str:
        return self.translate(Words.JUMP, place=self.label(waypoint))

    def describe(self, waypoint: str) -> str:
        return f"jump to {waypoint}"

    def doing(self, waypoint: str) -> str:
        return f"jumping to {waypoint}"

    def alternatives(self, _: str) -> tuple[str, Iterable[str]]:
        return "On a plan", (place for (place,) in self.offered())
