"""The order of the argument: try to refute, try to prove, and if neither works, time more of the timers."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from fsm import Problem
from waypoints.game.definitions import Game
from waypoints.prover import explaining
from waypoints.prover.budget import Budget, OutOfTime
from waypoints.prover.model.frames import BEYOND, FAILED, ended
from waypoints.prover.model.graph import Region
from waypoints.prover.model.scenery import find_scenery
from waypoints.prover.model.space import OutOfMemory
from waypoints.prover.model.subject import Subject, leaving_out
from waypoints.prover.model.timers import Site
from waypoints.prover.play.replay import Replay
from waypoints.prover.play.trial import Route
from waypoints.prover.proof import Proof, Question, Verdict
from waypoints.prover.solving.breeding import breeding
from waypoints.prover.solving.reaching import Reaching
from waypoints.prover.solving.strategies import Safety, barred_to_the_slowest
from waypoints.prover.survey import ReadsTheClock, Survey, endings

_SECONDS_FOR_SCENERY = 3


def prove(game: Game, question: Question | None = None, budget: Budget | None = None) -> Proof:
    """Can the game be won, and can every play that has not ended still reach an ending?"""
    question, budget = question or Question(), budget or Budget()
    game = _without(game, question.without)
    if undeclared := [path for path, declared in game.extensions.logic_from.items() if not declared]:
        return Proof(findings=[explaining.undeclared_plugin(Path(path)) for path in undeclared])
    return _Argument(Subject(game, budget, question.origin, find_scenery(game)), question).conclude()


def _without(game: Game, names: Collection[str]) -> Game:
    """A trigger is only emptied, since actions may name it."""
    emptied = {
        name: replace(game.triggers[name], interests=(), do=()) for name in game.triggers.keys() & names
    }
    return leaving_out(
        replace(game, triggers={**game.triggers, **emptied}), [f"machine/{name}" for name in names]
    )


class _Argument:
    def __init__(self, subject: Subject, question: Question) -> None:
        self._subject = subject
        self._game = subject.whole_game
        self._question = question
        self._goals = endings(self._game, winning=question.winnable)
        self._proof = Proof()
        self._timers_in_doubt: list[Problem] = []

    def conclude(self) -> Proof:
        proof = self._proof
        try:
            clocks: dict[Site, int] | None = {}
            while clocks is not None:
                clocks = self._try(Survey(self._subject, clocks))
        except (OutOfTime, OutOfMemory, MemoryError, KeyboardInterrupt, ReadsTheClock) as stop:
            if proof.verdict is Verdict.UNDECIDED and not proof.findings:
                proof.findings = explaining.cut_short(stop, self._subject, self._timers_in_doubt)
        return proof

    def _try(self, survey: Survey) -> dict[Site, int] | None:
        """Returns the clocks for another try, or None once all is said."""
        if survey.failure:
            self._refute(survey.failure, explaining.failure)
            return None
        if (doubt := self._examine(survey)) is not None:
            if BEYOND not in survey.graph.reached and (clocks := survey.finer_clocks(doubt)):
                self._timers_in_doubt = explaining.timers_that_matter(survey)
                return clocks
            self._proof.findings = explaining.left_open(survey)
        self._add_extras(survey)
        return None

    def _examine(self, survey: Survey) -> Region | None:
        """Reaches a verdict, or returns the states that stand in the way of one."""
        arena, budget = survey.arena, self._subject.budget
        self._proof.states = survey.graph.count()
        budget.begin("Looking for states that cannot finish")
        hope = survey.hope(self._goals)
        lost = arena.outside(hope.region)
        stuck = survey.route_to(lost) if lost else None
        is_partial = bool(arena.at([FAILED, BEYOND]))
        if not is_partial and not arena.at(endings(self._game, winning=True)):
            self._proof.findings.append(explaining.unwinnable(self._subject))
            self._proof.verdict = Verdict.REFUTED
        if stuck:
            return self._refute(stuck, lambda replay: explaining.soft_lock(replay, self._question))
        if self._proof.verdict is Verdict.REFUTED:
            return None
        if lost or is_partial:
            return lost or Reaching(arena, arena.at([FAILED])).region
        sites, region = breeding(arena)
        if sites:
            if route := survey.left_to_fail(region):
                return self._refute(route, explaining.failure)
            self._proof.findings = [explaining.breeding(site, self._game) for site in sites]
            return None
        budget.begin("Playing through to a win")
        if not any(
            self._walk_to(survey, name, hope) for name, ending in self._game.endings.items() if ending.win
        ):
            return arena.at(arena.frames)
        return self._make_sure(survey)

    def _make_sure(self, survey: Survey) -> Region | None:
        """Every state has a way to finish in the model. But do real durations let a player take it?"""
        arena, proof = survey.arena, self._proof
        self._subject.budget.begin("Checking that the timers cannot bar the way")
        goals = arena.at(self._goals)
        if arena.slots and (hurried := arena.outside((slow := Safety(arena, goals)).safe)):
            if unsure := arena.outside(Safety(arena, slow.safe, fast=True).safe):
                return unsure
            hurries = slow.hurries() or arena.slots
            proof.hurries = list(dict.fromkeys(explaining.hurry(slot.site, self._game) for slot in hurries))
            if self._question.unhurried:
                too_slow = (
                    hurried
                    if survey.is_exact
                    else arena.outside(Reaching(arena, goals, barred_to_the_slowest(arena)).region)
                )
                racing = arena.within(too_slow, arena.any_pending(hurries))
                route = too_slow and survey.route_to(racing or too_slow)
                return self._refute(route, explaining.too_slow) if route else hurried
        else:
            proof.hurries = []
        proof.verdict = Verdict.PROVED
        return None

    def _refute(self, route: Route, explain: explaining.Explainer) -> Region | None:
        """No states stand in the way of this verdict."""
        proof = self._proof
        proof.stuck = Replay(self._subject, route)
        if route.moves or not proof.findings:
            proof.findings.append(explain(proof.stuck))
        proof.verdict = Verdict.REFUTED
        return None

    def _walk_to(self, survey: Survey, ending: str, hope: Reaching | None = None) -> bool:
        target = survey.arena.at([ended(ending)])
        if target and ending not in self._proof.walkthroughs:
            is_the_only_goal = hope and survey.arena.at(self._goals).keys() == target.keys()
            if route := survey.surest_route_to(target, hope if is_the_only_goal else None):
                self._proof.walkthroughs[ending] = Replay(self._subject, route)
        return ending in self._proof.walkthroughs

    def _add_extras(self, survey: Survey) -> None:
        subject, proof = self._subject, self._proof
        left_out = [f"trigger/{name}" for name in self._question.without]
        if subject.origin is None and not survey.arena.at([FAILED, BEYOND]):
            proof.unreachable = survey.coverage.missed(without=[*subject.scenery, *left_out])
            proof.unexamined = sorted(subject.scenery)
        subject.budget.begin("Playing through to each ending")
        for ending in self._game.endings:
            self._walk_to(survey, ending)
        if proof.unexamined:
            with suppress(OutOfTime, OutOfMemory):
                whole = Survey(Subject(self._game, subject.budget.part(_SECONDS_FOR_SCENERY)))
                if not whole.failure and not whole.arena.at([FAILED, BEYOND]):
                    missed: set[Problem] = {*proof.unreachable, *whole.coverage.missed(left_out)}
                    proof.unreachable, proof.unexamined = (
                        sorted(missed, key=lambda problem: problem.place),
                        [],
                    )
