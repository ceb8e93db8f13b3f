"""The actions `play` and `stop`, which start and stop sounds."""

from dataclasses import dataclass

from blackboard import Record, Slot
from fsm import Arguments, action_catalogue
from waypoints.core.assets import Sound
from waypoints.core.fields import Fraction, ObjectName
from waypoints.core.world import Run

ACTIONS = action_catalogue()
Loops = tuple[tuple[str, str, float], ...]
LOOPS = Slot[Loops]("loops", Loops, cosmetic=True)
"""Each sound that loops: its file, the object that it comes from (or ""), and its volume. They are sorted."""


@dataclass(frozen=True, slots=True)
class Sounded(Record):
    """`verb` is "play", "loop" or "stop"."""

    verb: str
    file: str
    at: str
    volume: float

    def describe(self) -> str:
        return f"{self.verb} {self.file}{f' at {self.at}' if self.at else ''}"


class StopSound(Arguments):
    is_cosmetic = True
    shorthand = "sound"

    sound: Sound

    def file(self, run: Run) -> str:
        return run.host.game.assets.name_of(self.sound)


class PlaySound(StopSound):
    noun = "'play'"

    at: ObjectName = ""
    loop: bool = False
    volume: Fraction = 1


@ACTIONS.add("play", PlaySound, "Play a sound. `at` an object, it comes from there.")
def play(run: Run, play: PlaySound) -> None:
    if play.loop:
        others = (loop for loop in LOOPS.get(run.store) or () if loop[:2] != (play.file(run), play.at))
        LOOPS.set(run.store, to=tuple(sorted([*others, (play.file(run), play.at, play.volume)])))
    run.board.trace.add(Sounded("loop" if play.loop else "play", play.file(run), play.at, play.volume))


@ACTIONS.add("stop", StopSound, "Stop that sound, wherever it plays.")
def stop(run: Run, stop: StopSound) -> None:
    others = tuple(loop for loop in LOOPS.get(run.store) or () if loop[0] != stop.file(run))
    LOOPS.set(run.store, to=others or None)
    run.board.trace.add(Sounded("stop", stop.file(run), "", 0))
