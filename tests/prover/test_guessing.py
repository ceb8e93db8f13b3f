"""A player may guess a code, but a proof may not."""

import shutil

import pytest

from tests.games import ROOT
from tests.prover.halls import game, hall, verdict, why
from waypoints import Budget, World, load_game, prove
from waypoints.prover.hints import Hints

GAME = game(rest="clues: {note: {label: The note}, spare: }")
OPEN = "{set: power = true}"
CODES = {
    "keypad": ("", f"lock: {{kind: keypad, code: 739184, CLUES, on: {{self.solved: {OPEN}}}}}"),
    "combination": ("", f"lock: {{kind: combination, code: 739184, CLUES, on: {{self.solved: {OPEN}}}}}"),
    "password": ("", f"lock: {{kind: password, code: 739184, CLUES, on: {{self.solved: {OPEN}}}}}"),
    "dial": ("", f"lock: {{kind: dial, code: 7, CLUES, on: {{self.solved: {OPEN}}}}}"),
    "sequence": (
        f"pad: {{use: sequence, with: {{order: [lock, lever, lock], CLUES, do: {OPEN}}}}}",
        "lock: {label: '739184'}",
    ),
    "riddle": (
        (
            f"pad: {{CLUES, states: {{s: {{answer: '739184', choices: {{'739184':"
            f" {{do: {OPEN}, to: t}}, Five: s}}}}, t: }}}}"
        ),
        "lock: {}",
    ),
}
READ = "on: {bell.clicked: {do: {learn: note}}}"


def room(code, reading, clues="clues: note"):
    machines, objects = (text.replace("CLUES", clues) for text in CODES[code])
    return hall(f"{machines}\nreading: {{states: {{{reading}}}}}", objects, enables="lock", way_out="power")


@pytest.mark.parametrize("code", CODES)
class TestEachKindOfCode:
    def test_the_walkthrough_reads_the_clue_first(self, proof, code):
        found = proof(room(code, f"s: {{{READ}}}"), GAME)
        assert (verdict(found), found.assumed) == ("proved", [])
        assert found.walkthroughs["won"].summary()[0] == "click hall/bell"

    def test_a_code_behind_its_own_lock_is_refuted(self, proof, code):
        found = proof(room(code, f"s: {{when: {{power: t}}}}, t: {{{READ}}}"), GAME)
        assert verdict(found) == "refuted"
        assert "could only be guessed: the player cannot learn its clue 'note' first" in why(found)

    def test_a_clue_that_can_be_missed_for_good_is_refuted(self, proof, code):
        found = proof(
            room(code, "s: {on: {bell.clicked: {do: {learn: note}}, move.end: {if: at('b'), to: t}}}, t: "),
            GAME,
        )
        assert found.stuck.summary() == ["go hall/b"]
        assert "its clue 'note'" in why(found)

    def test_every_clue_is_needed(self, proof, code):
        assert "its clue 'spare'" in why(proof(room(code, f"s: {{{READ}}}", "clues: [note, spare]"), GAME))

    def test_a_code_with_no_clues_is_listed_as_assumed(self, proof, code):
        found = proof(room(code, "s: ", "clues: []"), GAME)
        [assumed] = found.assumed
        assert verdict(found) == "proved"
        assert "assumed that the player knows the code of 'hall/" in assumed.message

    def test_a_hint_leads_to_the_clue_and_keeps_the_code(self, load, code):
        world = World(load(room(code, f"s: {{{READ}}}"), GAME)).start()
        hints = Hints(world.game)
        assert hints.ask(world.snapshot(), Budget(60)).text == "Try Bell"
        assert hints.ask(world.snapshot(), Budget(60)).text == "Try Bell"
        world.click("bell")
        hint = hints.ask(world.snapshot(), Budget(60)).text
        assert hint.startswith("Use the journal (The note) to work out")
        assert "7" not in hint


def test_of_two_codes_the_one_that_is_the_cause_is_named(proof):
    locks = (
        "lock: {kind: keypad, code: 12, clues: note, on: {self.solved: {learn: spare}}}\n"
        "gate: {kind: keypad, code: 34, clues: spare, on: {self.solved: {if: lock.solved, do: OPEN}}}"
    )
    found = proof(hall("", locks.replace("OPEN", OPEN), enables="lock, gate", way_out="power"), GAME)
    assert ("its clue 'note'" in why(found), "its clue 'spare'" in why(found)) == (True, False)


def test_a_clue_that_only_a_timer_gives_counts(proof):
    assert verdict(proof(room("keypad", "s: {after: {5s: {do: {learn: note}}}}"), GAME)) == "proved"


def test_what_a_lucky_guess_leads_to_must_have_a_way_out(proof):
    trap = f"s: {{{READ}, when: {{\"power and not knows('note')\": t}}}}, t: {{locks_movement: true}}"
    found = proof(room("keypad", trap), GAME)
    assert found.stuck.summary() == ["enter hall/lock, 739184"]


def test_an_error_behind_a_guess_is_found(proof):
    reading = f"s: {{{READ}, when: {{\"power and not knows('note')\": t}}}}, t: {{do: {{set: n = 1 // n}}}}"
    assert "the game fails" in why(proof(room("keypad", reading), game("n: 0", "clues: {note: }")))


def test_a_wrong_code_is_tried_too(proof):
    lock = "lock: {kind: password, code: wrong, on: {self.failed: {destroy: self}}}"
    found = proof(hall("", lock, enables="lock", way_out="lock.solved"), GAME)
    assert found.stuck.summary() == ["enter hall/lock, wrong!"]


def test_a_long_code_costs_no_more_than_a_short_one(proof):
    rooms = (
        hall("", f"lock: {{kind: keypad, code: {code}}}", enables="lock", way_out="lock.solved")
        for code in ("1", "12345678" * 2)
    )
    assert len({proof(text, GAME).states for text in rooms}) == 1


def test_low_water_is_refuted_if_its_passwords_clue_can_be_missed(folder):
    file = shutil.copytree(ROOT / "scenes" / "low_water", folder) / "scenes" / "parlour.yaml"
    text = file.read_text("utf-8")
    file.write_text(text.replace("if: has('ledger')", "if: has('ledger') and trust >= 0"), "utf-8")
    found = prove(load_game(folder), budget=Budget(240))
    assert verdict(found) == "refuted"
    assert "choose You were listening at the door." in found.stuck.summary()
    assert "'study/teleprinter' could only be guessed: the player cannot learn its clue 'boat' first" in why(
        found
    )
