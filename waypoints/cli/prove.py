"""`waypoints prove`: runs the prover on a game or a save, and prints its verdict."""

from math import log10
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from waypoints.cli.common import (
    FAILED,
    UNDECIDED,
    GameArgument,
    TrustOption,
    full_name,
    full_names,
    load,
    search_budget,
    seconds,
    usage_error,
)
from waypoints.cli.playthrough_files import check_out_folder, write_proof
from waypoints.core.confinement import LEADS_OUTSIDE, leads_outside
from waypoints.features.game import Game
from waypoints.features.world import World
from waypoints.frontends.terminal.output import counted, write, write_problems
from waypoints.saves import Save, SaveError, read_save, resume
from waypoints.saves.folder import SaveFolder

if TYPE_CHECKING:
    from waypoints.prover.proof import Proof, Question

_STEPS_LISTED = 12


def prove(
    game: GameArgument = Path(),
    winnable: Annotated[
        bool, typer.Option("--winnable", help="A winning ending must stay within reach.")
    ] = False,
    unhurried: Annotated[
        bool, typer.Option("--unhurried", help="It must hold however slow the player is.")
    ] = False,
    pace: Annotated[
        str, typer.Option(metavar="DURATION", help="The least time between the inputs of a way to win.")
    ] = "250ms",
    any_ending: Annotated[
        bool, typer.Option("--any-ending", help="Giving up, or waiting to lose, counts as a way out.")
    ] = False,
    without: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Leave this machine or trigger out. May be repeated."),
    ] = None,
    save: Annotated[
        Path | None,
        typer.Option(
            "--from", metavar="SAVE", help="Ask whether this save, a file or a slot, can still be won."
        ),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write win.yaml, stuck.yaml and the like here.")
    ] = None,
    time: Annotated[
        str, typer.Option(metavar="DURATION", help="Say 'undecided' after using the processor for this long.")
    ] = "60s",
    memory: Annotated[
        int, typer.Option(metavar="MB", min=50, max=100_000, help="Say 'undecided' rather than use more.")
    ] = 1000,
    saves: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Look here for a slot that --from names.")
    ] = None,
    trust: TrustOption = False,
) -> None:
    """Prove that a game can be won, and that no player can get stuck."""
    from waypoints.prover import proving  # Late, so that the other commands start sooner.
    from waypoints.prover.proof import Question

    allowed, loaded = seconds(time), load(game, trust)
    if out:
        check_out_folder(loaded, out)
    saved, origin = _resumed(SaveFolder(loaded, saves), save) if save else (None, None)
    left_out = tuple(_machine_or_trigger(loaded, name) for name in without or ())
    start = origin.snapshot() if origin else None
    question = Question(winnable, unhurried, left_out, round(seconds(pace) * 1000), any_ending, start)
    with search_budget(allowed, memory) as budget:
        proof = proving.prove(loaded, question, budget)
    _report(loaded, proof, question)
    if out:
        write_proof(loaded, proof, question, out, saved)
        if left_out:
            names = " and ".join(left_out)
            write(f"They are played without {names}, so they may fail in the whole game.", "yellow")
    elif proof.stuck:
        write("To get that as a playthrough, add --out DIR.")
    raise typer.Exit({"proved": 0, "refuted": FAILED, "undecided": UNDECIDED}[proof.verdict.value])


def _machine_or_trigger(game: Game, name: str) -> str:
    kinds = (kind for kind in ("machine", "trigger", "object") if full_names(game, kind, name))
    if (kind := next(kinds, "machine")) == "object":
        raise usage_error(f"'{name}' is an object. Name the machine or trigger that answers it.", "--without")
    return full_name(game, kind, name, "--without")


def _resumed(slots: SaveFolder, file: Path) -> tuple[Save, World]:
    game, path = slots.game, file if file.exists() else slots.path(slots.resolve(file.name))
    if leads_outside(game.folder, path):
        raise usage_error(f"{path}: {LEADS_OUTSIDE}", "--from")
    if not path.exists():
        raise usage_error(f"There is no file {file}, and no such slot in {slots.folder}.", "--from")
    try:
        saved = read_save(path)
        return saved, resume(World(game), saved)
    except SaveError as error:
        raise usage_error(f"{file} cannot be loaded: {error}.", "--from") from None


def _report(game: Game, proof: "Proof", question: "Question") -> None:
    write_problems((problem._replace(is_warning=True) for problem in proof.unreachable), err=False)
    if proof.unexamined:
        write(f"Too large to search for what no play reaches: {', '.join(proof.unexamined)}.", "yellow")
    for ending, replay in proof.walkthroughs.items():
        write(f"The ending '{ending}' can be reached in {counted(len(replay.route.moves), 'step')}.")
    color = {"proved": "green", "refuted": "red", "undecided": "yellow"}[proof.verdict.value]
    write(proof.headline(game, question), color, bold=True)
    if proof.verdict.value == "proved":
        endings = (replay.world.ending for replay in proof.walkthroughs.values())
        if not question.winnable and any(found and not found.win for found in endings):
            write("The game can be lost. To ask whether a win always stays in reach, add --winnable.")
    for problem in (*proof.findings, *proof.timers_to_beat, *proof.assumed):
        write(problem)
    if proof.stuck and (steps := proof.stuck.summary()):
        earlier = [f"({counted(len(steps) - _STEPS_LISTED, 'earlier step')})"] * (len(steps) > _STEPS_LISTED)
        write("\n    ".join(["The way there:", *earlier, *steps[-_STEPS_LISTED:]]))
    if proof.states:
        many = f"{proof.states:,}" if proof.states < 10**9 else f"over 10^{int(log10(proof.states))}"
        write(f"Searched {many} state{'s' * (proof.states != 1)}.")
