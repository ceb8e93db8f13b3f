"""The actions `learn` and `complete`, and the functions `knows` and `completed`."""

from dataclasses import dataclass
from typing import Annotated

from blackboard import Slot
from fsm import Arguments, Call, Many, Node, Scope, action_catalogue, to_text
from fsm.catalogue import function_catalogue
from fsm.scope import Mention, compiled, reference
from fsm.source.schema import ReadBy
from waypoints.core.records import Changed
from waypoints.core.world import Run
from waypoints.features.journal.loading import COMPLETED, ENTRY, KNOWN

ACTIONS = action_catalogue()
FUNCTIONS = function_catalogue()


@dataclass(frozen=True, slots=True)
class Noted(Changed):
    """The journal has gained an entry, or an objective in it has been completed."""

    entry: str
    is_completed: bool


class Learn(Arguments):
    shorthand = "entries"

    entries: Many[Annotated[str, reference(ENTRY, role="learned")]]


@ACTIONS.add("learn", Learn, "Put clues or objectives in the journal.")
def learn(run: Run, learn: Learn) -> None:
    for name in learn.entries:
        if _raise_flag(run, KNOWN, name):
            run.board.trace.add(Noted(f"knows('{name}')", True, name, False))


class Complete(Arguments):
    shorthand = "objectives"

    objectives: Many[Annotated[str, reference("objective", role="completed")]]


@ACTIONS.add(
    "complete", Complete, "Tick objectives off. Any that are not yet in the journal are added to it."
)
def complete(run: Run, complete: Complete) -> None:
    for name in complete.objectives:
        KNOWN.set(run.store, name, to=True)
        if _raise_flag(run, COMPLETED, name):
            run.board.trace.add(Noted(f"completed('{name}')", True, name, True))


def _raise_flag(run: Run, slot: Slot[bool], name: str) -> bool:
    """Sets the flag, and returns whether it was unset.

    In a proof, which may omit the flag, it returns False.
    """
    is_news = run.store.keeps_cosmetic_keys and not slot.get(run.store, name)
    slot.set(run.store, name, to=True)
    return is_news


def _tested(kind: str, slot: Slot[bool]) -> ReadBy:
    def resolve(node: Node, scope: Scope) -> str:
        name = scope.resolve(kind, to_text(node, "a name"))
        scope.mentions.append(Mention("tested", slot.key(name), node.place, scope.owner))
        return name

    return compiled(resolve)


class OfEntry(Call):
    may_fail = False
    entry: Annotated[str, _tested(ENTRY, KNOWN)]


@FUNCTIONS.add("knows", OfEntry, "Whether that clue or objective is in the journal.")
def knows(run: Run, call: OfEntry) -> bool:
    return bool(KNOWN.get(run.store, call.entry))


class OfObjective(Call):
    may_fail = False
    objective: Annotated[str, _tested("objective", COMPLETED)]


@FUNCTIONS.add("completed", OfObjective, "Whether that objective has been ticked off.")
def completed(run: Run, call: OfObjective) -> bool:
    return bool(COMPLETED.get(run.store, call.objective))
