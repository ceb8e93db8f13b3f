"""Each edit changes the least text that it can, and writes what is new as a person would."""

from textwrap import dedent

import pytest

from tests.games import GAME, PLACES, hall_with
from tests.media import STUDY, picture
from tests.studio.desk import hall
from waypoints.tools.studio.edits.adding import NeedsMore, add_model
from waypoints.tools.studio.edits.machines import Cause
from waypoints.tools.studio.things import Thing
from waypoints.tools.studio.yaml_text.data import CannotEdit

LAID_OUT = dedent("""\
    # Le café
    objects:
      bell:   {label: Café 😀, shape: box, at: [0, 3, 1.6]}   # ding
      Lever:
        shape: box  # no place yet
      table: {use: table}
    waypoints:
      a:
        links:
        - b   # first

        label: |
          Hall
      b: {links: {to: d}}
      # Not ready.
      c:
      d: {at: [9, 9, 0], links: [a]}

    # The rules
    machines:
      m:
        states:
          shut:
            on:
              ping: open  # at last
              pong: {do: [say: 'Hello', set: n = 1]}
          # It stays so.
          open:
            do:
              # First this.
              - give: key
              - say: "Yours."  # kindly
""")
BELL, LEVER, M = hall("objects", "bell"), hall("objects", "Lever"), hall("machines", "m")
SHUT, OPEN = M.child("states", "shut"), M.child("states", "open")
PING = Cause("on", "ping")


def branch(form, index):
    return form["on"][index]["value"][0]


EDITS = {
    "move": (lambda it: it.move(BELL, (1.23456, 3, 0.5)), "[0, 3, 1.6]", "[1.235, 3, 0.5]"),
    "place": (lambda it: it.move(LEVER, (0, 0, 1)), "yet\n", "yet\n    at: [0, 0, 1]\n"),
    "turn": (lambda it: it.turn(BELL, (90, 0, 0)), "1.6]}", "1.6], rotate: 90}"),
    "scale": (lambda it: it.scale(BELL, (2, 2, 2)), "1.6]}", "1.6], size: 2}"),
    "widen": (
        lambda it: it.scale(hall("objects", "table"), (2, 1, 1)),
        "table}",
        "table, with: {width: 2.8}}",
    ),
    "fill an empty one": (
        lambda it: it.move(hall("waypoints", "c"), (1, 2, 0)),
        "  c:\n",
        "  c:\n    at: [1, 2, 0]\n",
    ),
    "link in a block": (lambda it: it.link("hall/a", "hall/c"), "first\n", "first\n    - c\n"),
    "link beside a lone one": (lambda it: it.link("hall/b", "hall/c"), "{to: d}", "[{to: d}, c]"),
    "link in brackets": (lambda it: it.link("hall/d", "hall/c"), "[a]", "[a, c]"),
    "unlink": (lambda it: it.unlink("hall/a", "hall/d"), ", links: [a]}", "}"),
    "a block of text": (
        lambda it: it.fill_in(hall("waypoints", "a"), label="Two\nlines"),
        "|\n      Hall",
        "|-\n      Two\n      lines",
    ),
    "text that needs quotes": (
        lambda it: it.fill_in(BELL, label="No: #1, *ever*"),
        "Café 😀",
        '"No: #1, *ever*"',
    ),
    "a colour": (lambda it: it.fill_in(LEVER, color="#102030"), "yet\n", 'yet\n    color: "#102030"\n'),
    "clear a key": (lambda it: it.fill_in(BELL, label=""), "label: Café 😀, ", ""),
    "a guard": (
        lambda it: it.fill_in(SHUT, lambda form: branch(form, 0).update({"if": "has('key')"})),
        "ping: open ",
        "ping: {if: has('key'), to: open} ",
    ),
    "a line keeps its quotes": (
        lambda it: it.fill_in(SHUT, lambda form: branch(form, 1)["do"][0].update(text="It's")),
        "'Hello'",
        "'It''s'",
    ),
    "an action among bare pairs": (
        lambda it: it.fill_in(
            SHUT, lambda form: branch(form, 1)["do"].append({"$verb": "give", "items": ["coin"]})
        ),
        "n = 1]",
        "n = 1, give: coin]",
    ),
    "a second argument": (
        lambda it: it.fill_in(OPEN, lambda form: form["do"][1].update({"for": "2s"})),
        'say: "Yours."',
        'say: {text: "Yours.", for: 2s}',
    ),
    "reorder": (
        lambda it: it.fill_in(OPEN, lambda form: form["do"].reverse()),
        '# First this.\n          - give: key\n          - say: "Yours."  # kindly',
        '- say: "Yours."  # kindly\n          # First this.\n          - give: key',
    ),
    "add a state": (lambda it: it.add(M.child("states", "gone")), "kindly\n", "kindly\n      gone:\n"),
    "add a transition": (
        lambda it: it.add_transition(OPEN, Cause("after", "2s"), "shut"),
        "kindly\n",
        "kindly\n        after:\n          2s: shut\n",
    ),
    "drag a transition": (lambda it: it.reconnect(SHUT, PING, 0, SHUT, "shut"), "ping: open", "ping: shut"),
    "delete a transition": (
        lambda it: it.remove_transition(SHUT, PING, 0),
        "          ping: open  # at last\n",
        "",
    ),
    "delete, and keep a comment": (lambda it: it.remove(hall("waypoints", "c")), "  c:\n", ""),
    "nest": (
        lambda it: it.nest(OPEN, SHUT),
        LAID_OUT[LAID_OUT.index("      # It stays") :],
        "        states:\n"
        + "".join(f"    {it}" for it in LAID_OUT[LAID_OUT.index("      # It stays") :].splitlines(True)),
    ),
}


@pytest.mark.parametrize(
    "saved_as", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")], ids=["LF", "BOM CRLF"]
)
@pytest.mark.parametrize("name", EDITS)
def test_an_edit_changes_only_what_it_must_and_is_undone(desk, saved_as, name):
    edit, old, new = EDITS[name]
    edit(it := desk(saved_as(LAID_OUT).encode()))
    assert it.contents()["scenes/hall.yaml"].decode() == saved_as(LAID_OUT.replace(old, new))
    edited = it.contents()
    it.undo()
    assert it.contents() == it.at_first
    it.redo()
    assert it.contents() == edited


def test_new_things_read_as_if_a_person_had_written_them(desk):
    it = desk("waypoints:\n  a:\n", "start: hall/a\n")
    it.add(hall("waypoints", "b"), "hall/a", (1, 2, 0))
    it.add(hall("objects", "coin"), "shape sphere", (1, 3, 0))
    it.add(Thing("game.yaml", ("items", "coin")))
    it.add(machine := hall("waypoints", "b", "machines", "purse"), "empty")
    actions = [
        {"$verb": "give", "items": ["coin"]},
        {"$verb": "say", "text": "Mine, now.", "if": "has('coin')"},
    ]
    it.fill_in(
        machine.child("states", "empty"),
        enables=["coin"],
        on=[{"key": "coin.clicked", "value": [{"do": actions}]}],
    )
    assert it.contents() == {
        "game.yaml": b"start: hall/a\nitems:\n  coin:\n",
        "scenes/hall.yaml": dedent("""\
            waypoints:
              a:
              b:
                at: [1, 2, 0]
                links: a
                machines:
                  purse:
                    states:
                      empty:
                        enables: coin
                        on:
                          coin.clicked:
                            do:
                              - give: coin
                              - {say: "Mine, now.", if: has('coin')}
            objects:
              coin: {shape: sphere, at: [1, 3, 0.15], size: 0.3}
            """).encode(),
    }


def test_a_line_that_grows_too_long_is_unfolded(desk):
    it = desk()
    wires = [{"on": "clicked", "target": ["lever"], "input": input} for input in ("hide", "disable")]
    it.fill_in(BELL, outputs=wires)
    assert it.changed_lines() == [
        "-  bell: {shape: box, at: [0, 3, 1.6]}",
        *("+  bell:", "+    shape: box", "+    at: [0, 3, 1.6]", "+    outputs:"),
        *(f"+      - {{on: clicked, target: lever, input: {input}}}" for input in ("hide", "disable")),
    ]


def test_a_refused_edit_names_the_lines_as_they_are_in_the_file(desk):
    it = desk(hall_with("m: {states: {s: {do: {hide: bell}}}}"))
    with pytest.raises(CannotEdit) as refusal:
        it.remove(BELL)
    lines = it.text("scenes/hall.yaml").splitlines()
    assert ["hide: bell" in lines[found.place.line - 1] for found in refusal.value.problems] == [True]


def test_deleting_takes_the_links_and_transitions_that_lead_there_but_nothing_else(desk):
    it = desk(
        hall_with("m: {states: {s: {on: {ping: t, pong: [{if: power, to: t}, s]}}, t: {do: {hide: bell}}}}")
    )
    with pytest.raises(CannotEdit, match="The state 't' still uses it"):
        it.remove(BELL)
    for thing in (hall("machines", "m", "states", "t"), hall("waypoints", "c"), BELL):
        it.remove(thing)
    assert [line for line in it.changed_lines() if line[0] == "+"] == [
        "+  m: {states: {s: {on: {pong: [s]}}}}",
        "+  a: {links: [b], enables: [lever]}",
        "+  b: {at: [-2, 3, 0]}",
    ]


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda it: it.move(hall("objects", "bell"), (1, 1, 1)), "shared with line 3, which says \\*box"),
        (lambda it: it.add(hall("waypoints", "A")), "already a waypoint 'A'"),
        (lambda it: it.add(hall("waypoints", "{x}")), "cannot be a name"),
        (
            lambda it: it.fill_in(hall("waypoints", "a"), links=[{"to": "nowhere"}]),
            "no waypoint called 'nowhere'",
        ),
        (lambda it: it.remove(hall("waypoints", "a")), "The game still uses it"),
        (lambda it: it.form(Thing("../outside.yaml")), "is gone"),
        (lambda it: it.save_text("evil.py", None, "print()"), "not one of the game's YAML files"),
    ],
)
def test_what_cannot_be_done_is_refused_and_changes_nothing(desk, edit, cause):
    it = desk("objects:\n  bell: &box {shape: box}\n  lever: {<<: *box}\nwaypoints: {a: }")
    with pytest.raises(CannotEdit, match=cause):
        edit(it)
    assert it.contents() == it.at_first


def test_what_comes_from_an_alias_or_a_prefab_says_so_and_leads_there(desk):
    it = desk(
        "objects:\n  bell: &box {shape: box}\n  lever: {<<: *box, use: grip}\nwaypoints: {a: }",
        files={"prefabs/grip.yaml": "color: red"},
    )
    assert [
        (found["place"]["file"], found["place"]["line"])
        for found in it.form(hall("objects", "lever"))["origins"]
    ] == [("prefabs/grip.yaml", 1), ("scenes/hall.yaml", 2)]
    it.move(hall("objects", "lever"), (1, 0, 0))
    assert it.changed_lines()[1] == "+  lever: {<<: *box, use: grip, at: [1, 0, 0]}"


def test_a_template_that_needs_more_waits_in_its_form(desk):
    it, machine = desk(), hall("waypoints", "a", "machines", "take")
    with pytest.raises(NeedsMore) as needed:
        it.add(machine, "template pickup")
    schema = it.form(machine, needed.value.form)["schema"]["properties"]["with"]["properties"]
    assert it.complete(machine, schema["item"]["names"], {}) == ["key", "coin"]
    it.save(machine, None, {**needed.value.form, "with": {"object": "bell", "item": "key"}})
    it.world.click("bell")
    assert it.world.items == ["key"]


def test_a_change_in_another_editor_is_never_overwritten(desk, folder):
    it, file = desk(), folder / "scenes" / "hall.yaml"
    shown, text = it.form(BELL)["data"], it.text("scenes/hall.yaml")
    file.write_text(mine := text.replace("[0, 3, 1.6]", "[7, 3, 1.6]"))
    for _ in ("before it is noticed", "and after"):
        for edit in (
            lambda: it.save(BELL, shown, {**shown, "label": "B"}),
            lambda: it.save_text("scenes/hall.yaml", text, ""),
        ):
            with pytest.raises(CannotEdit, match="another editor"):
                edit()
        it.studio.workspace.refresh()
    assert file.read_text() == mine
    it.fill_in(BELL, label="B")
    file.write_text(file.read_text() + "# Mine.\n")
    it.undo()
    assert file.read_text() == mine + "# Mine.\n"
    it.redo()
    file.write_text(mine := file.read_text().replace("label: B", "label: C"))
    with pytest.raises(CannotEdit, match="another editor"):
        it.undo()
    assert file.read_text() == mine


def test_a_game_with_a_mistake_opens_and_can_be_mended_but_not_made_worse(desk):
    it = desk(PLACES.replace("links: [c]", "links: [x]"))
    assert [(found["place"]["line"], found["message"][:31]) for found in it.problems()] == [
        (6, "There is no waypoint called 'x'")
    ]
    with pytest.raises(CannotEdit, match="not a colour"):
        it.fill_in(BELL, color="bleu")
    it.fill_in(BELL, color="blue")
    it.fill_in(hall("waypoints", "b"), links=[{"to": "c"}])
    assert it.world.here == "hall/a"
    it.save_text("game.yaml", it.text("game.yaml"), "start: [")
    with pytest.raises(CannotEdit, match="not valid YAML"):
        it.add(Thing("game.yaml", ("items", "cup")))


def test_an_edit_cannot_bring_in_a_plug_in_or_write_through_a_link(desk, folder, tmp_path):
    it = desk(files={"evil.py": "raise SystemExit"})
    with pytest.raises(CannotEdit, match="not trusted"):
        it.fill_in(Thing("game.yaml"), plugins=["evil.py"])
    (outside := tmp_path / "outside").mkdir()
    for name in ("playthroughs", "models"):
        (folder / name).symlink_to(outside)
    for edit in (
        lambda: it.record("run"),
        lambda: add_model(it.studio.editor, hall("objects", "m"), {"m.glb": STUDY}, (0, 0, 0)),
    ):
        with pytest.raises(CannotEdit, match="outside the game's folder"):
            edit()
    assert list(outside.iterdir()) == []


def test_a_dropped_model_is_copied_in_and_undone(desk):
    it = desk()
    with pytest.raises(CannotEdit, match="damaged"):
        add_model(it.studio.editor, hall("objects", "m"), {"m.glb": STUDY[:200]}, (0, 0, 0))
    add_model(it.studio.editor, hall("objects", "m"), {"../../m.glb": STUDY}, (1, 2, 0))
    assert (it.contents()["models/m.glb"], it.game.objects["hall/m"].spec.at) == (STUDY, (1, 2, 0))
    it.undo()
    assert it.contents() == it.at_first


def test_hotspots_and_markers_are_placed_by_their_direction(desk):
    it = desk(
        "waypoints:\n  a: {panorama: {image: p.png, heading: 30}}\n  b: {links: a}\n",
        files={"p.png": picture([(9, 9, 9)] * 2)},
    )
    it.add(spot := hall("waypoints", "a", "hotspots", "clock"), "", (2, 2, 1.6))
    assert {key: it.form(spot)["data"][key] for key in ("yaw", "pitch")} == {"yaw": "75", "pitch": "0"}
    it.move(spot, (0, 3, 4.6))
    assert it.game.objects["hall/clock"].body.frame.origin == pytest.approx((0, 2.83, 4.43), abs=0.01)
    it.move_marker("hall/a", "hall/b", (-1, 0, 1.6))
    assert "links: {to: b, yaw: -60, pitch: 0}" in it.text("scenes/hall.yaml")


def test_a_new_room_shares_a_doorway_and_a_door_fits_it(desk):
    it = desk(
        (
            "objects:\n  room: {use: room, with: {size: [3, 3, 3], windows:"
            " east}}\nwaypoints:\n  a: {at: [1, 0, 0]}\n"
        ),
        GAME,
    )
    with pytest.raises(CannotEdit, match="no room for a doorway"):
        it.add_room("yard", "hall", "east")
    it.add_room("yard", "hall", "west")
    it.world.go("to_yard")
    assert it.world.shown == ["hall/a", "yard/entrance"]
    it.add(hall("objects", "gate"), "prefab door", (-1.6, 0.4, 0))
    assert "gate: {use: door, at: [-1.55, 0, 0], rotate: 90, joins: [to_yard, yard/entrance]}" in it.text(
        "scenes/hall.yaml"
    )
    assert it.world.shown == ["hall/a"]
    it.world.click("gate")
    it.world.advance(700)
    assert (it.world.shown, it.world.loaded) == (["hall/a", "yard/entrance"], ["hall", "yard"])
