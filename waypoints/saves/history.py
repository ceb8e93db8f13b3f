"""Names autosaves, and decides which old ones to delete.

An autosave's file name says where it stands in the history, so the order never depends on a clock. A *branch*
is one line of play. Playing on from a branch's last autosave, its *tip*, extends it. Playing on from anything
else, such as an older save or a new game, starts another branch.
"""

import re
import secrets
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

AUTO = "auto"
_NAME = re.compile(rf"{AUTO}\.([0-9]{{1,18}})-(\w+)\.(\w+)\.([0-9]{{1,18}})(?:\.(\w+))?")
_LATEST_KEPT = 4
_BRANCHES_KEPT_WHOLE = 5


class Autosave(NamedTuple):
    serial: int
    """The autosave's number among all of the game's autosaves."""
    token: str
    """Random text, to tell apart autosaves that two copies of the game write at the same moment."""
    branch: str
    step: int
    """Its number within its branch, from 0."""
    chapter: str = ""
    """A checksum of the name of the chapter that starts here, if one does."""

    @classmethod
    def named(cls, slot: str) -> Self | None:
        found = _NAME.fullmatch(slot)
        save = found and cls(int(found[1]), found[2], found[3], int(found[4]), found[5] or "")
        return save if save and save.slot == slot else None

    @property
    def slot(self) -> str:
        parts = AUTO, f"{self.serial:06}-{self.token}", self.branch, str(self.step), self.chapter
        return ".".join(filter(None, parts))


class History:
    def __init__(self, slots: Iterable[str]) -> None:
        self.saves = sorted(filter(None, map(Autosave.named, slots)), reverse=True)
        """The latest first."""
        self._branches = defaultdict[str, list[Autosave]](list)
        for save in self.saves:
            self._branches[save.branch].append(save)

    @property
    def tips(self) -> list[Autosave]:
        """The last autosave of each branch, the latest first."""
        return [saves[0] for saves in self._branches.values()]

    def after(self, last: Autosave | None, chapter: str = "", *, same_step: bool = False) -> Autosave:
        """Names the autosave that follows `last`. `chapter` names any chapter that has just begun."""
        is_tip = last is not None and last in self.tips
        return Autosave(
            self.saves[0].serial + 1 if self.saves else 1,
            secrets.token_hex(2),
            last.branch if last and is_tip else secrets.token_hex(3),
            last.step + (not same_step) if last and is_tip else 0,
            f"{zlib.crc32(chapter.encode()):x}" if chapter else "",
        )

    def prunable(self) -> Iterator[Autosave]:
        """The autosaves that may be deleted. docs/saves.md gives the rule."""
        for number, (tip, *earlier) in enumerate(self._branches.values()):
            starts = [save for save in (tip, *earlier) if save.chapter]
            first, latest = ({save.chapter: save for save in order} for order in (starts, starts[::-1]))
            for save in set(earlier) - {*first.values(), *latest.values()}:
                if number >= _BRANCHES_KEPT_WHOLE or not _is_kept(save.step, tip.step - save.step):
                    yield save


def _is_kept(step: int, age: int) -> bool:
    """Keeps the latest four, then one of those aged 4 to 7, one of 8 to 15, and so on, and step 0."""
    return age < _LATEST_KEPT or step % 2 ** (age.bit_length() - 1) == 0
