"""The SQLite database as a file: who may read it, and whether any process is using it."""

import stat
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import IO

from django.core.files import locks


def open_in_use_lock(database: Path) -> IO[str]:
    return Path(f"{database}.in-use").open("a")


@cache
def claim(database: Path) -> IO[str]:
    """Marks the database as in use until this process ends, which `noughts restore` respects.

    The cache is what keeps the file open. SQLite's own locks would not do, since a server closes
    its connections when the database is damaged.
    """
    lock = open_in_use_lock(database)
    locks.lock(lock, locks.LOCK_SH)
    _keep_private(database)
    return lock


def _keep_private(database: Path) -> None:
    """The data folder may be open to all, as systemd's are. SQLite gives its log the same mode."""
    # Whoever may not make or change the file gets SQLite's own error, if any.
    with suppress(OSError):
        if not database.exists():
            database.touch(mode=0o600)
        database.chmod(database.stat().st_mode & ~stat.S_IRWXO)
