"""The action `walk`, and the checks of what can be a character."""

from typing import Annotated, Any

from fsm import Arguments, Context, Invalid, Many, Map, Model, Node, Scope, Text, action_catalogue, to_text
from fsm.records import Missed
from fsm.scope import Mention, compiled
from fsm.source.nodes import Seq
from waypoints.core.fields import ObjectName, Position, SceneName
from waypoints.core.game import BaseGame
from waypoints.core.loading.loader import Loader, Warnings
from waypoints.core.world import Run
from waypoints.features.characters.walking import BEAT, Character, Pace, walk_of
from waypoints.features.objects.game_object import object_at
from waypoints.features.objects.lifecycle import Lifecycle
from waypoints.features.objects.loading import ObjectLoader
from waypoints.features.positions.spots import Spot, note_spots, to_spot

ACTIONS = action_catalogue()


class _PointInScene(Model):
    noun = "a point of a route"

    at: Position
    scene: SceneName = ""


def _to_point(node: Node, scope: Scope) -> Spot:
    if isinstance(node, Seq):
        return to_spot(node, scope)
    if isinstance(node, Map):
        if (point := scope.validate(_PointInScene, node)) is None:
            raise Invalid
        return Spot(point.at, scene=point.scene)
    text = to_text(node, "a waypoint or a position")
    if not scope.names.lookup("waypoint", text, scope.space):
        if scope.names.lookup("object", text, scope.space):
            raise Invalid(f"A route is made of waypoints and positions, and '{text}' is an object.")
        if _is_a_number(text):
            raise Invalid("A position in a route needs brackets of its own, as in 'route: [[5, 2, 0]]'.")
    return Spot(waypoint=scope.resolve("waypoint", text))


def _is_a_number(text: Text) -> bool:
    return text.lstrip("+-").replace(".", "", 1).isdigit()


class StartWalk(Arguments):
    noun = "'walk'"

    who: ObjectName
    route: Many[Annotated[Spot, compiled(_to_point)]]
    pace: Pace | None = None
    wait: bool = False

    def after_reading(self, scope: Scope) -> None:
        if self.who not in scope.names.all("character"):
            raise Invalid(f"Only a character can walk. Give '{self.who}' the key 'kind: character'.")
        if not self.route:
            raise Invalid("A 'route' needs at least one waypoint or position.")
        scope.mentions.append(Mention("fired by", "", self.written_at, scope.owner))
        note_spots(scope, self.who, self.route)

    def pause(self) -> int | None:
        return 1 if self.wait else None

    def pause_left(self, context: Context[Any]) -> int:
        """How long until the waiting list should check the walk again.

        The list checks at every `BEAT`, since one fixed delay is far cheaper to prove than a delay for each
        leg.
        """
        walk = walk_of(Lifecycle.of(context.host).objects[self.who])
        return min(walk.milliseconds, BEAT) if walk else 0


@ACTIONS.add(
    "walk",
    StartWalk,
    "Send a character along a `route` of waypoints and positions. `wait: true` waits until the walk ends.",
)
def walk(run: Run, walk: StartWalk) -> None:
    thing = Lifecycle.of(run.host).objects[walk.who]
    assert isinstance(thing.kind, Character)
    if not thing.exists:
        run.board.trace.add(Missed(thing.address, "it does not exist"))
        return
    route = tuple(spot.fixed_in(run.host.game) for spot in walk.route)
    with thing.because_of(object_at(run.owner)):
        thing.kind.set_out(thing, route, walk.pace or thing.kind.pace)


class CharacterChecker(Loader):
    def declare(self) -> None:
        for name, thing in ObjectLoader.of(self.draft).drafts.items():
            if issubclass(thing.kind, Character):
                self.names.declare("character", name)
                if thing.owner:
                    message = f"A part stays with its owner, so '{name}' cannot be a character."
                    self.problems.error(thing.spec.written_at, message)

    def check(self, game: BaseGame) -> Warnings:
        idle = game.names.all("character").keys() - game.names.all("spots").keys()
        for mention in game.mentions_as("heard"):
            target, _, output = mention.name.partition(".")
            members = game.names.all("object or group").get(target, ()) if output == "arrived" else ()
            if members and idle.issuperset(members) and not game.extensions.logic_from:
                yield mention.place, f"No 'walk' sends '{target}' anywhere, so it never arrives."
