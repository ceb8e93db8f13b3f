"""Tries every input at every millisecond, with every roll, on the plain engine and without the prover."""

from collections import defaultdict
from itertools import product

from blackboard.clock import Timer
from fsm.context import Dice
from tests.prover.code_games import is_a_guess, more_inputs
from tests.prover.timed_games import HIGHEST_RINGS
from waypoints import RunError, World

TICK = ("advance", 1)
# Any number of delays can be set going at one instant. Past this many, a state is left unexplored.
MOST_TIMERS = 6


class EveryRoll(Dice):
    def __init__(self):
        super().__init__()
        self.script, self.untried, self.done = (), [], []

    def roll(self, store, sides, owner="", weights=()):
        if len(self.done) < len(self.script):
            self.done.append(self.script[len(self.done)])
        else:
            self.untried += [(*self.done, other) for other in range(1, sides)]
            self.done.append(0)
        return self.done[-1]


def key_of(snapshot):
    if ending := snapshot.get("story:ending"):
        return ending
    now, timers = snapshot.get("clock:now", 0), sorted(v for v in snapshot.values() if isinstance(v, Timer))
    ignored = ("clock:", "timer:", "random:", "var:score", "@")
    plain = {key: value for key, value in snapshot.items() if not key.startswith(ignored)}
    plain["var:rings"] = min(plain.get("var:rings", 0), HIGHEST_RINGS)
    timers.sort(key=lambda timer: timer.name * timer.is_paused)
    pending = ((t.left(now), t.is_paused, t.name.partition("#")[0], t.event) for t in timers)
    return frozenset(plain.items()), tuple(pending)


def place_of(key):
    values = dict(key[0])
    return next(name[3:] for name in values if name.startswith("at:")), values.get("story:chapter", "")


def inputs(world):
    acts = [*(("go", name) for name in world.shown), *(("choose", text) for text in world.choices)]
    for name in world.interactables:
        acts += [("click", name)] * (not world.why_not("click", name))
        acts += [("use", item, name) for item in world.items]
    acts += [
        ("make", verb, *names) for verb in ("look", "look_away") for names in world.verbs[verb].offered()
    ]
    return acts + more_inputs(world) + [("combine", *parts) for parts in world.verbs["combine"].offered()]


def can_reach(edges, targets, pace=0):
    """With at least `pace` ticks between inputs. The acts "fire" and "hold" are timers', and take no time."""
    sources = defaultdict(set)
    for key, acts in edges.items():
        for act, outcomes in acts.items():
            if act == TICK:
                cooldowns = [(left, max(left - 1, 0)) for left in range(pace + 1)]
            else:
                cooldowns = (
                    [(left, left) for left in range(pace + 1)] if act[0] in ("fire", "hold") else [(0, pace)]
                )
            for outcome, (before, after) in product(outcomes, cooldowns):
                sources[outcome, after].add((key, before))
    found = set(product(targets, range(pace + 1)))
    todo = list(found)
    for entry in todo:
        todo += sources[entry] - found
        found |= sources[entry]
    return {key for key, left in found if not left}


def at_any_speed(edges, targets):
    """The states that can get there though any input may be put off for any time."""
    safe = set(targets)
    while True:
        ready = {k for k, acts in edges.items() if k not in safe and any(o & safe for o in acts.values())}
        while (kept := {k for k in ready if edges[k][TICK] & (ready | safe)}) != ready:
            ready = kept
        if not ready:
            return safe
        safe |= ready


class BruteForce:
    def __init__(self, game, most_states):
        self.game, self.dice = game, EveryRoll()
        self.world = World(game, dice=self.dice)
        self.fails = False
        self.snapshots, self.edges = {}, {}
        self._todo = []
        self.starts = self._outcomes(dict(game.initial), ("start",))
        for key in self._todo:
            if len(self.edges) >= most_states or self.fails:
                break
            if len(key[1]) <= MOST_TIMERS:
                guesses = {act: is_a_guess(self.world, act) for act in self._acts(key)}
                outcomes = {act: self._outcomes(self.snapshots[key], act) for act in guesses}
                # What a guess leads to is explored, but no way out may go through it.
                self.edges[key] = {act: found for act, found in outcomes.items() if not guesses[act]}
        self.unexplored = set(self._todo) - self.edges.keys()
        self.endings = {key for key in self.snapshots if isinstance(key, str)}

    def goals(self, winnable):
        if not self.game.endings:
            return self._homes()
        return {name for name in self.endings if self.game.endings[name].win or not winnable}

    def surely_stuck(self, winnable, pace):
        return self.edges.keys() - can_reach(self.edges, self.goals(winnable) | self.unexplored, pace)

    def surely_finishes(self, winnable, pace):
        return can_reach(self.edges, self.goals(winnable), pace)

    def slowly_finishes(self, winnable, *, unexplored_are_safe):
        return at_any_speed(
            self.edges, self.goals(winnable) | (self.unexplored if unexplored_are_safe else set())
        )

    def _homes(self):
        """At the start or a chapter's, or wherever one of those sends the player on to."""
        homes = {(chapter.start, name) for name, chapter in self.game.chapters.items()}
        homes |= {(self.game.start, name) for name in ("", *self.game.chapters)}
        homes |= {place_of(key) for key in self.starts}
        for key, acts in self.edges.items():
            onward = (place_of(after) for after in set().union(*acts.values()))
            homes |= {place for place in onward if place[1] != place_of(key)[1]}
        return {key for key in self.snapshots if place_of(key) in homes}

    def _acts(self, key):
        self.world.board.restore(self.snapshots[key])
        return [TICK, *inputs(self.world)]

    def _outcomes(self, snapshot, act):
        outcomes, self.dice.untried = set(), [()]
        while self.dice.untried and not self.fails:
            self.dice.script, self.dice.done = self.dice.untried.pop(), []
            self.world.board.restore(snapshot)
            try:
                getattr(self.world, act[0])(*act[1:])
            except RunError:
                self.fails = True
                break
            outcomes.add(key := key_of(after := self.world.snapshot()))
            if self.snapshots.setdefault(key, after) is after and not isinstance(key, str):
                self._todo.append(key)
        return outcomes
