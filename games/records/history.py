"""A player's games, rounds and scores."""

from collections.abc import Iterable
from datetime import datetime
from typing import Generic, NamedTuple, TypeVar
from uuid import UUID

from django.db.models import QuerySet

from games.models import OPPONENTS, Game, Play, Player, Round, Score
from games.storage import prepared, store

PAGE_SIZE = 20

Row = TypeVar("Row", Game, Round)


class Cursor(NamedTuple):
    """The last row of a page. Unlike an offset, it stays put when rows come and go."""

    time: datetime
    id: UUID | int


class Page(NamedTuple, Generic[Row]):
    rows: list[Row]
    next_cursor: Cursor | None


def games(
    *, player: Player, limit: int = PAGE_SIZE, cursor: Cursor | None = None, **filters: str
) -> Page[Game]:
    store.commit_timeouts(player)
    games = Game.objects.filter(**filters)
    seats = [
        games.filter(owner=player).exclude(store.expired_invites()),
        games.filter(guest=player),
    ]
    return _page(seats, "created_at", limit, cursor)


def rounds(
    *,
    player: Player,
    game_id: UUID | None = None,
    variant: str | None = None,
    limit: int = PAGE_SIZE,
    cursor: Cursor | None = None,
) -> Page[Round]:
    if game_id:
        sources = [store.load(game_id, player).rounds.all()]
    else:
        store.commit_timeouts(player)
        sources = [Round.objects.filter(player_x=player), Round.objects.filter(player_o=player)]
    sources = [rows.filter(variant=variant) if variant else rows for rows in sources]
    return _page(sources, "finished_at", limit, cursor)


def scores(*, player: Player, variant: str | None = None) -> list[Score]:
    """One for each opponent played. Without a variant, each is the sum over all of them."""
    store.commit_timeouts(player)
    sums: dict[str, Score] = {}
    for score in player.scores.filter(variant=variant) if variant else player.scores.all():
        if score.played and (total := sums.setdefault(score.opponent, score)) is not score:
            total.pk = None  # no longer any one row
            total.wins += score.wins
            total.losses += score.losses
            total.draws += score.draws
    return [sums[opponent] for opponent in OPPONENTS if opponent in sums]


def opponents(player: Player, rows: Iterable[Play]) -> dict[UUID | None, Player]:
    """The people whom the player faced in these games or rounds, in one query at most."""
    ids = {row.opponent_of(player) for row in rows} - {None}
    if len(ids) == 1:  # as for every remote move and wait
        return {one.id: one for id in ids if (one := prepared.get(Player, id=id))}
    return Player.objects.in_bulk(ids) if ids else {}


def _page(sources: list[QuerySet[Row]], time: str, limit: int, cursor: Cursor | None) -> Page[Row]:
    """The newest rows of several queries.

    Each query reads one page from its index. Joined by OR, they would sort a whole history.
    """
    found: dict[Cursor, Row] = {}
    for rows in sources:
        if cursor:
            rows = rows.filter(**{f"{time}__lte": cursor.time})
            rows = rows.exclude(**{time: cursor.time, "id__gte": cursor.id})
        for row in rows.order_by(f"-{time}", "-id")[: limit + 1]:
            found[Cursor(getattr(row, time), row.id)] = row
    newest = sorted(found, reverse=True)
    next_cursor = newest[limit - 1] if len(newest) > limit else None
    return Page([found[key] for key in newest[:limit]], next_cursor)
