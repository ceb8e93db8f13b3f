import os
import shutil
import signal

import pytest
from hypothesis import HealthCheck, settings

from tests.games import write_game
from tests.x_server import start_x_server
from waypoints import World, load_game

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would the programs that tests send it to.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def _leave_the_users_settings_alone(tmp_path, monkeypatch):
    for variable in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(variable, str(tmp_path / "config"))
    monkeypatch.setenv("LANGUAGE", "en")


@pytest.fixture
def folder(tmp_path):
    """Every game under test lives in a folder with a space and accents in its name."""
    return tmp_path / "Hôtel des rêves"


@pytest.fixture
def load(folder):
    return lambda *args, **kwargs: load_game(write_game(folder, *args, **kwargs), trust=True)


@pytest.fixture
def play(load):
    """A started world, whose whole trace is kept in `world.records`."""

    def start(*args, seed=0, rolls=(), paced=False, **kwargs):
        world = World(load(*args, **kwargs), seed=seed, rolls=rolls, paced=paced)
        world.records = []
        world.trace.watch(world.records.append)
        return world.start()

    return start


@pytest.fixture(scope="session")
def unavailable():
    """A missing display or driver skips a test on a developer's machine, and fails it in CI."""
    return pytest.fail if os.environ.get("CI") else pytest.skip


@pytest.fixture
def x_display(unavailable):
    if missing := [program for program in ("Xvfb", "xdotool") if not shutil.which(program)]:
        unavailable(f"this test needs {' and '.join(missing)}; on Debian or Ubuntu, install xvfb and xdotool")
    server, display = start_x_server()
    with server:
        yield display
        server.terminate()
