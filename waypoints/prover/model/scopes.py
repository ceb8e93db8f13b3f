"""Says which keys the states of each chapter hold, so that a finished chapter costs nothing.

A chapter's *scope* has the keys that it uses, and the keys that are used both before it and after it. Its
sets of states say nothing about any other key. Such a key is either dead, as no later step uses it, or still
at its base value, as no earlier step has. This is a compiler's liveness analysis, done as the search goes on.

A key may turn out to be needed after it was dropped. Unless it has the same value in every state that enters
the chapter, the chapters that dropped it are then explored again.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Set
from functools import cache

from waypoints.prover.model.frames import Frame, chapter_in
from waypoints.prover.model.worklist import closure


class Scopes:
    def __init__(self, everywhere: Collection[str], *, by_chapter: bool) -> None:
        """Every scope has the keys in `everywhere`. Unless it is `by_chapter`, the game has one scope."""
        self.chapter_of: Callable[[Frame], str] = cache(chapter_in) if by_chapter else lambda _: ""
        self._keys = defaultdict[str, set[str]](lambda: set(everywhere))
        self._holders = defaultdict[str, set[str]](set)
        """For each key, the chapters whose scopes have it."""
        self._everywhere = everywhere
        self._next = defaultdict[str, set[str]](set)
        self._previous = defaultdict[str, set[str]](set)
        self._from = cache(lambda chapter: {*closure([chapter], self._next.__getitem__)})
        self._up_to = cache(lambda chapter: {*closure([chapter], self._previous.__getitem__)})
        self.on_added: Callable[[str, str], object] = lambda *_: None
        """Is called with a chapter and a new key of its scope, if the key is at its base value there."""
        self.on_restored: Callable[[list[str], str], object] = lambda *_: None
        """Is called with the chapters whose scopes have gained a key that they had dropped, and that key."""

    @property
    def size(self) -> int:
        return sum(map(len, self._keys.values()))

    def keys(self, frame: Frame) -> Set[str]:
        return self._keys[self.chapter_of(frame)]

    def keys_to_come(self, frame: Frame) -> set[str]:
        """The keys that are outside the frame's scope because they are still at their base values."""
        later = (self._keys[chapter] for chapter in self._from(self.chapter_of(frame)))
        return set[str]().union(*later) - self.keys(frame)

    def chapters_with(self, key: str) -> Collection[str]:
        return self._keys.keys() if key in self._everywhere else self._holders.get(key, ())

    def with_later_chapters(self, chapters: Iterable[str]) -> set[str]:
        return set[str]().union(*map(self._from, chapters))

    def stage(self, frame: Frame) -> int:
        """It grows along the story, and is equal for chapters that lead round to one another."""
        return len(self._up_to(self.chapter_of(frame)))

    def use(self, frame: Frame, keys: Set[str], *, never_changed: bool = False) -> bool:
        """Notes that a step from the frame reads or writes these keys. Returns whether its scope grew."""
        chapter = self.chapter_of(frame)
        if keys <= self._keys[chapter]:
            return False
        self._widen(
            sorted(keys - self._keys[chapter]), {chapter}, (lambda _: set()) if never_changed else self._up_to
        )
        return True

    def link(self, source: Frame, target: Frame) -> None:
        """Notes that a step leads from one frame to another. Call it before any state takes that step."""
        first, second = self.chapter_of(source), self.chapter_of(target)
        if first == second or second in self._next[first]:
            return
        up_to = {chapter: self._up_to(chapter) for chapter in self._keys}
        self._next[first].add(second)
        self._previous[second].add(first)
        self._from.cache_clear()
        self._up_to.cache_clear()
        if second in up_to:
            self._widen(sorted(self._holders), set(), up_to.__getitem__)

    def _widen(self, keys: Iterable[str], chapters: set[str], up_to: Callable[[str], set[str]]) -> None:
        """Adds each key to these chapters, and to every chapter that lies between two that have it.

        `up_to` gives the chapters that have led to one so far. If none had the key, it cannot have changed.
        """
        for key in keys:
            ends = (holders := self._holders[key]) | chapters
            between = self.with_later_chapters(ends) & set[str]().union(*map(self._up_to, ends))
            added = sorted(between - holders)
            dropped_it = [chapter for chapter in added if not holders.isdisjoint(up_to(chapter))]
            holders.update(added)
            for chapter in added:
                self._keys[chapter].add(key)
                if chapter not in dropped_it:
                    self.on_added(chapter, key)
            if dropped_it:
                self.on_restored(dropped_it, key)
