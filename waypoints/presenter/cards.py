"""Shows a note or a card, plays its narration or its video, and asks before its link is opened."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from urllib.parse import urlsplit

from waypoints.core.interface_text import Words
from waypoints.core.records import Read
from waypoints.core.sounds import milliseconds_of
from waypoints.features.game import Game
from waypoints.presenter.menus import Menus, Option, Overlay, Page
from waypoints.presenter.messages import Message
from waypoints.presenter.outbox import Outbox
from waypoints.presenter.sound_messages import Track

_track_numbers = count()


def as_text(card: Read) -> str:
    """A card as plain text, for the terminal and the log."""
    captions = (f"[{caption}]" for _, caption in card.media.pictures if caption)
    return "\n".join(filter(None, [card.title, *captions, card.text, card.media.link])).strip()


class Card(Overlay):
    def __init__(self, card: Read, game: Game, menus: Menus, outbox: Outbox) -> None:
        """Raises RunError if the card's narration is damaged."""
        self.milliseconds = 0
        """How much of the card's narration or video has played."""
        self._card = card
        self._say = game.translate
        self._menus = menus
        self._outbox = outbox
        self._file = card.media.narration or card.media.video
        narration = game.assets.named(card.media.narration) if card.media.narration else None
        self._length = milliseconds_of(narration) if narration else None
        self._track: Track | None = None
        self._is_over = False
        if self._file:
            self._play_or_pause()

    def page(self) -> Page:
        media, menus = self._card.media, self._menus
        content = [("video", media.video)] * bool(media.video)
        for file, caption in media.pictures:
            content += [("picture", file), *[("faint", caption)] * bool(caption)]
        buttons = [menus.close_button()]
        if self._file:
            buttons.append(
                menus.button("play", Words.PAUSE if self._track else Words.PLAY, self._play_or_pause)
            )
        if media.link:
            label = self._say(Words.VISIT, site=urlsplit(media.link).hostname)
            buttons.append(Option("link", label, partial(menus.open, self._confirm_the_link)))
        if not content:
            return Page(self._card.title, self._card.text, buttons, is_note=True, extras={"look": "paper"})
        content += [("text", self._card.text)] * bool(self._card.text)
        return Page(self._card.title, "", buttons, is_note=True, extras={"look": "paper", "content": content})

    def receive(self, message: Message) -> None:
        if message[0] == "played out":
            self._track, self._is_over = None, True

    def tracks(self) -> Iterator[Track]:
        return filter(None, [self._track])

    def pass_time(self, milliseconds: int) -> None:
        if self._track:
            self.milliseconds += milliseconds
            if self._length is not None and self.milliseconds >= self._length:
                self.receive(["played out"])

    def _play_or_pause(self) -> None:
        if self._is_over:
            self.milliseconds, self._is_over = 0, False
        name = f"card {next(_track_numbers)}"
        track = Track(file=self._file, at="", volume=1, id=name, offset=self.milliseconds, is_speech=True)
        self._track = None if self._track else track

    def _confirm_the_link(self) -> Page:
        link, menus = self._card.media.link, self._menus
        opening = menus.button("open", Words.OPEN, menus.back, partial(self._outbox.event, links=[link]))
        return Page(self._say(Words.OPEN_LINK), link, [menus.back_button(), opening], is_wary=True)
