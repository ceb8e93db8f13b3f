"""Builds the `waypoints` command, and turns any error into a message and an exit code, never a traceback."""

import io
import os
import sys
import traceback
from collections.abc import Callable

import typer

from fsm import LoadError, RunError
from waypoints.cli import (
    check,
    film,
    map,
    new,
    pack,
    play,
    prove,
    reference,
    schema,
    script,
    studio,
    test,
    translate,
)
from waypoints.cli.common import FAILED, INVALID, write_error
from waypoints.core.precomputed import PLUGIN_MODULES
from waypoints.frontends.terminal.output import counted, write, write_problems
from waypoints.tools.playthroughs.running import PlaythroughFailed

_BUG = 70

app = typer.Typer(
    help="Make, play and test teleport-style games that are written in YAML.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (
    play.play,
    new.new,
    studio.studio,
    check.check,
    test.test,
    prove.prove,
    map.map,
    schema.schema,
    film.film,
    translate.translate,
    script.script,
    pack.pack,
    reference.reference,
):
    app.command()(command)


def main(command: Callable[..., object] = app, name: str = "waypoints") -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        command(prog_name=name)
    except Exception as error:
        if os.environ.get("WAYPOINTS_DEBUG"):
            raise
        sys.exit(_explain(error))


def _explain(error: Exception) -> int:
    """Prints the error, and returns the exit code."""
    if isinstance(error, LoadError):
        write_problems(error.problems)
        write(f"{counted(sum(not problem.is_warning for problem in error.problems), 'problem')}.", err=True)
        return INVALID
    if isinstance(error, PlaythroughFailed):
        write_problems(error.problems)
        return FAILED
    if isinstance(error, RunError):
        write_error(error)
        return FAILED
    if isinstance(error, OSError):
        write_error(f"{error.filename or 'waypoints'}: {error.strerror or error}")
        return INVALID
    cause = f"{type(error).__name__}: {error}"
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if frame.f_globals.get("__name__", "").startswith(PLUGIN_MODULES):
            write_error(f"{frame.f_code.co_filename}:{line}:1: This plug-in failed with {cause}")
            return INVALID
    write_error(f"This is a bug in waypoints, not in your game: {cause}")
    write("Please report it, with what is printed when WAYPOINTS_DEBUG=1 is set.", err=True)
    return _BUG
