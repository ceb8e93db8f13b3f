"""Compiles a list of actions, and runs it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import accumulate, takewhile
from typing import Annotated, Any, ClassVar

from blackboard import Access, Record
from fsm.context import Context, located
from fsm.scope import Scope, compiled
from fsm.source.nodes import Map, Node, SourceLocation, Text, adopt, fold
from fsm.source.problems import Invalid, quote, suggest
from fsm.source.schema import Model, as_list

# Actions count towards a cascade's limit, so that an endless loop of long lists is caught quickly too.
_ACTIONS_IN_A_DELIVERY = 32


class Arguments(Model):
    """An action's arguments. `shorthand` names the main one."""

    is_cosmetic: ClassVar[bool] = False
    """Whether the action changes only what is displayed.

    If so, it may read cosmetic slots, and may write no other slots.
    """

    only_controls: ClassVar[bool] = False
    """Whether it only decides which actions run, or when, as `if` and `wait` do."""

    def nested(self) -> Iterable["Actions"]:
        """The lists of actions inside it."""
        return ()

    def pause(self) -> int | None:
        """How long the list waits after this action, if it is one that waits."""
        return None

    def pause_left(self, context: Context[Any]) -> int:
        """For a wait whose length is known only in play: how long until this is asked again, or 0 if over."""
        return 0


class Branching(Arguments):
    """The arguments of an action that runs one of its `nested` lists. Those lists may wait."""

    only_controls = True

    def choose(self, context: Context[Any]) -> int:
        raise NotImplementedError


@dataclass(frozen=True, slots=True)
class Action:
    verb: str
    arguments: Model
    handler: Callable[..., object]
    pause: int
    place: SourceLocation
    is_cosmetic: bool = False
    jumps: tuple[int, ...] = ()
    """For an action that branches: how far ahead the list jumps, for each number that the handler returns."""

    @property
    def is_logic(self) -> bool:
        """Whether it can change what happens next, other than by waiting."""
        if self.is_cosmetic or not isinstance(self.arguments, Arguments):
            return not self.is_cosmetic
        inner = (action for block in self.arguments.nested() for action in block)
        return not self.arguments.only_controls or any(action.is_logic for action in inner)


Actions = tuple[Action, ...]


@dataclass(frozen=True, slots=True)
class Ran(Record):
    """A list of actions began, or resumed after a wait. Only a detailed trace gets this record."""

    owner: str
    actions: Actions
    start: int


def run_actions(actions: Actions, context: Context[Any], start: int = 0) -> int | None:
    """Run from `start` on. Returns the index of the action that paused the list, or None at its end."""
    context.board.work += (len(actions) - start) / _ACTIONS_IN_A_DELIVERY
    if is_detailed := context.board.trace.is_detailed:
        context.board.trace.add(Ran(context.owner, actions, start))
    index = start
    while index < len(actions):
        action = actions[index]
        try:
            if action.is_cosmetic:
                result: Any = context.store.call_as(
                    Access.COSMETIC, action.handler, context, action.arguments
                )
            else:
                result = action.handler(context, action.arguments)
        except Exception as error:
            raise located(error, action.place) from error
        if action.pause:
            return index
        index += action.jumps[result] if action.jumps else 1
        if is_detailed and action.jumps:
            context.board.trace.add(Ran(context.owner, actions, index))
    return None


def always_waits(actions: Actions) -> bool:
    """Whether the list is sure to wait, whichever branches it takes."""
    return any(action.pause for action in takewhile(lambda action: not action.jumps, actions))


def compile_actions(node: Any, scope: Scope) -> Actions:
    actions: list[Action] = []
    for item in as_list(adopt(node)):
        with scope.problems.at(item.place):
            actions += _written_out(_compile_action(with_condition(item), scope))
    return tuple(actions)


Block = Annotated[Actions, compiled(lambda node, scope: compile_actions(node, scope.but(may_wait=False)))]
"""A list of actions inside an action."""
BranchBlock = Annotated[Actions, compiled(compile_actions)]
"""One of the lists of a `Branching` action. It may wait if the list around it may."""


def _written_out(action: Action) -> list[Action]:
    """Flattens an action whose branches wait into the list itself, with jumps round each branch.

    A waiting list resumes at a single index, so it cannot resume inside a nested list.
    """
    if not isinstance(action.arguments, Branching):
        return [action]
    blocks = list(action.arguments.nested())
    if not any(inner.pause for block in blocks for inner in block):
        return [action]
    *starts, end = accumulate((len(block) + 1 for block in blocks), initial=1)
    actions = [
        replace(action, handler=lambda context, branching: branching.choose(context), jumps=(*starts,))
    ]
    for block in blocks:
        actions += block
        actions.append(replace(action, handler=lambda *_: 0, jumps=(end - len(actions),)))
    return actions


def with_condition(node: Node) -> Node:
    """Turns an action that has `if` beside it, and perhaps `else`, into the long form of the action `if`."""
    if not isinstance(node, Map) or len(node) < 2:
        return node
    conditions, rest = node.separate("if")
    otherwise, rest = rest.separate("else")
    condition = next(iter(conditions.values()), None)
    if len(conditions) != 1 or not isinstance(condition, Text) or not condition:
        return node
    is_a_list = bool(rest.separate("do")[0])
    body = rest if is_a_list or not rest else {Text("do", node.place): rest}
    entries = [(Text("condition", condition.place), condition), *body.items(), *otherwise.items()]
    return Map([(next(iter(conditions)), Map(entries, node.place))], node.place)


def _compile_action(node: Node, scope: Scope) -> Action:
    if not isinstance(node, Map) or not node:
        raise Invalid(_not_an_action(node, scope))
    if len(node) > 1:
        raise _several_keys(node, scope)
    [(verb, value)] = node.items()
    name, model, handler, _ = scope.actions.resolve(verb)
    arguments = scope.validate(model, value)
    if arguments is None:
        raise Invalid
    pause = arguments.pause() if isinstance(arguments, Arguments) else None
    if pause is not None and not scope.may_wait:
        hint = "Go to a state that does the waiting, or use 'send' with 'after'."
        raise Invalid(
            f"'{name}' waits, and only the 'do' of a state, a trigger or a rule can wait. {hint}", verb.place
        )
    return Action(name, arguments, handler, pause or 0, verb.place, getattr(arguments, "is_cosmetic", False))


def _not_an_action(node: Node, scope: Scope) -> str:
    if not isinstance(node, Text):
        return "An action is a verb and its argument, as in '- send: alarm'."
    verb, *rest = node.replace(":", " ", 1).split(maxsplit=1) or [""]
    if fold(node) in scope.actions.advice:
        return f"'{node}' is not an action. {scope.actions.advice[fold(node)]}"
    if fold(verb) in scope.actions:
        return f"An action needs a colon and a space after its verb:\n    - {verb}: {''.join(rest) or '...'}"
    return (
        f"'{node}' is not an action. If a comma cut it off from the text before it, put that text in quotes."
    )


def _several_keys(node: Map, scope: Scope) -> Invalid:
    """Either the arguments are not indented under their verb, or a '-' is missing."""
    verb = next((key for key in node if fold(key) in scope.actions), next(iter(node)))
    model = scope.actions.resolve(verb).model
    others = [key for key in node if key is not verb]
    if not all(fold(key) in model.known_keys() for key in others):
        if fold(others[0]) not in scope.actions:
            hint = suggest(fold(others[0]), [*model.known_keys(), *scope.actions])
            return Invalid(
                f"'{others[0]}' is neither an action nor an argument of '{verb}'.{hint}", others[0].place
            )
        return Invalid(f"Each action needs a '-' of its own, and '{others[0]}' has none.", others[0].place)
    arguments = [(key, node[key]) for key in others]
    if node[verb] != "" and not isinstance(node[verb], Map):
        arguments.insert(0, (Text(model.shorthand), node[verb]))
    lines = "".join(f"\n        {key}: {_brief(value)}" for key, value in arguments)
    return Invalid(
        f"The arguments of '{verb}' must be indented under it:\n    - {verb}:{lines}", others[0].place
    )


def _brief(node: Node) -> str:
    return "..." if not isinstance(node, Text) else quote(node) if node.quoted else node
