"""The `Game` class that programs use: a loaded game, with the built-in features' tables as attributes."""

from functools import cached_property

from waypoints.core.game import BaseGame
from waypoints.features.chapters.loading import CHAPTERS
from waypoints.features.endings import ENDINGS
from waypoints.features.inventory.loading import ITEMS
from waypoints.features.journal.loading import JOURNAL
from waypoints.features.machines.loading import MACHINES
from waypoints.features.movement.waypoint import WAYPOINTS, WRITTEN_LINKS
from waypoints.features.objects.definitions import OBJECTS
from waypoints.features.plans import PLANS
from waypoints.features.scenes.loading import SCENES
from waypoints.features.theme.loading import THEME, Theme
from waypoints.features.triggers.loading import RULES, TRIGGERS


class Game(BaseGame):
    scenes = SCENES
    objects = OBJECTS
    waypoints = WAYPOINTS
    written_links = WRITTEN_LINKS
    triggers = TRIGGERS
    rules = RULES
    machines = MACHINES
    items = ITEMS
    chapters = CHAPTERS
    endings = ENDINGS
    journal = JOURNAL
    plans = PLANS

    @property
    def theme(self) -> Theme:
        return THEME.of(self)[""]

    @cached_property
    def gives_hints(self) -> bool:
        return self.hints and any(ending.win for ending in self.endings.values())
