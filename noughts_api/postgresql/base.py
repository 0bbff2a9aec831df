"""Django's PostgreSQL backend, with a limit on waits for locks and a pool that fails fast.

Left to itself, the pool hides why it cannot connect, and makes each caller wait for its whole time
limit. After a restart of the database, its own check sleeps between one dead connection and the
next.
"""

import atexit
import math
import time
from typing import Any, ClassVar

from django.conf import settings
from django.db.backends.postgresql import base
from psycopg import OperationalError, connect
from psycopg_pool import PoolTimeout

# A connection that worked this recently is not checked, since no server restarts so quickly.
TRUSTED_FOR_SECONDS = 0.1


class DatabaseWrapper(base.DatabaseWrapper):
    pool: Any
    # False at first, and after any sign of an outage, until a direct connection has succeeded.
    server_is_up: ClassVar[bool] = False

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.execute_wrappers.append(_limit_lock_wait)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if not self.pool:
            return super().get_new_connection(conn_params)
        connection = self._borrow(conn_params)
        idle_seconds = time.monotonic() - getattr(connection, "returned_at", -math.inf)
        if idle_seconds < TRUSTED_FOR_SECONDS:
            return connection
        try:
            self.pool.check_connection(connection)
        except OperationalError:
            # When one connection has died, the others probably have too.
            DatabaseWrapper.server_is_up = False
            self.pool.putconn(connection)
            self.pool.drain()
            return self._borrow(conn_params)
        return connection

    def close(self) -> None:
        if self.connection is not None:
            self.connection.returned_at = time.monotonic()
        super().close()

    def _borrow(self, conn_params: dict[str, Any]) -> Any:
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


def _limit_lock_wait(execute: Any, sql: str, params: Any, many: bool, context: Any) -> Any:
    """Sends the limit along with each query, because PgBouncer keeps no setting for long."""
    cursor = context["cursor"]
    # A server-side cursor wraps its query in DECLARE, which takes only one statement.
    is_server_side = hasattr(cursor.cursor, "name")
    if many or is_server_side or not str(sql).startswith(("SELECT", "INSERT", "UPDATE", "DELETE")):
        return execute(sql, params, many, context)
    limit = f"SET LOCAL lock_timeout = '{settings.LOCK_SECONDS}s'"
    result = execute(f"{limit}; {sql}", params, many, context)
    cursor.nextset()  # The first result is SET's.
    return result
