"""The entry point of the `waypoints` command. It prepares the process before importing the commands."""

import gc
import os
import sys

from waypoints.core.import_shadowing import require_our_own


def main() -> None:
    if sys.getfilesystemencoding() != "utf-8":
        from waypoints.cli.process import replace_process

        # A game's file names are UTF-8 wherever it is played, and Python fixes their encoding at start-up.
        command = [sys.executable, "-P", "-X", "utf8", "-m", "waypoints", *sys.argv[1:]]
        replace_process(command, {**os.environ, "PYTHONIOENCODING": sys.stdout.encoding})
    try:
        require_our_own()
    except ImportError as error:
        print(error, file=sys.stderr)
        sys.exit(2)

    # What is imported lasts as long as the process, so the garbage collector can skip it.
    gc.disable()
    from waypoints.cli.main import main as run_the_command

    gc.freeze()
    gc.enable()
    run_the_command()


if __name__ == "__main__":
    main()
