"""Ratings and ranks. Equal ratings share a rank: 1, 2, 2, 4."""

from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from games.engine.variants import VARIANTS
from games.models import Player, Rating
from games.records.history import PAGE_SIZE
from games.storage import store


class Place(NamedTuple):
    """The last row of a leaderboard's page."""

    rating: int
    player_id: UUID


def ratings(*, player: Player) -> list[Rating]:
    store.commit_timeouts(player)
    own = sorted(player.ratings.all(), key=lambda row: list(VARIANTS).index(row.variant))
    for row in own:
        if row.ranked and not player.suspended:
            row.rank = 1 + _listed(row.variant).filter(rating__gt=row.rating).count()
    return own


def leaderboard(
    *, player: Player, variant: str, limit: int = PAGE_SIZE, cursor: Place | None = None
) -> tuple[list[Rating], Place | None]:
    store.commit_timeouts(player)
    listed = rest = _listed(variant)
    if cursor:
        rest = rest.filter(rating__lte=cursor.rating)
        rest = rest.exclude(rating=cursor.rating, player__lte=cursor.player_id)
    rows = list(rest.select_related("player").order_by("-rating", "player_id")[: limit + 1])
    page, more = rows[:limit], rows[limit:]
    if page:
        # The page may begin in the middle of a tie. Every later tie begins within it.
        top = page[0].rating
        above, tied = listed.filter(rating__gt=top).count(), listed.filter(rating=top).count()
        lower = [row.rating for row in page if row.rating < top]
        for row in page:
            row.rank = 1 + above + (tied + lower.index(row.rating) if row.rating < top else 0)
    return page, Place(page[-1].rating, page[-1].player_id) if more else None


def _listed(variant: str) -> QuerySet[Rating]:
    suspended = Player.objects.filter(suspended=True)
    return Rating.objects.filter(variant=variant, ranked=True).exclude(player__in=suspended)
