"""Lets a plug-in that imports Panda3D load in a browser. Its visuals are never built there."""

import sys
from collections.abc import Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

STOOD_IN_FOR = ("panda3d", "direct", "waypoints.frontends.panda")


class _Anything(type):
    """A class that can be subclassed, called or looked into, and does nothing."""

    def __getattr__(cls, name: str) -> "_Anything":
        if name.startswith("__"):
            raise AttributeError(name)
        return cls

    def __call__(cls, *_: object, **__: object) -> "_Anything":
        return cls

    def __getitem__(cls, _: object) -> "_Anything":
        return cls


class _Finder(MetaPathFinder, Loader):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        is_wanted = any(f"{name}.".startswith(f"{package}.") for package in STOOD_IN_FOR)
        return ModuleSpec(name, self, is_package=True) if is_wanted else None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = _Anything("Anything", (), {}).__getattr__


def stand_in_for_panda3d() -> None:
    sys.meta_path.insert(0, _Finder())
