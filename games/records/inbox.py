"""The remote games that wait for a player, and the latest of their other remote games."""

from collections.abc import Collection
from uuid import UUID

from django.db.models import F

from games.models import Game, Player
from games.records.history import newest_page
from games.storage import store

INBOX_SIZE = 100
OTHERS_SIZE = 20

# Its value changes when one of the games is added, removed or changed.
_SUMMARY = "count(*) || ' ' || sum(version) || ' ' || max(updated_at)"


def inbox(*, player: Player) -> list[Game]:
    store.commit_timeouts(player)
    most_urgent_first = F("deadline").asc(nulls_last=True), "updated_at", "id"
    return list(Game.objects.filter(awaited=player.id).order_by(*most_urgent_first)[:INBOX_SIZE])


def other_remote_games(*, player: Player, besides: Collection[Game]) -> list[Game]:
    """The most recently changed comes first. `besides` is the player's inbox."""
    games = Game.objects.exclude(id__in=[game.id for game in besides])
    seats = [
        games.filter(owner=player, turn_seconds__isnull=False).exclude(store.expired_invites()),
        games.filter(guest=player),
    ]
    return newest_page(seats, "updated_at", OTHERS_SIZE, cursor=None).rows


def inbox_changes(player_ids: Collection[UUID]) -> dict[UUID, object]:
    """For each player, a value that changes when a game enters, leaves or changes in the inbox."""
    return store.poll(f"SELECT {_SUMMARY} FROM games_game WHERE awaited = {{id}}", player_ids)


def remote_game_changes(player_ids: Collection[UUID]) -> dict[UUID, object]:
    """For each player, a value that changes when any of their remote games does.

    A change makes a game the latest, so a long history need not be read. Only the deletion of a
    game that is not among the latest goes unnoticed, until the wait's timeout.
    """
    as_owner = _summary_of_latest("owner_id = {id} AND turn_seconds IS NOT NULL")
    as_guest = _summary_of_latest("guest_id = {id}")
    return store.poll(f"{as_owner} || ', ' || {as_guest}", player_ids)


def _summary_of_latest(condition: str) -> str:
    games = f"SELECT version, updated_at FROM games_game WHERE {condition}"
    latest = f"{games} ORDER BY updated_at DESC LIMIT {OTHERS_SIZE}"
    return f"(SELECT coalesce({_SUMMARY}, '') FROM ({latest}) AS latest)"
