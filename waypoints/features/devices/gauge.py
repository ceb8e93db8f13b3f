"""The gauge component holds a level, and its system raises or lowers that level once a second."""

from fsm import Invalid
from waypoints.features.objects.game_object import GameObject
from waypoints.features.objects.kinds import Component, Property


class Gauge(Component):
    """A `level` that changes by `per_second` each second of game time, as in a tank or a battery."""

    noun = "a gauge"

    level: Property[int] = 0
    per_second: Property[int] = 0
    min: int = 0
    max: int = 100

    def after_reading(self, _: object) -> None:
        if not self.min <= self.level <= self.max:
            raise Invalid(
                "A gauge's 'level' must lie between its 'min' and 'max', which default to 0 and 100."
            )

    def bounds(self, property: str) -> tuple[float | None, float | None]:
        return (self.min, self.max) if property == "level" else (None, None)


def flow(thing: GameObject) -> None:
    thing["gauge.level"] += thing["gauge.per_second"]
