import pytest

from tests.games import GAME, hall_with, said
from waypoints import LoadError, RunError


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("1 + 2 * 3 - -4", 11),
        ("7 // 2 + 7 % 2", 4),
        ("0.5 + 1", 1.5),
        ("0 <= n < 1", True),
        ("not power and (n > 0 or TRUE)", True),
        ("n != 0 and 1 // n > 0", False),
        ("word + '!'", "hello!"),
        ("'ell' in word", True),
        ("n not in [1, 2]", True),
        ("word in ('hi', 'hello')", True),
        ("word == 'Hello'", False),
        ("'e\u0301' == 'é'", True),
        ("'on' if power else 'off'", "off"),
        ("Bell.Visible and not object('hall/lever').disabled", True),
        ("at('A') and visited('hall/a') and not visited('b') and not has('key')", True),
        ("chapter() == ''", True),
    ],
)
def test_values(play, expression, value):
    result = play().evaluate(expression)
    assert (result, type(result)) == (value, type(value))


@pytest.mark.parametrize(
    "expression",
    [
        "().__class__",
        "[n for n in word]",
        "lambda: 1",
        "word[0]",
        "f'{n}'",
        "word * 9",
        "open('x')",
        "n # 1",
        "None",
    ],
)
def test_the_rest_of_python_is_refused(play, expression):
    with pytest.raises(LoadError):
        play().evaluate(expression)


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("true", True),
        ("False", False),
        ("12", 12),
        ("-3", -3),
        ("1.5", 1.5),
        ("010", "010"),
        ("1:30", "1:30"),
        ("no", "no"),
        ("'12'", "12"),
        ("'true'", "true"),
        ("''", ""),
    ],
)
def test_a_variable_takes_its_type_from_how_it_is_written(play, written, value):
    result = play(game=f"start: hall/a\nvariables:\n  x: {written}").evaluate("x")
    assert (result, type(result)) == (value, type(value))


def test_braces_in_a_line(play):
    line = "{n + 7:02} {power} {{n}} {0.1 + 0.2} {2.5:.2f} {n != 1} {'a:b'}"
    assert said(play(hall_with(f'm: {{states: {{s: {{do: [say: "{line}"]}}}}}}'))) == [
        "07 false {n} 0.3 2.50 true a:b"
    ]


def test_writes_are_clamped(play):
    steps = "[set: n += 9, say: '{n}', set: n -= 9, say: '{n}']"
    game = GAME.replace("n: 0", "n: {start: 1, min: 0, max: 3}")
    assert said(play(hall_with(f"m: {{states: {{s: {{do: {steps}}}}}}}"), game)) == ["3", "0"]


def test_a_variable_compared_with_a_name_is_a_reference(play):
    machine = "m: {states: {s: {on: {move.end: {if: event.destination == word, do: [say: here]}}}}}"
    world = play(hall_with(machine), GAME.replace("hello", "B"))
    assert said(world) == []
    world.go("b")
    assert said(world) == ["here"]


@pytest.mark.parametrize("growth", ["n = n * n + 2", "word += word"])
def test_runaway_growth_is_an_error(play, growth):
    world = play(hall_with(f"m: {{states: {{s: {{on: {{ping: {{do: [set: {growth}, send: ping]}}}}}}}}}}"))
    with pytest.raises(RunError, match="has grown past"):
        world.send("ping")
