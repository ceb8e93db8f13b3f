"""Defines events. An event is immutable plain data, so that it can wait in a timer or a snapshot."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from blackboard.store import Value


class Event(NamedTuple):
    name: str
    fields: tuple[tuple[str, Value], ...] = ()
    sender: str = ""
    to: str = ""
    """An address. Only the listeners that subscribed at that address hear the event."""
    aliases: tuple[str, ...] = ()
    """Other names that the event is heard under. A listener to several of them still hears it once."""

    @property
    def data(self) -> dict[str, Any]:
        return dict(self.fields)

    def __str__(self) -> str:
        data = ", ".join(f"{name}={show(value)}" for name, value in self.fields)
        return f"{self.name}({data})" if data else self.name


def show(value: Value) -> str:
    """A value as an author would write it."""
    return str(value).lower() if isinstance(value, bool) else repr(value)


def checked_fields(
    name: str, types: Mapping[str, type], data: Mapping[str, Value]
) -> tuple[tuple[str, Value], ...]:
    """`data` in declared order. Raises TypeError unless it is exactly what `types` asks for."""
    if data.keys() != types.keys():
        raise TypeError(f"the event {name!r} carries {list(types)}, not {list(data)}")
    fields = []
    for field, wanted in types.items():
        value = data[field]
        if wanted is float and type(value) is int:
            value = float(value)
        if type(value) is not wanted:
            raise TypeError(f"{field!r} of the event {name!r} must be {wanted.__name__}, not {value!r}")
        fields.append((field, value))
    return tuple(fields)
