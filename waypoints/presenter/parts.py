"""Makes the parts that present one play, and has them watch its world."""

from collections.abc import Callable

from waypoints.core.services import RestRank
from waypoints.features.world import World
from waypoints.presenter.cutscenes import CutscenePlayer
from waypoints.presenter.dialogue import Dialogue
from waypoints.presenter.game_menus import GameMenus
from waypoints.presenter.hints import HintSearch
from waypoints.presenter.menus import Menus
from waypoints.presenter.messages import Message
from waypoints.presenter.narration import Narrator
from waypoints.presenter.options import PlayerOptions
from waypoints.presenter.outbox import Outbox
from waypoints.presenter.save_exchange import SaveExchange
from waypoints.presenter.save_menus import SaveMenus
from waypoints.presenter.scene import SceneDescriber
from waypoints.presenter.session import Session
from waypoints.presenter.sounds import SoundDescriber
from waypoints.presenter.turns import Turns
from waypoints.saves.autosave import Autosaver


class PlayParts:
    def __init__(self, world: World, session: Session, send: Callable[[Message], object]) -> None:
        """A menu's button that acts on the game does so with `send`, as a front end would."""
        device = session.device
        self.outbox = outbox = Outbox()
        self.menus = menus = Menus(world.game, device)
        self.narrator = narrator = Narrator(world, session, menus, outbox)
        self.scene = SceneDescriber(world, outbox)
        self.sounds = SoundDescriber(world, outbox)
        self.dialogue = Dialogue(world)
        self.cutscenes = CutscenePlayer(world, outbox)
        self.options = PlayerOptions(world, menus, device, narrator.notify, narrator.show_item)
        self.turns = Turns(world, self.options, narrator.notify)
        self.hints = HintSearch(world, session.new_hint_worker(), is_turn_based=device.is_turn_based)
        self.autosaver = self.saves = self.exchange = None
        if session.saves:
            self.autosaver = Autosaver(
                world, session.saves, narrator.tell_of_a_save, session.new_save_worker()
            )
            if device.is_a_web_page:
                self.exchange = SaveExchange(world, session, menus, outbox)
            self.saves = SaveMenus(menus, session.saves, self.autosaver, session.load, self.exchange)
        self.game_menus = GameMenus(world, session, menus, self.saves, send)
        watchers = narrator, self.dialogue, self.scene, self.sounds, self.cutscenes, self.turns
        self._subscriptions = [
            world.board.at_rest(self.scene.collect_changes, rank=RestRank.PRESENTER, observes_only=True),
            *(world.trace.watch(part.note) for part in watchers),
        ]

    def close(self) -> None:
        if self.autosaver:
            self.autosaver.close()
        self.hints.close()
        for subscription in self._subscriptions:
            subscription.cancel()
