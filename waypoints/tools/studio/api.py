"""What the page can ask for.

Each public method of `Api` is one request. Its JSON arguments are checked against the method's types.
"""

import asyncio
from collections.abc import Callable
from typing import Any, Literal

from fsm import fold
from fsm.records import Took
from waypoints.features.objects.keys import SHAPES
from waypoints.prover.proof import Question
from waypoints.prover.searching import NotFound
from waypoints.tools.dev.session import save_at
from waypoints.tools.studio.edits import adding, machines, placing, removing, renaming, rooms
from waypoints.tools.studio.edits.forms import checked_name
from waypoints.tools.studio.forms.completion import completions
from waypoints.tools.studio.forms.shapes import Json
from waypoints.tools.studio.proving import ProofRun, Search
from waypoints.tools.studio.studio import Studio
from waypoints.tools.studio.things import Thing
from waypoints.tools.studio.views import blackboard, diagrams, places, wiring
from waypoints.tools.studio.yaml_text.data import CannotEdit

_SECONDS_TO_FIND_A_WAY, _SECONDS_TO_PROVE = 30, 600

EDITS: dict[str, Callable[..., Any]] = {
    edit.__name__: edit
    for edit in (
        *(adding.add, removing.remove, renaming.rename, rooms.add_room),
        *(placing.move, placing.turn, placing.scale, placing.link, placing.unlink, placing.move_marker),
        *(machines.add_transition, machines.reconnect, machines.remove_transition, machines.nest),
    )
}
"""These edits are requests too. Each takes the `Editor` as its first argument."""


class Api:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._workspace, self._editor, self._playing = studio.workspace, studio.editor, studio.playing

    # What is written.

    def project(self) -> Json:
        workspace, game = self._workspace, self._workspace.game
        history = workspace.history
        return {
            "revision": workspace.revision,
            "title": game.title,
            "start": game.start,
            "things": places.outline(workspace),
            "files": list(workspace.texts),
            "undo": history.done[-1].description if history.done else None,
            "redo": history.undone[-1].description if history.undone else None,
            "manifest": self._studio.manifest,
            "palette": {
                "shape": SHAPES,
                "prefab": list(game.extensions.prefabs),
                "kind": list(game.extensions.kinds),
                "model": completions(game, Thing(workspace.game_file), "model", {}),
                "template": list(game.extensions.templates),
            },
        }

    def catalogues(self) -> Json:
        return self._editor.forms.catalogues()

    def problems(self) -> Json:
        return places.describe_problems(self._workspace, self._studio.problems)

    def form(self, thing: Thing, draft: Json = None) -> Json:
        """A thing's form. Its schema depends on what is chosen in the `draft`, if there is one."""
        shape = self._editor.forms.shape_of(thing, self._workspace.written(thing), draft)
        return {
            "schema": shape.schema(),
            "data": self._editor.read(thing),
            "origins": list(places.origins(self._workspace, thing)),
        }

    def complete(self, thing: Thing, names: str, siblings: dict[str, Any]) -> list[str]:
        return completions(self._workspace.game, thing, names, siblings)

    def text(self, file: str) -> str | None:
        return self._workspace.texts.get(file)

    def diagram(self, machine: str) -> Json:
        return diagrams.diagram(self._workspace, machine)

    def scene(self, name: str) -> Json:
        return wiring.scene_plan(self._playing.world, name)

    def users(self, name: str) -> Json:
        return wiring.users_of(self._workspace, name)

    def events(self) -> Json:
        return wiring.events(self._workspace)

    # Edits.

    def require_unused(self, thing: Thing) -> None:
        self._editor.require_unused(thing)

    def save(self, thing: Thing, before: Json, after: Json) -> Json:
        """Returns the form's data as it is now written."""
        self._editor.save(thing, before, after)
        return self._editor.read(thing)

    def save_text(self, file: str, before: str, after: str) -> None:
        """The author may save a text that has mistakes, as in any editor."""
        if file not in self._workspace.texts:
            raise CannotEdit(f"{file} is not one of the game's YAML files.")
        if self._workspace.texts.get(file) != before:
            raise CannotEdit(f"{file} has been changed in another editor meanwhile, so it was left alone.")
        self._workspace.change(f"Edit {file}", {file: after}, may_break=True)

    def undo(self) -> None:
        self._workspace.undo()

    def redo(self) -> None:
        self._workspace.redo()

    def record(self, name: str) -> str:
        """Writes the play so far as a playthrough. Returns its file."""
        if (file := self._workspace.file_in("playthroughs", checked_name(name))) in self._workspace.texts:
            raise CannotEdit(f"There is already a playthrough called '{name}'.")
        self._workspace.change(f"Record {file}", {file: self._playing.as_a_playthrough()})
        return file

    # The game as it plays.

    def live(
        self, since: int, machine: str = "", kind: str = "", name: str = "", board: str | None = None
    ) -> Json:
        """The page polls this several times a second. `since` is the last trace line that the page has."""
        studio, playing, world = self._studio, self._playing, self._playing.world
        debugger = playing.session.debugger
        trace = [
            {
                "number": number,
                "text": record.describe(),
                "depth": record.depth,
                "place": places.place_of(self._workspace, place),
                "took": [record.machine, f"{record.number} {record.branch}"]
                if isinstance(record, Took)
                else None,
            }
            for number, record, place in playing.log.lines
            if number > since
        ]
        return {
            "revision": self._workspace.revision,
            "isChecked": studio.is_checked,
            "notice": studio.notice,
            "here": world.here,
            "seconds": world.now // 100 / 10,
            "paused": debugger.paused,
            "isReplaying": playing.is_replaying,
            "breakpoints": sorted(debugger.breakpoints),
            "trace": trace,
            "active": world.machines[machine].configuration.split() if machine in world.machines else [],
            "status": blackboard.status_of(world, kind, name),
            "board": None
            if board is None
            else blackboard.blackboard(world, fold(board))
            | {"sent": {name: str(event) for name, event in playing.log.last_events.items()}},
            "proof": studio.proof and studio.proof.describe(),
        }

    def command(self, line: str) -> str:
        self._playing.finish_moves()
        return self._playing.console.run(line)

    def set_timer(self, name: str, milliseconds: int | None) -> None:
        self._playing.set_timer(name, None if milliseconds is None else max(milliseconds, 1))

    def restart(self) -> None:
        self._playing.restart()

    async def play_from(self, waypoint: str) -> str:
        """Restarts at the waypoint, as real play would reach it. Failing that, it warps, and says why."""
        game, seed = self._playing.world.game, self._playing.seed
        if waypoint not in game.waypoints:
            raise CannotEdit("The game that is playing has no such waypoint. Mend its mistakes first.")
        cause = "No play reaches it"
        try:
            save = await asyncio.wrap_future(
                Search(lambda budget: save_at(game, waypoint, seed, budget), _SECONDS_TO_FIND_A_WAY).result
            )
        except NotFound as error:
            save, cause = None, f"No way there was found, since {error}"
        self._playing.restart(save)
        if save:
            return "You are there, with all that a player would have done on the way."
        self.command(f"warp {waypoint}")
        return f"{cause}. So the game was started again, and you were put there."

    def prove(self, ask: Literal["ending", "win", "stop"]) -> None:
        if self._studio.proof:
            self._studio.proof.stop()
        if ask != "stop":
            if self._workspace.errors:
                raise CannotEdit("Mend the game's mistakes first.")
            self._studio.proof = ProofRun(self._workspace, Question(winnable=ask == "win"), _SECONDS_TO_PROVE)

    def replay(self, ending: str) -> None:
        """Shows the proof's way to an ending, or with "" its way to the soft-lock."""
        run = self._studio.proof
        proof = (
            run.result.result() if run and run.result.done() and run.game is self._workspace.game else None
        )
        if not (play := proof and (proof.walkthroughs.get(ending) if ending else proof.stuck)):
            raise CannotEdit("The game has changed since that proof. Prove it again.")
        self._playing.replay(play.inputs, play.world.now, play.rolls)
