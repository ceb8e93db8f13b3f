"""The options of `prove`, as a playthrough writes them. They say what its `stuck` expectations mean."""

from typing import Annotated, Any

from fsm import Duration, Many, Model
from fsm.scope import Scope, compiled
from fsm.source.scalars import to_text
from waypoints.features.world import World


def _machine_or_trigger(node: Any, scope: Scope) -> str:
    name = to_text(node, "a name")
    return scope.names.lookup("trigger", name) or scope.resolve("machine", name)


class ProofOptions(Model):
    """They are those of the `prove` command."""

    noun = "a playthrough's 'prove'"

    winnable: bool = False
    """A winning ending must be within reach."""
    unhurried: bool = False
    """The way on must hold at any speed."""
    any_ending: bool = False
    """Giving up counts as a way out."""
    pace: Duration | None = None
    """The least time between inputs."""
    without: Many[Annotated[str, compiled(_machine_or_trigger)]] = ()
    """Machines and triggers to leave out."""

    def misses(self, world: World, stuck: bool) -> list[str]:
        """A sentence, unless the player is `stuck` or not, as expected."""
        from waypoints.prover import Budget, Question  # Late: most playthroughs do without the prover.
        from waypoints.prover.queries import NotFound
        from waypoints.prover.stuck_check import is_stuck

        question = Question(**self.model_dump(exclude_none=True, exclude={"written_at"}))
        try:
            if is_stuck(world.game, world.snapshot(), question, Budget()) == stuck:
                return []
        except NotFound as cause:
            return [f"Cannot tell whether the player is stuck: {cause}."]
        if stuck:
            return [f"Expected the player to be stuck at {world.here}, but there is a way on."]
        return [f"The player is stuck at {world.here}. 'waypoints prove' says why."]
