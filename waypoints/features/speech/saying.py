"""The action `say`, and the action that each speaker's name becomes."""

from functools import cache
from typing import Annotated, Any, ClassVar

from pydantic import Field, PrivateAttr

from fsm import Arguments, Invalid, Map, Node, Scope, Wording, action_catalogue, fold, to_text
from fsm.expressions.interpolation import Phrase, compile_phrase
from fsm.scope import compiled
from fsm.source.problems import closest
from fsm.source.scalars import Word, to_milliseconds
from fsm.source.schema import ReadBy
from waypoints.core.game import Table
from waypoints.core.world import Run
from waypoints.features.speech.lines import Line, Said, line_name, reading_milliseconds
from waypoints.features.speech.memory import SpeechMemory
from waypoints.features.speech.speakers import SPEAKERS
from waypoints.features.speech.voices import VOICES

ACTIONS = action_catalogue()
AUTO = "auto"
SELF_TIMED = Table[None]()
"""The addresses of the machines, such as conversations, in which every line waits for its own length."""


def _length(node: Any) -> int | str:
    return AUTO if fold(to_text(node, "a duration, or 'auto'")) == AUTO else to_milliseconds(node)


def _who(node: Node, scope: Scope) -> Phrase:
    written = to_text(node, "a name")
    speaker = SPEAKERS.of(scope.host).get(fold(written))
    if not speaker and written.islower() and (meant := closest(fold(written), SPEAKERS.of(scope.host))):
        scope.problems.warn(written.place, f"'{written}' is not under 'speakers'. Did you mean '{meant}'?")
    return Phrase((speaker.label,), written) if speaker else compile_phrase(written, scope)


class Spoken(Arguments):
    """The keys that `say` and a speaker's action share."""

    is_cosmetic = True
    shorthand = "text"
    speaker: ClassVar[str] = ""

    text: Wording
    duration: Annotated[int | str, ReadBy(_length)] | None = Field(None, alias="for")
    voice: Word | None = None
    _resolved: tuple[str, Phrase | None, int | None] = PrivateAttr()
    """The line's name, its `who`, and its game time."""

    @classmethod
    def long_form(cls, node: Node) -> Node:
        if isinstance(node, Map) and len(node) == 1 and "" in node.values() and fold(*node) != "text":
            example = f'{cls.speaker or "say"}: "{{{next(iter(node))}}}"'
            raise Invalid(f"Text that starts with a brace needs quotes:\n    {example}")
        return super().long_form(node)

    def speaker_in(self, scope: Scope) -> Phrase | None:
        return _who(self.speaker, scope)  # type: ignore[arg-type]

    def after_reading(self, scope: Scope) -> None:
        who, written = self.speaker_in(scope), self.text.written
        key = fold(who.written) if who else ""
        name = str(self.voice or line_name(key, written))
        source, dubbed = VOICES.of(scope.host)[""].clips_of(name, written.place)
        speaker = key if key in SPEAKERS.of(scope.host) else ""
        line = Line(speaker, who, self.text, scope.owner, dubbed or source, is_dubbed=bool(dubbed))
        first = scope.names.all("line").get(name)
        if first is None:
            scope.names.declare("line", name, line)
        elif self.voice and line_name("", first.written) != line_name("", written):
            raise Invalid(f"The line at {first.written.place} has this 'voice' too.", self.voice.place)
        times_itself = scope.may_wait and (self.speaker or scope.owner in SELF_TIMED.of(scope.host))
        length = AUTO if self.duration is None and times_itself else self.duration
        if isinstance(length, str):
            length = source.with_a_breath if source else reading_milliseconds(written)
        self._resolved = name, who, length

    def pause(self) -> int | None:
        return self._resolved[2]


class Say(Spoken):
    noun = "'say'"

    who: Annotated[Phrase, compiled(_who)] | None = None

    def speaker_in(self, scope: Scope) -> Phrase | None:
        return self.who


@cache
def spoken_by(speaker: str) -> type[Spoken]:
    return type("SpokenLine", (Spoken,), {"speaker": speaker, "__module__": __name__})


@ACTIONS.add(
    "say",
    Say,
    "Show a line of speech. `for` is how long to wait after it: a duration, or `auto` to fit the line.",
)
def say(run: Run, line: Spoken) -> None:
    name, who, milliseconds = line._resolved
    if run.store.keeps_cosmetic_keys:
        said = Said(line.text(run), who(run) if who else "", milliseconds, name, run.host.now, run.owner)
        run.board.trace.add(said)
        SpeechMemory.of(run.host).note(said)
    else:
        for phrase in filter(None, (line.text, who)):
            if phrase.may_fail:
                phrase(run)
