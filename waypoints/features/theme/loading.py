"""Builds a game's `Theme`, and warns of colours that cannot be read on one another."""

from dataclasses import dataclass

from fsm import Text, fold
from waypoints.core.assets import Asset
from waypoints.core.game import BaseGame, Table
from waypoints.core.geometry import Point
from waypoints.core.loading.loader import Loader, Warnings, attempt_each, validated
from waypoints.features.theme.keys import ThemeSpec, TitleScreen, to_font

_LEAST_CONTRAST = 3
"""The contrast that the Web Content Accessibility Guidelines ask of large text."""


@dataclass(frozen=True, slots=True)
class Theme:
    """A game's look, fonts, title screen and credits. Its text is already translated."""

    look: ThemeSpec
    fonts: tuple[Asset, ...]
    title_screen: TitleScreen | None
    title_text: str
    credits: tuple[tuple[str, tuple[str, ...]], ...]


THEME = Table[Theme]()
"""The game's `Theme`, which is the only entry, under ""."""


def contrast(one: Point, other: Point) -> float:
    """The ratio of two colours' luminances, from 1 to 21."""
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(color: Point) -> float:
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in color
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


class ThemeLoader(Loader):
    def build(self) -> None:
        spec, scope = self.draft.game, self.scope
        is_off = isinstance(spec.title_screen, Text) and fold(spec.title_screen) in ("false", "no", "off")
        title_screen = None if is_off else validated(TitleScreen, spec.title_screen, scope)
        THEME.of(self.draft)[""] = Theme(
            look=validated(ThemeSpec, spec.theme, scope) or ThemeSpec.model_construct(),
            fonts=attempt_each(to_font, spec.font, scope),
            title_screen=title_screen,
            title_text=str(scope.wording(title_screen.text)) if title_screen and title_screen.text else "",
            credits=tuple(
                (str(scope.wording(heading)), tuple(str(scope.wording(name)) for name in names))
                for heading, names in spec.credits.items()
            ),
        )

    def check(self, game: BaseGame) -> Warnings:
        look = THEME.of(game)[""].look
        for front, back in (("text", "panel"), ("accent", "panel"), ("ink", "paper")):
            if contrast(getattr(look, front), getattr(look, back)) < _LEAST_CONTRAST:
                yield (
                    look.written_at,
                    f"The theme's '{front}' will be hard to read on its '{back}'. Make one of them lighter.",
                )
