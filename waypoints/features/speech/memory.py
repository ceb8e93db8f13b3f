"""Remembers what has been said: the log, the lines under way, and the question that goes with each choice.

A machine's *question* is the line that was said just as it began to offer its choices. It is shown for as
long as they are.
"""

from collections.abc import Iterator
from functools import partial

from blackboard import Access, Event, Slot
from fsm import Machine
from fsm.chart import State
from fsm.machine import MACHINE_RESUME, OPTION
from waypoints.core.services import Rank
from waypoints.core.world import BaseWorld, WorldService
from waypoints.features.machines.loading import MACHINES
from waypoints.features.machines.running import Machines
from waypoints.features.presentation.ongoing import Ongoing
from waypoints.features.speech.lines import Said

MAX_LOG = 200
CHOSEN = ">"
"""The speaker that the log gives for a choice that the player took."""

Wording = tuple[str, str, str]
"""A line's name, and its `who` and its text as they were shown."""
Log = tuple[tuple[str, str], ...]
LOG = Slot[Log]("log", Log, cosmetic=True)
"""Who said what, oldest first."""
QUESTIONS = Slot[Wording]("question", Wording, ("machine", ""), cosmetic=True)
"""The questions, by machine and state."""
LINES = Ongoing[Wording]("lines", Wording)

_ANYONE = ""


class SpeechMemory(WorldService):
    def __init__(self, world: BaseWorld) -> None:
        super().__init__(world)
        self._machines = Machines.of(world)
        definitions = MACHINES.of(world.game) if world.store.keeps_cosmetic_keys else {}
        self._asking = {name for name, found in definitions.items() if found.choices}
        cosmetically = partial(partial, world.store.call_as, Access.COSMETIC)
        for name in self._asking:
            self._machines.all[name].on_offer = cosmetically(self._keep_question)
            log = cosmetically(self._log_choice)
            world.board.subscribe(OPTION, log, address=f"machine/{name}", rank=Rank.MACHINES, listener=None)
            recall = cosmetically(partial(self._recall_last_line, self._machines.all[name]))
            world.board.subscribe(
                MACHINE_RESUME, recall, address=f"machine/{name}", rank=Rank.MACHINES, listener=None
            )

    def note(self, said: Said) -> None:
        world, wording = self.world, (said.line, said.who, said.text)
        self._log(said.who, said.text)
        kind, _, machine = said.owner.partition("/")
        if kind == "machine" and (said.milliseconds or machine in self._asking):
            LINES.add(world, machine, said.milliseconds or 0, wording)
        world.board.memo.setdefault(self, {}).update({said.owner: wording, _ANYONE: wording})

    def lines_under_way(self, machine: str = "") -> Iterator[Said]:
        for name, start, milliseconds, wording in LINES.under_way(self.world, machine):
            yield self._said(wording, milliseconds, start, f"machine/{name}")

    def questions(self) -> Iterator[Said]:
        """The questions that go with the choices on offer."""
        world = self.world
        for found in () if world.why_no_input() else self._machines.in_reach():
            machine = self._machines.all[found.name]
            offering = filter(None, map(machine.state_offering, machine.options()))
            for state in dict.fromkeys(state.name for state in offering):
                if wording := QUESTIONS.get(world.store, found.name, state):
                    yield self._said(wording, None, world.now, f"machine/{found.name}")

    def _said(self, wording: Wording, milliseconds: int | None, time: int, owner: str) -> Said:
        """A save may be in another language, so the game's own words are used where they can be."""
        name, who, text = wording
        if line := self.world.game.names.all("line").get(name):
            who = line.who(self.world.context) if line.who and line.who.is_constant else who
            text = line.text(self.world.context) if line.text.is_constant else text
        return Said(text, who, milliseconds, name, time, owner)

    def _log(self, who: str, text: str) -> None:
        log = LOG.get(self.world.store) or ()
        if text and log[-1:] != ((who, text),):
            LOG.set(self.world.store, to=(*log[1 - MAX_LOG :], (who, text)))

    def _log_choice(self, event: Event) -> None:
        machine = self._machines.definitions[event.to.removeprefix("machine/")]
        self._log(CHOSEN, machine.labels[event.data["label"]](self.world.context))

    def _recall_last_line(self, machine: Machine, _: Event) -> None:
        """When a wait ends, counts the last line as just said, if that line ends now or choices come next."""
        if latest := LINES.latest(self.world, machine.name):
            start, milliseconds, wording = latest
            if start + milliseconds == self.world.now or any(state.options for state in machine.active):
                self.world.board.memo.setdefault(self, {})[f"machine/{machine.name}"] = wording

    def _keep_question(self, machine: Machine, state: State) -> None:
        world, just_said = self.world, self.world.board.memo.get(self, {})
        question = just_said.get(f"machine/{machine.name}")
        if not question and any(found.name == machine.name for found in self._machines.in_reach()):
            question = just_said.get(_ANYONE)
        QUESTIONS.set(world.store, machine.name, state.name, to=question)
