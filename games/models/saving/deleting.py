"""Deleting a game, which is guarded by its version and tells its players, as saving it does."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from django.db import DEFAULT_DB_ALIAS
from django.db.models import QuerySet

from games.models.play import Mode
from games.models.saving import feeds, outbox
from games.models.saving.races import StaleGame

if TYPE_CHECKING:
    from games.models import Game


def lock_and_announce(instance: Game, using: str, **signal: Any) -> None:
    """Locks a game that is being deleted and tells its players, or raises StaleGame.

    Receives `pre_delete`, which Django sends for a game, a queryset and a cascade alike.
    """
    version_as_read = instance.stored.get("version", instance.version)
    row = type(instance)._base_manager.using(using).filter(id=instance.id, version=version_as_read)
    game = row.select_for_update().first()
    if game is None:
        raise StaleGame(instance)
    if using == DEFAULT_DB_ALIAS:
        feeds.add_deletion(game, by=instance.deleted_by)
        outbox.add_deletion(game, by=instance.deleted_by)


def lock_all(games: QuerySet[Game]) -> None:
    """Locks the remote games among these, and then their players' feeds, each in order of id.

    Left to `lock_and_announce`, they would be locked a game at a time, which could deadlock.
    """
    if games.db == DEFAULT_DB_ALIAS:
        remote = games.model._base_manager.filter(id__in=games.values("id"), mode=Mode.REMOTE)
        feeds.lock_feeds_of(remote.select_for_update().order_by("id"))
