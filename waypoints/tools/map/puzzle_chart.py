"""Draws the puzzle dependency chart, which shows what must be done before what, as SVG."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from statistics import fmean
from xml.etree.ElementTree import Element

from waypoints.features.game import Game
from waypoints.prover.solving.puzzle_order import Milestone, Puzzle
from waypoints.tools.map.markup import add

_LETTER, _LINE, _PADDING, _GAP, _DROP = 7.6, 18, 14, 22, 34
_MOST_LINES = 3


def draw_puzzles(parent: Element, game: Game, puzzles: Sequence[Puzzle]) -> None:
    """Lays the chart out from the top down. Each box sits as low as it can, so that arrows are short."""
    lines = [[_words(game, found) for found in puzzle.milestones[:_MOST_LINES]] for puzzle in puzzles]
    widths = [max(map(len, text)) * _LETTER + 2 * _PADDING for text in lines]
    heights = [len(text) * _LINE + _PADDING for text in lines]
    depths = _depths(puzzles)
    # An arrow that skips rows gets an empty box in each, so that it passes between the real ones.
    above: list[list[int]] = [[] for _ in puzzles]
    for number, puzzle in enumerate(puzzles):
        for need in puzzle.needs:
            last = need
            for depth in range(depths[need] + 1, depths[number]):
                above.append([last])
                depths.append(depth)
                widths.append(0)
                last = len(above) - 1
            above[number].append(last)
    rows = [[box for box, found in enumerate(depths) if found == depth] for depth in sorted(set(depths))]
    width = max((sum(widths[box] + _GAP for box in row) for row in rows), default=0)
    spots: dict[int, tuple[float, float]] = {}
    top = 2.0
    heights += [0] * (len(above) - len(puzzles))
    for row in rows:
        row.sort(key=lambda box: fmean([spots[source][0] for source in above[box]] or [width]))
        spans, tallest = [widths[box] + _GAP for box in row], max(heights[box] for box in row)
        for box, left in zip(row, accumulate(spans, initial=(width - sum(spans)) / 2), strict=False):
            spots[box], heights[box] = (left + (widths[box] + _GAP) / 2, top), heights[box] or tallest
        top += tallest + _DROP
    svg = add(parent, "svg", width=width, height=top)
    for box, (x, y) in spots.items():
        for source in above[box]:
            x0, y0 = spots[source][0], spots[source][1] + heights[source]
            x1 = x + max(-widths[box] / 3, min((x0 - x) / 3, widths[box] / 3))
            curve = f"M{x0:.1f},{y0:.1f}C{x0:.1f},{y - 14:.1f} {x1:.1f},{y - 26:.1f} {x1:.1f},{y - 2:.1f}"
            if box < len(puzzles):
                add(svg, "path", class_="line", d=curve, marker_end="url(#arrowhead)")
            else:
                add(svg, "path", class_="line", d=f"{curve}V{y + heights[box]:.1f}")
    for number, (milestones, _) in enumerate(puzzles):
        x, y = spots[number]
        machine = next((found.name for found in milestones if found.kind == "machine"), "")
        link = add(svg, "a", href=f"#machine/{machine}") if machine else add(svg, "g")
        style = "start" if milestones[0].kind == "ending" else "spot"
        left = x - widths[number] / 2
        add(link, "rect", class_=style, x=left, y=y, width=widths[number], height=heights[number], rx=9)
        for line, text in enumerate(lines[number]):
            add(link, "text", text, class_="inside", x=x, y=y + _PADDING / 2 + (line + 0.5) * _LINE)


def _depths(puzzles: Sequence[Puzzle]) -> list[int]:
    depths: list[int] = []
    onward: defaultdict[int, list[int]] = defaultdict(list)
    for number, puzzle in enumerate(puzzles):
        depths.append(1 + max((depths[need] for need in puzzle.needs), default=-1))
        for need in puzzle.needs:
            onward[need].append(number)
    for number in reversed(range(len(puzzles))):
        depths[number] = min((depths[later] - 1 for later in onward[number]), default=depths[number])
    return depths


def _words(game: Game, milestone: Milestone) -> str:
    kind, name, state = milestone
    if kind == "item":
        return f"get {game.items[name].label}"
    return {"scene": f"enter {name}", "machine": f"{name}: {state}"}.get(kind, f"{kind} {name}")
