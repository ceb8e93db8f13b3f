"""Writes the inputs of a play as the text of a playthrough, with expectations of what followed.

`play --record`, the monkey and the prover all write their playthroughs with it.
"""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

import yaml

from blackboard import Record
from fsm import RunError, Text
from fsm.source.nodes import is_empty
from waypoints.core.names import scene_of
from waypoints.core.records import Played
from waypoints.features.game import Game
from waypoints.features.speech.lines import Said
from waypoints.features.world import World

WrittenStep = dict[str, object]


class Recorder:
    """Collects the inputs made in one world, from its start."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._inputs: list[Played] = []
        world.trace.watch(lambda record: self._inputs.append(record) if isinstance(record, Played) else None)

    def text(self, game: Game) -> str:
        """Replays the inputs in `game`, which must be in its original language, to find the expectations."""
        return playthrough_text(game, self._world, self._inputs[1:])


def playthrough_text(game: Game, played: World, inputs: Sequence[Played]) -> str:
    """The text of a whole playthrough. `inputs` are those that were made in `played` after its start."""
    seed, rolls = played.context.dice.seed, list(played.context.dice.rolls)
    steps = transcribe(World(game, seed=seed, rolls=rolls), inputs, played.now)
    return f"seed: {seed}\n" * bool(seed) + f"rolls: {rolls}\n" * bool(rolls) + "steps:\n" + steps


def transcribe(world: World, inputs: Sequence[Played], until: int, *, expecting: bool = True) -> str:
    """The lines of a playthrough's `steps`, from playing the inputs in this world."""
    lines = []
    with suppress(RunError):  # The playthrough then ends on the step that shows the failure.
        for step in _Transcript(world).steps(inputs, until):
            if expecting or "expect" not in step:
                lines.append(f"  - {_flow(step)[1:-1]}\n")
    return "".join(lines) or "  - wait: 0ms\n"


class _Transcript:
    def __init__(self, world: World) -> None:
        self._world = world
        self._said: list[str] = []
        self._expected: WrittenStep = {"at": "", "items": [], "ending": ""}
        world.trace.watch(self._hear)

    def steps(self, inputs: Sequence[Played], until: int) -> Iterator[WrittenStep]:
        """Yields each step before playing it, so that a step that fails is still written."""
        world = self._world if self._world.has_started else self._world.start()
        yield from self._what_changed()
        for played in inputs:
            yield from self._wait(played.time)
            yield {played.verb: self._written(played)}
            world.make(played.verb, *played.arguments)
            yield from self._what_changed()
        yield from self._wait(until)

    def _wait(self, until: int) -> Iterator[WrittenStep]:
        if (delay := until - self._world.now) > 0 and not self._world.ending:
            yield {"wait": f"{delay}ms"}
            self._world.advance(delay)
            yield from self._what_changed()

    def _what_changed(self) -> Iterator[WrittenStep]:
        world = self._world
        ending = world.ending.name if world.ending else ""
        now: WrittenStep = {"at": world.here, "items": world.items, "ending": ending}
        changed = {key: value for key, value in now.items() if value != self._expected.get(key)}
        if "at" in changed:
            changed["at"] = self._short(world.here)
        if self._said:
            changed["said"], self._said = self._said, []
        self._expected = now
        if changed:
            yield {"expect": changed}

    def _written(self, played: Played) -> object:
        """An input's arguments, in the shortest form that its step accepts."""
        model = self._world.game.extensions.inputs[played.verb].model
        values = played.arguments if model.whole else tuple(map(self._short, played.arguments))
        if len(values) == 1 and (model.shorthand or model.whole):
            return values[0]
        keys = list(model.known_keys())
        if len(values) == len(keys):
            return dict(zip(keys, values, strict=True))
        # The last key takes a list of all the remaining values.
        last = max(len(keys) - 1, 0)
        if model.shorthand and not last:
            return list(values)
        return dict(zip(keys, [*values[:last], list(values[last:])], strict=True))

    def _short(self, name: str) -> str:
        return name.removeprefix(f"{scene_of(self._world.here)}/")

    def _hear(self, record: Record) -> None:
        if isinstance(record, Said):
            self._said.append(str(record.text))


def _flow(value: object) -> str:
    """YAML on one line. Every scalar is read as text, so a plain word never needs quotes."""
    if isinstance(value, dict):
        return f"{{{', '.join(f'{key}: {_flow(item)}' for key, item in value.items())}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_flow, value))}]"
    if re.fullmatch(r"[\w/]+", text := str(value)) and not is_empty(Text(text)):
        return text
    return yaml.safe_dump(text, default_style='"', allow_unicode=True, width=math.inf).strip()
