"""Builds a JSON Schema for each kind of file in a game, from the models that read it, shorthands included."""

from collections.abc import Mapping
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from fsm import Catalogue, Model, Raw
from fsm.actions import Action
from fsm.source.scalars import Duration
from fsm.source.schema import ReadBy
from waypoints.core.extensions import Extensions
from waypoints.core.fields import Color, Position, Rotation, Size
from waypoints.features.conversations.keys import OptionSpec
from waypoints.features.machines.keys import GameMachineSpec
from waypoints.features.objects.keys import ObjectSpec
from waypoints.features.presentation.animation import ScreenFade
from waypoints.features.presentation.cards import ReadNote
from waypoints.features.presentation.visuals import SwapVisual
from waypoints.features.speech.saying import spoken_by
from waypoints.features.wiring.keys import ResponseSpec
from waypoints.tools.playthroughs.expectations import Expect
from waypoints.tools.playthroughs.script import PlaythroughSpec
from waypoints.tools.playthroughs.steps import Refuse, all_steps, input_steps
from waypoints.tools.reference.field_docs import allowed_words, hints, meanings, read_later_as

Schema = dict[str, Any]

FILES = {
    "game": "game",
    "scene": "scenes/*",
    "machine": "machines/*",
    "prefab": "prefabs/*",
    "playthrough": "playthroughs/*",
}
"""Each schema, and the files that it is for."""

_DRAFT = "http://json-schema.org/draft-07/schema#"
_SCALAR: Schema = {"type": ["string", "number", "boolean", "null"]}
_NUMBER: Schema = {"type": "number"}
_THREE: Schema = {"type": "array", "items": _NUMBER, "minItems": 3, "maxItems": 3}
_PARAMETER: Schema = {"type": "string", "pattern": r"\$"}
_PLAIN: dict[type, Schema] = {
    bool: {"anyOf": [{"type": "boolean"}, {"enum": ["yes", "no", "on", "off"]}]},
    int: {"type": "integer"},
    float: _NUMBER,
}
_LEAVES: list[tuple[object, Schema]] = [
    (Position, _THREE),
    (Size, {"anyOf": [_THREE, _NUMBER]}),
    (Rotation, {"anyOf": [_THREE, _NUMBER]}),
    (Color, {"type": ["string", "number"], "description": 'A name, or a code in quotes: "#b08d57"'}),
    (
        Duration,
        {"type": "string", "pattern": r"^[0-9.]+ *[A-Za-z]+$", "description": "As in 250ms, 1.5s or 2 min"},
    ),
]


def schema_of(file: str, extensions: Extensions) -> Schema:
    """`file` is one of `FILES`."""
    builder = _Builder(extensions, is_template=file in ("machine", "prefab"))
    models: dict[str, type[Model]] = {
        "game": extensions.model("game"),
        "scene": extensions.model("scene"),
        "machine": GameMachineSpec,
        "prefab": extensions.model("object"),
        "playthrough": PlaythroughSpec,
    }
    root = builder.named(models[file])
    return {"$schema": _DRAFT, "allOf": [root], "definitions": builder.definitions}


def _described(schema: Schema, text: str) -> Schema:
    """Adds the text that an editor shows on hover. Beside a `$ref` it would be ignored, hence `allOf`."""
    return {"description": text, "allOf": [schema]} if text else schema


class _Builder:
    def __init__(self, extensions: Extensions, is_template: bool) -> None:
        self.definitions: dict[str, Schema] = {}
        self._extensions = extensions
        self._is_template = is_template
        self._names: dict[type[Model] | str, str] = {}

    def named(self, what: type[Model] | str) -> Schema:
        """A `$ref` to a model's or a catalogue's schema, which is defined on first use."""
        if what not in self._names:
            name = self._names[what] = what if isinstance(what, str) else f"{what.__name__}{len(self._names)}"
            self.definitions[name] = self._catalogue(what) if isinstance(what, str) else self._model(what)
        return {"$ref": f"#/definitions/{self._names[what]}"}

    def _model(self, model: type[Model]) -> Schema:
        keys = self._keys(model)
        if issubclass(model, ObjectSpec):
            return self._object(model)
        if model is GameMachineSpec:
            return self._mapping(keys | self._use(self._extensions.templates), [])
        if model is SwapVisual:
            return {"anyOf": [self.named("visual"), {"type": "object", "required": ["use", "waypoint"]}]}
        if model is Refuse:
            return self._verbs(input_steps(self._extensions))
        if model.whole:
            return keys[model.whole]
        long = self._mapping(keys, list(model.required_keys()))
        short = "do" if issubclass(model, ResponseSpec) else model.shorthand
        return {"anyOf": [long, keys[short]]} if short else long

    def _keys(self, model: type[Model]) -> dict[str, Schema]:
        fields, about = hints(model), meanings(model)
        keys = {key: _described(self._value(fields[key], key), about[key]) for key in model.known_keys()}
        special = {ScreenFade: {"to": _SCALAR}, Expect: {"states": {"type": ["object", "null"]}}}
        return keys | special.get(model, {})

    def _mapping(self, keys: Mapping[str, Schema], required: list[str]) -> Schema:
        return {
            "type": "object" if required else ["object", "null"],
            "properties": {key: self._or_parameter(value) for key, value in keys.items()},
            "required": required,
            "additionalProperties": False,
        }

    def _value(self, hint: Any, key: str) -> Schema:
        origin, arguments = get_origin(hint), get_args(hint)
        if known := next((schema for leaf, schema in _LEAVES if hint == leaf), None):
            # In a template, any of three numbers may be a parameter.
            return self._or_parameter(known, {"type": "array", "contains": _PARAMETER})
        if hint == Raw:
            return self.named(later) if (later := read_later_as(key, self._extensions)) else {}
        if origin is Annotated:
            return self._annotated(arguments, key)
        if origin in (Union, UnionType):
            options = [self._value(option, key) for option in arguments if option is not NoneType]
            return options[0] if len(options) == 1 else {"anyOf": options}
        if origin is tuple:
            return self._one_or_many(self._value(arguments[0], key))
        if origin is dict:
            item = self._or_parameter(self._value(arguments[1], key))
            return {"type": ["object", "null"], "additionalProperties": item}
        if hint is Action:
            return self.named("action")
        if isinstance(hint, type) and issubclass(hint, Model):
            return self.named(hint)
        return _PLAIN.get(hint, _SCALAR)

    def _or_parameter(self, schema: Schema, parameter: Schema = _PARAMETER) -> Schema:
        """In a template, a `$parameter` may stand in for any value."""
        return {"anyOf": [schema, parameter]} if self._is_template else schema

    def _annotated(self, arguments: tuple[Any, ...], key: str) -> Schema:
        base, *marks = arguments
        for mark in marks:
            if words := allowed_words(mark):
                return {"enum": list(words)}
        if len(marks) > 1 and Annotated[base, marks[0]] in [leaf for leaf, _ in _LEAVES]:
            return self._value(Annotated[base, marks[0]], key)
        is_compiled = any(isinstance(mark, ReadBy) for mark in marks)
        if is_compiled and get_args(base)[:1] != (Action,):
            shapes = {"at": ["array"], "to": ["array"], "route": ["array", "object"]}
            return {"type": [*_SCALAR["type"], *shapes.get(key, ())]}
        return self._value(base, key)

    def _verbs(self, catalogue: Catalogue[Any]) -> Schema:
        verbs = {name: _described(self.named(entry.model), entry.about) for name, entry in catalogue.items()}
        return {**self._mapping(verbs, []), "type": "object", "minProperties": 1, "maxProperties": 1}

    def _action(self, kind: str, more: Mapping[str, Schema]) -> Schema:
        """One verb, with `if` and `else` beside it if it has them. `kind` is what its inner lists hold."""
        schema, inner = self._verbs(self._extensions.actions), self._one_or_many(self.named(kind))
        schema["properties"] |= {"do": inner, "else": inner, **more}
        del schema["maxProperties"]
        return schema | {"anyOf": [{"maxProperties": 1}, {"required": ["if"]}]}

    def _script_step(self) -> Schema:
        """Any other key is taken for a speaker, since the author may add one later."""
        step, line = self.named("script step"), self.named(spoken_by(""))
        own_keys = self._keys(OptionSpec) | {"do": self._one_or_many(step)}
        option = {"anyOf": [self._one_or_many(step), {"type": "object", "properties": own_keys}]}
        options = {"type": "object", "additionalProperties": option}
        steps = {"options": options, "topics": options, "goto": _SCALAR, "leave": _SCALAR}
        return {
            "anyOf": [{"const": "leave"}, self._action("script step", steps) | {"additionalProperties": line}]
        }

    def _one_or_many(self, schema: Schema) -> Schema:
        item = self._or_parameter(schema)
        return {"anyOf": [{"type": ["array", "null"], "items": item}, item]}

    def _use(self, templates: Mapping[str, object]) -> dict[str, Schema]:
        """The `use` and `with` keys. Any name is allowed, since the author may add a template later."""
        name = {"anyOf": [{"enum": sorted(templates)}, {"type": "string"}]}
        keys: dict[str, Schema] = {
            "use": {"anyOf": [name, {"type": "array", "items": name}]},
            "with": {"type": ["object", "null"]},
        }
        return keys | ({"params": {"type": ["object", "null"]}} if self._is_template else {})

    def _catalogue(self, kind: str) -> Schema:
        if kind == "action":
            return self._action(kind, {})
        if kind == "script step":
            return self._script_step()
        if kind == "step":
            return self._verbs(all_steps(self._extensions))
        visuals = self._extensions.visuals
        forms = [
            self._mapping({"use": {"const": name}, **self._keys(entry.model)}, ["use"])
            for name, entry in visuals.items()
        ]
        # Any name is allowed, since the author may add a visual later.
        return {"anyOf": [{"enum": list(visuals)}, {"type": "string"}, *forms]}

    def _object(self, model: type[Model]) -> Schema:
        """An object with `properties`, or a prefab that may have some, can have keys of its own."""
        kinds: dict[str, list[Schema]] = {}
        for kind in self._extensions.kinds.values():
            for key, schema in self._keys(kind).items():
                kinds[key] = [*(other for other in kinds.get(key, ()) if other != schema), schema]
        keys = {key: {"anyOf": options} for key, options in kinds.items()} | self._keys(model)
        keys |= {"kind": {"enum": list(self._extensions.kinds)}, "yaw": _NUMBER, "pitch": _NUMBER}
        keys["card"] = self.named(ReadNote)
        keys |= self._use(self._extensions.prefabs)
        return {
            **self._mapping(keys, []),
            "additionalProperties": True,
            "if": {"anyOf": [{"required": ["use"]}, {"required": ["properties"]}]},
            "else": {"propertyNames": {"enum": list(keys)}},
        }
