"""Builds the shapes of forms from the models that read a game. The reference comes from the same models."""

from collections.abc import Iterable, Mapping
from functools import partial
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from fsm import Map, Model, Node, Raw, Text, fold
from fsm import actions as fsm_actions
from fsm.built_in_actions import If, Send
from fsm.source.nodes import NOWHERE, Seq
from fsm.source.scalars import Duration
from fsm.source.schema import ReadBy
from fsm.spec import BranchSpec, MachineSpec, StateSpec
from fsm.templates import Template
from fsm.types import Literal
from waypoints.core.fields import Color, Position, Rotation, Size
from waypoints.core.loading.keys import GameSpec
from waypoints.features.conversations.keys import OptionSpec
from waypoints.features.game import Game
from waypoints.features.machines.keys import GameMachineSpec, GameStateSpec
from waypoints.features.machines.scripted import ScriptedSpec
from waypoints.features.objects.kinds import Kind
from waypoints.features.prefabs import BUILDERS
from waypoints.features.prefabs.rooms import Doorway, Window
from waypoints.features.presentation.cards import ReadNote
from waypoints.features.presentation.visuals import SwapVisual
from waypoints.features.scenes.keys import SceneSpec
from waypoints.features.wiring.actions import Connection
from waypoints.tools.reference.field_docs import allowed_words, default_of, hints, meanings, read_later_as
from waypoints.tools.studio.forms.shapes import (
    Action,
    Anything,
    Field,
    Json,
    ListOf,
    MapOf,
    Numbers,
    Record,
    Shape,
    Word,
)
from waypoints.tools.studio.things import SECTIONS, Thing
from waypoints.tools.studio.yaml_text.data import Alias, Data, Quoted, listed, value_at

_EXPRESSION_KEYS = ("if", "condition", "visible_if", "exists_if", "assignment", "value", "when")
_NAMES_BY_KEY = {
    **dict.fromkeys(_EXPRESSION_KEYS, "expression"),
    **dict.fromkeys(["enables", "answer", "target", "order", "others"], "object or group"),
    **dict.fromkeys(["object", "door", "facing", "hotspot"], "object"),
    **dict.fromkeys(["on", "event", "listens"], "event"),
    **dict.fromkeys(["material", "floor", "walls"], "material"),
    **dict.fromkeys(["item", "key", "made_from"], "item"),
    **dict.fromkeys(["to", "from", "joins", "route"], "waypoint"),
    **dict.fromkeys(["texture", "picture", "back", "image"], "picture"),
    **{key: key for key in ("chapter", "pool", "variable", "visual", "input", "model", "sound", "kind")},
    "clues": "clue",
}
"""The kind of name to offer as completions, by key, where the key's model does not say."""
_NAMES_BY_MODEL: dict[tuple[type[Model], str], str] = {
    (BranchSpec, "to"): "state",
    (StateSpec, "start"): "state",
    (MachineSpec, "start"): "state",
    (GameSpec, "start"): "waypoint",
    (Connection, "on"): "output",
    (ScriptedSpec, "with"): "object",
    (SceneSpec, "with"): "scene",
    (Send, "event"): "event to send",
    (Kind, "value"): "",
}
_FIRST = ("title", "label", "use", "kind", "model", "shape", "with")
"""These keys come before a model's other keys, since authors write them first."""
_WIRING = ("inputs", "announces", "outputs", "listens", "on")
_SHOWN = {
    "object": ("at", "rotate", "label"),
    "hotspot": ("yaw", "pitch", "card"),
    "waypoint": ("at", "facing", "links", "enables", "visual"),
    "state": ("enables", "do", "on"),
    "machine": ("start",),
    "trigger": ("on", "if"),
    "rule": ("if",),
    "conversation": ("with",),
    "cutscene": ("with",),
    "scene": ("with", "ambient"),
    "game": ("title", "start"),
}
_ALWAYS_SHOWN = {(BranchSpec, "if"), (BranchSpec, "do"), (Doorway, "at"), (Window, "at"), (If, "do")}
_MEASURES = ("width", "depth", "height", "doors", "windows", "floor", "walls")
"""A built-in prefab's form always shows these."""
_LISTS_OF_ACTIONS = ("do", "turned_on", "turned_off", "pressed", "wrong")
"""The parameters of templates that take actions."""

_USUAL_VERBS = ("say", "options", "topics", "give", "take", "set", "fire", "show", "hide", "wait", "end")


class Forms:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._extensions = game.extensions
        self._actions = {name: Action(name) for name in ("action", "script step")}
        for action in self._actions.values():
            action.verbs = {
                name: self._verb(it.model, action) for name, it in game.extensions.actions.items()
            }
        step = self._actions["script step"]
        options = MapOf(Word(), self._record(OptionSpec, step))
        step.verbs |= {
            "options": _whole("options", options),
            "topics": _whole("topics", options),
            "goto": _whole("option", Word()),
            "leave": Record({}),
        }

    def catalogues(self) -> Json:
        """The schema of each verb, and what it does."""
        about = {name: entry.about for name, entry in self._extensions.actions.items()} | {
            "options": "The player picks one, and the script goes on.",
            "topics": "The player picks one, and comes back to the list.",
            "goto": "Go on from the option with this name.",
            "leave": "End the conversation.",
        }
        return {
            name: {
                verb: action.schema_of(verb) | {"description": about[verb]}
                for verb in sorted(action.verbs, key=self._rank_of_verb)
            }
            for name, action in self._actions.items()
        }

    def _rank_of_verb(self, verb: str) -> int:
        """Speakers come first, and then the verbs that most games use most."""
        if verb in self._game.names.all("speaker"):
            return -1
        return _USUAL_VERBS.index(verb) if verb in _USUAL_VERBS else len(_USUAL_VERBS)

    def shape_of(self, thing: Thing, written: Data | None, draft: Json = None) -> Shape:
        """The shape of a thing's form.

        An object's or a machine's keys depend on its `use` and `kind`. Those come from the `draft`, if there
        is one, or else from what is written.
        """

        def chosen(key: str) -> list[str]:
            value = draft.get(key) if isinstance(draft, dict) else value_at(written, [key])
            return [fold(name.strip()) for it in listed(value) for name in str(it).strip("[]").split(",")]

        kind, actions = thing.kind, self._actions["action"]
        if kind in ("game", "scene", "waypoint", "object"):
            record = self._record(self._extensions.model(kind), actions)
        elif kind in ("machine", "state"):
            record = self._record(GameMachineSpec if kind == "machine" else GameStateSpec, actions)
        else:
            entries = self._shape(hints(self._extensions.model("game"))[thing.path[-2]], Model, "", actions)
            assert isinstance(entries, MapOf)
            if not isinstance(entries.value, Record):
                return entries.value
            record = entries.value
        fields = {key: it for key, it in record.fields.items() if key not in SECTIONS}
        if kind == "object":
            fields |= self._own_keys(thing, chosen("kind"), chosen("use"))
            fields |= {
                fold(key): Field(Anything())
                for key in (written if isinstance(written, dict) else ())
                if fold(key) not in (*fields, "<<", "use", "with")
            }
        if kind in ("object", "machine"):
            fields |= self._use(kind, chosen("use"))
        shown = (
            _SHOWN.get("hotspot" if thing.is_a_hotspot else kind, ())
            if kind != "machine" or not any(chosen("use"))
            else ("use",)
        )
        shown += ("locked", "joins") * (kind == "object")
        fields = {key: it._replace(is_shown=it.is_shown or key in shown) for key, it in fields.items()}
        is_a_section = kind not in ("object", "item", "variable", "ending")
        wiring = {key: fields.pop(key) for key in _WIRING if kind == "object"}
        fields = _in_order(fields, (*_FIRST, *["enables"] * (kind != "waypoint"))) | wiring
        return Record(fields, record.long_form, is_a_section=is_a_section)

    def _own_keys(self, thing: Thing, kinds: list[str], prefabs: list[str]) -> dict[str, Field]:
        """The fields that an object's kind adds, and those that only a hotspot has."""
        known, actions = self._game.objects.get(thing.name), self._actions["action"]
        kind = self._extensions.kinds.get(next(iter(kinds), ""))
        # A built-in prefab such as `door` has the kind of its name.
        kind = kind or (type(known.kind) if known and any(prefabs) else None)
        kind = kind or self._extensions.kinds.get(next(iter(prefabs), ""), Kind)
        fields = dict(self._record(kind, actions).fields)
        if thing.is_a_hotspot:
            fields["yaw"] = Field(Word(), "Degrees right of the middle of the picture.")
            fields["pitch"] = Field(Word(), "Degrees up.", "0")
            fields["card"] = Field(
                self._record(ReadNote, actions, has_shorthand=False), "What a click opens."
            )
        return fields

    def _use(self, kind: str, used: list[str]) -> dict[str, Field]:
        noun = "prefab" if kind == "object" else "template"
        templates = self._extensions.prefabs if kind == "object" else self._extensions.templates
        params: dict[str, Field] = {}
        for name in used:
            if kind == "object" and name in BUILDERS and not self._is_own("prefabs", name):
                own = self._record(BUILDERS[name], self._actions["action"]).fields
                params |= {
                    key: it._replace(is_shown=it.is_shown or key in _MEASURES) for key, it in own.items()
                }
            elif template := templates.get(name):
                params |= self._parameters(template)
        use = {"use": Field(Anything(names=noun), f"The {noun} that it is built from.")}
        return use | (
            {"with": Field(Record(params), f"What the {noun} is given.", is_shown=True)} if params else {}
        )

    def _is_own(self, folder: str, name: str) -> bool:
        return any(fold(path.stem) == name for path in self._game.folder.glob(f"{folder}/*"))

    def _parameters(self, template: Template) -> dict[str, Field]:
        def shape(name: str) -> Shape:
            if name in _LISTS_OF_ACTIONS:
                return ListOf(self._actions["action"])
            return Anything(names=_NAMES_BY_KEY.get(name, ""))

        return {
            name: Field(
                shape(name),
                default=str(default) if isinstance(default, Text) else "",
                is_shown=default is None or isinstance(default, Text),
            )
            for name, default in template.params.items()
        }

    def _verb(self, model: type[Model], actions: Action) -> Record:
        if model is SwapVisual:
            return _whole("look", Anything(names="visual"))
        return self._record(model, actions)

    def _record(self, model: type[Model], actions: Action, *, has_shorthand: bool = True) -> Record:
        about, main = meanings(model), model.whole or model.shorthand
        fields = {
            key: Field(
                self._shape(hints(model)[key], model, key, actions),
                about[key],
                default_of(model, key),
                is_required or key == main or (model, key) in _ALWAYS_SHOWN,
            )
            for key, is_required in model.known_keys().items()
            if key not in ("states", "regions")
        }
        if not has_shorthand:
            return Record(_in_order(fields))
        return Record(
            _in_order(fields, ["on"] if model is Connection else _FIRST), partial(_long_form, model), main
        )

    def _shape(self, hint: Any, model: type[Model], key: str, actions: Action) -> Shape:
        origin, arguments = get_origin(hint), get_args(hint)
        inner = partial(self._shape, model=model, key=key, actions=actions)
        by_model = (
            names for (base, own), names in _NAMES_BY_MODEL.items() if own == key and issubclass(model, base)
        )
        names = next(by_model, _NAMES_BY_KEY.get(key, ""))
        if hint in (Position, Size, Rotation):
            return Numbers()
        if hint in (Color, Duration, Literal):
            return Anything() if hint == Literal else Word("color" if hint == Color else "text")
        if hint == Raw:
            return self._read_later(key, actions)
        if origin is Annotated:
            return self._annotated(arguments, inner, key, names)
        if origin in (Union, UnionType):
            return inner(next(option for option in arguments if option is not NoneType))
        if origin is tuple:
            return item if isinstance(item := inner(arguments[0]), MapOf) else ListOf(item)
        if origin is dict:
            value = inner(arguments[1]) if key not in ("listens", "renamed", "components") else Anything()
            return MapOf(Word(names=names * (key in ("on", "when", "listens"))), value)
        if hint is fsm_actions.Action:
            return actions
        if isinstance(hint, type) and issubclass(hint, Model):
            return self._record(hint, actions)
        return Word(words=("true", "false")) if hint is bool else Word(names=names)

    def _annotated(self, arguments: tuple[Any, ...], inner: Any, key: str, names: str) -> Shape:
        base, *marks = arguments
        if words := next(filter(None, map(allowed_words, marks)), ()):
            return Word(words=words)
        if Annotated[base, marks[0]] in (Position, Size, Rotation, Color):
            return inner(Annotated[base, marks[0]])  # type: ignore[no-any-return]
        reader = next((mark for mark in marks if isinstance(mark, ReadBy)), None)
        if reader is None or get_args(base)[:1] == (fsm_actions.Action,):
            return inner(base)  # type: ignore[no-any-return]
        may_be_a_list = reader.needs_scope and key in ("at", "to", "route") and not reader.names
        return (Anything if may_be_a_list else Word)(names=reader.names or names)

    def _read_later(self, key: str, actions: Action) -> Shape:
        later = read_later_as(key, self._extensions)
        if later in ("action", "script step"):
            return self._actions["script step"] if key == "script" else actions
        if isinstance(later, type) and key not in (*SECTIONS, "parts"):
            return self._record(later, self._actions["action"])
        return Anything(widget="color" if key.endswith("color") else "text", names=_NAMES_BY_KEY.get(key, ""))


def _whole(key: str, shape: Shape) -> Record:
    return Record({key: Field(shape, is_shown=True)}, lambda written: {key: written}, key)


def _in_order(fields: Mapping[str, Field], first: Iterable[str] = _FIRST) -> dict[str, Field]:
    return {key: fields[key] for key in (*first, *fields) if key in fields}


def _long_form(model: type[Model], written: Data) -> Data:
    """Expands shorthands. The model's rules for them work on nodes, so the data is converted and back."""
    originals: dict[int, Data] = {}

    def to_node(data: Data) -> Node:
        if isinstance(data, dict):
            node: Node = Map(((Text(key), to_node(value)) for key, value in data.items()), NOWHERE)
        elif isinstance(data, list):
            node = Seq(map(to_node, data), NOWHERE)
        else:
            node = Text(data, quoted=isinstance(data, Quoted | Alias))
        originals[id(node)] = data
        return node

    def to_data(node: Node) -> Data:
        if id(node) in originals:
            return originals[id(node)]
        if isinstance(node, Map):
            return {str(key): to_data(value) for key, value in node.items()}
        return [*map(to_data, node)] if isinstance(node, Seq) else str(node)

    short = to_node(written)
    return to_data(model.long_form(short))
