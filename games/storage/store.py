"""Reading games with their due timeouts committed, and locking players.

Where rows are locked, the order is always player, games, feeds, scores, ratings.
"""

import json
from collections.abc import Collection
from datetime import datetime
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import connection
from django.db.models import Q, QuerySet
from django.utils import timezone

from games import scheduling
from games.models import (
    INVITE_LIFETIME,
    Ending,
    Game,
    Player,
    Status,
    prepared,
    retry_if_stale,
    true_deadline,
)
from games.refusals import Refusal
from games.storage import clocks

TIMEOUTS_AT_ONCE = 20
DELETED = "This player has been deleted. Create another."


def load(game_id: UUID, player: Player) -> Game:
    """The player's own game or a challenge to them, with any timeout or longer clock committed."""
    game = get_up_to_date(id=game_id)
    if game is None or player.id not in game.viewer_ids():
        yours = f"GET {settings.URL_PREFIX}/api/v1/games lists yours."
        raise Refusal("not_found", f"You have no game with this id. {yours}")
    return game


@retry_if_stale
def get_up_to_date(**lookup: object) -> Game | None:
    """The game, once its clock has been extended for any outage, or else its timeout committed.

    Returns None if there is no such game, or if it has expired while waiting for a player.
    """
    game = prepared.get(Game, **lookup)
    if game is None:
        return None
    now = timezone.now()
    if game.invite_expires_at and game.invite_expires_at <= now:
        return None
    if game.deadline is None:
        return game
    if now < game.deadline and true_deadline(game, now) == game.deadline:
        return game

    # A read that waited for the write lock in its slot would hold up other reads.
    with scheduling.scheduler.backlog_step():
        writable_at = clocks.time_when_writable()
        deadline = true_deadline(game, writable_at)
        if deadline != game.deadline:
            game.deadline = deadline
            game.clock_set_at = writable_at
        elif now < game.deadline:
            return game  # A heartbeat that was late has shown that there was no outage.
        elif game.both_have_moved:
            game.end(Ending.TIMEOUT, winner=game.board.mover.other)
        else:
            game.end(Ending.ABORTED, winner=None)  # A stranger never came, so nobody loses.
        game.save()
    return game


def expired_invites() -> Q:
    """Matches the games that waited too long for a friend or for a stranger."""
    now = timezone.now()
    unused = Q(status=Status.WAITING, matched=False, created_at__lte=now - INVITE_LIFETIME)
    return unused | Q(lapses_at__lte=now)


def commit_timeouts(player: Player) -> datetime | None:
    """Commits those that are due in the player's games, and returns their next deadline, if any.

    Each is a transaction of its own, so that other writers get their turn in between.
    """
    while True:
        next_deadline = _next_deadline(player)
        now = timezone.now()
        if next_deadline is None or now < next_deadline:
            return next_deadline
        due = Q(deadline__lte=now)
        # Spelled out for each seat, so that each half is a look-up in its own index.
        games = Game.objects.filter(due & Q(owner=player) | due & Q(guest=player))
        # Only a few are listed at a time, because the jobs are committing them too.
        for game_id in list(games.values_list("id", flat=True)[:TIMEOUTS_AT_ONCE]):
            get_up_to_date(id=game_id)


def _next_deadline(player: Player) -> datetime | None:
    found = prepared.first(_with_next_deadlines, player_id=player.id)
    if found is None:
        return None
    return min(filter(None, [found.as_owner, found.as_guest]), default=None)


def _with_next_deadlines(player_id: UUID) -> QuerySet[Any]:
    """Each subquery reads one entry of an index, however many clocks are running."""
    deadlines = Game.objects.filter(clocks.RUNNING).order_by("deadline").values("deadline")
    player = Player.objects.filter(id=player_id).only("id")
    return player.annotate(
        as_owner=deadlines.filter(owner=player_id)[:1],
        as_guest=deadlines.filter(guest=player_id)[:1],
    )


def lock_player(player: Player) -> Player:
    """The player as stored, safe from deletion and other lockers until the transaction ends."""
    try:
        # Without `no_key` this would block a round that is being recorded for them, and deadlock.
        return Player.objects.select_for_update(no_key=True).get(id=player.id, erased_at=None)
    except Player.DoesNotExist:
        raise Refusal("unauthenticated", DELETED) from None


def lock_with_other(player: Player, other_id: UUID) -> Player:
    """Locks both, in order of id so that no two such calls deadlock, and returns the other."""
    both = Player.objects.select_for_update(no_key=True).filter(id__in=[player.id, other_id])
    locked = {one.id: one for one in both.filter(erased_at=None).order_by("id")}
    if player.id not in locked:
        raise Refusal("unauthenticated", DELETED)
    if other_id not in locked:
        raise Refusal("not_found", "There is no player with this id. They may have been erased.")
    return locked[other_id]


def versions(ids: Collection[UUID]) -> dict[UUID, object]:
    """The version of each of these games, or None for one that is gone."""
    return poll("SELECT version FROM games_game WHERE id = {id}", ids)


def versions_unless_withheld(ids: Collection[UUID]) -> dict[UUID, object]:
    """As `versions`, for a challenged player, to whom a game that is withheld is gone."""
    return poll("SELECT version FROM games_game WHERE id = {id} AND NOT is_withheld", ids)


def poll(query: str, ids: Collection[UUID]) -> dict[UUID, object]:
    """For each id, the one value that the SQL `query` gives with that id in place of `{id}`.

    It is in SQL because it runs ten times a second, and the ORM would convert every id twice over.
    The ids go in as one JSON array, whose elements both databases call `value`.
    """
    if connection.vendor == "sqlite":
        each_id = "json_each(%s)"
        one_id = "value"
    else:
        each_id = "json_array_elements_text(%s)"
        one_id = "value::uuid"
    subquery = query.format(id=f"ids.{one_id}")
    by_hex = {one.hex: one for one in ids}
    with connection.cursor() as cursor:
        sql = f"SELECT ids.value, ({subquery}) FROM {each_id} AS ids"
        cursor.execute(sql, [json.dumps(list(by_hex))])
        return {by_hex[key]: value for key, value in cursor.fetchall()}
