"""A player's inputs as data: what there is to try, what bars it, and what it does."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from blackboard.board import Task
from waypoints.engine.agent import Request
from waypoints.engine.reach import first_reason

if TYPE_CHECKING:
    from waypoints.engine.world import World


class Input(NamedTuple):
    verb: str
    """The method of `World` that makes it."""
    arguments: tuple[str, ...]

    def make(self, world: "World") -> None:
        getattr(world, self.verb)(*self.arguments)

    def tests(self, world: "World") -> list[Task]:
        """Each gives a reason to refuse it, or ""."""
        reach, inventory = world.reach, world.inventory
        match self:
            case ("go", (waypoint,)):
                return reach.tests_of_going(waypoint)
            case ("click", (name,)):
                return reach.tests_of_touching(name)
            case ("use", (item, name)):
                return [(inventory.why_not_held, (item,)), *reach.tests_of_touching(name)]
            case ("choose", (text,)):
                return [(reach.why_not_offered, text)]
        return [(reach.why_no_input,), (inventory.why_not_combinable, self.arguments)]

    def take_effect(self, world: "World") -> None:
        match self:
            case ("go", (waypoint,)):
                world.agent.request(Request(waypoint, world.waypoints[world.here].marker_of(waypoint)[1]))
            case ("click", (name,)):
                world.objects[name].click()
            case ("use", (item, name)):
                world.inventory.use(item, world.objects[name])
            case ("choose", (text,)):
                machine = world.reach.offerer(text)
                assert machine is not None
                machine.request(text, "player")
            case _:
                world.inventory.combine(self.arguments)


def conceivable_actions(world: "World") -> Iterator[Input]:
    """All but the moves that could ever have an effect where the player stands, whatever else is so."""
    machines = list(world.reach.machines())
    own = world.game.waypoints[world.here].enables
    for name in dict.fromkeys([*own, *(name for machine in machines for name in machine.ever_enabled)]):
        yield Input("click", (name,))
        thing = world.objects[name]
        is_heard = bool(world.board.listeners_of(thing.output("used")))
        for item, definition in world.game.items.items() if is_heard or thing.definition.feels else ():
            if is_heard or definition.emissions:
                yield Input("use", (item, name))
    for text in dict.fromkeys(text for machine in machines for text in machine.choices):
        yield Input("choose", (text,))
    for parts in world.inventory.recipes():
        yield Input("combine", tuple(parts))


def possible_inputs(world: "World") -> list[Input]:
    """Those that would be accepted now, less the uses of items that nothing could notice."""
    if world.reach.why_no_input():
        return []
    actions = [action for action in conceivable_actions(world) if not first_reason(action.tests(world))]
    return [*actions, *(Input("go", (name,)) for name in world.shown)]
