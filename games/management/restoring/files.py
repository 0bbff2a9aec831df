"""Locking, copying and swapping the files of an SQLite database."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.core.files import locks
from django.core.management import CommandError
from django.utils import timezone

from noughts_api.sqlite.files import damage_in, open_in_use_lock


@contextmanager
def alone_with(live: Path) -> Iterator[None]:
    """Holds the database's in-use lock, or raises CommandError if anything is using it.

    A server that starts meanwhile waits for this to end.
    """
    with open_in_use_lock(live) as lock:
        got_lock = locks.lock(lock, locks.LOCK_EX | locks.LOCK_NB)
        if not got_lock or is_open_elsewhere(live):
            raise CommandError(
                f"The service is running on {live}. Stop it, and any worker or other command."
            )
        give_to_owner(Path(lock.name), folder=live.parent)
        yield


def is_open_elsewhere(live: Path) -> bool:
    """Returns whether another connection stops SQLite from locking the file for itself.

    An earlier release, or another program, takes SQLite's own locks but not ours.
    """
    if not live.exists():
        return False
    try:
        with closing(sqlite3.connect(live, timeout=0)) as opened:
            opened.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except sqlite3.Error as error:
        return error.sqlite_errorname.startswith("SQLITE_BUSY")
    return False


def copy_with_log(file: Path, copy: Path) -> None:
    copy.touch(mode=0o600)
    shutil.copyfile(file, copy)
    # A database that was replaced while damaged, or copied by hand, may have changes in its log.
    if log_of(file).exists():
        shutil.copyfile(log_of(file), log_of(copy))


def copy_and_check(file: Path, copy: Path) -> None:
    copy_with_log(file, copy)
    damage = damage_in(copy)
    if damage is None and not has_games(copy):
        damage = "it has no table of games"
    if damage:
        raise CommandError(f"{file} is damaged, or is no backup ({damage}). Nothing was changed.")


def has_games(file: Path) -> bool:
    with closing(sqlite3.connect(file)) as opened:
        return bool(opened.execute("PRAGMA table_info(games_game)").fetchall())


def swap(live: Path, copy: Path) -> Path | None:
    """Puts the copy in place. Returns the new name of the database that was there, if one was."""
    give_to_owner(copy, folder=live.parent)
    kept = live.with_name(f"replaced-{timezone.now():%Y-%m-%d-%H%M%S-%f}.sqlite3")
    # The log goes with its own database, since it would corrupt any other.
    if log_of(live).exists():
        log_of(live).rename(log_of(kept))
    Path(f"{live}-shm").unlink(missing_ok=True)
    had_database = live.exists()
    if had_database:
        live.rename(kept)
    copy.rename(live)
    return kept if had_database else None


def give_to_owner(file: Path, *, folder: Path) -> None:
    """Gives the file its folder's owner and group, if this process is root.

    Under sudo a new file would be root's, and the service could not open it.
    """
    if os.name == "posix" and os.geteuid() == 0:
        owner = folder.stat()
        os.chown(file, owner.st_uid, owner.st_gid)


def log_of(file: Path) -> Path:
    return Path(f"{file}-wal")
