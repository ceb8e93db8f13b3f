"""What is proved and what is refuted, for games without timers."""

import pytest

from fsm import RunError
from tests.games import hall_with
from tests.prover.halls import game, hall, on_bell, verdict, why
from waypoints import Budget, Question, Verdict, World, capture, prove, resume
from waypoints.features.clicking.inputs import Click

KEY_AND_WELL = """
    shelf: {states: {full: {on: {bell.clicked: {do: {give: key}, to: empty}}}, empty: }}
    well:
      states:
        deep:
          on:
            lever.used(key): {do: {take: key}}
"""


def test_a_game_with_no_trap_is_proved_at_any_speed_with_a_shortest_walkthrough(proof):
    found = proof(hall(on_bell("give: key"), way_out="has('key')"))
    assert verdict(found) == "proved"
    assert found.walkthroughs["won"].summary() == [
        "click hall/bell",
        "go hall/b",
        "go hall/c",
        "choose Leave",
    ]
    assert found.states == 6


def test_a_key_thrown_away_is_the_point_of_no_return(proof):
    found = proof(hall(KEY_AND_WELL, way_out="has('key')"))
    assert verdict(found) == "refuted"
    assert "hall.yaml:7:11: After using key on lever, at hall/a, no ending can be reached." in why(found)
    assert "has('key') = false" in why(found)
    assert found.stuck.summary() == ["click hall/bell", "use key on hall/lever"]
    assert "won" in found.walkthroughs


def test_a_losing_ending_is_a_way_to_finish_unless_the_game_must_stay_winnable(proof):
    weep = "{if: \"state('shelf') == 'empty' and not has('key')\", do: {end: lost}}"
    text = hall(
        KEY_AND_WELL + f"    grief: {{states: {{s: {{choices: {{Weep: {weep}}}}}}}}}", way_out="has('key')"
    )
    assert verdict(proof(text)) == "proved"
    assert "no winning ending can be reached" in why(proof(text, winnable=True))


def test_a_game_that_cannot_be_won_is_refuted_though_nobody_is_stuck(proof):
    found = proof(hall(on_bell("end: lost"), way_out="power"))
    assert (verdict(found), found.stuck) == ("refuted", None)
    assert "No winning ending can be reached." in why(found)
    assert list(found.walkthroughs) == ["lost"]


def test_a_game_with_only_losing_endings_says_so(proof):
    found = proof("waypoints: {a: }", "start: hall/a\nendings: {lost: {win: false}}")
    assert "The game has no winning ending" in why(found)


def test_a_tour_is_proved_if_the_player_can_always_get_back_to_the_start(proof):
    assert verdict(proof("waypoints: {a: {links: b}, b: {links: c}, c: }", "start: hall/a")) == "proved"
    found = proof("waypoints: {a: {links: b}, b: {links: {to: c, one_way: true}}, c: }", "start: hall/a")
    assert "After going to hall/c, from hall/b, there is no way back to the start." in why(found)


def test_or_to_their_chapters_or_wherever_that_sends_them(proof):
    text = """
    waypoints:
      a: {machines: {m: {states: {s: {on: {arrive.end: {do: {teleport: b}}}}}}}}
      b: {links: c}
      c: {machines: {k: {states: {s: {on: {arrive.end: {do: {chapter: two}}}}}}}}
      d: {links: e}
      e:
    """
    assert verdict(proof(text, "chapters: {one: hall/a, two: hall/d}")) == "proved"
    one_way = text.replace("links: e", "links: {to: e, one_way: true}")
    assert proof(one_way, "chapters: {one: hall/a, two: hall/d}").stuck.summary() == [
        "go hall/c",
        "go hall/e",
    ]


def test_taking_a_pickup_can_be_the_mistake(proof):
    assert verdict(proof(hall(on_bell("give: coin"), way_out="not has('coin')"))) == "refuted"


def test_bad_luck_that_cannot_be_undone_is_found_with_its_rolls(proof):
    once = (
        "m: {states: {s: {on: {bell.clicked: {do: {random: [[give: key], [give: key], []]}, to: t}}}, t: }}"
    )
    found = proof(hall(once, way_out="has('key')"))
    assert (verdict(found), found.stuck.rolls) == ("refuted", [2])
    assert verdict(proof(hall(on_bell("random: [[], [give: key]]"), way_out="has('key')"))) == "proved"


def test_every_draw_from_a_pool_is_tried(proof):
    objects = "\n".join(f"{name}: {{pool: p}}" for name in "abc")
    found = proof(hall(objects=objects, way_out="not c.exists"), game(rest="pools: {p: 1}"))
    assert (verdict(found), found.stuck.rolls, found.stuck.summary()) == ("refuted", [2], [])
    assert "From the very start, with the dice as in stuck.yaml" in why(found)


@pytest.mark.parametrize(
    ("machines", "cause"),
    [
        (on_bell("set: n += 1", "set: score = 6 // (3 - n)"), "divides by zero"),
        (on_bell("set: n += 1", 'say: "{6 // (3 - n)}"'), "divides by zero"),
        (on_bell('hud: "{6 // (3 - n)}"', "set: n += 1"), "divides by zero"),
        (on_bell("set: score = score * 1000 + 1"), "grown past"),
        (on_bell("set: score += 400000000000000000"), "grown past"),
        ("m: {states: {s: {on: {bell.clicked: t}}, t: {then: u}, u: {then: t}}}", "never comes to rest"),
        (
            "m: {states: {s: {on: {bell.clicked: {do: {send: ping}}, ping: {do: {send: ping}}}}}}",
            "never comes to rest",
        ),
        ("m: {states: {s: {on: {move.end: {if: \"at('c')\", do: {teleport: c}}}}}}", "never come to rest"),
        (
            "m: {states: {s: {choices: {X: {if: 6 // (3 - n) > 0, do: {set: n += 1}}}}}}",
            "by zero",
        ),
        ("m: {states: {s: {do: {set: score = 1 // n}}}}", "From the very start, the game fails"),
    ],
)
def test_a_failure_that_play_can_reach_refutes_it_even_where_nothing_else_depends_on_it(
    proof, machines, cause
):
    found = proof(hall(machines), game("n: 0, score: 0"))
    assert verdict(found) == "refuted"
    assert cause in why(found)
    assert found.stuck.error


def test_a_failure_that_no_play_reaches_does_not(proof):
    assert (
        verdict(proof(hall(on_bell("if: {condition: power, do: {set: n = 1 // n}}")), game("n: 0")))
        == "proved"
    )


def test_a_long_cascade_that_does_end_is_followed(proof):
    counting = "m: {states: {s: {on: {bell.clicked: t}}, t: {when: {n < 200: {do: {set: n += 1}, to: t}}}}}"
    assert verdict(proof(hall(counting, way_out="n == 200"), game("n: 0"))) == "proved"


def test_a_when_that_only_later_comes_to_read_a_key_is_still_woken_by_it(proof):
    machines = """
        trap: {states: {set: {when: {"visited('c') and power": sprung}}, sprung: {locks_movement: true}}}
        m: {states: {s: {on: {bell.clicked: {do: {set: power = not power}}}}}}
    """
    found = proof(hall(machines, way_out="true"))
    assert found.stuck.summary() == ["go hall/b", "go hall/c", "go hall/b", "go hall/a", "click hall/bell"]


def test_content_that_no_play_reaches_is_listed_scenery_included(proof):
    machines = """
        m: {states: {s: {on: {bell.clicked: {if: power, do: [give: coin, end: lost], to: t}}}, t: }}
        drip: {states: {s: {when: {power: loud}}, loud: {do: {say: Drip.}}}}
    """
    found = proof(hall(machines, more="triggers: {echo: {on: ping, do: {give: key}}}"))
    assert {problem.message for problem in found.unreachable} == {
        "'hall/m' never took 'bell.clicked' to 't'.",
        "'hall/m' was never in 't'.",
        "'hall/drip' never took 'when power' to 'loud'.",
        "'hall/drip' was never in 'loud'.",
        "The trigger 'hall/echo' never fired.",
        "The item 'coin' was never held.",
        "The item 'key' was never held.",
        "The ending 'lost' was never reached.",
    }


def test_a_chapter_with_many_machines_does_not_multiply_them(proof):
    knobs = "\n".join(f"k{n}: {{chapter: one}}" for n in range(30))
    knob = "mN: {chapter: one, enables: kN, states: {a: {on: {kN.clicked: b}}, b: {on: {kN.clicked: a}}}}"
    machines = "\n".join(knob.replace("N", str(n)) for n in range(30))
    chapters = game().replace("start: hall/a", "chapters: {one: hall/a, two: hall/b}")
    found = proof(
        hall(f"{machines}\n{on_bell('chapter: two')}", knobs, way_out="chapter() == 'two'"), chapters
    )
    assert verdict(found) == "proved"
    assert found.states > 2**30


PLUGIN = """
{declaration}
def register(extensions):
    @extensions.actions.add("charge")
    def charge(run, arguments):
        {body}
"""


@pytest.mark.parametrize(
    ("declaration", "body", "expected", "cause"),
    [
        ("", "run.host.inventory.set('key', True)", "undecided", "USES_ONLY_THE_STORE = True"),
        ("USES_ONLY_THE_STORE = True", "run.host.inventory.set('key', True)", "proved", ""),
        (
            "USES_ONLY_THE_STORE = True",
            "run.host.inventory.set('key', not run.store.get('my:x')); run.store.set('my:x', 1)",
            "refuted",
            "bell",
        ),
        (
            "USES_ONLY_THE_STORE = True",
            "run.host.inventory.set('key', run.host.now > 5)",
            "undecided",
            "clock",
        ),
    ],
)
def test_a_plug_in_must_say_that_it_uses_only_the_store(proof, declaration, body, expected, cause):
    files = {"extra.py": PLUGIN.format(declaration=declaration, body=body)}
    found = proof(
        hall(on_bell("charge: {}"), way_out="has('key')"), game(rest="plugins: extra.py"), files=files
    )
    assert verdict(found) == expected
    assert cause in why(found)


VALVE = """
from waypoints import Kind, takes_input
USES_ONLY_THE_STORE = True
class Valve(Kind):
    on_click = "twist"
    @takes_input
    def twist(self, thing):
        store = thing.world.store
        if {read}:
            thing.world.inventory.set("coin", True)
        {write}
def register(extensions):
    extensions.kinds["valve"] = Valve
"""
OWN_KEYS = ["loop:count", "marker:pen", "look:up", "hud:shown", "clock:hands", "random:x"]
NOTES = ["turn", "shader/x", "placed", "inside"]


def valve_game(read, write=""):
    text = hall(on_bell(""), "valve: {kind: valve}", enables="valve", way_out="not has('coin')")
    return text, game(rest="plugins: valve.py"), {"valve.py": VALVE.format(read=read, write=write)}


@pytest.mark.parametrize(
    ("read", "write"),
    [
        *((f"thing.note({name!r})", f"thing.set_note({name!r}, True)") for name in NOTES),
        *((f"store.get({key!r})", f"store.set({key!r}, True)") for key in OWN_KEYS),
        ("store.names_in('loop')", "store.set('loop:x', True)"),
    ],
)
def test_nothing_that_a_plug_in_reads_is_set_aside(proof, read, write):
    text, settings, files = valve_game(read, write)
    found = proof(text, settings, files=files)
    assert (verdict(found), found.stuck.error) == ("refuted", None)
    assert found.stuck.summary()[-1] == "click hall/valve"


@pytest.mark.parametrize("read", ["thing.world.hud", "store.names_in('@look')", "store.get('@anything')"])
def test_a_rule_that_reads_what_is_only_shown_fails_in_play_and_in_a_proof(play, proof, read):
    text, settings, files = valve_game(read)
    with pytest.raises(RunError, match="only for display"):
        play(text, settings, files).click("valve")
    found = proof(text, settings, files=files)
    assert (verdict(found), "only for display" in why(found)) == ("refuted", True)


@pytest.mark.parametrize("effect", ["run.store.set('var:n', 1)", "run.board.send('ping')"])
def test_a_cosmetic_action_that_changes_the_game_fails(play, effect):
    plugin = f"""
        from waypoints import Arguments
        class Sparkle(Arguments):
            is_cosmetic = True
        def register(extensions):
            extensions.actions.add("sparkle", Sparkle)(lambda run, _: {effect})
    """
    world = play(hall(on_bell("sparkle: {}")), game("n: 0", rest="plugins: extra.py"), {"extra.py": plugin})
    with pytest.raises(RunError, match="a cosmetic action may not"):
        world.click("bell")


def test_a_slip_in_the_engine_that_reads_a_flag_that_was_set_aside_gives_no_proof(proof, monkeypatch):
    def click(self, name):
        make(self, name)
        if self.world.store.get("var:unused"):
            self.world.inventory.set("coin", True)

    make = Click.make
    monkeypatch.setattr(Click, "make", click)
    found = proof(hall(on_bell("set: unused = true"), way_out="not has('coin')"), game("unused: false"))
    assert (verdict(found), "'var:unused', which the proof had set aside" in why(found)) == (
        "undecided",
        True,
    )


def test_a_plug_ins_note_and_a_look_of_the_same_name_are_kept_apart(play):
    plugin = VALVE.format(read="thing.note('turn') is True", write="thing.set_note('turn', True)")
    text = hall(on_bell("move: {object: valve, rotate: 90}"), "valve: {kind: valve}", enables="valve")
    world = play(text, game(rest="plugins: valve.py"), {"valve.py": plugin})
    for name in ("valve", "bell"):
        world.click(name)
    loaded = resume(World(world.game), capture(world))
    assert loaded.snapshot() == world.snapshot()
    loaded.click("valve")
    assert loaded.items == ["coin"]


def test_a_plug_in_that_adds_no_rules_need_not(proof):
    files = {"extra.py": "def register(extensions): extensions.shader_inputs['wet'] = 0"}
    assert verdict(proof(hall(), game(rest="plugins: extra.py"), files=files)) == "proved"


def test_the_text_of_a_held_item_is_a_rule_that_can_fail(proof):
    note = game("n: 2").replace("key: ,", 'key: {text: "{6 // n}"},')
    assert "divides by zero" in why(proof(hall(on_bell("give: key", "set: n -= 1")), note))
    assert verdict(proof(hall(on_bell("set: n = 0")), note)) == "proved"


def test_text_that_can_fail_may_also_show_a_flag_that_nothing_else_reads(load):
    saying = """m: {states: {s: {on: {bell.clicked: {do: [say: "{power} {1 + n}", end: won]}}}}}"""
    assert prove(load(hall_with(saying)), Question(), Budget(30)).verdict is Verdict.PROVED
