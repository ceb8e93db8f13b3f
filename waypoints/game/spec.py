"""The keys of `game.yaml` and of a scene's file. References stay text here: `loading` resolves them."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from fsm.program import Declarations
from fsm.source.scalars import Duration, Named, Prose, Raw, Word, one_of
from fsm.source.schema import Keyed, Many, Model
from fsm.spec import BranchSpec, MachineSpec, StateSpec, Transitions
from waypoints.game.appearance import Fog, Sun
from waypoints.game.fields import Color, Metres, Pitch, Position

FORMAT = 1


class GameStateSpec(StateSpec):
    enables: Many[Prose] = ()
    choices: Transitions = {}
    locks_movement: bool = False

    def options(self) -> Mapping[Any, tuple[BranchSpec, ...]]:
        return self.choices


class GameMachineSpec(MachineSpec):
    states: Named[GameStateSpec]  # type: ignore[assignment]
    enables: Many[Prose] = ()
    chapter: Prose | None = None
    starts: Annotated[str, one_of("at_once", "on_arrival")] = "at_once"


class LinkSpec(Model):
    noun = "a link"
    shorthand = "to"

    to: Prose
    one_way: bool = False
    at: Position | None = None
    yaw: Metres | None = None
    pitch: Pitch = 0
    facing: Prose | None = None


class WaypointSpec(Model):
    noun = "a waypoint"

    at: Position = (0.0, 0.0, 0.0)
    facing: Prose | None = None
    links: Many[LinkSpec] = ()
    enables: Many[Prose] = ()
    machines: Named[Raw] = {}
    visual: Raw | None = None
    node: Prose | None = None
    panorama: Raw | None = None
    hotspots: Named[Raw] = {}
    label: Prose | None = None
    chapter: Prose | None = None


class TriggerSpec(Model):
    noun = "a trigger"

    on: Many[Prose] = ()
    conditions: Many[Prose] = Field(default=(), alias="if")
    do: Many[Raw]
    once: bool = False
    count: Annotated[int, Field(ge=1)] = 1
    after: Duration = 0
    cooldown: Duration = 0
    enabled: bool = True
    chapter: Prose | None = None


class RuleSpec(TriggerSpec):
    noun = "a rule"

    on: Many[Prose]
    among: Word | None = None


class StimSpec(Model):
    noun = "a stim"

    strips: Prose | None = None


class SceneSpec(Model):
    noun = "a scene"

    beside: Many[Prose] = Field(default=(), alias="with")
    model: Prose | None = None
    ambient: Color = (0.68, 0.69, 0.73)
    sky: Color = (0.55, 0.7, 0.85)
    sun: Sun | None = None
    fog: Fog | None = None
    ambience: Raw | None = None
    music: Raw | None = None
    visual: Raw | None = None
    objects: Named[Raw] = {}
    waypoints: Named[WaypointSpec] = {}
    machines: Named[Raw] = {}
    triggers: Named[TriggerSpec] = {}
    rules: Named[RuleSpec] = {}


class ItemSpec(Model):
    noun = "an item"
    shorthand = "label"

    label: Prose | None = None
    text: Prose | None = None
    made_from: Many[Prose] = ()
    emits: Many[Raw] = ()


class EndingSpec(Model):
    noun = "an ending"
    shorthand = "text"

    text: Prose | None = None
    win: bool = True


class ChapterSpec(Model):
    noun = "a chapter"
    shorthand = "start"

    start: Prose
    reset: Many[Annotated[str, one_of("items", "links", "variables", "visited")]] = ()


class GameSpec(Declarations):
    noun = "game.yaml"

    format: int = FORMAT
    id: Word | None = None
    title: Prose | None = None
    start: Prose | None = None
    chapters: Named[ChapterSpec] = {}
    items: Named[ItemSpec] = {}
    endings: Named[EndingSpec] = {}
    stims: Named[StimSpec] = {}
    pools: Named[Annotated[int, Field(ge=0)]] = {}
    machines: Named[Raw] = {}
    triggers: Named[TriggerSpec] = {}
    rules: Named[RuleSpec] = {}
    visual: Raw | None = None
    materials: Named[Raw] = {}
    font: Prose | None = None
    hints: bool = True
    plugins: Many[Prose] = ()
    renamed: Keyed[Prose, Prose] = {}
