"""What counts as giving up, worked out state by state on the plain engine.

It needs every state of three games: the real one, one with its losing timers held, and one with all held.
"""

from collections import defaultdict
from functools import cache

from blackboard import Blackboard
from blackboard.clock import Clock
from tests.prover.brute_force import MOST_TIMERS, TICK, EveryRoll, can_reach, inputs, key_of, place_of
from waypoints import RunError, World
from waypoints.prover.model.branches import branch_in
from waypoints.prover.model.slicing import find_irrelevant_rules, leaving_out


class Incomplete(Exception):
    pass


class _LabellingClock(Clock):
    """Notes where each timer is written: its name, length and event, and its machine's state."""

    def set(self, delay, event, name=""):
        timer = super().set(delay, event, name)
        active = self._store.get(f"state:{event.to.removeprefix('machine/')}") or ""
        state = event.data.get("state") or active.partition(" ")[0]
        self._store.set(f"random:{timer.name}", (name, delay, event, state))  # `key_of` drops this folder.
        return timer


def labelled_world(game, dice):
    board = Blackboard(game.initial)
    board.clock = _LabellingClock(board.store)
    return World(game, board=board, dice=dice)


def timers_in(snapshot, *, paused=False):
    """Each as its site and its time left, in the order that they were set."""
    timers = sorted(
        (value for key, value in snapshot.items() if key.startswith("timer:")), key=lambda t: t.serial
    )
    return [
        (snapshot[f"random:{timer.name}"], timer.left(snapshot.get("clock:now", 0)), timer)
        for timer in timers
        if timer.is_paused == paused
    ]


class States:
    """A timer fires in a step of its own. One that is held may fire at any time, and need not."""

    def __init__(self, game, is_held, most):
        self._is_held, self._dice, self._game = is_held, EveryRoll(), game
        self._world = labelled_world(game, self._dice)
        self._world.trace.is_detailed = True
        self._records = []
        self._world.trace.watch(self._records.append)
        self.snapshots, self.edges, self.branches, self._todo = {}, {}, {}, []
        self.starts, _ = self._try(dict(game.initial), ("start",))
        for key in self._todo:
            if len(self.edges) >= most or len(key[1]) > MOST_TIMERS:
                raise Incomplete
            self.edges[key] = {}
            for act in self._acts(self.snapshots[key]):
                self.edges[key][act], self.branches[key, act] = self._try(self.snapshots[key], act)
        self.endings = {key for key in self.snapshots if isinstance(key, str)}
        self.wins = {name for name in self.endings if game.endings[name].win}

    def key(self, snapshot):
        if isinstance(plain := key_of(snapshot), str):
            return plain
        timers = timers_in(snapshot)
        running = sorted(
            ((site, left) for site, left, _ in timers if not self._is_held(site)), key=lambda t: t[1]
        )
        paused = timers_in(snapshot, paused=True)
        return plain[0] | {(f"paused:{site}", self._is_held(site) or left) for site, left, _ in paused}, (
            *running,
            *sorted(((site, None) for site, *_ in timers if self._is_held(site)), key=repr),
        )

    def _acts(self, snapshot):
        timers = timers_in(snapshot)
        held = [("hold", site) for site, *_ in timers if self._is_held(site)]
        if due := [("fire", site) for site, left, _ in timers if left <= 0 and not self._is_held(site)]:
            return [due[0], *held]
        self._world.board.restore(snapshot)
        return [TICK, *inputs(self._world), *held]

    def _try(self, snapshot, act):
        outcomes, paths, self._dice.untried = set(), {}, [()]
        while self._dice.untried:
            self._dice.script, self._dice.done = self._dice.untried.pop(), []
            self._world.board.restore(snapshot)
            self._records.clear()
            self._do(snapshot, act)
            paths[tuple(self._dice.done)] = [branch_in(record, self._game) for record in self._records]
            outcomes.add(key := self.key(after := self._world.snapshot()))
            if self.snapshots.setdefault(key, after) is after and not isinstance(key, str):
                self._todo.append(key)
        return outcomes, [branch for _, path in sorted(paths.items()) for branch in path if branch]

    def _do(self, snapshot, act):
        board = self._world.board
        try:
            if act == TICK:
                board.clock.now += 1
            elif act[0] in ("fire", "hold"):
                timer = next(timer for site, _, timer in timers_in(snapshot) if site == act[1])
                board.clock.cancel(timer.name)
                board.post(timer.event)
                board._attempt(lambda: None) and _fail()
            else:
                # Only the timer that is asked for fires, so none may seem to be due.
                board._target_time = -1
                getattr(self._world, act[0])(*act[1:])
        except RunError:
            raise Incomplete from None


def _fail():
    raise Incomplete


class GivingUp:
    def __init__(self, game, pace, most):
        self.game = game = leaving_out(game, find_irrelevant_rules(game))
        self._pace = pace
        self._find_hazards(States(game, lambda site: True, most))
        self.real = real = States(game, lambda site: False, most)
        self._held = held = States(game, lambda site: site in self._losing_timers, most)
        self._as_held = {key: held.key(snapshot) for key, snapshot in real.snapshots.items()}
        self._winnable = self._in_real_play(winnable := can_reach(held.edges, held.wins, pace))
        mistakes = {
            (self._mistake(held, key, act)[0], blamed)
            for key, acts in held.edges.items()
            for act, outcomes in acts.items()
            if key in winnable and act != TICK and outcomes - winnable
            for blamed in self._blamed(held, key, act)
        }
        self._culprits = {blamed for _, blamed in mistakes}
        self._innocent = self._harmless_acts - {act for act, _ in mistakes}
        self._can_end = cache(self._can_end)
        self.stuck = real.edges.keys() - self._winnable - self._excused()

    def _find_hazards(self, free):
        hopeful = can_reach(free.edges, free.wins)
        self._losing_timers, self._harmless, self._harmless_acts = set(), set(), set()
        safe = []
        for (key, act), branches in free.branches.items():
            if key in hopeful and free.edges[key][act] <= hopeful:
                self._harmless.update(branches)
                safe += [(key, act)] * bool(branches)
            elif key in hopeful and act[0] == "hold":
                self._losing_timers.add(act[1])
        starts = {
            (act[1], site)
            for key, act in free.branches
            for after in free.edges[key][act]
            if key in hopeful and act[0] == "hold"
            for site in self._started(key, act, after)
        }
        while (
            earlier := {first for first, site in starts if site in self._losing_timers} - self._losing_timers
        ):
            self._losing_timers |= earlier
        self._harmless_acts = {self._mistake(free, key, act)[0] for key, act in safe}
        self._find_cutscenes(free)

    def _find_cutscenes(self, free):
        """What starts each timer, and the losses that each leads to if it is not a losing timer."""
        self._starters, self._cutscenes, before = defaultdict(set), defaultdict(set), None
        while before != (before := sum(map(len, self._cutscenes.values()))):
            for key, act in (step for step in free.branches if step[1] != TICK):
                cause = self._mistake(free, key, act)[0][0]
                for after in free.edges[key][act]:
                    for site in self._started(key, act, after):
                        self._starters[site].add(cause)
                if act[0] == "hold" and cause not in self._losing_timers:
                    self._cutscenes[cause] |= self._losses(free, key, act)

    def _losses(self, states, key, act):
        outcomes = states.edges[key][act]
        started = (site for after in outcomes for site in self._started(key, act, after))
        return (outcomes & states.endings - states.wins).union(*(self._cutscenes[site] for site in started))

    def _blamed(self, states, key, act):
        """The culprit, and the fates."""
        (cause, _), blamed = self._mistake(states, key, act)
        if act == TICK or (act[0] not in ("fire", "hold") and cause in dict(self._harmless_acts)):
            return {blamed}
        origins = {cause, *(("after", starter) for starter in self._starters[cause])}
        return {
            blamed,
            *((origin, "ends", loss) for origin in origins for loss in self._losses(states, key, act)),
        }

    def _mistake(self, states, key, act):
        """The act with its first branch, and the culprit."""
        branches = states.branches[key, act]
        cause = act[1] if act[0] in ("fire", "hold") else (act, act[0] == "go" and place_of(key)[0])
        named = cause, next(iter(branches), None)
        return named, next((branch for branch in branches if branch not in self._harmless), named)

    def _in_real_play(self, held_keys):
        return {key for key, as_held in self._as_held.items() if as_held in held_keys}

    def _can_end(self, owned):
        def is_allowed(key, act):
            named, _ = self._mistake(self._held, key, act)
            used = {*self._blamed(self._held, key, act), *self._held.branches[key, act]} & self._culprits
            return act == TICK or named in self._innocent or named[0] in owned or used <= owned

        edges = {
            key: {act: outcomes for act, outcomes in acts.items() if is_allowed(key, act)}
            for key, acts in self._held.edges.items()
        }
        return self._in_real_play(can_reach(edges, self._held.endings, self._pace)) | self._winnable

    def _started(self, key, act, after):
        before = [site for site, _ in key[1]]
        if act[0] in ("fire", "hold"):
            before.remove(act[1])
        return set() if isinstance(after, str) else {site for site, _ in after[1]} - set(before)

    def _excused(self):
        real, follows = self.real, defaultdict(set)
        for key in real.edges.keys() - self._winnable:
            for act, outcomes in real.edges[key].items():
                for after in outcomes if act[0] == "fire" else ():
                    follows[act[1]] |= self._started(key, act, after)

        def owned_by(key, act, after):
            timers = list(self._started(key, act, after))
            for site in timers:
                timers += follows[site] - set(timers)
            return frozenset([*timers, *self._blamed(real, key, act)] if act != TICK else ())

        def exits(key):
            return ((act, after) for act, outcomes in real.edges.get(key, {}).items() for after in outcomes)

        todo = [(frozenset(), key) for key in real.starts]
        todo += [(owned_by(key, *step), step[1]) for key in self._winnable for step in exits(key)]
        seen = set()
        for owned, key in todo:
            if (owned, key) not in seen and key not in self._winnable and key in self._can_end(owned):
                seen.add((owned, key))
                todo += [
                    (owned if after in self._can_end(owned) else owned_by(key, act, after), after)
                    for act, after in exits(key)
                ]
        return self._in_real_play({self._as_held[key] for _, key in seen})

    def stuck_at_rest(self):
        return {key for key in self.stuck if TICK in self.real.edges[key]}
