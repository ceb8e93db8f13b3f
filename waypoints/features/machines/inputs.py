"""The input `choose`, with which the player takes one of the choices that a machine offers."""

from collections.abc import Iterable
from typing import Annotated

from blackboard.board import Task
from fsm import Model, Node, Scope, fold, to_text
from fsm.scope import compiled
from fsm.source.problems import suggest
from waypoints.core.interface_text import Words
from waypoints.core.world import WorldVerb
from waypoints.features.machines.running import Machines


def _choice(node: Node, scope: Scope) -> str:
    text, known = to_text(node), scope.names.all("choice")
    if fold(text) not in known:
        scope.problems.warn(text.place, f"No machine has this choice.{suggest(text, known.values())}")
    return str(text)


class ChooseStep(Model):
    whole = "text"
    text: Annotated[str, compiled(_choice)]


class Choose(WorldVerb):
    def candidates(self) -> Iterable[tuple[str, ...]]:
        return dict.fromkeys(
            (text,) for machine in Machines.of(self.world).in_reach() for text in machine.choices
        )

    def tests(self, text: str) -> list[Task]:
        return [(self.why_not, text)]

    def why_not(self, text: str) -> str:
        return "" if Machines.of(self.world).machine_offering(text) else "it is not on offer"

    def make(self, text: str) -> None:
        machine = Machines.of(self.world).machine_offering(text)
        assert machine is not None
        machine.request(text, "player")

    def resolve(self, *arguments: str) -> tuple[str, ...]:
        """Finds the choice on offer that has this text in any letter case."""
        offers = list(self.offered())
        alike = (offer for offer in offers if fold(offer[0]) == fold(arguments[0]))
        return arguments if arguments in offers else next(alike, arguments)

    def offered(self) -> Iterable[tuple[str, ...]]:
        return ((text,) for text in Machines.of(self.world).choices())

    def label(self, text: str) -> str:
        machines = Machines.of(self.world)
        machine = machines.machine_offering(text)
        return machines.definitions[machine.name].labels[text](self.world.context) if machine else text

    def hint(self, text: str) -> str:
        return self.translate(Words.CHOOSE, choice=self.label(text))

    def describe(self, text: str) -> str:
        return f"choose '{text}'"

    def doing(self, text: str) -> str:
        return f"choosing '{text}'"

    def alternatives(self, _: str) -> tuple[str, Iterable[str]]:
        return "Choices", (f"'{text}'" for text in Machines.of(self.world).choices())
