"""The prefabs that give the kinds of puzzle a look. Each hangs on a wall by the middle of its back."""

import math
from collections.abc import Iterable
from itertools import product
from typing import Any, ClassVar

from waypoints.features.prefabs.prefab import BRASS, PieceKeys, Prefab, piece

_DEPTH = 0.04
_KEY: PieceKeys = {"color": "#d9d4c7"}


class _Lock(Prefab):
    plate: ClassVar[tuple[float, float]]
    """The plate's width and height."""
    display: ClassVar[tuple[float, float, float]]
    """The display's width and height, and how far it is above the middle of the plate."""

    def pieces(self) -> Iterable[PieceKeys]:
        width, height = self.plate
        yield piece((0, -_DEPTH / 4, 0), (width + 0.02, _DEPTH / 2, height + 0.02), **BRASS)
        yield piece((0, -_DEPTH / 2, 0), (width, _DEPTH, height))

    def other_keys(self) -> dict[str, Any]:
        return {"kind": self.name(), "color": "#3a3d42", "parts": self.parts()}

    def parts(self) -> dict[str, Any]:
        width, height, rise = self.display
        screen = piece((0, -_DEPTH, rise), (width, 0.006, height), color="#0c1512")
        return {"display": screen | {"text": {"text": " ", "color": "#a8f0c8"}}}

    def _keys(self, columns: int, rows: int, pitch: float, top: float) -> Iterable[PieceKeys]:
        for column, row in product(range(columns), range(rows)):
            at = (column - (columns - 1) / 2) * pitch, -_DEPTH, top - row * pitch
            yield piece(at, (pitch * 0.76, 0.016, pitch * 0.76), **_KEY)


class KeypadPrefab(_Lock):
    """An object with `kind: keypad`, 20 cm wide."""

    plate, display = (0.2, 0.3), (0.16, 0.055, 0.105)

    def pieces(self) -> Iterable[PieceKeys]:
        yield from super().pieces()
        yield from self._keys(3, 4, 0.05, 0.04)


class PasswordPrefab(_Lock):
    """An object with `kind: password`, 44 cm wide."""

    plate, display = (0.44, 0.28), (0.39, 0.09, 0.075)

    def pieces(self) -> Iterable[PieceKeys]:
        yield from super().pieces()
        yield from self._keys(10, 3, 0.04, -0.015)


class CombinationPrefab(_Lock):
    """An object with `kind: combination`, 30 cm wide."""

    plate, display = (0.3, 0.2), (0.25, 0.08, 0.035)

    def pieces(self) -> Iterable[PieceKeys]:
        yield from super().pieces()
        for step in range(-6, 7):
            yield piece(
                (step * 0.018, -_DEPTH + 0.008, -0.052),
                (0.055, 0.055, 0.013),
                "cylinder",
                rotate=(0, 0, 90),
                **BRASS,
            )


class DialPrefab(_Lock):
    """An object with `kind: dial`, 22 cm wide."""

    plate, display = (0.22, 0.28), (0.16, 0.045, 0.105)

    def pieces(self) -> Iterable[PieceKeys]:
        yield from super().pieces()
        yield piece((0, -_DEPTH, -0.035), (0.18, 0.18, 0.006), "cylinder", rotate=(0, 90, 0), **_KEY)

    def parts(self) -> dict[str, Any]:
        grips = (math.tau * step / 8 for step in range(8))
        knob = [
            piece((0, -0.015, 0), (0.11, 0.11, 0.03), "cylinder", rotate=(0, 90, 0), **BRASS),
            *(
                piece((0.055 * math.sin(it), -0.015, 0.055 * math.cos(it)), 0.02, "sphere", **BRASS)
                for it in grips
            ),
            piece((0, -0.02, 0.045), (0.012, 0.03, 0.075), color="#8c1d18"),
        ]
        return super().parts() | {"knob": {"at": (0, -_DEPTH, -0.035), "pieces": knob}}


PREFABS = KeypadPrefab, CombinationPrefab, PasswordPrefab, DialPrefab
