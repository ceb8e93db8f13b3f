"""Reads a glTF file's animation clips, and interpolates between their keys."""

import math
from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from waypoints.core.geometry import eased
from waypoints.core.gltf import schema
from waypoints.core.gltf.accessors import Accessors, Floats, z_up, z_up_rotations, z_up_scales
from waypoints.core.gltf.outline import Damaged

_PATHS: dict[str, tuple[int, Callable[[Floats], Floats]]] = {
    "translation": (3, z_up),
    "rotation": (4, z_up_rotations),
    "scale": (3, z_up_scales),
    "weights": (1, np.asarray),
}
_ALMOST_ALIKE = 0.9995


class Channel(NamedTuple):
    node: int
    path: str
    times: Sequence[float]
    keys: Floats
    """For each time, one value, or three if it is cubic: the tangent in, the value and the tangent out."""
    interpolation: str

    def at(self, time: float) -> list[float]:
        """The value at this time. A rotation is a quaternion, real part first, and may need normalising."""
        after, middle = bisect_right(self.times, time), self.keys.shape[1] // 2
        if after in (0, len(self.times)) or self.interpolation == "STEP":
            return list(self.keys[max(after - 1, 0), middle].tolist())
        span = self.times[after] - self.times[after - 1]
        t, (first, second) = (time - self.times[after - 1]) / span, self.keys[after - 1 : after + 1].tolist()
        if middle:
            shares = 1 - eased(t), span * t * (1 - t) ** 2, span * t * t * (t - 1), eased(t)
            return [
                sum(map(float.__mul__, parts, shares)) for parts in zip(*first[1:], *second[:2], strict=True)
            ]
        one, other = _slerp_shares(first[0], second[0], t) if self.path == "rotation" else (1 - t, t)
        return [a * one + b * other for a, b in zip(first[0], second[0], strict=True)]


def _slerp_shares(first: list[float], second: list[float], t: float) -> tuple[float, float]:
    """The weight of each of two rotations, for a steady turn the short way round."""
    cosine = sum(a * b for a, b in zip(first, second, strict=True))
    way = math.copysign(1, cosine)
    if abs(cosine) > _ALMOST_ALIKE:
        return 1 - t, way * t
    angle = math.acos(abs(cosine))
    return math.sin((1 - t) * angle) / math.sin(angle), way * math.sin(t * angle) / math.sin(angle)


def read_channels(data: Accessors, clip: schema.Animation) -> list[Channel]:
    channels = []
    for written in clip.channels:
        if (node := written.target.node) is None or written.target.path not in _PATHS:
            continue
        if written.sampler >= len(clip.samplers):
            raise Damaged(f"a clip has no sampler {written.sampler}")
        sampler, (width, to_z_up) = clip.samplers[written.sampler], _PATHS[written.target.path]
        times, values = data.floats(sampler.input, 1)[:, 0], to_z_up(data.floats(sampler.output, width))
        shape = len(times), 3 if sampler.interpolation == "CUBICSPLINE" else 1
        each, spare = divmod(len(values), math.prod(shape) or math.inf)
        if spare or not each or (each > 1 and written.target.path != "weights"):
            raise Damaged(f"accessors {sampler.input} and {sampler.output} of a clip differ in length")
        if (np.diff(times) < 0).any():
            raise Damaged(f"the times in accessor {sampler.input} go backwards")
        keys = values.reshape(*shape, -1)
        channels.append(Channel(node, written.target.path, times.tolist(), keys, sampler.interpolation))
    return channels
