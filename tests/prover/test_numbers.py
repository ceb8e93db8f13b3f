"""Scores, counters and keypads."""

import random

import pytest

from tests.prover.halls import game, hall, on_bell, verdict, why

UP_AND_DOWN = (
    "m: {states: {s: {on: {bell.clicked: {do: {set: n += 1}}, lever.clicked: {do: {set: n -= 1}}}}}}"
)


@pytest.mark.parametrize(
    "actions",
    [
        ["set: n += 10", 'say: "{n} points, or {n * 100 // 3:05}"', 'hud: "Score {n}"'],
        ["set: n += 1", "if: {condition: n > 5, do: {say: Good.}}", "set: best = n if n > best else best"],
        ["random: [[set: n += 1], [set: n -= 3]]", "if: {condition: n % 7 == 0, do: {say: Lucky.}}"],
        ["move: {object: lever, by: [1, 0, 0]}", "set: x += 0.5"],
    ],
)
@pytest.mark.parametrize("score", ["0", "{start: 0, min: 0}", "{start: 0, max: 1000000}"])
def test_a_score_that_gates_nothing_costs_nothing(proof, actions, score):
    found = proof(hall(on_bell(*actions)), game(f"n: {score}, best: 0, x: 0.0"))
    assert (verdict(found), found.states) == ("proved", 3)


def test_nor_does_a_counter_that_only_announces_itself(proof):
    objects = """
        tally: {kind: counter, on: {self.changed: {say: "{event.value} so far"}}}
        button: {kind: button, outputs: {on: pressed, target: tally, input: add}}
    """
    found = proof(hall(objects=objects, enables="button"))
    assert (verdict(found), found.states) == ("proved", 3)


@pytest.mark.parametrize(
    ("way_out", "expected"), [("n >= 3", "proved"), ("n == 3", "refuted"), ("n < 40", "refuted")]
)
def test_a_number_that_only_rises_needs_no_bound(proof, way_out, expected):
    found = proof(hall(on_bell("set: n += 1"), way_out=way_out), game("n: 0"))
    assert verdict(found) == expected
    assert not found.stuck or len(found.stuck.summary()) == (4 if "==" in way_out else 40)


def test_one_that_roams_and_matters_is_undecided_until_it_is_bounded(proof):
    found = proof(hall(UP_AND_DOWN, way_out="n == 3"), game("n: 0"))
    assert verdict(found) == "undecided"
    assert "'n', which seems to be unbounded" in why(found)
    assert "Give it a 'min' and a 'max'" in why(found)
    assert (
        verdict(proof(hall(UP_AND_DOWN, way_out="n == 3"), game("n: {start: 0, min: -500, max: 500}")))
        == "proved"
    )


@pytest.fixture
def soon_unbounded(monkeypatch):
    monkeypatch.setattr("waypoints.prover.model.task_summaries._MAX_DEPTH", 30)


def shop(*deals, more=""):
    """Each deal is a condition and an amount that is then added to n."""
    choices = (f"Deal {at}: {{if: {test}, do: {{set: n += {by}}}}}" for at, (test, by) in enumerate(deals))
    return f"shop: {{states: {{s: {{choices: {{{', '.join(choices)}}}}}}}}}\n{more}"


@pytest.mark.parametrize(
    ("deals", "way_out", "expected"),
    [
        ([("true", 10), ("n >= 7", -7)], "n >= 19", "proved"),
        ([("n > 0", 10), ("n >= 7", -7)], "n >= 19", "refuted"),
        # The model takes a large sum to be perhaps odd, which would be stuck. No real play confirms that.
        ([("true", 2), ("n >= 2", -2)], "n == 4", "undecided"),
    ],
    ids=["earning", "going broke", "parity"],
)
@pytest.mark.usefixtures("soon_unbounded")
def test_a_purse_needs_no_upper_limit_if_the_way_out_works_for_any_large_sum(proof, deals, way_out, expected):
    found = proof(hall(shop(*deals), way_out=way_out), game("n: 20"))
    assert verdict(found) == expected
    assert expected != "undecided" or "'n', which seems to be unbounded" in why(found)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.usefixtures("soon_unbounded")
def test_no_verdict_on_an_unbounded_purse_differs_from_plain_search(proof, seed):
    dice = random.Random(seed)
    tests = ["n >= {}", "n >= {}", "n > {}", "n != {}", "n == {}", "n < {}"]
    deals = [(f"n >= {dice.randint(0, 4)}", dice.randint(1, 4))]
    for price in (dice.randint(1, 6) for _ in range(2)):
        deals.append((f"n >= {price} and {dice.choice(tests[:4]).format(dice.randint(0, 9))}", -price))
    way_out = dice.choice(tests).format(dice.randint(1, 12))

    def ahead(start):
        found = [start]
        for n in found:
            found += {n + by for test, by in deals if eval(test, {"n": n}) and n + by < 90} - {*found}
        return found

    is_sound = all(any(eval(way_out, {"n": n}) for n in ahead(it)) for it in ahead(6) if it < 45)
    found = proof(hall(shop(*deals), way_out=way_out), game("n: 6"))
    assert verdict(found) in ("undecided", "proved" if is_sound else "refuted")
    assert verdict(found) != "undecided" or ">" not in way_out


def test_a_soft_lock_is_found_beside_an_unbounded_number(proof):
    pit = (
        UP_AND_DOWN
        + "\npit: {states: {s: {choices: {Jump: t}}, t: {locks_movement: true, do: {hide: [bell, lever]}}}}"
    )
    assert verdict(proof(hall(pit, way_out="n == 3"), game("n: 0"))) == "refuted"


def keypad(action):
    keys = "\n".join(f"key_{digit}:" for digit in range(10))
    on = ", ".join(f"key_{digit}.clicked: {{do: [{action.replace('D', str(digit))}]}}" for digit in range(10))
    return keys, on, ", ".join(f"key_{digit}" for digit in range(10))


@pytest.mark.parametrize(
    ("variables", "action", "when"),
    [
        ("code: 0", "set: code = (code * 10 + D) % 10000", "code == 1927: open"),
        (
            "code: '', typed: 0",
            "set: code += 'D', set: typed += 1",
            "\"code == '1927'\": open, typed == 4: {do: [set: code = '', set: typed = 0], to: shut}",
        ),
    ],
    ids=["number", "text"],
)
def test_a_four_digit_keypad(proof, variables, action, when):
    keys, on, enables = keypad(action)
    lock = f"lock: {{states: {{shut: {{enables: [{enables}], on: {{{on}}}, when: {{{when}}}}}, open: }}}}"
    found = proof(hall(lock, keys, way_out="state('lock') == 'open'"), game(variables))
    assert verdict(found) == "proved"
    assert [step[-1] for step in found.walkthroughs["won"].summary() if "click" in step] == list("1927")


@pytest.mark.parametrize(
    ("actions", "way_out", "expected"),
    [
        (['say: "{100 // n} {n * 100 // n} {7 % n}"'], "true", "proved"),
        (['say: "{100 // (n - 20)}"'], "true", "refuted"),
        (["set: best = n"], "best < 400", "refuted"),
        ([], "n // 100 < 4", "refuted"),
        ([], "-2 * n < -700", "proved"),
    ],
)
def test_a_rising_count_may_be_divided_by_scaled_and_copied(proof, actions, way_out, expected):
    found = proof(hall(on_bell("set: n += 1", *actions), way_out=way_out), game("n: 0, best: 0"))
    assert verdict(found) == expected


def test_a_delayed_event_may_carry_it(proof):
    triggers = """
        triggers:
          post: {on: lever.clicked, once: true, do: {send: {event: bump(by=n), after: 1s}}}
          jam: {on: bump, if: event.by == 13, do: {set: power = true}}
    """
    found = proof(
        hall(on_bell("set: n += 1"), way_out="not power", more=triggers), game("n: {start: 0, max: 60}")
    )
    assert len(found.stuck.summary()) == 15


def test_text_that_only_grows_gets_advice_that_suits_text(proof):
    found = proof(hall(on_bell("set: code += '1'"), way_out="code != '2'"), game("code: ''"))
    assert "'code', which seems to be unbounded. Stop it from growing" in why(found)


TYPING = "if: {condition: typed < 6, do: [set: code += 'D', set: typed += 1]}"


@pytest.mark.parametrize("way_out", ["true", "code == '19271'", "code in ['77', '19271']"])
def test_a_password_costs_only_the_starts_of_the_right_ones(proof, way_out):
    keys, on, enables = keypad(TYPING)
    clear = "bell.clicked: {do: [set: code = '', set: typed = 0]}"
    lock = f"lock: {{enables: [{enables}], states: {{s: {{on: {{{on}, {clear}}}}}}}}}"
    found = proof(hall(lock, keys, way_out=way_out), game("code: '', typed: 0"))
    assert verdict(found) == "proved"
    assert found.states < 50


@pytest.mark.parametrize(
    ("typed", "way_out", "expected"),
    [
        ("set: code += 'ab'", "code == 'abab'", "proved"),
        ("set: code += 'ab'", "code == 'aba'", "refuted"),
        ("set: code += 'ab'", "'ba' in code", "proved"),
        ("set: code += 'ab'", "code + 'c' == 'ababc'", "proved"),
        ("set: code += 'ab', set: copy = code", "copy == 'abab'", "proved"),
        ("set: code += 'e' if typed == 0 else '\u0301'", "code == '\u00e9'", "proved"),
    ],
)
def test_text_is_exact_wherever_a_rule_could_tell(proof, typed, way_out, expected):
    twice = on_bell(f"if: {{condition: typed < 2, do: [{typed}, set: typed += 1]}}")
    assert verdict(proof(hall(twice, way_out=way_out), game("code: '', copy: '', typed: 0"))) == expected
