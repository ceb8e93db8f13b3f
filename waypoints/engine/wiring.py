"""Inputs on their way to objects, and the listeners that an object's keys ask for."""

from collections import Counter
from functools import partial
from typing import TYPE_CHECKING

from blackboard import Event, Heard, Value
from fsm import Context
from fsm.actions.running import run_actions
from fsm.expressions.statements import Interest
from fsm.expressions.terms import all_hold
from fsm.records import Missed
from fsm.source.nodes import fold
from waypoints.game.definitions import Response
from waypoints.game.wiring import Connection, Fire

if TYPE_CHECKING:
    from waypoints.engine.objects import GameObject
    from waypoints.engine.world import World


def give_input(
    context: Context["World"], target: str, input: str, value: Value = None, after: int = 0
) -> None:
    wanted, default = context.host.game.objects[target].ports.inputs[input]
    fields = (("value", wanted.cast(default if value is None else value)),) if wanted else ()
    context.board.post(Event(f"input.{input}", fields, context.owner, f"object/{target}", ("input",)), after)


def fire(context: Context["World"], firing: Fire) -> None:
    value = firing.value(context) if firing.value else None
    for target in firing.targets:
        give_input(context, target, fold(firing.input), value, firing.after)


def respond(response: Response, context: Context["World"], label: str) -> None:
    if all_hold(response.guards, context, label):
        run_actions(response.do, context)


def wire(thing: "GameObject") -> None:
    """Subscribe an object's connections, and then its responses."""
    board = thing.world.board
    repeats: Counter[str] = Counter()
    for interest, connection in thing.definition.connections:
        # Named by what it joins and not by its place in the list, so that reordering keeps the count.
        targets = " ".join(sorted(members.written for members in connection.target))
        label = f"{interest.name} -> {targets}.{fold(connection.input)}"
        repeats[label] += 1
        listener = partial(_connect, thing, interest, connection, f"{label} #{repeats[label]}")
        board.subscribe(interest.name, listener, listener=None)
    for interest, response in thing.definition.reactions:
        board.subscribe(interest.name, partial(_react, thing, interest, response), listener=None)


def _connect(
    thing: "GameObject", interest: Interest, connection: Connection, note: str, event: Event
) -> None:
    context, trace = thing.context.of(thing.address, event), thing.world.trace
    fired = (thing.note(note) or 0) if connection.times else 0
    if _is_gone(thing, event):
        return
    if fired == connection.times:
        trace.add(Missed(thing.address, f"its connection to '{connection.input}' has used up its 'times'"))
    elif all_hold(filter(None, (interest.filter, connection.guard)), context, str(connection.on)):
        if connection.times:
            thing.set_note(note, fired + 1)
        if trace:
            trace.add(Heard(thing.address))
        fire(context, connection)


def _react(thing: "GameObject", interest: Interest, response: Response, event: Event) -> None:
    context = thing.context.of(thing.address, event)
    if (interest.filter and not interest.filter(context)) or _is_gone(thing, event):
        return
    if all_hold(response.guards, context, interest.name):
        if thing.world.trace:
            thing.world.trace.add(Heard(thing.address))
        run_actions(response.do, context)


def _is_gone(thing: "GameObject", event: Event) -> bool:
    """An object that no longer exists still answers for what it announced, and for its owner's end."""
    sender = None if thing.exists else thing.world.objects.get(event.sender.removeprefix("object/"))
    gone = not thing.exists and not (
        sender and sender.whole is thing.whole and not event.name.endswith(".took")
    )
    if gone and thing.world.trace:
        thing.world.trace.add(Missed(thing.address, "it does not exist"))
    return gone
