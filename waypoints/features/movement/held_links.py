"""Looks after the links that objects such as doors hold open. A link stays while any object holds it."""

from collections import defaultdict
from collections.abc import Iterable

from blackboard import Slot
from waypoints.core.world import BaseWorld, WorldService
from waypoints.features.movement.waypoint import LINKS, Waypoints
from waypoints.features.objects.game_object import GameObject
from waypoints.features.objects.kinds import Kind
from waypoints.features.objects.lifecycle import Lifecycle

DESTROYED_OPEN = Slot[bool]("destroyed open", bool, ("object",), reset="object")
"""Marks a door that was destroyed while it was open. It goes on holding its link."""


class HeldLinks(WorldService):
    def __init__(self, world: BaseWorld) -> None:
        super().__init__(world)
        lifecycle = Lifecycle.of(world)
        self._holders = [
            thing for thing in lifecycle.objects.values() if type(thing.kind).links is not Kind.links
        ]
        self._holders_of: defaultdict[tuple[str, str], list[GameObject]] = defaultdict(list)
        for thing in lifecycle.objects.values():
            for link in thing.kind.possible_links():
                self._holders_of[link].append(thing)
        lifecycle.before_destroying.append(self._keep_open)
        lifecycle.before_retiring.append(self._let_go)

    def hold(self, holder: GameObject, links: Iterable[tuple[str, str]], linked: bool) -> None:
        """Makes links, or breaks those that no other object still holds."""
        for link in links:
            others = (thing for thing in self._holders_of.get(link, ()) if thing is not holder)
            if linked or not any(self._holds(thing, link) for thing in others):
                Waypoints.of(self.world).all[link[0]].set_link(link[1], linked)

    def slots_were_reset(self, groups: tuple[str, ...]) -> None:
        if LINKS.reset in groups:
            self.world.board.schedule([(self._restore, thing) for thing in self._holders])

    def _holds(self, thing: GameObject, link: tuple[str, str]) -> bool:
        if thing.exists:
            return link in thing.kind.links(thing)
        return bool(DESTROYED_OPEN.get(self.world.store, thing.name))

    def _keep_open(self, thing: GameObject) -> None:
        if thing.kind.links(thing):
            DESTROYED_OPEN.set(self.world.store, thing.name, to=True)

    def _let_go(self, thing: GameObject) -> None:
        self.hold(thing, thing.kind.links(thing), False)
        if thing.kind.possible_links():
            DESTROYED_OPEN.clear(self.world.store, thing.name)

    def _restore(self, thing: GameObject) -> None:
        if thing.exists:
            self.hold(thing, thing.kind.links(thing), True)
        else:
            DESTROYED_OPEN.clear(self.world.store, thing.name)
