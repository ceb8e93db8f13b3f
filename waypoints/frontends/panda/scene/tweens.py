"""Works out the in-between values of a changing offset, tint or fade, by the game's clock."""

from collections.abc import Mapping, Sequence
from typing import Any

from waypoints.core.geometry import eased
from waypoints.presenter.messages import ChannelGlide, Channels

Values = Sequence[Any]


class Tweens:
    def __init__(self, shader_inputs: Mapping[str, float]) -> None:
        self.now = 0
        self.is_player_moving = False
        self.channels: dict[str, Channels] = {}
        """The final value of each channel, by object. "" stands for the screen."""
        self._shader_inputs = shader_inputs
        self._running: dict[tuple[str, str], ChannelGlide] = {}
        self._clips_began: dict[str, int] = {}

    def start(self, glide: ChannelGlide) -> None:
        key = glide["subject"], glide["channel"]
        if glide["channel"] == "clip":
            self._clips_began[glide["subject"]] = glide["time"]
        elif glide["milliseconds"]:
            earlier = None if "stands_at" in glide else self._running.get(key)
            before = self._between(earlier, glide["time"]) if earlier else glide["before"]
            self._running[key] = {**glide, "before": before}
        else:
            self._running.pop(key, None)

    def value(self, subject: str, channel: str) -> Values | None:
        final, glide = self.channels.get(subject, {}).get(channel), self._running.get((subject, channel))
        # A reset or an undo may have changed the final value, and then the glide no longer applies.
        return self._between(glide, self.now) if glide and glide["value"] == final else final

    def clip_began(self, subject: str) -> int | None:
        return self._clips_began.get(subject)

    def advance(self) -> set[str]:
        """Drops the glides that have finished. Returns the subjects whose values may have changed."""
        subjects = {subject for subject, _ in self._running}
        self._running = {
            key: it for key, it in self._running.items() if _time_in(it, self.now) < it["milliseconds"]
        }
        return subjects

    def _between(self, glide: ChannelGlide, time: int) -> Values:
        share = eased(min(max(_time_in(glide, time) / glide["milliseconds"], 0), 1))
        pairs = zip(glide["before"] or self._untouched(glide), glide["value"], strict=True)
        return tuple(start + (end - start) * share for start, end in pairs)

    def _untouched(self, glide: ChannelGlide) -> Values:
        if glide["channel"] in ("tint", "fade"):
            return (*glide["value"][:3], 0)
        name = glide["channel"].partition("/")[2]
        return (self._shader_inputs[name],) if name else (0, 0, 0)


def _time_in(glide: ChannelGlide, now: int) -> int:
    stands_at = glide.get("stands_at")
    return (now if stands_at is None else stands_at) - glide["time"]
