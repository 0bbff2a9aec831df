"""Migrating at start-up, where several instances may start together."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib import import_module
from pathlib import Path

from django.core.files import locks
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

from noughts_api import migrations_state
from noughts_api.logs import first_line
from noughts_api.outages import is_outage
from noughts_api.postgresql.sessions import lift_time_limits

logger = logging.getLogger(__name__)

INSUFFICIENT_PRIVILEGE = "42501"  # This is PostgreSQL's code.
MIGRATION_LOCK = int.from_bytes(b"noughts")


def migrate() -> None:
    if connection.vendor == "postgresql":
        # A service on SQLite never loads psycopg, which this module imports.
        waking = import_module("noughts_api.postgresql.waking")
        waking.wait_for_server(connection.get_connection_params())
    try:
        migrations_state.refuse_newer_database()
        if not migrations_state.is_migrated():
            logger.info("Migrating the database. A large one can take minutes; do not stop it.")
        with only_one_migrator():
            # A newer release may have migrated it while this instance waited for the lock.
            migrations_state.refuse_newer_database()
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    except DatabaseError as error:
        if not is_outage(error) and not _lacks_permission(error):
            raise  # A migration has a bug, and its traceback will show where.
        name = "NOUGHTS_DATA_DIR" if connection.vendor == "sqlite" else "DATABASE_URL"
        raise CommandError(f"{name}: cannot use the database: {first_line(error)}") from None
    finally:
        # The workers are forked next. They must not share this connection, and a pool would not
        # work in them, because its threads do not survive a fork.
        connection.close()
        if connection.vendor == "postgresql":
            connection.close_pool()  # type: ignore[attr-defined]


def _lacks_permission(error: DatabaseError) -> bool:
    return getattr(error.__cause__, "sqlstate", None) == INSUFFICIENT_PRIVILEGE


@contextmanager
def only_one_migrator() -> Iterator[None]:
    """Waits for a lock that lets one process migrate, and holds it during the block."""
    if connection.vendor == "sqlite":
        with Path(f"{connection.settings_dict['NAME']}.lock").open("w") as file:
            locks.lock(file, locks.LOCK_EX)
            yield
    else:
        connection.close()  # The server may end an idle session during a long wait.
        # The lock is held by a transaction that stays open on a separate connection. A
        # session-level lock would not work through a pooler, which may change sessions between
        # transactions.
        with closing(connection.copy()) as holder:
            holder.set_autocommit(False)
            # A migration may take long, so there is no time limit on waiting for the lock or on
            # holding it.
            holder.execute_wrappers.clear()
            lift_time_limits(holder)
            holder.cursor().execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
            yield
