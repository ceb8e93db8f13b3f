"""Works out the type of value that each relay passes on, which is the type of what is sent to it.

That is known only once the senders are compiled, and a sender may itself be listening to a relay. So every
relay starts as carrying whole numbers. When one is sent anything else, it takes that type, and only the
rules that fire it or listen to it are compiled again. A relay changes type at most once.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping

from fsm import Scope, Type
from fsm.types import BOOL, FLOAT, TEXT
from waypoints.core.loading.draft import Draft

_TYPES = {found.python.__name__: found for found in (BOOL, FLOAT, TEXT)}


def compile_inferring_relay_types(
    draft: Draft, relays: Mapping[str, tuple[str, ...]], retype: Callable[[Mapping[str, Type]], object]
) -> None:
    """Runs all the draft's jobs. `relays` gives the groups that each relay is in."""
    jobs, draft.compile_jobs = draft.compile_jobs, []
    untyped, results, users = set(relays), dict[int, Scope](), defaultdict[str, set[int]](set)
    todo = set(range(len(jobs)))
    while todo:
        found: dict[str, Type] = {}
        for number in sorted(todo):
            results[number] = scope = draft.scope.but(problems=draft.problems.tentative(), mentions=[])
            jobs[number](scope)
            for role, name, _, sent in scope.mentions:
                if role in ("heard", "fired"):
                    users[name.partition(".")[0]].add(number)
                elif role == "valued" and name in untyped and sent in _TYPES:
                    found.setdefault(name, _TYPES[sent])
        untyped -= found.keys()
        retype(found)
        todo = {number for relay in found for name in (relay, *relays[relay]) for number in users[name]}
    for scope in results.values():
        draft.problems.include(scope.problems)
        draft.scope.mentions.extend(scope.mentions)
