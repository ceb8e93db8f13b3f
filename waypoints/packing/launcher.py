"""What a packed game's executable runs. Its arguments are options of `waypoints play`."""

import sys
from pathlib import Path

if __name__ == "__main__":
    home = Path(sys.executable).resolve().parent
    if sys.platform == "darwin":
        home = home.parent / "Resources"
    sys.path.append(str(home / "lib"))
    # Whoever runs an author's program has trusted its plug-ins already.
    sys.argv[1:1] = ["play", str(home / "game"), "--trust"]

    from waypoints.cli import main

    main()
