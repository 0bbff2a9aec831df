"""Django's SQLite backend, with writers taking turns at a file lock.

SQLite's own waiters back off for up to 100 ms at a time, so a busy writer starves them. And before
3.51.3, a commit that overlaps another's checkpoint can be lost (the "WAL-reset" race).
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files import locks
from django.db.backends.sqlite3 import base

from noughts_api.outages import DatabaseLocked
from noughts_api.sqlite import files

POLL_SECONDS = 0.0005
# A writer that gives way looks this seldom, so that the others nearly always find the lock first.
GIVING_WAY_POLL_SECONDS = 0.02


def is_read(sql: str) -> bool:
    return sql.lstrip().startswith(("SELECT", "PRAGMA"))


class Cursor(base.SQLiteCursorWrapper):
    """Reads a write's rows as part of running it, and hands them out later.

    SQLite commits a write with RETURNING only once its rows have been read. That must happen
    before the lock is released.
    """

    rows_read_early: Iterator[Any] | None = None

    def execute(self, query: str, params: Any = None) -> Any:
        self.rows_read_early = None
        super().execute(query, params)
        if self.description and not is_read(query):
            self.rows_read_early = iter(self.fetchall())
        return self

    def __iter__(self) -> Any:
        return self.rows_read_early or self

    def fetchone(self) -> Any:
        return next(iter(self), None)

    def fetchmany(self, size: int | None = 1) -> list[Any]:
        return list(islice(self, size))

    def fetchall(self) -> list[Any]:
        return list(self)


class DatabaseWrapper(base.DatabaseWrapper):
    waits_for_lock = True
    gives_way = False

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        files.claim(Path(self.settings_dict["NAME"]))
        connection = super().get_new_connection(conn_params)
        self.lock_file = Path(f"{self.settings_dict['NAME']}.writer").open("w")  # noqa: SIM115
        self.busy_timeout = 5.0  # This is Python's default.
        if self._execute_in_turn not in self.execute_wrappers:
            self.execute_wrappers.insert(0, self._execute_in_turn)
        return connection

    def create_cursor(self, name: str | None = None) -> Any:
        return self.connection.cursor(factory=Cursor)

    @contextmanager
    def without_waiting(self) -> Iterator[None]:
        """Inside this, a write fails at once if another writer has the lock."""
        self.waits_for_lock = False
        try:
            yield
        finally:
            self.waits_for_lock = True

    @contextmanager
    def giving_way(self) -> Iterator[None]:
        """Inside this, a write lets other writers go first. It is for the steps of a backlog."""
        before = self.gives_way
        self.gives_way = True
        try:
            yield
        finally:
            self.gives_way = before

    def _execute_in_turn(self, execute: Any, sql: str, *rest: Any) -> Any:
        """Runs a statement, first taking the writers' file lock for a write or a BEGIN.

        A transaction keeps the lock until it ends. Raises DatabaseLocked if the lock is not free
        within LOCK_SECONDS, or at once inside `without_waiting`.
        """
        if self.connection.in_transaction or is_read(sql):
            return execute(sql, *rest)
        give_up_at = time.monotonic()
        if self.waits_for_lock:
            give_up_at += settings.LOCK_SECONDS
        if self.gives_way:
            time.sleep(POLL_SECONDS)  # Whoever is waiting has then looked once.
        while not locks.lock(self.lock_file, locks.LOCK_EX | locks.LOCK_NB):
            if time.monotonic() > give_up_at:
                raise DatabaseLocked("database is locked")
            time.sleep(GIVING_WAY_POLL_SECONDS if self.gives_way else POLL_SECONDS)
        try:
            # Another program may hold SQLite's own lock. Both waits share one time limit.
            self._set_busy_timeout(give_up_at - time.monotonic())
            return execute(sql, *rest)
        finally:
            self._unlock()

    def _set_busy_timeout(self, seconds: float) -> None:
        # It is rounded, so that most writes find it unchanged and save a statement.
        seconds = max(round(seconds, 1), 0.01)
        if seconds != self.busy_timeout:
            self.connection.execute(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")
            self.busy_timeout = seconds

    # Each of these three can end a transaction.

    def set_autocommit(self, autocommit: bool, *arguments: Any, **options: Any) -> None:
        super().set_autocommit(autocommit, *arguments, **options)
        self._unlock()

    def commit(self) -> None:
        super().commit()
        self._unlock()

    def rollback(self) -> None:
        super().rollback()
        self._unlock()

    def _unlock(self) -> None:
        if self.connection is None or self.lock_file.closed:
            return
        if not self.connection.in_transaction:
            locks.unlock(self.lock_file)

    def close(self) -> None:
        is_open = self.connection is not None
        try:
            super().close()
        finally:
            if is_open:
                self.lock_file.close()
