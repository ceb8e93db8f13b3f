"""The base classes that give objects behaviour: kinds, components and systems. Plug-ins subclass them."""

import inspect
from collections.abc import Callable, Mapping
from functools import cache
from typing import Annotated, Any, ClassVar, NamedTuple, TypeAlias, TypeVar, cast, get_type_hints

from fsm import Model, Type
from waypoints.core.geometry import ORIGIN, Point

Thing: TypeAlias = Any
"""A `GameObject`. That class is built on this module, so it cannot be named here."""
T = TypeVar("T")
Method = TypeVar("Method", bound=Callable[..., None])

_PROPERTY = object()
Property = Annotated[T, _PROPERTY]
"""A field that is only a starting value: it changes in play, in the store, and expressions can read it."""

CARRIED = Type(object)
"""The type of a value that an object only passes on. Loading replaces it with the type that is sent."""


class InputPort(NamedTuple):
    value: Type | None = None
    default: Any = None


class Ports(NamedTuple):
    inputs: Mapping[str, InputPort]
    outputs: Mapping[str, Type | None]


class Motion(NamedTuple):
    """How the view moves an object between rest and its other position. The rules never read it."""

    towards: float
    """0 for rest, 1 for the other position."""
    milliseconds: int = 0
    """The whole length of the object's "travel" timer, while that runs."""
    slide: Point | None = None
    """How far the object slides, in world space."""
    swing: Point | None = None
    pressed_by: str = ""
    """The output on which the object is pushed in for a moment, as a button is."""


class Component(Model):
    """Typed data on an object. Its `Property` fields are read as `object.component.field`."""

    @classmethod
    @cache
    def property_types(cls) -> dict[str, Type]:
        fields = cls.model_fields.items()
        return {
            name: Type(cast(type, field.annotation)) for name, field in fields if _PROPERTY in field.metadata
        }

    def bounds(self, property: str) -> tuple[float | None, float | None]:
        """The least and the most that a property can be set to."""
        return None, None


def takes_input(method: Method) -> Method:
    """Makes a kind's method an input. A parameter after `thing` is its value, typed by its annotation."""
    method.is_input = True  # type: ignore[attr-defined]
    return method


class Kind(Component):
    """What every object can do. A subclass's fields are keys of the object, and `self` never changes."""

    visible: Property[bool] = True
    """Whether it is seen."""
    disabled: Property[bool] = False
    """While this is true, the object cannot be clicked."""

    outputs: ClassVar[Mapping[str, Type | None]] = {"destroyed": None}
    """Each output, with the type of its value. A subclass lists only the outputs that it adds."""
    on_click: ClassVar[str] = ""
    """The input that a click gives."""
    statuses: ClassVar[tuple[str, ...]] = ()
    """Read-only flags that follow from the object's other state. The kind sets them with `thing.set_status`.

    They are all false while the object does not exist.
    """
    roams: ClassVar[bool] = False
    """Whether it can leave the scene that it is written in."""

    @takes_input
    def show(self, thing: Thing) -> None:
        thing.change("visible", True)

    @takes_input
    def hide(self, thing: Thing) -> None:
        thing.change("visible", False)

    @takes_input
    def enable(self, thing: Thing) -> None:
        with thing.changing():
            thing.change("disabled", False)

    @takes_input
    def disable(self, thing: Thing) -> None:
        with thing.changing():
            thing.change("disabled", True)

    @takes_input
    def destroy(self, thing: Thing) -> None:
        thing.destroy()

    @takes_input
    def cancel_pending(self, thing: Thing) -> None:
        thing.cancel_delayed_sends()

    def appear(self, thing: Thing) -> None:
        """The object has come to exist, with its starting values."""

    def refresh_status(self, thing: Thing) -> None:
        """A save has been loaded. Saves do not keep the `statuses`, so work them out again."""

    def was_placed(self, thing: Thing) -> None:
        """The action `place` has put it somewhere."""

    def anchor(self, definition: Any) -> Point:
        """The point of the object, as it is written, that `place` and `spawn` bring to their `at`."""
        origin: Point = definition.body.frame.origin
        return origin

    def forward(self, thing: Thing) -> Point:
        """The way that it faces, for `behind`."""
        forward: Point = thing.definition.body.frame.axes[1]
        return forward

    def slide(self, definition: Any) -> Point | None:
        """How far it can travel by itself, as a mover does."""
        return None

    def drift(self, thing: Thing) -> Point:
        """While the object travels: how far it is drawn from its position in the rules. Only for display."""
        return ORIGIN

    def timer_ended(self, thing: Thing, name: str) -> None:
        """A timer from `thing.set_timer` has run out."""

    def why_no_click(self, thing: Thing) -> str:
        """Why the object takes no `click` now, or "" if it does. An unsolved keypad opens a panel instead."""
        return ""

    def is_active(self, thing: Thing) -> bool:
        """An inactive object is unseen and emits nothing.

        Change the answer only inside `thing.changing()`.
        """
        return True

    def shines(self, thing: Thing) -> bool | None:
        """Whether it glows and gives light, or None to leave that to its keys."""
        return None

    def motion(self, thing: Thing) -> Motion | None:
        return None

    def links(self, thing: Thing) -> list[tuple[str, str]]:
        """The links that it holds open now. They go when its chapter ends, and survive a reset of links."""
        return []

    def possible_links(self) -> list[tuple[str, str]]:
        """Every link that `links` could ever return."""
        return []

    def covers(self) -> tuple[str, ...]:
        """The waypoints at which the object announces `entered` and `left` as the player comes and goes."""
        return ()

    @classmethod
    @cache
    def ports(cls) -> Ports:
        classes = [vars(ancestor) for ancestor in reversed(cls.__mro__) if issubclass(ancestor, Kind)]
        methods = (
            (name, found) for own in classes for name, found in own.items() if inspect.isfunction(found)
        )
        names = [name for name, method in methods if hasattr(method, "is_input")]
        outputs = {name: value for own in classes for name, value in own.get("outputs", {}).items()}
        return Ports({name: _input_of(getattr(cls, name)) for name in names}, outputs)


def _input_of(method: Callable[..., None]) -> InputPort:
    for value in list(inspect.signature(method).parameters.values())[2:3]:
        python = get_type_hints(method, localns={"GameObject": Any})[value.name]
        return InputPort(Type(python), None if value.default is value.empty else value.default)
    return InputPort()


class System(NamedTuple):
    """Calls `run` every so many milliseconds of game time, for each object that has all that it `needs`."""

    every: int
    needs: tuple[str, ...]
    run: Callable[[Thing], object]
