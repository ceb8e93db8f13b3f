"""A scope describes where a rule is written, and so which names, actions and event fields it may use.

Everything that compiles a rule is given one. The scope also collects problems, and *mentions*: a note of
each name that a rule refers to, and of what the rule does with it.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self, TypeVar

from pydantic import ValidationInfo

from fsm.catalogue import Catalogue
from fsm.names import Names, bare_name
from fsm.source.nodes import Node, SourceLocation, Text, fold
from fsm.source.problems import Invalid, Problems
from fsm.source.scalars import to_text
from fsm.source.schema import Model, ReadBy, validate
from fsm.translations import Translations
from fsm.types import EventType

M = TypeVar("M", bound=Model)


class Mention(NamedTuple):
    """Notes that a rule names something in a role, such as "sent" or "heard". Warnings are based on these."""

    role: str
    name: str
    place: SourceLocation
    origin: str = ""
    """The address of the rule's owner, unless the role gives it another meaning."""


class Reference(NamedTuple):
    """A name as it is written somewhere, with the full name that it stands for there."""

    kind: str
    name: str
    written: Text


@dataclass(frozen=True)
class Scope:
    names: Names
    actions: Catalogue[Callable[..., object]]
    functions: Catalogue[Callable[..., Any]]
    problems: Problems = field(default_factory=Problems)
    mentions: list[Mention] = field(default_factory=list)
    references: list[Reference] | None = None
    """If there is a list, every name that is resolved is added to it."""
    host: Any = None
    """Whatever the program's own field types need."""
    owner: str = ""
    """The address of the machine, or other thing, that these rules belong to."""
    translations: Translations = field(default_factory=Translations)
    space: str = ""
    """The namespace in which bare names are looked up first."""
    address: str = ""
    """Where the rule's machine hears addressed events."""
    aliases: Mapping[str, str] = field(default_factory=dict)
    """Words such as `self` that stand for full names here."""
    event: EventType | None = None
    may_wait: bool = False
    decides: bool = True
    """Whether what an expression reads here can change what happens, and not only what is shown."""

    def but(self, **changes: Any) -> Self:
        """A copy of the scope with these fields changed."""
        # This is five times as fast as `dataclasses.replace`, and a scope is made for every rule.
        changed = object.__new__(type(self))
        changed.__dict__.update(self.__dict__, **changes)
        return changed

    def resolve(self, kind: str, reference: Text, role: str = "") -> str:
        """The full name that a reference stands for, noted as a mention if it has a role. Raises Invalid."""
        try:
            name = self._by_alias(kind, reference) or self.names.resolve(kind, reference, self.space)
        except Invalid:
            if bare_name(fold(reference)).partition(".")[0] in self.problems.abandoned:
                raise Invalid from None
            raise
        if self.references is not None:
            self.references.append(Reference(kind, name, reference))
        if role:
            self.mentions.append(Mention(role, name, reference.place, self.owner))
        return name

    def _by_alias(self, kind: str, reference: Text) -> str | None:
        if not self.aliases:
            return None
        word, dot, rest = fold(reference).partition(".")
        if word not in self.aliases:
            return None
        full = Text(self.aliases[word] + dot + rest, reference.place)
        return self.names.resolve(kind, full) if dot else self.names.lookup(kind, full)

    def wording(self, prose: Text, role: str = "text") -> Text:
        """Translates text that will be shown, and notes it as text for translators."""
        if prose.strip():
            self.mentions.append(Mention("prose", str(prose), prose.place, role))
        return self.translations.find(prose, role) or prose

    def meaning(self, kind: str, reference: Text) -> Any:
        """What the name was declared with, such as a `Variable` or an `EventType`."""
        return self.names.all(kind)[self.resolve(kind, reference)]

    def validate(self, model: type[M], node: Node) -> M | None:
        return validate(model, node, self.problems, self)


def scope_of(info: ValidationInfo) -> Scope:
    """The scope that a model is being validated in."""
    assert info.context is not None
    scope: Scope = info.context.scope
    return scope


def compiled(compile: Callable[[Any, Scope], Any], names: str = "") -> ReadBy:
    """For `Annotated[Result, compiled(function)]`: a field that is compiled in the scope it is written in."""
    return ReadBy(compile, needs_scope=True, names=names)


def reference(kind: str, role: str = "") -> ReadBy:
    """For `Annotated[str, reference("item")]`: a checked reference, which becomes the full name."""
    return compiled(lambda node, scope: scope.resolve(kind, to_text(node, "a name"), role), kind)
