"""Writes a game's waypoints and machines as a graph, in the Mermaid or the DOT language."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from waypoints.core.names import scene_of
from waypoints.core.printable_text import printable
from waypoints.features.game import Game
from waypoints.tools.map.graphs import arrows_of, links_of


class _Graph(NamedTuple):
    groups: list[tuple[str, dict[str, str]]]
    """For each group: its title, and its nodes' labels by their ids."""
    edges: list[tuple[str, str, str, bool]]
    """For each edge: its source, its target, its label, and whether it is dashed."""


def mermaid(game: Game) -> Iterator[str]:
    def text(label: str) -> str:
        return '"' + re.sub(r"[^\w ]|_", lambda found: f"#{ord(found[0])};", printable(label) or " ") + '"'

    graph = _graph(game)
    yield "flowchart LR"
    for number, (title, nodes) in enumerate(graph.groups):
        yield f"  subgraph g{number} [{text(title)}]"
        yield from (f"    {node}[{text(label)}]" for node, label in nodes.items())
        yield "  end"
    for source, target, label, dashed in graph.edges:
        yield f"  {source} {'-.->' if dashed else '-->'}{f'|{text(label)}|' if label else ''} {target}"


def dot(game: Game) -> Iterator[str]:
    def text(label: str) -> str:
        escapes = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "&": "&amp;"}
        return '"' + printable(label).translate(str.maketrans(escapes)) + '"'

    graph = _graph(game)
    yield f"digraph {text(game.title)} {{"
    for number, (title, nodes) in enumerate(graph.groups):
        yield f"  subgraph cluster_{number} {{"
        yield f"    label={text(title)}"
        yield from (f"    {node} [label={text(label)}]" for node, label in nodes.items())
        yield "  }"
    for source, target, label, dashed in graph.edges:
        yield f"  {source} -> {target} [label={text(label)}{', style=dashed' if dashed else ''}]"
    yield "}"


def _graph(game: Game) -> _Graph:
    ids = {name: f"w{number}" for number, name in enumerate(game.waypoints)}
    scenes: dict[str, dict[str, str]] = {}
    for name, waypoint in game.waypoints.items():
        scenes.setdefault(f"scene {scene_of(name)}", {})[ids[name]] = waypoint.label
    edges = [(ids[link.source], ids[link.destination], "", link.is_made_in_play) for link in links_of(game)]
    graph = _Graph(list(scenes.items()), edges)
    for number, (name, machine) in enumerate(game.machines.items()):
        found = arrows_of(machine.chart)
        names = [*machine.chart.states, *({""} & {arrow.source for arrow in found})]
        states = {state: f"m{number}s{index}" for index, state in enumerate(names)}
        labels = {
            node: " > ".join(reversed(machine.chart.lineage(state))) or "any state"
            for state, node in states.items()
        }
        graph.groups.append((f"machine {name}", labels))
        for arrow in found:
            label = f"{arrow.label} if {arrow.condition}" if arrow.condition else arrow.label
            graph.edges.append((states[arrow.source], states[arrow.target or arrow.source], label, False))
    return graph
