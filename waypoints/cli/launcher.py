"""What a packed game's executable runs. Its arguments are options of `waypoints play`."""

import os
import subprocess
import sys
from pathlib import Path

if __name__ == "__main__":
    if sys.getfilesystemencoding() != "utf-8" and os.environ.get("LC_ALL") != "C.UTF-8":
        # A game's file names are UTF-8, and the executable takes their encoding from the locale alone.
        sys.exit(subprocess.call([sys.executable, *sys.argv[1:]], env={**os.environ, "LC_ALL": "C.UTF-8"}))
    home = Path(sys.executable).resolve().parent
    if sys.platform == "darwin":
        home = home.parent / "Resources"
    sys.path.append(str(home / "lib"))
    # Whoever runs an author's program has trusted its plug-ins already.
    sys.argv[1:1] = ["play", str(home / "game"), "--trust"]

    from waypoints.cli import main

    main()
