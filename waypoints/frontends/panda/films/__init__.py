"""Playthroughs as pictures, films and replays."""

from fsm import RunError


def fail(error: RunError) -> None:
    """Nobody is there to be told, and to play on."""
    raise error
