"""One HTML page that shows a whole game. It has no script, and loads nothing."""

from collections import defaultdict
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from fsm.source.nodes import SourceLocation
from waypoints.core.names import scene_of
from waypoints.features.game import Game
from waypoints.prover import Budget
from waypoints.prover.queries import NotFound, chart_puzzles
from waypoints.tools.map.graphs import Party, Way, arrows, traffic, ways
from waypoints.tools.map.markup import add
from waypoints.tools.map.puzzle_chart import draw_puzzles
from waypoints.tools.map.svg_diagrams import draw_floor_plan, draw_machine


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
        marker = add(
            definitions,
            "marker",
            id="arrowhead",
            orient="auto",
            markerWidth=7,
            markerHeight=6,
            refX=6,
            refY=3,
        )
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
        add(
            self._body,
            "p",
            "Seen from above, with +Y up. A dashed link is made in play. Yellow is the start."
            " Point at a box for its name.",
        )
        names: defaultdict[str, list[str]] = defaultdict(list)
        leaving: defaultdict[str, list[Way]] = defaultdict(list)
        machines: defaultdict[str, list[str]] = defaultdict(list)
        for name in game.waypoints:
            names[scene_of(name)].append(name)
        for way in ways(game):
            leaving[way.source].append(way)
        for name, machine in game.machines.items():
            machines[machine.home].append(name)
        for scene, own in names.items():
            add(self._body, "h3", scene, id=f"scene/{scene}")
            row = add(self._body, "div", class_="beside")
            draw_floor_plan(row, game, scene, own, [way for name in own for way in leaving[name]])
            table = self._table(row, "Waypoint", "Leads to", "Machines")
            for name in own:
                line = add(table, "tr", id=f"waypoint/{name}")
                self._place(
                    add(add(line, "td", game.waypoints[name].label), "div"), game.waypoints[name].place
                )
                links = add(line, "td")
                for way in leaving[name]:
                    link = self._link(add(links, "div"), "waypoint", way.destination, scene)
                    link.tail = " (in play)" if way.is_made_in_play else ""
                cell = add(line, "td")
                for machine_name in machines[name]:
                    self._link(cell, "machine", machine_name, scene).tail = " "

    def _puzzles(self) -> None:
        try:
            found = chart_puzzles(self._game, self._budget)
        except NotFound as cause:
            add(self._body, "p", f"There is no chart of the puzzles, because {cause}.")
            return
        add(
            self._body,
            "p",
            "No play reaches a box without passing all that points to it. Alternatives get no arrow."
            if found
            else "There is nothing to collect, solve or finish.",
        )
        draw_puzzles(add(self._body, "div", class_="wide"), self._game, found)

    def _machines(self) -> None:
        for name, machine in self._game.machines.items():
            title = add(self._body, "h3", name, id=f"machine/{name}")
            self._place(title, machine.chart.place)
            if machine.home in self._game.waypoints:
                self._link(add(self._body, "div", "At "), "waypoint", machine.home)
            found, row = arrows(machine.chart), add(self._body, "div", class_="beside")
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
                self._place(add(line, "td"), arrow.place)

    def _events(self) -> None:
        table = self._table(self._body, "Event", "Sent by", "Heard by")
        for name, (senders, listeners) in traffic(self._game).items():
            line = add(table, "tr", id=f"event/{name}")
            add(line, "td", name)
            is_the_engines = self._game.names.all("event")[name].built_in
            self._parties(
                add(line, "td", "" if senders else "the engine" if is_the_engines else "nobody"), senders
            )
            self._parties(add(line, "td", "" if listeners else "nobody"), listeners)

    def _parties(self, cell: Element, parties: list[Party]) -> None:
        for address, place in parties:
            kind, _, name = address.partition("/")
            line = add(cell, "span", f"{kind} " if kind == "machine" else f"{kind} {name}", class_="party")
            if kind == "machine":
                self._link(line, kind, name)
            if place:
                self._place(line, place)

    def _table(self, parent: Element, *headings: str) -> Element:
        table = add(parent, "table")
        line = add(table, "tr")
        for heading in headings:
            add(line, "th", heading)
        return table

    def _link(self, parent: Element, kind: str, name: str, scene: str = "") -> Element:
        return add(parent, "a", name.removeprefix(f"{scene}/"), href=f"#{kind}/{name}")

    def _place(self, parent: Element, place: SourceLocation) -> None:
        """From the game's folder, so that the page tells nothing of the author's computer."""
        file = Path(place.file)
        name = (
            file.relative_to(self._game.folder).as_posix()
            if file.is_relative_to(self._game.folder)
            else file.name
        )
        add(parent, "span", f"{name}:{place.line}", class_="place")
