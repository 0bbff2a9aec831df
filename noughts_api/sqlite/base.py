"""Django's SQLite backend, changed so that each writer takes a file lock first.

There are two reasons. A writer that waits for SQLite's own lock sleeps for up to 100 ms between
tries, so a busy writer can starve it. And before SQLite 3.51.3, a commit can be lost if it overlaps
another connection's checkpoint, which is known as the "WAL-reset" bug.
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
# A low-priority writer tries the lock only this often, so other writers nearly always get it first.
GIVING_WAY_POLL_SECONDS = 0.02


def is_read(sql: str) -> bool:
    return sql.lstrip().startswith(("SELECT", "PRAGMA"))


class Cursor(base.SQLiteCursorWrapper):
    """A cursor that fetches the rows of a write's RETURNING clause at once, and keeps them.

    SQLite does not commit such a write until its rows have been fetched, and the commit must happen
    before the file lock is released.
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
        """In this block, writes have low priority. It is for long jobs, such as an erasure."""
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
            # This gives every waiting writer one try at the lock before us.
            time.sleep(POLL_SECONDS)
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
        # Rounding gives most writes the same timeout as the last, so they can skip the PRAGMA.
        seconds = max(round(seconds, 1), 0.01)
        if seconds != self.busy_timeout:
            self.connection.execute(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")
            self.busy_timeout = seconds

    # Each of the next three methods can end a transaction, so each may release the file lock.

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
