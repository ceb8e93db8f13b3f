"""Translates the names in an old save to those of the present game, by following `renamed` in game.yaml."""

import re
from collections.abc import Container, Iterator, Sequence

_WORD = re.compile(r"\w+")
_MAX_RENAMES_OF_ONE_NAME = 8


class Renaming:
    def __init__(self, renamed: Sequence[tuple[str, str]]) -> None:
        self._renamed = renamed

    def find(self, name: str, known: Container[str]) -> str | None:
        """The name itself if it is `known`, or else what it was renamed to, or None if it is gone."""
        return next((found for found in self._later_names(name) if found in known), None)

    def may_have_become(self, old_word: str, word: str) -> bool:
        """Whether a rename could turn one word of an action into another, whatever kind of name it is."""
        if old_word == word:
            return True
        pairs = ((_WORD.findall(old), _WORD.findall(new)) for old, new in self._renamed)
        by_word = [(a, b) for old, new in pairs for a, b in zip(old[::-1], new[::-1], strict=False) if a != b]
        return Renaming(by_word).find(old_word, [word]) is not None

    def _later_names(self, name: str) -> Iterator[str]:
        """The name, then each name that renames lead to from it, the nearest first."""
        seen, latest = {name}, [name]
        for _ in range(_MAX_RENAMES_OF_ONE_NAME + 1):
            yield from latest
            latest = [new for old in latest for new in self._renamed_once(old) if new not in seen]
            latest = list(dict.fromkeys(latest))
            seen.update(latest)

    def _renamed_once(self, name: str) -> Iterator[str]:
        """The names that one rename can lead to.

        Renaming a scene also renames its contents, and renaming an object also renames its parts and copies.
        """
        scene, slash, bare = name.rpartition("/")
        for old, new in self._renamed:
            if name.startswith(f"{old}/"):
                yield new + name.removeprefix(old)
            written = name if "/" in old else bare
            if written == old or written.startswith(f"{old}_"):
                yield ("" if "/" in new else scene + slash) + new + written.removeprefix(old)
