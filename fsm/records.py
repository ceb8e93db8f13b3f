"""The records that machines and reactions add to the trace."""

from dataclasses import dataclass

from blackboard import Record, Value
from blackboard.events import show


@dataclass(frozen=True, slots=True)
class Took(Record):
    """A transition was taken. `target` is None if it has no `to`."""

    depth = 2
    machine: str
    trigger: str
    source: str
    target: str | None
    number: int
    branch: int
    """Which of the transition's branches, counted from 0."""
    also_entered: tuple[str, ...] = ()
    """The states around the target and inside it that are entered with it."""

    def describe(self) -> str:
        change = f"stays in {self.source}" if self.target is None else f"{self.source} -> {self.target}"
        return f"machine/{self.machine} took '{self.trigger}': {change}{_with(self.also_entered)}"


@dataclass(frozen=True, slots=True)
class Declined(Record):
    """A guard did not hold."""

    depth = 2
    listener: str
    trigger: str
    guard: str
    values: tuple[tuple[str, Value], ...]

    def describe(self) -> str:
        values = explain(dict(self.values))
        return f"{self.listener} refused '{self.trigger}': \"{self.guard}\" is false{values}"


@dataclass(frozen=True, slots=True)
class Missed(Record):
    """A listener that subscribes to this event ignored it, and `cause` says why."""

    depth = 2
    listener: str
    cause: str

    def describe(self) -> str:
        return f"{self.listener} never heard it: {self.cause}"


@dataclass(frozen=True, slots=True)
class Switched(Record):
    """A machine started in `state`, or stopped if that is empty."""

    depth = 2
    machine: str
    state: str
    also_entered: tuple[str, ...] = ()

    def describe(self) -> str:
        change = f"started in {self.state}{_with(self.also_entered)}" if self.state else "stopped"
        return f"machine/{self.machine} {change}"


def _with(states: tuple[str, ...]) -> str:
    return f" (with {', '.join(states)})" if states else ""


@dataclass(frozen=True, slots=True)
class VariableSet(Record):
    name: str
    value: Value

    def describe(self) -> str:
        return f"{self.name} = {show(self.value)}"


def explain(values: dict[str, Value]) -> str:
    """The values of an expression's inputs, to append to a sentence about it."""
    return f" ({', '.join(f'{name} is {show(value)}' for name, value in values.items())})" if values else ""
