import psycopg
import pytest
from django.db import DatabaseError, connection, connections

from noughts_api.postgresql import base
from tests.client import ok
from tests.servers import POSTGRESQL

pytestmark = pytest.mark.skipif(
    connection.vendor == "sqlite", reason="it has no connection to lose"
)


@pytest.fixture
def dropped(db):
    """Makes a connection that passed its check, and that the database then closed."""
    database = connections.create_connection("default")

    def drop():
        database.connect()
        assert database.is_usable()
        with psycopg.connect(POSTGRESQL) as other:
            other.execute(
                "SELECT pg_terminate_backend(%s, 30000)", [database.connection.info.backend_pid]
            )
        return database

    yield drop
    database.close()


def test_a_connection_is_checked_again_once_its_trust_runs_out(dropped, monkeypatch):
    monkeypatch.setattr(base, "TRUST_SECONDS", 0)
    assert not dropped().is_usable()


def test_until_then_only_an_error_ends_the_trust(dropped, monkeypatch):
    monkeypatch.setattr(base, "TRUST_SECONDS", 3600)
    database = dropped()
    assert database.is_usable()
    with pytest.raises(DatabaseError):
        database.cursor().execute("SELECT 1")
    assert not database.is_usable()


def test_a_migration_by_another_instance_fails_one_request_and_no_more(installation):
    player = installation.serve("serve", "--workers", "1").guest()
    ok(player.get("/scores"))
    with installation.database() as database:
        database.execute("ALTER TABLE games_player ALTER name TYPE varchar(80)")
    assert [player.get("/scores").status_code for _ in range(3)] == [503, 200, 200]
