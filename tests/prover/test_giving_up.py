"""Giving up, dying on purpose and waiting for a countdown are no way out of a soft-lock."""

import pytest

from tests.prover.halls import game, hall, verdict, why
from tests.prover.test_timers import TIMED_DOOR

SHELF = "shelf: {states: {full: {on: {bell.clicked: {do: {give: key}, to: empty}}}, empty: }}\n"
WELL = "well: {states: {deep: {on: {lever.used(key): {do: {take: key}}}}}}\n"
LAST_WORDS = "do: [say: {text: Alas., for: 2s}, wait: 2s, end: lost]"
DRAGON = "dragon: {}"


def losing(states):
    return {"machines": f"doom: {{states: {{{states}}}}}"}


WAYS_TO_LOSE = {
    "a countdown": losing("s: {after: {60 min: {do: {end: lost}}}}"),
    "a countdown to a cutscene": losing(f"s: {{after: {{60 min: t}}}}, t: {{{LAST_WORDS}}}"),
    "a countdown that ticks": losing(
        "s: {after: {1s: {do: {set: left -= 1}, to: s}}, when: {left == 0: t}}, t: {do: {end: lost}}"
    ),
    "a countdown that each move restarts": losing(
        "s: {after: {5 min: {do: {end: lost}}}, on: {move.end: s}}"
    ),
    "a delayed event": losing("s: {do: {send: {event: ping, after: 1h}}, on: {ping: {do: {end: lost}}}}"),
    "air that runs out": losing("s: {when: {air.gauge.level == 0: t}}, t: {do: {end: lost}}")
    | {"objects": "air: {components: {gauge: {level: 30, per_second: -1}}}"},
    "a choice": losing("s: {choices: {Give up: {do: {end: lost}}}}"),
    "a choice that asks twice": losing(
        "s: {choices: {Give up: t}}, t: {choices: {No: s, Yes: {do: {end: lost}}}}"
    ),
    "a choice of a cutscene": losing(f"s: {{choices: {{Give up: t}}}}, t: {{{LAST_WORDS}}}"),
    "a choice of a cutscene that holds the player": losing(
        f"s: {{choices: {{Give up: t}}}}, t: {{locks_movement: true, {LAST_WORDS}}}"
    ),
    "a choice that each state of the story has": losing(
        "s: {choices: {Give up: {do: {end: lost}}}, on: {lever.used(key): t}},"
        " t: {choices: {Give up: {do: {end: lost}}}}"
    ),
    "a choice of a cutscene that each state of the story has": losing(
        "s: {choices: {Give up: u}, on: {lever.used(key): t}}, t: {choices: {Give up: v}},"
        f" u: {{{LAST_WORDS}}}, v: {{{LAST_WORDS}}}"
    ),
    "a countdown whose last line depends on the story": losing(
        "s: {on: {lever.used(key): {do: {set: left = 0}}}, after: {60 min: ["
        "{if: left == 0, do: [say: Fool., end: lost]}, {do: {end: lost}}]}}"
    ),
    "a choice whose cutscene depends on the story": losing(
        "s: {on: {lever.used(key): {do: {set: left = 0}}}, choices: {Give up: [{if: left == 0, to: u}, t]}},"
        f" t: {{locks_movement: true, {LAST_WORDS}}}, u: {{locks_movement: true, {LAST_WORDS}}}"
    ),
    "a trap": {"objects": "spikes: {on: {self.clicked: {end: lost}}}", "enables": "spikes"},
    "a trap that may miss": {
        "objects": "spikes: {on: {self.clicked: {random: [[], [end: lost]]}}}",
        "enables": "spikes",
    },
    "a trap that kills only those with no key": losing(
        "s: {enables: dragon, on: {dragon.clicked: t}},"
        " t: {locks_movement: true, do: {wait: 1s}, then: [{if: has('key'), to: s}, {do: {end: lost}}]}"
    )
    | {"objects": DRAGON},
    "wounds that add up": losing(
        "s: {enables: dragon, on: {dragon.clicked: {do: {set: left -= 10}}},"
        " when: {left == 0: t}}, t: {do: {end: lost}}"
    )
    | {"objects": DRAGON},
    "a deadly place": losing(
        "s: {do: {link: {from: b, to: lava, one_way: true}}, when: {at('lava'): t}},"
        " t: {do: [wait: 1s, end: lost]}"
    ),
}


@pytest.fixture
def judged(proof):
    def judge(machines, way="", objects="", enables="", way_out="has('key')", **question):
        more = WAYS_TO_LOSE.get(way, {})
        text = hall(
            f"{machines}\n{more.get('machines', '')}",
            f"{objects}\n{more.get('objects', '')}",
            enables=", ".join(filter(None, (enables, more.get("enables")))),
            way_out=way_out,
        )
        return proof(f"{text}  lava:\n  cell: {{links: nook}}\n  nook:\n", game("left: 30"), **question)

    return judge


@pytest.mark.parametrize("way", WAYS_TO_LOSE)
def test_a_way_to_lose_hides_no_soft_lock(judged, way):
    found = judged(SHELF + WELL, way)
    assert verdict(found) == "refuted"
    assert found.stuck.summary() == ["click hall/bell", "use key on hall/lever"]
    assert "After using key on lever, at hall/a, no ending can be reached, except by giving up" in why(found)
    assert "is no way out" in why(found)
    assert verdict(judged(SHELF + WELL, way, any_ending=True)).startswith("proved")


@pytest.mark.parametrize("way", WAYS_TO_LOSE)
def test_and_makes_none(judged, way):
    assert verdict(judged(SHELF, way)).startswith("proved")


BETRAY = "s: {choices: {Betray: {do: [take: key, hide: bell], to: t}}}"
WRONG_CHOICES = {
    "at once": f"{BETRAY}, t: {{do: {{end: lost}}}}",
    "by a cutscene": f"{BETRAY}, t: {{{LAST_WORDS}}}",
    "after a day": f"{BETRAY}, t: {{after: {{24h: {{do: {{end: lost}}}}}}}}",
    "by a walk, a choice and a cutscene": (
        f"{BETRAY}, t: {{choices: {{Confess: {{if: at('c'), to: u}}}}}}, u: {{{LAST_WORDS}}}"
    ),
    "in a cell that can be left and entered again": (
        "s: {choices: {Betray: {do: {teleport: cell}, to: t}}}, t: {when: {at('cell'): u}},"
        " u: {when: {at('nook'): t}, choices: {Confess: {do: {end: lost}}}}"
    ),
    "by a fuse that a quick player may yet beat": (
        "s: {choices: {Betray: {do: {hide: bell}, to: t}}}, t: {after: {10s: {do: {end: lost}}}}"
    ),
}


@pytest.mark.parametrize("way", ["", "a countdown to a cutscene", "a choice of a cutscene", "a trap"])
@pytest.mark.parametrize("choice", WRONG_CHOICES)
def test_a_wrong_choice_may_lead_on_to_an_ending_of_its_own(judged, choice, way):
    assert verdict(judged(f"{SHELF}plot: {{states: {{{WRONG_CHOICES[choice]}}}}}", way)).startswith("proved")


@pytest.mark.parametrize("way", ["", "a countdown", "a countdown that ticks", "a choice"])
def test_but_a_lost_game_can_have_a_soft_lock_too(judged, way):
    plot = f"{BETRAY}, t: {{on: {{lever.clicked: u}}, choices: {{Confess: {{do: {{end: lost}}}}}}}}, u: "
    found = judged(f"{SHELF}plot: {{states: {{{plot}}}}}", way)
    assert found.stuck.summary() == ["choose Betray", "click hall/lever"]


def test_a_wrong_choice_may_share_its_cutscene_with_a_countdown(judged):
    death = f"death: {{states: {{s: {{on: {{ping: t}}, after: {{1h: t}}}}, t: {{{LAST_WORDS}}}}}}}\n"
    plot = f"plot: {{states: {{{BETRAY}, t: {{do: {{send: ping}}}}}}}}\n"
    assert verdict(judged(SHELF + death + plot)) == "proved, fast"
    assert verdict(judged(SHELF + death + plot + WELL)) == "refuted"


def test_a_pause_of_the_same_length_as_a_cutscene_does_not_own_it(judged):
    story = (
        "s: {choices: {Give up: over}, on: {lever.used(key): {do: {take: key}, to: splash}}},"
        " splash: {do: {wait: 2s}, then: s}, over: {do: [wait: 2s, end: lost]}"
    )
    assert verdict(judged(f"{SHELF}story: {{states: {{{story}}}}}")) == "refuted"


def test_a_countdown_that_a_good_step_starts_is_no_way_out_either(judged):
    alarm = "alarm: {states: {s: {on: {bell.clicked: t}}, t: {after: {1 min: {do: {end: lost}}}}}}\n"
    assert verdict(judged(SHELF + alarm)) == "proved, fast"
    assert verdict(judged(SHELF + alarm + WELL)) == "refuted"


@pytest.mark.parametrize("way", ["a countdown", "a countdown to a cutscene", "a countdown that ticks"])
def test_nor_is_one_that_outlasts_the_timer_that_strands_the_player(judged, way):
    bridge = "bridge: {states: {s: {after: {10s: fallen}}, fallen: }}"
    found = judged(bridge, way, way_out="state('bridge') == 's'")
    assert found.stuck.summary() == ["wait 10 s"]


@pytest.mark.parametrize(("times", "expected"), [("", "proved, fast"), ("times: 1", "refuted")])
def test_a_timed_door_is_judged_as_it_is_without_a_countdown(judged, times, expected):
    door = TIMED_DOOR.replace("TIMES", times).replace("    ", "")
    assert verdict(judged("", "a countdown", door, "button", "door.is_open")) == expected


def test_a_countdown_does_not_tell_apart_two_plays_into_one_wrong_ending(judged):
    """The door closes either before the fuse is lit or after, and lighting it first takes less time."""
    door = (
        "door: {states: {shut: {on: {bell.clicked: {if: \"state('fuse') == 'unlit'\", to: open}}},"
        " open: {after: {5ms: shut}}}}\n"
    )
    fuse = (
        "fuse: {states: {unlit: {choices: {Light it: {if: power, to: lit}},"
        " on: {bell.clicked: {do: {set: power = true}}}},"
        " lit: {after: {5ms: {do: {end: lost}}}}}}\n"
    )
    countdown = "doom: {states: {s: {after: {100ms: {do: {end: lost}}}}}}"
    for more in ("", countdown):
        assert (
            verdict(judged(door + fuse + more, way_out="state('door') == 'open'", pace=1)) == "proved, fast"
        )


def test_running_out_of_time_is_a_loss_even_where_one_tick_drives_both(judged):
    tank = "tank: {components: {gauge: {}}, on: {self.clicked: {set: self.gauge.per_second = 20}}}"
    found = judged("", "air that runs out", tank, "tank", "tank.gauge.level == 100")
    assert verdict(found) == "proved, fast"


def test_a_quiz_with_a_pass_mark_leads_on_to_its_own_ending(judged):
    ask = "qN: {choices: {A: {do: {set: left += N % 2}, to: qM}, B: {do: {set: left += M % 2}, to: qM}}}"
    states = ", ".join(ask.replace("N", str(n)).replace("M", str(n + 1)) for n in range(3))
    marking = "q3: {then: [{if: left >= 32, do: {end: won}}, {do: {end: lost}}]}"
    assert verdict(judged(f"quiz: {{states: {{{states}, {marking}}}}}", way_out="false")) == "proved"


def test_a_deadly_place_is_no_way_out_by_another_path(judged):
    links = "[link: {from: a, to: nook, one_way: true}, link: {from: nook, to: lava}]"
    drop = f"drop: {{states: {{s: {{do: {links}}}}}}}\n"
    lava = (
        "fire: {states: {s: {do: {link: {from: b, to: lava, one_way: true}}, when: {at('lava'): t}},"
        " t: {do: {end: lost}}}}"
    )
    assert judged(SHELF + drop + lava).stuck.summary() == ["go hall/nook"]


def test_a_countdown_is_named_with_its_cutscene(judged):
    found = judged(SHELF, "a countdown to a cutscene")
    assert any("'after: 3600 s'" in problem.message for problem in found.timers_to_beat)


@pytest.mark.parametrize("quitting", ["", "quitting: {states: {s: {choices: {Quit: {do: {end: lost}}}}}}"])
def test_a_gate_that_shuts_too_soon_is_a_soft_lock_even_if_its_timer_can_kill_elsewhere(proof, quitting):
    machines = f"""
        gate:
          states:
            shut: {{choices: {{Open: open}}}}
            open:
              after: {{100ms: [{{if: not power, do: {{end: lost}}}}, {{to: shut}}]}}
              choices: {{Dash: through}}
            through:
        trap: {{states: {{s: {{choices: {{Lock up: {{do: {{set: power = true}}, to: t}}}}}}, t: }}}}
        {quitting}
    """
    scene = hall(machines, way_out="not power or state('gate') == 'through'")
    found = proof(scene, game())
    assert (verdict(found), found.stuck.summary()) == ("refuted", ["choose Lock up"])
    assert verdict(proof(scene, game(), pace=50)) == "proved, fast"
