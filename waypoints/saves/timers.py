"""Migrates a save's pending timers to a game that may have been edited since.

A timer is dropped if its receiver is gone. A state's `after` timers are rebuilt from the present game's
delays, and any other timer keeps the time that it had left.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from blackboard import Event
from blackboard.clock import SERIAL, Timer, timer_key
from fsm import Type
from fsm.machine import AFTER, MACHINE_RESUME, after_timer, wait_timer
from fsm.waiting import Fields
from waypoints.features.objects.game_object import CAUSE
from waypoints.features.stims.loading import STIM_PROFILES, StimProfile
from waypoints.features.triggers.loading import TRIGGER_TABLES
from waypoints.features.triggers.triggers import TRIGGER_RESUME
from waypoints.saves.continuations import is_same_logic, logic_of, next_action
from waypoints.saves.document import SavedTimer, SaveError
from waypoints.saves.machines import RestoredMachine
from waypoints.saves.migration import Migration
from waypoints.saves.renaming import Renaming


def migrate_timers(migration: Migration) -> None:
    afters = defaultdict[tuple[str, str], dict[int, SavedTimer]](dict)
    timers = []
    for saved in migration.save.timers:
        if (to := _address(saved.to, migration)) is None:
            continue
        if to.startswith("machine/"):
            machine = migration.machines[to.removeprefix("machine/")]
            state = machine.present_names.get(str(saved.data.get("state", "")))
            if state and saved.event == AFTER:
                afters[machine.chart.name, state][saved.data.get("ms", 0)] = saved
            elif state and saved.event == MACHINE_RESUME and machine.states[state].pause:
                timers.append(
                    _timer(saved, *wait_timer(machine.chart.name, machine.chart.states[state]), migration)
                )
        elif event := _event(saved, to, migration):
            timers.append(
                _timer(saved, saved.name.replace(saved.to, to, 1) or f"#{saved.serial}", event, migration)
            )
    for name, machine in migration.machines.items() if not migration.save.ending else ():
        for state in machine.states:
            timers += _afters(machine, state, afters.get((name, state), {}), migration)
    migration.values |= {timer_key(timer.name): timer for timer in timers}


def _timer(saved: SavedTimer, name: str, event: Event, migration: Migration) -> Timer:
    now = migration.save.time
    due = max(saved.due, now) - now * saved.is_paused
    return Timer(due, saved.serial, name, event, saved.is_paused)


def _address(address: str, migration: Migration) -> str | None:
    """The present address of a sender or a receiver, or None if it is gone."""
    game, (kind, _, name) = migration.game, address.partition("/")
    known = {
        "machine": migration.machines,
        "object": game.objects,
        "trigger": game.triggers,
        "rule": game.rules,
        "system": game.extensions.systems,
    }
    if kind not in known:
        return address
    found = migration.renaming.find(name, known[kind])
    return found and f"{kind}/{found}"


def _event(saved: SavedTimer, to: str, migration: Migration) -> Event | None:
    """The event that the timer will deliver in the present game, or None if the timer is dropped."""
    game, (kind, _, owner) = migration.game, to.partition("/")
    name, fields = saved.event, tuple(saved.data.items())
    channel, _, input = name.partition(".")
    if name == TRIGGER_RESUME and kind in ("trigger", "rule") and saved.pause:
        trigger = TRIGGER_TABLES[kind].of(game)[owner]
        if (step := next_action(saved.pause, trigger.reaction.do, migration.renaming)) is None:
            raise SaveError(f"the {kind} '{owner}' was waiting in a list of actions that has changed")
        fields = ("step", step), ("data", _data(saved, trigger.event.fields, migration))
    elif kind == "object" and channel == "input":
        if (found := migration.renaming.find(input, inputs := game.names.all("ports")[owner].inputs)) is None:
            return None
        wanted = inputs[found][0]
        cause = {CAUSE: Type(str, "object")} if CAUSE in saved.data else {}
        name, fields = (
            f"input.{found}",
            _data(saved, ({"value": wanted} if wanted else {}) | cause, migration),
        )
    elif name == TRIGGER_RESUME or not _is_still_wanted(saved, kind, owner, migration):
        return None
    elif not to and (found := migration.find("event", name)):
        name, fields = found, _data(saved, game.names.all("event")[found].fields, migration)
    return Event(name, fields, _address(saved.sender, migration) or "", to, tuple(saved.aliases))


def _is_still_wanted(saved: SavedTimer, kind: str, owner: str, migration: Migration) -> bool:
    match kind, saved.event.partition(".")[0]:
        case "trigger" | "rule", _:
            return not saved.data
        case "object", "pulse":
            emissions = enumerate(STIM_PROFILES.of(migration.game).get(owner, StimProfile()).emissions)
            return any(found.every and number == saved.data.get("emission") for number, found in emissions)
        case "object", channel:
            return channel == "timer" and owner in migration.objects
    return True


def _data(saved: SavedTimer, types: Mapping[str, Type], migration: Migration) -> Fields:
    what = f"the data of a pending '{saved.event}'"
    data = {migration.renaming.find(name, types): value for name, value in saved.data.items()}
    if missing := [name for name in types if name not in data]:
        raise SaveError(f"{what} has no '{missing[0]}'")
    return tuple((name, migration.typed(value, types[name], what)) for name, value in data.items() if name)


def _afters(
    machine: RestoredMachine, name: str, pending: Mapping[int, SavedTimer], migration: Migration
) -> Iterator[Timer]:
    """An edited `after` counts from when its state was entered, and one that has fired stays fired."""
    values, now = migration.values, migration.save.time
    state, old = machine.chart.states[name], machine.states[name].afters
    new = {delay: logic_of(transition) for delay, transition in state.after.items()}
    was = _earlier_delays(old, new, migration.renaming)
    entered = next((pending[delay].due - delay for delay in old if delay in pending), now)
    for delay in sorted(state.after):
        if was.get(delay) in pending:
            serial = pending[was[delay]].serial
        elif delay not in was:
            serial = values[SERIAL.key()] = int(str(values[SERIAL.key()] or 0)) + 1
        else:
            continue
        yield Timer(max(entered + delay, now), serial, *after_timer(machine.chart.name, state, delay))


def _earlier_delays(
    old: Mapping[int, list[str]], new: Mapping[int, list[str]], renaming: Renaming
) -> dict[int, int]:
    """Maps each `after`'s delay to its delay in the save. They are matched by logic, or else by delay."""
    was: dict[int, int] = {}
    for logic in dict.fromkeys(map(tuple, new.values())):
        before = sorted(delay for delay in old if is_same_logic(old[delay], logic, renaming))
        now = sorted(delay for delay in new if tuple(new[delay]) == logic)
        if len(before) == len(now):
            was |= zip(now, before, strict=True)
    return was | {delay: delay for delay in (new.keys() - was.keys()) & (old.keys() - set(was.values()))}
