"""Writes a plan as the YAML files of a game that can be played, read and edited."""

import colorsys
import math
from collections import Counter
from pathlib import Path
from typing import Any

import yaml

from waypoints.core.atomic_write import write_file
from waypoints.tools.generate.planning import CURRENCIES, Cell, Lock, Pickup, Plan, Well

_SPACING = 6
_GOLDEN_TURN = 0.618


def write_plan(plan: Plan, folder: Path, title: str, id: str) -> None:
    goods = dict.fromkeys(pickup.gives for pickup in plan.pickups)
    purses = {name: {"start": 0, "min": 0} for name in goods if name in CURRENCIES}
    levers = {f"up_{number}": False for number in range(1, len(plan.levers) + 1)}
    game = {
        "format": 1,
        "id": id,
        "title": title,
        "start": f"maze/{_name(plan.cells[0])}",
        "variables": purses | levers,
        "items": {name: {} for name in goods if name not in CURRENCIES},
        "endings": {"escaped": "The portal opens, and you are through."},
    }
    for path, schema, contents in (
        ("game.yaml", ".schemas/game.json", game),
        ("scenes/maze.yaml", "../.schemas/scene.json", _Scene(plan).contents()),
    ):
        text = yaml.safe_dump(
            contents, sort_keys=False, default_flow_style=None, allow_unicode=True, width=110
        )
        write_file(folder / path, f"# yaml-language-server: $schema={schema}\n{text}")


def _name(cell: Cell) -> str:
    return f"x{cell[0]}y{cell[1]}"


def _spot(x: float, y: float, z: float = 0) -> list[float]:
    return [round(x * _SPACING, 2), round(y * _SPACING, 2), z]


def _colour(name: str) -> str:
    """The colour of a key, a gem or a currency. A door has the colour of what opens it."""
    number = name.partition("_")[2]
    hue = int(number) * _GOLDEN_TURN % 1 if number else CURRENCIES.index(name) / 2 + 0.13
    return "#" + "".join(f"{round(part * 255):02x}" for part in colorsys.hsv_to_rgb(hue, 0.65, 0.95))


def _holding(goods: str) -> str:
    return f"{goods} > 0" if goods in CURRENCIES else f"has('{goods}')"


class _Scene:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._objects_in_cell = Counter[Cell]()
        self._objects: dict[str, dict[str, Any]] = {}
        self._waypoints: dict[Cell, dict[str, Any]] = {}
        for cell in plan.cells:
            links = [self._link(cell, to) for to in plan.links[cell]]
            self._waypoints[cell] = {"at": _spot(*cell), "links": links, "machines": {}}

    def contents(self) -> dict[str, Any]:
        plan = self._plan
        for number, pickup in enumerate(plan.pickups, 1):
            self._pickup(f"{pickup.gives}_{number}" if pickup.gives in CURRENCIES else pickup.gives, pickup)
        for number, door in enumerate(plan.doors, 1):
            self._door(f"door_{number}", door)
        for number, cell in enumerate(plan.levers, 1):
            self._lever(number, cell)
        if plan.well:
            self._well(plan.well)
        self._portal()
        width, depth = (max(cell[axis] for cell in plan.cells) for axis in (0, 1))
        self._objects["ground"] = {"shape": "box", "material": "tiles", "color": "#b9b09c"}
        self._objects["ground"] |= {
            "at": _spot(width / 2, depth / 2, -0.1),
            "size": _spot(width + 2, depth + 2, 0.2),
        }
        self._waypoints[plan.cells[0]]["facing"] = -45
        waypoints = {
            _name(cell): {key: it for key, it in found.items() if it}
            for cell, found in self._waypoints.items()
        }
        return {"waypoints": waypoints, "objects": self._objects}

    def _link(self, source: Cell, to: Cell) -> object:
        return _name(to) if source in self._plan.links[to] else {"to": _name(to), "one_way": True}

    def _place(self, name: str, cell: Cell, machine: dict[str, Any], **looks: object) -> None:
        """Adds an object and its machine to a cell, on a diagonal clear of the links and of other objects."""
        ring, corner = divmod(self._objects_in_cell[cell], 4)
        self._objects_in_cell[cell] += 1
        angle = math.radians(45 + 90 * corner + 16 * ((ring + 1) % 3 - 1))
        at = _spot(cell[0] + math.cos(angle) / 3, cell[1] + math.sin(angle) / 3, 1 + ring // 3 * 0.6)
        self._objects[name] = {"at": at, **looks}
        self._waypoints[cell]["machines"][name] = machine

    def _pickup(self, name: str, pickup: Pickup) -> None:
        machine: dict[str, Any] = {"use": "pickup", "with": {"object": name}}
        if pickup.gives in CURRENCIES:
            lying = {"enables": name, "on": {f"{name}.clicked": "taken"}}
            taken = {"do": [{"hide": name}, {"set": f"{pickup.gives} += 1"}]}
            machine = {"states": {"lying": lying, "taken": taken}}
        shapes = {"gem": ("sphere", 0.3), "key": ("box", [0.12, 0.12, 0.45])}
        shape, size = shapes.get(name[:3], ("cylinder", [0.35, 0.35, 0.1]))
        self._place(name, pickup.at, machine, shape=shape, size=size, color=_colour(pickup.gives), glow=True)

    def _door(self, name: str, door: Lock) -> None:
        (x, y), is_toll = door.at, door.takes in CURRENCIES
        label = door.takes.replace("_", " ")
        need = f"It wants one of your {label}." if is_toll else f"It needs {label}."
        with_ = {"door": name, "key": door.takes, "to": _name(door.to), "locked": need}
        machine: dict[str, Any] = {"use": "locked_door", "with": with_}
        if is_toll:
            tries = [{"if": _holding(door.takes), "to": "open"}, {"do": {"say": need}}]
            opening = [{"set": f"{door.takes} -= 1"}, {"hide": name}, {"link": _name(door.to)}]
            shut = {"enables": name, "on": {f"{name}.clicked": tries}}
            machine = {"states": {"shut": shut, "open": {"do": opening}}}
        self._waypoints[door.at]["machines"][name] = machine
        size = [0.15, 1.4, 2.2] if y == door.to[1] else [1.4, 0.15, 2.2]
        at = _spot((x + door.to[0]) / 2, (y + door.to[1]) / 2, 1.1)
        color = _colour(door.takes)
        self._objects[name] = {"at": at, "shape": "box", "size": size, "material": "planks", "color": color}

    def _lever(self, number: int, cell: Cell) -> None:
        name = f"lever_{number}"
        up, down = ({"tint": {"object": name, "color": color}} for color in ("green", "red"))
        with_ = {"object": name, "variable": f"up_{number}", "turned_on": up, "turned_off": down}
        machine = {"use": "switch", "with": with_}
        self._place(name, cell, machine, shape="cone", size=[0.3, 0.3, 0.6], color="red")

    def _well(self, well: Well) -> None:
        swallowing = {f"well.used({well.takes})": {"do": [{"take": well.takes}, {"say": "Splash."}]}}
        machine = {"states": {"deep": {"enables": "well", "on": swallowing}}}
        self._place("well", well.at, machine, shape="cylinder", size=[0.7, 0.7, 2], material="brick")

    def _portal(self) -> None:
        plan = self._plan
        needs = [*map(_holding, plan.gems), *(f"up_{number}" for number in range(1, len(plan.levers) + 1))]
        refusal = {"say": "It wants every gem" + (", and every lever green." if plan.levers else ".")}
        # Each need gets a branch of its own, because one condition for all could pass the length limit.
        tries = [*({"if": f"not {need}", "do": dict(refusal)} for need in needs), {"do": {"end": "escaped"}}]
        machine = {"states": {"shut": {"enables": "portal", "on": {"portal.clicked": tries}}}}
        self._place(
            "portal", plan.exit, machine, shape="cylinder", size=[0.8, 0.8, 6], color="#70d8ff", glow=True
        )
