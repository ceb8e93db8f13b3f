"""Stims (stimuli) are influences such as heat or water, which objects emit, resist and respond to.

They travel by contact, within a radius or by flow, so a fire can light whatever burns without naming it.

- `keys.py` and `loading.py` declare and load the stims, and what each object emits and feels.
- `propagation.py` finds what an emission reaches, and delivers it.
- `spatial_index.py` finds the objects near a place.
- `actions.py` has `emit`.
"""

from waypoints.core.extensions import Extensions
from waypoints.features.stims import actions, keys, loading, propagation


def register(extensions: Extensions) -> None:
    extensions.keys["game"].append(keys.GameStimKeys)
    extensions.keys["object"].append(keys.ObjectStimKeys)
    extensions.loaders.append(loading.StimLoader)
    extensions.services.append(propagation.Stims)
    extensions.actions.include(actions.ACTIONS)
