"""Lists what can be typed into a field, as it would be written in that place."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from fsm import Invalid, Text, fold
from fsm.chart import state_kind
from waypoints.core.assets import MODELS, PICTURES, SOUNDS
from waypoints.core.fields import to_targets
from waypoints.features.game import Game
from waypoints.tools.studio.things import Thing

_FILES = {"model": MODELS, "picture": PICTURES, "sound": SOUNDS}
_ARGUMENTS = {
    "has": "item",
    "at": "waypoint",
    "visited": "waypoint",
    "state": "machine",
    "knows": "clue",
    "completed": "objective",
    "looking_at": "object",
    "topic_unlocked": "topic",
}


def completions(game: Game, thing: Thing, names: str, siblings: Mapping[str, Any]) -> list[str]:
    """`siblings` has the other fields of the same part of the form. The thing's own scene comes first."""
    return list(dict.fromkeys(_Completer(game, thing).candidates(names, siblings)))


class _Completer:
    def __init__(self, game: Game, thing: Thing) -> None:
        self._game, self._thing = game, thing
        aliases = {"self": thing.name} if thing.kind == "object" and thing.name in game.objects else {}
        self._scope = game.scope(thing.scene).but(aliases=aliases)

    def candidates(self, names: str, siblings: Mapping[str, Any]) -> Iterable[str]:
        game, thing, extensions = self._game, self._thing, self._game.extensions
        if names in _FILES:
            return self._files(_FILES[names])
        match names:
            case "state":
                return game.names.all(state_kind(thing.machine.name))
            case "kind":
                return extensions.kinds
            case "prefab" | "template":
                return extensions.prefabs if names == "prefab" else extensions.templates
            case "input":
                return self._inputs(siblings.get("target"))
            case "output":
                return (it.removeprefix("self.") for it in self._own_events())
            case "event":
                return [*self._own_events(), *self._with_items(filter(self._hears, self._local("event")))]
            case "event to send":
                events = game.names.all("event").items()
                return [
                    name + f"({'=, '.join(it.fields)}=)" * bool(it.fields)
                    for name, it in events
                    if "." not in name
                ]
            case "expression":
                return self._terms()
        return [*(self._scope.aliases if names.startswith("object") else ()), *self._local(names)]

    def _local(self, kind: str) -> list[str]:
        prefix = f"{self._thing.scene}/"
        names = sorted(
            self._game.names.all(kind), key=lambda name: (not name.startswith(prefix), "/" in name)
        )
        return [name.removeprefix(prefix) for name in names]

    def _hears(self, name: str) -> bool:
        """Some events are sent only to the machines of one waypoint."""
        event = self._game.names.all("event").get(name)
        return not (event and event.addressed) or self._thing.path[:1] == ("waypoints",)

    def _own_events(self) -> Iterator[str]:
        prefix = f"{self._scope.aliases.get('self', '?')}."
        return self._with_items(
            f"self.{it.removeprefix(prefix)}" for it in self._game.names.all("event") if it.startswith(prefix)
        )

    def _with_items(self, events: Iterable[str]) -> Iterator[str]:
        for event in events:
            yield event
            if event.endswith(".used") and "/" not in event:
                yield from (f"{event}({item})" for item in self._game.items)

    def _inputs(self, targets: Any) -> list[str]:
        """The inputs that every target has."""
        ports, names = self._game.names.all("ports"), list[str]()
        for target in targets if isinstance(targets, list) else ():
            try:
                names += to_targets(Text(str(target)), self._scope)
            except Invalid:
                names += [] if not str(target).startswith("event.") else list(ports)[:1]
        own = [ports[name].inputs for name in names]
        return [name for name in reversed(own[0]) if all(name in inputs for inputs in own)] if own else []

    def _terms(self) -> Iterator[str]:
        game = self._game
        yield from self._local("variable")
        for function, entry in game.extensions.functions.items():
            names = self._local(_ARGUMENTS[function]) if function in _ARGUMENTS else []
            yield from (f"{function}('{name}')" for name in names)
            yield from [f"{function}({', '.join(repr(key) for key in entry.model.known_keys())})"] * (
                not names
            )
        for name, properties in game.names.all("object").items():
            if (local := name.removeprefix(f"{self._thing.scene}/")).isidentifier():
                yield from (f"{local}.{it}" for it in properties)
        yield from ("true", "false", "not", "and", "or")

    def _files(self, suffixes: tuple[str, ...]) -> list[str]:
        folder = self._game.folder
        files = (path.relative_to(folder) for path in folder.rglob("*.*") if fold(path.suffix) in suffixes)
        return sorted(it.stem if it.parent.name == "sounds" == it.parts[0] else it.as_posix() for it in files)
