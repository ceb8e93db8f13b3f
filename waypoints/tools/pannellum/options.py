"""Reads a Pannellum configuration. Any option that is never taken is reported as not carried over."""

import json
import math
from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import Path
from typing import Any, TypeVar

from fsm import LoadError, Problem, SourceLocation

T = TypeVar("T")

MAX_BYTES = 5_000_000


def read_tour(path: Path) -> dict[str, Any]:
    """Raises LoadError."""
    place = SourceLocation(str(path))
    try:
        if path.stat().st_size > MAX_BYTES:
            raise LoadError([Problem(place, f"This file is over the limit of {MAX_BYTES // 10**6} MB.")])
        tour = json.loads(path.read_bytes())
    except json.JSONDecodeError as error:
        advice = (
            "The file must hold only what is inside pannellum.viewer(...), from { to }, with straight double"
            " quotes round every key and text, and no comma before a closing bracket."
        )
        message = f"This is not valid JSON: {error.msg.lower()}. {advice}"
        raise LoadError([Problem(place._replace(line=error.lineno, column=error.colno), message)]) from None
    except UnicodeDecodeError:
        raise LoadError([Problem(place, "This file is not UTF-8. Save it again as UTF-8.")]) from None
    except (ValueError, RecursionError):
        tour = None
    if not isinstance(tour, dict) or tour.keys().isdisjoint({"scenes", "panorama", "cubeMap", "multiRes"}):
        raise LoadError(
            [Problem(place, "This is not a Pannellum tour: it has no 'scenes' and no 'panorama'.")]
        )
    return tour


class Options:
    """One JSON object. A value of the wrong type counts as absent, and is listed by `left_over`."""

    def __init__(self, values: object, where: str, defaults: "Options | None" = None) -> None:
        self.where = where
        self._values: dict[str, Any] = values if isinstance(values, dict) else {}
        self._defaults = defaults
        self._taken: set[str] = set()

    def take(self, key: str, wanted: type[T], *, inherits: bool = True) -> T | None:
        if key not in self._values:
            return self._defaults.take(key, wanted) if self._defaults and inherits else None
        if not isinstance(value := self._values[key], wanted):
            return None
        self._taken.add(key)
        return value

    def scene_name(self, key: str) -> str | None:
        """A scene that is called "2" may be named by the number."""
        return self.take(key, str) if (number := self.take(key, int)) is None else str(number)

    def number(self, key: str, low: float = -1e5, high: float = 1e5) -> float | None:
        """Pannellum takes a number in quotes too."""
        if key not in self._values:
            return self._defaults.number(key, low, high) if self._defaults else None
        try:
            number = float(self._values[key])
        except (TypeError, ValueError, OverflowError):
            return None
        if not (math.isfinite(number) and low <= number <= high):
            return None
        self._taken.add(key)
        return round(number, 3)

    def skip_if(self, key: str, value: object) -> None:
        """Marks an option as taken if it has this value, which asks for what a game does anyway."""
        if self._values.get(key, value) == value:
            self._taken.add(key)

    def left_over(self) -> Iterator[str]:
        for key, value in self._values.items():
            if key not in self._taken:
                yield f"{self.where}: {key} = {json.dumps(value, ensure_ascii=False)[:80]}"


class PlainText(HTMLParser):
    """The words of a piece of HTML, with its breaks between paragraphs."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.lost_tags: dict[str, None] = {}
        self._parts: list[str] = []
        self._is_in_code = False
        self.feed(html)
        self.close()

    @property
    def text(self) -> str:
        lines = (" ".join(line.split()) for line in "".join(self._parts).split("\0"))
        return "\n".join(filter(None, lines))

    def handle_starttag(self, tag: str, _: object) -> None:
        self._is_in_code = tag in ("script", "style")
        if tag in ("br", "p", "div", "li"):
            self._parts.append("\0")
        else:
            self.lost_tags[f"<{tag}>"] = None

    def handle_endtag(self, tag: str) -> None:
        self._is_in_code = False
        self._parts += ["\0"] * (tag in ("p", "div", "li"))

    def handle_data(self, data: str) -> None:
        if not self._is_in_code:
            self._parts.append(data)
