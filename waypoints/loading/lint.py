"""Warnings about what can never happen. They look only at what is written, so they never cry wolf."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from fsm.scope import Mention
from fsm.source.nodes import SourceLocation
from fsm.source.problems import Problems
from fsm.source.scalars import Name
from waypoints.core.fields import Point
from waypoints.game import keys
from waypoints.game.definitions import Game, scene_of
from waypoints.game.names import CLICK_EVENTS, STIM_EVENTS
from waypoints.loading.drafts import Draft

Warnings = Iterator[tuple[SourceLocation, str]]


def warn_of_the_impossible(game: Game, draft: Draft, problems: Problems) -> None:
    by_role: defaultdict[str, list[Mention]] = defaultdict(list)
    for mention in game.mentions:
        by_role[mention.role].append(mention)
    for place, message in (
        *_states(game),
        *_waypoints(game, by_role),
        *_doors(game, by_role),
        *_unseen(game),
        *_stims(game, by_role["narrowed"]),
        *_triggers(game, by_role["run"]),
        *_declarations(game, draft, by_role),
        *_clicks(game, by_role["heard"]),
    ):
        problems.warn(place, message)


def _states(game: Game) -> Warnings:
    for machine in game.machines.values():
        for state in machine.chart.unreachable_states():
            yield state.place, f"Nothing leads to the state '{state.name}' of machine '{machine.name}'."


def _waypoints(game: Game, by_role: dict[str, list[Mention]]) -> Warnings:
    frontier = [game.start, *(found.name for found in by_role["teleported to"])]
    frontier += [game.chapters[found.name].start for found in by_role["begun"]]
    reached = set()
    while frontier:
        if (name := frontier.pop()) not in reached:
            reached.add(name)
            frontier += game.written_links.get(name, ())
    for name, waypoint in game.waypoints.items():
        if name not in reached:
            yield (
                waypoint.place,
                f"Nothing leads to the waypoint '{name}'. Link it to one that can be reached.",
            )


def _doors(game: Game, by_role: dict[str, list[Mention]]) -> Warnings:
    unlocked = {found.name for found in by_role["fired"] if found.origin == "unlock"}
    for door in by_role["barring"]:
        if door.name not in unlocked and not game.extensions.logic_from:  # A plug-in could do it.
            cure = "Fire 'unlock' at it; or, if it is meant to stay shut, leave out 'joins'."
            yield door.place, f"Nothing unlocks the door '{door.name}'. {cure}"


def _triggers(game: Game, named: list[Mention]) -> Warnings:
    mentioned = {mention.name for mention in named}
    for name, trigger in game.triggers.items():
        if not (trigger.interests and trigger.spec.enabled) and name not in mentioned:
            yield trigger.spec.written_at, f"Nothing can make the trigger '{name}' fire."


def _stims(game: Game, narrowed: list[Mention]) -> Warnings:
    for _, event, place, stim in narrowed:
        target, _, output = event.partition(".")
        members = game.names.all("object or group")[target]
        if output in STIM_EVENTS and not any(stim in game.objects[name].feels for name in members):
            yield (
                place,
                f"'{target}' does not feel '{stim}'. Add that to its 'responds', even with no actions.",
            )


def _unseen(game: Game) -> Warnings:
    drawn = set()
    for name, found in game.objects.items():
        if found.body.is_drawn:
            drawn.add(scene_of(name))
        elif found.spec.color and not found.spec.badge:
            yield found.spec.written_at, f"'{name}' has a colour, but no 'shape' or 'model' to show it."
    spots: dict[tuple[str, Point], str] = {}
    for name, waypoint in game.waypoints.items():
        other = spots.setdefault((scene_of(name), waypoint.at), name)
        plain_link = keys.flag(keys.links_from(other), name), keys.marker(other, name)
        if (
            other != name
            and scene_of(name) in drawn
            and [key in game.initial for key in plain_link] == [True, False]
        ):
            yield (
                waypoint.place,
                f"'{name}' is on the same spot as '{other}', so it cannot be seen from there.",
            )


def _declarations(game: Game, draft: Draft, by_role: dict[str, list[Mention]]) -> Warnings:
    spec = draft.game
    checks: list[tuple[Iterable[Name], str, str]] = [
        (spec.events, "sent", "Nobody sends the event '{}'."),
        (spec.events, "heard", "Nobody hears the event '{}'."),
        (spec.stims, "emitted", "Nothing emits the stim '{}'."),
        (
            [name for name in spec.stims if name not in game.strips],
            "felt",
            "Nothing responds to the stim '{}'.",
        ),
        (spec.pools, "pooled", "No object is in the pool '{}'."),
        (spec.endings, "reached", "No 'end' action leads to the ending '{}'."),
        (list(spec.chapters)[1:], "begun", "No 'chapter' action starts the chapter '{}'."),
        (
            [name for name in spec.items if not game.items[name].made_from],
            "given",
            "Nothing gives the item '{}'.",
        ),
    ]
    for declared, role, message in checks:
        mentioned = {mention.name for mention in by_role[role]}
        yield from ((name.place, message.format(name)) for name in declared if name not in mentioned)


def _clicks(game: Game, heard: list[Mention]) -> Warnings:
    enabled = {name for waypoint in game.waypoints.values() for name in waypoint.enables}
    enabled.update(
        name for found in game.machines.values() for names in found.enables.values() for name in names
    )
    listeners = [
        (target, mention.place)
        for mention in heard
        for target, _, output in [mention.name.partition(".")]
        if output in CLICK_EVENTS
    ]
    listeners += [(name, found.spec.sends[0].place) for name, found in game.objects.items() if found.sends]
    for target, place in listeners:
        if enabled.isdisjoint(game.names.all("object or group")[target]):
            yield (
                place,
                f"Nothing enables '{target}', so it can never be clicked. Add it to an 'enables' list.",
            )
