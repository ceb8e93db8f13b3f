"""Positions: actions that put objects somewhere, and functions that ask where things are."""

from waypoints.core.extensions import Extensions
from waypoints.features.positions.placing import ACTIONS
from waypoints.features.positions.relations import FUNCTIONS


def register(extensions: Extensions) -> None:
    extensions.actions.include(ACTIONS)
    extensions.functions.include(FUNCTIONS)
