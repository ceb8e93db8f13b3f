"""Positions: actions that put objects somewhere, and functions that ask where things are."""

from waypoints.core.extensions import Extensions
from waypoints.features.positions import placing, relations


def register(extensions: Extensions) -> None:
    extensions.actions.include(placing.ACTIONS)
    extensions.functions.include(relations.FUNCTIONS)
