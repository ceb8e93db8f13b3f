"""Run this checkout with nothing but Python: sets up `.venv` when needed, then hands over.

python run.py play      any `waypoints` command
python run.py pytest    the project's own tests

An older Python must be able to run this file, so that it can find a newer one or say what to install.
"""

from __future__ import annotations

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts" if os.name == "nt" else "bin") / "python")
VERSIONS = [(3, 14), (3, 13), (3, 12), (3, 11)]
NEEDS = "It needs Python 3.11 to 3.14, with venv and pip."


def suitable_python() -> str:
    """This one, or else a newer one that is installed beside it."""
    if sys.version_info[:2] >= min(VERSIONS):
        return sys.executable
    for found in filter(None, (shutil.which(f"python{major}.{minor}") for major, minor in VERSIONS)):
        # A version manager may list a Python that it will not run.
        if subprocess.run([found, "-c", ""], capture_output=True, check=False).returncode == 0:
            return found
    version = ".".join(map(str, sys.version_info[:2]))
    sys.exit(f"This is Python {version}. {NEEDS} Install one from python.org, and run this again.")


def set_up() -> None:
    """Install the project, unless this very pyproject.toml is already installed from here."""
    wanted = bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    stamp = VENV / "installed"
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    python = suitable_python()
    print("Setting up .venv (only the first time)...", file=sys.stderr)
    subprocess.run([python, "-m", "venv", VENV], check=True)
    subprocess.run(
        [PYTHON, "-m", "pip", "install", "--quiet", "--editable", ".[test,vr,pack]"], cwd=ROOT, check=True
    )
    stamp.write_bytes(wanted)


def hand_over(command: list[str]) -> int:
    """The game must be the one to hear Ctrl-C, and have as long as it needs to save."""
    if os.name == "posix":
        os.execv(command[0], command)
    with subprocess.Popen(command) as child:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        return child.wait()


def main(arguments: list[str]) -> int:
    try:
        set_up()
    except subprocess.CalledProcessError:
        sys.exit(f"The set-up failed, for the reason above. {NEEDS}")
    if arguments[:1] == ["pytest"]:
        os.chdir(ROOT)
        return hand_over([PYTHON, "-m", *arguments])
    return hand_over([PYTHON, "-P", "-m", "waypoints", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
