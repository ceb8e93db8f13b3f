"""The kind `character`, and how it walks from each point of a route to the next."""

import math
from typing import Annotated, NamedTuple

from pydantic import Field

from blackboard import Slot
from fsm import Prose, Scope
from waypoints.core import geometry
from waypoints.core.geometry import ORIGIN, Frame, Point, heading_towards
from waypoints.core.gltf.outline import find_clip
from waypoints.core.world import BaseWorld, WorldService
from waypoints.features.objects.definitions import ObjectDefinition
from waypoints.features.objects.game_object import GameObject
from waypoints.features.objects.kinds import Kind, Property, takes_input
from waypoints.features.objects.lifecycle import Lifecycle
from waypoints.features.scenes.loading import SCENES
from waypoints.features.scenes.streaming import share_space

LEG = "leg"
"""The name of the timer that ends a leg."""
BEAT = 100
"""In milliseconds. A leg that is longer than this is rounded to a whole number of beats."""

Pace = Annotated[float, Field(ge=0.01, le=10_000)]
Route = tuple[tuple[Point, str], ...]
"""Points on the floor, each with its scene. "" means the same scene as the point before."""


class Walk(NamedTuple):
    route: Route
    """The rest of the route. Its first point is the end of the present leg."""
    pace: float
    milliseconds: int
    """The whole length of the present leg."""
    output: str
    """What to announce at the end: "arrived" or "stopped"."""


WALKS = Slot[tuple[Route, float, int, str]](
    "walk under way", tuple[Route, float, int, str], ("object",), reset="object"
)
HEADINGS = Slot[float]("walk heading", float, ("object",), reset="object")
"""The heading in which a character last walked."""


def walk_of(thing: GameObject) -> Walk | None:
    stored = WALKS.get(thing.world.store, thing.name)
    return Walk(*stored) if stored else None


class Character(Kind):
    """Walks where the action `walk` sends it. Its front faces -Y. Conditions can read `is_walking`."""

    noun = "an object with 'kind: character'"
    outputs = {"arrived": None, "stopped": None}
    statuses = ("is_walking",)
    roams = True

    faces_player: Property[bool] = False
    """Whether it turns to the player while it stands still."""
    pace: Pace = 1.2
    """Its speed, in metres a second."""
    walk_clip: Prose | None = None
    """The animation to play while it walks. The default is its model's `walk`."""
    idle_clip: Prose | None = None
    """The animation to play while it stands. The default is its `clip`, or else its model's `idle`."""

    def after_reading(self, scope: Scope) -> None:
        for clip in filter(None, (self.walk_clip, self.idle_clip)):
            find_clip(scope.names.all("model")[scope.aliases["self"]], clip)

    @takes_input
    def stop(self, thing: GameObject) -> None:
        if walk := walk_of(thing):
            _keep(thing, walk._replace(route=walk.route[:1], output="stopped"))

    @takes_input
    def face_player(self, thing: GameObject) -> None:
        thing["faces_player"] = True

    @takes_input
    def face_ahead(self, thing: GameObject) -> None:
        thing["faces_player"] = False

    def set_out(self, thing: GameObject, route: Route, pace: float) -> None:
        """Starts a walk, in place of any that is under way."""
        starts = [self._feet(thing)]
        if walk_of(thing):
            # The character is drawn partway along its old leg, so allow time to walk from either end of it.
            starts.append(geometry.add(starts[0], self.stride(thing)))
        self._start_leg(thing, Walk(route, pace, 0, "arrived"), starts)

    def timer_ended(self, thing: GameObject, name: str) -> None:
        if not (walk := walk_of(thing)):
            return
        at, scene = walk.route[0]
        # The scene may have been renamed since the walk was saved.
        Lifecycle.of(thing.world).place(thing, at, scene if scene in SCENES.of(thing.world.game) else "")
        if walk.route[1:]:
            self._start_leg(thing, walk._replace(route=walk.route[1:]), [at])
        else:
            _keep(thing, None)
            thing.announce(walk.output)

    def refresh_status(self, thing: GameObject) -> None:
        thing.set_status(is_walking=walk_of(thing) is not None)

    def was_placed(self, thing: GameObject) -> None:
        if walk_of(thing):
            thing.cancel_timer(LEG)
            _keep(thing, None)
            thing.announce("stopped")

    def anchor(self, definition: ObjectDefinition) -> Point:
        """The character's feet: its origin, or the bottom of a shape that is centred on the origin."""
        body = definition.body
        x, y, z = body.frame.origin
        return x, y, min(z, body.box.centre[2] - body.box.half[2]) if body.is_drawn else z

    def heading(self, thing: GameObject) -> float:
        """The character's heading for the rules, which ignore any turning to face the player."""
        walked = HEADINGS.get(thing.world.store, thing.name)
        return written_heading(thing.definition) if walked is None else walked

    def forward(self, thing: GameObject) -> Point:
        return Frame().child(ORIGIN, (self.heading(thing), 0, 0)).axes[1]

    def stride(self, thing: GameObject) -> Point:
        """The vector from the character's position in the rules to the end of its present leg."""
        walk = walk_of(thing)
        if not walk or is_a_cut(thing, walk):
            return ORIGIN
        return geometry.subtract(walk.route[0][0], self._feet(thing))

    def drift(self, thing: GameObject) -> Point:
        walk = walk_of(thing)
        left = thing.share_left(LEG, walk.milliseconds) if walk else 0
        return geometry.scale(self.stride(thing), 1 - left) if left else ORIGIN

    def _feet(self, thing: GameObject) -> Point:
        return geometry.add(self.anchor(thing.definition), thing.displacement)

    def _start_leg(self, thing: GameObject, walk: Walk, starts: list[Point]) -> None:
        end, metres = walk.route[0][0], 0.0
        if not is_a_cut(thing, walk):
            metres = max(math.dist(start, end) for start in starts)
            if turns := [start for start in starts if math.dist(start[:2], end[:2]) > 1e-6]:
                HEADINGS.set(thing.world.store, thing.name, to=round(heading_towards(turns[0], end), 3))
        milliseconds = max(round(1000 * metres / walk.pace), 1)
        if milliseconds > BEAT:
            milliseconds = round(milliseconds / BEAT) * BEAT
        walk = walk._replace(milliseconds=milliseconds)
        _keep(thing, walk)
        thing.set_timer(LEG, walk.milliseconds)


def written_heading(definition: ObjectDefinition) -> float:
    """The heading that a character faces before it has walked."""
    return heading_towards(definition.body.frame.axes[1], ORIGIN)


def _keep(thing: GameObject, walk: Walk | None) -> None:
    WALKS.set(thing.world.store, thing.name, to=walk[:] if walk else None)
    thing.set_status(is_walking=walk is not None)


def is_a_cut(thing: GameObject, walk: Walk) -> bool:
    """Whether the leg ends in a scene that shares no space with this one, so it is a jump, not a walk."""
    game, scene = thing.world.game, walk.route[0][1]
    return scene in SCENES.of(game) and not share_space(game, thing.scene, scene)


class Walks(WorldService):
    """Ends the walk of a character that is destroyed, or whose chapter ends."""

    def __init__(self, world: BaseWorld) -> None:
        super().__init__(world)
        lifecycle = Lifecycle.of(world)
        for hooks in (lifecycle.before_destroying, lifecycle.before_retiring):
            hooks.append(lambda thing: _keep(thing, None) if isinstance(thing.kind, Character) else None)
