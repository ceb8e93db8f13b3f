"""The commands that an author can type, in `play --dev` and in the studio.

The buttons and keys for pausing, stepping and rewinding run these same commands.
"""

from collections.abc import Callable

from blackboard.events import show
from fsm import Invalid, LoadError, RunError, Text
from fsm.chart import state_kind
from waypoints.core.fields import object_or_waypoint
from waypoints.core.inputs import Refused
from waypoints.core.names import scene_of
from waypoints.features.world import World
from waypoints.tools.dev.session import DevSession

HELP = (
    "An action (give: key), an expression (has('key')), or: warp PLACE, why NAME, pause, step, rewind, "
    "break EVENT, break MACHINE.STATE"
)
DONE = "Done."


def why_not(world: World, kind: str, name: str) -> str:
    """A sentence on whether a waypoint is shown, or an object is clickable, and if not then why."""
    state, verb = ("shown", "go") if kind == "waypoint" else ("clickable", "click")
    reason = world.why_not(verb, name)
    return f"The {kind} {name} is {f'not {state}: {reason}' if reason else state}."


class Console:
    def __init__(self, session: DevSession) -> None:
        self._session = session
        self._debugger = session.debugger
        self._commands: dict[str, Callable[[str], str]] = {
            "help": lambda _: HELP,
            "warp": lambda name: self._perform(f"teleport: {self._resolve('waypoint', name)}"),
            "why": self._why,
            "pause": self._pause,
            "step": self._step,
            "rewind": self._rewind,
            "break": self._break,
        }

    def run(self, line: str) -> str:
        """Returns the answer, or what was wrong. To read a variable called `step`, type `(step)`."""
        word, _, rest = line.strip().partition(" ")
        try:
            if word in self._commands:
                return self._commands[word](rest.strip())
            return self._perform(line) if word.endswith(":") else show(self._session.world.evaluate(line))
        except LoadError as error:
            return " ".join(problem.message for problem in error.problems)
        except Invalid as error:
            return error.message
        except RunError as error:
            is_in_what_was_typed = error.place and error.place.file.startswith("<")
            return error.message if is_in_what_was_typed else str(error)
        except Refused as error:
            return str(error)

    def _perform(self, action: str) -> str:
        self._session.world.perform(action)
        return DONE

    def _resolve(self, kind: str, name: str) -> str:
        world = self._session.world
        return world.game.scope(scene_of(world.here)).resolve(kind, Text(name))

    def _why(self, name: str) -> str:
        """A name may be both a waypoint's and an object's."""
        world = self._session.world
        scope = world.game.scope(scene_of(world.here))
        found = {kind: scope.names.lookup(kind, name, scope.space) for kind in ("waypoint", "object")}
        found.update([object_or_waypoint(Text(name), scope)])
        return " ".join(why_not(world, kind, full) for kind, full in found.items() if full)

    def _pause(self, _: str) -> str:
        self._debugger.paused = "" if self._debugger.paused else "by you"
        return "Paused." if self._debugger.paused else "Running."

    def _step(self, _: str) -> str:
        world, self._debugger.paused = self._session.world, "after a step"
        if (timer := world.board.clock.next()) is None:
            return "No timer is pending."
        world.advance(timer.due - world.now)
        return f"Stepped to {world.now} ms."

    def _rewind(self, _: str) -> str:
        if self._session.rewind():
            return "Went back one input, and paused."
        return "There is no earlier input to go back to."

    def _break(self, name: str) -> str:
        world, (machine, _, state) = self._session.world, name.rpartition(".")
        found = world.game.names.lookup("machine", machine, scene_of(world.here))
        if found and not world.game.names.lookup("event", name, scene_of(world.here)):
            self._debugger.breakpoints ^= {f"{found}.{self._resolve(state_kind(found), state)}"}
        elif name:
            self._debugger.breakpoints ^= {self._resolve("event", name)}
        return f"Breakpoints: {', '.join(sorted(self._debugger.breakpoints)) or 'none'}."
