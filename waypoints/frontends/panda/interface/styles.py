"""Works out the size and the colours of each kind of text and button, from a game's theme."""

from typing import NamedTuple

from waypoints.core.geometry import Point
from waypoints.features.theme.keys import ThemeSpec
from waypoints.features.theme.loading import contrast

Rgba = tuple[float, float, float, float]
CLEAR: Rgba = (0, 0, 0, 0)
_BLACK, _WHITE = (0, 0, 0), (1, 1, 1)


class Style(NamedTuple):
    size: float
    """The size of an em, in units of which a window of an ordinary shape is two high."""
    ink: Rgba
    paper: Rgba = CLEAR
    is_heading: bool = False


def mixed(one: Point, other: Point, share: float = 0, alpha: float = 1) -> Rgba:
    red, green, blue = (first + (second - first) * share for first, second in zip(one, other, strict=True))
    return red, green, blue, alpha


class Styles:
    def __init__(self, theme: ThemeSpec) -> None:
        text, accent, panel = (*theme.text, 1.0), (*theme.accent, 1.0), theme.panel
        on_accent = max(panel, theme.text, (0, 0, 0), key=lambda color: min(contrast(color, theme.accent), 7))
        self.accent = accent
        self.card, self.edge = (*panel, 0.97), mixed(panel, theme.accent, 0.35)
        self.paper = (*theme.paper, 1.0)
        self.veil = mixed(panel, (0, 0, 0), 0.6, 0.6)
        self.well = mixed(panel, max(_BLACK, _WHITE, key=lambda it: contrast(it, theme.text)), 0.45)
        """The background of a lock's display, or of a dial's face."""
        self.subtitle = Style(0.066, text, (*panel, 0.86))
        self.button = Style(0.06, text, mixed(panel, theme.text, 0.11, 0.96))
        self.item = self.button._replace(size=0.054)
        self.label = Style(0.054, text, (*panel, 0.86))
        self.notice = self.label._replace(size=0.05)
        self.error = Style(0.05, (1, 1, 1, 1), (0.5, 0.07, 0.07, 0.95))
        self.pointed_at = Style(0, (*on_accent, 1), accent)
        self.held = Style(0, (*panel, 1), text)
        self.title = Style(0.1, accent, is_heading=True)
        self.game_title = Style(0.22, accent, is_heading=True)
        self.on_a_panel = {
            "heading": Style(0.056, accent, is_heading=True),
            "text": Style(0.064, text),
            "faint": Style(0.054, mixed(theme.text, panel, 0.35)),
        }
        self.paper_title = Style(0.09, (*theme.ink, 1), is_heading=True)
        self.on_paper = {
            "heading": Style(0.068, mixed(theme.ink, theme.accent, 0.3), is_heading=True),
            "text": Style(0.06, (*theme.ink, 1)),
            "faint": Style(0.054, mixed(theme.ink, theme.paper, 0.35)),
        }
