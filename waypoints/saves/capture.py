"""From a world to a save."""

from datetime import UTC, datetime

from pydantic import ValidationError

from blackboard import Value
from blackboard.clock import SERIAL, Timer
from fsm import Machine
from fsm.chart import paused_key, then_key
from fsm.context import DRAWS
from waypoints.engine.objects import GameObject
from waypoints.engine.triggers import RESUME
from waypoints.engine.world import World
from waypoints.game import keys
from waypoints.game.definitions import Game, ObjectDefinition
from waypoints.game.kinds import Kind
from waypoints.saves.continuations import logic_of, pause_in
from waypoints.saves.document import (
    EARLIEST,
    FORMAT,
    LATEST,
    VERSION,
    Save,
    SavedMachine,
    SavedObject,
    SavedTimer,
    SaveError,
    field_at_fault,
)
from waypoints.saves.notes import as_one_table


def capture(world: World, heading: float | None = None) -> Save:
    """Raises SaveError unless the world is at rest."""
    if world.board.running or world.agent.is_busy or not (world.here or world.ending):
        raise SaveError("the game is not at rest")
    try:
        return _save_of(world, heading)
    except ValidationError as error:
        raise SaveError(f"'{field_at_fault(error)}' is not plain data, or is past the limits") from None


def _save_of(world: World, heading: float | None) -> Save:
    game, store, dice = world.game, world.store, world.context.dice
    now = store.snapshot()
    changed = {
        key: now.get(key) for key in sorted({*now, *game.initial}) if now.get(key) != game.initial.get(key)
    }

    def under(folder: str) -> dict[str, Value]:
        return {
            key[len(folder) + 1 :]: value for key, value in changed.items() if key.startswith(f"{folder}:")
        }

    def by_source(folder: str, if_absent: object) -> dict[str, dict[str, object]]:
        table: dict[str, dict[str, object]] = {}
        for key, value in under(folder).items():
            source, _, destination = key.partition(":")
            table.setdefault(source, {})[destination] = value or if_absent
        return table

    return Save.model_validate(
        {
            "format": FORMAT,
            "version": VERSION,
            "game": game.id,
            "saved_at": min(max(datetime.now(UTC), EARLIEST), LATEST),
            "at": world.here,
            "heading": heading,
            "chapter": world.chapter,
            "ending": store.get(keys.ENDING) or "",
            "time": world.now,
            "timers_set": store.get(SERIAL) or 0,
            "seed": dice.seed,
            "rolls": dice.rolls,
            "draws": store.get(DRAWS) or 0,
            "visited": store.names_in(keys.VISITED),
            "items": store.names_in(keys.ITEMS),
            "held_scenes": store.names_in(keys.HELD_SCENES),
            "variables": under("var"),
            "links": by_source("link", False),
            "markers": by_source("marker", (None, None)),
            "machines": {
                name: _machine(found, world) for name, found in world.machines.items() if found.state
            },
            "objects": {name: saved for name, thing in world.objects.items() if (saved := _object(thing))},
            "triggers": {
                name: notes for name in game.triggers if (notes := _notes(world, f"trigger/{name}"))
            },
            "rules": {name: notes for name in game.rules if (notes := _notes(world, f"rule/{name}"))},
            "timers": [_timer(timer, world) for timer in world.board.clock.pending()],
            "visuals": under("look"),
            "hud": under(keys.HUD),
            "loops": list(under(keys.LOOPS).values()),
            "screen": _folder(world, keys.shown_of("")),
            "plugins": {key: value for key, value in changed.items() if not keys.is_the_engines(key)},
        }
    )


def kind_name(definition: ObjectDefinition) -> str:
    return "" if type(definition.kind) is Kind else type(definition.kind).__name__.lower()


def starting_flags(definition: ObjectDefinition, game: Game) -> list[str]:
    properties = [entry for entry in definition.properties.items() if entry[0] != "visible"]
    return sorted(name for name, found in properties if found.read_only and game.initial[found.key] is True)


def _notes(world: World, address: str) -> dict[str, Value]:
    return _folder(world, keys.notes(address))


def _folder(world: World, folder: str) -> dict[str, Value]:
    return {name: world.store.get(keys.flag(folder, name)) for name in world.store.names_in(folder)}


def _machine(machine: Machine, world: World) -> SavedMachine:
    state, paused = machine.chart.states[machine.state], world.store.get(paused_key(machine.name))
    return SavedMachine(
        state=state.name,
        afters={delay: logic_of(state.after[delay]) for delay in sorted(state.after)},
        pause=None if paused is None else pause_in(state.do, paused),
        then_was_tried=bool(state.then and paused is None and not world.store.get(then_key(machine.name))),
    )


def _object(thing: GameObject) -> SavedObject | None:
    """None if loading gets it right by bringing it in as written, which is how new objects arrive too."""
    definition, world = thing.definition, thing.world
    properties = {
        name: thing[name]
        for name, variable in definition.properties.items()
        if name != "exists" and thing[name] != world.game.initial[variable.key]
    }
    saved = SavedObject(
        kind=kind_name(definition),
        starts=starting_flags(definition, world.game),
        exists=thing.exists,
        links=thing.kind.links(thing) if thing.exists else [],
        properties=properties,
        notes=as_one_table(_notes(world, thing.address), _folder(world, keys.shown_of(thing.name))),
    )
    is_due = world.lifecycle.is_due(thing)
    acts_on_arrival = saved.kind or definition.feels or definition.emissions or definition.pool
    if properties or saved.notes or thing.exists != is_due:
        return saved
    return saved if is_due and (acts_on_arrival or definition.exists_if) else None


def _timer(timer: Timer, world: World) -> SavedTimer:
    event = timer.event
    data, pause = event.data, None
    if event.name == RESUME:
        kind, _, name = event.to.partition("/")
        steps = (world.game.triggers if kind == "trigger" else world.game.rules)[name].do
        data, pause = dict(data["data"]), pause_in(steps, data["step"])
    return SavedTimer(
        due=timer.due,
        serial=timer.serial,
        name="" if timer.name.startswith("#") else timer.name,
        event=event.name,
        data=data,
        sender=event.sender,
        to=event.to,
        aliases=list(event.aliases),
        pause=pause,
    )
