"""Reads the types and docstrings of the models' fields, for the JSON schemas and the reference page."""

import ast
import inspect
import textwrap
from contextlib import suppress
from functools import cache
from itertools import pairwise
from typing import Any, get_args, get_type_hints

from fsm import Model
from fsm.source.scalars import Duration
from waypoints.core.extensions import Extensions
from waypoints.core.fields import Color
from waypoints.core.garbage import collector_paused
from waypoints.features.machines.keys import GameMachineSpec
from waypoints.features.objects.appearance import Material, Sign
from waypoints.features.objects.particles import Particles
from waypoints.features.scenes.keys import Loop, Panorama
from waypoints.features.speech.speakers import SpeakerSpec
from waypoints.features.stims.keys import Emission
from waypoints.features.theme.keys import ThemeSpec, TitleScreen
from waypoints.features.wiring.actions import Connection

_READ_LATER_AS: dict[str, type[Model] | str] = {
    **dict.fromkeys(["do", "exit"], "action"),
    **dict.fromkeys(["script", "timeline"], "script step"),
    **dict.fromkeys(["ambience", "music", "sound"], Loop),
    "machines": GameMachineSpec,
    "speakers": SpeakerSpec,
    "visual": "visual",
    "steps": "step",
    "materials": Material,
    "panorama": Panorama,
    "theme": ThemeSpec,
    "title_screen": TitleScreen,
    "particles": Particles,
    "text": Sign,
    "emits": Emission,
    "outputs": Connection,
}
_SECTIONS = {**dict.fromkeys(["objects", "parts", "hotspots"], "object"), "waypoints": "waypoint"}


def read_later_as(key: str, extensions: Extensions) -> type[Model] | str | None:
    """What a `Raw` key is read as later in loading: a model, or the name of a catalogue of models."""
    return extensions.model(_SECTIONS[key]) if key in _SECTIONS else _READ_LATER_AS.get(key)


def summary(described: type) -> str:
    return " ".join((described.__doc__ or "").split())


@cache
def hints(model: type[Model]) -> dict[str, Any]:
    """The type annotation of each of the model's keys."""
    by_field = get_type_hints(model, include_extras=True)
    return {field.alias or name: by_field[name] for name, field in model.model_fields.items()}


def allowed_words(mark: object) -> tuple[str, ...]:
    """The words that a part of an annotation allows, if `one_of` made it."""
    return getattr(getattr(mark, "read", None), "words", ())


def meanings(model: type[Model]) -> dict[str, str]:
    """The meaning of each of the model's keys, which is the docstring under its field."""
    ancestry = (found for found in reversed(model.__mro__) if issubclass(found, Model))
    by_field = {name: text for found in ancestry for name, text in _docstrings(found).items()}
    return {field.alias or name: by_field.get(name, "") for name, field in model.model_fields.items()}


@cache
def _docstrings(model: type) -> dict[str, str]:
    """The docstring under each field.

    Pydantic can read these too, but only as each class is defined, which would slow down every command.
    """
    found = {}
    # A plug-in's class may have no source code. Python 3.11's parser can fail if the garbage collector
    # interrupts it.
    with suppress(OSError), collector_paused():
        definition: Any = ast.parse(textwrap.dedent(inspect.getsource(model))).body[0]
        for pair in pairwise(definition.body):
            match pair:
                case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    found[name] = " ".join(text.split())
    return found


def parts_of(hint: Any) -> list[Any]:
    """A type annotation, and all those inside it."""
    return [hint, *(part for inner in get_args(hint) for part in parts_of(inner))]


def default_of(model: type[Model], key: str) -> str:
    """A key's default as an author would write it, or "" if it has none worth saying."""
    default = next(it for name, it in model.model_fields.items() if (it.alias or name) == key).default
    parts = parts_of(hints(model)[key])
    match default:
        case bool():
            return str(default).lower()
        case int() if Duration in parts:
            return f"{default}ms" if default else ""
        case int() | float():
            return f"{default:g}"
        case (_, _, _) if Color in parts and isinstance(default, tuple):
            return f"#{bytes(round(part * 255) for part in default).hex()}"
        case (_, _, _) if isinstance(default, tuple):
            return ", ".join(f"{part:g}" for part in default)
    return default if isinstance(default, str) else ""
