from tests.games import GAME, PLACES, hall_with, waypoints, write_game


def play(folder, *keys):
    return waypoints("play", folder, "--text", input="".join(f"{key}\n" for key in keys)).stdout


def places(output):
    return [line.strip("= ") for line in output.splitlines() if line.startswith("==")]


def test_arrival_autosaves_and_c_continues(folder):
    assert "continue" not in play(write_game(folder), 1)
    output = play(folder, "c")
    assert ("Type c to continue from: Autosave · B" in output, places(output)) == (True, ["A", "B"])


def test_s_saves_and_l_loads(folder):
    output = play(write_game(folder), "s", 1, "l", 2)
    assert ("Saved." in output, "2. Quick save · A" in output, places(output)) == (
        True,
        True,
        ["A", "B", "A"],
    )


def test_new_games_do_not_push_out_the_old_ones_autosave(folder):
    play(write_game(folder), 1, 2)
    for _ in range(2):
        play(folder, 1, 1, 1, 1)
    assert "Earlier game · C" in play(folder, "l")


def test_a_refused_save_leaves_the_game_as_it_was_and_offers_an_earlier_one(folder):
    play(write_game(folder), 1, 2)
    write_game(folder, PLACES.replace("  c:", "  d:").replace("[c]", "[d]"))
    output = play(folder, "c", 2, "c", 1)
    assert ".json: the game no longer has the waypoint 'hall/c'." in output
    assert places(output) == ["A", "B"]


def test_saves_follow_an_id_and_games_without_one_keep_apart(tmp_path):
    for extra, is_shared in (("", False), ("id: same", True)):
        play(write_game(tmp_path / "one" / "game", PLACES, GAME + extra), 1)
        assert ("continue" in play(write_game(tmp_path / "two" / "game", PLACES, GAME + extra))) is is_shared


def test_a_wait_of_any_length_can_be_asked_for(folder):
    lit = "{after: {5ms: dark}, on: {bell.clicked: {do: {end: won}}}}"
    write_game(folder, hall_with(f"m: {{states: {{dark: {{after: {{700ms: lit}}}}, lit: {lit}}}}}"))
    assert ["The end" in play(folder, wait, 2) for wait in ("w 702ms", "wait 1s", "w soon")] == [
        True,
        False,
        False,
    ]
