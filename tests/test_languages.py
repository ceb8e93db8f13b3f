"""Finding the player's language, changing it, translating words by their role, and braces in labels."""

import locale
import plistlib

import polib
import pytest

from tests.games import GAME, PLACES, hall_with, waypoints, write_game
from tests.presenter.player import Player
from waypoints import World, load_game
from waypoints.core.languages import system_languages
from waypoints.presenter.settings import Settings

CODES = ["de", "pt_BR", "ru", "zh_Hans", "zh_Hant", "nb"]
CATALOGUES = {f"locale/{code}.po": f'msgid "Bell"\nmsgstr "{code}"\n' for code in CODES}


def bell_in(folder, language):
    return load_game(folder, language=language).objects["hall/bell"].label


@pytest.mark.parametrize(
    ("wanted", "found"),
    [
        ("zh_CN", "zh_Hans"),
        ("zh-TW", "zh_Hant"),
        ("zh-Hans-CN", "zh_Hans"),
        ("Russian_Russia", "ru"),
        ("Chinese (Simplified)_China", "zh_Hans"),
        ("Chinese (Traditional)_Taiwan", "zh_Hant"),
        ("Portuguese_Brazil.1252", "pt_BR"),
        ("pt_PT", "pt_BR"),
        ("de_AT.UTF-8@euro", "de"),
        ("no", "nb"),
        ("uk", "Bell"),
        ("C", "Bell"),
        ("POSIX", "Bell"),
        ("?!", "Bell"),
        (["fr", "ru", "de"], "ru"),
        (["en-GB", "de"], "Bell"),
    ],
    ids=str,
)
def test_the_closest_language_is_found(folder, wanted, found):
    assert bell_in(write_game(folder, files=CATALOGUES), wanted) == found


def test_a_game_in_another_language_says_so(folder):
    write_game(folder, PLACES, GAME + "language: fr", CATALOGUES)
    assert [bell_in(folder, wanted) for wanted in (["fr_CA", "de"], ["en", "de"])] == ["Bell", "de"]


def test_the_languages_of_windows_and_macos_are_read(folder, tmp_path, monkeypatch):
    write_game(folder, files=CATALOGUES)
    monkeypatch.delenv("LANGUAGE")
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.setattr(locale, "getlocale", lambda: ("Russian_Russia", "1251"))
    assert bell_in(folder, system_languages()) == "ru"
    (file := tmp_path / "Library" / "Preferences" / ".GlobalPreferences.plist").parent.mkdir(parents=True)
    file.write_bytes(plistlib.dumps({"AppleLanguages": ["fi-FI", "zh-Hant-TW"]}, fmt=plistlib.FMT_BINARY))
    assert bell_in(folder, system_languages()) == "zh_Hant"


def test_play_goes_on_in_the_language_that_is_chosen_in_the_menu(load, folder, tmp_path):
    player = Player(load(files=CATALOGUES), tmp_path / "saves")
    player.world.perform("give: key")
    player.press("object", "hall/lever")
    player.send("escape")
    player.buttons("language")
    assert player.labels[:4] == ["✓ English", "Deutsch", "Norsk bokmål", "Português (Brasil)"]
    player.buttons("language ru")
    assert (player.world.items, Settings.load().language) == (["key"], "ru")
    assert ["object", "hall/bell", "ru"] in player.state["targets"]
    player.press("waypoint", "hall/b")
    player.presenter.close()
    assert not any(entry.is_earlier_game for entry in player.presenter.saves.entries())
    assert "Try ru" in waypoints("play", folder, "--text", input="q\n").stdout


def test_a_translation_that_cannot_be_loaded_leaves_the_game_as_it_was(folder):
    write_game(folder, files={"locale/de.po": "nonsense"})
    printed = waypoints("play", folder, "--text", input="m\n6\n2\n3\n1\n1\nq\n").stdout
    assert "not a valid gettext file" in printed
    assert "== B ==" in printed, printed


LIGHT = hall_with("m: {states: {s: {choices: {Light: s, Save: s}}}}").replace(
    "bell: {", "bell: {label: Light, "
)


def labels(folder):
    world = World(load_game(folder, language="de")).start()
    choose = world.verbs["choose"]
    return [
        world.game.objects["hall/bell"].label,
        choose.label("Light"),
        choose.label("Save"),
        world.game.translate("Save"),
    ]


def test_the_same_words_in_two_roles_can_each_have_a_translation(folder):
    old = 'msgid "Light"\nmsgstr "Licht"\n\nmsgid "Save"\nmsgstr "Speichern"\n'
    write_game(folder, LIGHT, files={"locale/de.po": old})
    before = labels(folder)
    waypoints("translate", folder, "de")
    assert before == labels(folder) == ["Licht", "Licht", "Speichern", "Speichern"]

    catalogue = polib.pofile(str(folder / "locale" / "de.po"))
    for text, translation in (("Light", "Anzünden"), ("Save", "Retten")):
        catalogue.find(text, msgctxt="choice").msgstr = translation
    catalogue.save()
    waypoints("translate", folder, "de")
    assert labels(folder) == ["Licht", "Anzünden", "Retten", "Speichern"]

    write_game(folder, LIGHT.replace("label: Light, ", ""))
    waypoints("translate", folder, "de")
    assert labels(folder)[1] == "Anzünden"


def test_labels_choices_and_endings_fill_in_their_braces(load, tmp_path):
    hall = hall_with(
        "m: {states: {s: {choices: {'Pay {n + 2}': {do: {set: n += 5}}, Go: {do: {end: won}}}}}}"
    )
    hall = hall.replace("bell: {", "bell: {label: 'Rung {n:02} {1 // n}', ").replace(
        "b: {", "b: {label: '{word}', "
    )
    game = load(hall, GAME.replace("won: ", "won: 'You paid {n}.'").replace("key: ", "key: '{n} keys'"))
    player = Player(game, tmp_path)
    assert player.choices[0] == "Pay 2"
    assert {"Rung 00 ?", "hello"} < {label for _, _, label in player.state["targets"]}
    player.press("option", "choose Pay {n + 2}")
    player.world.perform("give: key")
    player.buttons("log")
    assert (player.menu["text"], player.state["panels"]["items"]) == ("> Pay 2", [["key", "5 keys"]])
    player.buttons("back")
    player.press("option", "choose Go")
    assert player.menu["text"] == player.world.ending.text == "You paid 5."


@pytest.mark.parametrize("label", ["{nobody}", "a { b", "{{n}}", "{}", "{n:zz}", "{n +}"])
def test_other_braces_stay_as_they_are_with_a_warning(load, label):
    game = load(PLACES.replace("bell: {", f"bell: {{label: '{label} {{n}}', "))
    assert World(game).start().verbs["click"].label("hall/bell") == f"Try {label} 0"
    assert any("will be shown as it is" in warning.message for warning in game.warnings)
