"""Keeps a cutscene's sounds and glides in step with its clock, through pauses, loads and skips."""

from collections.abc import Iterator

from blackboard import Record, Restored
from waypoints.features.cutscenes.playing import Cutscenes
from waypoints.features.objects.channels import CHANNELS
from waypoints.features.presentation.animation import CUTSCENE_GLIDES
from waypoints.features.presentation.ongoing import PAUSED_AT, Continued, Interrupted
from waypoints.features.presentation.sound import CUTSCENE_SOUNDS
from waypoints.features.world import World
from waypoints.presenter.messages import ChannelGlide
from waypoints.presenter.outbox import Outbox
from waypoints.presenter.sound_messages import Track
from waypoints.presenter.sounds import is_in_earshot


class CutscenePlayer:
    def __init__(self, world: World, outbox: Outbox) -> None:
        self._world = world
        self._outbox = outbox
        self._cutscenes = Cutscenes.of(world)
        self._skipping: tuple[str, int] | None = None
        """The cutscene that is being skipped, and the time at which it ends."""
        self._offsets: dict[str, int] = {}
        self._jumps = 0

    @property
    def can_skip(self) -> bool:
        return bool(self._cutscenes.skippable())

    @property
    def is_skipping(self) -> bool:
        return self._skipping is not None

    def start_skipping(self) -> None:
        if name := self._cutscenes.skippable():
            self._skipping = name, self._cutscenes.ends_at(name)

    def go_on_skipping(self) -> None:
        """A move in the cutscene is still faded, so a skip may take several calls. May raise RunError."""
        skipping, self._skipping = self._skipping, None
        if skipping and not self._cutscenes.skip(*skipping):
            self._skipping = skipping
        self._outbox.discard("sounds", lambda _: True)
        self.note_a_jump()

    def note_a_jump(self) -> None:
        """The game's clock has jumped ahead, so each sound must start again from a later place."""
        self._jumps += 1

    def tracks(self) -> Iterator[Track]:
        world, offsets, self._offsets = self._world, self._offsets, {}
        for machine, start, _, (file, at, volume, is_speech) in CUTSCENE_SOUNDS.under_way(world):
            if is_in_earshot(world, at):
                name = f"{machine} {file} {at} {start} {self._jumps}"
                offset = self._offsets[name] = offsets.get(name, max(world.now - start, 0))
                yield Track(file=file, at=at, volume=volume, id=name, offset=offset, is_speech=is_speech)

    def note(self, record: Record) -> None:
        if isinstance(record, Interrupted | Continued):
            self._restate_glides(record.machine)
        elif isinstance(record, Restored):
            for machine in CUTSCENE_GLIDES.slot.names(self._world.store):
                self._restate_glides(machine)

    def _restate_glides(self, machine: str) -> None:
        store = self._world.store
        paused_at = PAUSED_AT.get(store, machine)
        for start, milliseconds, (subject, channel, before, value) in (
            CUTSCENE_GLIDES.slot.get(store, machine) or ()
        ):
            # The game may have been edited since a save, so a glide counts only if it ends at the present
            # value.
            is_whole = value == CHANNELS.get(store, subject, channel) and len(before or value) == len(value)
            if is_whole and 0 <= (self._world.now if paused_at is None else paused_at) - start < milliseconds:
                glide = ChannelGlide(
                    time=start,
                    subject=subject,
                    channel=channel,
                    before=before,
                    value=value,
                    milliseconds=milliseconds,
                    stands_at=paused_at,
                )
                self._outbox.event(glides=[glide])
