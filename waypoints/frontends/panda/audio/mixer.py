"""Starts and stops sounds as the presenter's changes say, and gives each its loudness and its place."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, get_args

from panda3d import core as p3d

from fsm import RunError, fold
from waypoints.core.assets import SOUNDS, VIDEOS, AssetFolder
from waypoints.core.geometry import Point
from waypoints.frontends.panda.audio.device import SoundDevice, open_device
from waypoints.presenter.messages import Changes
from waypoints.presenter.sound_messages import Group, Playing, Track

if TYPE_CHECKING:
    from waypoints.frontends.panda.audio.voice import Voice

_MAX_PLAYED_ONCE = 64
_DUCKED_GAIN = 0.35
_SECONDS_TO_LEAVE_THE_TITLE = 1
# Music stays down for a moment after speech, so that it does not swell between two lines.
_SECONDS_TO_DUCK, _SECONDS_HELD, _SECONDS_TO_RISE = 0.25, 0.4, 0.8


class _Ducking:
    def __init__(self) -> None:
        self._depth = 0.0
        self._seconds_since_speech = _SECONDS_HELD

    def update(self, elapsed: float, has_speech: bool) -> float:
        """Returns the music's gain."""
        self._seconds_since_speech = 0 if has_speech else self._seconds_since_speech + elapsed
        is_down = self._seconds_since_speech < _SECONDS_HELD
        step = elapsed / _SECONDS_TO_DUCK if is_down else -elapsed / _SECONDS_TO_RISE
        self._depth = min(max(self._depth + step, 0), 1)
        return 1 - (1 - _DUCKED_GAIN) * self._depth


class Audio:
    def __init__(
        self,
        assets: AssetFolder,
        report: Callable[[RunError], object],
        silent: bool,
        node_of: Callable[[str], p3d.NodePath | None] = lambda _: None,
    ) -> None:
        """`node_of` gives the node that an object is drawn with, so that its sounds can follow it."""
        self._assets = assets
        self._silent = silent
        self._report = report
        self._node_of = node_of
        self._device: SoundDevice | None = None
        self._voices: list[Voice] = []
        # A loop or a track stays in these tables after it ends or fails, so that it is not started again.
        self._loops: dict[tuple[str, str], Voice | None] = {}
        self._tracks: dict[str, Voice | None] = {}
        self._title_music: Voice | None = None
        self._centres: dict[str, Point] = {}
        self._ducking = _Ducking()
        self._is_paused = False
        if not silent and any(fold(path.suffix) in SOUNDS + VIDEOS for path in assets.used):
            # Only a game with sounds needs the decoder, and importing it in play would stall a frame.
            import_module("waypoints.frontends.panda.audio.voice")

    def apply(self, changes: Changes) -> None:
        """Sounds start at the next `update`. A pause takes effect at once, since no `update` may follow."""
        if self._silent:
            return
        self._centres |= {name: state["centre"] for name, state in changes.get("objects", {}).items()}
        fades = {file: milliseconds / 1000 for file, milliseconds in changes.get("fades", ())}
        for voice in self._voices:
            if voice.file in changes.get("stopped_sounds", ()) and (voice.is_leaving or not voice.loops):
                voice.fade_out(fades.get(voice.file, 0))
        for cue in changes.get("sounds", ())[-_MAX_PLAYED_ONCE:]:
            self._add(cue, fades)
        if "sounds" in changes:
            self._drop_the_oldest()
        if "title_music" in changes:
            self._play_title_music(changes["title_music"])
        if "loops" in changes:
            self._list_loops(changes["loops"], fades)
        if "tracks" in changes:
            self._list_tracks(changes["tracks"], fades)
        self._is_paused = changes.get("is_paused", self._is_paused)
        if self._is_paused:
            self._pause()

    def update(self, head: p3d.NodePath, settings: Mapping[str, Any], elapsed: float) -> None:
        """A frame in which no time passes pauses the sound, as when a headset has lost its focus."""
        if not self._device:
            return
        self._voices = [voice for voice in self._voices if not voice.is_over]
        self._device.listen_from(head)
        if self._is_paused or not elapsed:
            self._pause(title_too=not elapsed)
        if elapsed:
            self._play(head, settings, elapsed)
        self._device.update()

    def close(self) -> None:
        for voice in self._voices:
            voice.close()
        self._device, self._voices, self._loops, self._tracks = None, [], {}, {}

    def _pause(self, *, title_too: bool = False) -> None:
        for voice in self._voices:
            if title_too or voice is not self._title_music:
                voice.pause()

    def _play_title_music(self, file: str) -> None:
        if self._title_music:
            self._title_music.fade_out(_SECONDS_TO_LEAVE_THE_TITLE)
        cue = Playing(file=file, at="", volume=1, group="music")
        self._title_music = self._add(cue, {}, loops=True) if file else None

    def _play(self, head: p3d.NodePath, settings: Mapping[str, Any], elapsed: float) -> None:
        gains = {name: settings["volume"] * settings[f"{name}_volume"] for name in get_args(Group)}
        voices = [voice for voice in self._voices if not self._is_paused or voice is self._title_music]
        has_speech = gains["speech"] > 0 and any(voice.group == "speech" for voice in voices)
        gains["music"] *= self._ducking.update(0 if self._is_paused else elapsed, has_speech)
        for voice in voices:
            try:
                voice.update(elapsed, gains[voice.group], self._place_of(voice.at, head))
            except RunError as error:
                voice.close()
                self._report(error)

    def _place_of(self, name: str, head: p3d.NodePath) -> Point | None:
        """Where an object is drawn now, if it has a node. The presenter says only where it will end up."""
        node = self._node_of(name) if name else None
        bounds = node.get_bounds() if node else None
        if not (node and isinstance(bounds, p3d.BoundingSphere)) or bounds.is_empty() or bounds.is_infinite():
            return self._centres.get(name)
        x, y, z = head.get_parent().get_relative_point(node.get_parent(), bounds.get_center())
        return x, y, z

    def _list_loops(self, cues: Sequence[Playing], fades: Mapping[str, float]) -> None:
        wanted = {(cue["file"], cue["at"]): cue for cue in cues}
        for gone in filter(None, map(self._loops.pop, self._loops.keys() - wanted.keys())):
            gone.fade_out(fades.get(gone.file, 0))
        # If a loop is wanted again while it fades out, it fades back in and does not restart.
        alive = {
            (voice.file, voice.at): voice
            for voice in self._voices
            if voice.loops and not voice.is_over and voice is not self._title_music
        }
        for key, cue in wanted.items():
            if voice := alive.get(key):
                voice.fade_to(cue["volume"], fades.get(voice.file, 0))
                voice.group, self._loops[key] = cue["group"], voice
            elif key not in self._loops:
                self._loops[key] = self._add(cue, fades, loops=True)

    def _list_tracks(self, tracks: Sequence[Track], fades: Mapping[str, float]) -> None:
        wanted = {track["id"]: track for track in tracks}
        for gone in filter(None, map(self._tracks.pop, self._tracks.keys() - wanted.keys())):
            gone.fade_out(fades.get(gone.file, 0))
        for name, track in wanted.items():
            if name not in self._tracks:
                group: Group = "speech" if track["is_speech"] else "effects"
                cue = Playing(file=track["file"], at=track["at"], volume=track["volume"], group=group)
                self._tracks[name] = self._add(cue, fades, offset=track["offset"] / 1000)

    def _add(
        self, cue: Playing, fades: Mapping[str, float], *, loops: bool = False, offset: float = 0
    ) -> "Voice | None":
        from waypoints.frontends.panda.audio.voice import Voice

        # The device is opened for the first sound, so that a silent game never touches the sound system.
        self._device = self._device or open_device()
        if not (asset := self._assets.named(cue["file"])):  # A save may name a file that is now gone.
            return None
        try:
            voice = Voice(
                self._device, asset, cue, loops=loops, offset=offset, fade=fades.get(cue["file"], 0)
            )
        except RunError as error:
            self._report(error)
            return None
        self._voices.append(voice)
        return voice

    def _drop_the_oldest(self) -> None:
        """Keeps a runaway timer from using up the device's sources, which music and speech need."""
        effects = [it for it in self._voices if not (it.loops or it.is_over or it in self._tracks.values())]
        for voice in effects[:-_MAX_PLAYED_ONCE]:
            voice.close()
