import shutil
import subprocess

import pytest
from playwright.sync_api import sync_playwright

from tests.games import DEMOS, write_game
from tests.web.hosting import CLIENT, Host, launch_chromium
from tests.web.player import Player


@pytest.fixture(scope="session")
def browser(unavailable):
    if missing := [program for program in ("chromium", "npm") if not shutil.which(program)]:
        unavailable(f"this test needs {' and '.join(missing)}")
    if not (CLIENT / "node_modules").exists():
        subprocess.run([shutil.which("npm"), "ci", "--ignore-scripts"], cwd=CLIENT, check=True)
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    with Host(tmp_path_factory.mktemp("host")) as server:
        yield server
        server.shutdown()


@pytest.fixture
def publish(host, folder, tmp_path):
    """Returns the address of a demo, or of a game that is written as for `write_game`."""

    def publish(*args, **kwargs):
        if args and args[0] in DEMOS:
            return host.publish(args[0], args[0])
        write_game(folder, *args, **kwargs)
        if "id:" not in (text := (folder / "game.yaml").read_text("utf-8")):
            (folder / "game.yaml").write_text(f"id: test\n{text}", "utf-8")
        return host.publish(folder, tmp_path.name)

    return publish


@pytest.fixture
def context(browser, host):
    """Makes a browser profile. Nothing in it may ask another site for anything, or fail unnoticed."""
    made, strays, errors = [], [], []

    def make(size=(640, 400), **options):
        made.append(profile := browser.new_context(viewport={"width": size[0], "height": size[1]}, **options))
        profile.set_default_timeout(Player.patience * 1000)
        own = host.origin, "blob:", "data:", "file:"
        profile.on("request", lambda request: request.url.startswith(own) or strays.append(request.url))
        profile.on("weberror", lambda error: errors.append(error.error.stack))
        return profile

    yield make
    for profile in made:
        profile.close()
    assert (strays, errors) == ([], [])


@pytest.fixture
def visit(context):
    """Opens an address, and presses Start."""
    return lambda address, **options: Player(context(**options).new_page()).open(address).start()
