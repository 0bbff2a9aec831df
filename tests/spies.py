"""Ways to see what a request does to the database."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Feed, prepared


def queries(call):
    with CaptureQueriesContext(connection) as captured:
        call()
    return sum("SAVEPOINT" not in query["sql"] for query in captured)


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
