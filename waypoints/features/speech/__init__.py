"""Speech is who says what: lines, their speakers and their voice clips.

A line's text and sound are cosmetic. Only its length, which is fixed when the game is loaded, can matter.

- `speakers.py` has the key `speakers`.
- `lines.py` defines a line, its stable name and how long it takes to read.
- `voices.py` finds each line's voice clips.
- `saying.py` has the action `say`, and the action that each speaker's name becomes.
- `memory.py` keeps the log, the lines under way, and the question that goes with a machine's choices.
- `interrupting.py` pauses and cuts off what a conversation or a cutscene has under way.
- `loading.py` loads the speakers and the clips.
"""

from waypoints.core.extensions import Extensions
from waypoints.features.speech import interrupting, loading, memory, saying, speakers


def register(extensions: Extensions) -> None:
    extensions.keys["game"].append(speakers.SpeakerKeys)
    extensions.loaders.append(loading.SpeechLoader)
    extensions.slots.extend([memory.LOG, memory.QUESTIONS, memory.LINES.slot])
    extensions.services.extend([memory.SpeechMemory, interrupting.Interruptions])
    extensions.actions.include(saying.ACTIONS)
