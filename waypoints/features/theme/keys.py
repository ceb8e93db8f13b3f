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
    """Each is a picture, which replaces the built-in badge."""

    noun = "a theme's 'icons'"

    go: Image | None = None
    """For the waypoints that the visual `icon` draws."""
    info: Image | None = None
    """For cards."""
    question: Image | None = None
    """For `badge: question`."""


class ThemeSpec(Model):
    noun = "a theme"

    accent: Color = (1.0, 0.83, 0.45)
    """Of headings, and of whatever is pointed at."""
    text: Color = (0.96, 0.94, 0.9)
    """Of text on panels."""
    panel: Color = (0.06, 0.07, 0.1)
    """Of menus, subtitles and buttons."""
    paper: Color = (0.95, 0.92, 0.84)
    """Of notes, cards and the journal."""
    ink: Color = (0.15, 0.12, 0.1)
    """Of text on paper."""
    font: Many[Annotated[Asset, compiled(to_font)]] = ()
    """For titles and headings. These are tried before the game's `font`."""
    logo: Image | None = None
    """Shown in place of the title, on the title screen."""
    icons: Icons = Icons.model_construct()
    """Pictures for badges."""


class TitleScreen(Model):
    """`title_screen: true` gives a plain one."""

    noun = "a title screen"
    shorthand = "text"

    text: Prose | None = None
    """A line or two under the title."""
    picture: Image | None = None
    """It fills the window. Without one, the first scene shows through."""
    music: Sound | None = None
    """It loops until the game begins."""

    @classmethod
    def long_form(cls, node: Node) -> Node:
        is_plain = isinstance(node, Text) and fold(node) in ("true", "yes", "on")
        return Map((), node.place) if is_plain else super().long_form(node)


class ThemeKeys(Model):
    font: Many[Prose] = ()
    """`.ttf`, `.otf` or `.ttc` files. Each letter comes from the first that has it, or else the
    built-in one.
    """
    theme: Raw | None = None
    """Colours, a logo and icons."""
    title_screen: Raw | None = None
    """Without one, the game starts at once."""
    credits: Keyed[Prose, Many[Prose]] = {}
    """Headings, each with one name or a list."""
