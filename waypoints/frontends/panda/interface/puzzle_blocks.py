"""Draws a puzzle's panel: a display with its keys, a row of wheels, or a dial."""

import math
from functools import partial

from panda3d import core as p3d

from waypoints.frontends.panda import meshes
from waypoints.frontends.panda.interface.blocks import GAP, Block, card, column, fitted, layered, row, shape
from waypoints.frontends.panda.interface.canvas import Canvas, Drag
from waypoints.frontends.panda.interface.styles import CLEAR, Style
from waypoints.presenter.messages import PuzzlePanel, Target

_KEY_HEIGHT = 0.135
_MARK_HEIGHT = 0.13
_MOST_NAMED_MARKS = 12
_SMALLEST_NAME = 0.65


def puzzle_block(canvas: Canvas, puzzle: PuzzlePanel, width: float, height: float) -> Block:
    if puzzle["kind"] == "dial":
        return _dial(canvas, puzzle, width, height)
    block = (
        _wheels(canvas, puzzle, width) if puzzle["kind"] == "combination" else _keys(canvas, puzzle, width)
    )
    return fitted(block, width, height)


def _display(canvas: Canvas, text: str, width: float, size: float = 0.1) -> Block:
    shown = canvas.text(text, Style(size, canvas.styles.accent), width * 2)
    return layered(card(width, 0.17, canvas.styles.well), fitted(shown, width - 0.06, 0.16))


def _keys(canvas: Canvas, puzzle: PuzzlePanel, width: float) -> Block:
    """Every row of a keypad is stretched to the full width. On a keyboard, only the last row is."""
    is_keypad, longest = puzzle["kind"] == "keypad", max(map(len, puzzle["keys"]))
    gap = min(GAP, width / longest / 14)
    key_width = min((width + gap) / longest - gap, 0.28 if is_keypad else 0.155)
    whole = longest * (key_width + gap) - gap
    rows = []
    for keys in puzzle["keys"]:
        each = (whole + gap) / len(keys) - gap if is_keypad or keys is puzzle["keys"][-1] else key_width
        style = canvas.styles.button._replace(size=0.07)
        rows.append(
            row(
                [
                    canvas.key(
                        label, Target("button", name), each, _KEY_HEIGHT, style if len(label) == 1 else None
                    )
                    for name, label in keys
                ],
                gap,
            )
        )
    return column([_display(canvas, puzzle["entry"] or "_", whole), *rows], gap)


def _wheels(canvas: Canvas, puzzle: PuzzlePanel, width: float) -> Block:
    marks, styles = puzzle["marks"], canvas.styles
    large, faint = Style(0.1, styles.accent), styles.on_a_panel["faint"]
    wanted = max(0.22, *(canvas.text(mark, large).width + 0.06 for mark in marks))
    each = min(wanted, (width + GAP) / len(puzzle["wheels"]) - GAP)

    def grab(wheel: int, mark: int, start: p3d.Point2) -> Drag:
        return lambda now: ["turn", wheel, mark + round((start.y - now.y) / _MARK_HEIGHT)]

    def face(mark: int, style: Style) -> Block:
        text = fitted(canvas.text(marks[mark % len(marks)], style), each - 0.03, _MARK_HEIGHT)
        return layered(Block(each, _MARK_HEIGHT), text)

    wheels = []
    for wheel, mark in enumerate(puzzle["wheels"]):
        drum = layered(
            card(each, 3 * _MARK_HEIGHT, styles.well),
            card(each, _MARK_HEIGHT, styles.button.paper, 0.004),
            column([face(mark + 1, faint), face(mark, large), face(mark - 1, faint)], 0),
        )
        up, down = (
            canvas.key(arrow, Target("button", f"{way} {wheel}"), each, 0.11)
            for arrow, way in (("\u25b2", "up"), ("\u25bc", "down"))
        )
        wheels.append(column([up, canvas.handle(drum, partial(grab, wheel, mark)), down]))
    return row(wheels)


def _dial(canvas: Canvas, puzzle: PuzzlePanel, width: float, height: float) -> Block:
    marks, styles, (now,) = puzzle["marks"], canvas.styles, puzzle["wheels"]
    radius, step = max(min(width, height - 0.19, 1) / 2, 0.2), math.tau / len(marks)
    every = next(count for count in (1, 2, 5, 10) if len(marks) <= count * _MOST_NAMED_MARKS)
    named_width = radius * 0.62 * min(step * every, 1)
    # All the names have one size. If that is too small to read, only the display names the marks.
    shrink = min(1, *(0.9 * named_width / canvas.text(mark, styles.button).width for mark in marks[::every]))
    named = styles.button._replace(paper=CLEAR, size=styles.button.size * max(shrink, _SMALLEST_NAME))

    def draw(parent: p3d.NodePath) -> None:
        for size, color in (
            (radius, styles.edge),
            (radius - 0.006, styles.well),
            (radius * 0.26, styles.button.paper),
        ):
            shape(meshes.disc(0, size), color).draw(parent)
        ticks = (
            _pointing(mark * step, radius * (0.94 if mark % every else 0.9), radius * 0.98, 0.004, 0.004)
            for mark in range(len(marks))
        )
        shape(meshes.polygons(*ticks), styles.on_a_panel["faint"].ink).draw(parent)
        shape(meshes.polygons(_pointing(now * step, 0, radius * 0.54, 0.03, 0.004)), styles.accent).draw(
            parent
        )
        shape(meshes.disc(0, 0.04), styles.accent).draw(parent)
        for mark in range(0, len(marks), every):
            style = named._replace(ink=styles.accent if mark == now else styles.button.ink)
            text, target = (
                marks[mark] if shrink >= _SMALLEST_NAME else "\u2022",
                Target("button", f"mark {mark}"),
            )
            key_width = min(canvas.text(text, style).width / 0.9 + 0.05, named_width)
            away = radius * 0.88 - max(key_width / 2 * abs(math.sin(mark * step)), 0.055)
            key = canvas.key(text, target, key_width, min(0.1, radius * 0.22), style)
            key.draw_at(parent, away * math.sin(mark * step), away * math.cos(mark * step))

    def grab(_: p3d.Point2) -> Drag:
        return lambda at: ["turn", 0, round(math.atan2(at.x, at.y) / step)] if at.length() > 0.04 else None

    down, up = (
        canvas.key(sign, Target("button", f"{way} 0"), 0.17, 0.17)
        for sign, way in (("\u2212", "down"), ("+", "up"))
    )
    steps = row([down, _display(canvas, puzzle["entry"], max(2 * radius - 0.37, 0.3), 0.085), up])
    return fitted(column([canvas.handle(Block(2 * radius, 2 * radius, draw), grab), steps]), width, height)


def _pointing(angle: float, start: float, end: float, base: float, tip: float) -> list[tuple[float, float]]:
    """A tapering bar, at an angle clockwise from the top. `base` and `tip` are half its widths."""
    sine, cosine = math.sin(angle), math.cos(angle)
    corners = (-base, start), (base, start), (tip, end), (-tip, end)
    return [(x * cosine + z * sine, z * cosine - x * sine) for x, z in corners]
