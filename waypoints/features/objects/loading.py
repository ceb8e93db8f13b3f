"""Loads objects: their names, properties and starting values."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from fsm import Invalid, Problems, Scope, Type, to_text
from fsm.expressions.compiler import compile_condition
from fsm.names import bare_name
from fsm.source.schema import validate
from fsm.types import BOOL, Variable, bounded, to_value
from waypoints.core.game import BaseGame
from waypoints.core.loading.loader import (
    Loader,
    Warnings,
    attempt,
    each_entry,
    full_name,
    label_of,
    unmentioned,
)
from waypoints.core.names import GameNames, scene_of
from waypoints.features.objects.appearance import Material
from waypoints.features.objects.bodies import build_body
from waypoints.features.objects.definitions import OBJECTS, POOLS, ObjectDefinition
from waypoints.features.objects.drafts import ObjectDraft, ObjectReader
from waypoints.features.objects.game_object import PROPERTIES, STATUS
from waypoints.features.objects.keys import ObjectSpec
from waypoints.features.objects.kinds import Component, Kind
from waypoints.features.objects.model_nodes import scene_objects
from waypoints.features.scenes.loading import SCENES, SceneLoader

_FOLLOWS = "follows from what the object is doing, so it cannot be set."


class ObjectLoader(Loader):
    def read(self) -> None:
        draft = self.draft
        draft.read_templates("prefabs", draft.extensions.prefabs)
        self.drafts: dict[str, ObjectDraft] = {}
        self.reader = ObjectReader(self.drafts, draft.extensions, draft.assets, self.problems)
        self.claimed_nodes: dict[str, set[int]] = {}
        """For each scene with a model: the nodes that are objects."""
        for name, spec in draft.scenes.items():
            if model := SceneLoader.of(draft).models.get(name):
                written = scene_objects(model, spec.objects, spec.model.place, self.problems)
                self.claimed_nodes[name] = {gltf.index for *_, gltf in written if gltf}
                self.reader.read_objects_of_model(name, written, model)
            elif spec.model is None:
                self.reader.read_objects(name, spec.objects.items())

    def declare(self) -> None:
        names, extensions = self.names, self.draft.extensions
        self.draft.declare("pool", self.draft.game.pools)
        for kind, table in (("component", extensions.components), ("material", extensions.materials)):
            for name, meaning in table.items():
                names.declare(kind, name, meaning)
        # Other features may have added objects, which belong with the rest of their scenes.
        order = {name: number for number, name in enumerate(self.draft.scenes)}
        self.drafts = dict(sorted(self.drafts.items(), key=lambda entry: order[scene_of(entry[0])]))
        self.groups: defaultdict[str, list[str]] = defaultdict(list)
        for name, thing in self.drafts.items():
            names.declare("object", name, _properties(thing, names, self.problems))
            names.declare("object or group", name, (name,))
            names.declare("ports", name, thing.kind.ports())
            names.declare("model", name, thing.model)
            for group in thing.groups:
                self.groups[group].append(name)
            if not thing.owner:
                names.all("scene")[scene_of(name)].append(name)
            if thing.copy_of:
                names.declare("object with a 'cap'", thing.copy_of)
        for name, thing in self.drafts.items():
            if (bare := bare_name(name)) in self.groups and bare not in thing.groups:
                self.problems.warn(
                    thing.written_as.place, f"In this scene '{bare}' means this object, and not the group."
                )
        for name, members in self.groups.items():
            names.declare("object or group", name, tuple(members))
            if name in names.all("object with a 'cap'"):
                names.declare("object with a 'cap'", name, tuple(members))

    def build(self) -> None:
        draft, objects = self.draft, OBJECTS.of(self.draft)
        POOLS.of(draft).update({str(name): count for name, count in draft.game.pools.items()})
        for material, node in draft.game.materials.items():
            self.names.declare("material", str(material), self.scope.validate(Material, node))
        for name, thing in self.drafts.items():
            objects[name] = self._object(thing, objects.get(thing.owner.name) if thing.owner else None)
            SCENES.of(draft)[scene_of(name)].objects.append(name)
            draft.places[f"object/{name}"] = thing.spec.written_at

    def check(self, game: BaseGame) -> Warnings:
        yield from unmentioned(game, self.draft.game.pools, "pooled", "No object is in the pool '{}'.")
        for name, found in OBJECTS.of(game).items():
            if found.spec.color and not (found.body.is_drawn or found.spec.badge):
                yield found.spec.written_at, f"'{name}' has a colour, but no 'shape' or 'model' to show it."

    def _object(self, draft: ObjectDraft, owner: ObjectDefinition | None) -> ObjectDefinition:
        spec: ObjectSpec = draft.spec
        scope = draft.scope(self.scope)
        kind = scope.validate(draft.kind, draft.kind_keys) or Kind()
        components = dict(_components(draft, scope))
        readable: dict[str, Variable] = self.names.all("object")[draft.name]
        statuses = [name for name in draft.kind.statuses if STATUS.owns(readable[name].key)]
        self.draft.initial |= {readable[name].key: False for name in statuses}
        properties = {name: found for name, found in readable.items() if name not in statuses}
        for name, value in _starting_values(draft, kind, components, scope):
            if name in properties:
                self.draft.initial[properties[name].key] = value
        return ObjectDefinition(
            name=draft.name,
            label=label_of(spec.label, draft.written_as, scope.but(mentions=draft.label_mentions)),
            chapter=owner.chapter if owner else full_name("chapter", spec.chapter, scope),
            spec=spec,
            body=build_body(draft, owner, scope),
            kind=kind,
            components=components,
            properties=properties,
            groups=draft.groups,
            owner=owner.name if owner else "",
            parts=tuple(draft.parts.values()),
            spawned=bool(draft.copy_of),
            exists_if=attempt(compile_condition, spec.exists_if, scope),
            pool=full_name("pool", spec.pool, scope, "pooled"),
            visible_if=attempt(compile_condition, spec.visible_if, scope),
        )


def _properties(thing: ObjectDraft, names: GameNames, problems: Problems) -> dict[str, Variable]:
    def named(property: str) -> tuple[str, str]:
        return f"{thing.name}.{property}", PROPERTIES.key(thing.name, property)

    fixed = {"exists": BOOL, **thing.kind.property_types()}
    how = "changes only through the object's inputs. Use 'fire'."
    properties = {name: Variable(*named(name), type, read_only=how) for name, type in fixed.items()}
    for name, spec in thing.properties.items():
        if name in properties or name in thing.kind.known_keys() or name in thing.spec.known_keys():
            problems.error(
                spec.written_at, f"'{name}' already means something on this object. Choose another name."
            )
        else:
            properties[name] = spec.variable(*named(name))
    for component, node in each_entry(thing.spec.components):
        if model := names.all("component").get(component):
            # Its bounds are needed before any rule is compiled. Its mistakes are reported later.
            written = validate(model, node, Problems()) if model.bounds is not Component.bounds else None
            for field, type in model.property_types().items():
                low, high = written.bounds(field) if written else (None, None)
                properties[f"{component}.{field}"] = Variable(*named(f"{component}.{field}"), type, low, high)
    for name in thing.kind.statuses:  # If the object declares a property of this name, that wins.
        status = Variable(f"{thing.name}.{name}", STATUS.key(thing.name, name), BOOL, read_only=_FOLLOWS)
        properties.setdefault(name, status)
    return properties


def _components(draft: ObjectDraft, scope: Scope) -> Iterator[tuple[str, Component]]:
    for name, node in dict(each_entry(draft.spec.components)).items():
        with scope.problems.at(name.place):
            if component := scope.validate(scope.meaning("component", name), node):
                yield str(name), component


def _starting_values(
    draft: ObjectDraft, kind: Kind, components: Mapping[str, Component], scope: Scope
) -> Iterator[tuple[str, Any]]:
    yield "exists", False  # Until the game, its chapter or a `spawn` brings it in.
    for prefix, model in (("", kind), *((f"{name}.", found) for name, found in components.items())):
        for name in model.property_types():
            try:
                yield prefix + name, bounded(getattr(model, name))
            except OverflowError:
                scope.problems.error(model.written_at, f"'{name}' is past the limit on numbers or on text.")
    for name, spec in draft.properties.items():
        value, variable = spec.start, spec.variable()
        if (node := draft.starting_values.get(name)) is not None:
            with scope.problems.at(node.place):
                given = str(to_text(node)) if variable.type.python is str else to_value(node)
                if not variable.type.accepts(Type(type(given))) or variable.clamp(given) != given:
                    raise Invalid(f"The property '{name}' is {variable.type}, within any 'min' and 'max'.")
                value = variable.clamp(given)
        yield name, value
