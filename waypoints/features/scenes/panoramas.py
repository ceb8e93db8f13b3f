"""Works out how much of the view a panorama's picture covers, and how it is levelled.

A key that is written wins over the picture's GPano tags, which phones and 360-degree cameras add.
"""

import math
from contextlib import suppress
from typing import NamedTuple
from xml.etree import ElementTree

from waypoints.features.scenes.keys import Panorama

_GPANO = "{http://ns.google.com/photos/1.0/panorama/}"


class Coverage(NamedTuple):
    """What a panorama covers, in degrees. The fields mean the same as a panorama's keys."""

    width: float
    height: float
    middle: float
    pitch: float
    roll: float


def coverage_of(panorama: Panorama, size: tuple[int, int], xmp: bytes) -> Coverage:
    """`size` is the picture's, in pixels, and `xmp` is its metadata."""
    tags, shape = gpano_tags(xmp), size[1] / size[0]
    width, height, middle = _crop(tags) or (360, 180, 0)
    if panorama.width or panorama.height:
        width = panorama.width or min((panorama.height or 0) / shape, 360)
        height = panorama.height or min(width * shape, 180)
    return Coverage(
        width,
        height,
        middle if panorama.middle is None else panorama.middle,
        tags.get("PosePitchDegrees", 0) if panorama.pitch is None else panorama.pitch,
        tags.get("PoseRollDegrees", 0) if panorama.roll is None else panorama.roll,
    )


def gpano_tags(xmp: bytes) -> dict[str, float]:
    """The GPano tags whose values are numbers. XMP allows each to be an attribute or an element."""
    tags = {}
    with suppress(ElementTree.ParseError, ValueError, LookupError):
        for element in ElementTree.fromstring(xmp.strip(b"\0 \r\n")).iter():
            for name, value in (*element.attrib.items(), (element.tag, element.text or "")):
                with suppress(ValueError):
                    if name.startswith(_GPANO) and math.isfinite(number := float(value)):
                        tags[name.removeprefix(_GPANO)] = number
    return tags


def _crop(tags: dict[str, float]) -> tuple[float, float, float] | None:
    """The width, height and middle that the tags give. They use only ratios, so resizing does no harm."""
    with suppress(KeyError, ZeroDivisionError):
        across = tags["CroppedAreaImageWidthPixels"] / tags["FullPanoWidthPixels"]
        up = tags["CroppedAreaImageHeightPixels"] / tags["FullPanoHeightPixels"]
        top = tags["CroppedAreaTopPixels"] / tags["FullPanoHeightPixels"]
        if 0 < across <= 1 and 0 < up <= 1:
            return 360 * across, 180 * up, 90 - 180 * (top + up / 2)
    return None
