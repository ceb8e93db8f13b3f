"""The action `hud`, which shows live lines.

A *live line* stays on screen, and its text follows the expressions in it.
"""

from typing import Annotated

from blackboard import Access, Slot
from fsm import Arguments, Map, Node, Scope, Text, action_catalogue, to_text
from fsm.expressions.interpolation import compile_phrase
from fsm.scope import compiled
from fsm.source.scalars import Word
from waypoints.core.game import BaseGame
from waypoints.core.names import scene_of
from waypoints.core.world import BaseWorld, Run, WorldService

ACTIONS = action_catalogue()
LIVE_LINES = Slot[str]("hud", str, ("",), cosmetic=True)
"""The lines on screen: the name of each one's phrase, by the `name` that `hud` gave the line."""
FALLIBLE_LINES = Slot[str]("risky line", str, ("",))
"""The live lines whose expressions can fail. A failure undoes an input, so this slot is not cosmetic."""


def _live_line(node: Node, scope: Scope) -> str:
    """Declares the phrase. Returns its name, which is what the store holds, or "" for no line."""
    if not (text := to_text(node)):
        return ""
    name = f"{scope.aliases.get('self', scope.space)}|{text}"
    scope.names.declare("live line", name, compile_phrase(text, scope.but(event=None)))
    return name


def revive_live_line(name: str, game: BaseGame) -> str | None:
    """Compiles a saved line whose text is gone from the game. Returns None if it has errors."""
    if name in game.names.all("live line"):
        return name
    home, _, text = name.partition("|")
    scope = game.scope(scene_of(home)).but(aliases={"self": home}) if "/" in home else game.scope(home)
    phrase = compile_phrase(Text(text), scope)
    if scope.problems.failed:
        return None
    game.names.declare("live line", name, phrase)
    return name


class SetLiveLine(Arguments):
    is_cosmetic = True
    noun = "'hud'"
    shorthand = "text"

    text: Annotated[str, compiled(_live_line)] = ""
    name: Word | None = None

    @classmethod
    def long_form(cls, node: Node) -> Node:
        return node if isinstance(node, Map) else Map([(Text("text"), node)], node.place)


@ACTIONS.add(
    "hud",
    SetLiveLine,
    "Keep a line of text on screen, and up to date. Each `name` has one line. Empty text removes it.",
)
def hud(run: Run, hud: SetLiveLine) -> None:
    LIVE_LINES.set(run.store, hud.name or "", to=hud.text or None)
    run.store.call_as(Access.RULE, LiveLines.of(run.host).track_if_fallible, hud.name or "", hud.text)


def has_fallible_lines(game: BaseGame) -> bool:
    return any(line.may_fail for line in game.names.all("live line").values())


class LiveLines(WorldService):
    def __init__(self, world: BaseWorld) -> None:
        super().__init__(world)
        world.board.at_rest(self._try_fallible_lines)

    def texts(self, slot: Slot[str] = LIVE_LINES) -> list[str]:
        """The lines' present texts, in the order of their names."""
        store, phrases = self.world.store, self.world.game.names.all("live line")
        return [phrases[slot.get(store, name) or ""](self.world.context) for name in slot.names(store)]

    def track_if_fallible(self, name: str, line: str) -> None:
        may_fail = line and self.world.game.names.all("live line")[line].may_fail
        FALLIBLE_LINES.set(self.world.store, name, to=line if may_fail else None)

    def _try_fallible_lines(self) -> None:
        """Evaluates the lines now, so that an error in one undoes the input that caused it."""
        self.texts(FALLIBLE_LINES)
