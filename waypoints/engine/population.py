"""Which objects exist: at the start of a game or chapter, and through `spawn` and `destroy`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from waypoints.core import geometry
from waypoints.core.fields import Point
from waypoints.engine.objects import GameObject
from waypoints.engine.records import Changed
from waypoints.game import keys

if TYPE_CHECKING:
    from waypoints.engine.world import World

_DESTROYED_OPEN = "destroyed open"
"""The note of a door that was destroyed while it held a link, and so holds it still."""


class Lifecycle:
    def __init__(self, world: "World") -> None:
        self._world = world
        self.changed = dict.fromkeys(world.objects.values())
        """Those whose existence the registry may not have caught up with."""
        self._link_holders: defaultdict[tuple[str, str], list[GameObject]] = defaultdict(list)
        for thing in world.objects.values():
            for link in thing.kind.possible_links():
                self._link_holders[link].append(thing)

    def populate(self, *chapters: str) -> None:
        """Bring in the objects of these chapters ("" for those of none), as they are written."""
        wholes = [thing for thing in self._of(chapters) if not thing.definition.spawned]
        drawn = self._draw(thing for thing in wholes if thing.definition.pool and self._is_wanted(thing))
        plain = [thing for thing in wholes if not thing.definition.pool and not thing.definition.exists_if]
        with self._world.stims.noticing(wholes):
            for thing in (*drawn, *plain):
                self._create(thing)
            # Last, so that a condition can ask what the pools gave.
            for thing in wholes:
                if thing.definition.exists_if and not thing.definition.pool and self._is_wanted(thing):
                    self._create(thing)

    def is_due(self, thing: GameObject) -> bool:
        """Whether it would exist now, had nothing happened to it and were there no conditions."""
        if owner := thing.owner:
            return owner.exists
        return not thing.definition.spawned and thing.definition.chapter in ("", self._world.chapter)

    def admit(self, newcomers: Sequence[GameObject]) -> None:
        """Bring these into a play under way, owners first. A pool that has been drawn is not drawn again."""
        things, arriving = self._world.objects.values(), set(newcomers)
        spent = {thing.definition.pool for thing in things if thing not in arriving}
        undrawn = (
            thing for thing in newcomers if thing.definition.pool and thing.definition.pool not in spent
        )
        drawn = set(self._draw(filter(self._may_come, undrawn)))
        conditions_last = sorted(newcomers, key=lambda thing: bool(thing.whole.definition.exists_if))
        for thing in conditions_last:
            if thing in drawn or (not thing.definition.pool and self._may_come(thing)):
                with self._world.stims.noticing([thing]):
                    self._world.store.set(thing.definition.properties["exists"].key, True)
                    thing.kind.appear(thing)

    def clear(self, chapter: str) -> None:
        things = [thing for whole in self._of([chapter]) for thing in whole.with_parts()]
        self._world.board.in_turn([(self._retire, thing) for thing in things])

    def restore_links(self) -> None:
        self._world.board.in_turn([(self._restore_links, thing) for thing in self._world.objects.values()])

    def spawn(self, copies: Sequence[str], at: Point | None) -> bool:
        """Bring in the first copy that is not in play. Returns False if they all are."""
        world = self._world
        for thing in (world.objects[name] for name in copies):
            if not thing.exists and thing.definition.chapter in ("", world.chapter):
                with world.stims.noticing([thing]):
                    self._create(thing)
                    world.trace.add(Changed(f"{thing.name}.exists", True))
                    if at is not None:
                        self._put(thing, at)
                return True
        return False

    def place(self, thing: GameObject, at: Point) -> None:
        with self._world.stims.noticing([thing]):
            self._put(thing, at)
            self._world.trace.add(Changed(f"position of {thing.name}", at))

    def destroy(self, whole: GameObject) -> None:
        for thing in whole.with_parts():
            if thing.exists:
                if thing.kind.links(thing):
                    thing.set_note(_DESTROYED_OPEN, True)
                self._remove(thing)
                thing.announce("destroyed")

    def hold_link(self, holder: GameObject, source: str, destination: str, linked: bool) -> None:
        """Makes a link, or breaks it unless another object still holds it."""
        link = source, destination
        others = (thing for thing in self._link_holders.get(link, ()) if thing is not holder)
        if linked or not any(
            link in thing.kind.links(thing) if thing.exists else thing.note(_DESTROYED_OPEN)
            for thing in others
        ):
            self._world.waypoints[source].set_link(destination, linked)

    def _of(self, chapters: Iterable[str]) -> list[GameObject]:
        things = self._world.objects.values()
        return [
            thing for thing in things if not thing.definition.owner and thing.definition.chapter in chapters
        ]

    def _may_come(self, thing: GameObject) -> bool:
        return self.is_due(thing) and self._is_wanted(thing)

    def _is_wanted(self, thing: GameObject) -> bool:
        return thing.definition.exists_if is None or bool(thing.definition.exists_if(thing.context))

    def _draw(self, candidates: Iterable[GameObject]) -> list[GameObject]:
        """From each pool among them, as many as it gives."""
        world = self._world
        pools: defaultdict[str, list[GameObject]] = defaultdict(list)
        for thing in candidates:
            pools[thing.definition.pool].append(thing)
        return [
            members.pop(world.context.dice.roll(world.store, len(members)))
            for name, members in pools.items()
            for _ in range(min(world.game.pools[name], len(members)))
        ]

    def _set_links(self, thing: GameObject, linked: bool) -> None:
        for source, destination in thing.kind.links(thing):
            self.hold_link(thing, source, destination, linked)

    def _put(self, thing: GameObject, at: Point) -> None:
        thing.set_note(
            "placed",
            geometry.add(thing.note("placed") or geometry.ORIGIN, geometry.subtract(at, thing.position)),
        )

    def _create(self, thing: GameObject) -> None:
        store, initial = self._world.store, self._world.game.initial
        self._retire(thing)  # Its last life may have left links behind.
        for variable in thing.definition.properties.values():
            store.set(variable.key, initial[variable.key])
        store.clear(keys.notes(thing.address))
        store.clear(keys.shown_of(thing.name))
        store.set(thing.definition.properties["exists"].key, True)
        thing.kind.appear(thing)
        for part in (self._world.objects[name] for name in thing.definition.parts):
            if self._is_wanted(part):
                self._create(part)

    def _retire(self, thing: GameObject) -> None:
        self._set_links(thing, False)
        if thing.kind.possible_links():
            thing.set_note(_DESTROYED_OPEN, None)
        if thing.kind.covers():
            thing.note_the_player(inside=False)
        self._remove(thing)

    def _restore_links(self, thing: GameObject) -> None:
        if thing.exists:
            self._set_links(thing, True)
        elif thing.kind.possible_links():
            thing.set_note(_DESTROYED_OPEN, None)

    def _remove(self, thing: GameObject) -> None:
        """What was on its way to the object is dropped, or it would strike the next one of that name."""
        self._world.board.clock.cancel_sent_to(thing.address)
        thing.change("exists", False)
        self.changed[thing] = None
