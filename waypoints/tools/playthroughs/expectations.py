"""The `expect` step of a playthrough: its keys, and how each is compared with the world.

The playthrough's `prove` key is here too, because its options decide what an expectation's `stuck` means.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any, Self

from pydantic import Field, ValidationInfo, model_validator

from fsm import Condition, Duration, Invalid, Many, Model, Prose, Scope, fold, to_text
from fsm.chart import state_kind
from fsm.records import explain
from fsm.scope import compiled, reference, scope_of
from fsm.source.nodes import composed
from fsm.source.schema import as_map, unique_keys
from waypoints.core.fields import ItemName, ObjectName, SceneName, WaypointName
from waypoints.features.journal.loading import ENTRY
from waypoints.features.world import World


def _name_or_none(kind: str, node: Any, scope: Scope) -> str:
    text = to_text(node, "a name")
    return scope.resolve(kind, text) if text else ""


def _states(node: Any, scope: Scope) -> dict[str, str]:
    states = {}
    written = as_map(node, "'states'", scope.problems)
    for key in unique_keys(written, scope.problems).values():
        with scope.problems.at(key.place):
            machine = scope.resolve("machine", key)
            states[machine] = _name_or_none(state_kind(machine), written[key], scope)
    return states


class Expect(Model):
    """Each list must be complete, and may be in any order. `said`, `read` and `if` may leave things out."""

    noun = "'expect'"

    at: WaypointName | None = None
    """The player's waypoint."""
    waypoints: Many[WaypointName] | None = None
    """The waypoints whose markers are shown."""
    interactables: Many[ObjectName] | None = None
    """The objects that can be clicked."""
    items: Many[ItemName] | None = None
    """The items that the player holds."""
    journal: Many[Annotated[str, reference(ENTRY)]] | None = None
    """The clues and objectives that are known."""
    loaded: Many[SceneName] | None = None
    """The loaded scenes."""
    choices: Many[Prose] | None = None
    """The choices that are on offer."""
    hud: Many[Prose] | None = None
    """The lines of text that `hud` keeps on screen."""
    states: Annotated[dict[str, str], compiled(_states)] = {}
    """The state that each named machine is in."""
    said: Many[Prose] | None = None
    """Whole lines that were said since the last `expect`, in this order. `[]` means that nothing was."""
    read: Many[Prose] | None = None
    """Words from a note that was opened since the last `expect`. `[]` means that no note was."""
    conditions: Many[Condition] = Field(default=(), alias="if")
    """Conditions that must be true."""
    ending: Annotated[str, compiled(lambda node, scope: _name_or_none("ending", node, scope))] | None = None
    """The ending that was reached. Leave it empty to expect that the game has not ended."""
    stuck: bool | None = None
    """Whether this is a soft-lock, as `prove` would judge it. It takes as long as a proof."""

    @model_validator(mode="after")
    def _expects_something(self, info: ValidationInfo) -> Self:
        asked = [key for key, value in self if value != Expect.model_fields[key].default]
        if asked == ["written_at"] and not scope_of(info).problems.failed:
            raise Invalid("This 'expect' checks nothing. Are its keys indented under it?", self.written_at)
        return self

    def failures(self, world: World, said: Sequence[str], notes: Sequence[str]) -> Iterator[str]:
        """A sentence for each expectation that does not hold."""
        values = [
            ("the player at", self.at, world.here),
            ("the ending", self.ending, world.ending and world.ending.name),
        ]
        for name, state in self.states.items():
            machine = world.machines[name]
            values.append((f"{name} in state", state, state if machine.is_in(state) else machine.state))
        for what, wanted, found in values:
            if wanted is not None and wanted != (found or ""):
                yield f"Expected {what} '{wanted}', but found {f'{found!r}' if found else 'none'}."
        lists = {
            "waypoints": (self.waypoints, world.shown),
            "interactables": (self.interactables, world.interactables),
            "items": (self.items, world.items),
            "journal": (self.journal, world.journal),
            "loaded": (self.loaded, world.loaded),
            "hud": (self.hud, world.hud),
            "choices": (self.choices, world.choices),
        }
        for what, (exactly, present) in lists.items():
            if exactly is not None and set(map(fold, exactly)) != set(map(fold, present)):
                yield f"Expected {what} {_listed(sorted(exactly))}, but found {_listed(sorted(present))}."
        if self.said is not None:
            heard = map(composed, said)
            if not all(composed(line) in heard for line in self.said) or (said and not self.said):
                yield f"Expected to hear {_listed(self.said)}, but heard {_listed(said)}."
        if self.read is not None:
            shown = [_words(note) for note in notes]
            is_read = (any(_words(words) in note for note in shown) for words in self.read)
            if not all(is_read) or (notes and not self.read):
                yield f"Expected to read {_listed(self.read)}, but read {_listed(shown)}."
        for condition in self.conditions:
            if not condition(world.context):
                yield f'Expected "{condition}", but it is false{explain(condition.values(world.context))}.'


def _machine_or_trigger(node: Any, scope: Scope) -> str:
    name = to_text(node, "a name")
    return scope.resolve("trigger" if scope.names.lookup("trigger", name) else "machine", name)


class ProofOptions(Model):
    """These keys mean the same as the options of the `prove` command."""

    noun = "a playthrough's 'prove'"

    winnable: bool = False
    """A winning ending must be within reach."""
    unhurried: bool = False
    """The way out must work however slowly the player plays."""
    any_ending: bool = False
    """Giving up counts as a way out."""
    pace: Duration | None = None
    """The least time between inputs."""
    without: Many[Annotated[str, compiled(_machine_or_trigger)]] = ()
    """Machines and triggers to leave out."""

    def failures(self, world: World, stuck: bool) -> list[str]:
        """Runs the prover. Returns a sentence if its answer differs from the expected `stuck`."""
        from waypoints.prover.budget import Budget  # Late: most playthroughs do without the prover.
        from waypoints.prover.proof import Question
        from waypoints.prover.searching import NotFound
        from waypoints.prover.stuck_check import is_stuck

        question = Question(**self.model_dump(exclude_none=True, exclude={"written_at"}))
        try:
            if is_stuck(world.game, world.snapshot(), question, Budget()) == stuck:
                return []
        except NotFound as cause:
            return [f"Cannot tell whether the player is stuck: {cause}."]
        if stuck:
            return [f"Expected the player to be stuck at {world.here}, but there is a way on."]
        return [f"The player is stuck at {world.here}. 'waypoints prove' says why."]


def _words(text: str) -> str:
    return " ".join(composed(text).split())


def _listed(texts: Iterable[str]) -> str:
    return f"[{', '.join(repr(str(text)) for text in texts)}]"
