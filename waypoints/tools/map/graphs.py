"""Extracts what the map draws from a game: links, machines' transitions, and who sends and hears events."""

from collections import defaultdict
from typing import NamedTuple

from fsm import SourceLocation
from fsm.chart import Chart
from waypoints.features.game import Game
from waypoints.features.movement.waypoint import LINKS


class Link(NamedTuple):
    source: str
    destination: str
    is_made_in_play: bool


class Arrow(NamedTuple):
    """One branch of a transition. `source` is "" if any state can take it, and `target` is "" if it stays."""

    source: str
    label: str
    condition: str
    target: str
    event: str
    place: SourceLocation


class Participant(NamedTuple):
    """A sender or a listener of an event. `address` is like `machine/lobby/mail`, or empty."""

    address: str
    place: SourceLocation


class Traffic(NamedTuple):
    senders: list[Participant]
    listeners: list[Participant]


def links_of(game: Game) -> list[Link]:
    return [
        Link(source, destination, LINKS.key(source, destination) not in game.initial)
        for source, destinations in game.written_links.items()
        for destination in destinations
    ]


def arrows_of(chart: Chart) -> list[Arrow]:
    states = [*chart.states.values(), chart.root]
    events = {found.number: event for state in states for event, all in state.on.items() for found in all}
    # A transition that answers several events is listed once.
    transitions = {found.number: (state.name, found) for state in states for found in state.transitions()}
    return [
        Arrow(
            source,
            found.label + f" ({branch.history} history)" * bool(branch.history),
            " and ".join(map(str, branch.guards[found.shared_guards :])),
            branch.to or "",
            events.get(found.number, ""),
            branch.place if len(found.branches) > 1 else found.place,
        )
        for source, found in transitions.values()
        for branch in found.branches
    ]


def traffic(game: Game) -> dict[str, Traffic]:
    """The senders and listeners of each event that a rule sends or hears."""
    events: defaultdict[str, Traffic] = defaultdict(lambda: Traffic([], []))
    for role, name, place, owner in dict.fromkeys(game.mentions):
        if role == "sent":
            events[name].senders.append(Participant(owner, place))
        elif role == "heard":
            events[name].listeners.append(Participant(owner, place))
    for name, (senders, _) in events.items():
        for thing in game.names.all("object or group").get(name.partition(".")[0], ()) if "." in name else ():
            senders.append(Participant(f"object/{thing}", game.objects[thing].spec.written_at))
    return dict(sorted(events.items()))
