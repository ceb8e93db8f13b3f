"""The third pass: references become full names, and expressions, actions and machines are compiled."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from fsm.compiling import compile_chart
from fsm.expressions.compiler import compile_condition
from fsm.expressions.statements import compile_message
from fsm.scope import Mention, Scope
from fsm.source.nodes import Node, Text
from fsm.source.problems import Problems
from fsm.source.scalars import Name
from waypoints.game import keys
from waypoints.game.definitions import (
    Chapter,
    Ending,
    Game,
    Item,
    MachineDefinition,
    ObjectDefinition,
    Scene,
    WaypointDefinition,
    registry_key,
    scene_of,
)
from waypoints.game.fields import to_facing
from waypoints.game.looks import DEFAULT_VISUAL, compile_look
from waypoints.game.spec import GameMachineSpec, ObjectSpec, SceneSpec, WaypointSpec
from waypoints.loading.declaring import declare_all
from waypoints.loading.drafts import Draft
from waypoints.loading.models import find_model

T = TypeVar("T")


def build_game(draft: Draft, problems: Problems) -> tuple[Game, list[Mention]]:
    """The game is fit to play only if there were no problems."""
    builder = _Builder(draft, problems)
    return builder.game(), builder.scope.mentions


def _attempt(compile: Callable[[Any, Scope], T], node: Node | None, scope: Scope) -> T | None:
    """None if nothing was written, or if it has a mistake, which is then reported."""
    if node is not None:
        with scope.problems.at(node.place):
            return compile(node, scope)
    return None


def _name(kind: str, reference: Text | None, scope: Scope) -> str:
    return _attempt(lambda text, _: scope.resolve(kind, text), reference, scope) or ""


def _enables(references: Iterable[Text], scope: Scope) -> tuple[str, ...]:
    targets = scope.names.all("object or group")
    return tuple(
        name for found in references for name in targets.get(_name("object or group", found, scope), ())
    )


def _label(label: Text | None, name: Name) -> str:
    words = name.typed.replace("_", " ").strip()
    return words[:1].upper() + words[1:] if label is None else str(label)


class _Builder:
    def __init__(self, draft: Draft, problems: Problems) -> None:
        self._draft = draft
        self._problems = problems
        self._names, self._initial = declare_all(draft)
        self.scope = Scope(self._names, draft.extensions.actions, draft.extensions.functions, problems)
        self._objects: dict[str, ObjectDefinition] = {}
        self._waypoints: dict[str, WaypointDefinition] = {}

    def game(self) -> Game:
        draft, spec, scope = self._draft, self._draft.game, self.scope
        self._set_look("", Text(DEFAULT_VISUAL) if spec.visual is None else spec.visual, scope)
        scenes = {name: self._scene(name, scene) for name, scene in draft.scenes.items()}
        machines = {
            name: self._machine(name, machine.spec, machine.home)
            for name, machine in draft.machines.items()
            if machine.spec
        }
        self._check_registry_keys(machines.values())
        chapters = {
            str(name): Chapter(self._start(c.start, name), c.reset) for name, c in spec.chapters.items()
        }
        if chapters:
            self._initial[keys.CHAPTER] = next(iter(chapters))
        if chapters and spec.start is not None:
            self._problems.error(
                spec.start.place, "Remove 'start': with 'chapters', the first one starts the game."
            )
        elif not chapters and spec.start is None and "" not in draft.unreadable:
            example = next(iter(self._waypoints), "lobby/entrance")
            self._problems.error(
                spec.written_at, f"The game needs a waypoint to start at, as in 'start: {example}'."
            )
        return Game(
            folder=draft.folder,
            title=str(spec.title or draft.folder.resolve().name),
            start=next(iter(chapters.values())).start if chapters else self._start(spec.start, ""),
            chapters=chapters,
            items=self._items(),
            endings={str(n): Ending(str(n), _label(e.text, n), e.win) for n, e in spec.endings.items()},
            scenes=scenes,
            objects=self._objects,
            waypoints=self._waypoints,
            machines=machines,
            initial=self._initial,
            names=self._names,
            extensions=draft.extensions,
        )

    def _start(self, reference: Text | None, chapter: str) -> str:
        name = _name("waypoint", reference, self.scope)
        if reference and name and (only := self._waypoints[name].chapter) not in ("", chapter):
            self._problems.error(
                reference.place, f"Play cannot start at {name}: it exists only in chapter '{only}'."
            )
        return name

    def _items(self) -> dict[str, Item]:
        items: dict[str, Item] = {}
        recipes: dict[frozenset[str], str] = {}
        for name, spec in self._draft.game.items.items():
            parts = frozenset(_name("item", part, self.scope) for part in spec.made_from)
            items[str(name)] = Item(_label(spec.label, name), parts)
            if parts and "" not in parts:
                if len(parts) < 2:
                    self._problems.error(
                        spec.made_from[0].place, "'made_from' needs two or more different items."
                    )
                elif (first := recipes.setdefault(parts, name)) != name:
                    self._problems.error(spec.made_from[0].place, f"'{first}' is made from the same items.")
        return items

    def _scene(self, name: str, spec: SceneSpec) -> Scene:
        scope = self.scope.but(space=name)
        self._set_look(name, spec.visual, scope)
        objects = [self._object(f"{name}/{bare}", bare, found, scope) for bare, found in spec.objects.items()]
        self._objects.update({found.name: found for found in objects})
        for bare, waypoint in spec.waypoints.items():
            self._waypoints[f"{name}/{bare}"] = self._waypoint(f"{name}/{bare}", bare, waypoint, scope)
        beside = tuple(_name("scene", other, scope) for other in spec.beside)
        return Scene(beside, tuple(found.name for found in objects), spec.ambient, spec.sky)

    def _object(self, name: str, bare: Name, spec: ObjectSpec, scope: Scope) -> ObjectDefinition:
        if spec.shape and spec.model is not None:
            self._problems.error(spec.model.place, "An object has a 'shape' or a 'model', not both.")
        return ObjectDefinition(
            name=name,
            label=_label(spec.label, bare),
            chapter=_name("chapter", spec.chapter, scope),
            spec=spec,
            model=_attempt(lambda path, _: find_model(self._draft.folder, path), spec.model, scope),
            properties=self._names.all("object")[name],
            visible_if=_attempt(compile_condition, spec.visible_if, scope),
            sends=tuple(filter(None, (_attempt(compile_message, event, scope) for event in spec.sends))),
        )

    def _waypoint(self, name: str, bare: Name, spec: WaypointSpec, scope: Scope) -> WaypointDefinition:
        self._set_look(name, spec.visual, scope)
        for link in spec.links:
            other = _name("waypoint", link.to, scope)
            for source, destination in [(name, other)] + [(other, name)] * (not link.one_way):
                self._initial[keys.flag(keys.links_from(source), destination)] = True
                scope.mentions.append(Mention("linked", destination, link.to.place, source))
            if link.at or link.facing is not None:
                self._initial[keys.marker(name, other)] = (link.at, _attempt(to_facing, link.facing, scope))
        return WaypointDefinition(
            name=name,
            label=_label(spec.label, bare),
            chapter=_name("chapter", spec.chapter, scope),
            at=spec.at,
            facing=_attempt(to_facing, spec.facing, scope),
            enables=_enables(spec.enables, scope),
            place=bare.place,
        )

    def _machine(self, name: str, spec: GameMachineSpec, home: str) -> MachineDefinition:
        waypoint = self._waypoints.get(home)
        scope = self.scope.but(space=scene_of(name), address=home if waypoint else "")
        chapter, inherited = _name("chapter", spec.chapter, scope), waypoint.chapter if waypoint else ""
        if spec.chapter and chapter and inherited not in ("", chapter):
            self._problems.error(
                spec.chapter.place, f"This machine's waypoint exists only in chapter '{inherited}'."
            )
        if spec.starts == "on_arrival" and not waypoint:
            self._problems.error(spec.written_at, "Only a waypoint's machine can have 'starts: on_arrival'.")
        always = _enables(spec.enables, scope)
        return MachineDefinition(
            chart=compile_chart(name, spec, scope),
            home=home,
            chapter=chapter or inherited,
            on_arrival=spec.starts == "on_arrival",
            enables={
                str(state): always + _enables(found.enables, scope) for state, found in spec.states.items()
            },
            locking_states=frozenset(
                str(state) for state, found in spec.states.items() if found.locks_movement
            ),
        )

    def _set_look(self, home: str, node: Node | None, scope: Scope) -> None:
        if look := _attempt(compile_look, node, scope):
            self._initial[keys.look(home)] = look

    def _check_registry_keys(self, machines: Iterable[MachineDefinition]) -> None:
        """A chapter and a scene may share a name, and then two machines could share a key."""
        taken: dict[str, MachineDefinition] = {}
        for machine in machines:
            key = registry_key("machine", machine.name, machine.chapter)
            if (first := taken.setdefault(key, machine)) is not machine:
                self._problems.error(
                    machine.chart.place,
                    f"The machine at {first.chart.place} also has the key {key}. Rename one.",
                )
