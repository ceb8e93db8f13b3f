"""Saves the states of machines, and restores them in a game that may have been edited since.

States may have been renamed, wrapped in others, or given states of their own. A state that is active only
because of such an edit does not run its `do`.
"""

from collections.abc import Mapping

from blackboard import Store, Value
from fsm import Machine
from fsm.chart import DONE_IS_DUE, HISTORY, STATE, THEN_IS_DUE, WAITING_AT, Chart, State
from waypoints.saves.continuations import logic_of, next_action, pause_in
from waypoints.saves.document import SavedMachine, SavedState, SaveError
from waypoints.saves.renaming import Renaming


def save_machine(machine: Machine, store: Store) -> SavedMachine:
    states = map(machine.chart.state, machine.configuration.split())
    first, *others = (_save_state(machine, state, store) for state in states)
    remembered = ((name, HISTORY.get(store, machine.name, name)) for name in machine.chart.remembered)
    history = {name: inside.split() for name, inside in remembered if inside}
    return SavedMachine(**dict(first), others=others, history=history)


def _save_state(machine: Machine, state: State, store: Store) -> SavedState:
    key = machine.name + state.suffix
    paused = WAITING_AT.get(store, key)
    return SavedState(
        state=state.name,
        afters={delay: logic_of(state.after[delay]) for delay in sorted(state.after)},
        pause=None if paused is None else pause_in(state.do, paused),
        then_was_tried=bool(state.then and paused is None and not THEN_IS_DUE.get(store, key)),
        done_was_tried=bool(state.done and machine.has_finished(state)),
    )


class RestoredMachine:
    """Works out a machine's `values` in the store. Raises SaveError if the save does not fit its chart."""

    def __init__(self, chart: Chart, saved: SavedMachine, renaming: Renaming, *, has_ended: bool) -> None:
        self.chart = chart
        self._renaming = renaming
        self.present_names = {
            found.state: self._present_name(found.state) for found in (saved, *saved.others)
        }
        """Present names by saved names. "" stands for the top state, which its timers do not name."""
        kept = {self.present_names[found.state]: found for found in (saved, *saved.others)}
        self.present_names[""] = self.present_names[saved.state]
        active = chart.entered_below("", kept)
        if not kept.keys() <= set(active):
            raise SaveError(f"the machine '{chart.name}' can no longer be in {' and '.join(kept)} at once")
        self.states: Mapping[str, SavedState] = {
            name: kept.get(name, SavedState(state=name)) for name in active
        }
        self.values: dict[str, Value] = {STATE.key(chart.name): " ".join(active)}
        for name, found in self.states.items():
            self._restore_state(chart.states[name], found, has_ended)
        self._restore_history(saved.history)

    def _present_name(self, old: str) -> str:
        if (name := self._renaming.find(old, self.chart.states)) is None:
            raise SaveError(f"the machine '{self.chart.name}' no longer has the state '{old}'")
        return name

    def _restore_state(self, state: State, saved: SavedState, has_ended: bool) -> None:
        machine, key = self.chart.name, self.chart.name + state.suffix
        step = next_action(saved.pause, state.do, self._renaming) if saved.pause else None
        if saved.pause and step is None:
            raise SaveError(f"the machine '{machine}' was waiting in a list of actions that has changed")
        self.values[WAITING_AT.key(key)] = step
        # A `then` or a `done` that was added since the save has never been tried, so it is due now.
        then_is_due = state.then and not (saved.pause or saved.then_was_tried or has_ended)
        self.values[THEN_IS_DUE.key(key)] = bool(then_is_due) or None
        self.values[DONE_IS_DUE.key(key)] = (
            bool(state.done and not (saved.done_was_tried or has_ended)) or None
        )

    def _restore_history(self, history: Mapping[str, list[str]]) -> None:
        chart = self.chart
        for old, inside in history.items():
            if (outer := self._renaming.find(old, chart.remembered)) and outer not in self.states:
                wanted = filter(None, (self._renaming.find(name, chart.states) for name in inside))
                last = " ".join(chart.entered_below(outer, wanted))
                names = chart.history_of(outer, last, chart.remembered[outer])
                self.values[HISTORY.key(chart.name, outer)] = " ".join(names)
