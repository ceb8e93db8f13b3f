"""Every diagnostic has an example here. A ‸ marks where it must point, and it must be the only one."""

from textwrap import dedent

import pytest

from tests.games import GAME, PLACES, hall_with, write_game
from waypoints import LoadError, load_game, load_playthroughs


def state(text):
    body = "".join(f"      {line}\n" for line in dedent(text).strip("\n").splitlines())
    return {"scenes/hall.yaml": hall_with(f"m:\n  states:\n    other:\n    s:\n{body}")}


def do(text):
    return state("do:\n" + "".join(f"  {line}\n" for line in dedent(text).strip("\n").splitlines()))


def guard(text):
    return state(f"on:\n  bump:\n    if: {text}")


def machine(text):
    return {"scenes/hall.yaml": hall_with(f"m: {text}")}


def thing(text):
    return {"scenes/yard.yaml": f"objects:\n  thing:\n    {text}\n"}


def place(text):
    return {"scenes/yard.yaml": f"waypoints:\n  well:\n    {text}\n"}


def game(old, new):
    assert old in GAME
    return {"game.yaml": GAME.replace(old, new)}


def step(text):
    return {"playthroughs/walk.yaml": f"steps:\n  - {text}\n"}


CASES = [
    # Misspelt names of every kind.
    (place("links: [‸hall/bb]"), "no waypoint called 'hall/bb'. Did you mean 'hall/b'?"),
    (place("links: [‸b]"), "Did you mean 'hall/b'?"),
    (place("links: [‸hal/b]"), "Did you mean 'hall/b'?"),
    (place("links: ‸hall/a, hall/b"), "A list is written in brackets: [hall/a, hall/b]"),
    (place("enables: [‸hall/bel]"), "Did you mean 'hall/bell'?"),
    (place("facing: ‸hall/levr"), "Did you mean 'hall/lever'?"),
    (place("visual: ‸rign"), "no visual called 'rign'. Did you mean 'ring'?"),
    (place("visual: {use: figure, pose: ‸raech}"), "Did you mean 'reach'?"),
    (place("visual: {use: ring, ‸colour: red}"), "Did you mean 'color'?"),
    (place("visual: ‸{color: red}"), "needs 'use'"),
    (place("chapter: ‸night"), "no chapter called 'night'"),
    ({"scenes/yard.yaml": "with: [‸hal]"}, "Did you mean 'hall'?"),
    (game("hall/a", "‸hall/aa"), "Did you mean 'hall/a'?"),
    (game("hall/a", "‸a"), "Did you mean 'hall/a'?"),
    (game("coin: ", "coin: {made_from: [key, ‸kye]}"), "Did you mean 'key'?"),
    (game("by: int", "by: ‸integer"), "Choose from: bool, int, float, text."),
    (thing("sends: ‸pign"), "Did you mean 'ping'?"),
    (thing("shape: ‸shpere"), "Did you mean 'sphere'?"),
    (thing("color: ‸gren"), "Did you mean 'green'?"),
    (do("- give: ‸kye"), "no item called 'kye'. Did you mean 'key'?"),
    (do("- end: ‸wno"), "Did you mean 'won'?"),
    (do("- set: ‸powr = true"), "no variable called 'powr'. Did you mean 'power'?"),
    (do("- ‸sya: hello"), "no action called 'sya'. Did you mean 'say'?"),
    (do("- send: bump(‸bye=1)"), "Did you mean 'by'?"),
    (do('- say: "Rung {‸nn} times"'), "Did you mean 'n'?"),
    (do("- load: ‸hal"), "Did you mean 'hall'?"),
    (state("on: {ping: ‸ohter}"), "no state of 'hall/m' called 'ohter'. Did you mean 'other'?"),
    (state("on: {‸bel.clicked: other}"), "Did you mean 'bell'?"),
    (state("on: {‸bell.clikced: other}"), "Did you mean 'bell.clicked'?"),
    (state("on: {‸move.ended: other}"), "Did you mean 'move.end'?"),
    (state("on: {‸arive.end: other}"), "Did you mean 'arrive.end'?"),
    (state("on: {bell.used(‸kye): other}"), "Did you mean 'key'?"),
    (state("on: {‸bumpp: {if: event.by > 1, to: other}}"), "Did you mean 'bump'?"),
    (guard("has(‸'kye')"), "Did you mean 'key'?"),
    (guard("‸hsa('key')"), "no function called 'hsa'. Did you mean 'has'?"),
    (guard("state(‸'mm') == 's'"), "Did you mean 'm'?"),
    (guard("state('m') == ‸'ohter'"), "Did you mean 'other'?"),
    (guard("state('m') in ['s', ‸'ohter']"), "Did you mean 'other'?"),
    (guard("‸bell.visibel"), "Did you mean 'visible'?"),
    (guard("‸event.bye > 1"), "Did you mean 'by'?"),
    (guard("word == 'é' and ‸powr"), "Did you mean 'power'?"),
    (state("on: {move.end: {if: event.source == ‸'hall/aa'}}"), "Did you mean 'hall/a'?"),
    (machine("{start: ‸frist, states: {first: }}"), "Did you mean 'first'?"),
    (machine("{use: ‸pikcup}"), "no template called 'pikcup'. Did you mean 'pickup'?"),
    (machine("{use: pickup, with: {‸objet: bell, item: key}}"), "Did you mean 'object'?"),
    (machine("{use: pickup, with: {object: ‸bel, item: key}}"), "Did you mean 'bell'?"),
    (machine("{use: ‸pickup}"), "needs more under 'with': {object: ...}"),
    (machine("{use: sequence, with: {order: [bell, ‸levr]}}"), "Did you mean 'lever'?"),
    # Unknown and repeated keys.
    (thing("‸colour: red"), "'colour' is not a key of an object. Did you mean 'color'?"),
    ({"scenes/hall.yaml": PLACES.replace("waypoints:", "‸waypionts:")}, "Did you mean 'waypoints'?"),
    (thing("shape: box\n    ‸shape: cone"), "'shape' is repeated: it is also on line 3."),
    (thing("shape: box\n    ‸Shape: cone"), "'Shape' is repeated"),
    ({"scenes/yard.yaml": "objects:\n  café:\n  ‸CAFE\u0301:\n"}, "is repeated: it is also on line 2."),
    (state("on:\n  bell.clicked: s\n  ‸hall/bell.clicked: other"), "is repeated"),
    (state("after:\n  1s: s\n  ‸1000ms: other"), "is repeated"),
    (
        {"scenes/yard.yaml": "machines: {m: &m {states: {s: }}}\nwaypoints: {w: {machines: {‸m: *m}}}"},
        "already has a machine",
    ),
    ({"scenes/hall.yml": "‸"}, "hall.yaml has the same name"),
    # Tabs and broken YAML.
    ({"scenes/hall.yaml": "waypoints:\n‸\ta:\n"}, "indented with a tab. Use spaces."),
    ({"scenes/hall.yaml": "waypoints:\n  a:\n    at: [0, 0, 0]\n  ‸\tlinks: []\n"}, "indented with a tab"),
    ({"scenes/hall.yaml": "waypoints:\n‸\xa0\xa0a:\n"}, "no-break space"),
    (thing("use: table\n    ‸width: 2"), "'width' is a parameter. Move it under 'with'"),
    (thing("use: ceiling_lamp\n    ‸arms: 3"), "'arms' is a parameter. Move it under 'with'"),
    (thing("use: door\n    with: {‸locked: true}"), "Other keys go beside 'use'."),
    (machine("{use: sequence, with: {order: bell}, ‸do: {end: won}}"), "'do' is a parameter. Move it"),
    (thing("shape:‸\xa0box\n    glow: true"), "no-break space"),
    ({"scenes/yard.yaml": "‸```yaml\nobjects:\n"}, "Markdown fence"),
    ({"scenes/yard.yaml": "objects:\n‸\tx: {groups: ghosts}"} | do("- show: ghosts"), "indented with a tab"),
    (thing("at: ‸[1, 2, 3\n    shape: box"), "The bracket that opens here is not closed"),
    (thing('label: ‸"Open\n    shape: box'), "never closed"),
    (thing("shape: box\n   ‸at: [1, 2, 3]"), "does not line up"),
    (thing("shape: box\n    ‸color red\n    glow: true"), "needs a colon"),
    ({"scenes/yard.yaml": "objects: {thing: {‸shape:box}}"}, "Put a space after the colon"),
    ({"scenes/yard.yaml": "objects:\n---\n‸waypoints:\n"}, "A second document"),
    (thing("label: a‸\x07"), "control character"),
    # What YAML would lose or misread.
    (do("- say: ‸Go to room #304"), '- say: "Go to room #304"'),
    (thing("color:‸ #b08d57"), 'color: "#b08d57"'),
    (
        {"scenes/yard.yaml": "objects:\n  thing: {color: ‸#b08d57, shape: box}\n"},
        '{color: "#b08d57", shape: box}',
    ),
    (guard("‸!power"), 'if: "!power"'),
    (do("- say: ‸Note: the door is shut"), '- say: "Note: the door is shut"'),
    (do("- say: ‸It says:"), '- say: "It says:"'),
    (do('- say: ‸"Hello," she said'), r'- say: "\"Hello,\" she said"'),
    (do("- say: ‸{n} rings"), '- say: "{n} rings"'),
    (do("- say: ‸{n}"), 'say: "{n}"'),
    (do("- say: ‸[whispers] come in"), '- say: "[whispers] come in"'),
    (do("- say: ‸*sigh* not again"), '- say: "*sigh* not again"'),
    (do("- say: ‸&co is closed"), '- say: "&co is closed"'),
    (do("- say: ‸@home"), '- say: "@home"'),
    (do("- say: {text: ‸Hello, world}"), 'text: "Hello, world"'),
    (do("- say: {text: ‸Well, who, who: Bob}"), 'text: "Well, who"'),
    (state("do: [say: Hello, ‸world]"), "If a comma cut it off"),
    (state("do: ‸[say: Note: this]"), "must be put in quotes"),
    (state("choices:\n  Ask: ‸why: other"), '"Ask: why": other'),
    (thing(r'model: ‸"art\door.glb"'), "backslash"),
    (step("expect:\n      said:\n        - ‸Note: hello"), 'put it in quotes: "Note: hello"'),
    (do("- say: ‸'It's locked'"), '''- say: "It's locked"'''),
    (state("choices: {‸Yes, please: other}"), "a comma ends the key 'Yes'"),
    (state("choices:\n  Open:\n  ‸to: other"), "Indent it under the choice above"),
    (state("on:\n  ping:\n    ‸say: Hi"), "Actions go in a list under 'do'."),
    (do("‸-say: Hi"), "Put a space after the '-'."),
    (do("- set: power = ‸yes"), "Write true or false"),
    (step("expect:‸"), "checks nothing"),
    (step("expect: ‸{if: }"), "checks nothing"),
    ({"playthroughs/walk.yaml": "‸steps: []"}, "has no steps"),
    # Wrong types.
    (thing("at: ‸[1, 2]"), "Expected three numbers, as in [2, 3, 1.2], not 2."),
    (thing("at: ‸[1,5, 2, 3]"), "Decimals take a point"),
    (thing("at: ‸1, 2, 3"), "in brackets: [1, 2, 3]"),
    (thing("at: [1, ‸two, 3]"), "Expected a number, not 'two'."),
    (thing("at: [1, ‸nan, 3]"), "Expected a number"),
    (thing("material: ‸{metallic: 1}"), "Write this material under 'materials' in game.yaml"),
    (thing("light: ‸{towards: [1, 0, 0]}"), "Only a spot lamp has 'towards'."),
    (thing("size: ‸0"), "Expected a number above 0"),
    (thing("visible: ‸maybe"), "Expected true or false, not 'maybe'."),
    (thing("label: ‸[a, b]"), "Expected text, not a list."),
    (thing("shape: box\n    model: ‸scenes/hall.yaml"), ("not both", "must be a .glb or .gltf file")),
    (
        {"scenes/yard.yaml": "objects:\n  thing: ‸box"},
        "An object is written as 'key: value' lines, not 'box'.",
    ),
    ({"scenes/yard.yaml": "objects:\n  ‸- thing: {}"}, "Remove the '-' or"),
    ({"scenes/yard.yaml": "objects:\n  ‸front door: {}"}, "Try 'front_door'."),
    ({"scenes/back yard.yaml": "‸"}, "Try 'back_yard'."),
    (guard("‸n"), '"n" is a whole number, but true or false is needed here.'),
    (guard("‸n == 'one'"), "never equal"),
    (guard("‸word == 12"), "Put it in quotes: '12'"),
    (guard("n ‸= 1"), "To compare, write '=='."),
    (guard("power &‸& power"), "Write 'and' for '&&'."),
    (guard("‸n / 2 > 1"), "To divide, write '//'."),
    (guard("has(‸key)"), "a name in quotes: 'key'"),
    (guard("‸has()"), "Write has('ITEM')."),
    (guard("word == ‸goodbye"), "put it in quotes: 'goodbye'"),
    (guard("‸__import__('os').system"), "Write NAME.PROPERTY"),
    (guard("‸n ** 2 > 1"), "not part of the expression language"),
    (do("- set: n = ‸1.5"), "is a number, but a whole number is needed here"),
    (do("- set: ‸power"), "needs '=', '+=' or '-='"),
    (do("- set: ‸{power: true}"), "set: power = true"),
    (do("- set: n = ‸event.by"), "'event' can be read only in"),
    (do("- send: ‸bump"), "Write bump(by=...)."),
    (do("- send: bump(by=‸'x')"), "is text, but a whole number is needed"),
    (do("- send: ‸bell.clicked"), "Only the engine sends"),
    (do('- say: "a ‸{ b"'), "write '{{'"),
    (do('- say: "‸{n:999999}"'), "is not a format"),
    (do("- say:‸"), "'say' needs a value."),
    (do("- ‸give key"), "- give: key"),
    (game("n: 0", "n: 0, ‸if: 1"), "has a meaning of its own"),
    (game("n: 0", "n: 0, ‸101: 1"), "would be read as a number"),
    (game("n: 0", "n: ‸{start: 5, max: 3}"), "between 'min' and 'max'"),
    (game("word: hello", "word: ‸{start: hello, max: 3}"), "Only a number"),
    (game("n: 0", "n: ‸{max: 3}") | do("- set: n += 1"), "A variable needs 'start'."),
    (game("start:", "format: ‸2\nshiny: new\nstart:"), "Update panda3d-waypoints"),
    (game("start: hall/a", "‸title: Nothing"), "as in 'start: hall/a'"),
    # Durations.
    (do("- wait: ‸2"), "needs a unit. Write 2s or 2ms."),
    (do("- wait: ‸soon"), "Expected a duration such as"),
    (do("- wait: ‸0.5ms"), "not a whole number of milliseconds"),
    (state("after: {‸5: other}"), "needs a unit"),
    (state("after: {‸0s: other}"), "must be above zero"),
    # Arguments under the wrong key.
    (do("- say: hello\n  ‸who: Bob"), "- say:\n        text: hello\n        who: Bob"),
    (do("- link:\n  ‸from: a\n  to: b"), "- link:\n        from: a\n        to: b"),
    (do("- if:\n  ‸condition: power\n  do: [give: key]"), "- if:\n        condition: power\n        do: ..."),
    (do("- say: hello\n    who‸: Bob"), "indented under one that already has a value"),
    (do("- say: hello\n  ‸give: key"), "needs a '-' of its own"),
    (state("on:\n  ping:\n  ‸to: other"), "indented under the wrong key?"),
    (state("‸links: [b]"), "It belongs in a waypoint: is it indented under the wrong key?"),
    (step("expect:\n    ‸at: a"), "Indent it further, under 'expect'."),
    # Rules of the format.
    (state("exit: [‸wait: 1s]"), "only the 'do' of a state, a trigger or a rule can wait"),
    (state("on: {ping: {do: [‸say: {text: Hi, for: 1s}]}}"), "'say' waits"),
    (state("exit: [if: {condition: power, do: [‸wait: 1s]}]"), "can wait"),
    (state("when: {‸power: {do: [give: key]}}"), "A 'when' needs a 'to'"),
    (do("- unlink: {from: a, to: b, ‸soon: true}"), "'soon' is not a key of 'unlink'"),
    (do("- link: ‸b"), "must say where the link starts"),
    (machine("‸{states: {s: }, starts: on_arrival}"), "Only a waypoint's machine"),
    (machine("‸{on: {}}"), "at least one state under 'states'"),
    (machine("‸{states: {}}"), "at least one state"),
    # Level scripting.
    (thing("kind: ‸buton\n    locked: true"), "no kind called 'buton'. Did you mean 'button'?"),
    (thing("kind: door\n    ‸is_opne: true"), "Did you mean 'is_open'?"),
    (thing("‸lit: false"), "It belongs in an object with 'kind: light'"),
    (thing("‸kind: timer"), "needs 'every'"),
    (thing("‸kind: door\n    joins: hall/a"), "'joins' two waypoints"),
    (thing("‸kind: counter\n    value: 5\n    max: 3"), "between its 'min' and 'max'"),
    (thing("outputs: {on: ‸clikced, target: self, input: hide}"), "thing.clicked'?"),
    (thing("outputs: {on: clicked, target: ‸hall/bel, input: hide}"), "Did you mean 'hall/bell'?"),
    (thing("outputs: {on: clicked, target: ‸lamp_*, input: hide}"), "No object in this scene matches"),
    (
        thing("outputs: {on: clicked, target: self, input: ‸hied}"),
        "has no input 'hied'. Did you mean 'hide'?",
    ),
    (thing("outputs: {on: clicked, target: self, input: hide, value: ‸1}"), "takes no value"),
    (thing("outputs: ‸{on: clicked, target: self}"), "A connection needs 'input'."),
    (thing("kind: counter\n    listens: {ping: ‸set}"), "needs a 'value': a whole number"),
    (thing("kind: counter\n    listens: {ping: {input: add, value: ‸word}}"), "is text, but a whole number"),
    (
        thing(
            "kind: relay\n    listens: {ping: [{input: trigger, value: word}, {input: trigger, value: ‸n}]}"
        ),
        "but text is needed",
    ),
    (thing("kind: light\n    on: {ping: {set: ‸self.lit = false}}"), "Use 'fire'."),
    (thing("on: {ping: {announce: ‸popped}}"), "is not under this object's 'announces'"),
    (thing("properties: {health: 3}\n    health: ‸full"), "The property 'health' is a whole number"),
    (thing("properties: {health: 3}\n    ‸helth: 2"), "Did you mean 'health'?"),
    (thing("properties: {size: ‸3}"), "already means something"),
    (thing("responds: {‸heat: {say: Ouch}}"), "no stim called 'heat'"),
    (thing("components: {‸guage: }"), "Did you mean 'gauge'?"),
    (thing("components: {gauge: {level: ‸high}}"), "Expected a whole number"),
    (thing("outputs: ‸{on: clicked, target: , input: hide}"), "needs 'target'"),
    (thing("listens: {‸ping: }"), "needs the name of an input"),
    (thing("components: {gauge: ‸{level: 200}}"), "between its 'min' and 'max'"),
    (thing("on: {ping: {announce: ‸destroyed}}"), "is not under this object's 'announces'"),
    (thing("properties: {health: 3}\n    on: {ping: {set: ‸health -= 1}}"), "Write self.health."),
    (thing("pool: ‸keys"), "no pool called 'keys'"),
    (thing("cap: ‸5000"), "at most 1000"),
    (thing("use: ‸crate"), "no template called 'crate'"),
    (thing("parts: {lid: }\n  ‸thing_lid:"), "'yard/thing_lid' is taken"),
    (do("- spawn: ‸crate"), "crate: {use: PREFAB, cap: 5}"),
    (do("- run_trigger: ‸nope"), "no trigger called 'nope'"),
    ({"scenes/yard.yaml": "triggers: {t: {on: [ping, bump], do: {set: n = ‸event.by}}}"}, "no field 'by'"),
    # Assets.
    ({**thing("model: ‸assets/dor.glb"), "assets/door.glb": b""}, "Did you mean 'assets/door.glb'?"),
    (thing("model: ‸assets/door.glb"), "There is no file 'assets/door.glb'."),
    (thing("model: ‸../door.glb"), "inside the game's folder"),
    ({**thing("model: ‸door.glb"), "door.glb": b"glTF\x02"}, "damaged"),
    (
        {**thing("model: ‸a.gltf"), "a.gltf": '{"images": [{"uri": "oak%20dark.png"}]}'},
        "no file 'oak dark.png'",
    ),
    ({**thing("model: ‸a.gltf"), "a.gltf": '{"buffers": [{"uri": "../x.bin"}]}'}, "inside the game's folder"),
    # Locks, clues and items.
    (thing("{kind: keypad, code: ‸12a}"), "'a' is not among its 'keys'"),
    (thing("{kind: keypad, keys: ‸AaB, code: A}"), "must all differ"),
    (thing("‸{kind: keypad, keys: A, code: A}"), "from 2 to 100 'keys'"),
    (thing("‸{kind: keypad, keys: ['a, b', cd], code: cd}"), "can have a comma"),
    (thing("\n    kind: combination\n    code: 1\n    marks: ‸Sun, Moon"), "brackets: [Sun, Moon]"),
    (thing("\n    kind: dial\n    marks: ‸Sun, Moon"), "brackets: [Sun, Moon]"),
    (thing("{particles: ‸fier}"), "Did you mean 'fire'?"),
    (thing("{particles: ‸{life: 0s}}"), "longer than 0"),
    (thing("{particles: {count: ‸10001}}"), "10000"),
    (thing("‸{kind: keypad}"), "needs 'code'"),
    (thing("{kind: combination, code: ‸123456789}"), "from 1 to 8 symbols"),
    (thing("{kind: password, code: ‸' '}"), "from 1 to 100 characters"),
    (thing("{kind: password, code: a, clues: ‸note}"), "no clue called 'note'"),
    (thing("{kind: dial, marks: [Low, High], code: ‸Hihg}"), "Did you mean 'High'?"),
    (thing("{kind: dial, code: [‸1, 2]}"), "use a 'combination'"),
    (thing("‸{kind: dial, value: 10}"), "from 0 to 9"),
    (thing("‸{kind: dial, marks: 99999999999999}"), "from 2 to 100 'marks'"),
    ({**thing("‸{kind: dial, clues: note}"), **game("items:", "clues: {note: }\nitems:")}, "needs a 'code'"),
    (thing("badge: ‸questoin"), "Did you mean 'question'?"),
    (state("answer: ‸Yse\nchoices: {Yes: other}"), "Did you mean 'Yes'?"),
    (
        {**machine("‸{clues: note, states: {s: }}"), **game("items:", "clues: {note: }\nitems:")},
        "a state with an 'answer'",
    ),
    (game("items:", "objectives: {a: }\nclues: {‸a: }\nitems:"), "An objective is called 'a' too"),
    (do("- learn: ‸note"), "no clue or objective called 'note'"),
    (game("key: ,", "key: {back: ‸a.png},") | {"a.png": "x"}, "needs a 'picture' of its front"),
    (game("key: ,", "key: {picture: ‸a.png, pieces: {shape: box}},") | {"a.png": "x"}, "not both"),
    (
        game("key: ,", "key: {picture: a.png, details: {mark: ‸{side: top}}},") | {"a.png": "x"},
        "only two sides",
    ),
    (step("inspect: {item: key, detail: ‸mark}"), "has no detail called 'mark'"),
    (step("screenshot: {name: a, open: ‸bell}"), "has no panel"),
    # Cards, plans, panoramas and the theme.
    (do("- read: {link: ‸'javascript:alert(1)'}"), "starts with https://"),
    (do("- read: {link: ‸'https://bank.example@evil.example'}"), "starts with https://"),
    (do("- read: {link: ‸'https://[a'}"), "is not a web address"),
    (do(f"- read: {{link: ‸'https://a.example/{'a' * 2000}'}}"), "up to 2,000 characters"),
    (do("- read: ‸{title: Nothing}"), "needs 'text'"),
    (do("- read: {narration: ‸a.wav, video: a.mp4}") | {"a.wav": "x", "a.mp4": "x"}, "not both"),
    (game("items:", "plans: {all: {places: ‸{hall/a: [1, 2]}}}\nitems:"), "needs a 'picture'"),
    (
        game("items:", "plans: {all: {picture: a.png, places: ‸[hall/a]}}\nitems:") | {"a.png": "x"},
        "a pixel for each place",
    ),
    (
        game("items:", "plans: {all: {picture: a.png, places: {hall/a: ‸[1]}}}\nitems:") | {"a.png": "x"},
        "Give two numbers",
    ),
    (place("panorama: ‸{heading: 3}"), "either an 'image' or six 'faces'"),
    (place("panorama: ‸{faces: [a.png]}") | {"a.png": "x"}, "A cube has six"),
    (place(f"panorama: ‸{{faces: {['a.png'] * 6}, width: 90}}") | {"a.png": "x"}, "A cube goes all round"),
    (game("items:", "visuals: {‸ring: {pieces: {shape: box}}}\nitems:"), "a visual called 'ring' already"),
    (game("items:", "visuals: {‸mine: {color: red}}\nitems:"), "needs a 'model' or 'pieces'"),
    (game("items:", "theme: {‸acent: red}\nitems:"), "Did you mean 'accent'?"),
    (game("items:", "language: ‸German\nitems:"), "not a language's code"),
    # Playthroughs.
    (step("go: ‸bb"), "Did you mean 'b'?"),
    (step("‸clik: bell"), "no step called 'clik'. Did you mean 'click'?"),
    (step("refuse: {go: ‸bb}"), "Did you mean 'b'?"),
    (step("refuse: {‸wait: 1s}"), "no input called 'wait'"),
    (step("expect: {‸itmes: []}"), "Did you mean 'items'?"),
    (step("expect: {if: ‸powr}"), "Did you mean 'power'?"),
    (step("wait: ‸500"), "needs a unit"),
    (guard("n\xa0‸> 0"), "no-break space"),
    (step("screenshot: ‸../up"), "cannot name a file"),
]


def problems_of(folder):
    with pytest.raises(LoadError) as caught:
        load_playthroughs(load_game(folder))
    return [str(problem) for problem in caught.value.problems]


@pytest.mark.parametrize(
    ("files", "messages"), CASES, ids=lambda value: value if isinstance(value, str) else ""
)
def test_a_mistake_is_located_and_explained(folder, files, messages):
    [(name, text)] = [(name, text) for name, text in files.items() if "‸" in str(text)]
    before = text.lstrip("\n").partition("‸")[0].split("\n")
    write_game(folder, files={**files, name: text.replace("‸", "")})

    problems = problems_of(folder)

    messages = [messages] if isinstance(messages, str) else messages
    assert len(problems) == len(messages), problems
    for problem in problems:
        assert problem.startswith(f"{folder / name}:{len(before)}:{len(before[-1]) + 1}: "), problem
    assert all(message in "".join(problems) for message in messages), problems


def test_all_problems_are_listed_at_once(folder):
    hall = """
        objects:
          bell: {shap: box, at: [1, 2], sends: pign}
        waypoints:
          a:
            links: [nowhere]
            machines:
              m:
                states:
                  s:
                    do:
                      - say: First: this
                      - say: Second: that
                      - wait: 3
                    when: {powr and hsa('key'): s}
    """
    write_game(folder, hall, GAME + "titel: x", yard="objects:\n\tthing:\n\tother:")

    places = [problem.removeprefix(str(folder))[1:].split(": ")[0] for problem in problems_of(folder)]

    assert [found.replace("\\", "/").rpartition(":")[0] for found in places] == [
        "game.yaml:6",
        *(f"scenes/hall.yaml:{line}" for line in (2, 2, 2, 5, 11, 12, 13, 14, 14)),
        "scenes/yard.yaml:2",
        "scenes/yard.yaml:3",
    ]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_named_as_the_cause(folder, encoding):
    write_game(folder, files={"game.yaml": (GAME + "title: Café").encode(encoding)})
    [problem] = problems_of(folder)
    assert "not UTF-8" in problem


def test_a_mistake_in_a_template_names_its_line_and_its_use(folder):
    files = {"machines/greeter.yaml": "states:\n  s:\n    do: [give: kye]"}
    write_game(folder, hall_with("m: {use: greeter}"), files=files)
    [problem] = problems_of(folder)
    assert problem.startswith(f"{folder / 'machines' / 'greeter.yaml'}:3:16: ")
    assert problem.endswith(f"(in the template used at {folder / 'scenes' / 'hall.yaml'}:2:12)")
