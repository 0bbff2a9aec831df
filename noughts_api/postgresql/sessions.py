"""Reading and changing the settings of one connection to PostgreSQL."""

from typing import Any

# A managed host may set any of these for our role. Only PostgreSQL 17 and later has the last.
TIME_LIMITS = [
    "statement_timeout",
    "lock_timeout",
    "idle_in_transaction_session_timeout",
    "transaction_timeout",
]


def is_read_only(connection: Any) -> bool:
    with connection.cursor() as cursor:
        cursor.execute("SHOW transaction_read_only")
        return bool(cursor.fetchone() == ("on",))


def lift_time_limits(connection: Any) -> None:
    """Turns off PostgreSQL's time limits until the current transaction ends.

    A change for the whole session could reach other clients, since PgBouncer shares its sessions.
    """
    lift = "SELECT set_config(name, '0', true) FROM pg_settings WHERE name = ANY(%s)"
    with connection.cursor() as cursor:
        cursor.execute(lift, [TIME_LIMITS])
