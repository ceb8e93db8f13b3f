"""A shape is one kind of value in a form. It gives a JSON Schema, reads what is written, and writes it again.

`write` is given the old value too. So an unchanged value keeps its shorthand, and a new value gets the
shortest form that reads back the same.
"""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from fsm import fold
from waypoints.tools.studio.things import SECTIONS
from waypoints.tools.studio.yaml_text.data import (
    Alias,
    CannotEdit,
    Data,
    Lines,
    Quoted,
    Section,
    aligned,
    listed,
    typed_key,
    value_at,
)
from waypoints.tools.studio.yaml_text.parsing import Document
from waypoints.tools.studio.yaml_text.writing import Writer

Json = Any
AS_YAML, VERB = "$yaml", "$verb"


class Unfit(Exception):
    """What is written does not have the shape. The form then shows it as YAML."""


class Shape:
    def schema(self) -> Json:
        raise NotImplementedError

    def read(self, written: Data) -> Json:
        if not isinstance(written, Alias):
            with suppress(Unfit):
                return self._read(written)
        return {AS_YAML: str(Writer().inline(written))}

    def write(self, value: Json, old: Data | None) -> Data:
        """Returns "" for a value that has been left blank."""
        if old is not None and self.read(old) == value:
            return old
        if isinstance(value, dict) and AS_YAML in value:
            return _parsed(value[AS_YAML])
        if old is not None and AS_YAML in (before if isinstance(before := self.read(old), dict) else ()):
            old = None
        return "" if value is None else self._write(value, old)

    def _read(self, written: Data) -> Json:
        raise NotImplementedError

    def _write(self, value: Json, old: Data | None) -> Data:
        raise NotImplementedError


def _parsed(text: str) -> Data:
    try:
        return Document(text).data
    except CannotEdit:
        raise CannotEdit(f"A bracket or a quote is not closed in: {text}") from None


@dataclass
class Word(Shape):
    """Any one scalar."""

    widget: str = "text"
    names: str = ""
    """The kind of name that `completion.py` offers for this field."""
    words: tuple[str, ...] = ()
    """The allowed values, or none if any value is allowed."""

    def schema(self) -> Json:
        return {"type": "string", "widget": self.widget, "names": self.names, "words": self.words}

    def _read(self, written: Data) -> Json:
        if not isinstance(written, str):
            raise Unfit
        return str(written)

    def _write(self, value: Json, old: Data | None) -> Data:
        return str(value).strip()


class Numbers(Word):
    """One number, or several without their brackets."""

    def _read(self, written: Data) -> Json:
        if not all(isinstance(part, str) and not isinstance(part, Alias) for part in listed(written)):
            raise Unfit
        return ", ".join(map(str, listed(written)))

    def _write(self, value: Json, old: Data | None) -> Data:
        parts: list[Data] = [*re.findall(r"[^\s,\[\]]+", value)]
        return parts if len(parts) > 1 else "".join(map(str, parts))


class Anything(Word):
    """Text, or else YAML on one line if it starts with a bracket or a quote."""

    def _read(self, written: Data) -> Json:
        is_text = (
            isinstance(written, str)
            and not isinstance(written, Quoted)
            and not written.startswith(tuple("[{\"'"))
        )
        return str(written) if is_text else Writer().inline(written)

    def _write(self, value: Json, old: Data | None) -> Data:
        return _parsed(text) if (text := str(value).strip()).startswith(tuple("[{\"'")) else text


@dataclass
class ListOf(Shape):
    item: Shape

    def schema(self) -> Json:
        return {"type": "array", "items": self.item.schema()}

    def _read(self, written: Data) -> Json:
        return [self.item.read(item) for item in listed(written)]

    def _write(self, value: Json, old: Data | None) -> Data:
        before = listed(old)
        sources = aligned([self.item.read(item) for item in before], value)
        written = (
            self.item.write(new, None if at is None else before[at])
            for new, at in zip(value, sources, strict=True)
        )
        items = [item for item in written if item != ""]
        is_a_script = isinstance(self.item, Action)
        if (
            len(items) == 1
            and not isinstance(items[0], list)
            and not isinstance(old, list)
            and (old or not is_a_script)
        ):
            return items[0]
        has_keys = any(isinstance(item, dict) for item in items)
        return (Lines(items) if is_a_script or has_keys else items) or ""


@dataclass
class MapOf(Shape):
    """A mapping whose keys the author chooses. A form holds it as a list, since JSON objects lose order."""

    key: Word
    value: Shape

    def schema(self) -> Json:
        entry = {"key": self.key.schema(), "value": self.value.schema()}
        return {"type": "array", "items": {"type": "object", "widget": "entry", "properties": entry}}

    def _read(self, written: Data) -> Json:
        if written and (not isinstance(written, dict) or "<<" in written):
            raise Unfit
        entries = written.items() if isinstance(written, dict) else ()
        return [{"key": key, "value": self.value.read(value)} for key, value in entries]

    def _write(self, value: Json, old: Data | None) -> Data:
        before = old if isinstance(old, dict) else {}
        entries = [(key, it.get("value")) for it in value if (key := ((it or {}).get("key") or "").strip())]
        written, values = Section(), list(before.values())
        for (key, new), at in zip(entries, aligned(list(before), [key for key, _ in entries]), strict=True):
            if key in written:
                raise CannotEdit(f"'{key}' is here twice.")
            written[key] = self.value.write(new, None if at is None else values[at])
        return written or ""


class Field(NamedTuple):
    shape: Shape
    about: str = ""
    default: str = ""
    is_shown: bool = False
    """Whether a form shows it even while it is not written."""


@dataclass
class Record(Shape):
    """A mapping with known keys. Any others that are written are left alone."""

    fields: Mapping[str, Field]
    long_form: Callable[[Data], Data] = lambda written: written
    main: str = ""
    """The key that a form shows first, without its name."""
    is_a_section: bool = False

    def schema(self) -> Json:
        keys = {
            key: {
                **it.shape.schema(),
                "description": it.about,
                "placeholder": it.default,
                "isShown": it.is_shown,
            }
            for key, it in self.fields.items()
        }
        return {"type": "object", "properties": keys, "main": self.main}

    def _long(self, written: Data | None) -> dict[str, Data]:
        long = self.long_form(written) if written else {}
        if not isinstance(long, dict):
            raise Unfit
        return long

    def _read(self, written: Data) -> Json:
        return self._read_keys(self._long(written))

    def _read_keys(self, long: dict[str, Data]) -> Json:
        return {
            fold(key): self.fields[fold(key)].shape.read(it)
            for key, it in long.items()
            if fold(key) in self.fields
        }

    def _write(self, value: Json, old: Data | None) -> Data:
        long, order = dict(before := self._long(old)), list(self.fields)
        for name, found in self.fields.items():
            key = typed_key(before, name)
            was = None if key is None else before[key]
            written = found.shape.write(value.get(name), was)
            if key is not None and written == "" and (was != "" or name not in value):
                del long[key]
            elif key is not None:
                long[key] = written
            elif written != "":
                long = _with_key(long, name, written, order[order.index(name) + 1 :])
        if len(long) == 1 and (not old or before != old):
            [short] = long.values()
            if self.read(short) == self._read_keys(long):
                return short
        return (Section(long) if self.is_a_section else long) or ""


def _with_key(mapping: dict[str, Data], key: str, value: Data, later: list[str]) -> dict[str, Data]:
    """Inserts a key after the last key that usually comes before it."""
    entries = list(mapping.items())
    while entries and fold(entries[-1][0]) in (*later, *SECTIONS):
        entries.pop()
    return {**dict(entries), key: value, **mapping}


@dataclass
class Action(Shape):
    """A verb with its arguments, and perhaps an `if` and an `else`. The page has each verb's schema."""

    catalogue: str
    verbs: dict[str, Record] = field(default_factory=dict, repr=False)

    def schema(self) -> Json:
        return {"type": "object", "widget": "action", "catalogue": self.catalogue}

    def schema_of(self, verb: str) -> Json:
        own = self.verbs[verb]
        guard = {key: it for key, it in self.guard.fields.items() if key not in own.fields and verb != "if"}
        return Record({**own.fields, **guard}, main=own.main).schema()

    def _split(self, written: Data | None) -> tuple[str, Data, dict[str, Data]]:
        """Splits an action into its verb, its arguments, and any `if` and `else` beside the verb."""
        if isinstance(written, str) and fold(written) in self.verbs:
            return fold(written), "", {}
        keys = {fold(key): value for key, value in written.items()} if isinstance(written, dict) else {}
        is_guarded = len(keys) > 1 and isinstance(keys.get("if"), str)
        if is_guarded and keys.keys() <= {"if", "do", "else"}:
            return "if", {"condition": keys.pop("if"), **keys}, {}
        beside: dict[str, Data] = {key: keys.pop(key) for key in ("if", "else") if is_guarded and key in keys}
        if len(keys) != 1 or keys.keys() - self.verbs.keys():
            raise Unfit
        return *next(iter(keys.items())), beside

    @property
    def guard(self) -> Record:
        guard = Field(Word(names="expression"), "It happens only if this holds.")
        return Record({"if": guard, "else": Field(ListOf(self), "What happens otherwise.")})

    def _read(self, written: Data) -> Json:
        verb, arguments, beside = self._split(written)
        if AS_YAML in (read := self.verbs[verb].read(arguments)):
            raise Unfit
        return {VERB: verb, **read, **self.guard.read(beside)}

    def _write(self, value: Json, old: Data | None) -> Data:
        if not (verb := value.get(VERB)):
            return ""
        if verb not in self.verbs:
            raise CannotEdit(f"There is no action called '{verb}'.")
        was, arguments, beside = self._split(old) if old else ("", "", {})
        own = self.verbs[verb]
        written = own.write(
            {key: it for key, it in value.items() if key in own.fields}, arguments if was == verb else None
        )
        if verb == "if" and not isinstance(value_at(old, ["if"]), dict):
            keys = written if isinstance(written, dict) else {"condition": written}
            return {"if" if key == "condition" else key: it for key, it in keys.items()}
        guard = self.guard.write(
            {key: it for key, it in value.items() if key in {"if", "else"} - set(own.fields)}, beside or {}
        )
        if not (own.fields or guard):
            return str(verb)
        entries = {verb: written, **(guard if isinstance(guard, dict) else {})}
        order = [fold(key) for key in old] if isinstance(old, dict) else []
        return {typed_key(old, key) or key: entries[key] for key in (*order, *entries) if key in entries}
