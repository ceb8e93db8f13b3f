"""Tries every input at every millisecond, with every roll, on the plain engine and without the prover."""

from collections import defaultdict

from blackboard.clock import Timer
from fsm.context import Dice
from tests.prover.timed_games import HIGHEST_RINGS
from waypoints import RunError, World

TICK = ("advance", 1)
# Any number of delays can be set going at one instant. Past this many, a state is left unexplored.
MOST_TIMERS = 6


class _EveryRoll(Dice):
    def __init__(self):
        super().__init__()
        self.script, self.untried, self.done = (), [], []

    def roll(self, store, sides, owner=""):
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
    plain = {
        k: v for k, v in snapshot.items() if not k.startswith(("clock:", "timer:", "random:", "var:score"))
    }
    plain["var:rings"] = min(plain.get("var:rings", 0), HIGHEST_RINGS)
    return frozenset(plain.items()), tuple((t.due - now, t.name.partition("#")[0], t.event) for t in timers)


class BruteForce:
    def __init__(self, game, most_states):
        self.game, self.dice = game, _EveryRoll()
        self.world = World(game, dice=self.dice)
        self.fails = False
        self.snapshots, self.edges = {}, {}
        self._todo = []
        self._outcomes(dict(game.initial), ("start",))
        for key in self._todo:
            if len(self.edges) >= most_states or self.fails:
                break
            if len(key[1]) <= MOST_TIMERS:
                self.edges[key] = {act: self._outcomes(self.snapshots[key], act) for act in self._acts(key)}
        self.unexplored = set(self._todo) - self.edges.keys()
        self.endings = {key for key in self.snapshots if isinstance(key, str)}

    def goals(self, winnable):
        return {name for name in self.endings if self.game.endings[name].win or not winnable}

    def can_reach(self, targets):
        sources = defaultdict(set)
        for key, acts in self.edges.items():
            for outcome in set().union(*acts.values()):
                sources[outcome].add(key)
        found, todo = set(targets), list(targets)
        for key in todo:
            todo += sources[key] - found
            found |= sources[key]
        return found

    def surely_stuck(self, winnable):
        return self.edges.keys() - self.can_reach(self.goals(winnable) | self.unexplored)

    def surely_finishes(self, winnable):
        return self.can_reach(self.goals(winnable))

    def too_hurried(self, winnable, *, unexplored_are_safe):
        """The states that are not safe if any input can be put off for any time."""
        safe = self.goals(winnable) | (self.unexplored if unexplored_are_safe else set())
        while True:
            ready = {
                k for k, acts in self.edges.items() if k not in safe and any(o & safe for o in acts.values())
            }
            while (kept := {k for k in ready if self.edges[k][TICK] & (ready | safe)}) != ready:
                ready = kept
            if not ready:
                return self.edges.keys() - safe
            safe |= ready

    def _acts(self, key):
        world = self.world
        world.board.restore(self.snapshots[key])
        acts = [TICK, *(("go", name) for name in world.shown), *(("choose", text) for text in world.choices)]
        for name in world.interactables:
            acts += [("click", name), *(("use", item, name) for item in world.items)]
        return acts + [("combine", *parts) for parts in world.inventory.combinations()]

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
