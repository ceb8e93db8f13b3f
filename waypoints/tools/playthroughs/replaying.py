"""Runs a playthrough to find its inputs and their times, so that a film or a replay can show them."""

from blackboard import Record, Restored
from fsm import RunError, SourceLocation
from waypoints.core.records import Played
from waypoints.features.game import Game
from waypoints.features.world import World
from waypoints.frontends.panda.films.performer import ScriptedPlay
from waypoints.tools.playthroughs.running import PlaythroughFailed, run_playthrough
from waypoints.tools.playthroughs.script import Playthrough


def scripted_play_of(game: Game, playthrough: Playthrough) -> tuple[ScriptedPlay, PlaythroughFailed | None]:
    """The inputs up to the end or to the first failure, and that failure if there is one."""
    records: list[Record] = []
    try:
        ends_at, failure = run_playthrough(game, playthrough, watch=records.append).now, None
    except PlaythroughFailed as failed:
        ends_at, failure = max((getattr(record, "time", 0) for record in records), default=0), failed
    if any(isinstance(record, Restored) for record in records):
        place = SourceLocation(str(playthrough.path))
        raise RunError("A playthrough that loads a save cannot be shown.", place)
    world = World(game, seed=playthrough.seed, rolls=playthrough.rolls, paced=True)
    return ScriptedPlay(world, [record for record in records if isinstance(record, Played)], ends_at), failure
