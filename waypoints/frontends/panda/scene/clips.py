"""Plays a model's animation clips. Panda3D plays the skinned ones, and those that move whole nodes are
interpolated here.
"""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from panda3d import core as p3d

from fsm import fold
from waypoints.core.geometry import eased


class Channel(NamedTuple):
    node: int
    path: str
    times: Sequence[float]
    values: Sequence[Any]
    """In Z-up space."""
    interpolation: str

    def at(self, time: float) -> Any:
        # A cubic key is three values: in-tangent, value, out-tangent.
        cubic = self.interpolation == "CUBICSPLINE"
        keys = self.values[1::3] if cubic else self.values
        after = bisect_right(self.times, time)
        if after in (0, len(self.times)) or self.interpolation == "STEP":
            return keys[max(after - 1, 0)]
        span = self.times[after] - self.times[after - 1]
        t, first, second = (time - self.times[after - 1]) / span, keys[after - 1], keys[after]
        if cubic:
            leaving, arriving = self.values[after * 3 - 1] * span, self.values[after * 3] * span
            ease = eased(t)
            bend = leaving * (t * (1 - t) ** 2) + arriving * (t * t * (t - 1))
            return first * (1 - ease) + second * ease + bend
        if self.path == "rotation" and first.dot(second) < 0:
            second = -second
        return first * (1 - t) + second * t


def read_channels(clip: dict[str, Any], document: dict[str, Any], converter: Any) -> list[Channel]:
    to_z_up: dict[str, Callable[[Any], Any]] = {
        "translation": lambda v: p3d.Vec3(v[0], -v[2], v[1]),
        "scale": lambda v: p3d.Vec3(v[0], v[2], v[1]),
        "rotation": lambda v: p3d.Vec4(v[3], v[0], -v[2], v[1]),
    }
    bones = {joint for skin in document.get("skins", ()) for joint in skin["joints"]}
    channels = []
    for channel in clip["channels"]:
        node, path = channel["target"]["node"], channel["target"]["path"]
        sampler = clip["samplers"][channel["sampler"]]
        if path in to_z_up and node not in bones:
            times = converter.get_buffer_from_accessor(document, sampler["input"])
            values = converter.get_buffer_from_accessor(document, sampler["output"])
            interpolation = sampler.get("interpolation", "LINEAR")
            if not times or len(values) != len(times) * (3 if interpolation == "CUBICSPLINE" else 1):
                raise ValueError("a clip's times and values do not match")
            channels.append(Channel(node, path, times, list(map(to_z_up[path], values)), interpolation))
    return channels


class Playback:
    """One clip on one copy of a model."""

    def __init__(
        self, name: str, channels: Sequence[Channel], copy: p3d.NodePath, nodes: Mapping[int, p3d.NodePath]
    ) -> None:
        self._channels = [(channel, nodes[channel.node]) for channel in channels if channel.node in nodes]
        self._rest = [(node, node.get_transform()) for _, node in self._channels]
        self._skins: list[tuple[p3d.Character, p3d.AnimControl]] = []
        for holder in copy.find_all_matches("**/+Character/+AnimBundleNode;+s"):
            clip, character = holder.node(), holder.get_parent().node()
            assert isinstance(clip, p3d.AnimBundleNode)
            bundle = clip.get_bundle()
            assert isinstance(character, p3d.Character)
            if fold(bundle.get_name()) == name:
                self._skins.append((character, character.get_bundle(0).bind_anim(bundle, -1)))
        lengths = [control.get_num_frames() / control.get_frame_rate() for _, control in self._skins]
        self.seconds = max([*lengths, *(channel.times[-1] for channel in channels)], default=0)

    def pose(self, time: float) -> None:
        for channel, node in self._channels:
            value = channel.at(time)
            if channel.path == "rotation":
                node.set_quat(p3d.Quat(value.normalized()))
            elif channel.path == "scale":
                node.set_scale(value)
            else:
                node.set_pos(value)
        for character, control in self._skins:
            control.pose(min(time * control.get_frame_rate(), control.get_num_frames() - 1))
            character.force_update()

    def rest(self) -> None:
        for node, transform in self._rest:
            node.set_transform(transform)
