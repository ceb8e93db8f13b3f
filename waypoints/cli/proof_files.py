"""`prove --out`: writes the plays that a proof found as playthroughs."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from waypoints.cli.common import generated_playthrough, write_playthrough
from waypoints.core.output_files import NotOurs
from waypoints.features.game import Game
from waypoints.frontends.terminal.output import write
from waypoints.saves import Save
from waypoints.saves.folder import SaveFolder

if TYPE_CHECKING:
    from waypoints.prover import Proof, Question

_HEADER = "# Written by 'waypoints prove', which replaces it on its next run unless you delete this line.\n"


def write_playthroughs(
    game: Game, proof: "Proof", question: "Question", folder: Path, saved: Save | None
) -> None:
    """An old file stays, so that `test` shows what broke, unless the proof shows it to be of no use."""
    plays = {f"ending_{name}": found for name, found in proof.walkthroughs.items()}
    spent = []
    if wins := [name for name, found in plays.items() if found.world.ending and found.world.ending.win]:
        spent.append(shortest := min(wins, key=lambda name: len(plays[name].route.moves)))
        plays["win"] = plays.pop(shortest)
    if proof.stuck:
        plays["stuck"] = proof.stuck
    for name, replay in plays.items():
        text = f"rolls: {replay.rolls}\n" if replay.rolls and not saved else ""
        text += f"{_options(question) if name == 'stuck' else ''}steps:\n"
        text += f"  - load: before_{name}  # Run it with: --saves {folder.resolve().name}\n" if saved else ""
        # Mending a soft-lock changes what its steps do, so `stuck.yaml` expects nothing else.
        text += replay.steps(expecting=name != "stuck") + "  - expect: {stuck: false}\n" * (name == "stuck")
        if not write_playthrough(game, folder / f"{name}.yaml", _HEADER, text):
            spent = [] if name == "win" else spent
        elif saved:
            # A save brings its own dice, so each playthrough gets a copy whose dice fall as it needs.
            SaveFolder(game, folder).write(f"before_{name}", saved.model_copy(update={"rolls": replay.rolls}))
    if proof.verdict.value == "proved" and not saved:
        files = (file.stem for file in folder.glob("ending_*.yaml"))
        spent += [name for name in files if name.removeprefix("ending_") not in game.endings]
        spent += ["stuck"] * _asks_the_same(folder / "stuck.yaml", question)
    for name in spent:
        with suppress(NotOurs):
            if (file := folder / f"{name}.yaml").exists():
                generated_playthrough(game, file, _HEADER).path.unlink()
                write(f"Removed {file}, which is out of date.")


def _options(question: "Question") -> str:
    """The line that makes `stuck` mean what was asked, if that was not the plain question."""
    options = [f"{name}: true" for name in ("winnable", "unhurried", "any_ending") if getattr(question, name)]
    options += [f"pace: {question.pace}ms"] * (question.pace != type(question).pace)
    options += [f"without: [{', '.join(question.without)}]"] * bool(question.without)
    return f"prove: {{{', '.join(options)}}}\n" if options else ""


def _asks_the_same(stuck: Path, question: "Question") -> bool:
    """A proof of one question does not show that the soft-lock found by another is mended."""
    lines = stuck.read_text("utf-8", "replace").splitlines(keepends=True) if stuck.is_file() else []
    return "".join(line for line in lines if line.startswith(("prove:", "  - load:"))) == _options(question)
