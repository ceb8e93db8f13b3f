"""The action `music`, which replaces the scene's own music with another piece, or with silence.

The replacement lasts through scenes that have the same music as this scene, or that name none. It ends at a
scene with other music, and at a new chapter.
"""

from dataclasses import dataclass
from typing import Annotated

from blackboard import Record, Slot
from fsm import Arguments, Duration, Node, Scope, action_catalogue, fold, to_text
from fsm.scope import compiled
from waypoints.core.assets import Asset, assets_of
from waypoints.core.fields import Fraction
from waypoints.core.names import scene_of
from waypoints.core.world import BaseWorld, Run
from waypoints.features.scenes.keys import CROSS_FADE, NO_MUSIC
from waypoints.features.scenes.loading import SCENES, Scene

ACTIONS = action_catalogue()
_Music = tuple[str, Fraction, str]
MUSIC = Slot[_Music]("music", _Music, cosmetic=True)
"""The file that plays (or "none"), its volume, and the scene's own music at the time that it began."""
_SCENES_OWN = "scene"


@dataclass(frozen=True, slots=True)
class MusicChanged(Record):
    """`music` is a file, "none" or "scene"."""

    music: str
    fade: int

    def describe(self) -> str:
        return f"music {self.music}"


def players_scene(world: BaseWorld) -> Scene:
    return SCENES.of(world.game)[scene_of(world.here or world.game.start)]


def music_now(world: BaseWorld) -> tuple[str, float] | None:
    """The file that should be playing, and its volume."""
    if chosen := MUSIC.get(world.store):
        file, volume, _ = chosen
        if file == NO_MUSIC:
            return None
        if world.game.assets.named(file):  # A save may name a file that the game has since lost.
            return file, volume
    music = players_scene(world).music
    return (world.game.assets.name_of(music.sound), music.volume) if music else None


def replace_music(world: BaseWorld, file: str, volume: float = 1) -> None:
    MUSIC.set(world.store, to=(file, volume, _named_by_the_scene(world)))


def yield_to_the_scene(world: BaseWorld) -> None:
    """Ends the replacement music if the scene names other music. Call this as the player enters a scene."""
    if (chosen := MUSIC.get(world.store)) and _named_by_the_scene(world) not in ("", chosen[2]):
        MUSIC.clear(world.store)


def _named_by_the_scene(world: BaseWorld) -> str:
    """A file, "none", or "" if the scene does not say."""
    scene = players_scene(world)
    return world.game.assets.name_of(scene.music.sound) if scene.music else NO_MUSIC * scene.forbids_music


def _to_music(node: Node, scope: Scope) -> Asset | str:
    written = to_text(node, f"a sound, '{NO_MUSIC}' or '{_SCENES_OWN}'")
    return fold(written) if fold(written) in (NO_MUSIC, _SCENES_OWN) else assets_of(scope).sound(written)


class PlayMusic(Arguments):
    is_cosmetic = True
    noun = "'music'"
    shorthand = "sound"

    sound: Annotated[Asset | str, compiled(_to_music)]
    volume: Fraction = 1
    fade: Duration = CROSS_FADE


@ACTIONS.add(
    "music",
    PlayMusic,
    "Fade over to other music. `none` gives silence, and `scene` goes back to the scene's own music.",
)
def play_music(run: Run, music: PlayMusic) -> None:
    name = music.sound if isinstance(music.sound, str) else run.host.game.assets.name_of(music.sound)
    if name == _SCENES_OWN:
        MUSIC.clear(run.store)
    else:
        replace_music(run.host, name, music.volume)
    run.board.trace.add(MusicChanged(name, music.fade))
