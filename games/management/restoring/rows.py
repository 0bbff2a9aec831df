"""Upgrading the copy of a backup, and carrying over the rows that a restore must not undo."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from uuid import UUID

from django.core.management import CommandError, call_command
from django.db import connection, transaction

from games.management import database
from games.models import Account, Erasure, Feed, Player, SuspendedAccount
from games.players import erasure
from noughts_api import migrations_state

ERASURES = "SELECT player_id FROM games_erasure"
ACCOUNTS = "SELECT player_id, issuer, subject FROM games_account"
SUSPENSIONS = """
    SELECT hash, player_id, created_at FROM games_suspendedaccount
    WHERE player_id IN (SELECT player_id FROM games_erasure)
"""
# A database shares the time of its first migration only with its own backups.
MADE_AT = "SELECT min(applied) FROM django_migrations"


@dataclass(frozen=True)
class Outcome:
    contents: str
    bound_by_name: set[UUID]
    erased_again: int
    knows_erasures: bool


def bring_up_to_date(copy: Path, *, backup: Path, live: Path, rebind_accounts: bool) -> Outcome:
    """Upgrades the copy of the backup, and carries over what a restore must not undo."""
    erasures = rows_in(live, ERASURES)
    # If the database was lost, a restart will have made an empty one in its place.
    is_same_database = rows_in(live, MADE_AT) == rows_in(copy, MADE_AT)
    has_issuers = rows_in(copy, ACCOUNTS) is not None
    with connected_to(copy):
        upgrade(backup)
        bound_by_name: set[UUID] = set()
        if rebind_accounts:
            check_rebinding(backup, has_issuers)
        else:
            bound_by_name = keep_issuers(rows_in(live, ACCOUNTS) or [], has_issuers)
        keep_suspensions(rows_in(live, SUSPENSIONS) or [], rebind_accounts=rebind_accounts)
        erased_again = erase_again(erasures or [])
        Feed.reset_all()
        bound_by_name &= ids_of_players_and_suspensions()
        return Outcome(
            contents=database.contents(),
            bound_by_name=bound_by_name,
            erased_again=erased_again,
            knows_erasures=erasures is not None and is_same_database,
        )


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


def upgrade(file: Path) -> None:
    """Migrates the connected copy, unless it is unused or is from a newer release.

    `file` only names the backup in the error.
    """
    if database.is_unused():
        raise CommandError(f"{file} holds no player and no staff. Nothing was changed.")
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


def keep_suspensions(rows: list[tuple[str, str, str]], *, rebind_accounts: bool) -> None:
    """Copies the suspensions of erased players' accounts from the live database to the copy."""
    # A backup from after the erasure already says whether a moderator had lifted the suspension.
    decided_by_backup = set(Erasure.objects.values_list("player_id", flat=True))
    if rebind_accounts:
        # An earlier restore may have stored these players' suspensions under the wrong issuer.
        # `erase_again` will store them under the right one.
        suspended = Player.objects.filter(suspended=True).exclude(account_id=None)
        decided_by_backup.update(suspended.values_list("id", flat=True))

    suspensions = []
    for account_hash, player_id, erased_at in rows:
        if UUID(player_id) in decided_by_backup:
            continue
        created_at = datetime.fromisoformat(erased_at).replace(tzinfo=UTC)
        suspensions.append(
            SuspendedAccount(hash=account_hash, player_id=UUID(player_id), created_at=created_at)
        )
    SuspendedAccount.objects.bulk_create(suspensions, ignore_conflicts=True)


def erase_again(rows: list[tuple[str]]) -> int:
    """Records the live database's erasures in the copy, carries them out, and returns how many."""
    # All of the ids are kept, since an even older backup may be restored next.
    erasures = [Erasure(player_id=player_id) for (player_id,) in rows]
    Erasure.objects.bulk_create(erasures, ignore_conflicts=True)
    return erasure.finish_all()


def ids_of_players_and_suspensions() -> set[UUID]:
    """Returns the ids of all players, and of erased ones whose account is suspended.

    An erased player's issuer still matters if they left a suspension with their account.
    """
    players = Player.objects.values_list("id", flat=True)
    suspended = SuspendedAccount.objects.values_list("player_id", flat=True)
    return {*players, *suspended}
