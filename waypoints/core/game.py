"""A loaded game. It never changes, and every reference in it is a full name such as `lobby/post`.

Each feature keeps what it has loaded in tables of its own. `waypoints.features.game.Game` adds the built-in
tables to this class as attributes.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, Protocol, Self, TypeVar

from blackboard import Value
from fsm import Problem, Scope, SourceLocation
from fsm.names import Names
from fsm.scope import Mention
from fsm.translations import Translations
from waypoints.core.assets import AssetFolder
from waypoints.core.extensions import Extensions
from waypoints.core.languages import Languages

T = TypeVar("T")


class HasTables(Protocol):
    @property
    def tables(self) -> defaultdict[Any, dict[str, Any]]: ...


class Table(Generic[T]):
    """Identifies one of a game's tables, which maps names to definitions in written order.

    Read it with `TABLE.of(game)`, or make it an attribute of a game class.
    """

    def of(self, holder: HasTables) -> dict[str, T]:
        return holder.tables[self]

    def __get__(self, game: HasTables, _: type) -> Mapping[str, T]:
        return game.tables[self]


@dataclass(frozen=True)
class BaseGame:
    folder: Path
    id: str
    title: str
    hints: bool
    has_plugins: bool
    start: str
    tables: defaultdict[Any, dict[str, Any]]
    renamed: tuple[tuple[str, str], ...]
    """Each old name, with a new one."""
    initial: Mapping[str, Value]
    """The store of a new world."""
    names: Names
    extensions: Extensions
    assets: AssetFolder
    languages: Languages
    translations: Translations
    mentions: tuple[Mention, ...]
    places: Mapping[str, SourceLocation]
    """Where each variable and each sender of events is written, by address, such as `machine/lobby/mail`."""
    warnings: tuple[Problem, ...] = ()

    def mentions_as(self, role: str) -> list[Mention]:
        """What the game's rules refer to in this role. These are the common roles; a feature may add its own.

        Role           `name` is                        `origin`, if it is not the rule's owner
        sent, heard    an event
        narrowed       an event that is heard as e(x)   x
        tested         a store key that a rule reads
        state tested   a machine
        prose          text to translate                its role in translation
        quoted         text in an expression, if not ASCII
        named          an object
        fired          an object                        the input
        valued         a relay                          the name of the type that it is sent
        barring        a door that starts locked
        linked         a link's destination             its source
        teleported to  a waypoint
        loaded, begun  a scene; a chapter
        given, reached an item; an ending
        emitted, felt  a stim
        run            a trigger
        """
        return self._mentions_by_role.get(role, [])

    def replacing(self, table: Table[T], definitions: dict[str, T]) -> Self:
        return replace(self, tables=defaultdict(dict, {**self.tables, table: definitions}))

    def translate(self, words: str, /, **blanks: object) -> str:
        """Translates one of the interface's `Words`, and fills in its `{blanks}`."""
        text = self.translations.find(words, "interface") or words
        return re.sub(r"\{(\w+)\}", lambda blank: str(blanks.get(blank[1], blank[0])), text)

    def scope(self, scene: str = "") -> Scope:
        """For compiling something more against this game, as if it were written in `scene`."""
        return Scope(self.names, self.extensions.actions, self.extensions.functions, host=self, space=scene)

    @cached_property
    def _mentions_by_role(self) -> dict[str, list[Mention]]:
        by_role: dict[str, list[Mention]] = {}
        for mention in self.mentions:
            by_role.setdefault(mention.role, []).append(mention)
        return by_role
