"""The theme is a game's own face: its fonts, colours, logo and icons, its title screen and its credits.

No rule depends on any of it.

- `keys.py` has the keys.
- `loading.py` builds the `Theme`, and warns of colours that cannot be read on one another.
"""

from waypoints.core.extensions import Extensions
from waypoints.features.theme import keys, loading


def register(extensions: Extensions) -> None:
    extensions.keys["game"].append(keys.ThemeKeys)
    extensions.loaders.append(loading.ThemeLoader)
