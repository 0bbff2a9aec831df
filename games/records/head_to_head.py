"""The people whom a player has played, each with the score between the two."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Case, Count, F, Max, Q, QuerySet, When

from games.models import Player, Round
from games.records.history import PAGE_SIZE, Cursor
from games.storage import store


class HeadToHead(NamedTuple):
    player: Player
    played: int
    wins: int
    losses: int
    draws: int
    last_played_at: datetime


def past_opponents(
    *, player: Player, limit: int = PAGE_SIZE, cursor: Cursor | None = None
) -> tuple[list[HeadToHead], Cursor | None]:
    """Returns a page of opponents, the most recently played first, and the next page's cursor."""
    store.commit_timeouts(player)
    totals = _totals_by_opponent(player)
    if cursor:
        is_older = Q(last_played_at__lt=cursor.time)
        totals = totals.filter(is_older | Q(last_played_at=cursor.time, opponent_id__lt=cursor.id))
    # One extra row shows whether there is another page.
    found = list(totals.order_by("-last_played_at", "-opponent_id")[: limit + 1])
    page = found[:limit]
    next_cursor = None
    if len(found) > limit:
        next_cursor = Cursor(page[-1].last_played_at, page[-1].opponent_id)

    people = Player.objects.seen_by(player.id).in_bulk([row.opponent_id for row in page])
    rows = [
        HeadToHead(
            people[row.opponent_id],
            played=row.played,
            wins=row.wins,
            losses=row.decided - row.wins,
            draws=row.played - row.decided,
            last_played_at=row.last_played_at,
        )
        for row in page
        if row.opponent_id in people  # They may have been erased a moment ago.
    ]
    return rows, next_cursor


def _totals_by_opponent(player: Player) -> QuerySet[Any]:
    """Returns a row for each opponent, with the rounds played, decided and won against them."""
    # This is spelled out for each seat, so that each half is a look-up in its own index.
    as_x = Q(player_x=player, player_o__isnull=False)
    as_o = Q(player_o=player, player_x__isnull=False)
    rounds = Round.objects.filter(as_x | as_o).annotate(
        opponent_id=Case(When(player_x=player, then=F("player_o")), default=F("player_x"))
    )
    rounds = rounds.exclude(opponent_id=player.id)  # In a local game they have both seats.
    rounds = rounds.exclude(opponent_id__in=player.blocks.values("blocked"))
    rounds = rounds.exclude(opponent_id__in=Player.objects.being_erased().values("id"))
    is_win = Q(player_x=player, winner="X") | Q(player_o=player, winner="O")
    totals = rounds.values("opponent_id").annotate(
        played=Count("*"),
        decided=Count("winner"),
        wins=Count("winner", filter=is_win),
        last_played_at=Max("finished_at"),
    )
    return totals.values_list(
        "opponent_id", "played", "decided", "wins", "last_played_at", named=True
    )
