"""Puzzles are objects that the player works in a panel: keypads, combination locks, passwords and dials.

The engine sees only the result, as one input, so a proof has a right code and a wrong one to try. What is
half typed or half turned belongs to the presenter.

- `kinds.py` has the kinds, and says which entries count as the same.
- `inputs.py` has the inputs `enter` and `turn`.
- `loading.py` lists each puzzle as a code, for proofs and hints.
"""

from waypoints.core.extensions import Extensions
from waypoints.features.puzzles import inputs, kinds, loading


def register(extensions: Extensions) -> None:
    extensions.kinds.update(kinds.KINDS)
    extensions.slots.append(kinds.ENTERED)
    extensions.loaders.append(loading.PuzzleLoader)
    extensions.inputs.add(
        "enter", inputs.EnterStep, "Enter a code on a keypad, a combination or a password."
    )(inputs.Enter)
    extensions.inputs.add("turn", inputs.TurnStep, "Turn a dial to one of its marks.")(inputs.Turn)
