"""These install the project as a user would, so they need PyPI. Run them by their folder's name."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.games import ROOT, run_program


def run(*command, **options):
    """It must succeed, and must not find the checkout."""
    result = run_program(*command, timeout=380, **{"PYTHONPATH": None, **options})
    assert result.returncode == 0, result.stdout
    return result.stdout


def systems_python():
    """A distribution patches its standard library, which a packed game inherits."""
    python = shutil.which("python3", path=os.defpath)
    is_fit = "import ensurepip, sys; assert sys.version_info >= (3, 11)"
    if python and subprocess.run([python, "-c", is_fit], capture_output=True, check=False).returncode == 0:
        return python
    return sys.executable


def install(folder, requirement, python=sys.executable):
    """Returns the new environment's folder of commands."""
    run(python, "-m", "venv", folder)
    commands = folder / ("Scripts" if sys.platform == "win32" else "bin")
    run(commands / "python", "-m", "pip", "install", "--quiet", requirement, cwd=folder)
    return commands


@pytest.fixture(scope="session")
def from_a_wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", ROOT, cwd=folder)
    [wheel] = folder.glob("*.whl")
    return install(folder / "venv", f"{wheel}[pack]", systems_python())


@pytest.fixture(scope="session")
def from_git(tmp_path_factory):
    return install(tmp_path_factory.mktemp("git"), f"git+{ROOT.as_uri()}")
