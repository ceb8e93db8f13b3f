"""Creates and removes objects: at the start and end of a chapter, and for `spawn` and `destroy`.

Every object has a `GameObject` for the whole of a play. Whether it exists is only a property in the store.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext

from waypoints.core.geometry import Point
from waypoints.core.names import registry_key
from waypoints.core.records import Changed
from waypoints.core.world import BaseWorld, WorldService
from waypoints.features.objects.definitions import OBJECTS, POOLS
from waypoints.features.objects.game_object import GameObject


class Lifecycle(WorldService):
    def __init__(self, world: BaseWorld) -> None:
        super().__init__(world)
        self.changing: Callable[[Sequence[GameObject]], AbstractContextManager[object]] = nullcontext
        """Wraps each change to where objects are, or to whether they are active. Stims set it."""
        self.before_destroying: list[Callable[[GameObject], object]] = []
        self.before_retiring: list[Callable[[GameObject], object]] = []
        """Hooks for when an object is cleared away: as its chapter ends, and before it is created afresh."""
        self.objects: dict[str, GameObject] = {}
        for name, found in OBJECTS.of(world.game).items():
            self.objects[name] = thing = GameObject(found, world, self)
            world.add_to_registry("object", name, found.chapter, thing)
        self._own_slots = [slot for slot in world.game.extensions.slots if slot.reset == "object"]
        self._changed = dict.fromkeys(self.objects.values())
        """The objects whose entries in the registry may be out of date."""
        world.board.at_rest(self._update_registry, observes_only=True)

    def store_was_replaced(self) -> None:
        self._changed = dict.fromkeys(self.objects.values())
        for thing in self.objects.values():
            # Saves keep statuses only after an ending, which drops the timers that they follow from.
            if thing.kind.statuses and thing.exists and not self.world.has_ended:
                thing.kind.refresh_status(thing)

    def start_chapters(self, *chapters: str) -> None:
        wholes = [thing for thing in self._of(chapters) if not thing.definition.spawned]
        drawn = self._draw(thing for thing in wholes if thing.definition.pool and self._is_wanted(thing))
        plain = [thing for thing in wholes if not thing.definition.pool and not thing.definition.exists_if]
        with self.changing(wholes):
            for thing in (*drawn, *plain):
                self._create(thing)
            # Conditional objects come last, so that a condition can ask which objects the pools drew.
            for thing in wholes:
                if thing.definition.exists_if and not thing.definition.pool and self._is_wanted(thing):
                    self._create(thing)

    def stop_chapter(self, chapter: str) -> None:
        things = [thing for whole in self._of([chapter]) for thing in whole.with_parts()]
        self.world.board.schedule([(self._retire, thing) for thing in things])

    def is_due(self, thing: GameObject) -> bool:
        """Whether it should exist in this chapter, leaving aside pools, conditions and what play has done."""
        if owner := thing.owner:
            return owner.exists
        return not thing.definition.spawned and thing.definition.chapter in ("", self.world.chapter)

    def add_new_objects(self, newcomers: Sequence[GameObject]) -> None:
        """Creates objects that an old save does not know, owners first. A pool is never drawn twice."""
        things, arriving = self.objects.values(), set(newcomers)
        spent = {thing.definition.pool for thing in things if thing not in arriving}
        undrawn = (
            thing for thing in newcomers if thing.definition.pool and thing.definition.pool not in spent
        )
        drawn = set(self._draw(filter(self._may_come, undrawn)))
        conditions_last = sorted(newcomers, key=lambda thing: bool(thing.whole.definition.exists_if))
        for thing in conditions_last:
            if thing in drawn or (not thing.definition.pool and self._may_come(thing)):
                with self.changing([thing]):
                    self.world.store.set(thing.definition.properties["exists"].key, True)
                    thing.kind.appear(thing)

    def spawn(self, copies: Sequence[str], at: Point | None, scene: str = "") -> bool:
        """Bring in the first copy that is not in play. Returns False if they all are."""
        world = self.world
        for thing in (self.objects[name] for name in copies):
            if not thing.exists and thing.definition.chapter in ("", world.chapter):
                with self.changing([thing]):
                    self._create(thing)
                    world.trace.add(Changed(f"{thing.name}.exists", True))
                    if at is not None:
                        thing.put(at, scene)
                return True
        return False

    def place(self, thing: GameObject, at: Point, scene: str = "") -> None:
        with self.changing([thing]):
            thing.put(at, scene)
            self.world.trace.add(Changed(f"position of {thing.name}", at))

    def destroy(self, whole: GameObject) -> None:
        for thing in whole.with_parts():
            if thing.exists:
                for hook in self.before_destroying:
                    hook(thing)
                self._remove(thing)
                thing.announce("destroyed")

    def _of(self, chapters: Iterable[str]) -> list[GameObject]:
        things = self.objects.values()
        return [
            thing for thing in things if not thing.definition.owner and thing.definition.chapter in chapters
        ]

    def _may_come(self, thing: GameObject) -> bool:
        return self.is_due(thing) and self._is_wanted(thing)

    def _is_wanted(self, thing: GameObject) -> bool:
        return thing.definition.exists_if is None or bool(thing.definition.exists_if(thing.context))

    def _draw(self, candidates: Iterable[GameObject]) -> list[GameObject]:
        """Picks at random, from each pool among the candidates, as many objects as that pool gives."""
        world = self.world
        pools: defaultdict[str, list[GameObject]] = defaultdict(list)
        for thing in candidates:
            pools[thing.definition.pool].append(thing)
        return [
            members.pop(world.context.dice.roll(world.store, len(members)))
            for name, members in pools.items()
            for _ in range(min(POOLS.of(world.game)[name], len(members)))
        ]

    def _create(self, thing: GameObject) -> None:
        store, initial = self.world.store, self.world.game.initial
        self._retire(thing)  # It may still hold links from when it last existed.
        for variable in thing.definition.properties.values():
            store.set(variable.key, initial[variable.key])
        for slot in self._own_slots:
            slot.clear(store, thing.name)
        store.set(thing.definition.properties["exists"].key, True)
        thing.kind.appear(thing)
        for part in (self.objects[name] for name in thing.definition.parts):
            if self._is_wanted(part):
                self._create(part)

    def _retire(self, thing: GameObject) -> None:
        for hook in self.before_retiring:
            hook(thing)
        self._remove(thing)

    def _remove(self, thing: GameObject) -> None:
        """Also drops the object's delayed events, which would reach it if it were created again."""
        self.world.board.clock.cancel_sent_to(thing.address)
        thing.change("exists", False)
        thing.set_status(**dict.fromkeys(thing.kind.statuses, False))
        self._changed[thing] = None

    def _update_registry(self) -> None:
        for thing in self._changed:
            key = registry_key("object", thing.name, thing.definition.chapter)
            self.world.registry.set_present(key, thing.exists)
        if self._changed and not self.world.is_busy:  # Until then, a rollback could change them again.
            self._changed.clear()
