"""A player's games, rounds, scores, blocks and reports."""

from collections.abc import Iterable
from copy import copy
from datetime import datetime
from typing import Generic, NamedTuple, TypeVar
from uuid import UUID

from django.db.models import QuerySet

from games.engine.variants import VARIANTS
from games.models import Block, Game, Play, Player, Report, Round, Score, opponent_names, prepared
from games.storage import store

PAGE_SIZE = 20

Row = TypeVar("Row", Game, Round, Block, Report, Player)


class Cursor(NamedTuple):
    """The last row of a page. Unlike an offset, it stays put when rows come and go."""

    time: datetime
    id: UUID | int


class Page(NamedTuple, Generic[Row]):
    rows: list[Row]
    next_cursor: Cursor | None


class ScoreSheet(NamedTuple):
    """The same results, summed in two ways."""

    by_opponent: list[Score]
    by_variant: list[Score]


def games(
    *, player: Player, limit: int = PAGE_SIZE, cursor: Cursor | None = None, **filters: str
) -> Page[Game]:
    store.commit_timeouts(player)
    games = Game.objects.filter(**filters)
    seats = [
        games.kept_as_owner(player.id).unexpired(),
        games.kept_as_guest(player.id),
    ]
    return newest_page(seats, "created_at", limit, cursor)


def rounds(
    *,
    player: Player,
    game_id: UUID | None = None,
    variant: str | None = None,
    limit: int = PAGE_SIZE,
    cursor: Cursor | None = None,
) -> Page[Round]:
    if game_id:
        sources = [store.load_for_its_rounds(game_id, player).rounds.all()]
    else:
        store.commit_timeouts(player)
        sources = [Round.objects.filter(player_x=player), Round.objects.filter(player_o=player)]
    if variant:
        sources = [rows.filter(variant=variant) for rows in sources]
    return newest_page(sources, "finished_at", limit, cursor)


def score_sheet(*, player: Player, variant: str | None = None) -> ScoreSheet:
    store.commit_timeouts(player)
    rows = player.scores.filter(variant=variant) if variant else player.scores.all()
    played = [score for score in rows if score.played]
    return ScoreSheet(
        by_opponent=_sums(played, "opponent", order=opponent_names()),
        by_variant=_sums(played, "variant", order=VARIANTS),
    )


def _sums(scores: list[Score], field: str, order: Iterable[str]) -> list[Score]:
    """One sum for each value of the field that these scores have."""
    groups: dict[str, list[Score]] = {name: [] for name in order}
    for score in scores:
        groups.setdefault(getattr(score, field), []).append(score)
    return [_sum(group) for group in groups.values() if group]


def _sum(scores: list[Score]) -> Score:
    if len(scores) == 1:
        return scores[0]
    total = copy(scores[0])
    total.pk = None  # It is no longer any one row.
    total.wins = sum(score.wins for score in scores)
    total.losses = sum(score.losses for score in scores)
    total.draws = sum(score.draws for score in scores)
    return total


def opponents(player: Player, rows: Iterable[Play]) -> dict[UUID | None, Player]:
    """The people whom the player faced in these games or rounds, by id, in one query at most.

    Show each by their `visible_name`.
    """
    opponent_ids = [row.opponent_of(player) for row in rows]
    ids = {one for one in opponent_ids if one is not None}
    if len(ids) == 1:
        # Every remote move comes here, so its query is compiled once.
        opponent = prepared.first(_one_seen_by, viewer_id=player.id, player_id=ids.pop())
        return {opponent.id: opponent} if opponent else {}
    return Player.objects.seen_by(player.id).in_bulk(ids) if ids else {}


def _one_seen_by(viewer_id: UUID, player_id: UUID) -> QuerySet[Player]:
    return Player.objects.seen_by(viewer_id).filter(id=player_id)


def blocks(*, player: Player, limit: int = PAGE_SIZE, cursor: Cursor | None = None) -> Page[Block]:
    return newest_page([player.blocks.select_related("blocked")], "created_at", limit, cursor)


def reports(
    *, player: Player, limit: int = PAGE_SIZE, cursor: Cursor | None = None
) -> Page[Report]:
    return newest_page([player.reports_made.all()], "created_at", limit, cursor)


def newest_page(
    sources: Iterable[QuerySet[Row]], time_field: str, limit: int, cursor: Cursor | None
) -> Page[Row]:
    """The newest rows of several queries.

    Each query reads one page from its index. Joined by OR, they would sort a whole history.
    """
    found: dict[Cursor, Row] = {}
    for rows in sources:
        if cursor:
            rows = rows.filter(**{f"{time_field}__lte": cursor.time})
            rows = rows.exclude(**{time_field: cursor.time, "id__gte": cursor.id})
        # One extra row shows whether there is another page.
        for row in rows.order_by(f"-{time_field}", "-id")[: limit + 1]:
            found[Cursor(getattr(row, time_field), row.id)] = row
    newest = sorted(found, reverse=True)
    next_cursor = newest[limit - 1] if len(newest) > limit else None
    return Page([found[key] for key in newest[:limit]], next_cursor)
