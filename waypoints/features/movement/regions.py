"""Tells the objects that cover waypoints when the player enters and leaves them."""

from collections import defaultdict

from blackboard import Slot
from waypoints.features.objects.game_object import GameObject
from waypoints.features.objects.lifecycle import Lifecycle

INSIDE_REGION = Slot[bool]("inside region", bool, ("object",), reset="object")


class Regions:
    def __init__(self, lifecycle: Lifecycle) -> None:
        self._at: defaultdict[str, list[GameObject]] = defaultdict(list)
        for thing in lifecycle.objects.values():
            for name in thing.kind.covers():
                self._at[name].append(thing)
        lifecycle.before_retiring.append(
            lambda thing: _notify(thing, inside=False) if thing.kind.covers() else None
        )

    def cross(self, source: str, destination: str) -> None:
        entered = self._at.get(destination, [])
        left = [region for region in self._at.get(source, ()) if region not in entered]
        for regions, inside in ((left, False), (entered, True)):
            for region in regions:
                if region.exists:
                    _notify(region, inside=inside)


def _notify(region: GameObject, *, inside: bool) -> None:
    """Announces `entered` or `left`, but never the same one twice in a row."""
    if bool(INSIDE_REGION.get(region.world.store, region.name)) != inside:
        INSIDE_REGION.set(region.world.store, region.name, to=inside or None)
        region.announce("entered" if inside else "left")
