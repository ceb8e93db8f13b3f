"""Prints to the terminal. An author's text never gets there as escape codes or markup."""

from collections.abc import Iterable

import typer

from fsm import Problem
from waypoints.core.printable_text import printable


def write(text: object = "", color: str | None = None, *, bold: bool = False, err: bool = False) -> None:
    typer.secho(printable(str(text)), fg=color, bold=bold or None, err=err)


def write_problems(problems: Iterable[Problem], *, err: bool = True) -> None:
    for problem in problems:
        write(problem, "yellow" if problem.is_warning else "red", err=err)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
