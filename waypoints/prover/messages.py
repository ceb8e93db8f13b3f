"""Words each of the prover's findings for the game's author, and points it at a file and a line."""

from collections.abc import Callable, Mapping
from pathlib import Path

from blackboard import Heard, Record
from blackboard.clock import Timer
from fsm import Problem, SourceLocation
from fsm.machine import AFTER
from fsm.records import Took, VariableSet
from waypoints.core.inputs import Input
from waypoints.core.loading.game_folder import game_files
from waypoints.core.records import Changed
from waypoints.features.game import Game
from waypoints.features.journal.codes import CODES, Code
from waypoints.features.objects.game_object import PROPERTIES
from waypoints.features.world import World
from waypoints.prover.budget import OutOfTime
from waypoints.prover.exploration import MAX_CLOCKS, Exploration
from waypoints.prover.model.bdd import OutOfMemory
from waypoints.prover.model.branches import WrittenBranch
from waypoints.prover.model.frames import FAILED
from waypoints.prover.model.slicing import SlicedGame, UnprovableRead
from waypoints.prover.model.timers import TimerSite
from waypoints.prover.play.replay import Replay, duration
from waypoints.prover.play.simulator import RouteStep
from waypoints.prover.proof import Question
from waypoints.prover.solving.giving_up import Mistake
from waypoints.prover.stuck_states import Stuck

Explainer = Callable[[Replay], Problem]

_MAX_LINES = 8
_MANY_VALUES = 50
_MANY_KEYS = 100


# Refuted.


def soft_lock(replay: Replay, question: Question, stuck: Stuck) -> Problem:
    if not replay.world.game.endings:
        trouble = "there is no way back to the start"
    else:
        trouble = f"no {'winning ' * question.winnable}ending can be reached"
    if stuck.too_fast:
        trouble += f" with {duration(question.pace)} between inputs"
    if stuck.giving_up:
        trouble += ", except by giving up or waiting to lose"
    # Of several changes to one thing, the last is the one that stays.
    changes = filter(_is_an_effect, replay.last_records)
    lasting = {found.describe().partition(" = ")[0]: found for found in changes}
    effects = [f"\n    {record.describe()}" for record in lasting.values()]
    shown = "".join(effects[:_MAX_LINES]) + "\n    and more" * (len(effects) > _MAX_LINES)
    did = f" That step does this:{shown}" if shown and replay.route.moves else ""
    return Problem(_place_of_last_step(replay), f"{_when(replay)}, {trouble}.{did}")


def no_ways_out(mistakes: list[Mistake], world: World) -> list[Problem]:
    """Says of each mistake why it was not counted as a way out."""
    problems, game = [], world.game
    for label, blamed in mistakes:
        branch = blamed if isinstance(blamed, WrittenBranch) else label.first_branch
        if isinstance(label.cause, Input):
            place = game.waypoints[label.source].place if label.source else _main_file(game)
            deed = _doing(label.cause, world)
        else:
            place, timer = _timer(label.cause, game)
            deed = f"waiting for {timer}"
        message = f"{deed[0].upper()}{deed[1:]} is no way out, since it also loses games that could be won."
        problems.append(Problem(branch.place if branch else place, message))
    return list(dict.fromkeys(problems))[:_MAX_LINES]


def only_guessed(missing: Mapping[Code, list[str]]) -> list[Problem]:
    problems = []
    for code, clues in missing.items():
        lacking = f"clue{'s' * (len(clues) > 1)} {' and '.join(map(repr, clues))}"
        message = (
            f"The code of '{code.owner}' could only be guessed: the player cannot learn its {lacking} first."
        )
        problems.append(Problem(code.place, message))
    return problems[:_MAX_LINES]


def assumed_known(game: Game) -> list[Problem]:
    """The codes of machines that the question leaves out are not listed."""
    present = {*(f"machine/{name}" for name in game.machines), *(f"object/{name}" for name in game.objects)}
    return [
        Problem(
            code.place,
            f"It is assumed that the player knows the code of '{code.owner}', which names no 'clues'.",
        )
        for address, code in CODES.of(game).items()
        if not code.clues and address in present
    ]


def failure(replay: Replay) -> Problem:
    assert replay.error is not None
    place = replay.error.place or _place_of_last_step(replay)
    return Problem(place, f"{_when(replay)}, the game fails: {replay.error.message}.")


def too_slow(replay: Replay) -> Problem:
    message = f"A slow player can get stuck. {_when(replay)}, only a player who hurries can finish."
    return Problem(_place_of_last_step(replay), message)


def unwinnable(sliced: SlicedGame, *, is_too_fast: bool) -> Problem:
    game = sliced.whole_game
    if not any(ending.win for ending in game.endings.values()):
        return Problem(_main_file(game), "The game has no winning ending. Declare one under 'endings'.")
    source = "" if sliced.origin is None else " from this save"
    pace = f" with {duration(sliced.pace)} between inputs" if is_too_fast else ""
    return Problem(_main_file(game), f"No winning ending can be reached{source}{pace}.")


def unwinnable_slowly(sliced: SlicedGame) -> Problem:
    return Problem(_main_file(sliced.whole_game), "A slow player cannot win: only a player who hurries can.")


def hurry(site: TimerSite, game: Game) -> Problem:
    place, timer = _timer(site, game)
    return Problem(place, f"The player may have to act before {timer} runs out.")


# Undecided.


def undeclared_plugin(path: Path) -> Problem:
    return Problem(
        SourceLocation(str(path)),
        "This plug-in adds rules, and a proof must see all that they remember. If they keep nothing outside"
        " the store, and read no clock, file or dice of their own, add this line to it:"
        "\n    USES_ONLY_THE_STORE = True",
    )


def left_open(exploration: Exploration) -> list[Problem]:
    """Says why the verdict is undecided when the model cannot be refined any further."""
    game = exploration.sliced.whole_game
    if (
        unbounded_keys := exploration.graph.summaries.unbounded_keys
        or exploration.sliced.precision.approximated
    ):
        return [_unbounded(key, exploration.sliced, "seems to be unbounded") for key in unbounded_keys]
    found = [_overlap(site, game) for site in exploration.overlapping()]
    if not found and exploration.system.free_slots() and exploration.has_every_clock:
        message = f"More than {MAX_CLOCKS} timers race each other, which is more than a proof can follow."
        found = [Problem(_main_file(game), message), *timers_that_matter(exploration)]
    if FAILED in exploration.graph.reached:
        message = (
            "Some input may fail, or set off a chain of events too long to follow, but no real play was found"
            " that shows it. Put a 'wait' in any loop of 'then' or 'when' that runs hundreds of times."
        )
        found.append(Problem(_main_file(game), message))
    message = "No real play was found to confirm what the model shows. Look for one with 'test --monkey'."
    return found or [Problem(_main_file(game), message)]


def growing_timers(site: TimerSite, game: Game) -> Problem:
    place, timer = _timer(site, game)
    cure = "Send it again in one place only, or use a state with 'after'."
    return Problem(place, f"Runs of {timer} may multiply by themselves, until there are too many. {cure}")


def cut_short(stop: BaseException, sliced: SlicedGame, timers: list[Problem]) -> list[Problem]:
    """Says why the search stopped early. `timers` are messages about the timers that were still undecided."""
    game, budget = sliced.whole_game, sliced.budget
    if isinstance(stop, KeyboardInterrupt):
        return [Problem(_main_file(game), "The search was stopped before it finished.")]
    if isinstance(stop, UnprovableRead) and not stop.is_the_clock:
        message = f"A rule read '{stop.key}', which the proof had set aside because no expression reads it."
        return [Problem(_main_file(game), f"{message} This is a bug in waypoints. Please report it.")]
    if isinstance(stop, UnprovableRead):
        message = "A plug-in's rules depend on the game's clock. Use a timer: those can be proved."
        return [Problem(SourceLocation(str(path)), message) for path in game.extensions.logic_from]
    if isinstance(stop, OutOfTime):
        cause = f"The time ran out after {budget.seconds:g} s. Allow more with --time"
    elif budget.is_capped or not isinstance(stop, OutOfMemory):
        cause = "The search needs more memory than this system allows it. Raise the system's limit"
    else:
        cause = f"The search needs more than {budget.megabytes:,} MB. Allow more with --memory"
    busy = (entry for entry in sliced.values_seen.most_common(2) if entry[1] > _MANY_VALUES)
    causes = [_unbounded(key, sliced, f"has taken {count:,} values so far") for key, count in busy]
    causes += timers or _crowded_chapter(sliced)
    advice = ", or leave a machine or a trigger out with --without" if timers else ""
    return [Problem(_main_file(game), f"{cause}{advice}."), *causes]


def _crowded_chapter(sliced: SlicedGame) -> list[Problem]:
    game, [(chapter, count)] = sliced.whole_game, sliced.keys_by_chapter.most_common(1) or [("", 0)]
    if count < _MANY_KEYS:
        return []
    start = game.waypoints[game.chapters[chapter].start if chapter else game.start]
    part = f"The chapter '{chapter}'" if chapter else "The game"
    message = (
        f"{part}, which starts here, has {count:,} things that can change, in too many combinations."
        " Divide it into chapters, or keep each key and coin nearer to the door that needs it."
    )
    return [Problem(start.place, message)]


def timers_that_matter(exploration: Exploration) -> list[Problem]:
    game, overlapping = exploration.sliced.whole_game, exploration.overlapping()
    sites = (slot.site for slot in exploration.system.slots if slot.site not in overlapping)
    timers = dict.fromkeys(_timer(site, game) for site in sites)
    found = [Problem(place, f"The outcome may hang on {timer}.") for place, timer in timers]
    return [*(_overlap(site, game) for site in overlapping), *found][:_MAX_LINES]


def _unbounded(key: str, sliced: SlicedGame, how: str) -> Problem:
    game, name = sliced.whole_game, sliced.variables[key].name if key in sliced.variables else key
    tests = (found.place for found in game.mentions_as("tested") if found.name == key)
    owner = game.places.get(f"object/{name.partition('.')[0]}") if PROPERTIES.owns(key) else None
    if isinstance(game.initial.get(key), str):
        cure = "Stop it from growing: count what is added, and empty it when there is enough."
    else:
        cure = "Give it a 'min' and a 'max' that are close together, or let it wrap round with '%'."
    place = owner or next(tests, _main_file(game))
    return Problem(place, f"The rules depend on '{name}', which {how}. {cure}")


def _overlap(site: TimerSite, game: Game) -> Problem:
    place, timer = _timer(site, game)
    cure = "Stop them from piling up: use 'times', a 'cooldown', or a state with 'after'."
    return Problem(place, f"Many runs of {timer} can overlap, and their timing may matter. {cure}")


# Words and places.


def _doing(action: Input, world: World) -> str:
    return world.verbs[action.verb].doing(*action.arguments)


def _when(replay: Replay) -> str:
    if not replay.route.moves:
        dice = ", with the dice as in stuck.yaml" if replay.route.opening.rolls else ""
        return f"From the very start{dice}"
    action, _, at, _ = replay.route.moves[-1]
    if isinstance(action, Input):
        return f"After {_doing(action, replay.world)}, {'from' if action.verb == 'go' else 'at'} {at}"
    game, waited = replay.world.game, f"After waiting {duration(action)} at {at}"
    if names := " and ".join(dict.fromkeys(_running(timer, game) for timer in replay.last_timers)):
        return f"{waited}, until {names} runs out"
    if timer := replay.world.board.clock.next():
        return f"{waited}, with {duration(timer.due - replay.world.now)} left of {_running(timer, game)}"
    return waited


def _running(timer: Timer, game: Game) -> str:
    return _timer(TimerSite(timer.name, 0, timer.event), game)[1]


def _place_of_last_step(replay: Replay) -> SourceLocation:
    """Locates the rule that made the last step's first lasting change, or else the first rule that ran."""
    game, places = replay.world.game, list[SourceLocation]()
    for record in replay.last_records if replay.route.moves else ():
        if _is_an_effect(record) and not isinstance(record, Took) and places:
            return places[-1]
        if isinstance(record, Took):
            places.append(game.machines[record.machine].chart.by_number[record.number].place)
        elif isinstance(record, Heard) and (place := game.places.get(record.listener)):
            places.append(place)
    action, _, at, _ = replay.route.moves[-1] if replay.route.moves else RouteStep(0, at=replay.world.here)
    if places and not (isinstance(action, Input) and action.verb == "go"):
        return places[0]
    return game.waypoints[at].place if at else _main_file(game)


def _is_an_effect(record: Record) -> bool:
    changes_state = isinstance(record, Took) and record.target is not None
    return changes_state or isinstance(record, Changed | VariableSet)


def _timer(site: TimerSite, game: Game) -> tuple[SourceLocation, str]:
    """Returns where a timer is written, and a phrase that names it."""
    name, delay, event, state = site
    state = state or (event.data.get("state", "") if event.to.startswith("machine/") else "")
    kind, _, owner = (event.sender or event.to).partition("/")
    place = game.places.get(f"{kind}/{owner}") or _main_file(game)
    if state:
        place = game.machines[owner].chart.states[state].place
    if event.name == AFTER:
        after = event.data["ms"]
        states = (found for found in game.machines[owner].chart.states.values() if state in ("", found.name))
        place = next((found.after[after].place for found in states if after in found.after), place)
        return place, f"the 'after: {duration(after)}' of machine {owner}"
    length = f"{duration(delay)} " if delay else ""
    if event.sender:
        return place, f"the {length}delay of '{event.name.removeprefix('input.')}' from {owner}"
    what = name.removeprefix(f"{event.to}/").partition("/")[0] if kind == "object" else ""
    what = what or {"system": "tick"}.get(kind, "cooldown" if event.name.endswith("cooled") else "wait")
    return place, f"the {length}{what} of {kind} {owner}"


def _main_file(game: Game) -> SourceLocation:
    return SourceLocation(str(game_files(game.folder)[0]))
