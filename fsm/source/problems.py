"""Collects the errors and warnings of a load, so that an author sees them all at once."""

import difflib
import json
from collections.abc import Iterable, Iterator
from typing import NamedTuple, NoReturn

from fsm.source.nodes import SourceLocation

MAX_VALUES = 2_000_000
MAX_ERRORS = 500


class Problem(NamedTuple):
    place: SourceLocation
    message: str
    is_warning: bool = False

    def __str__(self) -> str:
        used_at = f" (in the template used at {self.place.used_at})" if self.place.used_at else ""
        first, newline, rest = self.message.partition("\n")
        return f"{self.place}: {'warning: ' if self.is_warning else ''}{first}{used_at}{newline}{rest}"


class Invalid(ValueError):
    """One thing is wrong. With no message, its cause has already been reported."""

    def __init__(self, message: str = "", place: SourceLocation | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.place = place


class LoadError(Exception):
    """Something an author wrote cannot be used. `problems` lists every cause."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        super().__init__("\n".join(map(str, self.problems)))


class Problems:
    """The problems of one load. It raises LoadError if the files grow too large or have too many errors."""

    def __init__(self) -> None:
        self._found: set[Problem] = set()
        self._misread: set[tuple[str, int, int]] = set()
        self._values = self._errors = 0
        self.failed = False
        self.abandoned: set[str] = set()
        """Names from parts that were dropped for their errors. A reference to one fails without a message."""

    def __iter__(self) -> Iterator[Problem]:
        return iter(sorted(self._found, key=lambda problem: (problem.is_warning, problem)))

    def __len__(self) -> int:
        return len(self._found)

    def tentative(self) -> "Problems":
        """A separate collection, for work that may be redone.

        The work counts towards the size limit at once. Its problems count only once the collection is passed
        to `include`.
        """
        other = Problems()
        other.count_values = self.count_values  # type: ignore[method-assign]
        other.abandoned, other._misread = self.abandoned, self._misread
        return other

    def include(self, other: "Problems") -> None:
        self.failed |= other.failed
        for place, message, is_warning in other._found:
            (self.warn if is_warning else self.error)(place, message)

    def error(self, place: SourceLocation, message: str) -> None:
        self.failed = True
        if message and place[:3] not in self._misread and Problem(place, message) not in self._found:
            self._found.add(Problem(place, message))
            self._errors += 1
            if self._errors >= MAX_ERRORS:
                self.give_up(place, f"That makes {MAX_ERRORS} problems, so the rest was not checked.")

    def count_values(self, values: int, place: SourceLocation) -> None:
        self._values += values
        if self._values > MAX_VALUES:
            in_full = "With aliases, templates, copies and groups written out"
            self.give_up(place, f"{in_full}, the files are past the limit of {MAX_VALUES:,} values here.")

    def give_up(self, place: SourceLocation, message: str) -> NoReturn:
        self.failed = True
        self._found.add(Problem(place, message))
        raise LoadError(self)

    def misread(self, place: SourceLocation, message: str) -> None:
        """Reports a value that YAML did not read as the author meant. Later errors there are left out."""
        self.error(place, message)
        self._misread.add(place[:3])

    def warn(self, place: SourceLocation, message: str) -> None:
        self._found.add(Problem(place, message, is_warning=True))

    def at(self, place: SourceLocation) -> "_Collecting":
        """A context that reports an `Invalid` and carries on after the block."""
        return _Collecting(self, place)

    def raise_errors(self) -> None:
        if self.failed:
            raise LoadError(self)


class _Collecting(NamedTuple):
    problems: Problems
    place: SourceLocation

    def __enter__(self) -> None:
        return None

    def __exit__(self, _: object, error: BaseException | None, __: object) -> bool:
        if isinstance(error, Invalid):
            self.problems.error(error.place or self.place, error.message)
        return isinstance(error, Invalid)


def closest(word: str, candidates: Iterable[str]) -> str | None:
    """The likeliest thing meant by a misspelt word."""
    names = list(candidates)
    swapped = [name for name in names if len(name) == len(word) and sorted(name) == sorted(word)]
    return next(iter(swapped or difflib.get_close_matches(word[:100], names, n=1, cutoff=0.65)), None)


def suggest(word: str, candidates: Iterable[str]) -> str:
    """A sentence to append to a message: the likeliest candidate, or all of them if they are few."""
    names = list(dict.fromkeys(candidates))
    if match := closest(word, names):
        return f" Did you mean '{match}'?"
    return f" Choose from: {', '.join(names)}." if 0 < len(names) <= 24 else ""


def quote(text: str) -> str:
    """Text as it must be written for YAML to keep all of it."""
    return json.dumps(text, ensure_ascii=False)


def repeated(key: str, first_line: int) -> str:
    return f"'{key}' is repeated: it is also on line {first_line}."
