"""The loaded scenes. After a change in the store, only the props that read the changed keys are looked at."""

import time
from collections import defaultdict
from collections.abc import Iterable

from panda3d import core as p3d

from blackboard import Event
from blackboard.clock import NOW
from fsm import RunError
from waypoints.features.objects.static_objects import static_objects
from waypoints.frontends.panda.scene.asset_loader import Need
from waypoints.frontends.panda.scene.object_nodes import Prop, Toolkit
from waypoints.frontends.panda.scene.scene_nodes import Set
from waypoints.game.appearance import Lamp
from waypoints.game.definitions import registry_key, scene_of

_PRELOAD_SECONDS_PER_FRAME = 0.002


class Scenery:
    def __init__(self, kit: Toolkit) -> None:
        self._kit = kit
        self._world = kit.world
        self._still = static_objects(kit.world.game)
        self._sets: dict[str, Set] = {}
        self._unfinished: list[Set] = []
        self._shown: dict[str, Set] = {}
        self._readers: defaultdict[str, set[str]] = defaultdict(set)
        self._offered: set[str] = set()
        self._in_motion: set[str] = set()
        self._lamps: dict[str, Lamp] = {}
        self._eye = p3d.Point3()
        self._relight = True
        self.props: dict[str, Prop] = {}

    def prepare(self, scene: str) -> None:
        """Have a scene ready to show. Raises RunError if it cannot be loaded."""
        try:
            self._set(scene).finish()
        except RunError:
            del self._sets[scene]
            raise

    def preload(self, scenes: Iterable[str], other_needs: Iterable[Need]) -> None:
        """Start on these, and let go of all that is neither shown nor among them."""
        self._sets = {name: self._set(name) for name in (*self._shown, *scenes)}
        self._unfinished = [found for name, found in self._sets.items() if name not in self._shown]
        needs = [*other_needs, *(need for found in self._sets.values() for need in found.needs)]
        self._kit.assets.keep_only(needs)
        for need in needs:
            self._kit.assets.fetch(need)

    def work_ahead(self) -> bool:
        """Spend a little of this frame on preloading. Returns whether more is left."""
        until = time.perf_counter() + _PRELOAD_SECONDS_PER_FRAME
        while self._unfinished and self._unfinished[0].is_fetched() and time.perf_counter() < until:
            building = self._unfinished[0]
            try:
                if not building.step():
                    self._unfinished.pop(0)
            except RunError:  # It is reported if the player tries to go there.
                self._sets.pop(self._unfinished.pop(0).name, None)
        return bool(self._unfinished)

    def sync(self, eye: p3d.Point3, changed_keys: Iterable[str]) -> list[RunError]:
        """Make the nodes match the store. Returns why any scene that should be shown is not."""
        loaded, errors = self._world.loaded, []
        for name in self._shown.keys() - set(loaded):
            self._take_down(self._shown.pop(name))
        for name in {name for key in changed_keys for name in self._readers.get(key, ())} & self.props.keys():
            self._update(self.props[name])
        for name in loaded:
            if name not in self._shown:
                try:
                    self.prepare(name)
                    self._put_up(self._sets[name])
                except RunError as error:
                    errors.append(error)
        offered = set(self._world.interactables) & self.props.keys()
        for name in (offered | self._offered) & self.props.keys():
            self.props[name].offer(name in offered)
        self._relight |= eye != self._eye
        self._offered, self._eye = offered, eye
        return errors

    def animate(self, elapsed: float, tweened: set[str]) -> bool:
        """Returns whether anything changed."""
        moving = (self._in_motion | tweened) & self.props.keys()
        self._in_motion = {name for name in moving if self.props[name].animate(elapsed)}
        changed, self._relight = bool(moving or self._relight), False
        if changed:
            self._light()
        return changed

    def notice(self, event: Event) -> None:
        name, _, output = event.name.partition(".")
        if (prop := self.props.get(name)) and prop.moving and output == prop.moving.motion.pressed_by:
            prop.moving.progress = 1
            self._in_motion.add(name)

    def wake(self, name: str) -> None:
        """Something has begun that the store alone may not show, such as a clip starting again."""
        self._in_motion.add(name)

    def highlight(self, name: str, on: bool) -> None:
        if prop := self.props.get(name):
            self._shown[scene_of(name)].unbatch(name)
            prop.highlight(on)

    def _set(self, scene: str) -> Set:
        if scene not in self._sets:
            self._sets[scene] = Set(scene, self._kit, self._still)
        return self._sets[scene]

    def _put_up(self, built: Set) -> None:
        self._shown[built.name] = built
        built.root.reparent_to(self._kit.root)
        self.props |= built.props
        for prop in built.props.values():
            self._update(prop)

    def _take_down(self, built: Set) -> None:
        built.root.detach_node()
        self._relight = True
        for name, prop in built.props.items():
            del self.props[name]
            self._lamps.pop(name, None)
            self._publish(prop, None)

    def _update(self, prop: Prop) -> None:
        thing = prop.thing
        if not prop.is_as_written():
            self._shown[thing.scene].unbatch(thing.name)
        with self._world.store.recording() as reads:
            prop.update()
            if prop.animate(0):
                self._in_motion.add(thing.name)
        for key in reads - {NOW}:
            self._readers[key].add(thing.name)
        self._lamps.pop(thing.name, None)
        if prop.is_lit and (lamp := thing.definition.body.lamp or (thing.kind.shines(thing) and Lamp())):
            self._lamps[thing.name] = lamp
        self._publish(prop, prop.node if thing.exists else None)
        self._relight = True

    def _light(self) -> None:
        root, scene = self._kit.root, scene_of(self._world.here or self._world.game.start)
        lamps = {
            name: (root.get_relative_point(self.props[name].pivot, lamp.at), lamp)
            for name, lamp in self._lamps.items()
        }

        def importance(name: str) -> tuple[bool, float, str]:
            position, lamp = lamps[name]
            return scene_of(name) != scene, (position - self._eye).length() / lamp.range, name

        ordered = [lamps[name] for name in sorted(lamps, key=importance)]
        self._kit.lighting.light(self._world.game.scenes[scene], ordered, self._eye)

    def _publish(self, prop: Prop, node: p3d.NodePath | None) -> None:
        self._world.registry.set_node(
            registry_key("object", prop.thing.name, prop.thing.definition.chapter), node
        )
