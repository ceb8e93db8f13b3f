"""The plain data that a YAML text holds. As in a game, every scalar is text, and aliases are not followed."""

import re
from collections.abc import Hashable, Sequence
from typing import Any, TypeAlias

from fsm import fold

Data: TypeAlias = str | list["Data"] | dict[str, "Data"]
KeyPath: TypeAlias = Sequence[str | int]

_CHANGED_BY_QUOTES = re.compile(r"|~|null|true|false|[-+]?[0-9.]+", re.IGNORECASE)


class CannotEdit(Exception):
    """An edit was refused, and no file has changed. The message is for the author."""


class Quoted(str):
    """Text that would mean something else without its quotes, such as "7" or "true"."""


class Alias(str):
    """A YAML alias as it is written, such as `*wall`."""


class Lines(list["Data"]):
    """A new list that reads best with an item on each line."""


class Section(dict[str, "Data"]):
    """A new mapping that reads best with a key on each line."""


def in_quotes(text: str) -> str:
    return Quoted(text) if _CHANGED_BY_QUOTES.fullmatch(text) else text


def frozen(data: Any) -> Hashable:
    """A hashable copy for comparing data. The order of keys counts, as do quotes that change a meaning."""
    if isinstance(data, dict):
        return dict, *((key, frozen(value)) for key, value in data.items())
    if isinstance(data, list):
        return list, *map(frozen, data)
    return (type(data), str(data)) if isinstance(data, Quoted | Alias) else data


def typed_key(data: Data | None, key: str) -> str | None:
    """The key as the author has spelt it, since keys match in any letter case."""
    if not isinstance(data, dict):
        return None
    return key if key in data else next((typed for typed in data if fold(typed) == fold(key)), None)


def value_at(data: Data | None, path: KeyPath) -> Data | None:
    for step in path:
        if isinstance(step, int):
            data = data[step] if isinstance(data, list) and step < len(data) else None
        else:
            key = typed_key(data, step)
            data = data[key] if isinstance(data, dict) and key is not None else None
    return data


def with_value(data: Data | None, path: KeyPath, value: Data | None) -> Data:
    """A copy that has this value at the path, or nothing there if it is None."""
    if not path:
        return "" if value is None else value
    step, rest = path[0], path[1:]
    inner = [with_value(value_at(data, [step]), rest, value)] if rest or value is not None else []
    if isinstance(step, int) and isinstance(data, list):
        return [*data[:step], *inner, *data[step + 1 :]]
    if data and not isinstance(data, dict):
        cause = f"is copied from {data}" if isinstance(data, Alias) else "is not written as keys"
        raise CannotEdit(f"This part {cause}, so it must be changed in the text.")
    entries = data.copy() if isinstance(data, dict) and data else Section()
    key = typed_key(entries, str(step)) or str(step)
    if inner:
        entries[key] = inner[0]
    else:
        entries.pop(key, None)
    return Section(entries) if isinstance(data, Section) or not data else entries


def listed(data: Data | None) -> list[Data]:
    """A lone value stands for a list of one."""
    return data if isinstance(data, list) else [data] if data else []


def aligned(old: Sequence[Any], new: Sequence[Any]) -> list[int | None]:
    """For each new item, the index of the old item that it equals or was edited from, or else None."""
    unused: dict[Hashable, list[int]] = {}
    for index, item in enumerate(old):
        unused.setdefault(frozen(item), []).append(index)
    found = [same.pop(0) if (same := unused.get(frozen(item))) else None for item in new]
    left = sorted(index for indices in unused.values() for index in indices)
    if len(left) == found.count(None):
        return [left.pop(0) if index is None else index for index in found]
    return [at if index is None and at in left else index for at, index in enumerate(found)]
