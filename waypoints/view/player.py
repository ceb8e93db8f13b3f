"""Play through a pointer: what is under it, and what pressing it does. It knows no particular device."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from fsm import RunError
from waypoints.engine.objects import GameObject
from waypoints.engine.world import Refused, World
from waypoints.view.display import Display
from waypoints.view.pacer import Pacer
from waypoints.view.picking import Ray, Target
from waypoints.view.projection import Projection

_ERROR_SECONDS = 12
_NOTICE_SECONDS = 3


class Player:
    def __init__(
        self, display: Display, world: World, fade: float, log: Callable[[RunError], object]
    ) -> None:
        self.world = world
        self.projection = Projection(display, world, fade, self._report)
        self.hovered: Target | None = None
        self.in_hand = ""
        self._log = log
        self._pacer = Pacer(self.projection)
        self._ray: Ray | None = None
        self._notice = ("", False)
        self._notice_seconds = 0.0
        self._spare_milliseconds = 0.0
        self._unanimated_seconds = 0.0

    def update(self, elapsed: float) -> None:
        """Let one frame's time pass."""
        self._unanimated_seconds += elapsed
        if not self.world.agent.move:
            whole, self._spare_milliseconds = divmod(self._spare_milliseconds + elapsed * 1000, 1)
            self._attempt(partial(self.world.advance, int(whole)))
        self._attempt(partial(self._pacer.update, elapsed))
        if not self.world.agent.move:
            self.projection.subtitles.update(elapsed)
            self._notice_seconds -= elapsed

    def point(self, ray: Ray | None) -> None:
        """Bring the picture up to date, and find what the pointer is on. An idle frame picks nothing."""
        changed = self.projection.sync() | self.projection.animate(self._unanimated_seconds)
        self._unanimated_seconds = 0.0
        if self.in_hand and self.in_hand not in self.world.inventory:
            self.in_hand = ""
        notice = self._notice if self._notice_seconds > 0 else ("", False)
        if self.projection.draw_hud(self.in_hand, *notice) or changed or ray != self._ray:
            self._ray = ray
            self._hover(ray)

    def press(self) -> None:
        world, in_hand = self.world, self.in_hand
        self.in_hand = ""
        match self.hovered:
            case ("waypoint", name):
                self.projection.markers.visual_of(name).select()
                self._attempt(partial(world.go, name))
            case ("object", name):
                self._attempt(partial(world.use, in_hand, name) if in_hand else partial(world.click, name))
            case ("choice", text):
                self._attempt(partial(world.choose, text))
            case ("item", name) if name != in_hand:
                recipes = [parts for parts in world.inventory.combinations() if {name, in_hand} <= set(parts)]
                if recipes:
                    self._attempt(partial(world.combine, *recipes[0]))
                else:
                    self.in_hand = name

    def choose(self, number: int) -> None:
        for text in self.world.choices[number - 1 : number]:
            self._attempt(partial(self.world.choose, text))

    def swap_visuals(self) -> None:
        if not self.world.agent.move:
            self.notify(f"Waypoints: {self.projection.markers.swap()}")
            self.projection.stale = True

    def notify(self, text: str, seconds: float = _NOTICE_SECONDS, is_error: bool = False) -> None:
        self._notice, self._notice_seconds = (text, is_error), seconds

    def _hover(self, ray: Ray | None) -> None:
        projection, target, spot = self.projection, None, None
        if ray and not self.world.reach.why_no_input():
            projection.markers.follow(ray)
            target, spot = projection.hud.point(ray)
            target = target or projection.picker.first_hit(ray)
            if target and target.kind == "object":
                target = self._clickable(self.world.objects[target.name])
        for which, on in ((self.hovered, False), (target, True)):
            if which and which.kind == "object":
                projection.scenery.highlight(which.name, on)
            elif which and which.kind == "waypoint" and (on or which != target):
                projection.markers.visual_of(which.name).hover(on)
        self.hovered = target
        projection.hud.hover(target, self._label(target), spot)

    def _clickable(self, thing: GameObject | None) -> Target | None:
        """Pointing at a part that takes no clicks is pointing at its owner."""
        while thing and self.world.reach.why_not_interactable(thing.name):
            thing = thing.owner
        return Target("object", thing.name) if thing else None

    def _label(self, target: Target | None) -> str:
        game = self.world.game
        match target:
            case ("waypoint", name):
                return game.waypoints[name].label
            case ("object", name):
                label = game.objects[name].label
                return f"Use {game.items[self.in_hand].label} on {label}" if self.in_hand else label
        return ""

    def _attempt(self, act: Callable[[], object]) -> None:
        try:
            with suppress(Refused):  # What was pointed at a frame ago may be gone.
                act()
        except RunError as error:
            self._report(error)

    def _report(self, error: RunError) -> None:
        self._log(error)
        self.notify(str(error), _ERROR_SECONDS, is_error=True)
