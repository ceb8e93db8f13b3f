"""Run this checkout with nothing but Python: sets up `.venv` when needed, then hands over.

python run.py play      any `waypoints` command
python run.py pytest    the project's own tests
"""

import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = Path(sysconfig.get_path("scripts", "venv", {"base": str(VENV), "platbase": str(VENV)}))
PYTHON = str(SCRIPTS / "python")


def set_up() -> None:
    """Install the project, unless this very pyproject.toml is already installed from here."""
    wanted = bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    stamp = VENV / "installed"
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Setting up .venv (only the first time)...", file=sys.stderr)
    subprocess.run([sys.executable, "-m", "venv", VENV], check=True)
    subprocess.run(
        [PYTHON, "-m", "pip", "install", "--quiet", "--editable", ".[test,vr,pack]"], cwd=ROOT, check=True
    )
    stamp.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    try:
        set_up()
    except subprocess.CalledProcessError:
        sys.exit("The set-up failed, for the reason above. It needs Python 3.11 to 3.14, with venv and pip.")
    if arguments[:1] == ["pytest"]:
        return subprocess.call([PYTHON, "-m", *arguments], cwd=ROOT)
    return subprocess.call([PYTHON, "-P", "-m", "waypoints", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
