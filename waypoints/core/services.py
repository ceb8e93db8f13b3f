"""A service is the run-time side of a feature. Each world builds one of each service that its game has.

A service subscribes to events and answers questions. It keeps no state of its own: that goes in slots.
"""

from enum import IntEnum
from typing import Any, Generic, Protocol, Self, TypeVar

W = TypeVar("W")


class Rank(IntEnum):
    """The order in which listeners hear one event. Any others come after these."""

    MACHINES = -4
    TRIGGERS = -3
    OBJECTS = -2
    RULES = -1


class RestRank(IntEnum):
    """The order of the at-rest hooks. Any others come before these."""

    OBSERVERS = 1
    MOVES = 2
    PRESENTER = 3


class HasServices(Protocol):
    services: dict[type, Any]


class Service(Generic[W]):
    """Override the hooks that you need. Each runs as a task of a cascade."""

    def __init__(self, world: W) -> None:
        self.world = world

    @classmethod
    def of(cls, world: HasServices) -> Self:
        """The world's service of this class. A service's `__init__` can ask only for earlier services."""
        service: Self = world.services[cls]
        return service

    def start_chapters(self, *chapters: str) -> None:
        """Bring in what belongs to these chapters. "" stands for what belongs to none."""

    def stop_chapter(self, chapter: str) -> None:
        """Remove what belongs to this chapter. Services are stopped in reverse order."""

    def start(self) -> None:
        """Play starts, or goes on from a save. Start whatever should be running and is not."""

    def slots_were_reset(self, groups: tuple[str, ...]) -> None:
        """A new chapter has put these groups of slots back to how the game began."""

    def store_was_replaced(self) -> None:
        """A snapshot has been restored, so bring any index up to date."""
