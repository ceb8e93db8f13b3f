"""Compiles triggers and rules."""

from dataclasses import dataclass
from functools import partial

from fsm import Scope, Type
from fsm.expressions.statements import Interest, compile_interest, shared_event
from fsm.reactions import Reaction, compile_reaction
from fsm.types import UNKNOWN_EVENT, EventType
from waypoints.core.game import BaseGame, Table
from waypoints.core.loading.loader import Loader, Warnings, attempt_each, full_name
from waypoints.core.names import scene_of
from waypoints.features.objects.game_object import CAUSE
from waypoints.features.triggers.keys import TriggerKeys, TriggerSpec


@dataclass(frozen=True, slots=True)
class TriggerDefinition:
    name: str
    spec: TriggerSpec
    chapter: str
    interests: tuple[Interest, ...]
    event: EventType
    """The fields that all its events share, and also `cause` if an action targets `event.cause`."""
    reaction: Reaction


TRIGGERS = Table[TriggerDefinition]()
RULES = Table[TriggerDefinition]()
TRIGGER_TABLES = {"trigger": TRIGGERS, "rule": RULES}


class TriggerLoader(Loader):
    def declare(self) -> None:
        homes: dict[str, TriggerKeys] = {"": self.draft.game}
        homes |= {f"{name}/": spec for name, spec in self.draft.scenes.items()}
        self._written: list[tuple[str, str, TriggerSpec]] = []
        for prefix, home in homes.items():
            self._written += [("trigger", prefix + name, spec) for name, spec in home.triggers.items()]
            self._written += [("rule", prefix + name, spec) for name, spec in home.rules.items()]
        for kind, name, spec in self._written:
            self.names.declare(kind, name)
            self.draft.places[f"{kind}/{name}"] = spec.written_at

    def build(self) -> None:
        self.draft.compile_jobs += [partial(self._compile, *written) for written in self._written]

    def check(self, game: BaseGame) -> Warnings:
        mentioned = {mention.name for mention in game.mentions_as("run")}
        for name, trigger in TRIGGERS.of(game).items():
            if not (trigger.interests and trigger.spec.enabled) and name not in mentioned:
                yield trigger.spec.written_at, f"Nothing can make the trigger '{name}' fire."

    def _compile(self, kind: str, name: str, spec: TriggerSpec, game: Scope) -> None:
        scope = game.but(space=scene_of(name), owner=f"{kind}/{name}")
        interests = attempt_each(compile_interest, spec.on, scope)
        event = shared_event(interests)
        scope = scope.but(event=event if len(interests) == len(spec.on) else UNKNOWN_EVENT, may_wait=True)
        earlier = len(scope.mentions)
        reaction = compile_reaction(spec.conditions, spec.do, scope)
        if any(mention.role == "caused" for mention in scope.mentions[earlier:]):
            event = EventType({**event.fields, CAUSE: Type(str, "object")})
        chapter = full_name("chapter", spec.chapter, scope)
        TRIGGER_TABLES[kind].of(self.draft)[name] = TriggerDefinition(
            name, spec, chapter, interests, event, reaction
        )
