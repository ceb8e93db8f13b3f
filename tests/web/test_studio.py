"""The studio, in a real browser."""

import json
import re
import shutil
from contextlib import ExitStack
from textwrap import dedent

import pytest
from playwright.sync_api import expect

from tests.games import GAME, PLACES, ROOT, hall_with, waypoints, write_game
from tests.media import STUDY
from tests.web.designer import Designer, studio_at
from tests.web.test_page import AWKWARD, violations
from waypoints import load_game


@pytest.fixture
def studio(browser, folder):
    """Opens the game in `folder`. Nothing may fail in the page, or ask another site for anything."""
    faults = []
    with ExitStack() as stack:

        def open_it():
            address = stack.enter_context(studio_at(folder))
            profile = stack.enter_context(browser.new_context(viewport={"width": 1200, "height": 760}))
            profile.set_default_timeout(60_000)
            profile.on("weberror", lambda error: faults.append(error.error.stack))
            profile.on("dialog", lambda dialog: faults.append(dialog.message))
            profile.on(
                "request", lambda it: it.url.startswith((address, "blob:", "data:")) or faults.append(it.url)
            )
            return Designer(profile.new_page(), address)

        yield open_it
    assert faults == []


def group(inside, name):
    return inside.get_by_role("group", name=name, exact=True).first


def add_action(designer, inside, verb, argument):
    inside.get_by_role("button", name="action", exact=True).last.click()
    designer.choose(inside.get_by_role("combobox", name="action").last, verb, verb)
    if verb in ("give", "take"):
        designer.press(f"Add to {verb}", inside)
    designer.type(inside.locator(".action").last.locator(".keys :is(input, textarea)").first, argument)


VAULT = """\
# yaml-language-server: $schema=../.schemas/scene.json
with: [study]

objects:
  room: {use: room, at: [6.7, 2.5, 0], with: {size: [6, 6, 3], walls: plaster, doors: west}}
  lamp: {use: ceiling_lamp, at: [6.7, 2.5, 3]}
  gate:
    use: door
    at: [3.65, 2.5, 0]
    rotate: 90
    locked: true
    joins: [entrance, study/to_vault]
    outputs:
      - {on: used(iron_key), target: self, input: unlock}
      - {on: used(iron_key), target: self, input: open}

waypoints:
  entrance:
    at: [5.2, 2.5, 0]
    enables: gate
"""


def test_a_game_is_made_played_broken_and_mended_without_typing_yaml(studio, folder):
    waypoints("new", folder)
    it = studio()
    page, inspector = it.page, it.inspector
    it.add("room", Name="vault", On_its_side="east")
    it.wait_for_the_scene("vault")

    # A waypoint at the far end of the new room, and a key on the floor beside it.
    x, y = it.middle(it.mark("waypoint entrance"))
    it.add("waypoint", it.editor, Name="corner")
    with it.saving("Add the waypoint 'corner'"):
        page.mouse.click(x + 110, y - 20)
    it.add("object", it.editor, What="shape box", Name="iron_key")
    with it.saving("Add the object 'iron_key'"):
        page.mouse.click(x + 150, y - 70)
    it.select("waypoint", "vault/corner")
    it.add("machine", inspector, Name="take_it", Made_of="template pickup")
    expect(inspector).to_contain_text("Not saved yet")
    it.choose(inspector.get_by_role("combobox", name="object"), "iron_key")
    expect(inspector).to_contain_text("There is no item called 'iron_key'")
    with it.saving("Add the machine 'take_it'"):
        it.choose(inspector.get_by_role("combobox", name="item"), "iron_key", "iron_key")

    # A locked door on the way back, which the key opens through two connections.
    it.select("scene", "vault")
    it.wait_for_the_scene("vault")
    it.add("object", it.editor, What="prefab door", Name="gate")
    with it.saving("Add the object 'gate'"):
        page.mouse.click(x - 40, y)
    with it.saving("Change the object 'gate'"):
        inspector.get_by_role("combobox", name="locked").select_option("true")
    it.tab("Wiring")
    for row, input in enumerate(("unlock", "open")):
        it.press("Add connection")
        cells = it.tools.locator("tbody tr").nth(row)
        it.choose(cells.get_by_role("combobox", name="When"), "used(iron_key)")
        it.choose(cells.get_by_role("combobox", name="Target"), "self")
        with it.saving("Change the object 'gate'"):
            it.choose(cells.get_by_role("combobox", name="Input"), input)

    # A machine of one's own, in the study: the rug drops the player into the vault.
    it.select("waypoint", "study/middle")
    it.add("machine", inspector, Name="trap", First_state="waiting")
    it.add("state", it.editor, Name="sprung")
    expect(it.state("sprung")).to_be_visible()
    page.wait_for_timeout(300)
    it.drag(it.middle(it.state("waiting").locator(".grip")), it.middle(it.state("sprung")))
    it.choose(page.get_by_role("dialog").get_by_role("combobox", name="Event"), "rug.clicked", "rug")
    with it.saving("Add a transition to 'sprung'"):
        it.press("Add", page.get_by_role("dialog"))
    it.press("Add to enables", inspector)
    with it.saving("Change the state 'waiting'"):
        it.choose(inspector.get_by_role("combobox", name="enables"), "rug")
    it.state("sprung").click()
    expect(inspector.get_by_role("heading")).to_contain_text("sprung")
    with it.saving("Change the state 'sprung'"):
        add_action(it, group(inspector, "do"), "teleport", "vault/entrance")

    expect(it.state("waiting").locator(".active")).to_be_visible()
    it.play("object", "study/rug")
    expect(it.state("sprung").locator(".active")).to_be_visible()
    expect(it.editor.locator(".flash")).to_be_attached()
    steps = """
        waypoint vault/corner, object vault/iron_key, waypoint vault/entrance, item iron_key,
        object vault/gate, waypoint study/to_vault, waypoint study/door, waypoint study/middle,
        waypoint study/table, object study/key, waypoint study/middle, waypoint study/door,
        object study/door
    """
    for step in steps.split(","):
        it.play(*step.split())
    expect(it.game.get_by_text("You step out into the sunshine.")).to_be_visible()
    it.press("Record")
    with it.saving("Record playthroughs/through_the_vault.yaml"):
        it.type(page.get_by_role("dialog").get_by_label("Name"), "through the vault")

    it.tab("Proof")
    it.press("Prove")
    expect(it.tools).to_contain_text("Proved: the game can be won")
    sound = {path: path.read_bytes() for path in folder.rglob("*.yaml")}
    it.select("object", "vault/iron_key")
    it.show_key("visible")
    with it.saving("Change the object 'iron_key'"):
        inspector.get_by_role("combobox", name="visible", exact=True).select_option("false")
    it.press("Prove")
    expect(it.tools).to_contain_text("Refuted")
    it.press("Replay the way to get stuck")
    expect(page.get_by_label("The game").first).to_contain_text("Paused at the end of the replay")
    assert it.ask("live", since=0)["here"] == "vault/entrance"
    inspector.get_by_role("textbox", name="at", exact=True).press("Control+z")
    expect(page.get_by_role("banner")).to_contain_text("Undone: Change the object 'iron_key'")
    assert {path: path.read_bytes() for path in folder.rglob("*.yaml")} == sound

    assert "0 warnings" in waypoints("check", folder).stdout
    assert "2 passed, 0 failed" in waypoints("test", folder).stdout
    written = re.sub(
        r"  (iron_key: |corner:\n(    .*\n)*).*\n?", "", (folder / "scenes" / "vault.yaml").read_text()
    )
    assert written == VAULT
    assert (
        dedent("""\
        machines:
          trap:
            states:
              waiting:
                enables: rug
                on:
                  rug.clicked: sprung
              sprung:
                do:
                  - teleport: vault/entrance
        """)
        .replace("\n", "\n    ")
        .rstrip()
        in (folder / "scenes" / "study.yaml").read_text()
    )


def test_handles_links_and_a_dropped_model_change_the_scene(studio, folder):
    write_game(folder)
    it = studio()
    it.page.mouse.click(*it.middle(it.mark("waypoint c")))
    expect(it.inspector.get_by_role("heading")).to_contain_text("waypoint c")
    it.press("Link")
    with it.saving("Link hall/c and hall/a"):
        it.page.mouse.click(*it.middle(it.mark("waypoint a")))
    it.select("object", "hall/bell")
    it.wait_for_the_scene()
    it.press("Look at what is selected (F)")
    x, y = it.middle(it.editor.locator("canvas"))
    for tool, description, start in (
        ("Move (1)", "Move", 45),
        ("Scale (3)", "Scale", 45),
        ("Turn (2)", "Turn", 0),
    ):
        it.press(tool)
        it.press("Look at what is selected (F)")
        it.wait_for_the_scene()
        with it.saving(f"{description} the object 'bell'"):
            it.drag((x + start, y + start / 8) if start else (x + 5, y + 40), (x + 100, y + 12))
        it.wait_for_the_scene()
    bell = load_game(folder).objects["hall/bell"].spec
    assert (bell.at[0] > 0.2, bell.at[1:], bell.size[0] > 1.2, bell.size[1:], any(bell.rotate)) == (
        True,
        (3, 1.6),
        True,
        (1, 1),
        True,
    )
    files = it.page.evaluate_handle(
        (
            "(bytes) => { const it = new DataTransfer(); it.items.add(new File([new"
            " Uint8Array(bytes)], 'My study.glb')); return it; }"
        ),
        list(STUDY),
    )
    with it.saving("Add the object 'my_study'"):
        it.editor.locator("canvas").dispatch_event(
            "drop", {"dataTransfer": files, "clientX": x, "clientY": y}
        )
    assert load_game(folder).objects["hall/my_study"].body.model.path.read_bytes() == STUDY


def test_states_are_nested_renamed_and_deleted_and_arrows_dragged(studio, folder):
    write_game(folder, hall_with("m: {states: {a: {on: {ping: b}}, b: {on: {pong: c}}, c: }}"))
    it, hall = studio(), folder / "scenes" / "hall.yaml"

    def settled(state):
        it.page.wait_for_timeout(700)
        return it.middle(it.state(state))

    it.select("machine", "hall/m")
    it.press("ping", it.editor)
    with it.saving("Lead a transition to 'c'"):
        it.drag(it.middle(it.editor.get_by_title("Its end")), settled("c"))
    with it.saving("Move the state 'c' into the state 'b'"):
        it.drag(settled("c"), settled("b"))
    it.press("Rename")
    with it.saving("Rename the state 'c' to 'deep'"):
        it.type(it.page.get_by_role("dialog").get_by_label("Name"), "deep")
    assert "m: {states: {a: {on: {ping: deep}}, b: {on: {pong: deep}, states: {deep: }}}}" in hall.read_text()
    it.press("Breakpoint")
    it.tab("Blackboard")
    it.tab("Events")
    it.press("Send ping")
    expect(it.page.get_by_label("The game").first).to_contain_text("Paused at hall/m.deep")
    it.press("Rewind one input")
    expect(it.state("a").locator(".active")).to_be_visible()
    with it.saving("Delete the state 'deep'"):
        it.press("Delete")
    assert "m: {states: {a: , b: }}" in hall.read_text()


def test_the_text_editor_and_another_one_work_on_the_same_file(studio, folder):
    write_game(folder, PLACES.lstrip().replace("\n", "\r\n").encode())
    it, hall = studio(), folder / "scenes" / "hall.yaml"
    it.select("object", "hall/bell")
    it.tab("Text")
    hall.write_bytes(hall.read_bytes().replace(b"[0, 3, 1.6]", b"[0, 4, 1.6], color: bleu"))
    expect(it.inspector.get_by_label("at", exact=True).last).to_have_value("0, 4, 1.6")
    expect(it.editor.locator(".cm-lintRange-error")).to_have_text("bleu")
    expect(it.page.get_by_role("banner")).to_contain_text("The last version without one is playing")
    it.editor.locator(".cm-lintRange-error").dblclick()
    with it.saving("Edit scenes/hall.yaml"):
        it.page.keyboard.type("blue")
    assert hall.read_bytes().decode() == PLACES.lstrip().replace("\n", "\r\n").replace(
        "0, 3, 1.6]", "0, 4, 1.6], color: blue"
    )
    expect(it.tools).not_to_contain_text("not a colour")


def test_a_conversation_is_a_script_and_a_hotspot_is_placed_by_pointing(studio, folder):
    shutil.copytree(ROOT / "scenes" / "tour", folder)
    it = studio()
    it.select("waypoint", "hotel/lobby")
    it.wait_for_the_scene()
    it.add("hotspot", it.editor, Name="clock")
    with it.saving("Add the object 'clock'"):
        it.page.mouse.click(*it.middle(it.editor.locator("canvas")))
    assert re.search(
        r"clock: \{yaw: 0, pitch: 0, card: ", (scene := folder / "scenes" / "hotel.yaml").read_text()
    )
    it.select("waypoint", "hotel/lobby")
    it.add("conversation", it.inspector, Name="chat")
    it.editor.get_by_role("button", name="action", exact=True).click()
    it.choose(it.editor.get_by_role("combobox", name="action").last, "options")
    it.press("option", it.editor)
    with it.saving("Change the conversation 'chat'"):
        it.type(it.editor.get_by_label("options key"), "Who, me?")
    with it.saving("Change the conversation 'chat'"):
        add_action(it, it.editor.locator(".entry"), "say", "Yes: you.")
    script = '- say: "Hello."\n- options:\n    Who, me?:\n      - say: "Yes: you."\n'
    assert script.replace("\n", "\n" + " " * 10).rstrip() in scene.read_text()


def test_a_strangers_text_stays_text_and_every_panel_is_clean_for_axe(studio, folder):
    text = json.dumps(AWKWARD.replace("{", ""))
    hall = hall_with(f"m: {{states: {{s: {{do: {{say: {text}}}, choices: {{{text}: t}}}}, t: }}}}")
    write_game(folder, hall.replace("bell: {", f"bell: {{label: {text}, "), f"title: {text}\n{GAME}")
    it, found = studio(), []
    for thing, view, tab in (
        ("object hall/bell", "Scene", "Wiring"),
        ("state s", "Machine", "Trace"),
        ("game ", "Text", "Blackboard"),
    ):
        it.select(*thing.split(" "))
        it.tab(view)
        it.tab(tab)
        it.page.wait_for_timeout(800)
        assert it.page.locator("img, body script").count() == 0
        found += violations(it.page, iframes=False)
    assert it.page.get_by_role("heading", level=1).text_content() == AWKWARD
    assert not found, "\n".join(map(str, found))
