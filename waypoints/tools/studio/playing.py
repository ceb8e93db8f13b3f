"""Runs the game natively, behind the presenter, for the web front end in the studio's page."""

import time
from collections import deque
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from fsm import RunError
from waypoints.core.inputs import Refused
from waypoints.core.records import Played
from waypoints.features.game import Game
from waypoints.features.world import World
from waypoints.frontends.web.host import browser
from waypoints.presenter.messages import Changes, Message
from waypoints.presenter.presenter import Presenter
from waypoints.presenter.settings import Settings
from waypoints.saves import Save
from waypoints.saves.folder import SaveFolder
from waypoints.saves.recording import playthrough_text
from waypoints.tools.dev.console import Console
from waypoints.tools.dev.session import DevSession
from waypoints.tools.studio.trace_log import TraceLog
from waypoints.tools.studio.yaml_text.data import CannotEdit

_FADE_SECONDS = 0.12
# A long replay hurries, so that it is over in about ten seconds.
_SECONDS_OF_A_REPLAY, _LONGEST_PAUSE = 10, 0.5


class Playing:
    def __init__(self, game: Game, seed: int) -> None:
        self.log = TraceLog()
        self.seed = seed
        self._rolls: Sequence[int] = ()
        self._to_replay: deque[Played] = deque()
        self._replay_pause = self._next_replay_at = 0.0
        self._keeps_the_view = False
        saves, worker = SaveFolder(game), partial(ThreadPoolExecutor, 1)
        saves.folder /= "dev"  # Warping about must not replace the saves of real play.
        settings = Settings.load(_FADE_SECONDS)
        settings.full_screen = False
        device = browser(is_touched=False)._replace(help="", has_a_window=False)
        self.presenter = Presenter(
            self._new_world(game),
            settings,
            device,
            saves=saves,
            new_world=self._new_world,
            new_save_worker=worker,
            new_hint_worker=worker,
        )
        self.session = DevSession(self.presenter)
        self.console = Console(self.session)
        self.presenter.restart()  # Unlike `start`, this skips the title screen.

    @property
    def world(self) -> World:
        return self.presenter.world

    @property
    def is_replaying(self) -> bool:
        return bool(self._to_replay)

    def exchange(self, messages: list[Message]) -> Changes:
        session = self.session
        for message in messages:
            match message:
                case ["tick", seconds, _]:
                    self._replay_a_step()
                    self.presenter.receive(
                        ["tick", seconds, not (session.debugger.paused or self._to_replay)]
                    )
                case ["look", heading] if not self._keeps_the_view:
                    session.heading = heading
                    self.presenter.receive(message)
                case ["unattended"] | ["look", _]:
                    pass  # An author who has gone to a text editor does not want a menu on their return.
                case _:
                    self.presenter.receive(message)
        session.checkpoint_if_due()
        changes = self.presenter.changes()
        if self._keeps_the_view:
            changes.pop("turn", None)
            changes.pop("has_arrived", None)
            self._keeps_the_view = False
        return changes

    def reload(self, game: Game) -> str:
        """Goes on in the edited game. Returns why any progress was lost, or "" if none was."""
        self.finish_moves()
        self._to_replay.clear()
        lost = self.session.reload(game)
        self._keeps_the_view = not lost
        return lost

    def restart(self, save: Save | None = None, rolls: Sequence[int] = ()) -> None:
        self._to_replay.clear()
        self._rolls, self.session.debugger.paused, self._keeps_the_view = rolls, "", False
        if save:
            self.presenter.resume(save)
        else:
            self.presenter.restart()

    def replay(self, inputs: Sequence[Played], until: int, rolls: Sequence[int]) -> None:
        """Restarts, and makes these inputs over the next ticks. Then waits `until` that time, and pauses."""
        self.restart(rolls=rolls)
        self._to_replay.extend([*inputs, Played(until, "", ())])
        self._replay_pause = min(_SECONDS_OF_A_REPLAY / len(self._to_replay), _LONGEST_PAUSE)

    def finish_moves(self) -> None:
        with suppress(RunError):
            while self.world.move:
                self.world.proceed()

    def set_timer(self, name: str, milliseconds: int | None) -> None:
        """Sets how long a timer has left, or cancels the timer if `milliseconds` is None."""
        clock = self.world.board.clock

        def change() -> None:
            if timer := clock.get(name):
                clock.cancel(name)
                if milliseconds is not None:
                    clock.set(milliseconds, timer.event, "" if name.startswith("#") else name)
                    if timer.is_paused:
                        clock.pause(name)

        self.finish_moves()
        self.world.run(change)

    def as_a_playthrough(self) -> str:
        """What has been played since the start, less what has been rewound."""
        first, *inputs = self.session.debugger.inputs or [Played(0, "", ())]
        again = "Press Restart, and play it as a player would."
        if first.verb != "start" or any(it.verb not in self.world.verbs for it in inputs):
            raise CannotEdit(f"This play did not begin at the start, or was changed by hand. {again}")
        try:
            return playthrough_text(self.world.game, self.world, inputs)
        except (Refused, KeyError):
            raise CannotEdit(
                f"Since the game was edited, these steps can no longer be played. {again}"
            ) from None

    def _new_world(self, game: Game) -> World:
        world = World(game, seed=self.seed, rolls=self._rolls, paced=True)
        world.trace.watch(partial(self.log.add, game))
        return world

    def _replay_a_step(self) -> None:
        world = self.world
        if not self._to_replay or world.is_busy or time.monotonic() < self._next_replay_at:
            return
        played = self._to_replay[0]
        try:
            world.advance(max(played.time - world.now, 0))
            if world.is_busy:
                return
            if self._to_replay.popleft().verb:
                self.presenter.receive(["dismiss"])
                world.make(played.verb, *played.arguments)
        except (RunError, Refused) as error:
            self._to_replay.clear()
            self.presenter.receive(["error", str(error), None])
        self._next_replay_at = time.monotonic() + self._replay_pause
        if not self._to_replay:
            self.session.debugger.paused = "at the end of the replay"
