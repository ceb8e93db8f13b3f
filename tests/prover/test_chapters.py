"""A proof forgets what a finished chapter leaves behind, but only if nothing later can tell."""

import pytest

from tests.prover.halls import verdict

GAME = """
chapters: {one: hall/a, two: yard/a, three: loft/a}
variables: {rung: false}
endings: {won: }
"""


def scene(onward, condition="true", objects="bell: ", machines=""):
    leave = f'{{states: {{s: {{choices: {{Leave: {{if: "{condition}", do: {onward}}}}}}}}}}}'
    return (
        f"objects: {{{objects}}}\nwaypoints: {{a: {{enables: bell,"
        f" machines: {{exit: {leave}, {machines}}}}}}}"
    )


@pytest.fixture
def story(proof):
    def make(objects, last_scene):
        files = {"scenes/yard.yaml": scene("{chapter: three}"), "scenes/loft.yaml": last_scene}
        return proof(scene("{chapter: two}", objects=objects), GAME, files=files)

    return make


RINGS = "bell: {on: {self.clicked: {set: rung = true}}}"
SLOW_DOOR = (
    "bell: {kind: button, outputs: {on: pressed, target: door, input: open}}, door: {kind: door, takes: 9s}"
)


def test_a_key_that_skips_a_chapter_is_kept(story):
    found = story(RINGS, scene("{end: won}", "not rung"))
    assert found.stuck.summary() == ["click hall/bell"]


def test_a_timer_that_nothing_later_hears_is_left_behind(story):
    quiet, slow = (story(objects, scene("{end: won}")) for objects in ("bell: ", SLOW_DOOR))
    assert verdict(slow) == "proved"
    assert slow.states == quiet.states + 2  # The door is opening, or open, in the first chapter alone.


def test_a_timer_that_is_heard_two_chapters_later_is_not(story):
    trap = "trap: {chapter: three, states: {set: {on: {hall/door.fully_opened: sprung}}, sprung: }}"
    found = story(SLOW_DOOR, scene("{end: won}", "state('trap') == 'set'", machines=trap))
    assert found.stuck.summary() == ["click hall/bell", "choose Leave", "choose Leave", "wait 9 s"]


def test_nor_is_one_that_looks_at_the_chapter(story):
    door = SLOW_DOOR.replace(
        "takes: 9s", "takes: 9s, on: {self.fully_opened: {if: chapter() == 'three', do: {set: rung = true}}}"
    )
    assert verdict(story(door, scene("{end: won}", "not rung"))) == "refuted"


def test_a_chapter_that_leads_back_keeps_what_the_first_had_done(proof):
    files = {"scenes/yard.yaml": scene("{chapter: three}"), "scenes/loft.yaml": scene("{chapter: one}")}
    hall = scene("[{if: rung, do: {end: won}, else: [set: rung = true, chapter: two]}]")
    assert len(proof(hall, GAME, files=files).walkthroughs["won"].summary()) == 4
