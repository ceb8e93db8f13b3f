"""The prover's main loop: try to refute, try to prove, and if neither works, refine the model and repeat.

The first model knows no durations. Each later one tracks the exact time of more timers, chosen from those
that bear on the states that were left undecided. A soft-lock or an error is reported only with a play that
has been run on the real engine.
"""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from fsm import Problem
from waypoints.features.game import Game
from waypoints.features.speech.saying import SELF_TIMED
from waypoints.prover import messages
from waypoints.prover.budget import Budget, OutOfTime
from waypoints.prover.exploration import Exploration
from waypoints.prover.model.bdd import OutOfMemory
from waypoints.prover.model.frames import ended
from waypoints.prover.model.slicing import SlicedGame, UnprovableRead
from waypoints.prover.model.state_space import Region
from waypoints.prover.model.timers import TimerSlot
from waypoints.prover.play.replay import Replay
from waypoints.prover.play.simulator import Route
from waypoints.prover.proof import Proof, Question, Verdict
from waypoints.prover.solving.objectives import Objective
from waypoints.prover.solving.reachability import BackwardSearch
from waypoints.prover.solving.timer_growth import growing_timers
from waypoints.prover.stuck_states import Judge, Refinement, Stuck

_SECONDS_FOR_SLICED_RULES = 3
_CUT_SHORT = (OutOfTime, OutOfMemory, MemoryError, KeyboardInterrupt, UnprovableRead)


def prove(game: Game, question: Question | None = None, budget: Budget | None = None) -> Proof:
    """Can the game be won, and can every play that has not ended still go on without giving up?"""
    question, budget = question or Question(), budget or Budget()
    if undeclared := [path for path, declared in game.extensions.logic_from.items() if not declared]:
        return Proof(findings=[messages.undeclared_plugin(Path(path)) for path in undeclared])
    return _Prover(question.sliced(game, budget), question).conclude()


class _Prover:
    def __init__(self, sliced: SlicedGame, question: Question) -> None:
        self._sliced = sliced
        self._game = sliced.whole_game
        self._question = question
        self._proof = Proof(assumed=messages.assumed_known(self._game))
        self._undecided_timers: list[Problem] = []
        self._growing: list[Problem] = []

    def conclude(self) -> Proof:
        proof = self._proof
        try:
            refinement: Refinement | None = Refinement()
            while refinement is not None:
                refinement = self._try(refinement)
        except _CUT_SHORT as stop:
            if proof.verdict is Verdict.UNDECIDED and not proof.findings:
                proof.findings = messages.cut_short(stop, self._sliced, self._undecided_timers)
        return proof

    def _try(self, refinement: Refinement) -> Refinement | None:
        """Runs one round. Returns the refinement for the next round, or None if this was the last."""
        proof, exploration = self._proof, refinement.exploration(self._sliced)
        if exploration.failure:
            self._refute(exploration.failure, messages.failure)
            return None
        judge = Judge(exploration, self._question, refinement.hazards)
        was_proved = proof.verdict is Verdict.PROVED
        finer = None
        if undecided := self._try_to_decide(judge):
            if proof.verdict is Verdict.UNDECIDED and exploration.approximate_unbounded_numbers():
                return Refinement()
            finer = judge.refinement(undecided)
            if finer and proof.verdict is Verdict.UNDECIDED:
                self._undecided_timers = self._growing or messages.timers_that_matter(exploration)
                return finer
            if proof.verdict is Verdict.UNDECIDED:
                proof.findings = self._growing or messages.left_open(exploration)
        self._add_coverage_and_walkthroughs(judge)
        # A game that is proved gets one more round, which may show that it needs no haste after all.
        return None if was_proved else finer

    def _try_to_decide(self, judge: Judge) -> Region:
        """Records a verdict if it can. Returns the undecided states, which a finer model might settle."""
        proof, exploration, system = self._proof, judge.exploration, judge.system
        proof.states = exploration.graph.count()
        self._sliced.budget.begin("Looking for states that cannot finish")
        if self._game.endings and not judge.is_partial and not judge.starts_in(judge.winning.possible):
            can_rush = judge.wins and judge.starts_in(judge.winning.optimistic)
            too_fast = judge.winning.timers_to_beat if can_rush else []
            self._name_timers(judge, too_fast)
            proof.findings.append(messages.unwinnable(self._sliced, is_too_fast=bool(too_fast)))
            proof.findings += messages.only_guessed(
                exploration.missing_clues(exploration.starts(), judge.wins)
            )
            proof.verdict = Verdict.REFUTED
        undecided: Region = {}
        for stuck in judge.stuck():
            if route := exploration.route_to(stuck.states):
                return self._refute_as_stuck(judge, route, stuck)
            undecided = undecided or stuck.states
        if proof.verdict is Verdict.REFUTED:
            return {}
        # This settles the question without asking what a fast player can do, which costs far more.
        if (
            self._question.unhurried
            and system.clocks.slots
            and not judge.is_partial
            and self._refute_as_too_slow(judge)
        ):
            return {}
        if undecided or judge.is_partial:
            return undecided or BackwardSearch(system, system.unfollowed()).region or system.in_play()
        sites, region = growing_timers(system)
        # Waiting for the error is slow, so it is tried only for the first model in which timers may multiply.
        if sites and not self._growing and (route := exploration.left_to_fail(region)):
            return self._refute(route, messages.failure)
        self._growing = [messages.growing_timers(site, self._game) for site in sites]
        if sites:
            return region
        self._sliced.budget.begin("Checking that the timers cannot bar the way")
        if unsure := judge.unsure(system.reached):
            return unsure
        self._sliced.budget.begin("Playing through to a win")
        wins = [name for name, ending in self._game.endings.items() if ending.win]
        if wins and not any(self._walk_to(judge, name) for name in wins):
            return system.in_play()
        return self._check_slow_players(judge)

    def _check_slow_players(self, judge: Judge) -> Region:
        """Once no player who keeps to the pace can be stuck, asks whether a slower one can be, or cannot win.

        Returns the states for which that is undecided.
        """
        proof, winning = self._proof, judge.winning
        hurried = list(judge.hurried())
        must_hurry_to_win = bool(judge.wins) and not judge.starts_in(winning.at_any_speed)
        timers = [slot for _, slots in hurried for slot in slots]
        self._name_timers(judge, [*timers, *(winning.timers_to_beat if must_hurry_to_win else ())])

        everywhere = judge.system.in_play()
        if not (self._question.unhurried and (hurried or must_hurry_to_win)):
            proof.verdict = Verdict.PROVED
            is_open = must_hurry_to_win and not hurried and judge.starts_in(winning.perhaps_at_any_speed)
            return everywhere if is_open else {}
        if self._refute_as_too_slow(judge):
            return {}
        return hurried[0][0] if hurried else everywhere

    def _refute_as_too_slow(self, judge: Judge) -> bool:
        """Records that a slow player can get stuck, or cannot win, if that is certain."""
        for states, slots in judge.hurried(certainly=True):
            racing = judge.system.while_pending(states, slots)
            if route := judge.exploration.route_to(racing or states):
                self._name_timers(judge, slots)
                self._refute(route, messages.too_slow)
                return True
        if not judge.wins or judge.starts_in(judge.winning.perhaps_after_any_delay):
            return False
        self._name_timers(judge, judge.winning.timers_to_beat)
        self._proof.findings.append(messages.unwinnable_slowly(self._sliced))
        self._proof.verdict = Verdict.REFUTED
        return True

    def _name_timers(self, judge: Judge, slots: Collection[TimerSlot]) -> None:
        """Records the timers that the player must beat, and the timers that start those.

        A countdown that starts a losing cutscene must be named, though only the cutscene's timer loses the
        game.
        """
        sites = [slot.site for slot in slots]
        if sites and (loss_patterns := judge.hazards.loss_patterns):
            # The lines of a conversation or a cutscene that lead up to a countdown are no race.
            scripted, earlier = SELF_TIMED.of(self._game), loss_patterns.with_timers_before(sites)
            sites = [site for site in earlier if site in sites or site.event.to not in scripted]
        self._proof.timers_to_beat = list(dict.fromkeys(messages.hurry(site, self._game) for site in sites))

    def _refute_as_stuck(self, judge: Judge, route: Route, stuck: Stuck) -> Region:
        question, proof = self._question, self._proof
        if proof.verdict is not Verdict.REFUTED:
            self._name_timers(judge, stuck.too_fast)
        missing = judge.exploration.missing_clues(judge.exploration.last_state(), judge.wins or judge.goals)
        self._refute(route, lambda replay: messages.soft_lock(replay, question, stuck))
        proof.findings += [found for found in messages.only_guessed(missing) if found not in proof.findings]
        assert proof.stuck is not None
        proof.findings += messages.no_ways_out(stuck.giving_up, proof.stuck.world)
        return {}

    def _refute(self, route: Route, explain: messages.Explainer) -> Region:
        """Records the route as the counterexample. Returns no undecided states, for the caller to pass on."""
        proof = self._proof
        proof.stuck = Replay(self._sliced, route)
        if route.moves or not proof.findings:
            proof.findings.append(explain(proof.stuck))
        proof.verdict = Verdict.REFUTED
        return {}

    def _walk_to(self, judge: Judge, ending: str) -> bool:
        """Finds a walkthrough to an ending, or returns False. Only a winning one must keep to the pace."""
        target = judge.system.at([ended(ending)])
        if target and ending not in self._proof.walkthroughs:
            objective = judge.winning if target == judge.wins else Objective(judge.system, target)
            pace = self._question.pace if self._game.endings[ending].win else 0
            if route := judge.exploration.route_with(objective, pace):
                self._proof.walkthroughs[ending] = Replay(self._sliced, route)
        return ending in self._proof.walkthroughs

    def _add_coverage_and_walkthroughs(self, judge: Judge) -> None:
        sliced, proof, exploration = self._sliced, self._proof, judge.exploration
        left_out = [f"trigger/{name}" for name in self._question.without]
        if sliced.origin is None and not judge.is_partial:
            proof.unreachable = exploration.coverage.missed(without=[*sliced.sliced_out, *left_out])
            proof.unexamined = sorted(sliced.sliced_out)
        sliced.budget.begin("Playing through to each ending")
        for ending in self._game.endings:
            self._walk_to(judge, ending)
        if proof.unexamined and exploration.seconds < _SECONDS_FOR_SLICED_RULES:
            with suppress(OutOfTime, OutOfMemory):
                whole = Exploration(SlicedGame(self._game, sliced.budget.part(_SECONDS_FOR_SLICED_RULES)))
                if not whole.failure and not whole.system.unfollowed():
                    missed: set[Problem] = {*proof.unreachable, *whole.coverage.missed(left_out)}
                    proof.unreachable = sorted(missed, key=lambda problem: problem.place)
                    proof.unexamined = []
