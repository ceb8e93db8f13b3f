"""The actions that start and end conversations, and those that unlock topics."""

from typing import Annotated

from blackboard import Slot
from fsm import Arguments, Call, Many, action_catalogue
from fsm.catalogue import function_catalogue
from fsm.scope import reference
from waypoints.core.records import Changed
from waypoints.core.world import Run
from waypoints.features.machines.scripted import Cancel, Request, request_to, send_request

ACTIONS = action_catalogue()
FUNCTIONS = function_catalogue()
UNLOCKED_TOPICS = Slot[bool]("unlocked topic", bool, ("topic",), reset="variables")


class Talk(Request):
    event: Annotated[str, request_to("conversation", "talk")]


ACTIONS.add("talk", Talk, "Start that conversation, unless it is under way.")(send_request)
ACTIONS.add("cancel", Cancel, "Stop that conversation or cutscene before its end.")(send_request)


class UnlockTopic(Arguments):
    shorthand = "topics"

    topics: Many[Annotated[str, reference("topic", role="topic unlocked")]]


@ACTIONS.add(
    "unlock_topic",
    UnlockTopic,
    "Unlock topics, so that every conversation offers the options that have that `topic`.",
)
def unlock_topic(run: Run, unlock: UnlockTopic) -> None:
    for topic in unlock.topics:
        UNLOCKED_TOPICS.set(run.store, topic, to=True)
        run.board.trace.add(Changed(f"topic_unlocked('{topic}')", True))


class OfTopic(Call):
    may_fail = False

    topic: Annotated[str, reference("topic")]


@FUNCTIONS.add("topic_unlocked", OfTopic, "Whether the action `unlock_topic` has unlocked that topic.")
def topic_unlocked(run: Run, call: OfTopic) -> bool:
    return bool(UNLOCKED_TOPICS.get(run.store, call.topic))
