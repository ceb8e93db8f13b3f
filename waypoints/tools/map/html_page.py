"""Builds the HTML page of `waypoints map`. The page has no script, and loads no other file."""

from collections import defaultdict
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from fsm import SourceLocation
from waypoints.core.names import scene_of
from waypoints.features.game import Game
from waypoints.prover.budget import Budget
from waypoints.prover.queries import chart_puzzles
from waypoints.prover.searching import NotFound
from waypoints.tools.map.graphs import Link, Participant, arrows_of, links_of, traffic
from waypoints.tools.map.markup import add
from waypoints.tools.map.puzzle_chart import draw_puzzles
from waypoints.tools.map.svg_diagrams import draw_floor_plan, draw_machine

_SCENES_CAPTION = (
    "Seen from above, with +Y up. A dashed link is made in play. Yellow is the start."
    " Point at a box for its name."
)
_PUZZLES_CAPTION = "No play reaches a box without passing all that points to it. Alternatives get no arrow."


def map_page(game: Game, budget: Budget) -> str:
    html = Element("html", lang="en")
    head = add(html, "head")
    add(head, "meta", charset="utf-8")
    add(head, "title", game.title)
    add(head, "style", Path(__file__).with_name("map.css").read_text("utf-8"))
    _Page(game, add(html, "body"), budget).write()
    return f"<!doctype html>\n{tostring(html, 'unicode', method='html')}\n"


class _Page:
    def __init__(self, game: Game, body: Element, budget: Budget) -> None:
        self._budget = budget
        self._game = game
        self._body = body

    def write(self) -> None:
        body = self._body
        definitions = add(add(body, "svg", width=0, height=0), "defs")
        shape = {"markerWidth": 7, "markerHeight": 6, "refX": 6, "refY": 3}
        marker = add(definitions, "marker", "", id="arrowhead", orient="auto", **shape)
        add(marker, "path", d="M0,0L7,3L0,6z", fill="#56607a")
        add(body, "h1", self._game.title)
        navigation = add(body, "nav")
        for title, section in (
            ("Scenes", self._scenes),
            ("Puzzles", self._puzzles),
            ("Machines", self._machines),
            ("Events", self._events),
        ):
            add(navigation, "a", title, href=f"#{title}")
            add(body, "h2", title, id=title)
            section()

    def _scenes(self) -> None:
        game = self._game
        add(self._body, "p", _SCENES_CAPTION)
        names: defaultdict[str, list[str]] = defaultdict(list)
        leaving: defaultdict[str, list[Link]] = defaultdict(list)
        machines: defaultdict[str, list[str]] = defaultdict(list)
        for name in game.waypoints:
            names[scene_of(name)].append(name)
        for link in links_of(game):
            leaving[link.source].append(link)
        for name, machine in game.machines.items():
            machines[machine.home].append(name)
        for scene, own in names.items():
            add(self._body, "h3", scene, id=f"scene/{scene}")
            row = add(self._body, "div", class_="beside")
            draw_floor_plan(row, game, scene, own, [link for name in own for link in leaving[name]])
            table = self._table(row, "Waypoint", "Leads to", "Machines")
            for name in own:
                line = add(table, "tr", id=f"waypoint/{name}")
                waypoint = game.waypoints[name]
                self._location(add(add(line, "td", waypoint.label), "div"), waypoint.place)
                cell = add(line, "td")
                for link in leaving[name]:
                    anchor = self._anchor(add(cell, "div"), "waypoint", link.destination, scene)
                    anchor.tail = " (in play)" if link.is_made_in_play else ""
                cell = add(line, "td")
                for machine_name in machines[name]:
                    self._anchor(cell, "machine", machine_name, scene).tail = " "

    def _puzzles(self) -> None:
        try:
            found = chart_puzzles(self._game, self._budget)
        except NotFound as cause:
            add(self._body, "p", f"There is no chart of the puzzles, because {cause}.")
            return
        add(self._body, "p", _PUZZLES_CAPTION if found else "There is nothing to collect, solve or finish.")
        draw_puzzles(add(self._body, "div", class_="wide"), self._game, found)

    def _machines(self) -> None:
        for name, machine in self._game.machines.items():
            title = add(self._body, "h3", name, id=f"machine/{name}")
            self._location(title, machine.chart.place)
            if machine.home in self._game.waypoints:
                self._anchor(add(self._body, "div", "At "), "waypoint", machine.home)
            found, row = arrows_of(machine.chart), add(self._body, "div", class_="beside")
            draw_machine(row, machine.chart, found)
            table = self._table(row, "", "In", "On", "If", "To", "")
            for number, arrow in enumerate(found, 1):
                line = add(table, "tr")
                add(line, "td", str(number))
                add(line, "td", arrow.source or "any state")
                if arrow.event:
                    add(add(line, "td"), "a", arrow.label, href=f"#event/{arrow.event}")
                else:
                    add(line, "td", arrow.label)
                add(line, "td", arrow.condition)
                add(line, "td", arrow.target or "(stays)")
                self._location(add(line, "td"), arrow.place)

    def _events(self) -> None:
        table = self._table(self._body, "Event", "Sent by", "Heard by")
        for name, (senders, listeners) in traffic(self._game).items():
            line = add(table, "tr", id=f"event/{name}")
            add(line, "td", name)
            default_sender = "the engine" if self._game.names.all("event")[name].built_in else "nobody"
            self._participants(add(line, "td", "" if senders else default_sender), senders)
            self._participants(add(line, "td", "" if listeners else "nobody"), listeners)

    def _participants(self, cell: Element, participants: list[Participant]) -> None:
        for address, place in participants:
            kind, _, name = address.partition("/")
            line = add(cell, "span", f"{kind} " if kind == "machine" else f"{kind} {name}", class_="party")
            if kind == "machine":
                self._anchor(line, kind, name)
            self._location(line, place)

    def _table(self, parent: Element, *headings: str) -> Element:
        table = add(parent, "table")
        line = add(table, "tr")
        for heading in headings:
            add(line, "th", heading)
        return table

    def _anchor(self, parent: Element, kind: str, name: str, scene: str = "") -> Element:
        return add(parent, "a", name.removeprefix(f"{scene}/"), href=f"#{kind}/{name}")

    def _location(self, parent: Element, place: SourceLocation) -> None:
        """Adds a file and line, relative to the game's folder so as to reveal no path of the author's."""
        file, folder = Path(place.file), self._game.folder
        name = file.relative_to(folder).as_posix() if file.is_relative_to(folder) else file.name
        add(parent, "span", f"{name}:{place.line}", class_="place")
