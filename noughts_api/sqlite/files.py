"""The SQLite database as a file: who may read it, who is using it, and whether it is whole."""

import sqlite3
import stat
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from typing import IO

from django.core.files import locks


def open_in_use_lock(database: Path) -> IO[str]:
    return Path(f"{database}.in-use").open("a")


@cache
def claim(database: Path) -> IO[str]:
    """Marks the database as in use until this process ends, so that `noughts restore` refuses.

    The mark is a shared lock on a file, which `@cache` keeps open. SQLite's own locks would not do,
    because a running server closes its connections if the database is damaged.
    """
    lock = open_in_use_lock(database)
    locks.lock(lock, locks.LOCK_SH)
    _keep_private(database)
    return lock


def _keep_private(database: Path) -> None:
    """Creates the database's file if it is missing, and hides it from users outside its group.

    The data folder may be readable by everybody, as systemd's are by default. SQLite gives its
    write-ahead log the same permissions as this file.
    """
    # If we lack the permission for this and it matters, SQLite will report a clearer error.
    with suppress(OSError):
        if not database.exists():
            database.touch(mode=0o600)
        database.chmod(database.stat().st_mode & ~stat.S_IRWXO)


def damage_in(database: Path) -> str | None:
    """Returns what is damaged in the file and in which tables, or None if nothing is."""
    with closing(sqlite3.connect(database)) as opened:
        damage = _first_damage(opened)
        if damage is None:
            return None
        tables = []
        with suppress(sqlite3.Error):  # The list of tables may be what is damaged.
            tables = opened.execute(
                "SELECT name FROM sqlite_master WHERE type = 'table'"
            ).fetchall()
        damaged = [name for (name,) in tables if _first_damage(opened, table=name)]
    return f"{damage}, in {', '.join(damaged)}" if damaged else damage


def _first_damage(opened: sqlite3.Connection, table: str | None = None) -> str | None:
    """Returns a fault that SQLite finds in the table, or in the whole file, or else None."""
    # SQLite takes either a table's name, or the number of faults after which it stops.
    argument = f'"{table}"' if table else "1"
    try:
        (verdict,) = opened.execute(f"PRAGMA integrity_check({argument})").fetchone()
    except sqlite3.Error as error:
        return str(error)
    # The fault may come after a line that only names the database.
    return None if verdict == "ok" else str(verdict.splitlines()[-1])
