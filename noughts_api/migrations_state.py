"""Whether the database has the migrations that this release expects."""

from functools import cache

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

Migration = tuple[str, str]  # An app's label, and the migration's name.


def is_migrated() -> bool:
    applied = MigrationRecorder(connection).applied_migrations()
    return _latest_migrations() <= applied.keys()


@cache
def _latest_migrations() -> set[Migration]:
    return set(MigrationLoader(None).graph.leaf_nodes())
