import os
import subprocess
from contextlib import ExitStack

import pytest

from tests.xr.monado import Monado
from tests.xr.wearer import Wearer


def _x_server(size):
    """Panda3D keeps its connection until Python exits. The server ends with the sandbox's processes."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    return f":{server.stdout.readline().strip()}"


@pytest.fixture(scope="session")
def compositor_display():
    """The game's mirror window gets another, so that it never covers the compositor's."""
    os.environ |= {"DISPLAY": _x_server("1280x720"), "ALSOFT_DRIVERS": "null"}
    # Khronos's own layer, which holds every call to the specification.
    os.environ["XR_API_LAYER_PATH"] = "/usr/share/openxr/1/api_layers/explicit.d"
    os.environ["XR_ENABLE_API_LAYERS"] = "XR_APILAYER_LUNARG_core_validation"
    return _x_server("1920x1080")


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
