"""Adds a machine to the game for each cutscene.

Its state `running` has the timeline as its `do`. Inside that it is `playing` or `paused`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile

from fsm import Many, Model, Node, Prose, Raw, Scope, SourceLocation, Text
from fsm.actions import Action, Actions, compile_actions
from fsm.chart import Chart
from fsm.source.nodes import adopt
from fsm.source.problems import repeated
from fsm.source.scalars import Named, to_milliseconds
from fsm.source.schema import Keyed
from fsm.spec import BranchSpec
from waypoints.features.cutscenes.playing import (
    CUTSCENES,
    PAUSED,
    PLAYING,
    RUNNING,
    Cutscene,
    set_paused,
    set_playing,
)
from waypoints.features.machines.keys import GameStateSpec
from waypoints.features.machines.loading import Finish
from waypoints.features.machines.scripted import (
    ScriptedLoader,
    ScriptedSpec,
    changed,
    going_to,
    named,
    own_action,
)
from waypoints.features.presentation.ongoing import PAUSABLE
from waypoints.features.speech.interrupting import pause_effects, resume_effects, silenced_on_cancelling
from waypoints.features.speech.saying import SELF_TIMED, Spoken


class CutsceneSpec(ScriptedSpec):
    noun = "a cutscene"

    timeline: Keyed[Prose, Many[Raw]]
    """The actions to run at each time, such as `4s`. Times count from the start of the cutscene."""
    skippable: bool = True
    """Whether the player is offered a button to skip it."""


class CutsceneKeys(Model):
    cutscenes: Named[CutsceneSpec] = {}
    """The cutscenes that take place here, each under its name."""


class CutsceneLoader(ScriptedLoader):
    kind = "cutscene"
    requests = ("cutscene", "pause", "resume")

    def inside(
        self, name: str, place: SourceLocation, spec: CutsceneSpec, finishing: tuple[BranchSpec]
    ) -> tuple[str, GameStateSpec, dict[Text, tuple[BranchSpec, ...]], Finish]:
        CUTSCENES.of(self.draft)[name] = Cutscene(spec.locks_movement, spec.skippable)
        SELF_TIMED.of(self.draft)[f"machine/{name}"] = PAUSABLE.of(self.draft)[f"machine/{name}"] = None
        states = {
            named(state, place): GameStateSpec.model_construct(
                on={Text(f"{name}.{word}", place): going_to(to, place)}
            )
            for state, word, to in ((PLAYING, "pause", PAUSED), (PAUSED, "resume", PLAYING))
        }
        running = GameStateSpec.model_construct(states=states, then=finishing)
        return RUNNING, running, {}, partial(_finish, spec)


def _finish(spec: CutsceneSpec, chart: Chart, scope: Scope) -> Chart:
    own, cosmetic = (
        partial(own_action, place=chart.place),
        partial(own_action, place=chart.place, is_cosmetic=True),
    )
    chart = changed(chart, RUNNING, do=_timeline(spec.timeline, scope.but(may_wait=True)))
    chart = changed(
        chart, PLAYING, do=(own(partial(set_playing, True)),), exit=(own(partial(set_playing, False)),)
    )
    pausing = own(partial(set_paused, True)), cosmetic(pause_effects)
    resuming = own(partial(set_paused, False)), cosmetic(resume_effects)
    return silenced_on_cancelling(changed(chart, PAUSED, do=pausing, exit=resuming), RUNNING)


def _timeline(written: Mapping[Text, Sequence[Node]], scope: Scope) -> Actions:
    """Compiles a timeline to one list of actions, with waits between its moments.

    A line does not hold up what follows it, but the cutscene lasts until its last line is over.
    """
    keys: dict[int, Text] = {}
    for key in written:
        with scope.problems.at(key.place):
            if (first := keys.setdefault(0 if key == "0" else to_milliseconds(key), key)) is not key:
                scope.problems.error(key.place, repeated(key, first.place.line))
    actions, now, end = list[Action](), 0, 0
    for time, key in sorted(keys.items()):
        actions += _waiting(time - now, key.place, scope)
        now = time
        moment = compile_actions(written[key], scope)
        # Lines under different branches of an `if` are never both said.
        for line in [it for it in takewhile(lambda it: not it.jumps, moment) if it.pause][1:]:
            scope.problems.warn(
                line.place, "This is said at once with the line before it. Give it a later time."
            )
        for action in moment:
            if action.pause and not isinstance(action.arguments, Spoken):
                scope.problems.error(
                    action.place, "A timeline cannot wait. Put what follows at a later time."
                )
            end = max(end, now + action.pause)
            actions.append(replace(action, pause=0))
    return (*actions, *_waiting(end - now, actions[-1].place, scope)) if actions else ()


def _waiting(milliseconds: int, place: SourceLocation, scope: Scope) -> Actions:
    return compile_actions(adopt({"wait": f"{milliseconds}ms"}, place), scope) if milliseconds > 0 else ()
