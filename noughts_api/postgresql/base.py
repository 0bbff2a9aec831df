"""Django's PostgreSQL backend, with a limit on waits for locks and a pool that fails fast.

Left to itself, the pool hides why it cannot connect, and makes each caller wait for its whole time
limit. After a restart of the database, its own check sleeps between one dead connection and the
next. After a failover, it keeps its connections to a server that can no longer write.
"""

import atexit
import math
import time
from typing import Any, ClassVar, Self

from django.conf import settings
from django.db.backends.postgresql import base, schema
from psycopg import OperationalError, connect
from psycopg_pool import PoolTimeout

from noughts_api.postgresql.sessions import is_read_only, lift_time_limits

# A connection that worked this recently is not checked, since no server restarts so quickly.
TRUSTED_FOR_SECONDS = 0.1
# Even one that is always busy is checked this often, since its server may have become read-only.
CHECKED_EVERY_SECONDS = 1


class DatabaseSchemaEditor(schema.DatabaseSchemaEditor):
    """A migration takes as long as the data needs, and one that is cut off could never finish."""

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
    # False at first, and after any sign of an outage, until a direct connection has succeeded.
    server_is_up: ClassVar[bool] = False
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
        try:
            if _can_write(connection):
                return connection
            if _was_drained_just_now():
                # While there is no primary, reads go on, and few of them pay for a new connection.
                return connection
        except OperationalError:
            DatabaseWrapper.server_is_up = False
        # Whatever has happened to one connection has probably happened to the others too.
        DatabaseWrapper.drained_at = time.monotonic()
        self.pool.putconn(connection)
        self.pool.drain()
        return self._borrow(conn_params)

    def close(self) -> None:
        if self.connection is not None:
            self.connection.returned_at = time.monotonic()
            if self.connection.broken:
                DatabaseWrapper.server_is_up = False
        super().close()

    def _borrow(self, conn_params: dict[str, Any]) -> Any:
        """Takes a connection from the pool. If the server may be down, checks it first."""
        if not DatabaseWrapper.server_is_up:
            # In an outage this fails at once, with the real cause.
            connect(**conn_params).close()
            DatabaseWrapper.server_is_up = True
        if self.pool.closed:
            # The pool is about to start its threads, which must end before the interpreter does.
            atexit.register(self.pool.close)
        try:
            return super().get_new_connection(conn_params)
        except PoolTimeout:
            DatabaseWrapper.server_is_up = False
            raise


def _is_trusted(connection: Any) -> bool:
    """Returns whether the connection was used and checked so lately that it needs no check."""
    idle_seconds = _seconds_since(getattr(connection, "returned_at", -math.inf))
    unchecked_seconds = _seconds_since(getattr(connection, "checked_at", -math.inf))
    return idle_seconds < TRUSTED_FOR_SECONDS and unchecked_seconds < CHECKED_EVERY_SECONDS


def _can_write(connection: Any) -> bool:
    connection.autocommit = True  # Its last user may have left this off.
    connection.checked_at = time.monotonic()
    return not is_read_only(connection)


def _was_drained_just_now() -> bool:
    return _seconds_since(DatabaseWrapper.drained_at) < CHECKED_EVERY_SECONDS


def _seconds_since(moment: float) -> float:
    return time.monotonic() - moment


def _limit_lock_wait(execute: Any, sql: str, params: Any, many: bool, context: Any) -> Any:
    """Runs a query with `SET LOCAL lock_timeout` in front of it, where it can.

    The limit goes with each query, because PgBouncer keeps no setting for long.
    """
    cursor = context["cursor"]
    # A server-side cursor wraps its query in DECLARE, which takes only one statement.
    is_server_side = hasattr(cursor.cursor, "name")
    is_query = str(sql).startswith(("SELECT", "INSERT", "UPDATE", "DELETE"))
    if many or is_server_side or not is_query or context["connection"].is_migrating:
        return execute(sql, params, many, context)
    limit = f"SET LOCAL lock_timeout = '{settings.LOCK_SECONDS}s'"
    result = execute(f"{limit}; {sql}", params, many, context)
    cursor.nextset()  # The first result is SET's.
    return result
