"""Locks for work that has no one row to lock. Each is held until its transaction ends."""

from django.db import connection

# These are the numbers of PostgreSQL's advisory locks.
QUEUES = int.from_bytes(b"matches")
DEVICES = int.from_bytes(b"devices")


def take(lock: int) -> None:
    # On SQLite every transaction has the database to itself already.
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [lock])
