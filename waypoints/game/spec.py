"""The keys of `game.yaml` and of a scene's file. References stay text here: `loading` resolves them."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from fsm.program import Declarations
from fsm.source.scalars import Duration, Named, Prose, Raw, Word, one_of
from fsm.source.schema import Keyed, Many, Model
from fsm.spec import BranchSpec, MachineSpec, StateSpec, Transitions
from waypoints.core.fields import Color, Metres, Pitch, Position
from waypoints.game.appearance import Fog, Sun

FORMAT = 1


class GameStateSpec(StateSpec):
    enables: Many[Prose] = ()
    """Objects that can be clicked while the machine is in reach."""
    choices: Transitions = {}
    """By text. Offered in reach, once `do` has finished, while one of its `if`s holds."""
    locks_movement: bool = False
    """No waypoint is shown while the machine is in reach."""

    def options(self) -> Mapping[Any, tuple[BranchSpec, ...]]:
        return self.choices


class GameMachineSpec(MachineSpec):
    """`use` and `with` build one from a template."""

    states: Named[GameStateSpec]  # type: ignore[assignment]
    """By name."""
    enables: Many[Prose] = ()
    """Objects that can be clicked in every state."""
    chapter: Prose | None = None
    """It runs only in this chapter."""
    starts: Annotated[str, one_of("at_once", "on_arrival")] = "at_once"
    """A waypoint's machine may wait until just before the End events of the first move there."""


class LinkSpec(Model):
    noun = "a link"
    shorthand = "to"

    to: Prose
    """A waypoint."""
    one_way: bool = False
    """Otherwise it works both ways."""
    at: Position | None = None
    """Where the marker stands, seen from here."""
    yaw: Metres | None = None
    """Instead of `at`, in a panorama: degrees right of the picture's middle."""
    pitch: Pitch = 0
    """With `yaw`: degrees up."""
    facing: Prose | None = None
    """It replaces the destination's."""


class WaypointSpec(Model):
    noun = "a waypoint"

    at: Position = (0.0, 0.0, 0.0)
    """On the floor. The player's eyes are 1.6 metres above it."""
    facing: Prose | None = None
    """A heading or an object to face on arrival. Without one, the player keeps their heading."""
    links: Many[LinkSpec] = ()
    """Where it leads."""
    enables: Many[Prose] = ()
    """Objects that can always be clicked from here."""
    machines: Named[Raw] = {}
    """By name."""
    visual: Raw | None = None
    """How it is drawn. It wins over its scene's."""
    node: Prose | None = None
    """The node of the scene's model that it stands on, if not its namesake."""
    panorama: Raw | None = None
    """A picture all round."""
    hotspots: Named[Raw] = {}
    """Objects in its panorama, by name. Each has a `yaw` and a `pitch` instead of an `at`."""
    label: Prose | None = None
    """Shown on hover and in the terminal. The default is made from its name."""
    chapter: Prose | None = None
    """It exists only in this chapter."""


class TriggerSpec(Model):
    noun = "a trigger"

    on: Many[Prose] = ()
    """Events. `event` has the fields that they all have."""
    conditions: Many[Prose] = Field(default=(), alias="if")
    """Conditions."""
    do: Many[Raw]
    """Actions. They may `wait`, and runs overlap."""
    once: bool = False
    """It turns off on firing."""
    count: Annotated[int, Field(ge=1)] = 1
    """It fires on every so many events that pass `if`."""
    after: Duration = 0
    """Delays the `do`."""
    cooldown: Duration = 0
    """After firing, it ignores events for this long."""
    enabled: bool = True
    """Whether it starts turned on."""
    chapter: Prose | None = None
    """It exists only in this chapter."""


class RuleSpec(TriggerSpec):
    """Of the rules that fit an event, only the most specific runs."""

    noun = "a rule"

    on: Many[Prose]
    """Events."""
    among: Word | None = None
    """The name of a contest of its own. Otherwise all the game's rules compete."""


class StimSpec(Model):
    noun = "a stim"

    strips: Prose | None = None
    """A stim that it removes from a defence."""


class SceneSpec(Model):
    noun = "a scene"

    beside: Many[Prose] = Field(default=(), alias="with")
    """Scenes that are loaded while the player is in this one. Theirs are not."""
    model: Prose | None = None
    """A `.glb` or `.gltf` file, whose nodes become objects and waypoints."""
    ambient: Color = (0.68, 0.69, 0.73)
    """The colour of the light that is everywhere."""
    sky: Color = (0.55, 0.7, 0.85)
    """The colour of the background."""
    sun: Sun | None = None
    """Or `none`. There is one by default, and ceilings keep it out."""
    fog: Fog | None = None
    """Hides what is far away."""
    ambience: Raw | None = None
    """It plays on across a move if the next scene has it too."""
    music: Raw | None = None
    """As `ambience`."""
    visual: Raw | None = None
    """How its waypoints are drawn. It wins over the game's."""
    objects: Named[Raw] = {}
    """By name."""
    waypoints: Named[WaypointSpec] = {}
    """By name."""
    machines: Named[Raw] = {}
    """By name."""
    triggers: Named[TriggerSpec] = {}
    """By name."""
    rules: Named[RuleSpec] = {}
    """By name."""


class ItemSpec(Model):
    noun = "an item"
    shorthand = "label"

    label: Prose | None = None
    """The default is made from its name."""
    text: Prose | None = None
    """Shown when the player examines it."""
    made_from: Many[Prose] = ()
    """Items. Combining them takes them, gives this one, and sends `ITEM.made`."""
    emits: Many[Raw] = ()
    """Strikes the object that it is used on."""


class EndingSpec(Model):
    noun = "an ending"
    shorthand = "text"

    text: Prose | None = None
    """Shown at the end."""
    win: bool = True
    """Whether it is a win."""


class ChapterSpec(Model):
    noun = "a chapter"
    shorthand = "start"

    start: Prose
    """A waypoint."""
    reset: Many[Annotated[str, one_of("items", "links", "variables", "visited")]] = ()
    """What goes back to how the game began."""


class GameSpec(Declarations):
    noun = "game.yaml"

    format: int = FORMAT
    """The version of the format."""
    id: Word | None = None
    """Names the folder of its saves."""
    title: Prose | None = None
    """The default is the folder's name."""
    start: Prose | None = None
    """The first waypoint, as `scene/name`, unless there are `chapters`."""
    chapters: Named[ChapterSpec] = {}
    """By name. The first starts the game."""
    items: Named[ItemSpec] = {}
    """By name."""
    endings: Named[EndingSpec] = {}
    """By name."""
    stims: Named[StimSpec] = {}
    """By name."""
    pools: Named[Annotated[int, Field(ge=0)]] = {}
    """By name: how many of its objects each draws."""
    machines: Named[Raw] = {}
    """Game-wide ones, by name."""
    triggers: Named[TriggerSpec] = {}
    """By name."""
    rules: Named[RuleSpec] = {}
    """By name."""
    visual: Raw | None = None
    """How waypoints are drawn."""
    materials: Named[Raw] = {}
    """The game's own, by name."""
    font: Prose | None = None
    """A `.ttf` or `.otf` file."""
    hints: bool = True
    """Whether the hint key works."""
    plugins: Many[Prose] = ()
    """Python files."""
    renamed: Keyed[Prose, Prose] = {}
    """Old names with their new ones, for old saves."""
