import pytest

from tests.games import hall_with
from waypoints import World
from waypoints.presenter.messages import Device
from waypoints.presenter.presenter import Presenter
from waypoints.presenter.settings import Settings
from waypoints.saves.folder import SaveFolder
from waypoints.tools.dev.console import Console
from waypoints.tools.dev.session import DevSession

CLOCKWORK = hall_with("m: {states: {s: {after: {2s: t}}, t: {after: {3s: {do: {send: ping}}}}}}")


class Bench:
    def __init__(self, game):
        presenter = Presenter(World(game), Settings(), Device(), saves=SaveFolder(game), new_world=World)
        self.session = DevSession(presenter)
        self.debugger, self.console = self.session.debugger, Console(self.session)
        presenter.start()
        self.session.checkpoint_if_due()

    @property
    def world(self):
        return self.session.world

    def __call__(self, line):
        answer = self.console.run(line)
        self.session.checkpoint_if_due()
        return answer


@pytest.fixture
def bench(load):
    return lambda *args, **kwargs: Bench(load(*args, **kwargs))


@pytest.mark.parametrize(
    ("lines", "answer"),
    [
        (["give: key", "has('key')"], "true"),
        (["set: n = 4", "n * 2"], "8"),
        (["warp c", "at('c')"], "true"),
        (["why c"], "The waypoint hall/c is not shown: no link leads there from hall/a."),
        (["warp b", "why bell"], "The object hall/bell is not clickable: nothing enables it at hall/b."),
        (["why b"], "The waypoint hall/b is shown."),
        (["give: kye"], "There is no item called 'kye'. Did you mean 'key'?"),
    ],
)
def test_commands(bench, lines, answer):
    assert list(map(bench(), lines))[-1] == answer


def test_step_and_break(bench):
    run = bench(CLOCKWORK)
    assert (run("break m.t"), run("break ping")) == ("Breakpoints: hall/m.t.", "Breakpoints: hall/m.t, ping.")
    run.world.advance(2000)
    assert run.debugger.paused == "at hall/m.t"
    assert (run("step"), run.debugger.paused) == ("Stepped to 5000 ms.", "at ping")


def test_rewind_goes_back_input_by_input(bench):
    run, places = bench(), []
    for line in ("warp b", "give: key", "warp c"):
        run(line)
    for _ in range(4):
        run("rewind")
        places.append((run.world.here, run.world.items))
    assert places == [("hall/b", ["key"]), ("hall/b", []), ("hall/a", []), ("hall/a", [])]


def test_an_edit_that_progress_cannot_survive_goes_back_as_little_as_it_can(bench, load):
    run = bench()
    for line in ("give: key", "warp c"):
        run(line)
    lost = run.session.reload(load("waypoints: {a: }"))
    assert lost == "The game went back a little: the game no longer has the waypoint 'hall/c'."
    assert (run.world.here, run.world.items) == ("hall/a", ["key"])
