"""Refusing a player who has reached one of the limits that the database counts."""

import math
from datetime import datetime
from uuid import UUID

from django.conf import settings
from django.utils import timezone

from games import refusals
from games.models import AbortCharge, ChallengeCharge, Player
from games.models.heartbeat import rounded_up


def barred_from_matches_until(player: Player) -> datetime | None:
    """When a player who has reached the abort limit may look again. None for anybody else."""
    return AbortCharge.objects.filter(player=player).barred_until(settings.ABORT_LIMIT)


def require_few_aborts(player: Player) -> None:
    free_at = barred_from_matches_until(player)
    if free_at:
        raise refusals.TOO_MANY_ABORTS(
            free_at=rounded_up(free_at), retry_after=_seconds_until(free_at)
        )


def require_few_challenges(player: Player, opponent_id: UUID) -> None:
    """Refuses another challenge or offer of a rematch, if the player has sent them too many.

    The caller must hold the player's lock until it saves, so that racing requests take turns.
    """
    limit = settings.CHALLENGE_LIMIT
    sent = ChallengeCharge.objects.filter(player=player, opponent=opponent_id)
    free_at = sent.barred_until(limit)
    if limit and free_at:
        wait = _seconds_until(free_at)
        raise refusals.TOO_MANY_CHALLENGES(
            most=limit.requests, period=limit.seconds, wait=wait, retry_after=wait
        )


def _seconds_until(time: datetime) -> int:
    return max(math.ceil((time - timezone.now()).total_seconds()), 1)
