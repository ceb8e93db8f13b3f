"""Cutscenes are timelines of actions, which are compiled to machines."""

from waypoints.core.extensions import Extensions


def register(extensions: Extensions) -> None:
    pass
