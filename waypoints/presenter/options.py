"""Lists what the player can do now, as labelled options, and makes the input when one is pressed. It also
keeps the item that the player holds in their hand.
"""

from collections.abc import Callable, Iterable
from functools import partial

from blackboard import Heard, Record
from fsm.records import Took
from waypoints.core.interface_text import Words
from waypoints.features.clicking.interactables import Interactables
from waypoints.features.world import World
from waypoints.presenter.menus import Menus, Option

MADE_BY_POINTING = ("go", "click", "use", "combine")
"""The verbs that `press` makes from a waypoint, an object or an item."""
MADE_BY_LOOKING = ("look", "look_away")
"""The verbs that the player's head makes. Any verb that is in neither list gets a button."""


class PlayerOptions:
    def __init__(
        self, world: World, menus: Menus, tell: Callable[[str], object], read: Callable[[str, str], object]
    ) -> None:
        """`tell` shows a short notice, and `read` opens a note with its title."""
        self.in_hand = ""
        self._world = world
        self._say = world.game.translate
        self._menus = menus
        self._tell = tell
        self._read = read

    def choices(self) -> list[Option]:
        return self._of(name for name in self._world.verbs if name not in MADE_BY_POINTING + MADE_BY_LOOKING)

    def everything(self) -> list[Option]:
        """Every option, for a turn-based front end, where nothing can be pointed at."""
        return [*self.deeds(), *self.looks()]

    def looks(self) -> list[Option]:
        return self._of(MADE_BY_LOOKING)

    def deeds(self) -> list[Option]:
        """Every option but the looks."""
        world = self._world
        pointed = [name for name in world.verbs if name in MADE_BY_POINTING]
        legible = [name for name in world.items if world.game.items[name].text]
        return [
            *self.choices(),
            *self._of(name for name in pointed if world.verbs[name].is_local),
            *map(self._examining, legible),
            *self._of(name for name in pointed if not world.verbs[name].is_local),
        ]

    def targets(self) -> list[tuple[str, str, str]]:
        """The objects and waypoints that can be pressed, each with its kind and its label."""
        game, held = self._world.game, self._world.game.items.get(self.in_hand)
        things = ((name, game.objects[name].label) for name in Interactables.of(self._world).by_label())
        return [
            *(
                ("object", name, self._say(Words.USE, item=held.label, thing=label) if held else label)
                for name, label in things
            ),
            *(("waypoint", name, game.waypoints[name].label) for name in self._world.shown),
        ]

    def press(self, kind: str, name: str) -> None:
        """May raise Refused or RunError. Pressing anything empties the hand."""
        in_hand, self.in_hand = self.in_hand, ""
        if kind in ("waypoint", "object"):
            self._pointing_at(kind, name, in_hand).act()
        elif kind == "option" and name.startswith("examine "):
            self._examine(name.removeprefix("examine "))
        elif kind == "option":
            for option in self._of(self._world.verbs.keys() & {name.partition(" ")[0]}):
                if option.name == name:
                    option.act()
        elif kind == "examine":
            self._examine(name)
        elif kind == "item" and name != in_hand:
            self._pick_up(name, in_hand)

    def gaze(self, name: str) -> None:
        """The head rests on an object, or on nothing. May raise Refused or RunError."""
        if name:
            self._world.make("look", name)
        elif self._world.looking_at:
            self._world.look_away()

    def open_things_in_reach(self) -> None:
        """Lists the targets in a menu, since some are hard to hit. Unlike Tab, it never turns the view."""
        targets, in_hand, self.in_hand = self.targets(), self.in_hand, ""
        usable = ((kind, name) for kind, name, _ in targets if kind == "object" or not in_hand)
        options = [self._pointing_at(kind, name, in_hand) for kind, name in usable]
        self._menus.open_list(self._say(Words.IN_REACH), map(self._menus.closing, options))

    def _of(self, verbs: Iterable[str]) -> list[Option]:
        verbs = () if self._world.why_no_input() else verbs
        return [
            self._option(verb, *arguments)
            for verb in verbs
            for arguments in self._world.verbs[verb].offered()
        ]

    def _option(self, verb: str, *arguments: str) -> Option:
        label = self._world.verbs[verb].label(*arguments)
        return Option(option_name(verb, *arguments), label, partial(self._make, verb, *arguments))

    def _examining(self, item: str) -> Option:
        label = self._say(Words.EXAMINE, item=self._world.game.items[item].label)
        return Option(f"examine {item}", label, partial(self._examine, item))

    def _pointing_at(self, kind: str, name: str, in_hand: str) -> Option:
        if kind == "waypoint":
            return self._option("go", name)
        return self._option("use", in_hand, name) if in_hand else self._option("click", name)

    def _make(self, verb: str, *arguments: str) -> None:
        records: list[Record] = []
        with self._world.trace.watch(records.append):
            self._world.make(verb, *arguments)
        if verb == "use" and not any(isinstance(record, Heard | Took) for record in records):
            self._tell(self._say(Words.NOTHING_HAPPENS))

    def _examine(self, name: str) -> None:
        if name in self._world.inventory and (text := (item := self._world.game.items[name]).text):
            self._read(item.label, text(self._world.context))

    def _pick_up(self, item: str, in_hand: str) -> None:
        recipes = (parts for parts in self._world.verbs["combine"].offered() if {item, in_hand} <= set(parts))
        options = [self._option("combine", *parts) for parts in sorted(recipes, key=len)]
        if len(options) > 1:
            self._menus.open_list(self._say(Words.WHICH_RECIPE), map(self._menus.closing, options))
        elif options:
            options[0].act()
        else:
            self.in_hand = item
            if in_hand:
                self._tell(self._say(Words.NO_COMBINATION))


def option_name(verb: str, *arguments: str) -> str:
    return " ".join((verb, *arguments))
