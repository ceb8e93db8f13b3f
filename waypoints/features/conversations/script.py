"""Turns a conversation's script into the states inside `talking`.

A run of lines and other actions becomes one state's `do`. Each list of options becomes a state with choices,
and each option's script is treated in the same way. States are named after the options, so that a save still
finds its place when others are added.

A once-only option is marked as asked when its script ends, not when it is chosen. So what it tells the player
cannot be lost if the conversation is broken off.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import count
from typing import Any, NamedTuple

from fsm import Invalid, Map, Node, SourceLocation, Text, fold, to_text
from fsm.actions import with_condition
from fsm.source.nodes import adopt
from fsm.source.problems import suggest
from fsm.source.scalars import Name
from fsm.source.schema import as_list, validate
from fsm.spec import BranchSpec
from waypoints.core.loading.draft import Draft
from waypoints.features.conversations.keys import Options, OptionSpec
from waypoints.features.conversations.steps import (
    AWAITED,
    MENUS,
    mistake_in,
    needs_states,
    option_texts,
    verb_of,
)
from waypoints.features.machines.keys import GameStateSpec
from waypoints.features.machines.scripted import OUTER_STATES, going_to, named
from waypoints.features.speech.lines import checksum, first_words

TALKING, START, END = "talking", "start", "end"


class Stop(NamedTuple):
    """A state in which the script waits, and the state in which it goes on afterwards."""

    state: str
    onward: str


class _Position(NamedTuple):
    """Where in the conversation a script stands."""

    name: str
    onward: str
    """The state that follows this part of the script."""
    mark: tuple[str, ...] = ()
    """For a once-only option: the variable to set when its script ends."""
    outer_marks: tuple[str, ...] = ()
    """The marks of the options around this one, since `leave` and `goto` end those options too."""


class Script:
    def __init__(self, conversation: str, steps: Sequence[Node], place: SourceLocation, draft: Draft) -> None:
        self._conversation = conversation
        self._draft = draft
        self._problems = draft.problems
        self._fields: dict[str, dict[str, Any]] = {}
        self._taken = {*OUTER_STATES, TALKING, START, END}
        self._openings = Counter(first_words(text) for step in steps for text in option_texts(step))
        self._gotos: list[Text] = []
        self._targets = [START]
        self.menus: list[Stop] = []
        """The menus that may run out of options."""
        self.interludes: list[Stop] = []
        """The states that start a cutscene or another conversation, and wait for it."""
        self.variables: dict[str, SourceLocation] = {}
        """A variable for each once-only option, with the place of that option."""
        self.topics: list[Name] = []
        self.ways_in: dict[Text, tuple[BranchSpec, ...]] = {}
        self._add_steps(steps, place, _Position(START, END))
        self._open(END, place)["final"] = True
        for target in self._gotos:
            if fold(target) not in self._targets:
                hint = suggest(fold(target), self._targets)
                self._problems.misread(
                    target.place, f"This conversation has no option named '{target}'.{hint}"
                )

    def states(self) -> dict[Name, GameStateSpec]:
        return {
            named(name, fields["written_at"]): GameStateSpec.model_construct(**fields)
            for name, fields in self._fields.items()
        }

    def _open(self, name: str, place: SourceLocation) -> dict[str, Any]:
        return self._fields.setdefault(name, {"written_at": place, "do": []})

    def _unused(self, wanted: str) -> str:
        name = next(
            name
            for number in count(1)
            if (name := f"{wanted}_{number}".removesuffix("_1")) not in self._taken
        )
        self._taken.add(name)
        return name

    def _add_steps(self, steps: Sequence[Node], place: SourceLocation, position: _Position) -> None:
        state = self._open(position.name, place)
        for number, written in enumerate(steps):
            word, value = verb_of(step := with_condition(written))
            if word in ("leave", "goto"):
                with self._problems.at(step.place):
                    state["then"] = self._jump(word, value, state["written_at"], position)
                if steps[number + 1 :]:
                    self._problems.warn(
                        steps[number + 1].place, f"This is never reached: it follows '{word}'."
                    )
                return
            if needs_states(step):
                rest = self._unused(f"{position.name}_continued")
                inner = _Position(position.name, rest, (), (*position.outer_marks, *position.mark))
                add = self._add_options if word in MENUS else self._add_branches
                add = self._add_interlude if word in AWAITED else add
                state["then"] = add(word, value, state["written_at"], inner)
                is_last = number + 1 == len(steps)
                state = self._open(rest, place if is_last else steps[number + 1].place)
            elif mistake := mistake_in(step, self._draft.extensions.actions, self._draft.game.speakers):
                self._problems.error(step.place, mistake)
            else:
                state["do"].append(written)
        state["then"] = going_to(position.onward, state["written_at"], do=_marking(position.mark))

    def _jump(self, word: str, value: Node, place: SourceLocation, position: _Position) -> tuple[BranchSpec]:
        marking = _marking((*position.outer_marks, *position.mark))
        if word == "leave":
            if not isinstance(value, Text) or fold(value) not in ("", "true"):
                raise Invalid("'leave' takes no value. Put any last line above it.")
            return going_to(END, place, do=marking)
        self._gotos.append(target := to_text(value, "an option's name"))
        return (going_to(target, place, do=marking)[0].model_copy(update={"to": target}),)

    def _add_branches(
        self, word: str, value: Node, place: SourceLocation, position: _Position
    ) -> tuple[BranchSpec, ...]:
        """Adds the states for an `if` that has options, `leave` or `goto` inside it."""
        assert isinstance(value, Map)
        parts = {fold(key): node for key, node in value.items()}
        if not isinstance(condition := parts.get("condition"), Text) or parts.keys() - {
            "condition",
            "do",
            "else",
        }:
            self._problems.error(value.place, f"An '{word}' has a condition, a 'do', and perhaps an 'else'.")
            condition = None
        branches: list[BranchSpec] = []
        for key, guard in (("do", condition), ("else", None)):
            target = position.onward
            if key in parts:
                target = self._unused(f"{position.name}_{'if' if key == 'do' else key}")
                self._add_steps(as_list(parts[key]), parts[key].place, position._replace(name=target))
            branches += going_to(target, place, guard)
        return tuple(branches)

    def _add_interlude(
        self, word: str, value: Node, place: SourceLocation, position: _Position
    ) -> tuple[BranchSpec, ...]:
        """Adds a state that starts a cutscene or another conversation, and waits for it to end.

        The wait of one millisecond lets the other machine start, before this one tests whether it has
        stopped.
        """
        name = self._unused(f"{position.name}_{word}")
        self._open(name, value.place)["do"] += [
            adopt(step, value.place) for step in ({word: value}, {"wait": "1ms"})
        ]
        self.interludes.append(Stop(name, position.onward))
        return going_to(name, place)

    def _add_options(
        self, word: str, value: Node, place: SourceLocation, position: _Position
    ) -> tuple[BranchSpec, ...]:
        menu = self._unused(f"{position.name}_{word}")
        choices = self._open(menu, place)["choices"] = {}
        options = (validate(Options, value, self._problems) or Options.model_construct(by_text={})).by_text
        if not as_list(value):
            self._problems.error(
                value.place, f"'{word}' needs at least one, such as 'What the player says: ...'."
            )
        inner = position._replace(onward=menu if word == "topics" else position.onward)
        for text, option in options.items():
            choices[text] = self._add_option(text, option, inner, comes_back=word == "topics")
        if all(any(branch.conditions()) for [branch] in choices.values()):
            self.menus.append(Stop(menu, position.onward))
        return going_to(menu, place)

    def _add_option(
        self, text: Text, option: OptionSpec, position: _Position, *, comes_back: bool
    ) -> tuple[BranchSpec]:
        opening = first_words(text)
        if self._openings[opening] > 1 or not opening:
            # Use a checksum, since numbers would mix up the saved flags if the options were reordered.
            opening = f"{opening or 'option'}_{checksum(f'{position.name}|{text}')}"
        name = self._unused(str(option.name or opening))
        if option.name and name != option.name:
            self._problems.error(
                option.name.place, f"This conversation uses the name '{option.name}' already."
            )
        self._targets.append(name)
        is_a_way_out = bool(option.do) and verb_of(option.do[-1])[0] == "leave"
        is_once = option.once or (comes_back and not (option.sticky or is_a_way_out))
        mark = (f"{self._conversation}_asked_{name}",) * is_once
        self.variables |= dict.fromkeys(mark, text.place)
        conditions = [Text(f"not {variable}", text.place) for variable in mark]
        if option.topic:
            self.topics.append(option.topic)
            conditions.append(Text(f"topic_unlocked('{option.topic}')", option.topic.place))
        for event in option.on:
            self.ways_in[event] = (
                *self.ways_in.get(event, ()),
                *going_to(name, event.place, *conditions, option.guard),
            )
        self._add_steps(option.do, text.place, position._replace(name=name, mark=mark))
        return going_to(name, text.place, *conditions, option.guard)


def _marking(variables: Sequence[str]) -> list[dict[str, str]]:
    return [{"set": f"{variable} = true"} for variable in variables]
