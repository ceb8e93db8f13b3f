"""Gathers what the interface shows into `Panels`: lines, choices, items, buttons, notice and menu."""

from collections.abc import Callable, Sequence

from waypoints.core.interface_text import Words
from waypoints.features.world import World
from waypoints.presenter.dialogue import Dialogue
from waypoints.presenter.game_menus import GameMenus
from waypoints.presenter.messages import Labelled, Panels
from waypoints.presenter.options import PlayerOptions
from waypoints.presenter.places_menu import can_jump
from waypoints.presenter.session import Session


class PanelDescriber:
    def __init__(
        self,
        world: World,
        session: Session,
        options: PlayerOptions,
        dialogue: Dialogue,
        menus: GameMenus,
        notice: Callable[[], tuple[str, bool]],
    ) -> None:
        """`notice` gives the notice's text, and whether it is about an error."""
        self.is_gazing = False
        self._world = world
        self._say = world.game.translate
        self._session = session
        self._options = options
        self._dialogue = dialogue
        self._menus = menus
        self._notice = notice
        self._items: Labelled = ()
        self._shortcuts: Labelled = ()
        self._live_lines: Sequence[str] = ()
        self._has_things_in_reach = self._can_skip = False

    def refresh(self, targets: Sequence[tuple[str, str, str]], *, can_skip: bool, is_leaving: bool) -> None:
        """Works out the parts that can change only when the world does."""
        world, self._can_skip = self._world, can_skip
        self._has_things_in_reach = any(kind == "object" for kind, _, _ in targets)
        if not is_leaving:
            carried = set(() if world.has_ended else world.items)
            self._items = [
                (name, world.inventory.label(name)) for name in world.game.items if name in carried
            ]
            self._live_lines = [] if world.has_ended else world.hud
        if not world.move:
            offers = {
                "journal": (Words.JOURNAL, bool(world.journal)),
                "places": (Words.PLACES, can_jump(world)),
            }
            self._shortcuts = [(name, self._say(words)) for name, (words, is_on) in offers.items() if is_on]

    def describe(self) -> Panels:
        device, page, in_hand = self._session.device, self._menus.current(), self._options.in_hand
        held = dict(self._items).get(in_hand) if in_hand else None
        notice, is_error = self._notice()
        # On a flat screen with a keyboard, Tab and Esc do the work of `use_on` and the menu's button.
        offers_use = (device.has_two_eyes or not device.has_keys) and self._has_things_in_reach
        menu = [("menu", self._say(Words.MENU))] if self.is_gazing or not device.has_keys else []
        skip = [("skip", self._say(Words.SKIP))] if self._can_skip else []
        subtitles, speakers = ([], []) if self._menus.is_at_the_title else self._dialogue.lines()
        choices = self._dialogue.choices
        return Panels(
            subtitles=subtitles,
            speakers=speakers,
            choices=choices,
            asker=self._asker() if choices else "",
            items=self._items,
            in_hand=in_hand,
            examine=self._say(Words.EXAMINE, item=held)
            if held is not None and self._options.can_examine(in_hand)
            else "",
            use_on=self._say(Words.USE_ON, item=held) if held is not None and offers_use else "",
            shortcuts=[*menu, *self._shortcuts, *skip],
            live_lines=self._live_lines,
            notice=notice if is_error or not page else "",
            notice_is_error=is_error,
            menu=page.as_data() if page else None,
        )

    def _asker(self) -> str:
        """The object that is asking, or a guess: what the player last pressed, or else was turned to face."""
        facing = self._world.game.waypoints[self._world.here].facing if self._world.here else None
        return (
            self._dialogue.asker or self._options.last_pressed or (facing if isinstance(facing, str) else "")
        )
