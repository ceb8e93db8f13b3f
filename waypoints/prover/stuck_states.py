"""Says which states of one model are stuck, which are undecided, and which need a player who hurries.

A state is stuck if it has no way out at the pace, or if its only ways out are to give up. The model can allow
more than real play, so the two answers are found separately: `stuck` lists the states that have no way out
even in the model, and `unsure` those that are not shown to have one however the timers fall.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from fsm import RunError
from waypoints.features.world import World
from waypoints.prover.exploration import Exploration, endings
from waypoints.prover.model.frames import UNBOUNDED, Frame, chapter_in, frame_of, here_in
from waypoints.prover.model.slicing import SlicedGame
from waypoints.prover.model.state_space import Region
from waypoints.prover.model.timers import TimerSite, TimerSlot
from waypoints.prover.proof import Question
from waypoints.prover.solving.giving_up import Mistake, MistakeFinder, Occasions, WaysOut
from waypoints.prover.solving.hazards import Hazards, find_hazards
from waypoints.prover.solving.objectives import Objective
from waypoints.prover.solving.reachability import reachable


class Stuck(NamedTuple):
    states: Region
    too_fast: list[TimerSlot]
    """The timers that the way out must beat, if there is a way out but it is too fast for the pace."""
    giving_up: list[Mistake]
    """The steps that would end the game from these states, but that count as giving up."""


class Refinement(NamedTuple):
    """Which timers a model tracks exactly. The first model has no clocks, and the rest reuse its hazards."""

    clocks: Mapping[TimerSite, int] = {}
    hazards: Hazards | None = None

    def exploration(self, sliced: SlicedGame, *, past_failures: bool = False) -> Exploration:
        held = self.hazards.losing_timers if self.hazards else ()
        return Exploration(sliced, self.clocks, held, past_failures=past_failures)


class Judge:
    def __init__(self, exploration: Exploration, question: Question, hazards: Hazards | None) -> None:
        self.exploration = exploration
        self.question = question
        self.system = system = exploration.system
        self.game = game = exploration.sliced.whole_game
        self.is_partial = bool(system.unfollowed()) or any(group.site for group in system.approximate_groups)
        """Whether the model could not follow some steps, in which case nothing can be proved."""
        self.wins = system.at(endings(game, winning=True))
        self.winning = Objective(system, self.wins)
        self.goals = goals = system.at(
            endings(game, winning=question.winnable) if game.endings else self._start_frames()
        )
        self.finishing = self.winning if goals == self.wins else Objective(system, goals)
        self._can_give_up = bool(self.wins) and self.finishing is not self.winning and not question.any_ending
        self._hazards = hazards
        self._undecided: Objective | None = None
        """The objective that was last left undecided. Its timers are the first to be given clocks."""

    @property
    def hazards(self) -> Hazards:
        if self._hazards is None:
            is_needed = self._can_give_up
            self._hazards = find_hazards(self.system, self.winning.optimistic) if is_needed else Hazards()
        return self._hazards

    def refinement(self, undecided: Region) -> Refinement | None:
        """Returns a refinement that clocks more of the timers that bear on these states, if any are left."""
        if UNBOUNDED in self.system.reached:
            return None
        # Whether a way out is possible at the pace depends on its deadlines, and seldom on other timers.
        deadlines = self._undecided.deadlines if self._undecided and self.question.pace else []
        held = [slot.site for slot in self._undecided.system.held] if self._undecided else []
        clocks = self.exploration.finer_clocks(undecided, deadlines, held)
        return Refinement(clocks, self.hazards) if clocks else None

    def stuck(self) -> Iterator[Stuck]:
        """Yields sets of states that are stuck if a real play reaches them, the cheapest to compute first."""
        system = self.system
        if unwinnable := system.outside(self.finishing.optimistic):
            yield Stuck(unwinnable, [], [])
        if rushed := system.minus(system.outside(self.finishing.possible), unwinnable):
            yield Stuck(rushed, self.finishing.timers_to_beat, [])
        # With approximated numbers a mistake may be unreal, so no way out can be called giving up.
        if self._can_give_up and not system.approximate_groups:
            yield from self._dead_ends()
            yield from self._kept_from_winning()

    def _dead_ends(self) -> Iterator[Stuck]:
        system = self.system
        if not self._ways_out.dead_ends(attrgetter("possible")).after_any_play:
            return
        ways_out = self._certain_ways_out
        dead_ends = ways_out.dead_ends(attrgetter("possible")).after_any_play
        mistakes = ways_out.mistakes_open_to(dead_ends)
        if dead_ends and not mistakes:
            # The way to lose may come only after further steps, as when a paused timer must first be resumed.
            mistakes = ways_out.mistakes_open_to(reachable(system, dead_ends, {}))
        if unwinnable := system.minus(dead_ends, self._not_yet_lost.optimistic):
            yield Stuck(unwinnable, [], mistakes)
        if rushed := system.minus(dead_ends, unwinnable):
            yield Stuck(rushed, self._not_yet_lost.timers_to_beat, mistakes)

    def _kept_from_winning(self) -> Iterator[Stuck]:
        """Yields the states in which a losing timer bars every win, but never loses the game.

        Holding the timers excuses a player who runs out of time. It must not excuse one who is left waiting
        at a door that always shuts too soon.
        """
        if not self._may_be_kept_from_winning(attrgetter("certain")):
            return
        system, (ways_out, objective) = self.system, self._barring_certain_mistakes
        if states := system.outside(objective.possible):
            too_fast = objective.timers_to_beat if system.common(states, objective.optimistic) else []
            yield Stuck(states, too_fast, ways_out.mistakes_open_to(states))

    def _may_be_kept_from_winning(self, can_finish: Callable[[Objective], Region]) -> Region:
        if not (self._can_give_up and self.hazards.losing_timers):
            return {}
        # Barring every mistake is cheaper than asking which are made in games that can really be won.
        doubtful = self.system.outside(can_finish(self._barring_every_mistake))
        return doubtful and self.system.outside(can_finish(self._barring_possible_mistakes))

    @cached_property
    def _barring_every_mistake(self) -> Objective:
        return self._ways_out.without_giving_up_by_hand(self.system.outside(self._not_yet_lost.possible))

    @cached_property
    def _barring_possible_mistakes(self) -> Objective:
        ways_out = self._mistakes_made_in(self.winning.possible)
        return ways_out.without_giving_up_by_hand(self.system.outside(self._not_yet_lost.possible))

    @cached_property
    def _barring_certain_mistakes(self) -> tuple[WaysOut, Objective]:
        ways_out = self._mistakes_made_in(self.winning.certain, must_be_real=not self.system.is_exact)
        return ways_out, ways_out.without_giving_up_by_hand(self.system.outside(self._not_yet_lost.certain))

    def unsure(self, among: Region) -> Region:
        """Returns undecided states. There are none if every state `among` these has a way out at the pace."""
        if unsure := self._unsure_with_timers_held(among):
            return unsure
        if unsure := self.system.common(among, self._may_be_kept_from_winning(attrgetter("certain"))):
            self._undecided = self._barring_possible_mistakes
        return unsure

    def _unsure_with_timers_held(self, among: Region) -> Region:
        system, self._undecided = self.system, self.finishing
        if unsure := system.common(among, system.outside(self.finishing.certain)):
            return unsure
        self._undecided = self.winning
        if not self._can_give_up:
            return {}
        self._undecided = not_yet_lost = self._not_yet_lost
        if not (perhaps_lost := system.common(among, system.outside(not_yet_lost.certain))):
            self._undecided = self.winning
            return {}
        if system.approximate_groups:
            return perhaps_lost
        if unsure := system.common(system.outside(not_yet_lost.certain), not_yet_lost.possible):
            return unsure
        dead_ends = self._ways_out.dead_ends(attrgetter("certain"))
        suspect = dead_ends.after_any_play if system.is_exact else dead_ends.after_some_play
        unsure = system.common(perhaps_lost, suspect)
        self._undecided = self._ways_out.objectives[0] if unsure else self.winning
        return unsure

    def hurried(self, *, certainly: bool = False) -> Iterator[tuple[Region, list[TimerSlot]]]:
        """Yields regions whose way out may need haste, or `certainly` does, with the timers to beat."""
        system, slowly = self.system, attrgetter("perhaps_after_any_delay" if certainly else "at_any_speed")
        if not system.slots:
            return
        if states := system.outside(slowly(self.finishing)):
            yield states, self.finishing.timers_to_beat
        if not self._can_give_up:
            return
        not_yet_lost = self._not_yet_lost
        if states := system.common(system.outside(slowly(not_yet_lost)), not_yet_lost.certain):
            yield states, not_yet_lost.timers_to_beat
        if self._may_be_kept_from_winning(attrgetter("at_any_speed")) and not (
            certainly and system.approximate_groups
        ):
            objective = self._barring_certain_mistakes[1] if certainly else self._barring_possible_mistakes
            if states := system.outside(slowly(objective)):
                yield states, objective.timers_to_beat
        if system.approximate_groups:
            return  # A mistake in such a model may be unreal, and `unsure` leaves any lost game undecided.
        ways_out = self._ways_out
        if certainly and ways_out.dead_ends(slowly).after_any_play:
            ways_out = self._certain_ways_out
        dead_ends = ways_out.dead_ends(slowly)
        if states := dead_ends.after_any_play if certainly or system.is_exact else dead_ends.after_some_play:
            yield states, [slot for objective in ways_out.objectives for slot in objective.timers_to_beat]

    def starts_in(self, region: Region) -> bool:
        return bool(self.system.common(self.exploration.starts(), region))

    @cached_property
    def _not_yet_lost(self) -> Objective:
        """The objective of winning with the losing timers held, since running out of time is no soft-lock."""
        if not self.hazards.losing_timers:
            return self.winning
        held = self.system.holding(self.hazards.losing_timers)
        return Objective(held, held.at(endings(self.game, winning=True)), self.winning)

    @cached_property
    def _mistakes(self) -> MistakeFinder:
        ends = self._not_yet_lost.system.at(endings(self.game))
        return MistakeFinder(self.system, self.hazards, self._not_yet_lost, ends, self.exploration.starts())

    @cached_property
    def _ways_out(self) -> WaysOut:
        """The ways out of lost games, when every mistake that the model shows counts as giving up."""
        return WaysOut(self._mistakes, self._mistakes.occasions)

    @cached_property
    def _certain_ways_out(self) -> WaysOut:
        """The ways out of lost games, when a mistake counts only if a real play is found that can make it."""
        held = self._not_yet_lost.system
        return self._ways_out if held.is_exact else self._mistakes_made_in(held.reached, must_be_real=True)

    def _mistakes_made_in(self, region: Region, *, must_be_real: bool = False) -> WaysOut:
        """The ways out of lost games, when a mistake counts only if it can be made in this region."""
        held = self._not_yet_lost.system
        region = held.adopt(region)

        def counts(occasions: Occasions) -> bool:
            chosen = (group for group in occasions if held.is_chosen(group))
            sources = held.common(held.union({group.source: occasions[group]} for group in chosen), region)
            return self.exploration.is_really_reached(sources) if must_be_real else bool(sources)

        occasions = self._mistakes.occasions.items()
        return WaysOut(self._mistakes, [found for found, groups in occasions if counts(groups)])

    def _start_frames(self) -> list[Frame]:
        """The goal of a game with no endings: its start or a chapter's, or where that leads at once."""
        system, game = self.system, self.game
        starts = set(self.exploration.starts()) if self.exploration.sliced.origin is None else set[Frame]()
        with suppress(RunError):
            starts.add(frame_of(World(game).start().snapshot()))
        for frame in system.frames:
            chapter = game.chapters.get(chapter_in(frame))
            if here_in(frame) in (game.start, chapter and chapter.start):
                starts.add(frame)
            onward = (edge.target for edge in system.edges(frame) if here_in(edge.target))
            starts.update(target for target in onward if chapter_in(target) != chapter_in(frame))
        return [frame for frame in system.frames if frame in starts]
