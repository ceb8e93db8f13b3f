"""Describes what is heard of a world: its loops, and the sounds that its actions play and stop."""

from collections.abc import Iterator

from blackboard import Record
from waypoints.core.names import scene_of
from waypoints.features.presentation.sound import LOOPS, Sounded
from waypoints.features.world import World
from waypoints.presenter.outbox import Outbox
from waypoints.presenter.sound_messages import Cue


class SoundDescriber:
    def __init__(self, world: World, outbox: Outbox) -> None:
        self._world = world
        self._outbox = outbox
        self._sounding = [thing for thing in world.objects.values() if thing.definition.body.loop]

    def describe(self) -> None:
        world, loaded = self._world, self._world.loaded
        self._outbox.state(
            loops=[
                cue
                for cue in self._loops(world.here or world.game.start)
                if not cue["at"] or (scene_of(cue["at"]) in loaded and world.objects[cue["at"]].exists)
            ]
        )

    def note(self, record: Record) -> None:
        match record:
            case Sounded("play", file, at, volume) if not at or scene_of(at) in self._world.loaded:
                self._outbox.event(sounds=[Cue(file=file, at=at, volume=volume)])
            case Sounded("stop", file):
                self._outbox.discard("sounds", lambda cue: cue["file"] == file)
                self._outbox.event(stopped_sounds=[file])

    def _loops(self, here: str) -> Iterator[Cue]:
        game = self._world.game
        scene = game.scenes[scene_of(here)]
        written = [(scene.ambience, ""), (scene.music, "")]
        sounding = (it for it in self._sounding if it.is_visible and it.kind.shines(it) is not False)
        for loop, at in (*written, *((thing.definition.body.loop, thing.name) for thing in sounding)):
            if loop:
                yield Cue(file=game.assets.name_of(loop.sound), at=at, volume=loop.volume)
        for file, at, volume in LOOPS.get(self._world.store) or ():
            yield Cue(file=file, at=at, volume=volume)
