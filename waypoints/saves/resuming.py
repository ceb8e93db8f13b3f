"""Loads a save into a new world, whose game may have been edited since the save was made."""

from fsm import RunError
from waypoints.core.records import Changed
from waypoints.features.game import Game
from waypoints.features.movement.waypoint import LINKS
from waypoints.features.presentation.animation import Faced
from waypoints.features.world import World
from waypoints.saves.document import Save, SaveError
from waypoints.saves.migration import Migration
from waypoints.saves.renaming import Renaming
from waypoints.saves.timers import migrate_timers


def resume(world: World, save: Save) -> World:
    """Call it in place of `start`. Raises SaveError if the save cannot be loaded; then discard the world."""
    if world.has_started:
        raise SaveError("a save is loaded into a world that has not started")
    if save.game and world.game.id and save.game != world.game.id:
        raise SaveError(f"it belongs to another game, '{save.game}'")
    migration = Migration(world.game, save)
    migrate_timers(migration)
    world.context.dice.seed, world.context.dice.rolls = save.seed, save.rolls
    try:
        world.restore(migration.snapshot(), lambda: _add_what_is_new(world, migration))
    except RunError as error:
        raise SaveError(f"the game fails when it is loaded: {error}") from None
    return world


def dropped_items(game: Game, save: Save) -> list[str]:
    """The items that the player held in the save, and that the game no longer has."""
    renaming = Renaming(game.renamed)
    return [item for item in save.items if renaming.find(item, game.items) is None]


def _add_what_is_new(world: World, migration: Migration) -> None:
    """Creates the objects and starts the machines that the save has no state for."""
    here, heading = world.here, migration.save.heading
    if (heading := world.waypoints[here or world.game.start].shown_heading(heading)) is not None:
        world.trace.add(Faced(heading))
    for item in dropped_items(world.game, migration.save):
        world.trace.add(Changed(f"item {item}, which the game no longer has,", False))
    _mend_held_links(world, migration)
    world.lifecycle.add_new_objects(
        [thing for name, thing in world.objects.items() if name not in migration.objects]
    )
    if not world.ending:
        world.board.schedule(world.hooks("start"))


def _mend_held_links(world: World, migration: Migration) -> None:
    """Gives each open door the link that its `joins` names now, in place of the one in the save."""
    saved = (pair for thing in migration.save.objects.values() for pair in thing.links)
    before = {(migration.find("waypoint", source), migration.find("waypoint", to)) for source, to in saved}
    things = (world.objects[name] for name in migration.objects)
    now = {pair for thing in things if thing.exists for pair in thing.kind.links(thing)}
    for source, to in before ^ now:
        if source and to:
            key = LINKS.key(source, to)
            world.store.set(key, (source, to) in now or world.game.initial.get(key))
