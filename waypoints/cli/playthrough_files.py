"""Writes the plays that `prove --out` and `test --monkey --out` find as playthrough files.

Each file starts with a header. A file without that header is the author's, and is never replaced or removed.
"""

import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from fsm import fold
from waypoints.cli.common import usage_error
from waypoints.core.confinement import real
from waypoints.core.loading.game_folder import SUBFOLDERS
from waypoints.core.output_files import NotOurs, Output
from waypoints.features.game import Game
from waypoints.frontends.terminal.output import write
from waypoints.saves import Save
from waypoints.saves.folder import SaveFolder

if TYPE_CHECKING:
    from waypoints.prover.proof import Proof, Question

_HEADER = "# Written by 'waypoints prove', which replaces it on its next run unless you delete this line.\n"


def check_out_folder(game: Game, folder: Path) -> None:
    """Refuses, before a long search, a file or a folder in which playthroughs would break the game."""
    if folder.is_file():
        raise usage_error(f"{folder} is a file. Name a folder, such as the game's playthroughs.", "--out")
    inside_the_game = real(folder).parent == real(game.folder)
    if inside_the_game and fold(real(folder).name) in set(SUBFOLDERS) - {"playthroughs"}:
        raise usage_error(f"Playthroughs in {folder} would break the game. Name another folder.", "--out")


def write_playthrough(game: Game, file: Path, header: str, text: str) -> bool:
    """Returns False, and writes nothing, if a file of the author's own has that name."""
    try:
        _generated_file(game, file, header).write(header + text)
    except NotOurs:
        write(f"Did not write {file}: a file of your own has that name.", "yellow")
        return False
    write(f"Wrote {file}", "green")
    return True


def write_proof(game: Game, proof: "Proof", question: "Question", folder: Path, saved: Save | None) -> None:
    """Writes the proof's plays. An old file stays, so that `test` shows what broke, unless it is obsolete."""
    plays = {f"ending_{name}": found for name, found in proof.walkthroughs.items()}
    obsolete = []
    if wins := [name for name, found in plays.items() if found.world.ending and found.world.ending.win]:
        obsolete.append(shortest := min(wins, key=lambda name: len(plays[name].route.moves)))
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
            obsolete = [] if name == "win" else obsolete
        elif saved:
            # A save fixes the random draws, so each playthrough gets a copy with the draws that it needs.
            SaveFolder(game, folder).write(f"before_{name}", saved.model_copy(update={"rolls": replay.rolls}))
    if proof.verdict.value == "proved" and not saved:
        files = (file.stem for file in folder.glob("ending_*.yaml"))
        obsolete += [name for name in files if name.removeprefix("ending_") not in game.endings]
        obsolete += ["stuck"] * _asks_the_same(folder / "stuck.yaml", question)
    for name in obsolete:
        with suppress(NotOurs):
            if (file := folder / f"{name}.yaml").exists():
                _generated_file(game, file, _HEADER).path.unlink()
                write(f"Removed {file}, which is out of date.")


def _generated_file(game: Game, file: Path, header: str) -> Output:
    """Raises NotOurs unless the file is new, or still starts with the header."""
    return Output(game, file, rf"\A{re.escape(header.strip())}")


def _options(question: "Question") -> str:
    """The playthrough's `prove:` line, which makes `stuck` mean what was asked, or "" for the defaults."""
    options = [f"{name}: true" for name in ("winnable", "unhurried", "any_ending") if getattr(question, name)]
    options += [f"pace: {question.pace}ms"] * (question.pace != type(question).pace)
    options += [f"without: [{', '.join(question.without)}]"] * bool(question.without)
    return f"prove: {{{', '.join(options)}}}\n" if options else ""


def _asks_the_same(stuck: Path, question: "Question") -> bool:
    """Whether `stuck.yaml` came from this question. A proof of another does not show that it is mended."""
    lines = stuck.read_text("utf-8", "replace").splitlines(keepends=True) if stuck.is_file() else []
    return "".join(line for line in lines if line.startswith(("prove:", "  - load:"))) == _options(question)
