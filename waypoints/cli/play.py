"""`waypoints play`: sets up the saves, the recording and the presenter, and starts the chosen front end."""

import os
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from fsm import Problems
from fsm.source.problems import suggest
from waypoints.cli import windows
from waypoints.cli.common import (
    GameArgument,
    TraceOption,
    TrustOption,
    full_name,
    load,
    search_budget,
    seconds,
    usage_error,
    write_error,
)
from waypoints.cli.process import exit_cleanly_on_signals
from waypoints.cli.web import play_in_a_browser
from waypoints.core.atomic_write import write_file
from waypoints.core.confinement import confined
from waypoints.core.languages import closest_language, system_languages
from waypoints.features.game import Game
from waypoints.features.world import World
from waypoints.frontends.terminal.output import write
from waypoints.frontends.terminal.play import TERMINAL, Terminal
from waypoints.presenter.messages import Device
from waypoints.presenter.presenter import Presenter
from waypoints.presenter.settings import Settings
from waypoints.saves import Save
from waypoints.saves.folder import SaveFolder
from waypoints.saves.recording import Recorder
from waypoints.tools.check.files import check_files

_SEEDS = 10**9


def play(
    game: GameArgument = Path("hotel"),
    text: Annotated[
        bool, typer.Option("--text", help="Play in the terminal, with numbered options.")
    ] = False,
    vr: Annotated[bool, typer.Option("--vr", help="Play in an OpenXR headset.")] = False,
    stereo: Annotated[
        bool, typer.Option("--stereo", help="Preview both eyes side by side, with no headset.")
    ] = False,
    web: Annotated[
        bool, typer.Option("--web", help="Play in your browser, as `pack --for web` would.")
    ] = False,
    full_screen: Annotated[
        bool, typer.Option("--full-screen", help="Fill the screen. F11 does too.")
    ] = False,
    fade: Annotated[str, typer.Option(metavar="DURATION", help="How long the screen takes to go dark.")] = "",
    language: Annotated[str, typer.Option(help="One of the game's translations, such as de.")] = "",
    seed: Annotated[
        int | None, typer.Option(help="Fixes what is drawn at random. Otherwise each new game differs.")
    ] = None,
    saves: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep saves here, and not in your data folder.")
    ] = None,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write what you play as a playthrough.")
    ] = None,
    replay: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Show a playthrough in the window.")
    ] = None,
    dev: Annotated[
        bool, typer.Option("--dev", help="Reload on each edit, with a console. It goes with --vr too.")
    ] = False,
    at: Annotated[
        str, typer.Option(metavar="WAYPOINT", help="With --dev: start there, as real play would leave you.")
    ] = "",
    trace: TraceOption = False,
    trust: TrustOption = False,
) -> None:
    """Play a game in a window, a headset, a browser or the terminal. With no GAME, play the hotel demo."""
    fade_seconds = seconds(fade) if fade else None
    if sum(map(bool, (dev, replay, text or record))) > 1:
        raise typer.BadParameter("--dev and --replay cannot be used together, or with --text or --record.")
    if sum(map(bool, (vr or dev, stereo, replay or text))) > 1:
        raise typer.BadParameter(
            "--vr or --dev cannot be used with --stereo, nor any of them with --replay or --text."
        )
    if web and any((text, vr, stereo, full_screen, saves, record, replay, dev)):
        raise typer.BadParameter("--web goes only with --language, --seed, --fade, --trace and --trust.")
    if at and not dev:
        raise typer.BadParameter("--at goes with --dev.")
    if record and record.exists():
        raise typer.BadParameter(f"{record} already exists. Delete it, or record to another file.")
    # A playthrough's expectations are in the original language.
    chosen = Settings.load().language
    wanted_language = [] if replay else [language] if language else [chosen, *system_languages()]
    loaded = load(game, trust, wanted_language)
    if language and not closest_language(language, loaded.languages.available):
        hint = suggest(language, loaded.languages.available[1:])
        write(f"There is no '{language}' translation.{hint}", "yellow", err=True)

    if web:
        exit_cleanly_on_signals()
        play_in_a_browser(
            loaded,
            {"language": language or None, "seed": seed, "fade": fade_seconds, "trace": 1 if trace else None},
        )
        return
    if replay:
        windows.replay(loaded, replay, Settings.load(fade_seconds))
        return
    recorders: list[Recorder] = []
    first = _save_at(loaded, at, _seed_or_random(seed)) if at else None

    def reload(changed: set[Path]) -> Game:
        edited, problems = load(loaded.folder, trust, wanted_language), Problems()
        check_files(edited, problems, only=changed)
        problems.raise_errors()
        return edited

    def new_world(paced: bool, of: Game) -> World:
        world = World(of, seed=_seed_or_random(seed), paced=paced)
        if trace:
            world.trace.watch(write)
        if record and not recorders:
            recorders.append(Recorder(world))
        return world

    exit_cleanly_on_signals()
    with ExitStack() as stack:
        if record:
            # A recording starts at the beginning, so the player's saves are kept out of it.
            saves = saves or Path(stack.enter_context(TemporaryDirectory()))
            # Its expectations are in the original language.
            original = load(game, trust) if loaded.translations else loaded
            stack.callback(_write_recording, recorders, original, confined(loaded.folder, record))
        slots = SaveFolder(loaded, saves)
        if dev and not saves:
            slots.folder /= "dev"  # Warping about must not replace the saves of real play.

        def new_presenter(device: Device) -> Presenter:
            fresh = partial(new_world, not device.is_turn_based)
            # A recording is of one world, and the developer's window reloads in the language
            # that it began in.
            load_in = None if record or dev else partial(load, loaded.folder, trust)
            presenter = partial(
                Presenter, fresh(loaded), device=device, saves=slots, new_world=fresh, load_in=load_in
            )
            if device.is_turn_based:  # It prints errors with the rest of its text, and waits for its hints.
                return presenter(Settings())
            worker = partial(ThreadPoolExecutor, 1)
            settings = Settings.load(fade_seconds)
            settings.full_screen |= full_screen
            return presenter(settings, report=write_error, new_save_worker=worker, new_hint_worker=worker)

        if dev:
            windows.develop(loaded, new_presenter, reload, first, vr=vr)
        elif vr:
            windows.play_in_a_headset(loaded, new_presenter)
        elif stereo:
            windows.play_in_stereo(loaded, new_presenter)
        elif text or not windows.play(loaded, new_presenter):
            Terminal(new_presenter(TERMINAL)).play()


def _seed_or_random(seed: int | None) -> int:
    return secrets.randbelow(_SEEDS) if seed is None else seed


def _save_at(game: Game, waypoint: str, seed: int) -> Save:
    from waypoints.prover.searching import NotFound
    from waypoints.tools.dev.session import save_at

    name = full_name(game, "waypoint", waypoint, "--at")
    try:
        with search_budget(60) as budget:
            save = save_at(game, name, seed, budget)
    except NotFound as cause:
        raise usage_error(f"No way to {name} was found: {cause}. Use the console's 'warp'.") from None
    if save is None:
        raise typer.BadParameter(f"No play reaches {name}. To look at it anyway, use the console's 'warp'.")
    return save


def _write_recording(recorders: list[Recorder], game: Game, file: Path) -> None:
    for recorder in recorders:
        # A file may have taken the name during play, and neither it nor the recording should be lost.
        names = chain([file], (file.with_stem(f"{file.stem}_{number}") for number in count(2)))
        write_file(free := next(name for name in names if not os.path.lexists(name)), recorder.text(game))
        write(f"Wrote {free}", "green")
