"""Takes a save of a world. It records, by name, everything that differs from a new game."""

from typing import Any

from pydantic import ValidationError

from blackboard.clock import Timer
from waypoints.core.game import BaseGame
from waypoints.core.progress import ENDING
from waypoints.features.objects.definitions import ObjectDefinition
from waypoints.features.objects.game_object import STATUS, GameObject
from waypoints.features.objects.kinds import Kind
from waypoints.features.objects.lifecycle import Lifecycle
from waypoints.features.stims.loading import STIM_PROFILES
from waypoints.features.triggers.loading import TRIGGER_TABLES
from waypoints.features.triggers.triggers import TRIGGER_RESUME
from waypoints.features.world import World
from waypoints.saves.continuations import pause_in
from waypoints.saves.document import Save, SavedObject, SavedTimer, SaveError, field_at_fault
from waypoints.saves.layout import lay_out
from waypoints.saves.machines import save_machine


def capture(world: World, heading: float | None = None) -> Save:
    """Raises SaveError unless the world is at rest."""
    if world.board.running or world.is_busy or not (world.here or world.ending):
        raise SaveError("the game is not at rest")
    try:
        return _save_of(world, heading)
    except ValidationError as error:
        raise SaveError(f"'{field_at_fault(error)}' is not plain data, or is past the limits") from None


def _save_of(world: World, heading: float | None) -> Save:
    game, dice, now = world.game, world.context.dice, world.snapshot()
    changed = sorted({key for key, _ in now.items() ^ game.initial.items()})
    # Loading recomputes STATUS.
    changed = [key for key in changed if world.has_ended or not STATUS.owns(key)]
    fields = lay_out({key: now.get(key) for key in changed}, game.extensions)
    changes = fields.pop("objects")
    objects = {name: _object(thing, changes.get(name, {})) for name, thing in world.objects.items()}
    return Save.taken_now(
        **fields,
        game=game.id,
        at=world.here,
        heading=heading,
        chapter=world.chapter,
        ending=ENDING.get(world.store) or "",
        seed=dice.seed,
        rolls=dice.rolls,
        machines={
            name: save_machine(found, world.store)
            for name, found in world.machines.items()
            if found.configuration
        },
        objects={name: saved for name, saved in objects.items() if saved},
        timers=[_timer(timer, world) for timer in world.board.clock.pending()],
    )


def kind_name(definition: ObjectDefinition) -> str:
    """The name under which a save records an object's kind, or "" for a plain object."""
    return "" if type(definition.kind) is Kind else type(definition.kind).__name__.lower()


def starting_flags(definition: ObjectDefinition, game: BaseGame) -> list[str]:
    """The object's read-only properties that are true in a new game, such as a door's `open`."""
    properties = [entry for entry in definition.properties.items() if entry[0] != "visible"]
    return sorted(name for name, found in properties if found.read_only and game.initial[found.key] is True)


def _object(thing: GameObject, changes: dict[str, dict[str, Any]]) -> SavedObject | None:
    """None if the object needs no entry, because loading would create it afresh in just this state."""
    definition, game = thing.definition, thing.world.game
    properties = {name: value for name, value in changes.get("properties", {}).items() if name != "exists"}
    is_due = Lifecycle.of(thing.world).is_due(thing)
    acts_on_arrival = (
        kind_name(definition)
        or thing.name in STIM_PROFILES.of(game)
        or definition.pool
        or definition.exists_if
    )
    if not (properties or "notes" in changes or thing.exists != is_due or (is_due and acts_on_arrival)):
        return None
    return SavedObject(
        kind=kind_name(definition),
        starts=starting_flags(definition, game),
        exists=thing.exists,
        links=thing.kind.links(thing) if thing.exists else [],
        properties=properties,
        notes=changes.get("notes", {}),
    )


def _timer(timer: Timer, world: World) -> SavedTimer:
    event = timer.event
    data, pause = event.data, None
    if event.name == TRIGGER_RESUME:
        kind, _, name = event.to.partition("/")
        actions = TRIGGER_TABLES[kind].of(world.game)[name].reaction.do
        data, pause = dict(data["data"]), pause_in(actions, data["step"])
    return SavedTimer(
        due=world.now + timer.left(world.now),
        serial=timer.serial,
        name="" if timer.name.startswith("#") else timer.name,
        event=event.name,
        data=data,
        sender=event.sender,
        to=event.to,
        aliases=list(event.aliases),
        pause=pause,
        is_paused=timer.is_paused,
    )
