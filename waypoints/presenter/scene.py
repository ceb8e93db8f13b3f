"""Describes what is seen and heard of a world: where the player is, the markers, the objects and the sounds.

The store records which keys are read to describe an object, and the object is described again only after
one of them changes. Between a move's Begin and its Continue nothing new is described, so the scene
changes only while the screen is dark.
"""

import math
from collections import defaultdict
from dataclasses import asdict
from typing import cast

from blackboard import Delivered, Record, Restored, Undone
from blackboard.clock import NOW
from waypoints.core import geometry
from waypoints.core.geometry import EYE_HEIGHT, ORIGIN, heading_towards
from waypoints.core.names import scene_of
from waypoints.features.gaze.loading import WATCHED
from waypoints.features.movement.agent import Stage
from waypoints.features.movement.waypoint import HOTSPOTS
from waypoints.features.objects.channels import CHANNELS, centre_as_drawn, centre_as_shown
from waypoints.features.objects.game_object import PLACED, GameObject
from waypoints.features.presentation.animation import Faced, Presented
from waypoints.features.presentation.visuals import look_of
from waypoints.features.scenes.streaming import scenes_around
from waypoints.features.world import World
from waypoints.presenter.characters import Cast
from waypoints.presenter.messages import (
    ChannelGlide,
    Channels,
    GazeState,
    MarkerState,
    MoveState,
    ObjectState,
    Surroundings,
    Travel,
)
from waypoints.presenter.outbox import Outbox
from waypoints.presenter.puzzles import display_text, knob_channels


class SceneDescriber:
    def __init__(self, world: World, outbox: Outbox) -> None:
        self.is_stale = True
        self._world = world
        self._outbox = outbox
        self._visual = ""
        """A visual to draw every waypoint with, in place of those that the game names."""
        self._heading: float | None = None
        self._has_arrived = self._was_restored = False
        self._cast = Cast(world)
        self._on_show: set[str] = set()
        """The characters that are drawn."""
        self._hotspots = HOTSPOTS.of(world.game)
        self._hotspots_on_show: set[str] = set()
        self._pitch: float | None = None
        """The pitch that the author wrote for the last move's arrival. It is cleared once it is sent."""
        self._described_scenes: set[str] = set()
        self._readers: defaultdict[str, set[str]] = defaultdict(set)
        self._changed_keys: set[str] = set()
        self._uncommitted_keys: set[str] = set()
        self._button_presses: dict[str, str] = {}
        """The name of a button, by the event that presses it."""
        self._loaded_from = defaultdict[str, list[str]](list)
        for _, scene, _, owner in world.game.mentions_as("loaded"):
            self._loaded_from[scene_of(owner.partition("/")[2])].append(scene)

    @property
    def is_leaving(self) -> bool:
        return bool((move := self._world.move) and move.stage == "begin")

    def describe(self) -> None:
        world, outbox, self.is_stale = self._world, self._outbox, False
        outbox.state(move=self._move())
        if self.is_leaving:
            return
        here, loaded = world.here or world.game.start, world.loaded
        ahead = [here, *world.waypoints[here].links()]
        scenes = [scene for name in ahead for scene in scenes_around(world.game, name)]
        scenes += self._loaded_from[scene_of(here)]
        characters = self._cast.on_show(loaded)
        outbox.state(
            surroundings=Surroundings(
                waypoint=here,
                facing=world.waypoints[here].shown_heading(),
                scenes=loaded,
                visitors=[thing.name for thing in characters if thing.home not in loaded],
                next_waypoints=ahead,
                next_scenes=list(dict.fromkeys([*scenes, *self._cast.homes_needed({*scenes, *loaded})])),
            ),
            markers=[self._marker(name) for name in world.shown],
            screen=self._channels(""),
        )
        if WATCHED.of(world.game):
            outbox.state(gaze=self._gaze())
        self._describe_objects(loaded, {thing.name for thing in characters})
        if self._was_restored and world.looking_at:
            # A save keeps no pitch, and perhaps no heading, so turn the view to what the player was looking
            # at.
            heading = world.waypoints[here].shown_heading(world.looking_at) or 0
            outbox.event(turn=(heading, self._pitch_towards(world.looking_at, here)))
        elif self._heading is not None or self._pitch is not None:
            outbox.event(
                turn=(self._heading, self._pitch_on_arrival(here) if self._pitch is None else self._pitch)
            )
        if self._has_arrived:
            outbox.event(has_arrived=True)
        self._heading, self._has_arrived, self._was_restored = None, False, False
        self._pitch = None

    def _gaze(self) -> GazeState:
        world = self._world
        at, in_sight = world.looking_at, world.in_sight
        looks = [(name, world.verbs["look"].label(name)) for name in in_sight if name != at]
        looks += [("", world.verbs["look_away"].label(at))] if at else []
        return GazeState(at=at, in_sight=in_sight, looks=looks)

    def _describe_objects(self, loaded: list[str], characters: set[str]) -> None:
        world = self._world
        reads = {read for key in self._changed_keys for read in (key, _folder_of(key))}
        changed = {name for read in reads for name in self._readers.get(read, ())}
        for scene in set(loaded) - self._described_scenes:
            changed.update(world.game.scenes[scene].objects)
        hotspots_before, self._hotspots_on_show = self._hotspots_on_show, self._hotspots_here()
        for name in (characters ^ self._on_show) | (hotspots_before ^ self._hotspots_on_show):
            changed.update(part.name for part in world.objects[name].with_parts())
        self._changed_keys, self._described_scenes, self._on_show = set(), set(loaded), characters
        things = (world.objects[name] for name in sorted(changed))
        shown = (thing for thing in things if thing.home in loaded or thing.whole.name in characters)
        if states := {thing.name: self._object(thing) for thing in shown}:
            self._outbox.event(objects=states)

    def _hotspots_here(self) -> set[str]:
        """The hotspots of this panorama, and any others that the author has made clickable from here."""
        world = self._world
        enabled = (
            [*world.game.waypoints[world.here].enables, *world.interactables]
            if self._hotspots and world.here
            else ()
        )
        return {world.objects[name].whole.name for name in enabled if name in self._hotspots}

    def forget(self) -> None:
        self._described_scenes, self._on_show, self.is_stale = set(), set(), True

    def swap_visuals(self) -> str:
        """Draws every waypoint with the next visual, and returns that visual's name.

        After the last visual, the waypoints go back to the visuals that the game gives them.
        """
        visuals = self._world.game.extensions.visuals
        names = [name for name, entry in visuals.items() if not entry.model.required_keys()]
        self._visual = next(iter(names[names.index(self._visual) + 1 :] if self._visual else names), "")
        return self._visual or "as written"

    def _move(self) -> MoveState | None:
        if (move := self._world.move) is None:
            return None
        scenes = scenes_around(self._world.game, move.destination)
        scenes += tuple(self._cast.homes_needed(scenes))
        fade = "out" if self.is_leaving else "in"
        return MoveState(fade=fade, marker=self._marker(move.destination), scenes=scenes)

    def _marker(self, name: str) -> MarkerState:
        world = self._world
        here, look = world.waypoints[world.here or world.game.start], look_of(name, world.store.get)
        written = world.game.names.all("look")[look].visual
        at, facing = here.marker_of(name)
        heading = world.waypoints[name].shown_heading(facing)
        return MarkerState(
            waypoint=name,
            visual=self._visual or written,
            look=look if self._visual in ("", written) else "",
            at=at,
            heading=heading_towards(here.definition.at, at) if heading is None else heading,
        )

    def _object(self, thing: GameObject) -> ObjectState:
        is_away = thing.whole.kind.roams and thing.whole.name not in self._on_show
        is_away |= thing.name in self._hotspots and thing.whole.name not in self._hotspots_on_show
        with self._world.store.recording() as reads:
            state = ObjectState(
                exists=thing.exists,
                visible=thing.is_visible and not is_away,
                shines=thing.kind.shines(thing),
                text=thing.text if (entered := display_text(thing)) is None else entered,
                shift=PLACED.get(self._world.store, thing.name) or ORIGIN,
                centre=centre_as_shown(thing),
                channels={**self._channels(thing.name), **knob_channels(thing)},
                travel=self._travel(thing),
                stance=self._cast.stance(thing),
            )
        for key in reads - {NOW.key()}:
            self._readers[key].add(thing.name)
        return state

    def _channels(self, subject: str) -> Channels:
        store = self._world.store
        return {name: CHANNELS.get(store, subject, name) or () for name in CHANNELS.names(store, subject)}

    def _travel(self, thing: GameObject) -> Travel | None:
        if (motion := thing.kind.motion(thing)) is None:
            return None
        if motion.pressed_by:
            self._button_presses[f"{thing.name}.{motion.pressed_by}"] = thing.name
        timer = self._world.board.clock.get(thing.timer_name("travel"))
        return Travel(
            towards=float(motion.towards),
            ends_at=timer.due if timer else None,
            milliseconds=motion.milliseconds,
            slide=motion.slide,
            swing=motion.swing,
            is_button=bool(motion.pressed_by),
        )

    def _pitch_on_arrival(self, name: str) -> float:
        """Tilts the view halfway to the object that the waypoint faces, since a screen's view is narrow."""
        waypoint = self._world.waypoints[name]
        facing = waypoint.definition.facing
        if not isinstance(facing, str) or waypoint.shown_heading() != self._heading:
            return 0
        return self._pitch_towards(facing, name) / 2

    def _pitch_towards(self, name: str, waypoint: str) -> float:
        world = self._world
        x, y, z = geometry.subtract(centre_as_drawn(world.objects[name]), world.game.waypoints[waypoint].at)
        return math.degrees(math.atan2(z - EYE_HEIGHT, math.hypot(x, y)))

    def collect_changes(self) -> None:
        self._uncommitted_keys = set(self._world.store.touched())
        self._changed_keys |= self._uncommitted_keys
        self.is_stale |= bool(self._uncommitted_keys)

    def note(self, record: Record) -> None:
        self.is_stale, outbox = True, self._outbox
        match record:
            case Delivered(event) if event.name in self._button_presses:
                outbox.event(pressed=[self._button_presses[event.name]])
            case Presented():
                outbox.event(glides=[cast(ChannelGlide, asdict(record))])
            case Faced(heading):
                self._heading = heading
            case Stage("continue", source, destination, heading):
                waypoints = self._world.game.waypoints
                of_the_link = waypoints[source].pitches if source else {}
                self._pitch = of_the_link.get(destination, waypoints[destination].pitches.get(""))
                self._heading, self._has_arrived = self._heading if heading is None else heading, True
            case Restored(keys):
                self._changed_keys.update(keys)
                self._has_arrived = self._was_restored = True
            case Undone():
                self._changed_keys |= self._uncommitted_keys


def _folder_of(key: str) -> str:
    """The entry that the store records when the key's folder is listed."""
    return f"{key.rpartition(':')[0]}:"
