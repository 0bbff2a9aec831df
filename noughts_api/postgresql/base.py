"""Django's PostgreSQL backend, with a limit on waits for locks and a pool that recovers quickly.

Left to itself, the pool hides why it cannot connect. After a restart of the database, its own check
sleeps between one dead connection and the next. After a failover, it keeps its connections to a
server that can no longer write.
"""

import atexit
import math
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any, ClassVar, Self

import psycopg
from django.conf import settings
from django.db.backends.postgresql import base, schema
from psycopg import OperationalError
from psycopg_pool import PoolTimeout

from noughts_api.postgresql.sessions import is_read_only, lift_time_limits

# A connection that worked this recently is not checked, because PostgreSQL cannot restart so
# quickly.
TRUSTED_FOR_SECONDS = 0.1
# Even a connection in constant use is checked this often, because its server may have become
# read-only.
CHECKED_EVERY_SECONDS = 1


class Connection(psycopg.Connection[Any]):
    """Remembers why the pool's latest attempt to connect failed, which the pool only logs."""

    last_failure: ClassVar[str | None] = None

    @classmethod
    def connect(cls, *arguments: Any, **options: Any) -> Self:
        try:
            connection = super().connect(*arguments, **options)
        except psycopg.Error as error:
            Connection.last_failure = str(error)
            raise
        Connection.last_failure = None
        return connection


class DatabaseSchemaEditor(schema.DatabaseSchemaEditor):
    """Lifts the time limits during a migration, which could not otherwise finish on large data."""

    connection: "DatabaseWrapper"

    def __enter__(self) -> Self:
        super().__enter__()
        if self.atomic_migration:
            lift_time_limits(self.connection)
        self.connection.is_migrating = True
        return self

    def __exit__(self, *error: Any) -> None:
        self.connection.is_migrating = False
        super().__exit__(*error)


class DatabaseWrapper(base.DatabaseWrapper):
    SchemaEditorClass = DatabaseSchemaEditor

    pool: Any
    is_migrating = False  # While this is set, queries have no limit on their waits for locks.
    lock_seconds = math.inf
    drained_at: ClassVar[float] = -math.inf

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.execute_wrappers.append(_limit_lock_wait)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """Borrows a connection from the pool, and checks it unless it has just been used.

        If the connection is dead, the whole pool is replaced. If the connection is read-only, the
        pool is replaced too, but at most once a second.
        """
        if not self.pool:
            return super().get_new_connection(conn_params)
        connection = self._borrow(conn_params)
        if _is_trusted(connection):
            return connection
        with suppress(OperationalError):
            if _can_write(connection):
                return connection
            if _was_drained_just_now():
                # The new connections are read-only too, so there is no primary yet. Reads can use
                # this connection, and need not each wait for a new one.
                return connection
        # Whatever has happened to one connection has probably happened to the others too.
        DatabaseWrapper.drained_at = time.monotonic()
        self.pool.putconn(connection)
        self.pool.drain()
        return self._borrow(conn_params)

    def close(self) -> None:
        if self.connection is not None:
            self.connection.returned_at = time.monotonic()
        super().close()

    @contextmanager
    def waiting_for_locks_at_most(self, seconds: float) -> Iterator[None]:
        """Inside this, a query gives up on a lock sooner than LOCK_SECONDS."""
        before = self.lock_seconds
        self.lock_seconds = seconds
        try:
            yield
        finally:
            self.lock_seconds = before

    def without_waiting(self) -> AbstractContextManager[None]:
        """In this block, a write fails at once if its row is locked, as in our SQLite backend."""
        return self.waiting_for_locks_at_most(0.01)

    def _borrow(self, conn_params: dict[str, Any]) -> Any:
        """Takes a connection from the pool, or raises the reason why the pool has none."""
        if self.pool.closed:
            self.pool.connection_class = Connection
            # The pool is about to start its threads, which must end before the interpreter does.
            atexit.register(self.pool.close)
        try:
            return super().get_new_connection(conn_params)
        except PoolTimeout:
            if Connection.last_failure:
                raise OperationalError(Connection.last_failure) from None
            raise


def _is_trusted(connection: Any) -> bool:
    """Returns whether the connection was used and checked so lately that it needs no check."""
    idle_seconds = _seconds_since(getattr(connection, "returned_at", -math.inf))
    unchecked_seconds = _seconds_since(getattr(connection, "checked_at", -math.inf))
    return idle_seconds < TRUSTED_FOR_SECONDS and unchecked_seconds < CHECKED_EVERY_SECONDS


def _can_write(connection: Any) -> bool:
    connection.autocommit = True  # The last request to use it may have turned autocommit off.
    connection.checked_at = time.monotonic()
    return not is_read_only(connection)


def _was_drained_just_now() -> bool:
    return _seconds_since(DatabaseWrapper.drained_at) < CHECKED_EVERY_SECONDS


def _seconds_since(moment: float) -> float:
    return time.monotonic() - moment


def _limit_lock_wait(execute: Any, sql: str, params: Any, many: bool, context: Any) -> Any:
    """Runs a query with `SET LOCAL lock_timeout` in front of it, where that is possible.

    The limit is sent with each query because a setting for the session would not work through
    PgBouncer, which may use another session for the next transaction.
    """
    cursor = context["cursor"]
    # A server-side cursor wraps its query in DECLARE, which takes only one statement.
    is_server_side = hasattr(cursor.cursor, "name")
    is_query = str(sql).startswith(("SELECT", "INSERT", "UPDATE", "DELETE", "LOCK"))
    if many or is_server_side or not is_query or context["connection"].is_migrating:
        return execute(sql, params, many, context)
    seconds = min(settings.LOCK_SECONDS, context["connection"].lock_seconds)
    limit = f"SET LOCAL lock_timeout = '{seconds}s'"
    result = execute(f"{limit}; {sql}", params, many, context)
    cursor.nextset()  # This skips the result of SET, to reach the result of the query.
    return result
