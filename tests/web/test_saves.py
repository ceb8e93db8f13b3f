"""Saves last in the browser, and none is lost without the player being told."""

from tests.games import GAME, PLACES
from tests.web.player import Player
from waypoints import World, load_game
from waypoints.saves import capture, read_save, resume

FAILING_STORAGE = "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); }"


def walk_to_b(player):
    player.press("waypoint", "hall/b")
    player.until("told.surroundings.waypoint == 'hall/b' && !told.move")
    player.frames()


def continued(page, address):
    player = Player(page).open(address)
    player.press("button", "continue")
    player.until("!told.panels.menu")
    return player


def test_a_closed_tab_keeps_its_last_step_and_another_game_does_not_see_it(visit, publish, host, folder):
    player = visit(address := publish())
    walk_to_b(player)
    profile = player.page.context
    player.page.close()
    assert continued(profile.new_page(), address).told("surroundings.waypoint") == "hall/b"
    (folder / "game.yaml").write_text(f"id: other\n{GAME}")
    other = Player(profile.new_page()).open(host.publish(folder, "another game"))
    assert other.told("panels.menu.buttons")[0][0] == "start"


def test_a_second_tab_sees_the_firsts_saves_and_replaces_none_of_its_autosaves(visit, publish):
    first = visit(address := publish())
    second = Player(first.page.context.new_page()).open(address).start()
    second.press("object", "hall/bell")
    second.until_true(second.inputs)
    walk_to_b(first)
    first.choose_in_the_menu("save", "save slot_1")
    first.until("told.panels.notice == 'Saved.'")
    second.choose_in_the_menu("load")
    second.until("told.panels.menu.title == 'Load'")
    labels = [label.rpartition(" · ")[0] for _, label in second.told("panels.menu.buttons")]
    assert labels[1:4] == ["Autosave · B", "Slot 1 · B", "Earlier game · A"]


def test_a_save_goes_to_the_desktop_and_back(visit, publish, folder, tmp_path):
    player = visit(publish())
    walk_to_b(player)
    with player.page.expect_download() as download:
        player.choose_in_the_menu("save", "export")
    world = World(load_game(folder))
    resume(world, read_save(download.value.path()))
    assert world.here == "hall/b"
    world.go("c")
    player.page.reload()
    player.press("button", "load")

    def import_a_file(text):
        (file := tmp_path / "save.json").write_text(text, "utf-8-sig")
        with player.page.expect_file_chooser() as chooser:
            player.press("button", "import")
        chooser.value.set_files(file)

    import_a_file("{")
    player.until("told.panels.menu.text.includes('cut off')")
    player.press("button", "back")
    import_a_file(capture(world).text())
    player.until("told.surroundings.waypoint == 'hall/c' && !told.panels.menu")


def test_storage_that_is_denied_is_told_of_at_once(context, publish, host):
    page, address = context().new_page(), publish()
    denial = b"IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError'); };"
    page.route(
        "**/*.js",
        lambda route: route.fulfill(body=denial + route.fetch().body(), content_type="text/javascript"),
    )
    player = Player(page).open(address).start()
    assert "not keeping your saves" in page.get_by_role("alert").inner_text()
    page.get_by_role("button", name="Close").click()
    walk_to_b(player)


def test_storage_that_is_full_is_told_of_and_leaving_is_questioned(visit, publish):
    player, questions = visit(publish()), []
    [worker] = player.page.workers
    worker.evaluate(f"() => {{ {FAILING_STORAGE} }}")
    walk_to_b(player)
    assert "not keeping your saves" in player.page.get_by_role("alert").locator("p").inner_text()
    player.page.on("dialog", lambda dialog: (questions.append(dialog.type), dialog.dismiss()))
    player.page.close(run_before_unload=True)
    player.until_true(lambda: questions == ["beforeunload"])


def test_a_hidden_tab_pauses_and_keeps_what_its_timers_did(visit, publish):
    machine = "machines: {m: {states: {s: {after: {500ms: {to: t, do: {set: n = 5}}}}, t: }}}"
    player = visit(address := publish(PLACES + machine, f"{GAME}report: n"))
    player.until("told.report.variables.n == 5")
    player.page.evaluate(
        "Object.defineProperty(document, 'hidden', {value:"
        " true}).dispatchEvent(new Event('visibilitychange'))"
    )
    player.until("told.is_paused")
    time = player.told("time")
    player.frames(10)
    assert player.told("time") == time
    later = continued(player.page.context.new_page(), address)
    assert later.told("time") >= time
