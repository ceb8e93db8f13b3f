"""Recognises the steps of a conversation's script, and explains the mistakes that writers make in them."""

from collections.abc import Collection, Iterator

from fsm import Map, Node, Text, fold
from fsm.actions import with_condition
from fsm.source.problems import closest, quote, suggest
from fsm.source.schema import as_list
from waypoints.features.speech.loading import SCRIPT_WORDS

MENUS = "options", "topics"
AWAITED = "cutscene", "talk"
"""The actions that a script waits for."""
_MEANT = {"choices": "options", "choice": "options", "ask": "options", "menu": "topics", "exit": "leave"}


def verb_of(step: Node) -> tuple[str, Node]:
    """The step's verb and its value. The verb is "" if the step does not have just one."""
    if isinstance(step, Map) and len(step) == 1:
        [(verb, value)] = step.items()
        return fold(verb), value
    return "leave" if isinstance(step, Text) and fold(step) == "leave" else "", Text("", step.place)


def needs_states(step: Node) -> bool:
    """Whether the step needs states of its own, or is an `if` that holds such a step."""
    word, value = verb_of(step)
    lists = value.separate("do", "else")[0].values() if word == "if" and isinstance(value, Map) else ()
    inside = (with_condition(inner) for steps in lists for inner in as_list(steps))
    return word in (*SCRIPT_WORDS, *AWAITED) or any(map(needs_states, inside))


def option_texts(node: Node) -> Iterator[Text]:
    """The texts of all the options in a part of a script, at any depth."""
    for key, value in node.items() if isinstance(node, Map) else ():
        if fold(key) in MENUS and isinstance(value, Map):
            yield from value
        yield from option_texts(value)
    for item in node if isinstance(node, list) else ():
        yield from option_texts(item)


def mistake_in(step: Node, actions: Collection[str], speakers: Collection[str]) -> str:
    """Explains a mistake that is particular to scripts. Returns "" if the usual checks of actions will do."""
    if isinstance(step, Text):
        if fold(step) == "end":
            return "Write 'leave' to end the conversation, or 'end: NAME' to end the game."
        is_an_action = fold(step.replace(":", " ").partition(" ")[0]) in actions and step[:1].islower()
        speaker = next(iter(speakers), "say")
        cure = (
            f"\n    - {speaker}: {quote(step)}\nInside [ ] or {{ }}, a line with a comma needs those quotes."
        )
        return "" if is_an_action else f"A line needs a speaker, or 'say', before it:{cure}"
    if isinstance(step, Map) and len(step) > 1 and (menu := step.separate(*MENUS)[0]):
        return f"Each option must be indented further than the word '{next(iter(menu))}' above it."
    word, value = verb_of(step)
    if word == "pause" and isinstance(value, Text) and value[:1].isdigit():
        return f"'pause' is for cutscenes. For a silence, write 'wait: {value}'."
    if not word or word in actions or word in ("else", "sound", *SCRIPT_WORDS):
        return ""
    if meant := _MEANT.get(word) or closest(word, SCRIPT_WORDS):
        return f"There is no step called '{word}'. Did you mean '{meant}'?"
    return _unknown_speaker(word, actions, speakers)


def _unknown_speaker(word: str, actions: Collection[str], speakers: Collection[str]) -> str:
    named = next((part for part in word.split() if part in speakers), None)
    meant = named or closest(word, [*speakers, *actions])
    declare = f"Add '{word}' under 'speakers' in game.yaml.{suggest(word, speakers)}"
    return f"There is no speaker or action called '{word}'. " + (
        f"Did you mean '{meant}'?" if meant else declare
    )
