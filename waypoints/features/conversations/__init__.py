"""Conversations are scripts of lines and options, which are compiled to machines."""

from waypoints.core.extensions import Extensions


def register(extensions: Extensions) -> None:
    pass
