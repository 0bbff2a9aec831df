import sqlite3
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection

from games.management import database


class Command(BaseCommand):
    help = "Take a consistent copy of the SQLite database, even while the server is running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="where to write the copy; it must not exist")

    def handle(self, *, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This copies SQLite only. Back PostgreSQL up with pg_dump.")
        source = Path(connection.settings_dict["NAME"])
        if not source.exists() or "games_game" not in connection.introspection.table_names():
            raise CommandError(f"There is no database at {source}. Check NOUGHTS_DATA_DIR.")
        if database.is_unused():
            raise CommandError(
                f"{database.summary()} It has no staff either, so it is not the service's. "
                "Give this command the service's NOUGHTS_DATA_DIR or DATABASE_URL."
            )
        if file.exists():
            raise CommandError(f"{file} exists. Name a new file, so that no backup is overwritten.")

        # The copy gets its name only once it is whole.
        partial = file.with_name(f"{file.name}.partial")
        try:
            partial.unlink(missing_ok=True)  # One that was left behind may be open to others.
            partial.touch(mode=0o600)
            try:
                with (
                    closing(sqlite3.connect(source)) as live,
                    closing(sqlite3.connect(partial)) as copy,
                ):
                    live.backup(copy)
                partial.rename(file)
            finally:
                partial.unlink(missing_ok=True)
        except (OSError, sqlite3.Error) as error:
            why = error.strerror if isinstance(error, OSError) else error
            raise CommandError(f"Cannot back up to {file}: {why}.") from None
        self.stdout.write(database.summary())
        self.stdout.write(f"Backed up to {file}")
