"""Builds a game from a Pannellum tour: one scene, with a waypoint for each of the tour's scenes.

Pannellum's yaw goes to the right and a heading to the left, so one is the other's negative.
"""

import math
import re
from collections.abc import Iterator
from io import BytesIO
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote, urlsplit

import yaml

from fsm import Invalid, LoadError, Problem, SourceLocation, Text, fold
from waypoints.core.assets import PICTURES, AssetFolder
from waypoints.core.printable_text import printable
from waypoints.features.presentation.cards import to_link
from waypoints.tools.pannellum.options import Options, PlainText, read_tour

Keys = dict[str, Any]
_CUBE_LETTERS = "frblud"


class TourImport:
    """Raises LoadError if the file is no tour. Nothing is fetched: a picture must be in the tour's folder."""

    def __init__(self, path: Path, title: str, id: str) -> None:
        self.files: dict[str, bytes | Path] = {}
        """The game's files by path: each is the bytes to write, or a file to copy."""
        self.lost: list[str] = []
        """Each thing that could not be carried over."""
        self._assets = AssetFolder(path.parent)
        self._copies: dict[Path, str] = {}
        self._taken_names: set[str] = set()
        self._authors: dict[str, None] = {}
        top = Options(read_tour(path), "the tour")
        written = top.take("scenes", dict)
        self._default = default = Options(top.take("default", dict), "default", top)
        self._scenes = (
            {key: Options(it, f"scene '{key}'", default) for key, it in written.items()}
            if written is not None
            else {"view": top}
        )
        if not self._scenes:
            raise LoadError([Problem(SourceLocation(str(path)), "This tour has no scenes.")])
        self._names = {key: self._new_name(key, "place") for key in self._scenes}
        self._headings = {
            key: self._levelling(scene).get("heading", 0) for key, scene in self._scenes.items()
        }
        waypoints = {self._names[key]: self._waypoint(key) for key in self._scenes}
        self._write("scenes/tour.yaml", {"waypoints": waypoints})
        self._write("game.yaml", self._game(title, id))
        for options in dict.fromkeys([top, default, *self._scenes.values()]):
            options.skip_if("autoLoad", True)
            self.lost += options.left_over()

    def _game(self, title: str, id: str) -> Keys:
        first = self._default.scene_name("firstScene")
        if first is not None and first not in self._scenes:
            self.lost.append(f"default: there is no scene '{first}' to start in")
        names = list(self._names.values())
        game: Keys = {"format": 1, "id": id, "title": self._words(self._default, "title") or title}
        game["start"] = f"tour/{self._names.get(first or '', names[0])}"
        if names[1:]:
            game["plans"] = {"places": [f"tour/{name}" for name in names]}
        return game | ({"credits": {"Photographs": list(self._authors)}} if self._authors else {})

    def _waypoint(self, key: str) -> Keys:
        scene = self._scenes[key]
        if author := self._words(scene, "author"):
            self._authors[author] = None
        waypoint: Keys = {
            "label": _as_a_label(self._words(scene, "title")),
            "panorama": self._panorama(scene),
            "facing": 0 - (scene.number("yaw") or 0),
            "facing_pitch": scene.number("pitch", -90, 90),
            "links": [],
            "hotspots": {},
        }
        for number, written in enumerate(scene.take("hotSpots", list) or (), 1):
            spot = Options(written, f"{scene.where}, hot spot {number}")
            self._add_hotspot(waypoint, key, spot)
            self.lost += spot.left_over()
        return _without_blanks(waypoint)

    def _panorama(self, scene: Options) -> Keys | None:
        kind, base = scene.take("type", str) or "equirectangular", scene.take("basePath", str) or ""
        if kind == "equirectangular":
            if not (image := self._picture(base, scene.take("panorama", str), scene)):
                return None
            width, height = scene.number("haov", 1e-3, 360), scene.number("vaov", 1e-3, 180)
            # In Pannellum, if only one of the two angles is given, the other keeps its largest value.
            part = {"width": width or 360, "height": height or 180} if width or height else {}
            keys = {"image": image, **part, "middle": scene.number("vOffset", -90, 90)}
            if scene.take("ignoreGPanoXMP", bool):
                keys = {"width": 360, "height": 180, "middle": 0, "pitch": 0, "roll": 0} | _without_blanks(
                    keys
                )
            return _without_blanks(keys | self._levelling(scene))
        sources = scene.take("cubeMap", list) if kind == "cubemap" else self._fallback_faces(scene)
        if not sources or len(sources) != 6:
            self.lost.append(
                f"{scene.where}: its panorama, which is neither one picture nor the six faces of a cube"
            )
            return None
        faces = [
            self._black() if source is None else self._picture(base, source, scene) for source in sources
        ]
        return {"faces": faces, **self._levelling(scene)} if all(faces) else None

    def _fallback_faces(self, scene: Options) -> list[str] | None:
        """A panorama that is cut into tiles may also have six whole faces, for old browsers."""
        tiles = Options(scene.take("multiRes", dict), scene.where)
        if not (pattern := tiles.take("fallbackPath", str)):
            return None
        self.lost.append(f"{scene.where}: its tiles. It has the smaller faces from 'fallbackPath' instead")
        start, extension = tiles.take("basePath", str) or "", tiles.take("extension", str)
        return [f"{start}{pattern.replace('%s', letter)}.{extension}" for letter in _CUBE_LETTERS]

    @staticmethod
    def _levelling(scene: Options) -> Keys:
        """Converts Pannellum's horizon angles.

        Pannellum pitches the picture and then rolls it. A game rolls first, so the same turn needs a heading
        too.
        """
        written = scene.number("horizonPitch", -90, 90), scene.number("horizonRoll", -180, 180)
        if written == (None, None):
            return {}
        pitch, roll = (math.radians(angle or 0) for angle in written)
        angles = {
            "heading": math.atan2(-math.sin(roll) * math.sin(pitch), math.cos(pitch)),
            "pitch": math.asin(math.cos(roll) * math.sin(pitch)),
            "roll": math.atan2(math.sin(roll), math.cos(roll) * math.cos(pitch)),
        }
        return {key: round(math.degrees(angle), 3) + 0 for key, angle in angles.items()}

    def _add_hotspot(self, waypoint: Keys, key: str, spot: Options) -> None:
        heading = self._headings[key] if waypoint["panorama"] else 0
        aim = {
            "yaw": round((spot.number("yaw") or 0) + heading, 3),
            "pitch": spot.number("pitch", -90, 90) or 0,
        }
        text, target = self._words(spot, "text"), spot.scene_name("sceneId")
        spot.take("type", str)
        if target is None:
            card = {"text": re.sub(r"[{}]", r"\g<0>\g<0>", text), "link": self._link(spot)}
            if card := _without_blanks(card):
                name = self._new_name(spot.take("id", str) or " ".join(text.split()[:3]), "info")
                label = text.partition("\n")[0] or urlsplit(card["link"]).hostname or ""
                waypoint["hotspots"][name] = aim | {"label": _as_a_label(_shortened(label)), "card": card}
            else:
                self.lost.append(f"{spot.where}: all of it, since it has no text, link or scene")
        elif target not in self._scenes:
            self.lost.append(f"{spot.where}: all of it, since there is no scene '{target}'")
        elif target == key or any(link["to"] == self._names[target] for link in waypoint["links"]):
            self.lost.append(f"{spot.where}: all of it, since a waypoint has one link to each other waypoint")
        else:
            yaw = spot.number("targetYaw")
            arrival = {
                "facing": None if yaw is None else 0 - yaw,
                "facing_pitch": spot.number("targetPitch", -90, 90),
            }
            waypoint["links"].append(
                _without_blanks({"to": self._names[target], "one_way": True, **aim, **arrival})
            )
            if text and text != PlainText(self._scenes[target].take("title", str) or "").text:
                self.lost.append(
                    f"{spot.where}: its text '{_shortened(text)}'. A link shows its destination's label"
                )

    def _link(self, spot: Options) -> str:
        if (address := spot.take("URL", str)) is None:
            return ""
        try:
            return to_link(Text(address))
        except Invalid as error:
            self.lost.append(f"{spot.where}: its URL. {error.message}")
            return ""

    def _words(self, options: Options, key: str) -> str:
        plain = PlainText(options.take(key, str) or "")
        if plain.lost_tags:
            self.lost.append(f"{options.where}: the HTML {', '.join(plain.lost_tags)} in its {key}")
        return printable(plain.text)

    def _picture(self, base: str, source: object, scene: Options) -> str:
        """Copies a picture. Returns its path in the game, or "" if the picture cannot be used."""
        address = f"{base}/{source}" if base and "://" not in str(source) else str(source)
        try:
            if not isinstance(source, str):
                raise Invalid("It names none.")
            if re.match(r"\w\w+:|//", address):
                raise Invalid(f"Download {address[:80]} into the tour's folder, and name that file instead.")
            relative = PurePosixPath(unquote(re.split(r"[?#]", address)[0]).lstrip("/"))
            path = self._assets.find(Text(str(relative)), PICTURES).path
        except Invalid as error:
            cause = error.message.replace("the game's folder", "the tour's folder")
            self.lost.insert(0, f"{scene.where}: its picture. {cause}")  # The worst loss goes first.
            return ""
        if path not in self._copies:
            self._copies[path] = f"art/{self._new_name(path.stem, 'picture', 'art/')}{fold(path.suffix)}"
            self.files[self._copies[path]] = path
        return self._copies[path]

    def _black(self) -> str:
        """Adds a black picture, for a face that a partial cube leaves out. Returns its path."""
        from PIL import Image

        Image.new("RGB", (4, 4)).save(encoded := BytesIO(), "png")
        self.files[name := "art/no face.png"] = encoded.getvalue()
        return name

    def _new_name(self, text: str, default: str, folder: str = "") -> str:
        words = "".join(letter if f"_{letter}".isidentifier() else " " for letter in fold(text[:40]))
        stem = "_".join(words.split())
        stem = stem if stem[:1].isalpha() and stem not in _RESERVED else f"{default}_{stem}".rstrip("_")
        name = next(name for name in _numbered(stem) if folder + name not in self._taken_names)
        self._taken_names.add(folder + name)
        return name

    def _write(self, name: str, keys: Keys) -> None:
        self.files[name] = yaml.dump(
            keys, Dumper=_Dumper, allow_unicode=True, sort_keys=False, default_flow_style=None, width=110
        ).encode()


# Names to avoid. YAML reads `null` as nothing, and rules give `self`, `owner` and `event` a meaning. Windows
# allows no file to have any of the other names.
_RESERVED = {
    "null",
    "self",
    "owner",
    "event",
    "con",
    "prn",
    "aux",
    "nul",
    *(f"{port}{n}" for port in ("com", "lpt") for n in range(10)),
}


class _Dumper(yaml.SafeDumper):
    """Writes 12 and not 12.0."""

    def represent_number(self, number: float) -> yaml.Node:
        return self.represent_int(int(number)) if number.is_integer() else self.represent_float(number)


_Dumper.add_representer(float, _Dumper.represent_number)


def _numbered(stem: str) -> Iterator[str]:
    yield stem
    yield from (f"{stem}_{number}" for number in count(2))


def _shortened(text: str) -> str:
    return text if len(text) <= 60 else f"{text[:59].rstrip()}\u2026"


def _as_a_label(text: str) -> str:
    """Braces in a label could be read as an expression."""
    return text.replace("{", "(").replace("}", ")")


def _without_blanks(keys: Keys) -> Keys:
    return {key: value for key, value in keys.items() if value not in (None, "", [], {})}
