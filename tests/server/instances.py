"""For tests that use the `instances` fixture, which is two servers on one database."""

from tests.client import eventually
from tests.servers import POSTGRESQL


def on_both(instances):
    """One player, with a client for each instance."""
    first = instances[0].guest()
    return first, instances[1].client(headers=first.headers)


def count(instances, rows):
    with instances[0].installation.database() as database:
        return database.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]


def wait_for_erasures(instances):
    eventually(lambda: count(instances, "games_player WHERE erased_at IS NOT NULL") == 0)


def assert_no_deadlock(instances):
    """Only PostgreSQL is asked, because SQLite has one writer at a time."""
    if POSTGRESQL:
        deadlocked = "pg_stat_database WHERE datname = current_database() AND deadlocks > 0"
        assert count(instances, deadlocked) == 0
