"""Replays a playthrough at a person's pace, and records it."""

from pathlib import Path

from PIL.Image import Image

from blackboard import Record
from fsm import RunError
from waypoints.engine.records import Played
from waypoints.engine.world import World
from waypoints.game.definitions import Game
from waypoints.playthroughs import Playthrough, run_playthrough
from waypoints.view.display import Display
from waypoints.view.picking import Target
from waypoints.view.player import Player
from waypoints.view.settings import Settings

FRAMES_PER_SECOND = 12
MAX_SECONDS = 120

_DEGREES_PER_SECOND = 70
_KINDS = {"go": "waypoint", "click": "object", "use": "object", "choose": "choice"}


def record(display: Display, game: Game, playthrough: Playthrough, file: Path) -> float:
    """Returns the film's length in seconds."""
    records: list[Record] = []
    last = run_playthrough(game, playthrough, watch=records.append).now
    camera = _Camera(display, World(game, seed=playthrough.seed, rolls=playthrough.rolls, paced=True))
    for played in records:
        if isinstance(played, Played):
            camera.wait_until(played.time)
            camera.act(played)
    camera.wait_until(last)
    camera.linger(1.5)
    first, *rest = camera.frames
    first.save(
        file, save_all=True, append_images=rest, duration=1000 // FRAMES_PER_SECOND, loop=0, quality=60
    )
    return len(camera.frames) / FRAMES_PER_SECOND


class _Camera:
    """Game time passes only where the playthrough waits, so the film shows exactly what was tested."""

    def __init__(self, display: Display, world: World) -> None:
        self.frames: list[Image] = []
        self._display = display
        self._world = world
        self._player = Player(display, world, Settings(quality="high"), _fail, silent=True)

    def act(self, played: Played) -> None:
        player = self._player
        if kind := _KINDS.get(played.verb):
            player.in_hand = played.arguments[0] if played.verb == "use" else ""
            target = Target(kind, played.arguments[-1])
            if kind != "choice":
                self._turn_to(target)
            player.aim.focus = target
            self.linger(0.5)
        player.in_hand, player.aim.focus = "", None
        getattr(self._world, played.verb)(*played.arguments)
        self._finish_moves()
        self.linger(1.8 if player.projection.subtitles.lines else 0.4)
        while (sheet := player.sheets.current()) and sheet.is_paper:
            self.linger(2)
            player.sheets.press("close")

    def wait_until(self, time: int) -> None:
        while self._world.now < time and not self._world.ending:
            self._world.advance(min(1000 // FRAMES_PER_SECOND, time - self._world.now))
            self._shoot()
            self._finish_moves()

    def linger(self, seconds: float) -> None:
        for _ in range(round(seconds * FRAMES_PER_SECOND)):
            self._shoot()

    def _finish_moves(self) -> None:
        self._shoot()
        while self._world.agent.move:
            self._shoot()

    def _turn_to(self, target: Target) -> None:
        head = self._player.projection.head
        (heading, pitch), start = self._player.aim.direction_of(target), head.get_hpr()
        turn = (heading - start.x + 180) % 360 - 180
        steps = round((0.4 + abs(turn) / _DEGREES_PER_SECOND) * FRAMES_PER_SECOND)
        for t in (step / steps for step in range(1, steps + 1)):
            eased = t * t * (3 - 2 * t)
            head.set_hpr(start.x + turn * eased, start.y + (pitch - start.y) * eased, 0)
            self._shoot()

    def _shoot(self) -> None:
        if len(self.frames) >= MAX_SECONDS * FRAMES_PER_SECOND:
            raise RunError(f"A film can be at most {MAX_SECONDS} seconds long. Use a shorter playthrough.")
        self._player.update(1 / FRAMES_PER_SECOND, game_time_passes=False)
        self._player.point(None)
        # A page shows the first frame until the film plays, so the opening fade is left out.
        if self.frames or not self._world.agent.move:
            self.frames.append(self._display.picture())


def _fail(error: RunError) -> None:
    raise error
