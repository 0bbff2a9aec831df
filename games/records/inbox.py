"""The remote games that wait for a player."""

from collections.abc import Collection
from uuid import UUID

from django.db.models import F

from games.models import Game, Player
from games.storage import store

INBOX_SIZE = 100


def inbox(*, player: Player) -> list[Game]:
    store.commit_timeouts(player)
    most_urgent_first = F("deadline").asc(nulls_last=True), "updated_at", "id"
    return list(Game.objects.filter(awaited=player.id).order_by(*most_urgent_first)[:INBOX_SIZE])


def inbox_changes(player_ids: Collection[UUID]) -> dict[UUID, object]:
    """For each player, a value that changes when a game enters, leaves or changes in the inbox."""
    summary = "count(*) || ' ' || sum(version) || ' ' || max(updated_at)"
    return store.poll(summary, "awaited", player_ids)
