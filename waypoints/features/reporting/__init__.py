"""A game can report some of its variables, and its ending, to the web page that embeds it.

The feature is small, so this one file holds its key and its loader.
"""

from typing import Any

from fsm import Many, Model, Prose
from fsm.types import Variable
from waypoints.core.extensions import Extensions
from waypoints.core.game import Table
from waypoints.core.loading.loader import Loader, full_name
from waypoints.core.world import BaseWorld

REPORTED = Table[Variable]()


def register(extensions: Extensions) -> None:
    extensions.keys["game"].append(ReportKeys)
    extensions.loaders.append(ReportLoader)


class ReportKeys(Model):
    report: Many[Prose] = ()
    """The variables whose values are reported to a web page that embeds the game."""


class ReportLoader(Loader):
    def build(self) -> None:
        for name in filter(None, (full_name("variable", it, self.scope) for it in self.draft.game.report)):
            REPORTED.of(self.draft)[name] = self.names.all("variable")[name]


def reported_values(world: BaseWorld) -> dict[str, Any]:
    return {name: world.store.get(variable.key) for name, variable in REPORTED.of(world.game).items()}
