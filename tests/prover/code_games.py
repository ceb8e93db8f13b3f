"""Adds a code and its clue, and perhaps a detail or a plan, to the seeded tiny games of `timed_games.py`."""

LOCKS = {"keypad": "12", "combination": "21", "password": "open", "dial": "2"}
ENTRIES = {
    "keypad": ["12", "1", "22"],
    "combination": ["21", "11"],
    "password": ["Open", "shut"],
    "dial": ["0", "1", "2"],
}


def add_code(designer):
    pick, chance = designer.pick, designer.chance
    designer.game["clues"] = {"hint": {}}
    designer.story_actions += [{"learn": "hint"}] * 2
    kind, opens = pick([*LOCKS, "sequence", "riddle"]), [{"set": "flag = true"}, *designer.actions(1)]
    clues = {"clues": "hint"} if chance(0.9) else {}
    if kind in LOCKS:
        responses = {"self.solved": opens} | ({"self.failed": designer.actions(1)} if chance(0.3) else {})
        marks = {"marks": 3} if kind == "dial" else {}
        designer.objects["lock"] = {"kind": kind, "code": LOCKS[kind], "on": responses, **marks, **clues}
        machine = {"enables": "lock", "states": {"s": {}}}
        designer.conditions += ["lock.solved"] * 6
        designer.story_actions += [{"fire": {"target": "lock", "input": "reset"}}] * chance(0.3)
    elif kind == "sequence":
        machine = {"use": "sequence", "with": {"order": ["bell", "switch"], "do": opens, **clues}}
        designer.conditions += ["state('code') == 'solved'"] * 6
    else:
        choices = {"Secret": {"do": opens, "to": "solved"}, "Blunder": {"do": designer.actions(1)}}
        machine = {"states": {"matched_0": {"answer": "Secret", "choices": choices}, "solved": {}}, **clues}
        designer.conditions += ["state('code') == 'solved'"] * 6
    designer.scene["machines"]["code"] = machine
    teaching = pick(
        [
            {"on": {pick(designer.events): {"do": {"learn": "hint"}}}},
            {"after": {designer.delay(): {"do": {"learn": "hint"}}}},
            {},
        ]
    )
    designer.scene["machines"]["teacher"] = {"states": {"s": teaching}}
    if chance(0.3):
        designer.game["items"]["key"] = {"details": {"mark": {"do": {"learn": "hint"}}}}
    if chance(0.2):
        designer.game["plans"] = {"plan": {"places": ["hall/a", "hall/c"], "visited_only": chance(0.5)}}
    designer.conditions += ["knows('hint')"]


def more_inputs(world):
    """The inputs that such a game adds. There are several wrong codes, which should all do the same."""
    lock = world.game.objects.get("hall/lock")
    kind = str(lock.spec.kind) if lock else ""
    tries = [("turn" if kind == "dial" else "enter", "hall/lock", entry) for entry in ENTRIES.get(kind, ())]
    others = [(verb, *names) for verb in ("inspect", "jump") for names in world.verbs[verb].offered()]
    return [("make", *act) for act in (*tries, *others) if not world.why_not(*act)]


def is_a_guess(world, act):
    """Worked out from how these games are written, and not from the engine's table of codes."""
    if not world.game.journal or "hint" in world.journal:
        return False
    if lock := world.game.objects.get("hall/lock"):
        is_a_try = act[:2] in (("make", "enter"), ("make", "turn"))
        return bool(lock.kind.clues) and is_a_try and act[3].lower() == LOCKS[lock.spec.kind]
    state, is_a_riddle = world.machines["hall/code"].state, world.game.machines["hall/code"].choices
    steps = {
        "matched_0": ("choose", "Secret") if is_a_riddle else ("click", "hall/bell"),
        "matched_1": ("click", "hall/switch"),
    }
    return bool(world.game.machines["hall/code"].clues) and steps.get(state) == act
