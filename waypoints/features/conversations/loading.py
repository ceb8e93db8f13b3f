"""Adds a machine to the game for each conversation, and a variable for each once-only option."""

from functools import partial

from fsm import Scope, SourceLocation, Text
from fsm.chart import STATE, WAITING_AT, Chart
from fsm.names import bare_name
from fsm.source.scalars import Name
from fsm.spec import BranchSpec
from fsm.types import BOOL, VARIABLES, Variable
from waypoints.core.game import BaseGame
from waypoints.core.loading.loader import Warnings, unmentioned
from waypoints.core.world import Run
from waypoints.features.conversations.keys import ConversationSpec
from waypoints.features.conversations.script import TALKING, Script
from waypoints.features.machines.keys import GameStateSpec
from waypoints.features.machines.loading import Finish
from waypoints.features.machines.scripted import (
    IDLE,
    OUTER_STATES,
    Request,
    ScriptedLoader,
    leaving_unless,
    leaving_when,
)
from waypoints.features.speech.interrupting import silenced_on_cancelling
from waypoints.features.speech.saying import SELF_TIMED


class ConversationLoader(ScriptedLoader):
    kind = "conversation"
    requests = ("talk",)

    def read(self) -> None:
        self._topics: dict[Name, None] = {}
        super().read()

    def inside(
        self, name: str, place: SourceLocation, spec: ConversationSpec, finishing: tuple[BranchSpec]
    ) -> tuple[str, GameStateSpec, dict[Text, tuple[BranchSpec, ...]], Finish]:
        bare, draft = bare_name(name), self.draft
        prefix = bare if bare.isidentifier() else f"_{bare}"
        script = Script(prefix, spec.script, place, draft)
        for variable, written_at in script.variables.items():
            self._declare_variable(name.removesuffix(bare) + variable, written_at)
        self._topics |= dict.fromkeys(script.topics)
        draft.declare("topic", script.topics)
        SELF_TIMED.of(draft)[f"machine/{name}"] = None

        def finish(chart: Chart, _: Scope) -> Chart:
            for menu, onward in script.menus:
                options = chart.states[menu].options.values()
                chart = leaving_unless(chart, menu, options, onward, "no option is left")
            for state, onward in script.interludes:
                if isinstance(request := chart.states[state].do[0].arguments, Request):
                    other = request.event.rpartition(".")[0]
                    has_ended = partial(_has_ended, name + chart.states[state].suffix, other)
                    chart = leaving_when(chart, state, has_ended, onward, f"{other} has ended")
            return silenced_on_cancelling(chart, TALKING)

        locks = {"locks_movement": spec.locks_movement, "locks_objects": spec.locks_movement}
        talking = GameStateSpec.model_construct(None, states=script.states(), done=finishing, **locks)
        return TALKING, talking, script.ways_in, finish

    def check(self, game: BaseGame) -> Warnings:
        yield from super().check(game)
        yield from unmentioned(
            game, self._topics, "topic unlocked", "No 'unlock_topic' names the topic '{}'."
        )

    def _declare_variable(self, name: str, place: SourceLocation) -> None:
        if name in self.names.all("variable"):
            self.problems.error(place, f"This option needs the variable '{name}'. Give it another 'name'.")
        self.names.declare("variable", name, Variable(name, VARIABLES.key(name), BOOL))
        self.draft.initial[VARIABLES.key(name)] = False


def _has_ended(waiting: str, machine: str, run: Run) -> bool:
    """Whether `machine` has started and stopped. `waiting` is the key of the state that asked it to start."""
    return (
        WAITING_AT.get(run.store, waiting) is None and (STATE.get(run.store, machine) or IDLE) in OUTER_STATES
    )
