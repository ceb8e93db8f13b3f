"""The built-in kinds of object. Each one's docstring is shown to designers in the reference."""

from typing import Annotated

from pydantic import Field

from fsm import Duration, Invalid, Many, Scope
from fsm.scope import Mention
from fsm.types import INT, bounded
from waypoints.core import geometry
from waypoints.core.fields import Position, Rotation, WaypointName
from waypoints.core.geometry import Point
from waypoints.features.movement.held_links import HeldLinks
from waypoints.features.objects.definitions import ObjectDefinition
from waypoints.features.objects.game_object import TRAVELLED, GameObject
from waypoints.features.objects.kinds import CARRIED, Kind, Motion, Property, takes_input

Period = Annotated[Duration, Field(gt=0)]


class Lockable(Kind):
    locked: Property[bool] = False

    @takes_input
    def lock(self, thing: GameObject) -> None:
        thing["locked"] = True

    @takes_input
    def unlock(self, thing: GameObject) -> None:
        thing["locked"] = False


class Button(Lockable):
    """Announces `pressed` when it is pressed, or `refused` if it is locked."""

    noun = "an object with 'kind: button'"
    outputs = {"pressed": None, "refused": None}
    on_click = "press"

    @takes_input
    def press(self, thing: GameObject) -> None:
        thing.announce("refused" if thing["locked"] else "pressed")

    def motion(self, thing: GameObject) -> Motion:
        return Motion(towards=0, pressed_by="pressed")


class Openable(Kind):
    outputs = dict.fromkeys(["opened", "fully_opened", "closed", "fully_closed", "refused"])
    on_click = "toggle"
    statuses = ("fully_open", "fully_closed")

    is_open: Property[bool] = False
    takes: Duration = 0
    """How long it takes to open or close. By default it takes no time."""

    @takes_input
    def open(self, thing: GameObject) -> None:
        self.travel(thing, True)

    @takes_input
    def close(self, thing: GameObject) -> None:
        self.travel(thing, False)

    @takes_input
    def toggle(self, thing: GameObject) -> None:
        self.travel(thing, not thing["is_open"])

    def appear(self, thing: GameObject) -> None:
        thing.set_status(fully_open=self.is_open, fully_closed=not self.is_open)

    def refresh_status(self, thing: GameObject) -> None:
        is_open, is_still = thing["is_open"], not thing.world.board.clock.get(thing.timer_name("travel"))
        thing.set_status(fully_open=is_still and is_open, fully_closed=is_still and not is_open)

    def travel(self, thing: GameObject, opening: bool) -> None:
        if thing.change("is_open", opening):
            thing.announce("opened" if opening else "closed")
            if self.takes:
                thing.set_status(fully_open=False, fully_closed=False)
                thing.set_timer("travel", self.takes)
            else:
                self.timer_ended(thing, "travel")

    def timer_ended(self, thing: GameObject, name: str) -> None:
        thing.set_status(fully_open=thing["is_open"], fully_closed=not thing["is_open"])
        thing.announce("fully_opened" if thing["is_open"] else "fully_closed")
        self.arrive(thing)

    def arrive(self, thing: GameObject) -> None:
        """Called when the object has finished opening or closing."""


class Door(Lockable, Openable):
    """Swings open and shut. While it is fully open, it links the two waypoints that it `joins`.

    Conditions can read `fully_open` and `fully_closed`, which are both false while it moves.
    """

    noun = "an object with 'kind: door'"

    joins: Many[WaypointName] = ()
    """The two waypoints, as in `[inside, yard/gate]`."""
    swing: Rotation = (90.0, 0.0, 0.0)
    """How far it turns as it opens, in degrees. Give one angle, or three as for `rotate`."""

    def after_reading(self, scope: Scope) -> None:
        if len(set(self.joins)) != len(self.joins) or len(self.joins) not in (0, 2):
            raise Invalid("A door 'joins' two waypoints, as in [inside, outside].", self.written_at)
        for source, destination in self.possible_links():
            scope.mentions.append(Mention("linked", destination, self.written_at, source))
        if self.joins and self.locked and not self.is_open:
            scope.mentions.append(Mention("barring", scope.aliases["self"], self.written_at))

    def appear(self, thing: GameObject) -> None:
        super().appear(thing)
        self.arrive(thing)

    def travel(self, thing: GameObject, opening: bool) -> None:
        if opening and thing["locked"] and not thing["is_open"]:
            thing.announce("refused")
            return
        if thing["is_open"] and not opening:
            self._link(thing, False)
        super().travel(thing, opening)

    def arrive(self, thing: GameObject) -> None:
        if thing["is_open"]:
            self._link(thing, True)

    def motion(self, thing: GameObject) -> Motion:
        return Motion(thing["is_open"], self.takes, swing=self.swing)

    def links(self, thing: GameObject) -> list[tuple[str, str]]:
        is_travelling = thing.world.board.clock.get(thing.timer_name("travel"))
        return self.possible_links() if thing["is_open"] and not is_travelling else []

    def possible_links(self) -> list[tuple[str, str]]:
        return list(zip(self.joins, reversed(self.joins), strict=True))

    def _link(self, thing: GameObject, linked: bool) -> None:
        HeldLinks.of(thing.world).hold(thing, self.possible_links(), linked)


class Mover(Openable):
    """Slides `to` a place, or `by` a distance, as it opens. It has no lock, so it never refuses.

    Conditions can read `fully_open` and `fully_closed`, as for a door.
    """

    noun = "an object with 'kind: mover'"

    to: Position | None = None
    by: Position = geometry.ORIGIN

    def appear(self, thing: GameObject) -> None:
        super().appear(thing)
        self._stand(thing)

    def arrive(self, thing: GameObject) -> None:
        with thing.changing():
            self._stand(thing)

    def motion(self, thing: GameObject) -> Motion:
        return Motion(thing["is_open"], self.takes, slide=self.slide(thing.definition))

    def drift(self, thing: GameObject) -> Point:
        if not (left := geometry.eased(thing.share_left("travel", self.takes))):
            return geometry.ORIGIN
        drawn = geometry.scale(self.slide(thing.definition), 1 - left if thing["is_open"] else left)
        return geometry.subtract(drawn, TRAVELLED.get(thing.world.store, thing.name) or geometry.ORIGIN)

    def slide(self, definition: ObjectDefinition) -> Point:
        body = definition.body
        if self.to:
            return geometry.subtract(body.base.child(self.to, geometry.ORIGIN).origin, body.frame.origin)
        return body.base.turn(self.by)

    def _stand(self, thing: GameObject) -> None:
        way = self.slide(thing.definition) if thing["is_open"] else None
        TRAVELLED.set(thing.world.store, thing.name, to=way)


class Light(Kind):
    """Glows, and lights its surroundings, while it is lit."""

    noun = "an object with 'kind: light'"
    outputs = {"turned_on": None, "turned_off": None}

    lit: Property[bool] = True

    @takes_input
    def turn_on(self, thing: GameObject) -> None:
        if thing.change("lit", True):
            thing.announce("turned_on")

    @takes_input
    def turn_off(self, thing: GameObject) -> None:
        if thing.change("lit", False):
            thing.announce("turned_off")

    @takes_input
    def toggle(self, thing: GameObject) -> None:
        (self.turn_off if thing["lit"] else self.turn_on)(thing)

    def shines(self, thing: GameObject) -> bool:
        return bool(thing["lit"])


class Relay(Kind):
    """Passes on whatever it is sent. Lead several connections through one relay to disable them together."""

    outputs = {"triggered": CARRIED}

    @takes_input
    def trigger(self, thing: GameObject, value: object = 0) -> None:
        thing.announce("triggered", value=value)  # type: ignore[arg-type]


class Timer(Kind):
    """Announces `ticked` again and again while it is running. `every` is the time between ticks."""

    noun = "an object with 'kind: timer'"
    outputs = {"ticked": None}

    running: Property[bool] = False
    every: Period

    @takes_input
    def start(self, thing: GameObject) -> None:
        if thing.change("running", True):
            thing.set_timer("tick", self.every)

    @takes_input
    def stop(self, thing: GameObject) -> None:
        thing["running"] = False
        thing.cancel_timer("tick")

    def appear(self, thing: GameObject) -> None:
        if self.running:
            thing.set_timer("tick", self.every)

    def timer_ended(self, thing: GameObject, name: str) -> None:
        thing.set_timer("tick", self.every)
        thing.announce("ticked")


class Counter(Kind):
    """Holds a whole number, which stays between `min` and `max` if you give them."""

    noun = "an object with 'kind: counter'"
    outputs = {"changed": INT, "hit_min": INT, "hit_max": INT}

    value: Property[int] = 0
    min: int | None = None
    max: int | None = None

    def after_reading(self, _: object) -> None:
        is_too_low = self.min is not None and self.value < self.min
        if is_too_low or (self.max is not None and self.value > self.max):
            raise Invalid(
                "A counter's 'value' (0 unless given) must lie between its 'min' and 'max'.", self.written_at
            )

    def bounds(self, property: str) -> tuple[float | None, float | None]:
        return (self.min, self.max) if property == "value" else (None, None)

    @takes_input
    def add(self, thing: GameObject, value: int = 1) -> None:
        self.set(thing, thing["value"] + value)

    @takes_input
    def subtract(self, thing: GameObject, value: int = 1) -> None:
        self.set(thing, thing["value"] - value)

    @takes_input
    def set(self, thing: GameObject, value: int) -> None:
        value = value if self.min is None else max(value, self.min)
        value = value if self.max is None else min(value, self.max)
        if thing.change("value", bounded(value)):
            thing.announce("changed", value=value)
            if value in (self.min, self.max):
                thing.announce("hit_min" if value == self.min else "hit_max", value=value)


class Region(Kind):
    """Announces `entered` when the player comes to its `waypoints` from elsewhere, and `left` on leaving."""

    noun = "an object with 'kind: region'"
    outputs = {"entered": None, "left": None}

    waypoints: Many[WaypointName]

    def covers(self) -> tuple[str, ...]:
        return self.waypoints


class Effect(Kind):
    """Something that goes on for a while, such as a fire.

    It is seen, and emits its stims, from `start` until `stop` or until the time in `lasts` is up.
    """

    noun = "an object with 'kind: effect'"
    outputs = {"started": None, "stopped": None, "expired": None}

    active: Property[bool] = False
    lasts: Period | None = None

    @takes_input
    def start(self, thing: GameObject) -> None:
        with thing.changing():
            if thing.change("active", True):
                thing.announce("started")
                self.appear(thing)

    @takes_input
    def stop(self, thing: GameObject) -> None:
        with thing.changing():
            if thing.change("active", False):
                thing.cancel_timer("life")
                thing.announce("stopped")

    def appear(self, thing: GameObject) -> None:
        if thing["active"] and self.lasts:
            thing.set_timer("life", self.lasts)

    def timer_ended(self, thing: GameObject, name: str) -> None:
        self.stop(thing)
        thing.announce("expired")

    def is_active(self, thing: GameObject) -> bool:
        return bool(thing["active"])


KINDS: dict[str, type[Kind]] = {
    kind.__name__.lower(): kind
    for kind in (Button, Door, Light, Mover, Relay, Timer, Counter, Region, Effect)
}
