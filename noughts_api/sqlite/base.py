"""Django's SQLite backend, with writers taking turns at a file lock.

SQLite's own waiters back off for up to 100 ms at a time, so a busy writer starves them. And before
3.51.3, a commit that overlaps another's checkpoint can be lost (the "WAL-reset" race).
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files import locks
from django.db import OperationalError
from django.db.backends.sqlite3 import base


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        self.lock_file = Path(f"{self.settings_dict['NAME']}.writer").open("w")  # noqa: SIM115
        # INSERT ... RETURNING would commit as its row is fetched, after the lock is released.
        self.features.can_return_columns_from_insert = False
        self.waits_for_lock, self.busy_seconds = True, 5.0
        if self._execute_in_turn not in self.execute_wrappers:
            self.execute_wrappers.insert(0, self._execute_in_turn)
        return connection

    @contextmanager
    def without_waiting(self) -> Iterator[None]:
        self.waits_for_lock = False
        try:
            yield
        finally:
            self.waits_for_lock = True

    def _execute_in_turn(self, execute: Any, sql: str, *rest: Any) -> Any:
        if self.connection.in_transaction or sql.startswith(("SELECT", "PRAGMA")):
            return execute(sql, *rest)
        give_up = time.monotonic() + settings.LOCK_SECONDS * self.waits_for_lock
        while not locks.lock(self.lock_file, locks.LOCK_EX | locks.LOCK_NB):
            if time.monotonic() > give_up:
                raise OperationalError("database is locked")
            time.sleep(0.0005)
        try:
            # Another program may hold SQLite's own lock. Both waits share one time limit.
            if (left := max(round(give_up - time.monotonic(), 1), 0.01)) != self.busy_seconds:
                self.connection.execute(f"PRAGMA busy_timeout = {left * 1000:.0f}")
                self.busy_seconds = left
            return execute(sql, *rest)
        finally:
            self._unlock()

    def _set_autocommit(self, autocommit: bool) -> None:
        """Django calls this at the end of every atomic block."""
        super()._set_autocommit(autocommit)  # type: ignore[misc]
        self._unlock()

    def _unlock(self) -> None:
        if not self.connection.in_transaction:
            locks.unlock(self.lock_file)

    def _close(self) -> None:
        with self.lock_file:
            super()._close()  # type: ignore[misc]
