"""Whether the database has the migrations that this release expects."""

from functools import cache

from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

Migration = tuple[str, str]  # An app's label, and the migration's name.


def is_migrated() -> bool:
    return _latest_migrations() <= _applied()


def problem() -> str | None:
    """Returns why this release cannot use the database as it is, or None if it can."""
    applied = _applied()
    if not _latest_migrations() <= applied:
        return "The database is not migrated; `noughts migrate` does it"
    return _too_new(applied)


def refuse_newer_database() -> None:
    """Raises CommandError if the database has a migration that this release does not know.

    That happens when an operator goes back to an earlier release, which would write rows that the
    newer tables refuse.
    """
    why = _too_new(_applied())
    if why:
        advice = "Install that release again, or restore a backup from before the upgrade."
        raise CommandError(f"{why}. {advice}")


def _too_new(applied: set[Migration]) -> str | None:
    unknown = sorted(name for app, name in applied - _known_migrations() if app == "games")
    if not unknown:
        return None
    return f"The database is from a newer release: this one has no migration games.{unknown[0]}"


def _applied() -> set[Migration]:
    return set(MigrationRecorder(connection).applied_migrations())


@cache
def _loader() -> MigrationLoader:
    return MigrationLoader(None)


@cache
def _latest_migrations() -> set[Migration]:
    return set(_loader().graph.leaf_nodes())


@cache
def _known_migrations() -> set[Migration]:
    """Returns the migrations on disk, and any that a squashed migration has replaced."""
    on_disk = _loader().disk_migrations
    replaced = {old for migration in on_disk.values() for old in migration.replaces}
    return {*on_disk, *replaced}
