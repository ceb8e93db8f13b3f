"""Loads the speakers, makes each one's name an action, and warns of voice clips that match no line."""

from fsm import SourceLocation
from fsm.source.problems import closest
from waypoints.core.game import BaseGame
from waypoints.core.loading.loader import Loader, Warnings, label_of, validated
from waypoints.features.speech.saying import say, spoken_by
from waypoints.features.speech.speakers import SPEAKERS, Speaker, SpeakerSpec
from waypoints.features.speech.voices import VOICES, Voices

SCRIPT_WORDS = ("options", "topics", "goto", "leave")
"""The steps that only a conversation has."""
_NOT_FOR_SPEAKERS = (*SCRIPT_WORDS, "do", "else", "weight", "name", "once", "sticky", "topic", "on")
_MAX_SUGGESTIONS = 20


class SpeechLoader(Loader):
    def read(self) -> None:
        draft, actions = self.draft, self.draft.extensions.actions
        VOICES.of(draft)[""] = Voices(draft.assets, draft.languages.wanted)
        for key in draft.game.speakers:
            if key in actions or key in _NOT_FOR_SPEAKERS:
                cure = f"Choose another key, as in 'the_{key}: {key.typed.capitalize()}'."
                self.problems.error(key.place, f"'{key}' already has a meaning in a list of actions. {cure}")
            else:
                actions.add(key, spoken_by(str(key)), "A line that this speaker says.")(say)

    def build(self) -> None:
        for key, node in self.draft.game.speakers.items():
            spec = validated(SpeakerSpec, node, self.scope) or SpeakerSpec()
            portrait = self.draft.assets.name_of(spec.portrait) if spec.portrait else ""
            label = label_of(spec.name, key, self.scope)
            SPEAKERS.of(self.draft)[str(key)] = Speaker(label, spec.color, portrait, spec.at)

    def check(self, game: BaseGame) -> Warnings:
        lines, files = game.names.all("line"), VOICES.of(game)[""].files
        unvoiced = [name for name in lines if name not in files]
        for number, name in enumerate(name for name in files if name not in lines):
            meant = closest(name, unvoiced) if number < _MAX_SUGGESTIONS else None
            cure = (
                f"If it is still right for the line at {lines[meant].written.place}, rename it to {meant}."
                if meant
                else "'waypoints script' lists the names."
            )
            for path in files[name].values():
                yield SourceLocation(str(path)), f"No line has this voice clip's name. {cure}"
