"""Finds every reference in a game and its playthroughs, by loading them and noting each resolved name."""

from contextlib import suppress
from typing import NamedTuple

from fsm import LoadError
from fsm.scope import Reference
from waypoints.features.game import Game
from waypoints.features.journal.loading import ENTRY
from waypoints.features.objects.surfaces import whole_of
from waypoints.tools.playthroughs.running import PlaythroughFailed, run_playthrough
from waypoints.tools.playthroughs.script import load_playthroughs
from waypoints.tools.studio.things import Thing
from waypoints.tools.studio.workspace import Texts, Workspace, WouldBreak
from waypoints.tools.studio.yaml_text.data import CannotEdit

_SCRIPTED = ("machine", "conversation", "cutscene", "conversation or cutscene")
_ALSO_KNOWN_AS = {
    "object": ("object or group", "object with a 'cap'", "character"),
    "clue": (ENTRY,),
    "objective": (ENTRY,),
    **dict.fromkeys(("machine", "conversation", "cutscene"), _SCRIPTED),
}


class Loaded(NamedTuple):
    game: Game
    references: list[Reference]


def load_with_references(workspace: Workspace, texts: Texts) -> Loaded:
    if workspace.errors:
        raise CannotEdit("The game has a mistake, so not every use of this name is known. Mend that first.")
    references: list[Reference] = []
    game, errors = workspace.try_loading(texts, references)
    if game is None:
        raise WouldBreak(errors)
    return Loaded(game, references)


def references_in_playthroughs(game: Game) -> list[Reference]:
    """The playthroughs are run, since what a bare name means depends on where the player stands."""
    references = []
    with suppress(LoadError):
        for playthrough in load_playthroughs(game):
            with suppress(PlaythroughFailed):
                run_playthrough(game, playthrough)
            references += [found for step in playthrough.steps for found in step.references]
    return references


def is_named_after(game: Game, thing: Thing, kind: str, name: str) -> bool:
    """Whether a full name is the thing's own, or starts with it, as those of its parts and events do."""
    own = thing.name
    if thing.kind == "scene":
        return name.startswith(f"{own}/") or (kind, name) == ("scene", own)
    if kind == "event" and thing.kind != "event":
        owner, _, word = name.partition(".")
        if thing.kind in ("conversation", "cutscene"):
            return owner == own and not game.names.all("event")[name].built_in
        if word == "made" and owner in game.items:
            return (thing.kind, owner) == ("item", own)
        return (
            thing.kind == "object"
            and is_named_after(game, thing, "object", owner)
            and game.names.all("event")[name].built_in
        )
    if (thing.kind, kind) == ("conversation", "variable"):
        return name.startswith(f"{own}_asked_")
    if kind not in (thing.kind_of_name, *_ALSO_KNOWN_AS.get(thing.kind, ())):
        return False
    if thing.kind == "object" and name.startswith(f"{own}_") and name in game.objects:
        whole = game.objects[whole_of(game.objects, name).name]
        return whole.name == own or (whole.spawned and own in whole.groups)
    return name == own
