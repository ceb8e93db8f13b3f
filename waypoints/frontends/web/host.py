"""Runs the presenter in the browser's worker. All that passes between Python and the worker is JSON.

Python has no threads there. So a hint's search waits until the page has been told "Thinking...", and the
worker then calls `run_jobs`.
"""

import gc
import json
import os
import secrets
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from waypoints.core import precomputed
from waypoints.core.interface_text import Words
from waypoints.features.built_in import load_game
from waypoints.features.game import Game
from waypoints.features.world import World
from waypoints.frontends.web.panda_stand_ins import stand_in_for_panda3d
from waypoints.frontends.web.player_files import PlayerFiles
from waypoints.presenter.messages import Device
from waypoints.presenter.presenter import Presenter
from waypoints.presenter.settings import Settings

T = TypeVar("T")

GAME, ENGINE, ANSWERS = "/game", "/engine.zip", "/answers"
"""Where the worker keeps the game's folder, our packages, and the precomputed answers."""
_SEEDS = 10**9


def browser(*, is_touched: bool) -> Device:
    words = Words.HELP_BY_TOUCH if is_touched else Words.HELP
    return Device(words, has_keys=False, has_a_window=True, is_a_web_page=True)


class _LaterExecutor(Executor):
    def __init__(self) -> None:
        self.jobs: list[Callable[[], object]] = []

    def submit(self, function: Callable[..., T], /, *arguments: Any, **keywords: Any) -> Future[T]:
        future: Future[T] = Future()

        def job() -> None:
            try:
                future.set_result(function(*arguments, **keywords))
            except Exception as error:
                future.set_exception(error)

        self.jobs.append(job)
        return future


class Host:
    def __init__(self, options_json: str) -> None:
        """The options are `StartOptions` in `client/src/engine/protocol.ts`, with the stored `files`."""
        options = json.loads(options_json)
        self._options = options
        self._later = _LaterExecutor()
        os.environ["XDG_CONFIG_HOME"] = str(home := Path.home() / "player")
        stand_in_for_panda3d()
        self.adopt_answers()
        self._files = PlayerFiles(home, options["files"])
        settings = Settings.load(options["fade"])
        settings.full_screen = False  # A browser does not let a page start in full screen.
        # Whoever opens the page runs its plug-ins only inside the browser's sandbox.
        game = load_game(
            GAME, trust=True, language=[options["language"], settings.language, *options["languages"]]
        )
        self._presenter = Presenter(
            self._new_world(game),
            settings,
            browser(is_touched=options["isTouched"])._replace(has_a_window=options["canFillTheScreen"]),
            saves=self._files.save_folder(game),
            new_world=self._new_world,
            new_hint_worker=lambda: self._later,
            load_in=lambda code: load_game(GAME, trust=True, language=code),
        ).start()
        # The worker has turned the garbage collector off for start-up, since those objects all last.
        gc.freeze()
        gc.enable()

    def adopt_answers(self) -> None:
        precomputed.adopt(Path(ANSWERS).read_bytes())

    def exchange(self, messages_json: str) -> str:
        for message in json.loads(messages_json):
            self._presenter.receive(message)
        changes = self._presenter.changes()
        files = self._files.changed(surely="settings" in changes)
        return json.dumps({"changes": changes, "files": files, "hasJobs": bool(self._later.jobs)})

    def run_jobs(self) -> None:
        while self._later.jobs:
            self._later.jobs.pop(0)()

    def take_files(self, files_json: str) -> None:
        """Takes in the files that another tab has written."""
        self._files.take(json.loads(files_json))

    def _new_world(self, game: Game) -> World:
        seed = self._options["seed"]
        world = World(game, seed=secrets.randbelow(_SEEDS) if seed is None else seed, paced=True)
        if self._options["trace"]:
            world.trace.watch(partial(print, flush=True))
        return world
