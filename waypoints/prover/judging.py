"""Says which states of one model are stuck, which may be, and which need a player who hurries."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from fsm import RunError
from waypoints.core.position import CHAPTER
from waypoints.features.world import World
from waypoints.prover.exploration import Exploration, endings
from waypoints.prover.model.frames import BEYOND, Frame, frame_of, here_in
from waypoints.prover.model.graph import Region
from waypoints.prover.model.slicing import SlicedGame
from waypoints.prover.model.timers import TimerSite, TimerSlot
from waypoints.prover.proof import Question
from waypoints.prover.solving.giving_up import Mistake, Mistakes, Occasions, WaysOut
from waypoints.prover.solving.hazards import Hazards, find_hazards
from waypoints.prover.solving.prospects import Prospects


class Stuck(NamedTuple):
    states: Region
    too_fast: list[TimerSlot]
    """The timers that the way out must beat, if there is one but no person could take it."""
    giving_up: list[Mistake]
    """What would end the game from these states, and does not count."""


class Refinement(NamedTuple):
    """How closely a model follows time. The first has no clocks, and finds the hazards for the rest."""

    clocks: Mapping[TimerSite, int] = {}
    hazards: Hazards | None = None

    def exploration(self, subject: SlicedGame, *, past_failures: bool = False) -> Exploration:
        held = self.hazards.losing_timers if self.hazards else ()
        return Exploration(subject, self.clocks, held, past_failures=past_failures)


class Judge:
    def __init__(self, exploration: Exploration, question: Question, hazards: Hazards | None) -> None:
        self.exploration = exploration
        self.question = question
        self.arena = arena = exploration.arena
        self.game = game = exploration.subject.whole_game
        self.is_partial = bool(arena.unfollowed())
        """Whether some steps were not followed, so that nothing can be proved."""
        self.wins = arena.at(endings(game, winning=True))
        self.winning = Prospects(arena, self.wins)
        self._goals = arena.at(endings(game, winning=question.winnable) if game.endings else self._homes())
        self.finishing = self.winning if self._goals == self.wins else Prospects(arena, self._goals)
        self._can_give_up = bool(self.wins) and self.finishing is not self.winning and not question.any_ending
        self._hazards = hazards
        self._in_doubt: Prospects | None = None
        """The last question that was left open, whose timers are the first to time."""

    @property
    def hazards(self) -> Hazards:
        if self._hazards is None:
            is_needed = self._can_give_up
            self._hazards = find_hazards(self.arena, self.winning.hope.region) if is_needed else Hazards()
        return self._hazards

    def refinement(self, doubt: Region) -> Refinement | None:
        """One that times more of what bears on these states. None if there is no more to time."""
        if BEYOND in self.arena.reached:
            return None
        # Whether a way on can be taken at the pace hangs on its deadlines, and seldom on anything else.
        deadlines = self._in_doubt.deadlines if self._in_doubt and self.question.pace else []
        held = [slot.site for slot in self._in_doubt.arena.held] if self._in_doubt else []
        clocks = self.exploration.finer_clocks(doubt, deadlines, held)
        return Refinement(clocks, self.hazards) if clocks else None

    def stuck(self) -> Iterator[Stuck]:
        """Sets of states that are stuck if a real play reaches them. The cheapest to find come first."""
        arena = self.arena
        if hopeless := arena.outside(self.finishing.hope.region):
            yield Stuck(hopeless, [], [])
        if rushed := arena.minus(arena.outside(self.finishing.possible), hopeless):
            yield Stuck(rushed, self.finishing.hurries, [])
        if not (self._can_give_up and self._ways_out.dead_ends(attrgetter("possible")).after_any_play):
            return
        ways_out = self._certain_ways_out
        dead_ends = ways_out.dead_ends(attrgetter("possible")).after_any_play
        offers = ways_out.mistakes_open_to(dead_ends)
        if hopeless := arena.minus(dead_ends, self._not_yet_lost.hope.region):
            yield Stuck(hopeless, [], offers)
        if rushed := arena.minus(dead_ends, hopeless):
            yield Stuck(rushed, self._not_yet_lost.hurries, offers)

    def unsure(self, among: Region) -> Region:
        """Some of these states, unless the model shows that every one has a way out at the pace."""
        arena, self._in_doubt = self.arena, self.finishing
        if unsure := arena.common(among, arena.outside(self.finishing.certain)):
            return unsure
        self._in_doubt = self.winning
        if not self._can_give_up:
            return {}
        self._in_doubt = not_yet_lost = self._not_yet_lost
        if not (perhaps_lost := arena.common(among, arena.outside(not_yet_lost.certain))):
            self._in_doubt = self.winning
            return {}
        if unsure := arena.common(arena.outside(not_yet_lost.certain), not_yet_lost.possible):
            return unsure
        dead_ends = self._ways_out.dead_ends(attrgetter("certain"))
        suspect = dead_ends.after_any_play if arena.is_exact else dead_ends.after_some_play
        unsure = arena.common(perhaps_lost, suspect)
        self._in_doubt = self._ways_out.prospects[0] if unsure else self.winning
        return unsure

    def hurried(self, *, certainly: bool = False) -> Iterator[tuple[Region, list[TimerSlot]]]:
        """Sets of states whose way on may need haste, or `certainly` does, with the timers to beat."""
        arena, slowly = self.arena, attrgetter("perhaps_at_any_speed" if certainly else "at_any_speed")
        if not arena.slots:
            return
        if states := arena.outside(slowly(self.finishing)):
            yield states, self.finishing.hurries
        if not self._can_give_up:
            return
        not_yet_lost = self._not_yet_lost
        if states := arena.common(arena.outside(slowly(not_yet_lost)), not_yet_lost.certain):
            yield states, not_yet_lost.hurries
        ways_out = self._ways_out
        if certainly and ways_out.dead_ends(slowly).after_any_play:
            ways_out = self._certain_ways_out
        dead_ends = ways_out.dead_ends(slowly)
        if states := dead_ends.after_any_play if certainly or arena.is_exact else dead_ends.after_some_play:
            yield states, [slot for prospects in ways_out.prospects for slot in prospects.hurries]

    def starts_in(self, region: Region) -> bool:
        return bool(self.arena.common(self.exploration.starts(), region))

    @cached_property
    def _not_yet_lost(self) -> Prospects:
        """Of a win, with the losing timers held: running out of time is a loss, and not a soft-lock."""
        if not self.hazards.losing_timers:
            return self.winning
        held = self.arena.holding(self.hazards.losing_timers)
        return Prospects(held, held.at(endings(self.game, winning=True)), self.winning)

    @cached_property
    def _mistakes(self) -> Mistakes:
        ends = self._not_yet_lost.arena.at(endings(self.game))
        return Mistakes(self.arena, self.hazards, self._not_yet_lost, ends, self.exploration.starts())

    @cached_property
    def _ways_out(self) -> WaysOut:
        """With every mistake that the model shows."""
        return WaysOut(self._mistakes, self._mistakes.occasions)

    @cached_property
    def _certain_ways_out(self) -> WaysOut:
        """With only the mistakes that a real play is found to have the chance to make."""
        held = self._not_yet_lost.arena
        if held.is_exact:
            return self._ways_out

        def is_real(occasions: Occasions) -> bool:
            chosen = (group for group in occasions if held.is_chosen(group))
            sources = held.union({group.source: occasions[group]} for group in chosen)
            return self.exploration.is_really_reached(sources)

        occasions = self._mistakes.occasions.items()
        return WaysOut(self._mistakes, [found for found, groups in occasions if is_real(groups)])

    def _homes(self) -> list[Frame]:
        """For a game with no endings: its start and each chapter's, or where those send the player on to."""
        arena, game = self.arena, self.game
        homes = set(self.exploration.starts()) if self.exploration.subject.origin is None else set[Frame]()
        with suppress(RunError):
            homes.add(frame_of(World(game).start().snapshot()))
        for frame in arena.frames:
            chapter = game.chapters.get(_chapter_in(frame))
            if here_in(frame) in (game.start, chapter and chapter.start):
                homes.add(frame)
            onward = (edge.target for edge in arena.edges(frame) if here_in(edge.target))
            homes.update(target for target in onward if _chapter_in(target) != _chapter_in(frame))
        return [frame for frame in arena.frames if frame in homes]


def _chapter_in(frame: Frame) -> str:
    return str(dict(frame).get(CHAPTER.key(), ""))
