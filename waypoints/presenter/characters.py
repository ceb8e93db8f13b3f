"""Describes a world's characters: which of them are on show, and how each stands or walks."""

from collections.abc import Collection

from waypoints.core.geometry import heading_towards
from waypoints.features.characters.walking import LEG, Character, is_a_cut, walk_of
from waypoints.features.objects.channels import centre_as_shown
from waypoints.features.objects.game_object import GameObject
from waypoints.features.world import World
from waypoints.presenter.messages import Stance


class Cast:
    def __init__(self, world: World) -> None:
        self._world = world
        self._characters = [world.objects[name] for name in world.game.names.all("character")]

    def on_show(self, scenes: Collection[str]) -> list[GameObject]:
        """The characters that are in these scenes, or are on a leg that leads into one."""
        return [thing for thing in self._characters if _is_in(thing, scenes)]

    def homes_needed(self, scenes: Collection[str]) -> list[str]:
        """The home scenes of characters that are in `scenes` or on their way there.

        A character's nodes are built with its home scene, so a front end must build these too.
        """
        coming = (thing for thing in self._characters if _is_bound_for(thing, scenes))
        return list({thing.home: None for thing in coming if thing.home not in scenes})

    def stance(self, thing: GameObject) -> Stance | None:
        if not isinstance(kind := thing.kind, Character):
            return None
        world, walk = self._world, walk_of(thing)
        timer, heading = world.board.clock.get(thing.timer_name(LEG)), kind.heading(thing)
        if thing["faces_player"] and not walk and world.here:
            heading = heading_towards(centre_as_shown(thing), world.game.waypoints[world.here].at)
        return Stance(
            heading=heading,
            stride=kind.stride(thing),
            ends_at=timer.due if timer else None,
            milliseconds=walk.milliseconds if walk else 0,
        )


def _is_in(thing: GameObject, scenes: Collection[str]) -> bool:
    is_entering = (walk := walk_of(thing)) and walk.route[0][1] in scenes and not is_a_cut(thing, walk)
    return thing.exists and (thing.scene in scenes or bool(is_entering))


def _is_bound_for(thing: GameObject, scenes: Collection[str]) -> bool:
    route = walk.route if (walk := walk_of(thing)) else ()
    return _is_in(thing, scenes) or any(scene in scenes for _, scene in route)
