"""The `waypoints` command. Whatever goes wrong ends here as a message, never as a traceback."""

import io
import os
import sys
import traceback
from collections.abc import Callable

import typer

from fsm import LoadError, RunError
from waypoints.cli import check, film, map, new, pack, play, prove, reference, schema, test, translate
from waypoints.cli.common import FAILED, INVALID
from waypoints.core.loading.plugins import PLUGIN_MODULES
from waypoints.frontends.terminal.output import counted, write, write_problems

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
    check.check,
    test.test,
    prove.prove,
    map.map,
    schema.schema,
    film.film,
    translate.translate,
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
    if isinstance(error, LoadError):
        write_problems(error.problems)
        write(f"{counted(sum(not problem.is_warning for problem in error.problems), 'problem')}.", err=True)
        return INVALID
    if isinstance(error, RunError):
        write(error, "red", err=True)
        return FAILED
    if isinstance(error, OSError):
        write(f"{error.filename or 'waypoints'}: {error.strerror or error}", "red", err=True)
        return INVALID
    frames = [
        (frame.f_globals.get("__name__", ""), frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    for module, file, line in reversed(frames):
        if module.startswith(PLUGIN_MODULES):
            write(
                f"{file}:{line}:1: This plug-in failed with {type(error).__name__}: {error}", "red", err=True
            )
            return INVALID
    write(f"This is a bug in waypoints, not in your game: {type(error).__name__}: {error}", "red", err=True)
    write("Please report it, with what is printed when WAYPOINTS_DEBUG=1 is set.", err=True)
    return _BUG
