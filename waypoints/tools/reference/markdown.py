"""Writes the reference page as Markdown: every key, action, function, kind, prefab and step."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, get_origin

from fsm import Catalogue, Model, Raw, Type
from fsm.source.schema import sentence_start
from waypoints.core.extensions import Extensions
from waypoints.features.conversations.keys import OptionSpec
from waypoints.features.machines.built_in_templates import built_in_templates
from waypoints.features.objects.kinds import CARRIED, Kind
from waypoints.features.prefabs import BUILDERS
from waypoints.features.prefabs.rooms import Doorway, Window
from waypoints.features.presentation.cards import Picture
from waypoints.features.presentation.visuals import SwapVisual
from waypoints.tools.playthroughs.expectations import Expect
from waypoints.tools.playthroughs.script import PlaythroughSpec
from waypoints.tools.playthroughs.steps import all_steps
from waypoints.tools.reference.field_docs import (
    allowed_words,
    default_of,
    hints,
    meanings,
    parts_of,
    read_later_as,
    summary,
)

_INTRODUCTION = """\
# Reference

`waypoints reference` prints this page from the code. Name a game, and it takes in that game's plug-ins.

A key with `*` is required, and a key's default is in brackets. If you need only the key in **bold**, you may
write its value alone: `give: key` means `give: {items: key}`.
"""
_TEMPLATES = """\
For machines: {}. [The format](format.md#templates) has their parameters.
The template `door` only hides an object. For a door that swings, use the prefab or the kind of that name.
"""


def reference_of(extensions: Extensions) -> str:
    lines = [_INTRODUCTION, "## Keys\n"]
    seen: set[type[Model]] = set()
    files = extensions.model("game"), extensions.model("scene")
    roots = *files, OptionSpec, Picture, Doorway, Window, PlaythroughSpec, Expect
    for model in (found for root in roots for found in _with_nested(root, seen, extensions)):
        lines += _section(model, extensions)
    lines += _catalogue("Actions", extensions.actions)
    functions = ([_call(name, entry.model), entry.about] for name, entry in extensions.functions.items())
    lines += table("## Functions", ["Function", "Gives"], functions)
    kinds = [["every object", "With a `kind` or without.", *_ports(Kind)]]
    for name, kind in extensions.kinds.items():
        kinds.append([f"`{name}`", _described(kind, Kind), *_ports(kind, Kind)])
    columns = ["Kind", "What it does", "Properties", "Other keys", "Inputs", "Outputs"]
    lines += table("## Kinds", columns, kinds)
    for title, keys, models in (
        ("Components", "Keys", extensions.components),
        ("Prefabs", "Under `with`", BUILDERS),
    ):
        rows = ([f"`{name}`", _keys(model), _described(model)] for name, model in models.items())
        lines += table(f"## {title}", ["Name", keys, "Is"], rows)
    lines += ["## Templates\n", _TEMPLATES.format(", ".join(f"`{name}`" for name in built_in_templates()))]
    lines += ["## Materials\n", ", ".join(f"`{name}`" for name in extensions.materials) + ".\n"]
    lines += _catalogue("Visuals", extensions.visuals)
    lines += _catalogue("Steps", all_steps(extensions))
    return "\n".join(lines).strip()


def table(heading: str, columns: list[str], rows: Iterable[list[str]]) -> list[str]:
    cells = (f"| {' | '.join(cell.replace('|', '&#124;') for cell in row)} |" for row in (columns, *rows))
    return [f"{heading}\n", next(cells), "|---" * len(columns) + "|", *cells, ""]


def _catalogue(title: str, catalogue: Catalogue[Any]) -> list[str]:
    rows = ([f"`{name}`", _keys(entry.model), entry.about] for name, entry in catalogue.items())
    return table(f"## {title}", [catalogue.kind.capitalize(), "Keys", "Does"], rows)


def _described(model: type[Model], less: type[Model] = Model) -> str:
    said = ((key, text) for key, text in meanings(model).items() if text and key not in less.known_keys())
    return " ".join([summary(model), *(f"`{key}`: {text[0].lower()}{text[1:]}" for key, text in said)])


def _call(name: str, model: type[Model]) -> str:
    arguments = (key if is_required else f"[{key}]" for key, is_required in model.known_keys().items())
    return f"`{name}({', '.join(arguments)})`"


def _title(model: type[Model]) -> str:
    return re.sub(r"\B'(\w+)'", r"`\1`", sentence_start("an expectation" if model is Expect else model.noun))


def _section(model: type[Model], extensions: Extensions) -> list[str]:
    def row(key: str) -> list[str]:
        titles = map(_title, _nested_models(model, key, extensions))
        inside = [f"See [{title.lower()}](#{_anchor(title)})." for title in titles]
        if (later := read_later_as(key, extensions)) in ("visual", "step"):
            inside = [f"See [{later}s](#{later}s)."]
        return [_key(model, key), " ".join([meanings(model)[key], *inside])]

    heading = "\n\n".join(filter(None, [f"### {_title(model)}", summary(model)]))
    return table(heading, ["Key", "Meaning"], map(row, model.known_keys()))


def _anchor(title: str) -> str:
    return re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")


def _with_nested(model: type[Model], seen: set[type[Model]], extensions: Extensions) -> Iterator[type[Model]]:
    """The model, and then every model nested in it that is not yet in `seen`."""
    if model not in seen:
        seen.add(model)
        yield model
        for found in (
            found for key in model.known_keys() for found in _nested_models(model, key, extensions)
        ):
            yield from _with_nested(found, seen, extensions)


def _nested_models(model: type[Model], key: str, extensions: Extensions) -> list[type[Model]]:
    parts = [read_later_as(key, extensions) if part == Raw else part for part in parts_of(hints(model)[key])]
    return [part for part in parts if isinstance(part, type) and issubclass(part, Model)]


def _keys(model: type[Model], keys: Iterable[str] | None = None) -> str:
    if model.whole or model in (Expect, SwapVisual):
        return ""
    return ", ".join(_key(model, key) for key in (model.known_keys() if keys is None else keys))


def _key(model: type[Model], key: str) -> str:
    parts = parts_of(hints(model)[key])
    text = f"**`{key}`**" if key == model.shorthand else f"`{key}`"
    if model.known_keys()[key]:
        text += "\\*"
    elif default := default_of(model, key):
        text += f" ({default})"
    is_keyed = any(get_origin(part) is dict for part in parts)
    words = next(filter(None, map(allowed_words, parts)), ())
    return f"{text}: {' / '.join(f'`{word}`' for word in words)}" if words and not is_keyed else text


def _ports(kind: type[Kind], less: type[Kind] | None = None) -> list[str]:
    """The cells for a kind's properties, other keys, inputs and outputs, without those that `less` has."""
    common = {*less.known_keys(), *less.ports().inputs, *less.ports().outputs} if less else set()
    keys, (inputs, outputs) = [key for key in kind.known_keys() if key not in common], kind.ports()
    input_texts = []
    for name, (value, default) in inputs.items():
        if name not in common:
            has_default = default is not None and value != CARRIED
            remarks = [f"default {default}" * has_default, "a click too" * (name == kind.on_click)]
            input_texts.append(_port(name, value, *remarks))
    return [
        _keys(kind, [key for key in keys if key in kind.property_types()]),
        _keys(kind, [key for key in keys if key not in kind.property_types()]),
        ", ".join(input_texts),
        ", ".join(_port(name, value) for name, value in outputs.items() if name not in common),
    ]


def _port(name: str, value: Type | None, *remarks: str) -> str:
    """An input or an output, with its value's type and any remarks in brackets."""
    details = ", ".join(filter(None, ["any value" if value == CARRIED else str(value or ""), *remarks]))
    return f"`{name}` ({details})" if details else f"`{name}`"
