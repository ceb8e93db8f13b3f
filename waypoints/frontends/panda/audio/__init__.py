"""Plays what the presenter asks for. The game plays the same with no sound device.

- `mixer.py` follows the presenter's changes, and sets every sound's loudness and place.
- `voice.py` is one sound as it plays, fades and pauses.
- `device.py` streams samples to OpenAL, through Panda3D.
"""

from waypoints.frontends.panda.audio.mixer import Audio

__all__ = ["Audio"]
