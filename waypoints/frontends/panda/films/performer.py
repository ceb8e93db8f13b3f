"""Acts out a playthrough at a person's pace, for a film or a window."""

from collections.abc import Callable
from typing import NamedTuple, Self

from blackboard import Record, Restored
from fsm import RunError
from fsm.source.nodes import SourceLocation
from waypoints.core.geometry import eased
from waypoints.engine.records import Played
from waypoints.engine.world import World
from waypoints.frontends.panda.game_view import Player
from waypoints.frontends.panda.picking import Target
from waypoints.game.definitions import Game
from waypoints.tools.playthroughs.running import PlaythroughFailed, run_playthrough
from waypoints.tools.playthroughs.script import Playthrough

_DEGREES_PER_SECOND = 70
_KINDS = {"go": "waypoint", "click": "object", "use": "object", "choose": "choice"}


class Script(NamedTuple):
    """What a playthrough does, as far as it gets, and a world to do it in."""

    world: World
    inputs: list[Played]
    ends_at: int
    failure: PlaythroughFailed | None

    @classmethod
    def of(cls, game: Game, playthrough: Playthrough) -> Self:
        records: list[Record] = []
        try:
            ends_at, failure = run_playthrough(game, playthrough, watch=records.append).now, None
        except PlaythroughFailed as failed:
            ends_at, failure = max((getattr(record, "time", 0) for record in records), default=0), failed
        if any(isinstance(record, Restored) for record in records):
            raise RunError(
                "A playthrough that loads a save cannot be shown.", SourceLocation(str(playthrough.path))
            )
        world = World(game, seed=playthrough.seed, rolls=playthrough.rolls, paced=True)
        return cls(world, [record for record in records if isinstance(record, Played)], ends_at, failure)


class Performer:
    """Game time passes only where the playthrough waits, so it shows exactly what was tested."""

    def __init__(self, player: Player, frame_rate: int, draw: Callable[[], object]) -> None:
        self._player = player
        self._world = player.world
        self._frame_rate = frame_rate
        self._draw = draw

    def perform(self, script: Script) -> None:
        for played in script.inputs:
            self._wait_until(played.time)
            self._act(played)
        self._wait_until(script.ends_at)
        self._linger(1.5)

    def _act(self, played: Played) -> None:
        player = self._player
        if kind := _KINDS.get(played.verb):
            player.in_hand = played.arguments[0] if played.verb == "use" else ""
            target = Target(kind, played.arguments[-1])
            if kind != "choice":
                self._turn_to(target)
            player.aim.focus = target
            self._linger(0.5)
        player.in_hand, player.aim.focus = "", None
        getattr(self._world, played.verb)(*played.arguments)
        self._finish_moves()
        self._linger(1.8 if player.projection.subtitles.lines else 0.4)
        while (sheet := player.sheets.current()) and sheet.is_paper:
            self._linger(2)
            player.sheets.press("close")

    def _wait_until(self, time: int) -> None:
        while self._world.now < time and not self._world.ending:
            self._world.advance(min(1000 // self._frame_rate, time - self._world.now))
            self._frame()
            self._finish_moves()

    def _linger(self, seconds: float) -> None:
        for _ in range(round(seconds * self._frame_rate)):
            self._frame()

    def _finish_moves(self) -> None:
        self._frame()
        while self._world.agent.move:
            self._frame()

    def _turn_to(self, target: Target) -> None:
        head = self._player.projection.head
        (heading, pitch), start = self._player.aim.direction_of(target), head.get_hpr()
        turn = (heading - start.x + 180) % 360 - 180
        steps = round((0.4 + abs(turn) / _DEGREES_PER_SECOND) * self._frame_rate)
        for share in (eased(step / steps) for step in range(1, steps + 1)):
            head.set_hpr(start.x + turn * share, start.y + (pitch - start.y) * share, 0)
            self._frame()

    def _frame(self) -> None:
        self._player.update(1 / self._frame_rate, game_time_passes=False)
        self._player.point(None)
        self._draw()
