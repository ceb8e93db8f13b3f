"""How much a node stands for. Aliases and templates share nodes, but whoever reads one pays for each use."""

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


def pay_for(node: Node, place: SourceLocation, problems: Problems, times: int = 1, depth: int = 0) -> None:
    """Count it, written out in full, towards the size limit. `depth` is how deep it stands."""
    if isinstance(node, Text):
        problems.spend(times * size_of_text(len(node), place), place)
        return
    if depth >= MAX_DEPTH:
        raise too_deep(place)
    problems.spend(times, place)
    for child in (*node, *node.values()) if isinstance(node, Map) else node:
        pay_for(child, place, problems, times, depth + 1)
