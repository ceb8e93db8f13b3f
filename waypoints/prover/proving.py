"""The order of the argument: try to refute, try to prove, and if neither works, time more of the timers."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from fsm import Problem
from waypoints.features.game import Game
from waypoints.prover import explaining
from waypoints.prover.budget import Budget, OutOfTime
from waypoints.prover.exploration import Exploration
from waypoints.prover.judging import Judge, Refinement, Stuck
from waypoints.prover.model.bdd import OutOfMemory
from waypoints.prover.model.frames import ended
from waypoints.prover.model.graph import Region
from waypoints.prover.model.slicing import SlicedGame, UnprovableRead
from waypoints.prover.model.timers import TimerSlot
from waypoints.prover.play.replay import Replay
from waypoints.prover.play.simulator import Route
from waypoints.prover.proof import Proof, Question, Verdict
from waypoints.prover.solving.prospects import Prospects
from waypoints.prover.solving.reaching import Reaching
from waypoints.prover.solving.timer_growth import growing_timers

_SECONDS_FOR_SLICED_RULES = 3
_CUT_SHORT = (OutOfTime, OutOfMemory, MemoryError, KeyboardInterrupt, UnprovableRead)


def prove(game: Game, question: Question | None = None, budget: Budget | None = None) -> Proof:
    """Can the game be won, and can every play that has not ended still go on without giving up?"""
    question, budget = question or Question(), budget or Budget()
    if undeclared := [path for path, declared in game.extensions.logic_from.items() if not declared]:
        return Proof(findings=[explaining.undeclared_plugin(Path(path)) for path in undeclared])
    return _Argument(question.subject(game, budget), question).conclude()


class _Argument:
    def __init__(self, subject: SlicedGame, question: Question) -> None:
        self._subject = subject
        self._game = subject.whole_game
        self._question = question
        self._proof = Proof()
        self._timers_in_doubt: list[Problem] = []

    def conclude(self) -> Proof:
        proof = self._proof
        try:
            refinement: Refinement | None = Refinement()
            while refinement is not None:
                refinement = self._try(refinement)
        except _CUT_SHORT as stop:
            if proof.verdict is Verdict.UNDECIDED and not proof.findings:
                proof.findings = explaining.cut_short(stop, self._subject, self._timers_in_doubt)
        return proof

    def _try(self, refinement: Refinement) -> Refinement | None:
        """Returns how to try again, or None once all is said."""
        proof, exploration = self._proof, refinement.exploration(self._subject)
        if exploration.failure:
            self._refute(exploration.failure, explaining.failure)
            return None
        judge = Judge(exploration, self._question, refinement.hazards)
        was_proved = proof.verdict is Verdict.PROVED
        finer = None
        if doubt := self._examine(judge):
            finer = judge.refinement(doubt)
            if finer and proof.verdict is Verdict.UNDECIDED:
                self._timers_in_doubt = explaining.timers_that_matter(exploration)
                return finer
            if proof.verdict is Verdict.UNDECIDED:
                proof.findings = explaining.left_open(exploration)
        self._add_extras(judge)
        # Once it is proved, one more try may show that it needs no haste after all.
        return None if was_proved else finer

    def _examine(self, judge: Judge) -> Region:
        """Reaches a verdict, or returns the states that stand in the way of one."""
        proof, exploration, arena = self._proof, judge.exploration, judge.arena
        proof.states = exploration.graph.count()
        self._subject.budget.begin("Looking for states that cannot finish")
        if self._game.endings and not judge.is_partial and not judge.starts_in(judge.winning.possible):
            can_rush = judge.wins and judge.starts_in(judge.winning.hope.region)
            too_fast = judge.winning.hurries if can_rush else []
            self._name_timers(judge, too_fast)
            proof.findings.append(explaining.unwinnable(self._subject, is_too_fast=bool(too_fast)))
            proof.verdict = Verdict.REFUTED
        doubt: Region = {}
        for stuck in judge.stuck():
            if route := exploration.route_to(stuck.states):
                return self._refute_as_stuck(judge, route, stuck)
            doubt = doubt or stuck.states
        if proof.verdict is Verdict.REFUTED:
            return {}
        if doubt or judge.is_partial:
            return doubt or Reaching(arena, arena.unfollowed()).region
        sites, region = growing_timers(arena)
        if sites:
            if route := exploration.left_to_fail(region):
                return self._refute(route, explaining.failure)
            proof.findings = [explaining.growing_timers(site, self._game) for site in sites]
            return {}
        self._subject.budget.begin("Checking that the timers cannot bar the way")
        if unsure := judge.unsure(arena.reached):
            return unsure
        self._subject.budget.begin("Playing through to a win")
        wins = [name for name, ending in self._game.endings.items() if ending.win]
        if wins and not any(self._walk_to(judge, name) for name in wins):
            return arena.in_play()
        return self._weigh_haste(judge)

    def _weigh_haste(self, judge: Judge) -> Region:
        """Nobody who keeps to the pace is stuck. But may a slower player be, or be unable to win?"""
        proof, winning = self._proof, judge.winning
        hurried = list(judge.hurried())
        must_hurry_to_win = bool(judge.wins) and not judge.starts_in(winning.at_any_speed)
        timers = [slot for _, slots in hurried for slot in slots]
        self._name_timers(judge, [*timers, *(winning.hurries if must_hurry_to_win else ())])
        is_certain = must_hurry_to_win and not judge.starts_in(winning.perhaps_at_any_speed)
        everywhere = judge.arena.in_play()
        if not (self._question.unhurried and (hurried or must_hurry_to_win)):
            proof.verdict = Verdict.PROVED
            return everywhere if must_hurry_to_win and not (is_certain or hurried) else {}
        for states, slots in judge.hurried(certainly=True):
            racing = judge.arena.within(states, judge.arena.graph.any_pending(slots))
            if route := judge.exploration.route_to(racing or states):
                return self._refute(route, explaining.too_slow)
        if is_certain:
            proof.findings.append(explaining.unwinnable_slowly(self._subject))
            proof.verdict = Verdict.REFUTED
            return {}
        return hurried[0][0] if hurried else everywhere

    def _name_timers(self, judge: Judge, slots: Collection[TimerSlot]) -> None:
        """A countdown is named with its cutscene, though only the cutscene's end takes the win away."""
        sites = [slot.site for slot in slots]
        if sites and (loss_patterns := judge.hazards.loss_patterns):
            sites = loss_patterns.with_timers_before(sites)
        self._proof.hurries = list(dict.fromkeys(explaining.hurry(site, self._game) for site in sites))

    def _refute_as_stuck(self, judge: Judge, route: Route, stuck: Stuck) -> Region:
        question, proof = self._question, self._proof
        if proof.verdict is not Verdict.REFUTED:
            self._name_timers(judge, stuck.too_fast)
        self._refute(route, lambda replay: explaining.soft_lock(replay, question, stuck))
        assert proof.stuck is not None
        proof.findings += explaining.no_ways_out(stuck.giving_up, proof.stuck.world)
        return {}

    def _refute(self, route: Route, explain: explaining.Explainer) -> Region:
        """No states stand in the way of this verdict."""
        proof = self._proof
        proof.stuck = Replay(self._subject, route)
        if route.moves or not proof.findings:
            proof.findings.append(explain(proof.stuck))
        proof.verdict = Verdict.REFUTED
        return {}

    def _walk_to(self, judge: Judge, ending: str) -> bool:
        """A win is played at the pace. A loss may be rushed into."""
        target = judge.arena.at([ended(ending)])
        if target and ending not in self._proof.walkthroughs:
            prospects = judge.winning if target == judge.wins else Prospects(judge.arena, target)
            pace = self._question.pace if self._game.endings[ending].win else 0
            if route := judge.exploration.route_with(prospects, pace):
                self._proof.walkthroughs[ending] = Replay(self._subject, route)
        return ending in self._proof.walkthroughs

    def _add_extras(self, judge: Judge) -> None:
        subject, proof, exploration = self._subject, self._proof, judge.exploration
        left_out = [f"trigger/{name}" for name in self._question.without]
        if subject.origin is None and not judge.is_partial:
            proof.unreachable = exploration.coverage.missed(without=[*subject.sliced_out, *left_out])
            proof.unexamined = sorted(subject.sliced_out)
        subject.budget.begin("Playing through to each ending")
        for ending in self._game.endings:
            self._walk_to(judge, ending)
        if proof.unexamined:
            with suppress(OutOfTime, OutOfMemory):
                whole = Exploration(SlicedGame(self._game, subject.budget.part(_SECONDS_FOR_SLICED_RULES)))
                if not whole.failure and not whole.arena.unfollowed():
                    missed: set[Problem] = {*proof.unreachable, *whole.coverage.missed(left_out)}
                    proof.unreachable = sorted(missed, key=lambda problem: problem.place)
                    proof.unexamined = []
