"""Writes a full-length game: copies of the hotel, each of which leads on to the next as a new chapter."""

import re
import shutil

from tests.games import ROOT

HOTEL = ROOT / "scenes" / "hotel"
SCENES = "|".join(path.stem for path in (HOTEL / "scenes").iterdir())
OWN_NAMES = [
    rf"\b({SCENES})(?=/)",
    r"(?<=load: )(\w+)",
    r"\b(mara|tobias)\b",
    r"(?<=state\(')(porter)",
    r"(?m)(?<=^  )(porter)(?=:$)",
]
CHAPTERS = """\
  mara: {start: lobby/entrance, reset: [items, variables]}
  tobias: {start: office/switchboard, reset: items}
"""


def numbered(text, number):
    for pattern in OWN_NAMES:
        text = re.sub(pattern, rf"\1_{number}", text)
    return re.sub(r"(?m)(?<=^with: ).*", lambda it: re.sub(r"\w+", rf"\g<0>_{number}", it[0]), text)


def write_hotels(folder, count, soft_locked=None):
    """In the hotel that is `soft_locked`, trying the bare magnet on the drain loses it."""
    shutil.copytree(HOTEL, folder, ignore=shutil.ignore_patterns("scenes", "playthroughs"))
    (folder / "scenes").mkdir()
    common, porter = (HOTEL / "game.yaml").read_text().split("machines:\n")
    chapters = porters = ""
    for number in range(1, count + 1):
        chapters += numbered(CHAPTERS, number)
        porters += numbered(porter, number)
        for path in (HOTEL / "scenes").iterdir():
            text = numbered(path.read_text(), number)
            # The group "keys" would hold the keys of every hotel's keypad.
            text = text.replace("others: keys", f"others: [{', '.join(f'keypad_{n}' for n in range(10))}]")
            if number < count:
                text = text.replace("end: delivered", f"chapter: mara_{number + 1}")
            if number == soft_locked:
                text = text.replace(
                    "drain.used(magnet): {do: {", "drain.used(magnet): {do: {take: magnet}} #"
                )
            (folder / "scenes" / f"{path.stem}_{number}.yaml").write_text(text)
    common = re.sub(r"chapters:\n(  .*\n)+", f"chapters:\n{chapters}", common)
    (folder / "game.yaml").write_text(f"{common}machines:\n{porters}")
    return folder
