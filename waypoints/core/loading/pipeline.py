"""Loads a game: reads its files, runs its plug-ins, and takes every feature's loader through the passes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from fsm import LoadError, Map, Model, Node, Problem, Problems, SourceLocation, Text, fold
from fsm.names import bare_name
from fsm.source.problems import closest, suggest
from fsm.source.schema import as_list, validate
from fsm.types import EventType
from waypoints.core.extensions import Extensions
from waypoints.core.game import BaseGame
from waypoints.core.garbage import collector_paused
from waypoints.core.loading.draft import Draft, Trial
from waypoints.core.loading.game_folder import game_files, read_inside, warn_of_misspelt_folders
from waypoints.core.loading.keys import FORMAT, GameSpec
from waypoints.core.loading.loader import Loader, unmentioned
from waypoints.core.loading.plugins import Trust, load_plugins
from waypoints.core.loading.translations import catalogues, choose_language, read_translations

G = TypeVar("G", bound=BaseGame)


@collector_paused()
def load_with(
    extensions: Extensions,
    game_class: type[G],
    folder: Path,
    trust: Trust,
    languages: Sequence[str],
    trial: Trial | None = None,
) -> G:
    """`extensions` holds the features to load it with. Raises LoadError, which lists every problem."""
    draft = Draft(folder, extensions, problems := Problems(), trial or Trial())
    _read_files(draft, trust)
    draft.languages = choose_language(folder, draft.game.language, languages)
    catalogue = catalogues(folder).get(draft.languages.shown) if languages else None
    draft.scope.translations.update(read_translations(draft.assets, catalogue, problems))
    for name, fields in extensions.events.items():
        draft.names.declare("event", fold(name), EventType(fields))
    draft.initial |= draft.game.declare(draft.names)
    draft.places |= {f"variable/{name}": name.place for name in draft.game.variables}
    for kind in extensions.loaders:
        draft.loaders[kind] = kind(draft)
    loaders: list[Loader] = list(draft.loaders.values())
    for name in ("read", "declare", "build", "compile"):
        for loader in loaders:
            getattr(loader, name)()
    for job in draft.compile_jobs:
        job(draft.scope)
    for loader in loaders:
        loader.finish()
    game = _assemble(draft, game_class)
    problems.raise_errors()
    for place, message in (
        *unmentioned(game, draft.game.events, "sent", "Nobody sends the event '{}'."),
        *unmentioned(game, draft.game.events, "heard", "Nobody hears the event '{}'."),
        *(warning for loader in loaders for warning in loader.check(game)),
    ):
        problems.warn(place, message)
    vars(draft).clear()  # The draft is in reference cycles, which the collector is slow to free.
    return replace(game, warnings=tuple(problems))


def _read_files(draft: Draft, trust: Trust) -> None:
    problems, extensions = draft.problems, draft.extensions
    warn_of_misspelt_folders(draft.folder, problems)
    node = _read_game_file(draft)
    # A plug-in may add keys, so it runs before the file that names it is checked.
    for key, files in node.items() if isinstance(node, Map) else ():
        if closest(fold(key), ["plugins"]):
            named = [file for file in as_list(files) if isinstance(file, Text)]
            load_plugins(draft.assets, named, trust, extensions, problems)
    models = {section: extensions.model(section) for section in extensions.keys}

    def checked(section: str, name: str, node: Node | None) -> Model:
        if node is None or (spec := validate(models[section], node, problems)) is None:
            draft.names.unreadable.add(name)
            return models[section]()
        return spec

    draft.game = checked("game", "", node)
    draft.scenes = {name: checked("scene", name, node) for name, node in draft.files_in("scenes")}


def _read_game_file(draft: Draft) -> Node | None:
    folder, problems = draft.folder, draft.problems
    path, *others = game_files(folder)
    for other in others:
        problems.error(
            SourceLocation(str(other)), f"{path.name} has the same name. Keep only one of the two."
        )
    if (node := read_inside(folder, path, problems, draft.unsaved.get(path))) is None:
        return None
    for key, version in node.items() if isinstance(node, Map) else ():
        # This is reported alone, or errors about a later format's new keys would bury it.
        is_a_version = fold(key) == "format" and isinstance(version, Text) and version.isdecimal()
        if is_a_version and float(str(version)) != FORMAT:
            message = (
                f"This game is in format {version}, and this version of waypoints reads format {FORMAT}."
            )
            raise LoadError([Problem(version.place, f"{message} Update panda3d-waypoints.")])
    return node


def _assemble(draft: Draft, game_class: type[G]) -> G:
    spec: GameSpec = draft.game
    return game_class(
        folder=draft.folder,
        id=str(spec.id or ""),
        title=str(draft.scope.wording(spec.title) if spec.title else draft.folder.resolve().name),
        hints=spec.hints,
        has_plugins=bool(spec.plugins),
        start=draft.start,
        tables=draft.tables,
        renamed=_renamed(spec.renamed, draft),
        initial=draft.initial,
        names=draft.names,
        extensions=draft.extensions,
        assets=draft.assets,
        languages=draft.languages,
        translations=draft.scope.translations,
        mentions=tuple(draft.scope.mentions),
        places=draft.places,
    )


def _renamed(written: Mapping[Text, Sequence[Text]], draft: Draft) -> tuple[tuple[str, str], ...]:
    def name_in(text: Text) -> str:
        return fold(text).rpartition(".")[2]  # A state may be written as `machine.state`.

    everything = draft.names.everything() if written else ()
    known = {*everything, *map(bare_name, everything), *map(name_in, written)}
    for new in (new for names in written.values() for new in names if name_in(new) not in known):
        draft.problems.warn(new.place, f"Nothing is called '{new}' now.{suggest(fold(new), known)}")
    return tuple((name_in(old), name_in(new)) for old, names in written.items() for new in names)
