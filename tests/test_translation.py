import polib
import pytest

from tests.games import GAME, hall_with, waypoints, write_game

HALL = hall_with("""
    m:
      states:
        s:
          do: [say: {who: Porter, text: "Rung {n} times."}, give: key, hud: Goal, read: Memo]
          choices: {Leave: {do: {end: won}}}
""").replace("bell: {", "bell: {text: Ring me, ")

GERMAN = {
    "Rung {n} times.": "{n}-mal geläutet.",
    "Porter": "Portier",
    "Leave": "Gehen",
    "Won": "Gewonnen",
    "Go to {place}": "Geh zu {place}",
    "Bell": "Glocke",
}


def translate(folder, entries):
    assert waypoints("translate", folder, "de").returncode == 0
    catalogue = polib.pofile(str(folder / "locale" / "de.po"))
    for entry in catalogue:
        entry.msgstr = entries.get(entry.msgid, entry.msgstr)
    catalogue.save()
    return catalogue


@pytest.fixture
def game(folder):
    return write_game(folder, HALL, GAME + "title: Night", {"playthroughs/p.yaml": "steps: [choose: Leave]"})


def test_all_of_the_text_is_offered_with_its_place(game):
    catalogue = translate(game, {})
    assert {*GERMAN, "Night", "Key", "Goal", "Memo", "Ring me", "B", "Resume"} <= {
        entry.msgid for entry in catalogue
    }
    assert catalogue.find("Leave").occurrences == [("scenes/hall.yaml", "6")]


@pytest.mark.parametrize("compiled", [False, True])
@pytest.mark.parametrize("how", [{"arguments": ["--language", "de"]}, {"LANGUAGE": "de_AT:en"}])
def test_a_game_is_played_in_translation(game, compiled, how):
    catalogue = translate(game, GERMAN)
    if compiled:
        (game / "locale" / "de" / "LC_MESSAGES").mkdir(parents=True)
        catalogue.save_as_mofile(str(game / "locale" / "de" / "LC_MESSAGES" / "game.mo"))
        (game / "locale" / "de.po").unlink()
    environment = {key: value for key, value in how.items() if key.isupper()}
    output = waypoints("play", game, "--text", *how.get("arguments", ()), input="1\n", **environment).stdout
    for line in ("Portier: 0-mal geläutet.", "1. Gehen", "Geh zu B", "Try Glocke", "Gewonnen"):
        assert line in output
    assert waypoints("test", game, **environment).returncode == 0


def test_updating_keeps_what_was_translated(game):
    translate(game, GERMAN)
    write_game(game, HALL.replace("Leave", "Go away"), GAME)
    catalogue = translate(game, {})
    assert catalogue.find("Porter").msgstr == "Portier"
    assert catalogue.find("Go away").msgstr == ""
    assert catalogue.find("Leave", include_obsolete_entries=True).msgstr == "Gehen"


@pytest.mark.parametrize(
    ("text", "message"), [("{m} mal", "no variable called 'm'"), ("鳴った", "No font has '鳴'")]
)
def test_check_points_at_a_mistake_in_a_translation(game, text, message):
    translate(game, {"Rung {n} times.": text})
    result = waypoints("check", game)
    assert (result.returncode, "de.po:" in result.stdout, message in result.stdout) == (2, True, True)


def test_a_broken_file_is_named_and_not_overwritten(game):
    write_game(game, HALL, files={"locale/de.po": 'msgid "a"\nnonsense here\n'})
    result = waypoints("translate", game, "de")
    assert (result.returncode, "de.po:2:1: This is not a valid gettext file" in result.stdout) == (2, True)
    assert "nonsense" in (game / "locale" / "de.po").read_text()


@pytest.mark.parametrize(
    ("line", "message"),
    [('msgstr "Tür"'.encode("latin-1"), "Save it as UTF-8"), (b'msgstr "a"b"', "a quote")],
)
def test_the_cause_of_a_broken_file_is_named(game, line, message):
    write_game(game, HALL, files={"locale/de.po": b'msgid "a"\n' + line})
    assert message in waypoints("check", game).stdout


def test_a_translation_that_drops_its_braces_is_warned_of(game):
    translate(game, {"Rung {n} times.": "Geläutet."})
    assert "leaves out some of what 'Rung {n} times.' has in braces" in waypoints("check", game).stdout
