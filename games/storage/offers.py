"""Withdrawing the offers of a rematch that may no longer stand.

Call these after the block or the suspension has been committed. An offer is made with both players
locked, so it is then either found here or refused.
"""

from uuid import UUID

from django.db.models import QuerySet

from games import scheduling
from games.models import Game, retry_if_stale


def withdraw_between(first: UUID, second: UUID) -> None:
    _withdraw_all(Game.objects.with_rematch_offer().played_between(first, second))


def withdraw_in_matched_games(player_id: UUID) -> None:
    """Withdraws the offers of both sides."""
    _withdraw_all(Game.objects.with_rematch_offer().played_by(player_id).filter(matched=True))


def withdraw_own_in_matched_games(player_id: UUID) -> None:
    _withdraw_all(Game.objects.with_rematch_offer_by(player_id).filter(matched=True))


def _withdraw_all(games: QuerySet[Game]) -> None:
    for game_id in list(games.values_list("id", flat=True)):
        with scheduling.scheduler.backlog_step():
            _withdraw_if_still_among(games, game_id)


@retry_if_stale
def _withdraw_if_still_among(games: QuerySet[Game], game_id: UUID) -> None:
    game = games.filter(id=game_id).first()
    if game:
        game.cancel_rematch(by=None)  # No player is named, so that a block stays hidden.
        game.save()
