"""The commands that an author can type in `play --dev`. The dev window's shortcut keys run the same ones."""

from collections.abc import Callable
from typing import NamedTuple

from blackboard.events import show
from fsm import Invalid, LoadError, RunError, Text
from fsm.chart import state_kind
from fsm.source.scalars import to_name
from waypoints.core import geometry
from waypoints.core.fields import MAX_METRES, object_or_waypoint
from waypoints.core.geometry import Point
from waypoints.core.inputs import Refused
from waypoints.core.names import scene_of
from waypoints.features.movement.waypoint import LINKS
from waypoints.features.world import World
from waypoints.saves import Save
from waypoints.tools.dev.debugger import Debugger
from waypoints.tools.dev.scene_editor import SceneEditor
from waypoints.tools.dev.yaml_edits import CannotEdit

HELP = (
    "An action (give: key), an expression (has('key')), or: warp PLACE, why NAME, select NAME, pause, step, "
    "rewind, break EVENT, break MACHINE.STATE, add NAME, move, nudge X Y Z, link PLACE, undo"
)


class Pointing(NamedTuple):
    """What the mouse points at."""

    spot: Point | None = None
    thing: tuple[str, str] | None = None
    """ "object" or "waypoint", and its full name."""


class Console:
    world: World

    def __init__(self, debugger: Debugger, go_back: Callable[[Save], object]) -> None:
        self.selected: tuple[str, str] | None = None
        self._debugger = debugger
        self._go_back = go_back
        self._editor = SceneEditor()
        self._pointing = Pointing()
        self._commands: dict[str, Callable[[str], str]] = {
            "help": lambda _: HELP,
            "warp": lambda name: self._perform(f"teleport: {self._resolve('waypoint', name)}"),
            "why": self._why,
            "select": self._select,
            "pause": self._pause,
            "step": self._step,
            "rewind": self._rewind,
            "break": self._break,
            "add": self._add,
            "move": self._move,
            "nudge": self._nudge,
            "link": self._link,
            "undo": lambda _: self._editor.undo(),
        }

    def attach(self, world: World) -> None:
        self.world = world
        if self.selected and self.selected[1] not in world.game.names.all(self.selected[0]):
            self.selected = None

    def run(self, line: str, pointing: Pointing) -> str:
        """Returns the answer, or what was wrong. To read a variable called `step`, type `(step)`."""
        word, _, rest = line.strip().partition(" ")
        self._pointing = pointing
        try:
            if word in self._commands:
                return self._commands[word](rest.strip())
            return self._perform(line) if word.endswith(":") else show(self.world.evaluate(line))
        except LoadError as error:
            return " ".join(problem.message for problem in error.problems)
        except Invalid as error:
            return error.message
        except RunError as error:
            is_in_what_was_typed = error.place and error.place.file.startswith("<")
            return error.message if is_in_what_was_typed else str(error)
        except (Refused, CannotEdit, OSError) as error:
            return str(error)

    def _perform(self, action: str) -> str:
        self.world.perform(action)
        return "Done."

    def _resolve(self, kind: str, name: str) -> str:
        return self.world.game.scope(scene_of(self.world.here)).resolve(kind, Text(name))

    def _target(self, name: str) -> tuple[str, str]:
        """The kind and full name of what a command acts on: what is named, or else what is selected."""
        if name:
            return object_or_waypoint(Text(name), self.world.game.scope(scene_of(self.world.here)))
        if self.selected is None:
            raise Invalid("Name a waypoint or an object, or select one first.")
        return self.selected

    def _spot(self) -> Point:
        if self._pointing.spot is None:
            raise Invalid("Point at the floor, or at something solid, first.")
        x, y, z = (round(part, 2) for part in self._pointing.spot)
        return x, y, z

    def _why(self, name: str) -> str:
        """Says why something cannot be used. A name may be both a waypoint's and an object's."""
        names, scene = self.world.game.names, scene_of(self.world.here)
        kind, full = self._target(name)
        found = {other: names.lookup(other, name, scene) for other in ("waypoint", "object") if name}
        found[kind] = full
        answers = []
        for kind, state, verb in (("waypoint", "shown", "go"), ("object", "clickable", "click")):
            if it := found.get(kind):
                reason = self.world.why_not(verb, it)
                answers.append(f"The {kind} {it} is {f'not {state}: {reason}' if reason else state}.")
        return " ".join(answers)

    def _select(self, name: str) -> str:
        self.selected = self._target(name) if name else self._pointing.thing
        return f"Selected the {' '.join(self.selected)}." if self.selected else "Nothing is selected."

    def _pause(self, _: str) -> str:
        self._debugger.paused = "" if self._debugger.paused else "by you"
        return "Paused." if self._debugger.paused else "Running."

    def _step(self, _: str) -> str:
        self._debugger.paused = "after a step"
        if (timer := self.world.board.clock.next()) is None:
            return "No timer is pending."
        self.world.advance(timer.due - self.world.now)
        return f"Stepped to {self.world.now} ms."

    def _rewind(self, _: str) -> str:
        if (save := self._debugger.rewind(self.world.game)) is None:
            return "There is no earlier input to go back to."
        self._go_back(save)
        return "Went back one input, and paused."

    def _break(self, name: str) -> str:
        machine, _, state = name.rpartition(".")
        if found := self.world.game.names.lookup("machine", machine, scene_of(self.world.here)):
            self._debugger.breakpoints ^= {f"{found}.{self._resolve(state_kind(found), state)}"}
        elif name:
            self._debugger.breakpoints ^= {self._resolve("event", name)}
        return f"Breakpoints: {', '.join(sorted(self._debugger.breakpoints)) or 'none'}."

    def _add(self, name: str) -> str:
        world = self.world
        return self._editor.add_waypoint(world.game, world.here, name and to_name(name), self._spot())

    def _move(self, name: str) -> str:
        """Moves something to the spot that is pointed at. An object is raised so that it stands on it."""
        (kind, full), spot, game = self._target(name), self._spot(), self.world.game
        if kind == "object":
            body = game.objects[full].body
            spot = geometry.add(spot, (0, 0, body.frame.origin[2] - body.box.centre[2] + body.box.half[2]))
        return self._editor.move(game, kind, full, lambda _: spot)

    def _nudge(self, by: str) -> str:
        try:
            x, y, z = (part for part in map(float, by.replace(",", " ").split()) if abs(part) <= MAX_METRES)
        except ValueError:
            raise Invalid("Give three distances in metres, as in: nudge 0 0.1 0") from None
        return self._editor.move(self.world.game, *self._target(""), lambda at: geometry.add(at, (x, y, z)))

    def _link(self, names: str) -> str:
        """Links two named waypoints, or else the player's waypoint and the named or selected one."""
        ends = [self._resolve("waypoint", name) for name in names.split() or [self._target("")[1]]]
        source, destination = [self.world.here, *ends][-2:]
        if source == destination or LINKS.key(source, destination) in self.world.game.initial:
            return f"{source} already leads to {destination}."
        return self._editor.link(self.world.game, source, destination)
