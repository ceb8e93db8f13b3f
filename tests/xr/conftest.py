import os
from contextlib import ExitStack

import pytest

from tests.x_server import start_x_server
from tests.xr.monado import Monado
from tests.xr.wearer import Wearer


@pytest.fixture(scope="session")
def compositor_display():
    """The game's mirror window gets another, so that it never covers the compositor's.

    Panda3D keeps its connection until Python exits, so both servers end with the sandbox's processes.
    """
    os.environ |= {"DISPLAY": start_x_server()[1], "ALSOFT_DRIVERS": "null"}
    # Khronos's own layer, which holds every call to the specification.
    os.environ["XR_API_LAYER_PATH"] = "/usr/share/openxr/1/api_layers/explicit.d"
    os.environ["XR_ENABLE_API_LAYERS"] = "XR_APILAYER_LUNARG_core_validation"
    return start_x_server("1920x1080")[1]


@pytest.fixture
def monado(compositor_display, tmp_path, monkeypatch, request, capfd):
    (runtime := tmp_path / "run").mkdir(mode=0o700)
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(runtime))
    service = Monado(tmp_path, compositor_display, getattr(request, "param", 20))
    yield service
    service.stop()
    assert "VALID_ERROR" not in "".join(capfd.readouterr())


@pytest.fixture
def wear(monado):
    with ExitStack() as stack:
        yield lambda game, **settings: Wearer(stack, monado, game, **settings)
