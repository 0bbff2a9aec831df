import sqlite3
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection

from games.management import database
from noughts_api.sqlite.files import damage_in


class Command(BaseCommand):
    help = "Take a consistent copy of the SQLite database and check it, even while it is in use."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="where to write the copy; it must not exist")

    def handle(self, *, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This copies SQLite only. Back PostgreSQL up with pg_dump.")
        source = Path(connection.settings_dict["NAME"])
        if not source.exists():
            raise no_database_at(source)
        if file.exists():
            raise CommandError(f"{file} exists. Name a new file, so that no backup is overwritten.")

        # The copy gets its name only once it is whole and has been checked.
        partial = file.with_name(f"{file.name}.partial")
        try:
            try:
                copy(source, to=partial)
                check(partial, of=source)
                summary = database.summary()
                partial.rename(file)
            finally:
                partial.unlink(missing_ok=True)
        except (OSError, sqlite3.Error) as error:
            why = error.strerror if isinstance(error, OSError) else error
            raise CommandError(f"Cannot back up to {file}: {why}.") from None
        self.stdout.write(summary)
        self.stdout.write(f"Backed up to {file}")


def copy(source: Path, *, to: Path) -> None:
    to.unlink(missing_ok=True)  # A file left by an earlier run may be readable by other users.
    to.touch(mode=0o600)
    with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(to)) as copied:
        try:
            live.backup(copied)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
                raise damaged(source, str(error)) from None
            raise


def check(copied: Path, *, of: Path) -> None:
    """Raises CommandError if the copy is damaged, or the live database is missing or unused.

    A nightly backup that succeeded with a bad copy would in time replace every good one.
    """
    damage = damage_in(copied)
    if damage:
        raise damaged(of, damage)
    if "games_game" not in connection.introspection.table_names():
        raise no_database_at(of)
    if database.is_unused():
        raise CommandError(
            f"{database.summary()} It has no staff either, so it is not the service's. "
            "Give this command the service's NOUGHTS_DATA_DIR or DATABASE_URL."
        )


def damaged(source: Path, damage: str) -> CommandError:
    advice = "No backup was made. Keep your earlier backups, and restore the latest."
    return CommandError(f"{source} is damaged ({damage}). {advice}")


def no_database_at(source: Path) -> CommandError:
    return CommandError(f"There is no database at {source}. Check NOUGHTS_DATA_DIR.")
