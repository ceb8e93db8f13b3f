"""Runs a game's Python plug-ins. They are the only way that a game can run code, and they need trust."""

import hashlib
import importlib.util
import sys
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path

from fsm import Invalid, Problems, SourceLocation, Text
from waypoints.core.assets import AssetFolder
from waypoints.core.extensions import Extensions
from waypoints.core.precomputed import PLUGIN_MODULES

Trust = bool | Callable[[Path], bool]


def load_plugins(
    assets: AssetFolder, files: Sequence[Text], trust: Trust, extensions: Extensions, problems: Problems
) -> None:
    """Runs the plug-ins.

    If one fails, this raises LoadError at once. Otherwise everything that the plug-in registers would be
    reported as missing too.
    """
    failures = Problems()
    for file in files:
        with failures.at(file.place):
            path = assets.find(file, (".py",)).path
            if not (trust := trust(assets.folder) if callable(trust) else trust):
                raise Invalid(
                    "This plug-in is Python, which can do anything to your computer, and this folder is not"
                    " trusted. If you trust its author, add --trust."
                )
            _run(path, extensions)
    if failures:
        problems.include(failures)
        problems.raise_errors()


def _rule_tables(extensions: Extensions) -> list[object]:
    """A copy of each table whose entries can change what happens in a game."""
    names = ("actions", "functions", "inputs", "kinds", "components", "systems", "services", "loaders")
    return [getattr(extensions, name).copy() for name in names]


def _run(path: Path, extensions: Extensions) -> None:
    name = PLUGIN_MODULES + hashlib.sha256(bytes(path)).hexdigest()[:12]
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec is not None
    assert spec.loader is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
        if not hasattr(module, "register"):
            raise Invalid("A plug-in needs a function 'register(extensions)'.", SourceLocation(str(path)))
        before = _rule_tables(extensions)
        module.register(extensions)
        if _rule_tables(extensions) != before:
            extensions.logic_from[path] = getattr(module, "USES_ONLY_THE_STORE", False) is True
        if len({slot.folder for slot in extensions.slots}) < len(extensions.slots):
            raise ValueError("one of its slots has the name of another")
        for system, (every, needs, _) in extensions.systems.items():
            if every <= 0 or not set(needs) <= extensions.components.keys():
                raise ValueError(
                    f"the system {system!r} must have an 'every' above 0, and need registered components"
                )
    except Invalid:
        raise
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        line = lines[-1] if lines else getattr(error, "lineno", 1)
        message = f"This plug-in failed with {type(error).__name__}: {error}"
        raise Invalid(message, SourceLocation(str(path), line or 1)) from None
