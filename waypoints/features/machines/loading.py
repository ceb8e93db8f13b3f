"""Expands and compiles the machines of the game, its scenes and its waypoints."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

from fsm import Label, Map, Node, Problems, Scope, SourceLocation, Text, fold
from fsm.analysis import unreachable_states
from fsm.chart import Chart, state_kind
from fsm.compiling import compile_chart, declare_machine
from fsm.expressions.interpolation import compile_label
from fsm.source.problems import suggest
from fsm.source.scalars import Name
from fsm.source.schema import validate
from fsm.spec import every_state
from fsm.templates import Templates, expand, stray_arguments
from waypoints.core.game import BaseGame, Table
from waypoints.core.inputs import Input
from waypoints.core.loading.loader import Loader, Warnings, full_name, members
from waypoints.core.names import registry_key, scene_of
from waypoints.features.machines.keys import GameMachineSpec, GameStateSpec
from waypoints.features.movement.loading import WaypointLoader
from waypoints.features.movement.waypoint import WAYPOINTS


@dataclass(frozen=True)
class MachineDefinition:
    chart: Chart
    labels: Mapping[str, Label]
    """What the player reads for each choice. The rules know a choice by its text as it is written."""
    home: str
    """The waypoint or scene that it is on, or "" for the game."""
    chapter: str
    on_arrival: bool
    enables: Mapping[str, tuple[str, ...]]
    """By state: the objects that it enables, including those that the whole machine enables."""
    locking_states: frozenset[str]
    exclusive_states: frozenset[str]
    """The states that have `locks_objects`."""
    clues: tuple[str, ...]
    answers: Mapping[str, tuple[Input, ...]]
    """The right inputs in each state that has an `answer`."""
    scaffolding: frozenset[str]
    """The states of a generated machine that hold nothing that the author wrote. No warning names them."""

    @property
    def name(self) -> str:
        return self.chart.name

    @cached_property
    def choices(self) -> dict[str, bool]:
        """Each choice that some state offers, and whether one of its guards can raise an error."""
        choices: dict[str, bool] = {}
        for state in self.chart.states.values():
            for text, transition in state.options.items():
                choices[text] = choices.get(text) or any(guard.may_fail for guard in transition.guards)
        return choices

    @cached_property
    def ever_enabled(self) -> dict[str, None]:
        return dict.fromkeys(name for names in self.enables.values() for name in names)

    @property
    def matters_in_reach(self) -> bool:
        return bool(
            self.locking_states or self.exclusive_states or any(self.enables.values()) or self.choices
        )


MACHINES = Table[MachineDefinition]()


Finish = Callable[[Chart, Scope], Chart]
"""Changes a generated machine's chart in ways that its spec cannot say."""


class _Written(NamedTuple):
    spec: GameMachineSpec | None
    home: str
    place: SourceLocation
    finish: Finish | None = None


class MachineLoader(Loader):
    def read(self) -> None:
        draft = self.draft
        draft.read_templates("machines", draft.extensions.templates)
        self._written: dict[str, _Written] = {}
        for home, spec in self.homes():
            for bare, node in spec.machines.items():
                machine = None
                with self.problems.at(node.place):
                    machine = _machine_spec(node, draft.extensions.templates, self.problems)
                self.add(bare, machine, home=home)
            spec.machines.clear()  # The YAML nodes of a large game take much memory.

    def homes(self) -> Iterator[tuple[str, Any]]:
        """The game, each scene and each waypoint, by name and with their keys, in written order."""
        yield "", self.draft.game
        for scene, spec in self.draft.scenes.items():
            yield scene, spec
            waypoints = WaypointLoader.of(self.draft).specs[scene]
            yield from ((f"{scene}/{bare}", waypoint) for bare, waypoint in waypoints.items())

    def add(
        self, bare: Name, spec: GameMachineSpec | None, finish: Finish | None = None, *, home: str
    ) -> None:
        """Adds a machine.

        Another feature can call this from its own `read`, with a machine that it generated.
        """
        if first := self._written.get(name := machine_name(bare, home)):
            where = "scene" if home else "game"
            what = "machine, conversation or cutscene" if finish else "machine"
            message = f"This {where} already has a {what} called '{bare}', on line {first.place.line}."
            self.problems.error(bare.place, message)
        else:
            self._written[name] = _Written(spec, home, bare.place, finish)

    def declare(self) -> None:
        for name, (spec, *_) in self._written.items():
            declare_machine(name, spec, self.names)
            if spec is None:
                self.names.unreadable.add(state_kind(name))
                continue
            self.draft.places[f"machine/{name}"] = spec.written_at
            for text in _choices(spec):
                self.names.declare("choice", fold(text), str(text))

    def build(self) -> None:
        for name, (spec, home, _, finish) in self._written.items():
            if spec:
                self.draft.compile_jobs.append(partial(self._compile, name, spec, home, finish))

    def finish(self) -> None:
        """Reports machines that share a registry key, as they can if a chapter has a scene's name."""
        taken: dict[str, MachineDefinition] = {}
        for machine in MACHINES.of(self.draft).values():
            key = registry_key("machine", machine.name, machine.chapter)
            if (first := taken.setdefault(key, machine)) is not machine:
                message = f"The machine at {first.chart.place} also has the key {key}. Rename one."
                self.problems.error(machine.chart.place, message)

    def check(self, game: BaseGame) -> Warnings:
        for machine in MACHINES.of(game).values():
            for state in unreachable_states(machine.chart):
                if state.name not in machine.scaffolding:
                    yield (
                        state.place,
                        f"Nothing leads to the state '{state.name}' of machine '{machine.name}'.",
                    )

    def _compile(
        self, name: str, spec: GameMachineSpec, home: str, finish: Finish | None, game: Scope
    ) -> None:
        waypoint = WAYPOINTS.of(self.draft).get(home)
        scope = game.but(space=scene_of(name), address=home if waypoint else "", owner=f"machine/{name}")
        chapter, inherited = full_name("chapter", spec.chapter, scope), waypoint.chapter if waypoint else ""
        if spec.chapter and chapter and inherited not in ("", chapter):
            scope.problems.error(
                spec.chapter.place, f"This machine's waypoint exists only in chapter '{inherited}'."
            )
        if spec.starts == "on_arrival" and not waypoint:
            scope.problems.error(spec.written_at, "Only a waypoint's machine can have 'starts: on_arrival'.")
        always = members(spec.enables, scope)
        states = {str(state): found for state, found in every_state(spec)}
        scope.problems.count_values(len(always) * len(states), spec.written_at)
        chart = compile_chart(name, spec, scope)
        MACHINES.of(self.draft)[name] = MachineDefinition(
            chart=finish(chart, scope) if finish else chart,
            labels={str(text): compile_label(text, scope, "choice") for text in _choices(spec)},
            home=home,
            chapter=chapter or inherited,
            on_arrival=spec.starts == "on_arrival",
            enables={state: always + members(found.enables, scope) for state, found in states.items()},
            locking_states=frozenset(state for state, found in states.items() if found.locks_movement),
            exclusive_states=frozenset(state for state, found in states.items() if found.locks_objects),
            clues=tuple(full_name("clue", clue, scope) for clue in spec.clues),
            answers={state: tuple(_answers(found, scope)) for state, found in states.items() if found.answer},
            scaffolding=frozenset(
                state for state, it in states.items() if finish and not (it.do or it.states)
            ),
        )


def machine_name(bare: str, home: str) -> str:
    return f"{home.partition('/')[0]}/{bare}" if home else str(bare)


def _choices(spec: GameMachineSpec) -> Iterator[Text]:
    return (text for _, state in every_state(spec) for text in state.choices)


def _answers(state: GameStateSpec, scope: Scope) -> Iterator[Input]:
    choices = {fold(text): str(text) for text in state.choices}
    for answer in state.answer:
        if fold(answer) in choices:
            yield Input("choose", (choices[fold(answer)],))
        elif choices and not scope.names.lookup("object or group", answer, scope.space):
            message = f"'{answer}' is neither a choice of this state nor an object."
            scope.problems.error(answer.place, message + suggest(answer, choices.values()))
        else:
            yield from (Input("click", (name,)) for name in members([answer], scope))


def _machine_spec(node: Node, templates: Templates, problems: Problems) -> GameMachineSpec | None:
    expanded = expand(node, templates, problems)
    if isinstance(expanded, Map) and expanded is not node:
        stray = stray_arguments(node, templates, GameMachineSpec.known_keys(), problems)
        _, expanded = expanded.separate(*stray)
    return validate(GameMachineSpec, expanded, problems)
