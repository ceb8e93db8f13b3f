"""Adds statecharts, conversations, cutscenes, gaze and walks to the seeded tiny games of `timed_games.py`.

Each function takes the designer of one game. The conditions, events and actions that it adds are then used by
the rest of that game.
"""

from tests.prover.story_snippets import SNIPPETS

NESTED = ["outer", "p", "q", "left", "l0", "l1", "right", "r0", "r1", "both", "apart"]


def _line(designer):
    return {"ada": {"text": designer.pick(["Well.", "Score {score}"]), "for": designer.delay()}}


def add_statechart(designer):
    pick, chance = designer.pick, designer.chance

    def transition(near):
        target = pick(near if chance(0.7) else NESTED)
        written = {"to": target, "do": designer.actions(1)} | (
            {"if": designer.condition()} if chance(0.2) else {}
        )
        has_history = target in ("outer", "both") and chance(0.7)
        return written | ({"history": pick(["shallow", "deep"])} if has_history else {})

    def state(*near, **keys):
        events = ", ".join(designer.rng.sample(designer.events, pick([1, 1, 2])))
        keys |= {"on": {events: transition(near)}} if chance(0.7) else {}
        keys |= {"after": {designer.delay(): transition(near)}} if chance(0.2) else {}
        keys |= {"choices": {pick(["Yes", "Maybe"]): transition(near)}} if chance(0.15) else {}
        keys |= (
            {"do": {"if": designer.condition(), "do": _line(designer), "else": designer.actions(1)}}
            if chance(0.2)
            else {}
        )
        return keys | {"locks_movement": chance(0.04)}

    regions = {
        side: {
            "states": {f"{side[0]}0": state(f"{side[0]}1"), f"{side[0]}1": state(f"{side[0]}0", final=True)}
        }
        for side in ("left", "right")
    }
    inside = {
        "p": state("q", "both"),
        "q": state("p", "apart"),
        "both": state("p", regions=regions, done="q"),
    }
    states = {"outer": state("apart", states=inside), "apart": state("outer", "both")}
    designer.scene["machines"]["chart"] = {"states": states}
    designer.conditions += [
        f"in_state('chart', '{pick(NESTED)}')",
        f"not in_state('chart', '{pick(NESTED)}')",
    ]


def add_conversation(designer):
    pick, chance = designer.pick, designer.chance
    designer.story_actions += [{"unlock_topic": "secret"}, {"talk": "chat"}, {"cancel": "chat"}]
    reply = {"options": {"Agree": [designer.action()], "Refuse": pick([[], "leave", {"goto": "first"}])}}
    topics = {
        "First": {
            "name": "first",
            "sticky": chance(0.3),
            "do": [_line(designer), designer.action(), *[reply] * chance(0.4)],
        },
        "Second": {
            "topic": "secret",
            "do": [_line(designer) | {"if": designer.condition()}, designer.action()],
        },
        "Bye": {"do": "leave"} | ({"if": designer.condition()} if chance(0.3) else {}),
    }
    topics |= {"Gossip": {"unlock_topic": "secret"}} if chance(0.4) else {}
    script = [*[_line(designer)] * chance(0.5), {"topics": topics}]
    script += [{"cutscene": "film"}, {"set": "n += 1"}] * ("cutscenes" in designer.scene)
    conversation = {"script": script, "locks_movement": chance(0.7), "once": chance(0.2)}
    conversation |= pick([{"with": "bell"}, {"on": pick(designer.events)}])
    designer.scene["conversations"] = {
        "chat": conversation | ({"if": designer.condition()} if chance(0.2) else {})
    }
    designer.events += ["chat.finished"]
    designer.conditions += ["topic_unlocked('secret')", "not in_state('chat', 'talking')"]


def add_cutscene(designer):
    pick, chance = designer.pick, designer.chance
    designer.story_actions += [
        {"pause": "film"},
        {"resume": "film"},
        {"resume": "film"},
        {"cutscene": "film"},
    ]
    times = designer.rng.sample(range(8), pick([2, 3]))
    timeline = {f"{time}ms": [*[_line(designer)] * chance(0.2), designer.action()] for time in times}
    start = {"on": pick(designer.events), "locks_movement": chance(0.4), "once": chance(0.3)}
    designer.scene["cutscenes"] = {"film": start | {"timeline": timeline}}
    # Something must interrupt it, at a moment that the player or another timer decides.
    pausing, resuming = (
        {"do": {verb: "film"}, "to": to} for verb, to in (("pause", "held"), ("resume", "free"))
    )
    cues = [{"choices": "Hush"}, {"on": pick(designer.events)}, {"after": designer.delay()}]
    states = {
        name: {key: {cue: transition} for key, cue in pick(cues).items()}
        for name, transition in (("free", pausing), ("held", resuming))
    }
    designer.scene["machines"]["usher"] = {"states": states}
    designer.events += ["film.finished"]
    designer.conditions += ["in_state('film', 'playing')", "state('film') == 'paused'"]


def add_snippet(designer):
    snippet = designer.pick(SNIPPETS)(designer.rng)
    designer.objects |= snippet.objects
    designer.scene["triggers"] |= snippet.triggers
    designer.scene["machines"] |= snippet.machines
    designer.events += snippet.events * 2
    designer.conditions += snippet.conditions * 2
    designer.inputs += snippet.inputs
    designer.story_actions += snippet.actions


STORY_FEATURES = [add_statechart, add_conversation, add_cutscene, add_snippet, add_snippet]
