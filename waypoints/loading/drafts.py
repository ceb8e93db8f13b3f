"""The first pass: every file read and checked for shape, and every template expanded."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from fsm import LoadError, Problem
from fsm.source.nodes import Map, Node, SourceLocation, Text, fold
from fsm.source.problems import Problems
from fsm.source.scalars import Name, to_name
from fsm.source.schema import validate
from fsm.templates import Template, Templates, expand, stray_arguments
from waypoints.core.assets import AssetFolder
from waypoints.core.gltf import GltfFile, GltfNode
from waypoints.core.loading.game_folder import game_files, read_inside, warn_of_misspelt_folders, yaml_files
from waypoints.core.loading.plugins import Trust, load_plugins
from waypoints.core.loading.translations import catalogue_for, read_translations
from waypoints.game.extensions import Extensions
from waypoints.game.spec import FORMAT, GameMachineSpec, GameSpec, RuleSpec, SceneSpec, TriggerSpec
from waypoints.loading.hotspots import hotspot_objects
from waypoints.loading.nodes import scene_objects, scene_waypoints
from waypoints.loading.prefabs import ObjectDraft, ObjectReader
from waypoints.vocabulary import built_in_extensions


class MachineDraft(NamedTuple):
    spec: GameMachineSpec | None
    home: str
    place: SourceLocation


@dataclass
class Draft:
    folder: Path
    game: GameSpec
    extensions: Extensions
    assets: AssetFolder
    translations: dict[str, Text] = field(default_factory=dict)
    models: dict[str, GltfFile] = field(default_factory=dict)
    """By scene."""
    waypoint_nodes: dict[str, GltfNode] = field(default_factory=dict)
    scenes: dict[str, SceneSpec] = field(default_factory=dict)
    machines: dict[str, MachineDraft] = field(default_factory=dict)
    objects: dict[str, ObjectDraft] = field(default_factory=dict)
    triggers: dict[str, TriggerSpec] = field(default_factory=dict)
    rules: dict[str, RuleSpec] = field(default_factory=dict)
    unreadable: set[str] = field(default_factory=set)
    """The scenes whose file is too broken to read, and "" if game.yaml is."""


def read_draft(folder: Path, trust: Trust, language: str, problems: Problems) -> Draft:
    warn_of_misspelt_folders(folder, problems)
    game = _read_game_file(folder, problems)
    draft = Draft(
        folder,
        game or GameSpec(),
        built_in_extensions(),
        AssetFolder(folder),
        unreadable=set() if game else {""},
    )
    draft.translations = read_translations(draft.assets, catalogue_for(folder, language), problems)
    load_plugins(draft.assets, draft.game.plugins, trust, draft.extensions, problems)
    for subfolder, templates in (
        ("machines", draft.extensions.templates),
        ("prefabs", draft.extensions.prefabs),
    ):
        for name, node in _read_folder(folder, subfolder, problems):
            templates[name] = None if node is None else Template.written(node, problems)
    objects = ObjectReader(draft.objects, draft.extensions, draft.assets, problems)
    _add_logic(draft, draft.game, "", problems)
    for name, node in _read_folder(folder, "scenes", problems):
        scene = None if node is None else validate(SceneSpec, node, problems)
        draft.scenes[name] = scene or SceneSpec()
        if scene is None:
            draft.unreadable.add(name)
            continue
        _add_objects(draft, name, objects, problems)
        _add_logic(draft, scene, name, problems)
        for waypoint, spec in scene.waypoints.items():
            _add_machines(draft, spec.machines, name, f"{name}/{waypoint}", problems)
    return draft


def _read_game_file(folder: Path, problems: Problems) -> GameSpec | None:
    path, *others = game_files(folder)
    for other in others:
        problems.error(
            SourceLocation(str(other)), f"{path.name} has the same name. Keep only one of the two."
        )
    if (node := read_inside(folder, path, problems)) is None:
        return None
    for key, version in node.items() if isinstance(node, Map) else ():
        # Said alone: a later format's new keys would bury it under misleading complaints.
        if (
            fold(key) == "format"
            and isinstance(version, Text)
            and version.isdecimal()
            and float(version) != FORMAT
        ):
            message = (
                f"This game is in format {version}, and this version of waypoints reads format {FORMAT}."
            )
            raise LoadError([Problem(version.place, f"{message} Update panda3d-waypoints.")])
    return validate(GameSpec, node, problems)


def _read_folder(folder: Path, subfolder: str, problems: Problems) -> Iterator[tuple[str, Node | None]]:
    for name, path in yaml_files(folder, subfolder, problems).items():
        with problems.at(SourceLocation(str(path))):
            to_name(Text(path.stem, SourceLocation(str(path))))
        yield name, read_inside(folder, path, problems)


def _add_objects(draft: Draft, name: str, reader: ObjectReader, problems: Problems) -> None:
    scene, model = draft.scenes[name], None
    written: list[tuple[Name, Node, GltfNode | None]] = [
        (bare, node, None) for bare, node in scene.objects.items()
    ]
    if scene.model is not None:
        with problems.at(scene.model.place):
            model = draft.models[name] = draft.assets.model(scene.model)
        if model is None:
            draft.unreadable |= {name, "object", "object or group", "waypoint", "event"}
            return
        written = scene_objects(model, scene.objects, scene.model.place, problems)
        waypoints, nodes = scene_waypoints(
            model, scene, {gltf.index for *_, gltf in written if gltf}, problems
        )
        draft.scenes[name] = scene.model_copy(update={"waypoints": waypoints})
        draft.waypoint_nodes |= {f"{name}/{bare}": node for bare, node in nodes.items()}
    for waypoint in scene.waypoints.values():
        written += [(bare, node, None) for bare, node in hotspot_objects(waypoint, problems)]
    reader.read_scene(name, written, model)


def _add_logic(draft: Draft, spec: GameSpec | SceneSpec, scene: str, problems: Problems) -> None:
    prefix = f"{scene}/" if scene else ""
    _add_machines(draft, spec.machines, scene, scene, problems)
    draft.triggers.update({prefix + name: trigger for name, trigger in spec.triggers.items()})
    draft.rules.update({prefix + name: rule for name, rule in spec.rules.items()})


def _add_machines(
    draft: Draft, written: Mapping[Name, Node], scene: str, home: str, problems: Problems
) -> None:
    for bare, node in written.items():
        name = f"{scene}/{bare}" if scene else str(bare)
        if name in draft.machines:
            line = draft.machines[name].place.line
            problems.error(bare.place, f"This scene already has a machine called '{bare}', on line {line}.")
            continue
        spec = None
        with problems.at(node.place):
            spec = _machine_spec(node, draft.extensions.templates, problems)
        draft.machines[name] = MachineDraft(spec, home, bare.place)


def _machine_spec(node: Node, templates: Templates, problems: Problems) -> GameMachineSpec | None:
    expanded = expand(node, templates, problems)
    if isinstance(expanded, Map) and expanded is not node:
        stray = stray_arguments(node, templates, GameMachineSpec.known_keys(), problems)
        expanded = Map((entry for entry in expanded.items() if fold(entry[0]) not in stray), expanded.place)
    return validate(GameMachineSpec, expanded, problems)
