"""Ways to see what a request does to the database."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Feed, prepared
from games.players import erasure


def queries(call):
    with CaptureQueriesContext(connection) as captured:
        call()
    return sum("SAVEPOINT" not in query["sql"] for query in captured)


def between_steps_of_erasure(monkeypatch, call):
    """Has `call` run after each step of an erasure that leaves more to do."""
    step = erasure._erase_some

    def step_and_call(player):
        is_done = step(player)
        if not is_done:
            call()
        return is_done

    monkeypatch.setattr(erasure, "_erase_some", step_and_call)


def record_feed_locks(monkeypatch):
    """Returns a list, which gains a player's id each time that their feed is locked."""
    locked = []
    lock_or_create = prepared.lock_or_create

    def record_and_lock(model, **key):
        if model is Feed:
            locked.append(str(key["player_id"]))
        return lock_or_create(model, **key)

    monkeypatch.setattr(prepared, "lock_or_create", record_and_lock)
    return locked
