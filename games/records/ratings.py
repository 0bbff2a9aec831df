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
    """Returns the player's rating in each variant, with its rank if it is on the leaderboard."""
    store.commit_timeouts(player)
    by_variant = {row.variant: row for row in player.ratings.all()}
    own = [by_variant[name] for name in VARIANTS if name in by_variant]
    for row in own:
        if row.ranked and not player.suspended:
            row.rank = 1 + _listed(row.variant).filter(rating__gt=row.rating).count()
    return own


def leaderboard(
    *, player: Player, variant: str, limit: int = PAGE_SIZE, cursor: Place | None = None
) -> tuple[list[Rating], Place | None]:
    store.commit_timeouts(player)
    rows = _listed(variant).order_by("-rating", "player_id")
    if cursor:
        rows = rows.filter(rating__lte=cursor.rating)
        rows = rows.exclude(rating=cursor.rating, player__lte=cursor.player_id)
    found = list(rows[: limit + 1])  # One extra row shows whether there is another page.
    page = found[:limit]
    if page:
        _set_ranks(page, variant)
    next_place = Place(page[-1].rating, page[-1].player_id) if len(found) > limit else None

    people = Player.objects.seen_by(player.id).in_bulk([row.player_id for row in page])
    # A player who has been erased since the first query is left out.
    page = [row for row in page if row.player_id in people]
    for row in page:
        row.player = people[row.player_id]
    return page, next_place


def _set_ranks(page: list[Rating], variant: str) -> None:
    """Gives each row its rank, which is one more than the number of higher ratings.

    The page may begin in the middle of a tie, so the database counts that tie and all above it. The
    rest is counted within the page.
    """
    top = page[0].rating
    above_top = _listed(variant).filter(rating__gt=top).count()
    tied_at_top = _listed(variant).filter(rating=top).count()
    # The page is sorted, so the index of a rating here counts the rows above it.
    lower_ratings = [row.rating for row in page if row.rating < top]
    for row in page:
        if row.rating == top:
            row.rank = above_top + 1
        else:
            row.rank = above_top + tied_at_top + lower_ratings.index(row.rating) + 1


def _listed(variant: str) -> QuerySet[Rating]:
    """The ratings that are on this variant's leaderboard."""
    ranked = Rating.objects.filter(variant=variant, ranked=True)
    suspended = Player.objects.filter(suspended=True)
    being_erased = Player.objects.being_erased()
    return ranked.exclude(player__in=suspended).exclude(player__in=being_erased)
