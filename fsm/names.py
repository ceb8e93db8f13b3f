"""Keeps every declared name by its kind, resolves references, and suggests a name for a misspelt one."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from fsm.source.nodes import Text, fold
from fsm.source.problems import Invalid, closest, suggest
from fsm.source.schema import misplaced

# Looking for a likely name among many is slow, and nobody reads past this many messages.
_MANY_NAMES = 200
_MAX_SLOW_SUGGESTIONS = 50


def bare_name(full: str) -> str:
    return full.rpartition("/")[2]


class NeverEqual(str):
    """Marks a declared name that no expression can ever equal.

    Its text is the error for comparing with it.
    """


class Names:
    """A full name is `name` or `space/name`. A bare name is looked up in its own space, then globally."""

    space_noun = "space"
    """What the host's users call a space."""

    def __init__(self) -> None:
        self._tables: defaultdict[str, dict[str, Any]] = defaultdict(dict)
        self._slow_suggestions = 0
        self.unreadable: set[str] = set()
        """Spaces and kinds whose declarations could not be read. Names in them fail without a message."""

    def declare(self, kind: str, name: str, meaning: Any = None) -> None:
        self._tables[kind][name] = meaning

    def all(self, kind: str) -> Mapping[str, Any]:
        """What each full name of this kind was declared to mean, in the order of declaration."""
        return self._tables.get(kind, {})

    def everything(self) -> set[str]:
        return {name for table in self._tables.values() for name in table}

    def lookup(self, kind: str, reference: str, space: str = "") -> str | None:
        table, name = self.all(kind), fold(reference).strip()
        if space and (local := f"{space}/{name}") in table:
            return local
        return name if name in table else None

    def resolve(self, kind: str, reference: Text, space: str = "") -> str:
        """The full name. Raises Invalid, with a suggestion, if there is none."""
        if (name := self.lookup(kind, reference, space)) is not None:
            return name
        if self.unreadable & {kind, fold(reference).rpartition("/")[0]}:
            raise Invalid
        raise Invalid(self.explain_unknown(kind, reference, space), reference.place)

    def explain_unknown(self, kind: str, reference: Text, space: str) -> str:
        if not reference:
            return f"The name of the {kind} is missing here."
        return f"There is no {kind} called '{reference}'.{self._hint(kind, fold(reference), space)}"

    def _hint(self, kind: str, name: str, space: str) -> str:
        if len(self.all(kind)) > _MANY_NAMES:
            self._slow_suggestions += 1
            if self._slow_suggestions > _MAX_SLOW_SUGGESTIONS:
                return ""
        spellings = [full if "/" in name else full.removeprefix(f"{space}/") for full in self.all(kind)]
        if "," in name:
            return f" A list is written in brackets: [{name}]"
        # The right name in another space is a likelier meaning than a similar one in this space.
        last_parts = {spelling: bare_name(spelling) for spelling in spellings}
        if meant := closest(bare_name(name), last_parts.values()):
            found = [spelling for spelling, last_part in last_parts.items() if last_part == meant]
            return f" Did you mean '{closest(name, found) or found[0]}'?"
        if other := next((other for other in self._tables if self.lookup(other, name, space)), ""):
            return f" That is the name of {'an' if other[0] in 'aeiou' else 'a'} {other}."
        # A variable is named in an expression, where no indentation can be at fault.
        return (kind != "variable" and misplaced(name)) or suggest(name, spellings)
