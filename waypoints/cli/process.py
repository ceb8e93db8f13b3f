"""Handles signals and restarts of the process, so that the game can always save before it exits."""

import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from typing import NoReturn

_REQUESTS_TO_END = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


def exit_cleanly_on_signals() -> None:
    """Makes the first signal to end unwind the stack, as Ctrl-C does.

    Later signals are ignored, so that they cannot cut saving short.
    """
    numbers = [getattr(signal, name) for name in _REQUESTS_TO_END if hasattr(signal, name)]
    heard = [number for number in numbers if signal.getsignal(number) is not signal.SIG_IGN]

    def leave(number: int, _: object) -> NoReturn:
        for other in heard:
            signal.signal(other, signal.SIG_IGN)
        raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(128 + number)

    for number in heard:
        signal.signal(number, leave)


def replace_process(command: Sequence[str], environment: Mapping[str, str]) -> NoReturn:
    """Runs another program in this one's place, so that signals reach that program."""
    if os.name == "posix":
        os.execve(command[0], list(command), environment)
    # Windows cannot replace a process. It sends Ctrl-C to both, and this one must outlast the other's saving.
    with subprocess.Popen(command, env=environment) as child:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        sys.exit(child.wait())
