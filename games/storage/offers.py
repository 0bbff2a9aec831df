"""Withdrawing the offers of a rematch that may no longer stand.

Call these after the block or the suspension has been committed. An offer that is being made at that
moment is then either found here, or withdrawn by its own request, which looks again after saving.
"""

from uuid import UUID

from django.db.models import F, Q

from games.models import Game
from games.storage import store
from noughts_api import gates

# This is repeated for each seat, so that each is a look-up in its own index.
HAS_OFFER = Q(rematch_offered_by__isnull=False)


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
        with gates.BACKLOG.turn():
            # If another change wins the race, the game is read again.
            for game in iter(games.filter(id=game_id).first, None):
                game.rematch_offered_by = None
                if store.save(game, "offer withdrawn"):
                    break
