"""Measures nodes for the limits on size and depth.

Aliases and templates share their nodes, but every use counts in full, so that a small file cannot expand into
a huge one.
"""

from fsm.source.nodes import Map, Node, SourceLocation, Text
from fsm.source.problems import Invalid, Problems

MAX_DEPTH = 64
MAX_CHARACTERS = 100_000
_CHARACTERS_IN_A_VALUE = 32


def too_deep(place: SourceLocation) -> Invalid:
    return Invalid(f"This is nested more than {MAX_DEPTH} levels deep.", place)


def size_of_text(characters: int, place: SourceLocation) -> int:
    if characters > MAX_CHARACTERS:
        raise Invalid(f"This text is longer than {MAX_CHARACTERS:,} characters.", place)
    return 1 + characters // _CHARACTERS_IN_A_VALUE


def count_size(node: Node, place: SourceLocation, problems: Problems, times: int = 1, depth: int = 0) -> None:
    """Counts a node, written out in full, towards the size limit. `depth` is how deeply it is nested."""
    if isinstance(node, Text):
        problems.count_values(times * size_of_text(len(node), place), place)
        return
    if depth >= MAX_DEPTH:
        raise too_deep(place)
    problems.count_values(times, place)
    for child in (*node, *node.values()) if isinstance(node, Map) else node:
        count_size(child, place, problems, times, depth + 1)
