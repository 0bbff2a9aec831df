"""Decides whether a database error is an outage or a bug in our query.

It is an outage if the database is down, locked, full or read-only.
"""

import sqlite3

from django.db import OperationalError

# These are the beginnings of SQLite's names for its errors, which may have a suffix.
SQLITE_OUTAGES = (
    "SQLITE_BUSY",
    "SQLITE_LOCKED",
    "SQLITE_FULL",
    "SQLITE_IOERR",
    "SQLITE_READONLY",
    "SQLITE_CANTOPEN",
    "SQLITE_PROTOCOL",
    "SQLITE_NOTADB",
)
# These are the beginnings of PostgreSQL's codes.
POSTGRESQL_OUTAGES = (
    "08",  # The connection failed.
    "25006",  # The server is a read-only standby.
    "40",  # The transaction was rolled back because of another, and may be tried again.
    "53",  # The server is out of disk, memory or connections.
    "55P03",  # A wait for a lock ran out of time.
    "57",  # An operator or a time limit stopped the query or the server.
    "58",  # The server's system failed.
)


class DatabaseLocked(OperationalError):
    """Another writer has kept SQLite's lock for too long."""


def is_outage(error: BaseException | None) -> bool:
    if isinstance(error, DatabaseLocked):
        return True
    # Django wraps the driver's error in its own. Only the driver's error has a code.
    cause = error and error.__cause__
    if isinstance(cause, sqlite3.Error):
        return getattr(cause, "sqlite_errorname", "").startswith(SQLITE_OUTAGES)
    if not hasattr(cause, "sqlstate"):
        return False  # The error came from neither SQLite nor psycopg.
    code = getattr(cause, "sqlstate", None)
    if code is None:
        return isinstance(error, OperationalError)  # The server was never reached.
    return bool(code.startswith(POSTGRESQL_OUTAGES))
