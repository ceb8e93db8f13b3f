"""Builds a trigger or a rule."""

from fsm.actions.running import compile_actions
from fsm.expressions.compiler import compile_condition
from fsm.expressions.statements import compile_interest
from fsm.scope import Scope
from fsm.source.nodes import Seq
from fsm.types import UNKNOWN_EVENT, EventType
from waypoints.core.loading.resolving import attempt_each, full_name
from waypoints.game.definitions import TriggerDefinition, scene_of
from waypoints.game.spec import TriggerSpec


def build_trigger(name: str, spec: TriggerSpec, game: Scope) -> TriggerDefinition:
    scope = game.but(space=scene_of(name))
    interests = attempt_each(compile_interest, spec.on, scope)
    all_fields = [interest.event.fields.items() for interest in interests] or [{}.items()]
    event = EventType(
        {field: type for field, type in all_fields[0] if all((field, type) in other for other in all_fields)}
    )
    scope = scope.but(event=event if len(interests) == len(spec.on) else UNKNOWN_EVENT)
    return TriggerDefinition(
        name=name,
        spec=spec,
        chapter=full_name("chapter", spec.chapter, scope),
        interests=interests,
        event=event,
        guards=attempt_each(compile_condition, spec.conditions, scope),
        do=compile_actions(Seq(spec.do, spec.written_at), scope.but(may_wait=True)),
    )
