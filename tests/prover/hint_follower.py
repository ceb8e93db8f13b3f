"""Plays a game in the terminal by doing just what each hint says."""

import re

from waypoints.features.puzzles.kinds import Puzzle
from waypoints.prover.play.shortening import distances_from

MOST_HINTS = 120


class HintFollower:
    def __init__(self, process, game):
        self._process, self._game = process, game
        self._shut = set()
        self._here, self._screen = game.start, ""
        self._read()

    def play(self):
        """Returns the last that is printed."""
        for _ in range(MOST_HINTS):
            if not self._screen.endswith("> "):
                break
            hint = self._type("h").splitlines()[0]
            step, _, place = hint.rpartition(", at ") if ", at " in hint else (hint, "", "")
            if step.startswith("Go to "):
                step, place = "", step.removeprefix("Go to ")
            if place:
                self._walk_to(place)
            if lock := re.fullmatch(r"Use the journal \(.*\) to work out the code for (.*)", step):
                self._enter_the_code_of(lock[1])
            elif step.startswith("Open the places, and go to "):
                self._pick("Places")
                self._pick(step.removeprefix("Open the places, and go to "))
            elif step.endswith(", and turn it over"):
                self._pick(step.removesuffix(", and turn it over"))
                self._look_at_each_side()
            elif step:
                self._pick("Wait" if step.startswith("Wait") else step.removeprefix("Choose: "))
        return self._screen

    def _enter_the_code_of(self, label):
        """As a player who has read the clues would."""
        locks = (thing for thing in self._game.objects.values() if isinstance(thing.kind, Puzzle))
        lock = next(thing for thing in locks if thing.label == label)
        self._pick(f"Try {label}")
        self._type(lock.kind.right)

    def _look_at_each_side(self):
        for _ in range(6):
            self._pick("Turn it over")
            options = re.findall(r"^ *\d+\. (.*)$", self._screen, re.MULTILINE)
            for detail in sorted(set(options) - {"Turn it over", "Close"}):
                self._pick(detail)
        self._pick("Close")

    def _walk_to(self, label):
        """As a player who knows the map would, learning which ways are shut."""
        self._shut.clear()
        waypoints = self._game.waypoints
        start = self._here
        while self._here == start or waypoints[self._here].label != label:
            onward = [
                name for name in self._links(self._here) if self._number(f"Go to {waypoints[name].label}")
            ]
            self._shut |= {(self._here, name) for name in self._links(self._here) if name not in onward}

            def distance(first):
                steps = distances_from(first, self._links)
                return min(
                    (
                        steps[name]
                        for name in steps
                        if name not in ("", start) and waypoints[name].label == label
                    ),
                    default=99,
                )

            self._here = min(onward, key=distance)
            self._pick(f"Go to {waypoints[self._here].label}")

    def _links(self, name):
        return [to for to in self._game.written_links.get(name, ()) if (name, to) not in self._shut]

    def _number(self, label):
        """Of that option, whatever is written on the thing. A key is listed without its keypad."""
        options = re.findall(r"^ *(\d+)\. (.*?)(?: \[.*)?$", self._screen, re.MULTILINE)
        alike = (label, re.sub(r"^Try \w+ ", "Try ", label))
        return next((number for wanted in alike for number, text in options if text == wanted), None)

    def _pick(self, label):
        assert self._number(label), f"'{label}' is not on offer:\n{self._screen}"
        arrivals = re.findall(r"^== (.*) ==$", self._type(self._number(label)), re.MULTILINE)
        if arrivals and self._game.waypoints[self._here].label != arrivals[-1]:
            self._here = next(
                name for name, found in self._game.waypoints.items() if found.label == arrivals[-1]
            )

    def _type(self, line):
        print(line, file=self._process.stdin, flush=True)
        return self._read()

    def _read(self):
        self._screen = ""
        while not self._screen.endswith("\n> ") and (letter := self._process.stdout.read(1)):
            self._screen += letter
        return self._screen
