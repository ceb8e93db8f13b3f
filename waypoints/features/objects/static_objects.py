"""Which objects are mere scenery, as far as the rules can tell."""

from waypoints.game.definitions import Game, ObjectDefinition
from waypoints.game.kinds import Kind


def static_objects(game: Game) -> set[str]:
    """Those that no rule names, and that cannot change by themselves or through their owner."""
    named = {mention.name for mention in game.mentions if mention.role == "named"}
    still: set[str] = set()
    for name, thing in game.objects.items():
        if name not in named and _is_plain(thing) and (not thing.owner or thing.owner in still):
            still.add(name)
    return still


def _is_plain(thing: ObjectDefinition) -> bool:
    body = thing.body
    varies = thing.chapter or thing.spawned or thing.pool or thing.exists_if or thing.visible_if
    is_lively = body.sign or body.clip or (body.node and (body.node.is_animated or body.node.is_rig))
    return type(thing.kind) is Kind and thing.kind.visible and not (varies or is_lively)
