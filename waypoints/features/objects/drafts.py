"""Expands the objects that a scene writes into a flat list of drafts.

Prefabs are filled in, and each part, and each copy of an object with a `cap`, gets a draft of its own.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, cast

from fsm import Invalid, Map, Node, Problems, Scope, Text, fold
from fsm.scope import Mention
from fsm.source.problems import closest, suggest
from fsm.source.scalars import Name
from fsm.source.schema import as_list, as_map, unique_keys, validate
from fsm.source.size import count_size
from fsm.templates import expand, stray_arguments
from fsm.types import VariableSpec
from waypoints.core.assets import AssetFolder
from waypoints.core.extensions import Extensions
from waypoints.core.gltf.outline import GltfFile, GltfNode
from waypoints.core.loading.loader import each_entry
from waypoints.core.names import scene_of
from waypoints.features.objects.keys import ObjectSpec
from waypoints.features.objects.kinds import Kind
from waypoints.features.objects.model_nodes import find_node

MAX_OBJECTS = 100_000
MAX_PART_DEPTH = 8

Binding = tuple[GltfFile, GltfNode]


@dataclass
class ObjectDraft:
    name: str
    written_as: Name
    spec: Any
    """An `ObjectSpec` that also has the keys of the other features."""
    kind: type[Kind]
    kind_keys: Map
    properties: dict[str, VariableSpec]
    starting_values: dict[str, Node]
    """The starting values of the object's own properties, where they are written as its keys."""
    owner: "ObjectDraft | None"
    copy_of: str
    """For a copy of an object with a `cap`: that object's full name. Otherwise it is empty."""
    model: GltfFile | None
    node: GltfNode | None
    parts: dict[str, str] = field(default_factory=dict)
    """The full names of its parts, by the names that they are written under."""

    label_mentions: list[Mention] = field(default_factory=list)
    """Kept apart from other mentions, since only an object that can be clicked needs its label translated."""

    def scope(self, game: Scope) -> Scope:
        return game.but(space=scene_of(self.name), aliases=self.aliases, owner=f"object/{self.name}")

    @property
    def aliases(self) -> dict[str, str]:
        outer = {**self.owner.aliases, "owner": self.owner.name} if self.owner else {}
        return {**outer, **self.parts, "self": self.name}

    @property
    def groups(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (*map(str, self.spec.groups), self.copy_of))))


class ObjectReader:
    def __init__(
        self, drafts: dict[str, ObjectDraft], extensions: Extensions, assets: AssetFolder, problems: Problems
    ) -> None:
        self._assets = assets
        self._extensions = extensions
        self._problems = problems
        self._drafts = drafts
        self._model = cast(type[ObjectSpec], extensions.model("object"))
        # A key that holds a list gathers what all the object's prefabs give it.
        self._joined_keys = {name for name, found in self._model.model_fields.items() if found.default == ()}

    def read_objects(self, scene: str, written: Iterable[tuple[Name, Node]]) -> list[ObjectDraft]:
        """Returns the new drafts."""
        before = len(self._drafts)
        for bare, node in written:
            self._read(f"{scene}/{bare}", bare, node, None, 0)
        return list(islice(reversed(self._drafts.values()), len(self._drafts) - before))

    def read_objects_of_model(
        self, scene: str, written: Iterable[tuple[Name, Node, GltfNode | None]], model: GltfFile
    ) -> None:
        """Reads the objects of a scene's model. An object whose node is inside another's becomes its part."""
        by_node: dict[int | None, ObjectDraft] = {}
        for bare, node, gltf in written:
            parent = gltf.parent if gltf else None
            while parent is not None and parent not in by_node:
                parent = model.nodes[parent].parent
            name, owner = f"{scene}/{bare}", by_node.get(parent)
            self._read(name, bare, node, owner, 0, (model, gltf) if gltf else None)
            if gltf and name in self._drafts:
                by_node[gltf.index] = self._drafts[name]
            if owner:
                owner.parts[str(bare)] = name

    def _read(
        self,
        name: str,
        bare: Name,
        node: Node,
        owner: ObjectDraft | None,
        depth: int,
        bound: Binding | None = None,
    ) -> None:
        expanded: Node = Map((), node.place)
        with self._problems.at(node.place):
            if depth > MAX_PART_DEPTH:
                raise Invalid(f"Parts nest more than {MAX_PART_DEPTH} deep. Is a prefab a part of itself?")
            expanded = expand(node, self._extensions.prefabs, self._problems, joined=self._joined_keys)
        kind, spec_keys, kind_keys, starting_values = self._sort_keys(
            as_map(expanded, "an object", self._problems), node
        )
        spec = validate(self._model, spec_keys, self._problems) or self._model()
        if owner and (spec.cap or spec.pool or spec.chapter):
            self._problems.error(
                node.place, "A part comes and goes with its owner: it has no 'cap', 'pool' or 'chapter'."
            )
        elif spec.cap and (spec.pool or spec.exists_if):
            self._problems.error(
                node.place, "An object with a 'cap' waits for 'spawn': it has no 'pool' or 'exists_if'."
            )
        # An object that moves uses its `size` to place its hinge. Otherwise only a shape or a model does.
        if spec.pieces and not (spec.shape or spec.model) and kind.motion is Kind.motion:
            for key in (key for key in as_map(node, "", self._problems) if fold(key) == "size"):
                message = "A 'size' does not change an object's pieces. A prefab's measures go under 'with'."
                self._problems.warn(key.place, message)
        properties = {str(key): found for layer in spec.properties for key, found in layer.items()}
        parts = dict(each_entry(spec.parts))
        model, gltf = bound or self._model_of(spec, owner)
        if gltf and spec.cap:
            self._problems.error(
                node.place, "A node of a model cannot have a 'cap'. Give it a file of its own."
            )
        copies = [f"{name}_{number + 1}" for number in range(spec.cap)] if spec.cap and not owner else [name]
        if len(copies) > 1:
            count_size(expanded, node.place, self._problems, times=len(copies) - 1)
        for full in copies:
            copy_of = name if full != name else ""
            draft = ObjectDraft(
                full, bare, spec, kind, kind_keys, properties, starting_values, owner, copy_of, model, gltf
            )
            draft.parts.update({str(key): f"{full}_{key}" for key in parts})
            self._add(draft)
            for key, part in parts.items():
                self._read(draft.parts[key], key, part, draft, depth + 1)

    def _model_of(
        self, spec: ObjectSpec, owner: ObjectDraft | None
    ) -> tuple[GltfFile | None, GltfNode | None]:
        with self._problems.at(spec.written_at):
            if spec.model is not None:
                return self._assets.model(spec.model), None
            if spec.node is not None and not (owner and owner.spec.model and not owner.model):
                model = owner.model if owner else None
                return model, find_node(model, spec.node)
        return None, None

    def _add(self, draft: ObjectDraft) -> None:
        place = draft.written_as.place
        if len(self._drafts) >= MAX_OBJECTS:
            self._problems.give_up(
                place, f"With its parts and copies, the game has over {MAX_OBJECTS:,} objects."
            )
        if (first := self._drafts.setdefault(draft.name, draft)) is not draft:
            message = (
                f"Parts and copies get names like 'chest_lid' and 'ball_1', and so '{draft.name}' is taken"
            )
            self._problems.error(place, f"{message} by the object at {first.written_as.place}. Rename one.")

    def _sort_keys(self, node: Map, unexpanded: Node) -> tuple[type[Kind], Map, Map, dict[str, Node]]:
        """Returns the kind, the keys that any object has, the kind's keys, and properties' start values."""
        written = unique_keys(node, self._problems)
        kind = self._kind(node[written["kind"]]) if "kind" in written else Kind
        declared = (
            set(_declared_properties(node[written["properties"]])) if "properties" in written else set()
        )
        common, own = self._model.known_keys(), kind.known_keys() if kind else {}
        spec_keys, kind_keys, starting_values = Map((), node.place), Map((), node.place), {}
        if kind and node is not unexpanded:
            keys = {*common, *own, *declared}
            for name in stray_arguments(unexpanded, self._extensions.prefabs, keys, self._problems):
                written.pop(name, None)
        for name, key in written.items():
            if name in declared and name not in common and name not in own:
                starting_values[name] = node[key]
            elif name in common or name in own:
                (spec_keys if name in common else kind_keys)[key] = node[key]
            elif (meant := closest(name, [*common, *own, *declared])) in declared:
                self._problems.error(
                    key.place, f"'{key}' is not a key of this object. Did you mean '{meant}'?"
                )
            elif kind:
                (kind_keys if meant in own else spec_keys)[key] = node[key]
        return kind or Kind, spec_keys, kind_keys, starting_values

    def _kind(self, node: Node) -> type[Kind] | None:
        """Returns None if the kind is too misspelt to guess, so that its keys are unknown."""
        kinds = self._extensions.kinds
        if isinstance(node, Text) and fold(node) not in kinds:
            self._problems.error(node.place, f"There is no kind called '{node}'.{suggest(fold(node), kinds)}")
            node = Text(closest(fold(node), kinds) or "")
        return kinds.get(fold(node)) if isinstance(node, Text) else None


def _declared_properties(node: Node) -> Iterator[str]:
    return (fold(key) for layer in as_list(node) if isinstance(layer, Map) for key in layer)
