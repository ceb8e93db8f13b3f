"""The action `read`, which opens a note. A *card* is a note with pictures, narration, a video or a link."""

from functools import partial
from typing import Annotated
from urllib.parse import quote, urlsplit

from fsm import Arguments, Invalid, Many, Model, Node, Scope, Wording, action_catalogue, to_text
from fsm.expressions.interpolation import Phrase, compile_phrase
from fsm.scope import compiled
from fsm.source.schema import ReadBy
from waypoints.core.assets import VIDEOS, Asset, Image, assets_of
from waypoints.core.records import Media, Read
from waypoints.core.world import Run

ACTIONS = action_catalogue()
MAX_LINK = 2000


def to_link(node: Node) -> str:
    """Checks a web address. Returns it in ASCII, so that the player is shown the site that really opens."""
    text = to_text(node, "a web address").strip()
    try:
        parts = urlsplit(text)
        host = (parts.hostname or "").encode("idna").decode() + (f":{parts.port}" if parts.port else "")
    except ValueError:
        raise Invalid(f"'{text}' is not a web address.") from None
    is_a_plain_host = host.replace("-", "").replace(".", "").replace(":", "").isalnum()
    if parts.scheme not in ("http", "https") or not is_a_plain_host or "@" in parts.netloc:
        raise Invalid("A link starts with https:// or http://, and then the name of a site.")
    if len(text) > MAX_LINK:
        raise Invalid(f"A link can have up to {MAX_LINK:,} characters.")
    return quote(parts._replace(netloc=host).geturl(), safe="%/:?#&=@+,;~!$'()*", errors="replace")


def _narration(node: Node, scope: Scope) -> Asset:
    return _in_the_players_language(assets_of(scope).sound(to_text(node, "a sound")), scope)


def _video(node: Node, scope: Scope) -> Asset:
    return _in_the_players_language(assets_of(scope).find(to_text(node, "a video's file"), VIDEOS), scope)


def _in_the_players_language(asset: Asset, scope: Scope) -> Asset:
    return assets_of(scope).translated(asset, scope.host.languages.wanted)


class Picture(Model):
    noun = "a card's picture"
    shorthand = "file"

    file: Image
    """A PNG, JPEG or WebP file."""
    caption: Wording | None = None
    """Text to show under the picture. The terminal shows it instead of the picture."""


class ReadNote(Arguments):
    is_cosmetic = True
    noun = "'read'"
    shorthand = "text"

    text: Wording | None = None
    title: Annotated[Phrase, compiled(partial(compile_phrase, role="label"))] | None = None
    picture: Many[Picture] = ()
    narration: Annotated[Asset, compiled(_narration)] | None = None
    video: Annotated[Asset, compiled(_video)] | None = None
    link: Annotated[str, ReadBy(to_link)] = ""

    def after_reading(self, scope: Scope) -> None:
        if not (
            self.text or self.picture or self.narration or self.video or self.link or scope.problems.failed
        ):
            raise Invalid("'read' needs 'text', or else a 'picture', a 'narration', a 'video' or a 'link'.")
        if self.narration and self.video:
            raise Invalid("A card has a 'narration' or a 'video', not both.", self.narration.named_at)

    @property
    def may_fail(self) -> bool:
        phrases = self.text, self.title, *(picture.caption for picture in self.picture)
        return any(phrase and phrase.may_fail for phrase in phrases)


@ACTIONS.add(
    "read",
    ReadNote,
    "Open a note, or a card with pictures and more. Game time goes on while the player reads.",
)
def read(run: Run, note: ReadNote) -> None:
    if run.board.trace.wants_text or note.may_fail:
        name_of = run.host.game.assets.name_of
        media = Media(
            tuple((name_of(it.file), it.caption(run) if it.caption else "") for it in note.picture),
            name_of(note.narration) if note.narration else "",
            name_of(note.video) if note.video else "",
            note.link,
        )
        title, text = (phrase(run) if phrase else "" for phrase in (note.title, note.text))
        run.board.trace.add(Read(title, text, media))
