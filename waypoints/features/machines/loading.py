"""Expands and compiles the machines of the game, its scenes and its waypoints."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from fsm import Map, Node, Problems, Scope, SourceLocation, fold
from fsm.chart import Chart, state_kind
from fsm.compiling import compile_chart, declare_machine
from fsm.source.scalars import Name
from fsm.source.schema import validate
from fsm.templates import Templates, expand, stray_arguments
from waypoints.core.game import BaseGame, Table
from waypoints.core.loading.loader import Loader, Warnings, full_name, members
from waypoints.core.names import registry_key, scene_of
from waypoints.features.machines.keys import GameMachineSpec
from waypoints.features.movement.loading import WaypointLoader
from waypoints.features.movement.waypoint import WAYPOINTS


@dataclass(frozen=True)
class MachineDefinition:
    chart: Chart
    home: str
    """The waypoint or scene that it is on, or "" for the game."""
    chapter: str
    on_arrival: bool
    enables: Mapping[str, tuple[str, ...]]
    """By state: the objects that it enables, including those that the whole machine enables."""
    locking_states: frozenset[str]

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
        return bool(self.locking_states or any(self.enables.values()) or self.choices)


MACHINES = Table[MachineDefinition]()


class _Written(NamedTuple):
    spec: GameMachineSpec | None
    home: str
    place: SourceLocation


class MachineLoader(Loader):
    def read(self) -> None:
        draft = self.draft
        draft.read_templates("machines", draft.extensions.templates)
        self._written: dict[str, _Written] = {}
        self._add(draft.game.machines, "", "")
        for scene, spec in draft.scenes.items():
            self._add(spec.machines, scene, scene)
            for bare, waypoint in WaypointLoader.of(draft).specs[scene].items():
                self._add(waypoint.machines, scene, f"{scene}/{bare}")

    def declare(self) -> None:
        for name, (spec, _, _) in self._written.items():
            declare_machine(name, spec, self.names)
            if spec is None:
                self.names.unreadable.add(state_kind(name))
                continue
            self.draft.places[f"machine/{name}"] = spec.written_at
            for text in (text for state in spec.states.values() for text in state.choices):
                self.names.declare("choice", fold(text), str(text))

    def build(self) -> None:
        for name, (spec, home, _) in self._written.items():
            if spec:
                self.draft.compile_jobs.append(partial(self._compile, name, spec, home))

    def finish(self) -> None:
        """A chapter and a scene may share a name, and then two machines could share a key in the registry."""
        taken: dict[str, MachineDefinition] = {}
        for machine in MACHINES.of(self.draft).values():
            key = registry_key("machine", machine.name, machine.chapter)
            if (first := taken.setdefault(key, machine)) is not machine:
                message = f"The machine at {first.chart.place} also has the key {key}. Rename one."
                self.problems.error(machine.chart.place, message)

    def check(self, game: BaseGame) -> Warnings:
        for machine in MACHINES.of(game).values():
            for state in machine.chart.unreachable_states():
                yield state.place, f"Nothing leads to the state '{state.name}' of machine '{machine.name}'."

    def _add(self, written: dict[Name, Node], scene: str, home: str) -> None:
        for bare, node in written.items():
            name = f"{scene}/{bare}" if scene else str(bare)
            if name in self._written:
                line = self._written[name].place.line
                self.problems.error(
                    bare.place, f"This scene already has a machine called '{bare}', on line {line}."
                )
                continue
            spec = None
            with self.problems.at(node.place):
                spec = _machine_spec(node, self.draft.extensions.templates, self.problems)
            self._written[name] = _Written(spec, home, bare.place)
        written.clear()  # The YAML nodes of a large game take much memory.

    def _compile(self, name: str, spec: GameMachineSpec, home: str, game: Scope) -> None:
        waypoint = WAYPOINTS.of(self.draft).get(home)
        scope = game.but(space=scene_of(name), address=home if waypoint else "", owner=f"machine/{name}")
        chapter, inherited = full_name("chapter", spec.chapter, scope), waypoint.chapter if waypoint else ""
        if spec.chapter and chapter and inherited not in ("", chapter):
            scope.problems.error(
                spec.chapter.place, f"This machine's waypoint exists only in chapter '{inherited}'."
            )
        if spec.starts == "on_arrival" and not waypoint:
            scope.problems.error(spec.written_at, "Only a waypoint's machine can have 'starts: on_arrival'.")
        for text in (text for state in spec.states.values() for text in state.choices):
            # This only lists it for translators. The rules know a choice by its untranslated text.
            scope.wording(text)
        always = members(spec.enables, scope)
        scope.problems.count_values(len(always) * len(spec.states), spec.written_at)
        states = {str(state): found for state, found in spec.states.items()}
        MACHINES.of(self.draft)[name] = MachineDefinition(
            chart=compile_chart(name, spec, scope),
            home=home,
            chapter=chapter or inherited,
            on_arrival=spec.starts == "on_arrival",
            enables={state: always + members(found.enables, scope) for state, found in states.items()},
            locking_states=frozenset(state for state, found in states.items() if found.locks_movement),
        )


def _machine_spec(node: Node, templates: Templates, problems: Problems) -> GameMachineSpec | None:
    expanded = expand(node, templates, problems)
    if isinstance(expanded, Map) and expanded is not node:
        stray = stray_arguments(node, templates, GameMachineSpec.known_keys(), problems)
        _, expanded = expanded.separate(*stray)
    return validate(GameMachineSpec, expanded, problems)
