"""An author's text, on its way to a screen."""

import re

from fsm.source.nodes import composed

# Terminals obey escape codes, and Panda3D reads \x01 to \x05 as markup. Lone surrogates cannot be encoded.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def drawable(text: str) -> str:
    """Panda3D draws an accent that was typed by itself beside its letter."""
    return printable(composed(text))


def printable(text: str) -> str:
    return _CONTROLS.sub("\ufffd", text)
