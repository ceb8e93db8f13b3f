import pytest

from blackboard import Blackboard, EndlessCascade, Event, Registry, Store, Undone


@pytest.fixture
def board():
    return Blackboard()


def listen(board, *names, **options):
    heard = []
    board.subscribe(names, lambda event: heard.append(event.name), **options)
    return heard


def test_sending_only_queues_and_one_event_is_delivered_whole_before_the_next(board):
    log = []
    board.subscribe("a", lambda _: (log.append("first hears a"), board.send("b")))
    board.subscribe(["a", "b"], lambda event: log.append(f"second hears {event.name}"))
    board.send("a")
    assert log == []
    board.run()
    assert log == ["first hears a", "second hears a", "second hears b"]


def test_rank_comes_before_age(board):
    log = []
    board.subscribe("a", lambda _: log.append("late"), rank=1)
    board.subscribe("a", lambda _: log.append("early"))
    board.run(lambda: board.send("a"))
    assert log == ["early", "late"]


def test_declared_data_is_checked(board):
    heard = []
    board.declare("moved", metres=float)
    board.subscribe("moved", lambda event: heard.append(event.data))
    board.run(lambda: board.send("moved", {"metres": 2}))
    assert heard == [{"metres": 2.0}]
    for wrong in ({}, {"metres": "far"}, {"metres": True}, {"metres": 1.0, "feet": 3}):
        with pytest.raises(TypeError, match="moved"):
            board.send("moved", wrong)


def test_a_subscription_dropped_during_delivery_hears_nothing_more(board):
    log = []
    first = board.subscribe("a", lambda _: (log.append("first"), first.cancel(), second.cancel()))
    second = board.subscribe("a", lambda _: log.append("second"))
    board.subscribe("a", lambda _: log.append("third"))
    board.run(lambda: (board.send("a"), board.send("a")))
    assert log == ["first", "third", "third"]


def test_a_subscription_made_during_delivery_starts_with_the_next_event(board):
    log = []
    with board.subscribe("a", lambda _: board.subscribe("a", log.append)):
        board.run(lambda: board.send("a"))
    assert log == []
    board.run(lambda: board.send("a"))
    assert log == [Event("a")]


def test_an_addressed_event_reaches_that_address_only(board):
    here, there, anywhere = (
        listen(board, "a", address="here"),
        listen(board, "a", address="there"),
        listen(board, "a"),
    )
    board.run(lambda: board.send("a", to="here"))
    assert (here, there, anywhere) == (["a"], [], [])


def test_an_event_with_aliases_is_heard_once(board):
    heard = listen(board, "key1", "keys")
    board.run(lambda: board.post(Event("key1", aliases=("keys",))))
    assert heard == ["key1"]


def test_timers_fire_by_due_time_then_in_the_order_set(board):
    log = []
    board.subscribe(["a", "b", "c"], lambda event: log.append((event.name, board.clock.now)))
    for name, delay in (("a", 20), ("b", 10), ("c", 10)):
        board.send(name, after=delay)
    board.advance(19)
    assert (log, board.clock.now) == ([("b", 10), ("c", 10)], 19)
    board.advance(1)
    assert log[2:] == [("a", 20)]


def test_a_named_timer_replaces_its_namesake(board):
    heard = listen(board, "a")
    for delay in range(1, 500):
        board.clock.set(delay, Event("a"), "alarm")
    board.advance(498)
    assert heard == []
    board.advance(1)
    assert heard == ["a"]


def test_watchers_run_before_the_next_event_and_only_for_their_keys(board):
    log = []
    board.watch(["x"], lambda: log.append("x changed"))
    board.watch(["y"], lambda: log.append("y changed"))
    board.subscribe("a", lambda _: (board.send("b"), board.store.set("x", 1), board.store.set("x", 2)))
    board.subscribe("b", lambda _: log.append("b"))
    board.run(lambda: board.send("a"))
    assert log == ["x changed", "b"]


def test_an_error_undoes_the_cascade_and_publishes_none_of_it(board):
    records = []
    board.run(lambda: (board.store.set("x", 1), board.clock.set(5, Event("kept"), "t")))
    before, heard = board.store.snapshot(), listen(board, "never", "kept")
    board.trace.watch(records.append)

    def spoil(_):
        board.store.set("x", 2)
        board.clock.cancel("t")
        board.send("never")
        board.send("never", after=1)
        raise ValueError("spoilt")

    board.subscribe("a", spoil)
    with pytest.raises(ValueError, match="spoilt"):
        board.run(lambda: board.send("a"))
    assert board.store.snapshot() == before
    assert [type(record) for record in records] == [Undone]
    board.advance(10)
    assert heard == ["kept"]


def test_a_failing_timer_is_dropped_and_later_ones_still_fire(board):
    heard = listen(board, "good")
    board.subscribe("bad", lambda _: 1 // 0)
    board.send("bad", after=1)
    board.send("good", after=2)
    with pytest.raises(ZeroDivisionError):
        board.advance(5)
    assert (heard, board.clock.now, board.clock.pending()) == (["good"], 5, [])


def test_an_endless_cascade_is_named(board):
    board.subscribe("ping", lambda _: board.send("pong", sender="left"))
    board.subscribe("pong", lambda _: board.send("ping", sender="right"))
    with pytest.raises(EndlessCascade) as caught:
        board.run(lambda: board.send("ping"))
    assert set(caught.value.loop) == {("left", "sends pong"), ("right", "sends ping")}


def test_timers_that_breed_are_stopped(monkeypatch):
    monkeypatch.setattr("blackboard.board.DELIVERIES", 100)
    board = Blackboard()
    board.subscribe("cell", lambda _: [board.send("cell", after=1) for _ in range(2)])
    board.run(lambda: board.send("cell"))
    with pytest.raises(OverflowError, match="delayed events are waiting"):
        board.advance(10)


def test_a_cascade_may_be_long_if_the_board_is_large(board):
    for link in range(60_000):
        board.subscribe(str(link), lambda event: board.send(str(int(event.name) + 1)))
    heard = listen(board, "60000")
    board.run(lambda: board.send("0"))
    assert heard == ["60000"]


def test_the_store_lists_a_folder_through_writes_rollback_and_reset():
    store = Store({"item:key": True})
    store.set("item:coin", True)
    store.commit()
    store.set("item:key", None)
    assert store.names_in("item") == ["coin"]
    store.rollback()
    assert store.names_in("item") == ["coin", "key"]
    store.reset("item:")
    assert store.names_in("item") == ["key"]


def test_the_store_refuses_a_value_that_could_change():
    with pytest.raises(TypeError):
        Store().set("x", [1])


def test_the_registry_finds_keys_and_tells_watchers_what_comes_and_goes():
    registry, log = Registry(str.lower), []
    for key in ("object/lobby/bell", "object/roof/vane", "waypoint/roof/edge"):
        registry.add(key, key.upper(), section=key.split("/")[1])
    registry.add("machine/story", "always")
    watcher = registry.watch("object/*", lambda *change: log.append(change))
    registry.load_only(["lobby"])
    registry.load_only(["roof"])
    assert log == [("object/lobby/bell", True), ("object/lobby/bell", False), ("object/roof/vane", True)]
    assert registry["Object/Lobby/Bell"] == "OBJECT/LOBBY/BELL"
    assert registry.find("*/roof/*") == ["object/roof/vane", "waypoint/roof/edge"]
    assert registry.find("*", loaded=False) == ["object/lobby/bell"]
    assert registry.is_loaded("machine/story")
    watcher.cancel()
    registry.load_only([])
    assert len(log) == 3
