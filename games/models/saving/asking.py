"""Counting how often a player has asked one opponent to play, inside the change's transaction."""

from __future__ import annotations

from typing import TYPE_CHECKING
from uuid import UUID

from django.conf import settings

from games.engine.board import Mark
from games.models.charges import ChallengeCharge
from games.models.play import Status

if TYPE_CHECKING:
    from games.models import Game


def keep_count(game: Game) -> None:
    """Counts a challenge or an offer of a rematch, and clears the count when a round begins."""
    if not (game.is_remote and settings.CHALLENGE_LIMIT):
        return
    if game.is_new and game.is_challenge:
        _charge(game.owner_id, game.challenged_id)
    elif game.rematch_offered_by and game.has_changed("rematch_offered_by"):
        offerer = Mark(game.rematch_offered_by)
        _charge(game.holder_of(offerer), game.holder_of(offerer.other))
    elif game.status == Status.IN_PROGRESS and game.has_changed("status"):
        both = list(game.seats())
        ChallengeCharge.objects.filter(player__in=both, opponent__in=both).delete()


def _charge(player_id: UUID | None, opponent_id: UUID | None) -> None:
    if player_id and opponent_id:
        ChallengeCharge.objects.create(player_id=player_id, opponent_id=opponent_id)
