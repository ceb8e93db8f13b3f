"""Makes an author's text safe to print in a terminal or to draw in a window."""

import re

from fsm.source.nodes import composed

# Terminals obey escape codes, and Panda3D reads \x01 to \x05 as markup. Lone surrogates cannot be encoded.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def drawable(text: str) -> str:
    """Also joins each accent to its letter, since Panda3D would draw a separate one beside the letter."""
    return printable(composed(text))


def printable(text: str) -> str:
    return _CONTROLS.sub("\ufffd", text)
