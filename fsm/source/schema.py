"""Validates nodes with pydantic models. A bad part is reported and left out, and the rest is checked."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, ClassVar, NamedTuple, TypeVar

from pydantic import (
    BaseModel,
    ConfigDict,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)
from pydantic_core import core_schema

from fsm.source.messages import describe, report
from fsm.source.nodes import NOWHERE, Map, Node, Seq, SourceLocation, Text, adopt, fold, is_empty
from fsm.source.problems import Invalid, Problems, closest, repeated, suggest

K = TypeVar("K")
T = TypeVar("T")
M = TypeVar("M", bound="Model")


class Reading(NamedTuple):
    """Pydantic's validation context."""

    problems: Problems
    scope: Any = None


@dataclass(frozen=True)
class ReadBy:
    """For `Annotated[Result, ReadBy(function)]`: the function alone turns what is written into the result.

    Pydantic's `PlainValidator` would do this too, but it also builds a schema of the result, which would slow
    the start of every command.
    """

    read: Callable[..., Any]
    needs_scope: bool = False
    names: str = ""
    """The kind of name that is written here, if any, so that an editor can offer those names."""

    def __get_pydantic_core_schema__(self, *_: object) -> core_schema.CoreSchema:
        if self.needs_scope:
            return core_schema.with_info_plain_validator_function(
                lambda node, info: self.read(node, info.context.scope)
            )
        return core_schema.no_info_plain_validator_function(self.read)


class Model(BaseModel):
    """A mapping in an author's file. Its keys match in any letter case."""

    model_config = ConfigDict(
        frozen=True, allow_inf_nan=False, arbitrary_types_allowed=True, defer_build=True
    )

    noun: ClassVar[str] = ""
    """What messages call it, such as "a state"."""
    shorthand: ClassVar[str] = ""
    """The key that a lone value stands for."""
    whole: ClassVar[str] = ""
    """For a model that is written without keys: the one field that gets whatever is written."""

    written_at: Annotated[SourceLocation, ReadBy(lambda place: place)] = NOWHERE

    @classmethod
    @cache
    def known_keys(cls) -> dict[str, bool]:
        """Each key that an author may write, and whether it is required."""
        fields = cls.model_fields.items()
        return {field.alias or name: field.is_required() for name, field in fields if name != "written_at"}

    @classmethod
    @cache
    def required_keys(cls) -> list[str]:
        return [key for key, is_required in cls.known_keys().items() if is_required]

    @classmethod
    def long_form(cls, node: Node) -> Node:
        """Expands a lone value into the mapping that it stands for. Override it for other short forms."""
        if cls.whole or (cls.shorthand and not isinstance(node, Map) and (node != "" or not is_empty(node))):
            return Map([(Text(cls.whole or cls.shorthand, node.place), node)], node.place)
        return node

    def after_reading(self, scope: Any, /) -> None:
        """Override it to check keys against one another, or against the scope. It may raise `Invalid`."""

    @model_validator(mode="wrap")
    @classmethod
    def _from_node(cls, value: Any, handler: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
        # Pydantic may call this twice for a model that holds itself. The second time, the value is `data`.
        if info.context is None or (type(value) is dict and "written_at" in value):
            return handler(value)
        problems, node = info.context.problems, adopt(value)
        data: dict[str, Any] = cls._entries(as_map(cls.long_form(node), cls.noun, problems), problems)
        if (required := cls.required_keys()) and not cls.whole:
            data = {
                key: item for key, item in data.items() if key not in required or item != "" or item.quoted
            }
        if required and (missing := [key for key in required if key not in data]):
            lacking = "a value" if node == "" and len(missing) == 1 else " and ".join(map(repr, missing))
            problems.error(node.place, f"{sentence_start(cls.noun) or 'This'} needs {lacking}.")
        data["written_at"] = node.place
        try:
            model = handler(data)
        except ValidationError as error:
            failed = report(error, node.place, problems)
            # A model that is read with a scope declares no names, so there is no point in keeping part of it.
            if info.context.scope or any(key in failed or key not in data for key in required):
                raise Invalid from None
            model = handler({key: item for key, item in data.items() if key not in failed})
        model.after_reading(info.context.scope)
        return model

    @classmethod
    def _entries(cls, mapping: Map, problems: Problems) -> dict[str, Node]:
        known = cls.known_keys()
        if mapping.keys() <= known.keys():
            return {str(key): node for key, node in mapping.items()}
        written = unique_keys(mapping, problems)
        data = {name: mapping[key] for name, key in written.items() if name in known}
        for name, key in written.items():
            if name not in known:
                meant = None if (hint := misplaced(name)) or ":" in name else closest(name, known)
                if ":" in name:
                    hint = " Put a space after the colon."
                elif not hint and not meant and "do" in known:
                    hint = f"{suggest(name, known)} Actions go in a list under 'do'."
                where = f" of {cls.noun}" if cls.noun else " here"
                problems.error(key.place, f"'{key}' is not a key{where}.{hint or suggest(name, known)}")
                if meant:
                    # Treat the key as the one that was meant, or all that it declares would be reported
                    # missing.
                    data.setdefault(meant, mapping[key])
        return data


def validate(model: type[M], node: Node, problems: Problems, scope: Any = None) -> M | None:
    """The model, as far as it could be read, or None. What is wrong goes to `problems`."""
    try:
        return model.model_validate(node, context=Reading(problems, scope))
    except ValidationError as error:
        report(error, node.place, problems)
        return None


def as_map(node: Node, noun: str, problems: Problems) -> Map:
    if isinstance(node, Map):
        return node
    if not is_empty(node) and node != []:
        hint = " Is its indentation right?"
        if isinstance(node, Seq):
            hint = " Remove the '-' or the brackets, and put a colon after each key."
        subject = f"{sentence_start(noun)} is written as" if noun else "Expected"
        problems.error(node.place, f"{subject} 'key: value' lines, not {describe(node)}.{hint}")
    return Map((), node.place)


def sentence_start(noun: str) -> str:
    return noun[0].upper() + noun[1:] if noun.startswith(("a ", "an ", "the ")) else noun


def as_list(node: Node) -> list[Node]:
    if isinstance(node, Seq):
        return node
    return [] if is_empty(node) or node == {} else [node]


def unique_keys(mapping: Map, problems: Problems) -> dict[str, Text]:
    """Each key as written, by its folded form."""
    written: dict[str, Text] = {}
    for key in mapping:
        if (first := written.setdefault(fold(key), key)) is not key:
            problems.error(key.place, repeated(key, first.place.line))
    return written


def misplaced(key: str) -> str:
    """A hint, if `key` is a good key somewhere else."""
    nouns = sorted({model.noun for model in _subclasses(Model) if model.noun and key in model.known_keys()})
    if not nouns:
        return ""
    return f" It belongs in {' or '.join(nouns[:4])}: is it indented under the wrong key?"


def _subclasses(model: type[Model]) -> Iterator[type[Model]]:
    for child in model.__subclasses__():
        yield child
        yield from _subclasses(child)


def _each_item(value: Any, handler: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
    items: list[Any] = []
    for item in as_list(adopt(value)):
        try:
            items += handler((item,))
        except ValidationError as error:
            report(error, item.place, info.context.problems)  # type: ignore[union-attr]
    return tuple(items)


def _each_entry(value: Any, handler: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
    problems = info.context.problems  # type: ignore[union-attr]
    entries: dict[Any, Any] = {}
    first_lines: dict[Any, int] = {}
    for written, node in as_map(adopt(value), "", problems).items():
        try:
            [(key, item)] = handler({written: node}).items()
        except ValidationError as error:
            report(error, written.place, problems)
            problems.abandoned.add(fold(written))
            continue
        if key in entries:
            problems.error(written.place, repeated(written, first_lines[key]))
        else:
            entries[key], first_lines[key] = item, written.place.line
    return entries


Many = Annotated[tuple[T, ...], WrapValidator(_each_item)]
"""A list. A single value stands for a list of one."""

Keyed = Annotated[dict[K, T], WrapValidator(_each_entry)]
"""A mapping whose keys are the author's own."""
