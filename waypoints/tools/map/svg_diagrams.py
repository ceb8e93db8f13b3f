"""Draws a scene's floor plan, and a machine's state diagram, as SVG."""

import cmath
import math
from collections.abc import Iterable, Sequence
from itertools import count, groupby
from xml.etree.ElementTree import Element

from fsm.chart import Chart
from fsm.names import bare_name
from waypoints.features.game import Game
from waypoints.tools.map.graphs import Arrow, Link
from waypoints.tools.map.markup import add

_PLAN_PIXELS, _MARGIN, _EXIT_LENGTH, _LINE = 460, 90, 50, 13
_ROW, _LANE, _LETTER, _INSET = 64, 20, 8.5, 6
_ARROWHEAD = "url(#arrowhead)"


def draw_floor_plan(
    parent: Element, game: Game, scene: str, names: Sequence[str], links: Sequence[Link]
) -> None:
    """Seen from above, with +Y up the page."""
    spots = {name: game.waypoints[name].at[:2] for name in names}
    if len(set(spots.values())) < len(spots):  # Panoramas or storeys share a position: use a circle.
        turn = math.tau / len(spots)
        spots, boxes = {name: (math.sin(n * turn), math.cos(n * turn)) for n, name in enumerate(names)}, {}
    else:
        things = (game.objects[name] for name in game.scenes[scene].objects)
        boxes = {it.name: it.body.box.corners() for it in things if it.body.is_drawn and not it.spawned}
    xs, ys = ([spot[axis] for spot in spots.values()] for axis in (0, 1))
    reach = max(max(xs) - min(xs), max(ys) - min(ys), 4)
    widths = {name: max(box[3] - box[0], box[4] - box[1]) for name, box in boxes.items()}
    # Leave out anything as large as the ground, and draw small boxes last so that they can be pointed at.
    drawn = sorted((name for name in boxes if widths[name] < 4 * reach), key=lambda name: -widths[name])
    xs += [boxes[name][index] for name in drawn for index in (0, 3)]
    ys += [boxes[name][index] for name in drawn for index in (1, 4)]
    left, top = min(xs), max(ys)
    scale = _PLAN_PIXELS / max(max(xs) - left, top - min(ys), 7)

    def pixel(x: float, y: float) -> tuple[float, float]:
        return _MARGIN + (x - left) * scale, _MARGIN + (top - y) * scale

    width, height = pixel(max(xs), min(ys))
    svg = add(parent, "svg", width=width + _MARGIN, height=height + _MARGIN)
    for name in drawn:
        x0, y0, _, x1, y1, _ = boxes[name]
        x, y = pixel(x0, y1)
        box = add(svg, "rect", class_="thing", x=x, y=y, width=(x1 - x0) * scale, height=(y1 - y0) * scale)
        add(box, "title", bare_name(name))
    points = {name: complex(*pixel(*spot)) for name, spot in spots.items()}
    for link in links:
        if link.destination in spots:
            _draw_link(svg, link, points[link.source], points[link.destination])
    exits = (link for link in links if link.destination not in spots)
    for name, leaving in groupby(exits, lambda link: link.source):
        _draw_exits(svg, game, leaving, points[name])
    for name, spot in spots.items():
        (x, y), anchor = pixel(*spot), add(svg, "a", href=f"#waypoint/{name}")
        add(anchor, "circle", class_="start" if name == game.start else "spot", cx=x, cy=y, r=7)
        add(anchor, "text", bare_name(name), x=x, y=y - 16)


def _draw_exits(svg: Element, game: Game, links: Iterable[Link], start: complex) -> None:
    """Draws a short, labelled arrow for each link from one waypoint to another scene."""
    lines_taken = set[int]()
    for link in links:
        there, here = (complex(*game.waypoints[name].at[:2]) for name in (link.destination, link.source))
        end = start + cmath.rect(_EXIT_LENGTH, -cmath.phase(there - here or -1j))
        _draw_link(svg, link, start, end)
        step = -1 if end.imag < start.imag - _EXIT_LENGTH / 2 else 1
        line = next(line for line in count(round(end.imag / _LINE) + step, step) if line not in lines_taken)
        lines_taken.add(line)
        anchor = add(svg, "a", href=f"#waypoint/{link.destination}")
        add(anchor, "text", link.destination, class_="beyond", x=end.real, y=line * _LINE)


def _draw_link(svg: Element, link: Link, start: complex, end: complex) -> None:
    """Each direction keeps to its own side. Its arrowhead is partway along, clear of the names."""
    aside = cmath.rect(3.5, cmath.phase(end - start)) * 1j
    points = (start + (end - start) * share + aside for share in (0, 0.62, 1))
    line = "M" + "L".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)
    add(svg, "path", class_="line later" if link.is_made_in_play else "line", d=line, marker_mid=_ARROWHEAD)


def draw_machine(parent: Element, chart: Chart, arrows: Sequence[Arrow]) -> None:
    """States in a column, each framed with those inside it. The frame round regions is dashed.

    Arrows run down the column's right and up its left, numbered as in the table beside it.
    """
    states = [*({""} & {arrow.source for arrow in arrows if arrow.target}), *chart.states]
    rows = {state: row for row, state in enumerate(states)}
    labels = {
        name: f"{name} (final)" if chart.state(name).is_final else name or "any state" for name in states
    }
    depth = max(len(chart.lineage(state)) for state in states)
    half = max(map(len, labels.values())) * _LETTER / 2 + 14 + _INSET * (depth - 1)
    numbers: dict[tuple[int, int], list[str]] = {}
    for number, arrow in enumerate(arrows, 1):
        if arrow.target:
            numbers.setdefault((rows[arrow.source], rows[arrow.target]), []).append(str(number))
    reach = 34 + _LANE * min(max((abs(a - b) for a, b in numbers), default=0), 8)
    middle = half + reach + 10
    svg = add(parent, "svg", width=2 * middle, height=_ROW * len(states) + _INSET * (depth - 1))
    for (source, target), numbered in numbers.items():
        side, (y0, y1) = 1 if target >= source else -1, (_ROW * (row + 0.5) for row in (source, target))
        x, bulge = middle + side * half, side * (34 + _LANE * min(abs(target - source), 8))
        y0, y1 = (y0 - 8, y1 + 8) if source == target else (y0 + side * 7, y1 - side * 7)
        curve = f"M{x:.1f},{y0}C{x + bulge:.1f},{y0} {x + bulge:.1f},{y1} {x + side * 2:.1f},{y1}"
        add(svg, "path", class_="line", d=curve, marker_end=_ARROWHEAD)
        label = ",".join(numbered) if len(numbered) < 4 else f"{numbered[0]},…"
        add(svg, "text", label, class_="number", x=x + bulge * 0.75, y=(y0 + y1) / 2)
    starts = {state.start for state in (chart.root, *chart.states.values())}
    for state, row in rows.items():
        style, y = "start" if state in starts - {""} else "spot", _ROW * (row + 0.5)
        width = 2 * (half - _INSET * max(len(chart.lineage(state)) - 1, 0))
        if state and chart.states[state].children:
            last = state
            while children := chart.states[last].children:
                last = children[-1]
            height = _ROW * (rows[last] - row) + 32 + _INSET * (depth - len(chart.lineage(state)))
            frame = "line later" if chart.states[state].has_regions else "line"
            add(svg, "rect", class_=frame, x=middle - width / 2, y=y - 16, width=width, height=height, rx=9)
        add(svg, "rect", class_=style, x=middle - width / 2, y=y - 16, width=width, height=32, rx=9)
        add(svg, "text", labels[state], class_="inside", x=middle, y=y)
