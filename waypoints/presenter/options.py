"""Lists what the player can do now, as labelled options, and makes the input when one is pressed.

It also keeps track of the item in the player's hand.
"""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice

from blackboard import Heard, Record
from fsm.records import Took
from waypoints.core.interface_text import Words
from waypoints.features.clicking.interactables import Interactables
from waypoints.features.world import World
from waypoints.presenter.examining import Examining
from waypoints.presenter.menus import Menus, Option
from waypoints.presenter.messages import Device
from waypoints.presenter.places_menu import can_jump, open_places
from waypoints.presenter.puzzles import can_be_worked, open_puzzle

MADE_BY_POINTING = ("go", "click", "use", "combine")
"""The verbs that `press` makes from a waypoint, an object or an item."""
MADE_BY_LOOKING = ("look", "look_away")
"""The verbs that the player's head makes."""
MADE_IN_A_PANEL = ("enter", "turn", "inspect", "jump")
"""The verbs that a panel or a menu makes. A verb that is in none of these three lists gets a button."""
_MOST_USES_LISTED = 20


class PlayerOptions:
    def __init__(
        self,
        world: World,
        menus: Menus,
        device: Device,
        tell: Callable[[str], object],
        read: Callable[[str, str], object],
    ) -> None:
        """`tell` shows a short notice, and `read` opens a note with its title."""
        self.in_hand = ""
        self.last_pressed = ""
        """The object that was last pressed since the player came here."""
        self._world = world
        self._device = device
        self._say = world.game.translate
        self._menus = menus
        self._tell = tell
        self._read = read

    def choices(self) -> list[Option]:
        return self._of(
            name
            for name in self._world.verbs
            if name not in MADE_BY_POINTING + MADE_BY_LOOKING + MADE_IN_A_PANEL
        )

    def everything(self) -> list[Option]:
        """Every option, for a turn-based front end, where nothing can be pointed at."""
        return [*self.deeds(), *self.looks()]

    def looks(self) -> list[Option]:
        return self._of(MADE_BY_LOOKING)

    def deeds(self) -> list[Option]:
        """Every option except looking at things and looking away."""
        world = self._world
        pointed = [name for name in world.verbs if name in MADE_BY_POINTING]
        legible = [name for name in world.items if self.can_examine(name)]
        puzzles = [name for name in Interactables.of(world).by_label() if can_be_worked(world.objects[name])]
        return [
            *self.choices(),
            *(option for name in pointed if world.verbs[name].is_local for option in self._in_brief(name)),
            *map(self._working, puzzles),
            *map(self._examining, legible),
            *(
                option
                for name in pointed
                if not world.verbs[name].is_local
                for option in self._in_brief(name)
            ),
            *[self._menus.button("places", Words.PLACES, partial(open_places, world, self._menus))]
            * can_jump(world),
        ]

    def can_examine(self, item: str) -> bool:
        found = self._world.game.items[item]
        return bool(found.text or found.details or (found.can_be_turned and not self._device.is_turn_based))

    def targets(self) -> list[tuple[str, str, str]]:
        """The objects and waypoints that can be pressed, each with its kind and its label."""
        world = self._world
        held = self.in_hand and world.inventory.label(self.in_hand)
        names = Interactables.of(world).by_label()
        things = ((name, world.game.objects[name].label(world.context)) for name in names)
        return [
            *(
                ("object", name, self._say(Words.USE, item=held, thing=label) if self.in_hand else label)
                for name, label in things
            ),
            *(("waypoint", name, world.waypoints[name].label) for name in world.shown),
        ]

    def press(self, kind: str, name: str) -> None:
        """May raise Refused or RunError. Pressing anything empties the hand."""
        in_hand, self.in_hand = self.in_hand, ""
        if kind in ("waypoint", "object"):
            self.last_pressed = name if kind == "object" else ""
            self._pointing_at(kind, name, in_hand).act()
        elif kind == "option" and name.startswith("work "):
            self._working(name.removeprefix("work ")).act()
        elif kind == "option" and name.startswith("examine "):
            self._examine(name.removeprefix("examine "))
        elif kind == "option" and name.startswith("hold "):
            self._holding(name.removeprefix("hold ")).act()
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

    def _in_brief(self, verb: str) -> list[Option]:
        """If there are many ways to use an item on a thing, the item is picked first, and then the thing."""
        world = self._world
        if (
            verb == "use"
            and not world.why_no_input()
            and next(islice(world.verbs[verb].offered(), _MOST_USES_LISTED, None), None)
        ):
            return [self._holding(item) for item in world.inventory]
        return self._of([verb])

    def _holding(self, item: str) -> Option:
        def offer_things() -> None:
            if item in self._world.inventory:
                self.in_hand = item
                self.open_things_in_reach()

        return Option(
            f"hold {item}", self._say(Words.USE_ON, item=self._world.inventory.label(item)), offer_things
        )

    def _option(self, verb: str, *arguments: str) -> Option:
        label = self._world.verbs[verb].label(*arguments)
        return Option(option_name(verb, *arguments), label, partial(self._make, verb, *arguments))

    def _examining(self, item: str) -> Option:
        label = self._say(Words.EXAMINE, item=self._world.inventory.label(item))
        return Option(f"examine {item}", label, partial(self._examine, item))

    def _pointing_at(self, kind: str, name: str, in_hand: str) -> Option:
        if kind == "waypoint":
            return self._option("go", name)
        if in_hand:
            return self._option("use", in_hand, name)
        return (
            self._working(name) if can_be_worked(self._world.objects[name]) else self._option("click", name)
        )

    def _working(self, puzzle: str) -> Option:
        label = self._world.verbs["click"].label(puzzle)
        return Option(f"work {puzzle}", label, partial(open_puzzle, self._world, puzzle, self._menus))

    def _make(self, verb: str, *arguments: str) -> None:
        records: list[Record] = []
        with self._world.trace.watch(records.append):
            self._world.make(verb, *arguments)
        if verb == "use" and not any(isinstance(record, Heard | Took) for record in records):
            self._tell(self._say(Words.NOTHING_HAPPENS))

    def _examine(self, name: str) -> None:
        world, is_text = self._world, self._device.is_turn_based
        if name not in world.inventory:
            return
        if (item := world.game.items[name]).details or (item.can_be_turned and not is_text):
            self._menus.close_up = Examining(world, name, self._menus, lists_details=is_text)
        else:
            self._read(world.inventory.label(name), item.text(world.context) if item.text else "")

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
