from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core import serializers
from django.core.management import BaseCommand, CommandError
from django.core.serializers.base import DeserializationError
from django.db import connection

from games.management import database
from games.management.restoring import safeguards
from games.management.restoring.files import alone_with, swap
from games.management.restoring.rows import Outcome, keeps_safeguards, make_ready, upgrade
from games.models import Safeguard

ON_POSTGRESQL = (
    "On PostgreSQL, restore the dump yourself, and give this command the file of safeguards. "
    "docs/operators/maintenance.md has the steps."
)
FROM_EARLIER_RELEASE = (
    "This backup is from release 1.3.0 or earlier, which kept no record of a revoked token, an "
    "unblock or a deleted staff account. Any of those from before the upgrade has been undone."
)
NOTHING_NEWER = (
    "The file changed nothing. That is right only if no token was given or "
    "revoked since, and nobody was blocked, suspended or erased. Otherwise dump the safeguards "
    "from the old database again, and run this command with that file."
)
NOT_APPLIED = (
    "Whatever was decided after this backup may therefore be undone: revoked tokens work again "
    "and newer ones do not, blocks and suspensions are gone, and cleared names, erased players, "
    "old push tokens and old staff passwords are back. Put right what you know of in the admin, "
    "and take a new backup."
)


class Command(BaseCommand):
    help = (
        "Replace the SQLite database with a backup, and keep the one that it replaces. Revoked "
        "tokens, blocks, suspensions and erasures since the backup are applied again. On "
        "PostgreSQL, do only that, to a dump that you have restored."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            type=Path,
            nargs="?",
            help="a copy that `noughts backup` made; on PostgreSQL, the old database's safeguards",
        )
        parser.add_argument(
            "--rebind-accounts",
            action="store_true",
            help="for a backup from before 1.3.0: go by the NOUGHTS_JWT variables alone",
        )

    def handle(self, *, file: Path | None, rebind_accounts: bool, **options: Any) -> None:
        if connection.vendor == "postgresql":
            if rebind_accounts:
                raise CommandError("--rebind-accounts is only for SQLite. Nothing was changed.")
            self.finish_on_postgresql(file)
        elif file is None:
            raise CommandError("Name the backup to restore.")
        else:
            self.restore_on_sqlite(file, rebind_accounts=rebind_accounts)

    def finish_on_postgresql(self, file: Path | None) -> None:
        records = read_safeguards(file) if file else []
        if not connection.introspection.table_names():
            raise CommandError(f"This database is empty. {ON_POSTGRESQL}")
        predates_safeguards = not keeps_safeguards()
        upgrade(f"The database {connection.settings_dict['NAME']}")
        applied = safeguards.apply(records)
        self.stdout.write(database.summary())
        self.report_applied(applied)
        if predates_safeguards:
            self.stdout.write(FROM_EARLIER_RELEASE)
        if file is None:
            self.stdout.write(f"No file of safeguards was given. {NOT_APPLIED}")
        elif not applied:
            self.stdout.write(NOTHING_NEWER)

    def restore_on_sqlite(self, file: Path, *, rebind_accounts: bool) -> None:
        live = Path(connection.settings_dict["NAME"])
        if file.resolve() == live.resolve():
            raise CommandError(f"{file} is the database itself. Name a backup.")
        try:
            # The copy is made ready apart, so that a failure leaves the database as it was.
            with alone_with(live), TemporaryDirectory(prefix="restore-", dir=live.parent) as folder:
                copy = Path(folder, live.name)
                outcome = make_ready(copy, backup=file, live=live, rebind_accounts=rebind_accounts)
                kept = swap(live, copy)
        except OSError as error:
            raise CommandError(f"Cannot restore {file}: {error}.") from None

        self.stdout.write(f"Restored {file}. The database {live} holds {outcome.contents}.")
        if kept:
            self.stdout.write(f"The database that it replaced is kept as {kept}.")
        else:
            self.stdout.write("There was none before. If that is news, check NOUGHTS_DATA_DIR.")
        self.report_accounts(outcome)
        self.report_applied(outcome.applied)
        if outcome.predates_safeguards:
            self.stdout.write(FROM_EARLIER_RELEASE)
        if not outcome.has_all_safeguards:
            self.stdout.write(
                "Cannot read all the safeguards, because the old database is missing, damaged or "
                f"another one altogether. {NOT_APPLIED}"
            )

    def report_accounts(self, outcome: Outcome) -> None:
        """Warns of restored accounts that may have been bound to the wrong sign-in provider.

        A backup from before 1.3.0 has only each provider's name, and the operator may since have
        given that name to another provider.
        """
        if outcome.bound_by_name:
            accounts = database.counted(len(outcome.bound_by_name), "account")
            self.stdout.write(
                f"{accounts} in this backup can be known only by a provider's name. If a name has "
                "meant another provider since, restore it again before you start the service, with "
                "--rebind-accounts and the NOUGHTS_JWT variables as they were at the backup."
            )

    def report_applied(self, applied: Counter[str]) -> None:
        for label, count in applied.items():
            self.stdout.write(f"Applied again, {label}: {count}")
        self.stdout.write("Every link code and every admin session has been cancelled.")
        self.stdout.write("Players who are newer than the backup are gone, and get a 401.")


def read_safeguards(file: Path) -> list[Safeguard]:
    """Returns the records in a file that `dumpdata games.safeguard --format jsonl` wrote."""
    try:
        with file.open(encoding="utf-8") as lines:
            rows = [row.object for row in serializers.deserialize("jsonl", lines)]
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}. Nothing was changed.") from None
    except (DeserializationError, UnicodeError):
        raise CommandError(f"{file} is no file of safeguards. {ON_POSTGRESQL}") from None
    return [row for row in rows if isinstance(row, Safeguard)]
