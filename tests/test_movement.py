import pytest

from tests.games import GAME, PLACES, hall_with, said, trace
from waypoints import MoveListener, Refused, RunError, Stage
from waypoints.features.presentation.visuals import look_of

STAGES = ("begin", "continue", "end")


def reporter(name, *sides):
    handlers = ", ".join(
        f"{side}.{stage}: {{do: {{say: {name} {side}.{stage}}}}}" for side in sides for stage in STAGES
    )
    return f"{{{name}: {{states: {{s: {{on: {{{handlers}}}}}}}}}}}"


class Diary(MoveListener):
    def __init__(self, world):
        self.world, self.entries = world, []
        self.subscription = world.agent.listen(self)

    def note(self, move):
        self.entries.append((move.stage, self.world.here, self.world.shown, self.world.interactables))

    on_begin = on_continue = on_end = note

    def on_undo(self):
        self.entries.append("undone")


def test_each_stage_tells_the_source_the_destination_and_then_everyone(play):
    hall = f"""
        machines: {reporter("all", "move")}
        waypoints:
          a: {{links: b, machines: {reporter("a", "leave", "arrive")}}}
          b: {{machines: {reporter("b", "leave", "arrive")}}}
    """
    world = play(hall)
    assert said(world) == [f"{who}.{stage}" for stage in STAGES for who in ("a arrive", "all move")]
    world.go("b")
    assert said(world) == [
        f"{who}.{stage}" for stage in STAGES for who in ("a leave", "b arrive", "all move")
    ]


def test_a_listener_on_the_agent_sees_each_stage(play):
    world = play()
    diary = Diary(world)
    world.go("b")
    diary.subscription.cancel()
    world.go("a")
    assert diary.entries == [
        ("begin", "hall/a", [], []),
        ("continue", "hall/b", [], []),
        ("end", "hall/b", ["hall/a", "hall/c"], []),
    ]


def test_a_paced_move_waits_refuses_input_and_stops_the_clock(play):
    world = play(paced=True)
    world.proceed()
    world.proceed()
    world.go("b")
    for here in ("hall/a", "hall/b"):
        world.advance(1000)
        assert (world.here, world.now) == (here, 0)
        for attempt in (lambda: world.go("b"), lambda: world.click("bell"), lambda: world.send("ping")):
            with pytest.raises(Refused, match="a move is under way"):
                attempt()
        world.proceed()
    assert world.shown == ["hall/a", "hall/c"]


def test_an_error_in_a_late_stage_undoes_the_whole_move(play):
    world = play(
        hall_with(
            """
        m:
          on: {move.begin: {do: {give: key}}, move.end: {if: "at('b')", do: {set: n = 1 // n}}}
          states: {s: }
        """
        )
    )
    before, diary = world.snapshot(), Diary(world)
    with pytest.raises(RunError):
        world.go("b")
    assert world.snapshot() == before
    assert diary.entries[-1] == "undone"


def test_the_opening_move_comes_before_any_teleport(play):
    world = play(hall_with("""m: {states: {s: {do: [teleport: c, teleport: c, say: "{at('a')}"]}}}"""))
    moves = [(record.source, record.destination) for record in world.records if isinstance(record, Stage)]
    assert moves[::3] == [("", "hall/a"), ("hall/a", "hall/c"), ("hall/c", "hall/c")]
    assert said(world) == ["false"]


def test_a_refusal_says_why_and_what_is_possible(play):
    with pytest.raises(Refused) as caught:
        play().go("c")
    assert str(caught.value) == "Cannot go to hall/c: no link leads there from hall/a. Shown now: hall/b."


def test_links_are_made_and_broken_across_scenes(play):
    machine = """
        m:
          states: {s: }
          on:
            ping: {do: [link: {from: a, to: yard/well}, unlink: {from: b, to: a, one_way: true}]}
            pong: {do: {unlink: {from: yard/well, to: a}}}
    """
    world = play(hall_with(machine), yard="waypoints: {well: {links: {to: hall/c, one_way: true}}}")
    world.send("ping")
    assert (world.shown, world.loaded) == (["hall/b", "yard/well"], ["hall"])
    world.go("yard/well")
    assert (world.shown, world.loaded) == (["hall/a", "hall/c"], ["yard"])
    world.send("pong")
    world.go("hall/c")
    world.go("b")
    assert world.shown == ["hall/c"]


def test_a_locking_state_hides_the_links_while_in_reach(play):
    world = play(
        hall_with("m: {states: {free: {on: {ping: held}}, held: {locks_movement: true, after: {1s: free}}}}")
    )
    world.send("ping")
    assert not world.waypoints["hall/b"].shown
    with pytest.raises(Refused, match="'held' of machine 'hall/m' locks movement"):
        world.go("b")
    world.advance(1000)
    assert world.waypoints["hall/b"].shown


def test_facing_comes_from_the_link_then_the_destination(play):
    hall = """
        objects: {bell: {at: [-5, 0, 1]}}
        waypoints:
          a: {links: [{to: b, facing: 30}, c], facing: bell}
          b: {facing: 45, links: c}
          c:
    """
    world = play(hall)
    for name in "bcba":
        world.go(name)
    assert [r.heading for r in world.records if isinstance(r, Stage) and r.stage == "end"] == [
        90,
        30,
        None,
        45,
        90,
    ]


def test_a_machine_may_wait_for_the_first_arrival(play):
    machine = (
        "{m: {starts: on_arrival, states: {s: {do: {say: started}, on: {arrive.end: {do: {say: arrived}}}}}}}"
    )
    world = play(PLACES.replace("b: {", f"b: {{machines: {machine}, "))
    assert world.machines["hall/m"].state == ""
    for name in "bab":
        world.go(name)
    assert said(world) == ["started", "arrived", "arrived"]


def test_a_waypoint_knows_its_visual_by_register_and_show(play):
    class Lamp(list):
        show = list.append

    world, first, second = play(), Lamp(), Lamp()
    world.waypoints["hall/b"].register(first)
    world.waypoints["hall/b"].register(second)
    world.go("b")
    world.go("c")
    assert (first, second) == ([True, False], [True, False, True])


def test_the_nearest_visual_wins_and_swapping_leaves_no_trace(play):
    def run(action):
        machine = f"m: {{states: {{s: {{on: {{ping: {{do: [{action}]}}}}}}}}}}"
        world = play(hall_with(machine).replace("c: {", "c: {visual: icon, "), GAME + "visual: ring")
        world.send("ping")
        looks = world.game.names.all("look")
        return [looks[look_of(name, world.store.get)].visual for name in world.waypoints], trace(world)

    plain, one, scene = run(""), run("visual: {use: figure, pose: sit, waypoint: c}"), run("visual: figure")
    assert plain[0] == ["ring", "ring", "icon"]
    assert one[0] == ["ring", "ring", "figure"]
    assert scene[0] == ["figure", "figure", "icon"]
    assert plain[1] == one[1] == scene[1]
