"""Reading games, with any timeout that is due committed first, and locking players.

Where rows are locked, the order is always player, games, feeds, scores, ratings.
"""

from collections.abc import Iterable
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from games import refusals
from games.models import Game, Player, prepared, retry_if_stale
from games.storage import clocks

TIMEOUTS_AT_ONCE = 20


def load_and_update_clock(game_id: UUID, player: Player) -> Game:
    """As `find_and_update_clock`, but it refuses a game that this player may not see."""
    game = find_and_update_clock(id=game_id)
    if game is None or player.id not in game.viewer_ids():
        raise refusals.NO_SUCH_GAME()
    return game


def load_for_its_rounds(game_id: UUID, player: Player) -> Game:
    """As `load_and_update_clock`, but a player who has removed the game keeps their rounds."""
    game = find_and_update_clock(id=game_id)
    if game is None or not game.may_be_looked_back_at_by(player):
        raise refusals.NO_SUCH_GAME()
    return game


@retry_if_stale
def find_and_update_clock(**lookup: object) -> Game | None:
    """Returns the game with its clock up to date.

    The deadline is extended if the server was down, and the round times out if it is overdue.
    Returns None if there is no such game, or if it has expired while waiting for a player.
    """
    game = prepared.get(Game, **lookup)
    if game is None or game.has_expired:
        return None
    clocks.extend_or_time_out(game)
    return game


def commit_timeouts(player: Player) -> datetime | None:
    """Commits the timeouts that are due in the player's games, and returns the next deadline.

    Returns None if no clock is running in those games. Each timeout is a transaction of its own, so
    that other writers get their turn in between.
    """
    while True:
        next_deadline = _next_deadline(player)
        now = timezone.now()
        if next_deadline is None or now < next_deadline:
            return next_deadline
        overdue = Game.objects.filter(deadline__lte=now).played_by(player.id)
        # Only a few are listed at a time, because the jobs are committing them too.
        for game_id in list(overdue.values_list("id", flat=True)[:TIMEOUTS_AT_ONCE]):
            find_and_update_clock(id=game_id)


def _next_deadline(player: Player) -> datetime | None:
    found = prepared.first(_with_next_deadlines, player_id=player.id)
    if found is None:
        return None
    return min(filter(None, [found.as_owner, found.as_guest]), default=None)


def _with_next_deadlines(player_id: UUID) -> QuerySet[Any]:
    """Returns a query for the player, with their earliest deadline as owner and as guest.

    Each subquery reads one entry of an index, however many clocks are running.
    """
    deadlines = Game.objects.with_running_clock().order_by("deadline").values("deadline")
    player = Player.objects.filter(id=player_id).only("id")
    return player.annotate(
        as_owner=deadlines.filter(owner=player_id)[:1],
        as_guest=deadlines.filter(guest=player_id)[:1],
    )


def lock_players(player_ids: Iterable[UUID]) -> dict[UUID, Player]:
    """Locks and returns, by id, those of these players who have not been erased.

    They are locked in order of id, so that no two calls deadlock.
    """
    players = Player.objects.filter(id__in=player_ids, erased_at=None).order_by("id")
    # Without `no_key` this would block a round that is being recorded for them, and deadlock.
    return {player.id: player for player in players.select_for_update(no_key=True)}


def lock_player(player: Player) -> Player:
    """Returns the player as stored, safe from deletion and other lockers until the commit."""
    locked = lock_players([player.id])
    if not locked:
        raise refusals.PLAYER_DELETED()
    (stored,) = locked.values()
    return stored


def lock_with_other(player: Player, other_id: UUID) -> Player:
    """Locks both players, and returns the other."""
    locked = lock_players([player.id, other_id])
    if player.id not in locked:
        raise refusals.PLAYER_DELETED()
    if other_id not in locked:
        raise refusals.NO_SUCH_PLAYER()
    return locked[other_id]
