import pytest

from waypoints.view.display import Display, NoDisplay


@pytest.fixture(scope="session")
def display(unavailable):
    try:
        opened = Display.offscreen()
    except NoDisplay as error:
        unavailable(str(error))
    with opened:
        if not opened.has_shaders:
            unavailable("there is no OpenGL driver; on Debian or Ubuntu, install libegl1 and libgl1-mesa-dri")
        yield opened
