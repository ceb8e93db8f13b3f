import pytest

from tests.games import PLACES, hall_with
from waypoints import PlaythroughFailed, load_playthroughs, run_playthrough

HALL = hall_with("""
    m:
      states:
        s:
          do: [say: one, say: two, say: three, read: {title: Memo, text: "The code\\nis {n}."}]
          on: {bell.clicked: t, lever.clicked: {do: {set: n = 1 // n}}}
        t:
          do: [wait: 1s, set: power = true, wait: 1s, give: key]
          choices: {Leave: {do: {end: won}}}
""")


@pytest.fixture
def run(load):
    def run(*steps):
        script = "steps:\n" + "".join(f"  - {step}\n" for step in steps)
        game = load(HALL, files={"playthroughs/p.yaml": script}, yard="waypoints: {well: }")
        return run_playthrough(game, *load_playthroughs(game))

    return run


def test_every_kind_of_step(run):
    world = run(
        "expect: {at: a, waypoints: b, interactables: [lever, bell], said: [one, three], read: code is 0}",
        "expect: {loaded: hall, read: [], ending: }",
        "refuse: {go: c}",
        "click: bell",
        "wait: {until: power}",
        "expect: {choices: [], items: [], said: [], states: {m: t}, if: [power, n == 0]}",
        "wait: {until: choices}",
        "use: {item: key, on: bell}",
        "screenshot: ignored",
        "choose: Leave",
        "expect: {ending: won}",
    )
    assert world.now == 2000


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("expect: {at: b}", "Expected the player at 'hall/b', but found 'hall/a'."),
        ("expect: {waypoints: []}", "Expected waypoints [], but found ['hall/b']."),
        ("expect: {waypoints: }", "Expected waypoints [], but found ['hall/b']."),
        ("expect: {interactables: bell}", "but found ['hall/bell', 'hall/lever']"),
        ("expect: {items: key}", "Expected items ['key'], but found []."),
        ("expect: {loaded: yard}", "but found ['hall']"),
        ("expect: {choices: Leave}", "Expected choices ['Leave'], but found []."),
        ("expect: {states: {m: t}}", "Expected hall/m in state 't', but found 's'."),
        ("expect: {ending: won}", "Expected the ending 'won', but found none."),
        ("expect: {said: [two, one]}", "but heard ['one', 'two', 'three']"),
        ("expect: {said: on}", "Expected to hear ['on']"),
        ("expect: {said: []}", "Expected to hear []"),
        (
            "expect: {read: [Memo, is 1]}",
            "Expected to read ['Memo', 'is 1'], but read ['Memo The code is 0.']",
        ),
        ("expect: {read: []}", "Expected to read []"),
        ("expect: {if: n > 0}", 'Expected "n > 0", but it is false (n is 0).'),
        ("go: c", "no link leads there from hall/a. Shown now: hall/b."),
        ("refuse: {go: b}", "should have been refused"),
        (
            "refuse: {go: well}",
            "The player is at hall/a. There is no waypoint called 'well'. Did you mean 'yard/well'?",
        ),
        ("wait: {until: power}", "no timer is running"),
        ("click: lever", "this divides by zero"),
    ],
)
def test_a_failure_names_its_line_and_its_cause(run, step, message):
    with pytest.raises(PlaythroughFailed) as caught:
        run("wait: 1ms", step)
    assert "p.yaml:3:" in str(caught.value)
    assert message in str(caught.value)


def test_a_link_that_is_not_made_yet_is_pointed_out(load):
    hall = PLACES.replace("bell: {", "bell: {kind: door, takes: 1s, joins: [a, c], ")
    game = load(hall, files={"playthroughs/p.yaml": "[click: bell, go: c]"})
    with pytest.raises(PlaythroughFailed, match=r"which is written at .*hall.yaml:2:\d+, is not there now"):
        run_playthrough(game, *load_playthroughs(game))
