"""Withdrawing the offers of a rematch that may no longer stand.

Call these after the block or the suspension has been committed. An offer that is being made at that
moment is then either found here, or withdrawn by its own request, which looks again after saving.
"""

from uuid import UUID

from django.db.models import F, Q, QuerySet

from games import scheduling
from games.models import OPEN, Game, retry_if_stale

# This is repeated for each seat, so that each is a look-up in its own index.
HAS_OFFER = OPEN & Q(rematch_offered_by__isnull=False)


def withdraw_in(game_id: UUID) -> None:
    _withdraw(HAS_OFFER & Q(id=game_id))


def withdraw_between(first: UUID, second: UUID) -> None:
    _withdraw(HAS_OFFER & Q(owner=first, guest=second) | HAS_OFFER & Q(owner=second, guest=first))


def withdraw_in_matched_games(player_id: UUID) -> None:
    """Withdraws the offers of both sides."""
    _withdraw(Q(matched=True) & (HAS_OFFER & Q(owner=player_id) | HAS_OFFER & Q(guest=player_id)))


def withdraw_own_in_matched_games(player_id: UUID) -> None:
    by_owner = Q(rematch_offered_by=F("owner_mark"))
    as_owner = HAS_OFFER & Q(owner=player_id) & by_owner
    as_guest = HAS_OFFER & Q(guest=player_id) & ~by_owner
    _withdraw(Q(matched=True) & (as_owner | as_guest))


def _withdraw(condition: Q) -> None:
    games = Game.objects.filter(condition)
    for game_id in list(games.values_list("id", flat=True)):
        with scheduling.scheduler.backlog_step():
            _withdraw_one(games.filter(id=game_id))


@retry_if_stale
def _withdraw_one(matching: QuerySet[Game]) -> None:
    game = matching.first()
    if game:
        game.rematch_offered_by = None
        game.save()  # It names no player, so that a block stays hidden.
