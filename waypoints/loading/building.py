"""The third pass: references become full names, and expressions, actions and machines are compiled."""

from collections.abc import Iterable, Mapping

from fsm.compiling import compile_chart
from fsm.expressions.interpolation import compile_phrase
from fsm.names import bare_name
from fsm.scope import Mention, Scope
from fsm.source.nodes import Node, Text, fold
from fsm.source.problems import Invalid, Problems, suggest
from fsm.types import BOOL, FLOAT, TEXT, Type
from waypoints.core.assets import FONTS
from waypoints.core.loading.resolving import attempt, attempt_each, full_name, label_of, members
from waypoints.game import keys
from waypoints.game.appearance import Material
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
from waypoints.game.kinds import CARRIED
from waypoints.game.looks import DEFAULT_VISUAL, compile_look
from waypoints.game.spec import GameMachineSpec, SceneSpec
from waypoints.game.wiring import Emission
from waypoints.loading.declaring import declare_all
from waypoints.loading.drafts import Draft
from waypoints.loading.objects import build_object
from waypoints.loading.places import build_scene, build_waypoint
from waypoints.loading.prefabs import ObjectDraft
from waypoints.loading.triggers import build_trigger

# A value's type travels one relay further with each pass.
_MAX_PASSES = 12


def build_game(draft: Draft, problems: Problems) -> Game:
    """The game is fit to play only if there were no problems.

    Relays are first taken to carry whole numbers. If one is sent anything else, the game is built again.
    """
    carried: dict[str, Type] = {}
    for _ in range(_MAX_PASSES):
        trial = problems.copy()
        builder = _Builder(draft, carried, trial)
        game = builder.game()
        assumed, carried = carried, _carried(builder.scope.mentions, draft)
        if carried == assumed:
            break
    problems.include(trial)
    return game


def _carried(mentions: Iterable[Mention], draft: Draft) -> dict[str, Type]:
    types = {type.python.__name__: type for type in (BOOL, FLOAT, TEXT)}
    carried: dict[str, Type] = {}
    for role, name, _, sent in mentions:
        if (
            role == "valued"
            and sent in types
            and CARRIED in draft.objects[name].kind.ports().outputs.values()
        ):
            carried.setdefault(name, types[sent])
    return carried


def _item_emission(node: Node, scope: Scope) -> Emission | None:
    emission = scope.validate(Emission, node)
    if emission and (emission.radius or emission.every or emission.by == "flow"):
        raise Invalid("An item emits only by contact, when it is used on an object.")
    return emission


class _Builder:
    def __init__(self, draft: Draft, carried: Mapping[str, Type], problems: Problems) -> None:
        self._draft = draft
        self._problems = problems
        self._names, self._initial = declare_all(draft, carried, problems)
        self.scope = Scope(
            self._names,
            draft.extensions.actions,
            draft.extensions.functions,
            problems,
            host=draft.assets,
            translations=draft.translations,
        )
        self._labels: dict[str, list[Mention]] = {}
        self._objects: dict[str, ObjectDefinition] = {}
        self._waypoints: dict[str, WaypointDefinition] = {}
        self._objects_by_scene: dict[str, list[ObjectDraft]] = {}
        for name, thing in draft.objects.items():
            self._objects_by_scene.setdefault(scene_of(name), []).append(thing)

    def game(self) -> Game:
        draft, spec, scope = self._draft, self._draft.game, self.scope
        self._set_look("", Text(DEFAULT_VISUAL) if spec.visual is None else spec.visual, scope)
        for material, node in spec.materials.items():
            self._names.declare("material", str(material), scope.validate(Material, node))
        scenes = {name: self._scene(name, scene) for name, scene in draft.scenes.items()}
        machines = {
            name: self._machine(name, machine.spec, machine.home)
            for name, machine in draft.machines.items()
            if machine.spec
        }
        self._check_registry_keys(machines.values())
        self._mention_labels(machines.values())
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
            id=str(spec.id or ""),
            title=str(scope.wording(spec.title) if spec.title else draft.folder.resolve().name),
            start=next(iter(chapters.values())).start if chapters else self._start(spec.start, ""),
            hints=spec.hints,
            chapters=chapters,
            items=self._items(),
            endings={
                str(n): Ending(str(n), label_of(e.text, n, scope), e.win, n.place)
                for n, e in spec.endings.items()
            },
            scenes=scenes,
            objects=self._objects,
            waypoints=self._waypoints,
            machines=machines,
            triggers={
                name: build_trigger(name, found, scope.but(owner=f"trigger/{name}"))
                for name, found in draft.triggers.items()
            },
            rules={
                name: build_trigger(name, found, scope.but(owner=f"rule/{name}"))
                for name, found in draft.rules.items()
            },
            strips={
                str(n): full_name("stim", s.strips, scope)
                for n, s in spec.stims.items()
                if s.strips is not None
            },
            pools={str(name): count for name, count in spec.pools.items()},
            renamed=self._renamed(),
            initial=self._initial,
            names=self._names,
            extensions=draft.extensions,
            assets=draft.assets,
            font=attempt(lambda path, _: draft.assets.find(path, FONTS), spec.font, scope),
            translations=draft.translations,
            mentions=tuple(scope.mentions),
        )

    def _start(self, reference: Text | None, chapter: str) -> str:
        name = full_name("waypoint", reference, self.scope)
        if reference and name and (only := self._waypoints[name].chapter) not in ("", chapter):
            self._problems.error(
                reference.place, f"Play cannot start at {name}: it exists only in chapter '{only}'."
            )
        return name

    def _renamed(self) -> dict[str, str]:
        written = self._draft.game.renamed
        # A state may be written as `machine.state`.
        renamed = {fold(old).rpartition(".")[2]: fold(new).rpartition(".")[2] for old, new in written.items()}
        if not written:
            return renamed
        known = {name for full in self._names.everything() for name in (full, bare_name(full))}
        allowed = known | renamed.keys() | self._draft.rules.keys()
        for new in written.values():
            if fold(new).rpartition(".")[2] not in allowed:
                self._problems.warn(new.place, f"Nothing is called '{new}' now.{suggest(fold(new), known)}")
        return renamed

    def _items(self) -> dict[str, Item]:
        items: dict[str, Item] = {}
        recipes: dict[frozenset[str], str] = {}
        for name, spec in self._draft.game.items.items():
            parts = frozenset(full_name("item", part, self.scope) for part in spec.made_from)
            items[str(name)] = Item(
                label_of(spec.label, name, self.scope),
                attempt(compile_phrase, spec.text, self.scope),
                parts,
                attempt_each(_item_emission, spec.emits, self.scope),
                name.place,
            )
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
        objects = self._objects_by_scene.get(name, [])
        for draft in objects:
            owner = self._objects.get(draft.owner.name) if draft.owner else None
            labels = self._labels.setdefault(draft.name, [])
            self._objects[draft.name] = build_object(draft, owner, scope, self._initial, labels)
        for bare, waypoint in spec.waypoints.items():
            full = f"{name}/{bare}"
            self._set_look(full, waypoint.visual, scope)
            node = self._draft.waypoint_nodes.get(full)
            self._waypoints[full] = build_waypoint(
                full, bare, waypoint, node, scope.but(owner=f"waypoint/{full}"), self._initial
            )
        return build_scene(spec, self._draft.models.get(name), tuple(found.name for found in objects), scope)

    def _mention_labels(self, machines: Iterable[MachineDefinition]) -> None:
        """Only an object that can be clicked ever shows its label."""
        enabled = [found.enables for found in self._waypoints.values()]
        enabled += [names for found in machines for names in found.enables.values()]
        for name in dict.fromkeys(name for names in enabled for name in names):
            self.scope.mentions.extend(self._labels.get(name, ()))

    def _machine(self, name: str, spec: GameMachineSpec, home: str) -> MachineDefinition:
        waypoint = self._waypoints.get(home)
        scope = self.scope.but(
            space=scene_of(name), address=home if waypoint else "", owner=f"machine/{name}"
        )
        chapter, inherited = full_name("chapter", spec.chapter, scope), waypoint.chapter if waypoint else ""
        if spec.chapter and chapter and inherited not in ("", chapter):
            self._problems.error(
                spec.chapter.place, f"This machine's waypoint exists only in chapter '{inherited}'."
            )
        if spec.starts == "on_arrival" and not waypoint:
            self._problems.error(spec.written_at, "Only a waypoint's machine can have 'starts: on_arrival'.")
        for text in (text for state in spec.states.values() for text in state.choices):
            scope.wording(text)  # The rules know a choice by its written text, so the view translates it.
        always = members(spec.enables, scope)
        self._problems.spend(len(always) * len(spec.states), spec.written_at)
        return MachineDefinition(
            chart=compile_chart(name, spec, scope),
            home=home,
            chapter=chapter or inherited,
            on_arrival=spec.starts == "on_arrival",
            enables={
                str(state): always + members(found.enables, scope) for state, found in spec.states.items()
            },
            locking_states=frozenset(
                str(state) for state, found in spec.states.items() if found.locks_movement
            ),
        )

    def _set_look(self, home: str, node: Node | None, scope: Scope) -> None:
        if look := attempt(compile_look, node, scope):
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
