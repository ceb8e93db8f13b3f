"""The keys of a game's fonts, theme, title screen and credits."""

from typing import Annotated

from fsm import Many, Map, Model, Node, Prose, Raw, Scope, Text, fold, to_text
from fsm.scope import compiled
from fsm.source.schema import Keyed
from waypoints.core.assets import FONTS, Asset, Image, Sound, assets_of
from waypoints.core.fields import Color


def to_font(node: Node, scope: Scope) -> Asset:
    return assets_of(scope).find(to_text(node, "a font's file"), FONTS)


class Icons(Model):
    """Each icon is a picture that replaces a built-in badge."""

    noun = "a theme's 'icons'"

    go: Image | None = None
    """The picture for waypoints that are drawn with the visual `icon`."""
    info: Image | None = None
    """The picture for objects that open a card."""
    question: Image | None = None
    """The picture for objects with `badge: question`."""


class ThemeSpec(Model):
    noun = "a theme"

    accent: Color = (1.0, 0.83, 0.45)
    """The colour of headings, and of whatever the player points at."""
    text: Color = (0.96, 0.94, 0.9)
    """The colour of text on panels."""
    panel: Color = (0.06, 0.07, 0.1)
    """The background colour of menus, subtitles and buttons."""
    paper: Color = (0.95, 0.92, 0.84)
    """The background colour of notes, cards and the journal."""
    ink: Color = (0.15, 0.12, 0.1)
    """The colour of text on paper."""
    font: Many[Annotated[Asset, compiled(to_font)]] = ()
    """Font files for titles and headings. They are tried before the game's `font`."""
    logo: Image | None = None
    """A picture that the title screen shows instead of the title."""
    icons: Icons = Icons.model_construct()
    """Pictures that replace the built-in badges."""


class TitleScreen(Model):
    """For a plain title screen, write just `title_screen: true`."""

    noun = "a title screen"
    shorthand = "text"

    text: Prose | None = None
    """A line or two to show under the title."""
    picture: Image | None = None
    """A picture that fills the window. Without it, the first scene shows through."""
    music: Sound | None = None
    """Music that loops until the game begins."""

    @classmethod
    def long_form(cls, node: Node) -> Node:
        is_plain = isinstance(node, Text) and fold(node) in ("true", "yes", "on")
        return Map((), node.place) if is_plain else super().long_form(node)


class ThemeKeys(Model):
    font: Many[Prose] = ()
    """The `.ttf`, `.otf` or `.ttc` files to draw text with.

    Each letter comes from the first font that has it, or else from the built-in font.
    """
    theme: Raw | None = None
    """The colours, logo and icons of the game's interface."""
    title_screen: Raw | None = None
    """A screen to show before play begins. Without it, the game starts at once."""
    credits: Keyed[Prose, Many[Prose]] = {}
    """Who made the game. Write headings, each with one name or a list of names."""
