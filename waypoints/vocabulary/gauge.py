"""The built-in component and its system."""

from waypoints.engine.objects import GameObject
from waypoints.game.extensions import Extensions
from waypoints.game.kinds import Component, Property, System


class Gauge(Component):
    """A level that rises or falls by itself: a tank, a battery, the air in a room."""

    noun = "a gauge"

    level: Property[int] = 0
    per_second: Property[int] = 0
    min: int = 0
    max: int = 100


def flow(thing: GameObject) -> None:
    gauge, rate = thing.components["gauge"], thing["gauge.per_second"]
    assert isinstance(gauge, Gauge)
    if rate:
        thing["gauge.level"] = min(max(thing["gauge.level"] + rate, gauge.min), gauge.max)


def register(extensions: Extensions) -> None:
    extensions.components["gauge"] = Gauge
    extensions.systems["gauge"] = System(every=1000, needs=("gauge",), run=flow)
