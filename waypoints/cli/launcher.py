"""The script that a packed game's executable runs: `waypoints play`, with only a player's options.

It has no `import` of a library. Panda3D would freeze a part of that into the executable, hiding the whole
one.
"""

import os
import sys
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

if __name__ == "__main__":
    home = Path(sys.executable).resolve().parent
    if sys.platform == "darwin":
        home = home.parent / "Resources"
    sys.path.append(str(home / "lib"))
    if sys.getfilesystemencoding() != "utf-8" and os.environ.get("LC_ALL") != "C.UTF-8":
        replace_process = import_module("waypoints.cli.process").replace_process
        # A game's file names are UTF-8, and the executable takes their encoding from the locale alone.
        replace_process([sys.executable, *sys.argv[1:]], {**os.environ, "LC_ALL": "C.UTF-8"})
    # The program has the author's `sysconfig`, and Debian's reads `build_time_vars` from a module that is
    # not packed. So point it at this module.
    os.environ["_PYTHON_SYSCONFIGDATA_NAME"] = "__main__"
    build_time_vars: dict[str, str] = {}

    import_module("waypoints.core.precomputed").adopt((home / "lib" / "answers.pickle").read_bytes())
    typer, commands = import_module("typer"), import_module("waypoints.cli.main")
    # Whoever runs an author's program has trusted its plug-ins already.
    fixed = {"game": home / "game", "trust": True, "dev": False, "at": "", "web": False}
    play: Any = typer.main.get_command(commands.app).commands["play"]
    play.help, play.callback = "Play the game.", partial(play.callback, **fixed)
    play.params = [param for param in play.params if param.name not in fixed]
    commands.main(play, Path(sys.executable).stem)
