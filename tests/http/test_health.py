from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from tests.client import ok, refused


def test_liveness_needs_no_database(anyone):
    assert ok(anyone.get("http://testserver/healthz")) == {"status": "ok"}


def test_readiness_needs_a_migrated_database(anyone, db):
    ok(anyone.get("http://testserver/readyz/"))
    MigrationRecorder(connection).migration_qs.filter(app="games").exclude(
        name="0001_initial"
    ).delete()
    problem = refused(anyone.get("http://testserver/readyz"), 503, "unavailable")
    assert "noughts migrate" in problem["detail"]
