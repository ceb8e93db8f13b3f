"""Plans a generated game on a grid: which cells are linked, which doors are locked, and where keys lie."""

import math
import random
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

Cell = tuple[int, int]

CURRENCIES = ("coins", "tokens")
_CELLS_PER_DOOR = 4
_CELLS_PER_GEM = 5
_MACHINES_PER_CELL = 5 / 3


class Shape(StrEnum):
    LINEAR = "linear"
    """One long way, with a locked door every few steps."""
    OPEN = "open"
    """Branches in any order, behind keys and behind tolls that are paid in two currencies."""
    LOOPS = "loops"
    """No doors, but many loops and one-way links."""


class Pickup(NamedTuple):
    at: Cell
    gives: str
    """The name of an item, or of a currency of which it gives one unit."""


class Lock(NamedTuple):
    at: Cell
    to: Cell
    takes: str


class Well(NamedTuple):
    """The planted soft-lock: a well into which the player can drop a gem that is needed to win."""

    at: Cell
    takes: str


@dataclass
class Plan:
    """To win, reach the `exit` with every gem, and with every lever up."""

    cells: list[Cell]
    links: dict[Cell, list[Cell]]
    """The cells that each cell leads to. A two-way link is listed at both ends."""
    exit: Cell = (0, 0)
    doors: list[Lock] = field(default_factory=list)
    pickups: list[Pickup] = field(default_factory=list)
    gems: list[str] = field(default_factory=list)
    levers: list[Cell] = field(default_factory=list)
    well: Well | None = None

    def join(self, one: Cell, other: Cell) -> None:
        self.links[one].append(other)
        self.links[other].append(one)


def plan_game(shape: Shape, waypoints: int, seed: int, *, soft_lock: bool = False) -> Plan:
    """Play starts in the first cell."""
    rng, width = random.Random(seed), math.ceil(math.sqrt(waypoints))
    rows = (divmod(number, width) for number in range(waypoints))
    cells = [(width - 1 - x if y % 2 else x, y) for y, x in rows]
    plan = Plan(cells, {cell: [] for cell in cells}, cells[-1])
    {Shape.LINEAR: _plan_linear, Shape.OPEN: _plan_open, Shape.LOOPS: _plan_loops}[shape](plan, rng)
    spare = round(waypoints * _MACHINES_PER_CELL) - len(plan.doors) - len(plan.pickups) - 1 - soft_lock
    for number in range(max(1, waypoints // _CELLS_PER_GEM if shape is Shape.LOOPS else spare)):
        if number % 2 and shape is not Shape.LOOPS:
            plan.levers.append(rng.choice(cells))
        else:
            plan.gems.append(f"gem_{len(plan.gems) + 1}")
            plan.pickups.append(Pickup(rng.choice(cells), plan.gems[-1]))
    if soft_lock:
        plan.well = Well(rng.choice(cells), rng.choice(plan.gems))
    return plan


def _plan_linear(plan: Plan, rng: random.Random) -> None:
    cells = plan.cells
    for number in range(1, len(cells)):
        if number % _CELLS_PER_DOOR:
            plan.join(cells[number - 1], cells[number])
        else:
            _lock(plan, cells[number - 1], cells[number], rng.choice(cells[:number][-2 * _CELLS_PER_DOOR :]))


def _plan_open(plan: Plan, rng: random.Random) -> None:
    """Every key and coin lies where the player can get without paying a toll, so no order gets stuck."""
    start = plan.cells[0]
    is_paid_for, free, edges = {start: False}, [start], [(start, cell) for cell in _neighbours(plan, start)]
    while edges:
        at, to = edges.pop(rng.randrange(len(edges)))
        if to in is_paid_for:
            continue
        has_door = len(is_paid_for) % _CELLS_PER_DOOR == 0
        has_toll = has_door and len(plan.doors) % 2 == 1
        if has_door:
            _lock(plan, at, to, rng.choice(free), rng.choice(CURRENCIES) if has_toll else "")
        else:
            plan.join(at, to)
        is_paid_for[to] = is_paid_for[at] or has_toll
        free += [] if is_paid_for[to] else [to]
        edges += [(to, cell) for cell in _neighbours(plan, to)]


def _plan_loops(plan: Plan, rng: random.Random) -> None:
    """Starts with every link, and cuts directions at random while there is still a way round."""
    plan.links = {cell: _neighbours(plan, cell) for cell in plan.cells}
    directions = [(cell, other) for cell in plan.cells for other in plan.links[cell]]
    for source, destination in rng.sample(directions, len(directions) * 2 // 5):
        plan.links[source].remove(destination)
        if not _leads_to(plan, source, destination):
            plan.links[source].append(destination)


def _lock(plan: Plan, at: Cell, to: Cell, hiding_place: Cell, currency: str = "") -> None:
    plan.doors.append(Lock(at, to, currency or f"key_{len(plan.doors) + 1}"))
    plan.pickups.append(Pickup(hiding_place, plan.doors[-1].takes))


def _neighbours(plan: Plan, cell: Cell) -> list[Cell]:
    x, y = cell
    return [other for other in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)) if other in plan.links]


def _leads_to(plan: Plan, source: Cell, destination: Cell) -> bool:
    seen, todo = {source}, [source]
    for cell in todo:
        if cell == destination:
            return True
        todo += (new := [other for other in plan.links[cell] if other not in seen])
        seen.update(new)
    return False
