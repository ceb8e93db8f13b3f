"""Builds the journal: the objectives, with those that are done last, and then the clues."""

from waypoints.core.interface_text import Words
from waypoints.features.journal.loading import COMPLETED
from waypoints.features.world import World
from waypoints.presenter.menus import Menus, Page

_TO_DO, _DONE = "\u2610", "\u2611"


def open_journal(world: World, menus: Menus) -> None:
    say, run = world.game.translate, world.context
    known = {name: world.game.journal[name] for name in world.journal}
    objectives = [
        ("faint", f"{_DONE} {it.label(run)}")
        if COMPLETED.get(world.store, name)
        else ("text", f"{_TO_DO} {it.label(run)}")
        for name, it in known.items()
        if it.is_objective
    ]
    content = [("heading", say(Words.OBJECTIVES))] * bool(objectives)
    content += sorted(objectives, key=lambda row: row[0] == "faint")
    for clue in (entry for entry in known.values() if not entry.is_objective):
        rows = ("heading", clue.label(run)), ("text", clue.text(run)), ("picture", clue.picture)
        content += (row for row in rows if row[1])
    text = "" if content else say(Words.EMPTY_JOURNAL)
    page = Page(say(Words.JOURNAL), text, [menus.back_button()], extras={"look": "paper", "content": content})
    menus.open(lambda: page)
