import pytest

from tests.view.screen import Screen
from waypoints.frontends.panda.display import Display
from waypoints.frontends.panda.viewport import NoDisplay


@pytest.fixture(scope="session")
def display(unavailable):
    try:
        opened = Display.offscreen((640, 360))
    except NoDisplay as error:
        unavailable(str(error))
    with opened:
        if not opened.has_shaders:
            unavailable("there is no OpenGL driver; on Debian or Ubuntu, install libegl1 and libgl1-mesa-dri")
        yield opened


@pytest.fixture
def show(display, load):
    def show(*args, fade=0.1, quality="low", **kwargs):
        return Screen(display, load(*args, **kwargs), fade=fade, quality=quality)

    return show
