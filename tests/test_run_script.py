"""`run.py` under a Python that is too old for the project."""

import ast
import shutil
import sys

import pytest

from tests.games import ROOT, python

AS_PYTHON_3_9 = """
import runpy, sys, sysconfig
sys.version_info = (3, 9, 6, "final", 0)
del sysconfig._INSTALL_SCHEMES["venv"]
runpy.run_path("run.py", run_name="__main__")
"""


@pytest.fixture
def run_as_3_9(tmp_path):
    for name in ("run.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    return lambda: python("-c", AS_PYTHON_3_9, cwd=tmp_path, PATH=str(tmp_path))


def test_it_says_which_python_it_needs(run_as_3_9):
    assert ast.parse((ROOT / "run.py").read_text(), feature_version=(3, 8))
    result = run_as_3_9()
    assert (result.returncode, "This is Python 3.9. It needs Python 3.11" in result.stdout) == (1, True)


@pytest.mark.skipif(sys.platform == "win32", reason="its stand-in for Python is a shell script")
def test_it_uses_a_newer_one_if_there_is_one(run_as_3_9, tmp_path):
    (tmp_path / "python3.12").write_text('#!/bin/sh\necho "3.12 was asked for $1 $2"\n[ "$1" = -c ]')
    (tmp_path / "python3.12").chmod(0o755)
    assert "3.12 was asked for -m venv" in run_as_3_9().stdout
