"""Lets the game save when its process is asked to end."""

import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from typing import NoReturn

_REQUESTS_TO_END = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


def end_politely() -> None:
    """The first request to end unwinds the stack, as Ctrl-C does. Later ones must not cut saving short."""
    numbers = [getattr(signal, name) for name in _REQUESTS_TO_END if hasattr(signal, name)]
    heard = [number for number in numbers if signal.getsignal(number) is not signal.SIG_IGN]

    def leave(number: int, _: object) -> NoReturn:
        for other in heard:
            signal.signal(other, signal.SIG_IGN)
        raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(128 + number)

    for number in heard:
        signal.signal(number, leave)


def hand_over(command: Sequence[str], environment: Mapping[str, str]) -> NoReturn:
    """Runs another program in this one's place, so that it is the one to hear a request to end."""
    if os.name == "posix":
        os.execve(command[0], list(command), environment)
    # Windows cannot replace a process. It sends Ctrl-C to both, and this one must outlast the other's saving.
    with subprocess.Popen(command, env=environment) as child:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        sys.exit(child.wait())
