from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection

from games.management import database
from games.management.restoring.files import alone_with, copy_and_check, swap
from games.management.restoring.rows import Outcome, bring_up_to_date


class Command(BaseCommand):
    help = "Replace the SQLite database with a backup. The one that it replaces is kept."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a copy that `noughts backup` made")
        parser.add_argument(
            "--rebind-accounts",
            action="store_true",
            help="for a backup from before 1.3.0: go by the NOUGHTS_JWT variables alone",
        )

    def handle(self, *, file: Path, rebind_accounts: bool, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This restores SQLite only. docs/maintenance.md covers PostgreSQL.")
        live = Path(connection.settings_dict["NAME"])
        if file.resolve() == live.resolve():
            raise CommandError(f"{file} is the database itself. Name a backup.")
        try:
            # The copy is made ready apart, so that a failure leaves the database as it was.
            with alone_with(live), TemporaryDirectory(prefix="restore-", dir=live.parent) as folder:
                copy = Path(folder, live.name)
                copy_and_check(file, copy)
                outcome = bring_up_to_date(
                    copy, backup=file, live=live, rebind_accounts=rebind_accounts
                )
                kept = swap(live, copy)
        except OSError as error:
            raise CommandError(f"Cannot restore {file}: {error}.") from None

        self.stdout.write(f"Restored {file}. The database {live} holds {outcome.contents}.")
        if kept:
            self.stdout.write(f"The database that it replaced is kept as {kept}.")
        else:
            self.stdout.write("There was none before. If that is news, check NOUGHTS_DATA_DIR.")
        self.report_accounts(outcome)
        self.report_erasures(outcome)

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

    def report_erasures(self, outcome: Outcome) -> None:
        if outcome.knows_erasures or outcome.erased_again:
            players = database.counted(outcome.erased_again, "player")
            self.stdout.write(f"Erased again {players} who had erased themselves.")
        if not outcome.knows_erasures:
            self.stdout.write(
                "Cannot read who had erased themselves: the database that was there is missing, "
                "damaged, from before version 1.3.0, or another one altogether. Anybody who did so "
                "after this backup is back, so delete them in the admin, and take a new backup."
            )
