"""Holds an item up to be turned over, and offers the details on the side that faces the player."""

import math
from functools import partial

from waypoints.core.interface_text import Words
from waypoints.features.inventory.loading import SIDES
from waypoints.features.world import World
from waypoints.presenter.menus import Menus, Option, Overlay, Page
from waypoints.presenter.messages import Message, Spot

TURNS = {
    "front": (0, 0),
    "back": (180, 0),
    "left": (90, 0),
    "right": (-90, 0),
    "top": (0, 90),
    "bottom": (0, -90),
}
"""The heading and the pitch that show each of the `SIDES`."""
_DEGREES_IN_VIEW = 55
"""A side is in view within this angle, which is wide enough that some side always is."""


class Examining(Overlay):
    def __init__(self, world: World, name: str, menus: Menus, *, lists_details: bool) -> None:
        """With `lists_details`, the details are ordinary buttons, for a front end that draws no item."""
        self.turn = 0.0, 0.0
        self._world = world
        self._name = name
        self._item = world.game.items[name]
        self._menus = menus
        self._is_drawn = bool(self._item.prop or self._item.picture) and not lists_details

    def page(self) -> Page | None:
        world, item, menus = self._world, self._item, self._menus
        if self._name not in world.inventory or world.why_no_input():
            return None
        seen = {
            name: it for name, it in item.details.items() if self._degrees_from(it.side) < _DEGREES_IN_VIEW
        }
        details = [
            Option(
                f"inspect {name}",
                detail.label(world.context),
                partial(world.make, "inspect", self._name, name),
            )
            for name, detail in seen.items()
        ]
        buttons = [menus.button("turn", Words.TURN_OVER, self._turn_over), menus.close_button()]
        title, text = world.inventory.label(self._name), item.text(world.context) if item.text else ""
        if not self._is_drawn:
            return Page(title, text, [*details, *buttons])
        spots = [
            Spot(name=option.name, label=option.label, at=detail.at, side=detail.side)
            for option, detail in zip(details, seen.values(), strict=True)
        ]
        return Page(title, text, buttons, extras={"item": self._name, "spots": spots}, other_buttons=details)

    def receive(self, message: Message) -> None:
        match message:
            case ["turn over", heading, pitch]:
                self.turn = self.turn[0] + heading, min(max(self.turn[1] + pitch, -90), 90)

    def _turn_over(self) -> None:
        """Turns to the next side.

        A prop that is drawn shows all six sides. Any other item shows its front, its back, and each side that
        has a detail.
        """
        with_details = {detail.side for detail in self._item.details.values()}
        is_solid = self._item.prop and self._is_drawn
        sides = [side for side in SIDES if is_solid or side in {"front", "back", *with_details}]
        following = sides[(sides.index(min(sides, key=self._degrees_from)) + 1) % len(sides)]
        self.turn = TURNS[following]

    def _degrees_from(self, side: str) -> float:
        """How far that side is turned away from the player."""
        (x, y, z), (heading, pitch) = SIDES[side], map(math.radians, self.turn)
        away = (x * math.sin(heading) + y * math.cos(heading)) * math.cos(pitch) - z * math.sin(pitch)
        return math.degrees(math.acos(min(max(-away, -1), 1)))
