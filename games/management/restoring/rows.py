"""Upgrading the copy of a backup, and carrying over the rows that a restore must not undo."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from uuid import UUID

from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection, transaction

from games.management import database
from games.management.restoring import safeguards
from games.management.restoring.files import copy_and_check, copy_with_log
from games.models import Account, Player, Safeguard, SuspendedAccount
from noughts_api import migrations_state

ACCOUNTS = "SELECT player_id, issuer, subject FROM games_account"
# A database shares the time of its first migration only with its own backups.
MADE_AT = "SELECT min(applied) FROM django_migrations"


@dataclass(frozen=True)
class Outcome:
    contents: str
    bound_by_name: set[UUID]
    applied: Counter[str]
    has_all_safeguards: bool
    predates_safeguards: bool


def make_ready(copy: Path, *, backup: Path, live: Path, rebind_accounts: bool) -> Outcome:
    """Copies the backup to `copy`, upgrades it, and carries over what a restore must not undo."""
    records, is_whole = safeguards_in(live, scratch=copy.with_name("old.sqlite3"))
    copy_and_check(backup, copy)
    # If the database was lost, a restart will have made an empty one in its place.
    is_same_database = rows_in(live, MADE_AT) == rows_in(copy, MADE_AT)
    has_issuers = rows_in(copy, ACCOUNTS) is not None
    with connected_to(copy):
        predates_safeguards = not keeps_safeguards()
        upgrade(backup)
        bound_by_name: set[UUID] = set()
        if rebind_accounts:
            check_rebinding(backup, has_issuers)
        else:
            bound_by_name = keep_issuers(rows_in(live, ACCOUNTS) or [], has_issuers)
        applied = safeguards.apply(records)
        bound_by_name &= ids_of_players_and_suspensions()
        return Outcome(
            contents=database.contents(),
            bound_by_name=bound_by_name,
            applied=applied,
            has_all_safeguards=is_whole and is_same_database,
            predates_safeguards=predates_safeguards,
        )


def safeguards_in(live: Path, *, scratch: Path) -> tuple[list[Safeguard], bool]:
    """Returns as many of the database's safeguards as can be read, and whether that is all.

    They are read from a copy at `scratch`, since an earlier release's have to be migrated first.
    """
    records: list[Safeguard] = []
    try:
        copy_with_log(live, scratch)
        with connected_to(scratch):
            if not keeps_safeguards():
                call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
            # They are read one at a time, so that damage loses only the rows from there on.
            for record in Safeguard.objects.iterator(chunk_size=1):
                records.append(record)
    except (FileNotFoundError, DatabaseError, ValueError):
        return records, False
    finally:
        scratch.unlink(missing_ok=True)
    return records, True


def keeps_safeguards() -> bool:
    return Safeguard._meta.db_table in connection.introspection.table_names()


def rows_in(file: Path, query: str) -> list[Any] | None:
    """Returns the query's rows from an SQLite file, or None if they cannot be read.

    That happens when the database is lost, damaged or too old.
    """
    if file.exists():
        with suppress(sqlite3.Error), closing(sqlite3.connect(file)) as opened:
            return opened.execute(query).fetchall()
    return None


@contextmanager
def connected_to(copy: Path) -> Iterator[None]:
    live = connection.settings_dict["NAME"]
    connection.close()
    connection.settings_dict["NAME"] = copy
    try:
        yield
    finally:
        connection.close()  # This moves the copy's log into its file.
        connection.settings_dict["NAME"] = live


def upgrade(name: object) -> None:
    """Migrates the restored database, unless it is unused or is from a newer release.

    `name` only names the backup in the error.
    """
    if database.is_unused():
        raise CommandError(f"{name} holds no player and no staff. Nothing was changed.")
    migrations_state.refuse_newer_database()
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def check_rebinding(file: Path, has_issuers: bool) -> None:
    """Refuses --rebind-accounts if it is not needed, or if it left an account with no issuer.

    The option is for a backup from before 1.3.0, which stores no issuers. The upgrade takes them
    from the NOUGHTS_JWT variables, and an account that gets none could later go to a stranger.
    """
    if has_issuers:
        raise CommandError(
            f"{file} knows its issuers, so leave out --rebind-accounts. Nothing was changed."
        )
    unbound = Player.objects.with_unbound_account().first()
    if unbound:
        name = unbound.account_provider
        provider = f"the provider {name}" if name else "the unnamed provider"
        raise CommandError(
            f"--rebind-accounts needs the NOUGHTS_JWT variables of {provider}. Nothing was changed."
        )


def keep_issuers(rows: list[tuple[str, str, str]], has_issuers: bool) -> set[UUID]:
    """Gives each account the issuers that it had in the database that is being replaced.

    A backup from before 1.3.0 stores only each provider's name, which may since have been given to
    another provider. For such a backup, this returns the ids of the players with an account that
    `rows` does not match. Otherwise it returns an empty set.
    """
    subjects = dict(Player.objects.exclude(account_id=None).values_list("id", "account_id"))
    accounts = [
        Account(player_id=UUID(player_id), issuer=issuer, subject=subject)
        for player_id, issuer, subject in rows
        if subjects.get(UUID(player_id)) == subject
    ]
    known_ids = {account.player_id for account in accounts}
    with transaction.atomic():
        if not has_issuers:
            # The upgrade guessed these issuers from today's settings. The live rows replace them.
            for player_id in known_ids:
                Account.objects.filter(player=player_id).delete()
        Account.objects.bulk_create(accounts, ignore_conflicts=True)
    return set() if has_issuers else subjects.keys() - known_ids


def ids_of_players_and_suspensions() -> set[UUID]:
    """Returns the ids of all players, and of erased ones whose account is suspended.

    An erased player's issuer still matters if they left a suspension with their account.
    """
    players = Player.objects.values_list("id", flat=True)
    suspended = SuspendedAccount.objects.values_list("player_id", flat=True)
    return {*players, *suspended}
